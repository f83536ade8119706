//! The built-in tilesets.

use crate::pack::{CliffLayer, GroundLayer, LayerLook, Style, TextureSource, Tileset};

/// Each climate in each style.
pub(super) fn all() -> Vec<Tileset> {
    let styles = [("", Style::Blended), ("-tiles", Style::Tiles), ("-facets", Style::Facets)];
    let in_style =
        |(suffix, style)| [summer()].map(|tileset| Tileset { id: tileset.id + suffix, style, ..tileset });
    styles.into_iter().flat_map(in_style).collect()
}

fn look(name: &str) -> LayerLook {
    LayerLook { source: TextureSource::Builtin(format!("summer/{name}")), ..LayerLook::default() }
}

fn summer() -> Tileset {
    let layer = |name: &str, color, surface_kind: &str| GroundLayer {
        name: name.into(),
        color,
        surface_kind: surface_kind.into(),
        effect: None,
        look: look(name),
    };
    let cliff = |name: &str, color, edge| CliffLayer {
        name: name.into(),
        color,
        edge_layer: Some(edge),
        look: look(name),
    };
    Tileset {
        id: "summer".into(),
        layers: vec![
            layer("grass", [98, 140, 56], "grass"),
            layer("dirt", [140, 106, 68], "dirt"),
            layer("rock", [134, 130, 122], "stone"),
            layer("sand", [214, 192, 140], "sand"),
        ],
        cliffs: vec![
            cliff("stone", [92, 80, 68], 1),
            cliff("slate", [72, 78, 90], 2),
            cliff("sandstone", [150, 104, 62], 3),
        ],
        shallow_depth: 0.9.into(),
        ..Tileset::default()
    }
}
