//! Where each tuft of grass and flowers grows. It follows from hashes of the texel, so it is the same every time.

use std::f64::consts::TAU;

use glam::{DVec2, Vec2, Vec3};
use highground_map::surface::CellKind;
use highground_map::{Cell, ContentPack, Lattice, LayerId, Map, Seed, Texel, layers};

use crate::{Chunk, Ribbon, ribbons};

/// Metres from a wall in which nothing grows, since the rock may stand there.
const WALL_CLEARANCE: f32 = 0.6;
const STEEPEST_NORMAL: f32 = 0.75;

/// One tuft of a detail prototype.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuft<'a> {
    /// The id of its prototype, as the map has it.
    pub prototype: &'a str,
    /// Its root, in map space.
    pub position: Vec3,
    /// In radians.
    pub yaw: f32,
    /// About 1.
    pub scale: f32,
    /// From 0 to 1, evenly. Leaving out all above some rank thins the grass without clumping it.
    pub rank: f32,
}

/// The grass and flowers of a chunk. None is on a wall, a steep slope or a road, in a hole or under water.
pub fn scatter<'a>(map: &'a Map, pack: &ContentPack, chunk: Chunk) -> Vec<Tuft<'a>> {
    let (layout, mut tufts) = (map.layout(), Vec::new());
    let lattice = Lattice::Texels(layout.detail_resolution);
    let texels = chunk.cells(layout).finer(lattice.per_cell());
    let (side, mut roads) = (layout.cell_size.to_f64() / f64::from(lattice.per_cell()), None);
    for layer in
        map.layers().filter(|layer| matches!(layer, LayerId::Detail(_)) && !map.is_untouched(layer, texels))
    {
        let LayerId::Detail(prototype) = layer else { continue };
        let most = pack.prototype(prototype).map_or(1, |(_, of)| of.look.most_per_texel);
        let roads = roads.get_or_insert_with(|| ribbons(map, texels, layout.detail_resolution));
        let seed = Seed::new(0).with_text(prototype);
        map.read(&layers::detail(prototype), texels, |texel: Texel, density| {
            if density == 0
                || roads.get(texels.index(texel)).is_some_and(|road| road.nearness > 0.6 * Ribbon::EDGE)
            {
                return;
            }
            let (seed, fullness) = (seed.with(texel.x).with(texel.z), f64::from(density) / 255.0);
            for seed in
                (0..(fullness * f64::from(most) + seed.fraction()) as i32).map(|index| seed.with(index))
            {
                let offset = DVec2::from([0, 1].map(|axis| seed.with(axis).between(-0.5, 0.5))) * side;
                let at = (layout.position(lattice, texel) + offset).as_vec2();
                tufts.extend(root_height(map, at).map(|height| Tuft {
                    prototype,
                    position: Vec3::new(at.x, height, at.y),
                    yaw: seed.with(2).between(0.0, TAU) as f32,
                    scale: (seed.with(3).between(0.6, 1.1) + 0.25 * fullness) as f32,
                    rank: seed.with(4).fraction() as f32,
                }));
            }
        });
    }
    tufts
}

fn root_height(map: &Map, at: Vec2) -> Option<f32> {
    let (surface, cell) = (map.surface(), (at / map.layout().cell_size.to_f32()).as_ivec2());
    let (height, cell) = (surface.height(at)?, Cell { x: cell.x, z: cell.y });
    let is_clear = surface.cell(cell)?.kind == CellKind::Flat || {
        let step = 0.9 * WALL_CLEARANCE.min(map.layout().level_height.to_f32());
        let mut around =
            (0..8).map(|turn| at + Vec2::from_angle(turn as f32 * TAU as f32 / 8.0) * WALL_CLEARANCE);
        around.all(|near| surface.height(near).is_none_or(|other| (other - height).abs() < step))
    };
    let is_dry = surface.cell_water(cell).is_none() || surface.water(at).is_none();
    (is_clear && is_dry && surface.normal(at)?.y >= STEEPEST_NORMAL).then_some(height)
}
