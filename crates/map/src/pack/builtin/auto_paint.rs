//! The auto-paint profiles of the built-in tilesets, which all number their layers alike.

use crate::pack::{PaintRule, Tileset};

const COVER: u8 = 0;
const DIRT: u8 = 1;
const ROCK: u8 = 2;
const SHORE: u8 = 3;
const GRASS: u8 = 4;

pub(super) fn with_profile(tileset: Tileset) -> Tileset {
    let all = PaintRule::everywhere;
    let patches = |layer, noise, noise_size, weight| PaintRule { noise, noise_size, weight, ..all(layer) };
    let sloping = |from, rule| PaintRule { slope: Some([from, 90.0]), ..rule };
    let by_water = |to, rule| PaintRule { water_distance: Some([0.0, to]), ..rule };
    let by_cliffs = PaintRule { cliff_distance: Some([0.0, 3.0]), ..patches(DIRT, 0.5, 12.0, 0.7) };
    let worn = PaintRule { weight: 0.7, ..all(DIRT) };
    let mut auto_paint = vec![all(COVER)];
    auto_paint.extend(match tileset.id.split('-').next() {
        // Snow hides more of the soil, and thins to grass here and there.
        Some("winter") => vec![patches(GRASS, 0.14, 30.0, 0.6), sloping(24.0, worn), by_cliffs],
        // Grass grows only where there is water.
        Some("desert") => vec![
            patches(DIRT, 0.2, 36.0, 0.6),
            sloping(24.0, worn),
            by_cliffs,
            by_water(10.0, patches(GRASS, 0.75, 12.0, 0.9)),
        ],
        _ => vec![patches(DIRT, 0.14, 30.0, 0.55), sloping(19.0, worn), by_cliffs],
    });
    auto_paint.extend([sloping(30.0, all(ROCK)), by_water(3.5, all(SHORE))]);
    Tileset { auto_paint, ..tileset }
}
