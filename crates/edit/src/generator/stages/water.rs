//! Beds for lakes and rivers, fords where routes cross them, and the water in them.

use highground_map::{Fixed, Map, Rect, Seed, Water, layers};

use super::write;
use crate::field::Field;
use crate::generator::Setting;
use crate::generator::attempt::Failure;
use crate::generator::guide::Guide;
use crate::ground::ease;

/// Metres that the water lies below its banks.
const FREEBOARD: f64 = 0.3;
/// Metres outside the water's edge at which the beach begins.
const BEACH: f32 = 1.5;

pub(in crate::generator) fn dig(
    setting: &Setting,
    guide: &Guide,
    map: &mut Map,
    _: Seed,
) -> Result<(), Failure> {
    let (layout, vertices) = (*map.layout(), setting.arena.vertices());
    let wading = setting.pack.tileset_of(map).shallow_depth.to_f64();
    let deep = FREEBOARD + wading + 0.25;
    // Where all water blocks, a ford is a causeway.
    let ford = if wading < 0.2 { 0.0 } else { FREEBOARD + 0.45 * wading };
    let (levels, fine) =
        (Field::of(map, &layers::LEVEL, vertices), Field::of(map, &layers::HEIGHT, vertices));
    let old_water = Field::of(map, &layers::WATER, vertices);
    let dug = Field::par_from_fn(vertices, |vertex| {
        let (inside, bank) = (guide.waters[vertex], f64::from(guide.banks[vertex]));
        if inside < -BEACH - 2.0 * setting.arena.step() as f32 {
            return (fine[vertex], old_water[vertex]);
        }
        let level = layout.height_of(levels[vertex]).to_f64();
        let is_under_wall =
            Rect::of(vertex).grown(1).sites().any(|other: [i32; 2]| levels.nearest(other) > levels[vertex]);
        // A wall stands in deep water with no ledge along it, and its top would sag if the bed were deeper still.
        let depth = match is_under_wall && inside > -BEACH {
            true => deep,
            false => (deep + 1.3) * ease(f64::from(inside + BEACH) / 7.0),
        };
        let depth = depth.min(ford + 0.45 * f64::from(guide.lanes[vertex].max(0.0)));
        let shore = ease(f64::from(inside + BEACH) / 2.0 + 1.0);
        let height = fine[vertex].to_f64();
        let bed = height + (bank - depth - level - height).min(0.0) * shore;
        let is_on_top = level + height > bank + 0.75 * layout.level_height.to_f64() && level > bank;
        (if is_on_top { fine[vertex] } else { Fixed::from(bed) }, Water::At((bank - FREEBOARD).into()))
    });
    write(map, &layers::HEIGHT, &dug.map(|(height, _)| height))?;
    Ok(write(map, &layers::WATER, &dug.map(|(_, water)| water))?)
}
