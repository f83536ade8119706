//! The built-in tilesets. A layer's number means the same kind of ground in every climate, and its colour is
//! the mean of its texture.

use crate::Fixed;
use crate::pack::{
    CliffLayer, GroundLayer, LayerLook, Season, Seasons, Style, TextureSource, Tileset, WaterLook,
};

/// Each climate in each style.
pub(super) fn all() -> Vec<Tileset> {
    let styles = [("", Style::Blended), ("-tiles", Style::Tiles), ("-facets", Style::Facets)];
    let climates = [summer(), winter(), desert()].map(with_textures);
    let in_style = |(suffix, style)| {
        climates.clone().map(|tileset| Tileset { id: tileset.id + suffix, style, ..tileset })
    };
    styles.into_iter().flat_map(in_style).collect()
}

/// Gives each layer the built-in material that is named after the climate and the layer.
fn with_textures(mut climate: Tileset) -> Tileset {
    let ground = climate.layers.iter_mut().map(|layer| (&layer.name, &mut layer.look));
    for (name, look) in ground.chain(climate.cliffs.iter_mut().map(|layer| (&layer.name, &mut layer.look))) {
        look.source = TextureSource::Builtin(format!("{}/{name}", climate.id));
    }
    climate
}

/// Its texture repeats every so many `metres`.
fn layer(name: &str, color: [u8; 3], surface_kind: &str, metres: i32) -> GroundLayer {
    let look = LayerLook { scale: Fixed::whole(metres), ..LayerLook::default() };
    GroundLayer {
        name: name.into(),
        color,
        surface_kind: surface_kind.into(),
        look,
        ..GroundLayer::default()
    }
}

fn regular(layer: GroundLayer) -> GroundLayer {
    GroundLayer { look: LayerLook { is_regular: true, ..layer.look }, ..layer }
}

fn cliff(name: &str, color: [u8; 3], edge_layer: u8) -> CliffLayer {
    CliffLayer { name: name.into(), color, edge_layer: Some(edge_layer), look: LayerLook::default() }
}

fn summer() -> Tileset {
    Tileset {
        id: "summer".into(),
        layers: vec![
            layer("grass", [104, 139, 61], "grass", 12),
            layer("dirt", [154, 122, 80], "dirt", 10),
            layer("rock", [141, 135, 122], "stone", 11),
            layer("sand", [214, 190, 137], "sand", 10),
            layer("meadow", [75, 118, 55], "grass", 11),
            layer("leaves", [113, 96, 49], "dirt", 10),
            regular(layer("cobbles", [141, 131, 112], "stone", 8)),
            regular(layer("flagstones", [158, 153, 129], "stone", 8)),
            layer("mud", [101, 85, 65], "mud", 10),
            layer("gravel", [152, 139, 116], "dirt", 10),
            regular(layer("field", [99, 97, 53], "dirt", 8)),
            layer("blight", [107, 97, 108], "dirt", 11),
        ],
        cliffs: vec![
            cliff("stone", [145, 137, 116], 1),
            cliff("slate", [122, 129, 136], 2),
            cliff("sandstone", [183, 143, 98], 3),
            cliff("earth", [131, 107, 73], 1),
        ],
        shallow_depth: 0.9.into(),
        ..Tileset::default()
    }
}

fn winter() -> Tileset {
    Tileset {
        id: "winter".into(),
        layers: vec![
            layer("snow", [208, 220, 235], "snow", 12),
            layer("dirt", [131, 119, 114], "dirt", 10),
            layer("rock", [123, 134, 153], "stone", 11),
            layer("ice", [132, 174, 203], "ice", 12),
            layer("tundra", [136, 143, 116], "grass", 11),
            layer("needles", [107, 103, 93], "dirt", 10),
            regular(layer("cobbles", [145, 142, 145], "stone", 8)),
            regular(layer("flagstones", [159, 172, 185], "stone", 8)),
            layer("slush", [144, 154, 171], "mud", 10),
            layer("gravel", [127, 131, 142], "dirt", 10),
            regular(layer("stubble", [154, 148, 139], "dirt", 8)),
            layer("blight", [100, 95, 125], "dirt", 11),
        ],
        cliffs: vec![
            cliff("granite", [138, 147, 161], 2),
            cliff("glacier", [135, 164, 200], 3),
            cliff("shale", [120, 126, 141], 9),
            cliff("moraine", [127, 117, 115], 1),
        ],
        shallow_depth: 0.9.into(),
        water: WaterLook {
            shallow_color: [84, 150, 172],
            deep_color: [20, 54, 96],
            clarity: 2.4.into(),
            foam: 0.7.into(),
            ripples: 0.6.into(),
        },
        // The first layer is snow already, so lying snow keeps to the heights and leaves the paint to be seen.
        seasons: Seasons(
            [(22, 1.0), (25, 0.9), (30, 0.8), (25, 0.9)]
                .map(|(snow_line, frost)| Season::new(snow_line, 20, frost.into(), Fixed::whole(2))),
        ),
        ..Tileset::default()
    }
}

/// No layer is named `grass`, as automatic painting would cover the map with it.
fn desert() -> Tileset {
    Tileset {
        id: "desert".into(),
        layers: vec![
            layer("sand", [214, 176, 118], "sand", 12),
            layer("dirt", [183, 127, 79], "dirt", 10),
            layer("rock", [157, 120, 93], "stone", 11),
            layer("salt", [219, 198, 161], "sand", 10),
            layer("oasis", [117, 136, 59], "grass", 11),
            layer("scrub", [165, 138, 88], "dirt", 11),
            regular(layer("cobbles", [173, 139, 102], "stone", 8)),
            regular(layer("flagstones", [200, 169, 125], "stone", 8)),
            layer("mud", [124, 97, 72], "mud", 10),
            layer("gravel", [161, 131, 98], "dirt", 10),
            regular(layer("field", [120, 102, 61], "dirt", 8)),
            layer("blight", [117, 96, 105], "dirt", 11),
        ],
        cliffs: vec![
            cliff("mesa", [166, 109, 76], 1),
            cliff("basalt", [135, 112, 98], 2),
            cliff("sandstone", [188, 144, 97], 9),
            cliff("earth", [171, 123, 80], 1),
        ],
        shallow_depth: 0.9.into(),
        water: WaterLook {
            shallow_color: [64, 184, 168],
            deep_color: [16, 100, 132],
            clarity: 2.6.into(),
            foam: 0.6.into(),
            ripples: 0.7.into(),
        },
        seasons: Seasons([200, 240, 300, 240].map(|line| Season::new(line, 150, Fixed::ZERO, Fixed::ZERO))),
        ..Tileset::default()
    }
}
