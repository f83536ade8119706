//! The grass and flowers of a chunk, as one mesh.

use bevy::math::{DVec2, Quat, Vec3};
use highground::map::{Lattice, LayerId, Map, Point, Seed, layers};
use highground::mesh::Chunk;
use highground_content::{Model, detail_model};

/// On a texel at full density.
const MOST_TUFTS: f64 = 4.0;

pub(super) fn tufts(map: &Map, chunk: Chunk) -> Model {
    let (layout, surface, mut all) = (map.layout(), map.surface(), Model::default());
    let lattice = Lattice::Texels(layout.detail_resolution);
    let (texels, side) = (
        chunk.cells(layout).finer(lattice.per_cell()),
        layout.cell_size.to_f64() / f64::from(lattice.per_cell()),
    );
    for layer in map.layers() {
        let LayerId::Detail(prototype) = layer else { continue };
        let (Some(tuft), seed) = (detail_model(prototype), Seed::new(0).with_text(prototype)) else {
            continue;
        };
        map.read(&layers::detail(prototype), texels, |texel, density| {
            let seed = seed.with(texel.x).with(texel.z);
            let count = (f64::from(density) / 255.0 * MOST_TUFTS + seed.fraction()) as i32;
            for seed in (0..count).map(|index| seed.with(index)) {
                let offset = DVec2::from([0, 1].map(|axis| seed.with(axis).between(-0.5, 0.5))) * side;
                let at = Point::from(layout.position(lattice, texel) + offset);
                let Some(height) = surface.height(at) else { continue };
                let (turn, size) = (
                    Quat::from_rotation_y(seed.with(2).between(0.0, 6.3) as f32),
                    seed.with(3).between(0.7, 1.3),
                );
                let (foot, first) =
                    (Vec3::new(at.x.to_f32(), height, at.z.to_f32()), all.positions.len() as u32);
                all.positions.extend(
                    tuft.positions
                        .iter()
                        .map(|&corner| (foot + turn * Vec3::from(corner) * size as f32).to_array()),
                );
                all.normals.extend(&tuft.normals);
                all.details.extend(&tuft.details);
                all.indices.extend(tuft.indices.iter().map(|index| first + index));
            }
        });
    }
    all
}
