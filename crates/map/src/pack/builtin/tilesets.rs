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
    GroundLayer { name: name.into(), color, surface_kind: surface_kind.into(), effect: None, look }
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
            layer("grass", [99, 136, 59], "grass", 12),
            layer("dirt", [155, 122, 81], "dirt", 10),
            layer("rock", [140, 135, 124], "stone", 11),
            layer("sand", [214, 190, 137], "sand", 10),
            layer("meadow", [75, 118, 55], "grass", 11),
            layer("leaves", [113, 97, 49], "dirt", 10),
            regular(layer("cobbles", [141, 131, 113], "stone", 8)),
            regular(layer("flagstones", [157, 152, 129], "stone", 8)),
            layer("mud", [96, 82, 65], "mud", 10),
            layer("gravel", [150, 137, 116], "dirt", 8),
            regular(layer("field", [99, 97, 54], "dirt", 8)),
            layer("blight", [105, 95, 108], "dirt", 11),
        ],
        cliffs: vec![
            cliff("stone", [146, 136, 120], 1),
            cliff("slate", [118, 125, 135], 2),
            cliff("sandstone", [190, 145, 96], 3),
            cliff("earth", [136, 103, 70], 1),
        ],
        shallow_depth: 0.9.into(),
        ..Tileset::default()
    }
}

fn winter() -> Tileset {
    Tileset {
        id: "winter".into(),
        layers: vec![
            layer("snow", [209, 220, 235], "snow", 12),
            layer("dirt", [129, 119, 115], "dirt", 10),
            layer("rock", [128, 135, 150], "stone", 11),
            layer("ice", [134, 175, 204], "ice", 12),
            layer("tundra", [140, 142, 120], "grass", 11),
            layer("needles", [104, 97, 85], "dirt", 10),
            regular(layer("cobbles", [137, 140, 150], "stone", 8)),
            regular(layer("flagstones", [159, 172, 186], "stone", 8)),
            layer("slush", [129, 135, 147], "mud", 10),
            layer("gravel", [119, 124, 135], "dirt", 8),
            regular(layer("stubble", [139, 138, 135], "dirt", 8)),
            layer("blight", [98, 101, 124], "dirt", 11),
        ],
        cliffs: vec![
            cliff("granite", [128, 137, 153], 2),
            cliff("glacier", [137, 173, 201], 3),
            cliff("shale", [122, 128, 141], 9),
            cliff("moraine", [122, 114, 112], 1),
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
            layer("sand", [214, 176, 115], "sand", 12),
            layer("dirt", [176, 124, 79], "dirt", 10),
            layer("rock", [161, 117, 86], "stone", 11),
            layer("salt", [216, 199, 164], "sand", 10),
            layer("oasis", [117, 136, 59], "grass", 11),
            layer("scrub", [163, 138, 81], "dirt", 11),
            regular(layer("cobbles", [173, 139, 102], "stone", 8)),
            regular(layer("flagstones", [200, 170, 126], "stone", 8)),
            layer("mud", [128, 100, 70], "mud", 10),
            layer("gravel", [151, 117, 83], "dirt", 8),
            regular(layer("field", [125, 104, 59], "dirt", 8)),
            layer("blight", [119, 98, 99], "dirt", 11),
        ],
        cliffs: vec![
            cliff("mesa", [168, 115, 79], 1),
            cliff("basalt", [128, 107, 97], 2),
            cliff("sandstone", [189, 144, 96], 9),
            cliff("earth", [166, 120, 79], 1),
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
