//! Ground and water as Bevy meshes. Their details travel as vertex colours, which Bevy's own vertex shader hands on.

use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use highground::map::pack::Style;
use highground::map::{Map, Seed};
use highground::mesh::{self, Chunk, Fineness, GroundDetail};

use crate::look::Workshop;

pub(crate) fn ground(
    map: &Map,
    workshop: &Workshop,
    chunk: Chunk,
    fineness: Fineness,
) -> Option<(Mesh, Aabb)> {
    if workshop.tileset.style != Style::Facets {
        let plain = match &workshop.kit {
            Some(kit) => mesh::tiles_mesh(map, chunk, kit, fineness == Fineness::Far),
            None => mesh::blended_mesh(map, chunk, fineness),
        };
        return convert(plain, ground_color);
    }
    // Each facet is one colour, so its corners carry its middle, their mean detail and a random number.
    let plain = mesh::facets_mesh(map, chunk, fineness);
    let (mut middles, mut heights, mut colors) = (Vec::new(), Vec::new(), Vec::new());
    for (corners, details) in plain.triangles().zip(plain.details.chunks(3)) {
        let middle = corners.into_iter().sum::<Vec3>() / 3.0;
        let chance = Seed::new(middle.x.to_bits().into()).with(middle.z.to_bits()).between(-0.5, 0.5);
        middles.extend([middle.xz(); 3]);
        heights.extend([Vec2::new(middle.y, chance as f32); 3]);
        colors.extend([details.iter().map(|&detail| ground_color(detail)).sum::<Vec4>() / 3.0; 3]);
    }
    let (mut mesh, bounds) = convert(plain, ground_color)?;
    mesh.insert_attribute(Mesh::ATTRIBUTE_UV_0, middles);
    mesh.insert_attribute(Mesh::ATTRIBUTE_UV_1, heights);
    mesh.insert_attribute(Mesh::ATTRIBUTE_COLOR, colors);
    Some((mesh, bounds))
}

pub(crate) fn water(map: &Map, chunk: Chunk) -> Option<(Mesh, Aabb)> {
    convert(mesh::water_mesh(map, chunk), Vec4::splat)
}

/// As `ground.wgsl` reads it.
pub(super) fn ground_color(detail: GroundDetail) -> Vec4 {
    match detail {
        GroundDetail::Top { shelter, wear, level, .. } => Vec4::new(shelter, wear, level, 0.0),
        GroundDetail::Wall { above_foot, below_rim, hollow, cliff_type, .. } => {
            Vec4::new(above_foot, below_rim, hollow, 1.0 + f32::from(cliff_type))
        }
        _ => Vec4::W * 5.0,
    }
}

pub(super) fn convert<T>(mesh: mesh::Mesh<T>, color: impl Fn(T) -> Vec4) -> Option<(Mesh, Aabb)> {
    let bounds = Aabb::enclosing(mesh.positions.iter().map(|&at| Vec3::from(at)))?;
    let converted = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, mesh.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, mesh.normals)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_COLOR,
            mesh.details.into_iter().map(color).collect::<Vec<_>>(),
        )
        .with_inserted_indices(Indices::U32(mesh.indices));
    Some((converted, bounds))
}
