//! Building the stale parts of a chunk. This runs on worker threads, on a clone of the map.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;

use highground::map::{Fixed, Lattice, Level, Map, Object, ObjectId, ObjectKind, Point};
use highground::mesh::{self, Chunk, GroundDetail, Stale};
use highground::nav::{Flags, Pathing};

use super::details::tufts;
use crate::materials::{GROUND_LAYERS, texel_image};

/// What a chunk is waiting for.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub(super) parts: Stale,
    pub(super) overlay: bool,
}

/// A part that was not stale is `None`; one that is now empty is `Some(None)`.
pub(super) struct Built {
    pub(super) chunk: Chunk,
    pub(super) ground: Option<Option<Mesh>>,
    pub(super) water: Option<Option<Mesh>>,
    pub(super) details: Option<Option<Mesh>>,
    pub(super) weights: Option<(Image, Vec4)>,
    pub(super) overlay: Option<Option<(Image, Vec4)>>,
    pub(super) models: Option<Vec<Model>>,
}

/// A tree or decor, ready to spawn.
#[derive(Clone, PartialEq)]
pub(super) struct Model {
    pub(super) id: ObjectId,
    pub(super) prototype: String,
    pub(super) variant: u8,
    pub(super) transform: Transform,
    pub(super) tint: [u8; 3],
}

pub(super) fn build(pathing: &Pathing, chunk: Chunk, work: Work, shows_pathing: bool) -> Built {
    let map = pathing.map();
    let if_any = |mesh: Mesh| (mesh.count_vertices() > 0).then_some(mesh);
    Built {
        chunk,
        ground: work.parts.ground.then(|| {
            if_any(to_bevy_mesh(mesh::ground_mesh(map, chunk), |detail| {
                ground_color(detail, map.layout().base_level)
            }))
        }),
        water: work
            .parts
            .water
            .then(|| if_any(to_bevy_mesh(mesh::water_mesh(map, chunk), |depth| [depth, 0.0, 0.0, 1.0]))),
        details: work
            .parts
            .details
            .then(|| if_any(to_bevy_mesh(tufts(map, chunk), |[red, green, blue]| [red, green, blue, 1.0]))),
        weights: work.parts.paint.then(|| weights(map, chunk)),
        overlay: work.overlay.then(|| shows_pathing.then(|| pathing_overlay(pathing, chunk))),
        models: work.parts.objects.then(|| models(pathing, chunk)),
    }
}

/// The details travel as vertex colours, which Bevy's own vertex shader hands on.
pub(crate) fn to_bevy_mesh<T>(mesh: mesh::Mesh<T>, color: impl Fn(T) -> [f32; 4]) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, mesh.positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, mesh.normals)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_COLOR,
            mesh.details.into_iter().map(color).collect::<Vec<_>>(),
        )
        .with_inserted_indices(Indices::U32(mesh.indices))
}

/// As `ground.wgsl` reads it.
fn ground_color(detail: GroundDetail, base: Level) -> [f32; 4] {
    match detail {
        GroundDetail::Top { shelter, wear, level, .. } => [shelter, wear, 0.0, level - f32::from(base.0)],
        GroundDetail::Wall { above_foot, cliff_type, .. } => [above_foot, cliff_type.into(), 1.0, 1.0],
        GroundDetail::Skirt { .. } => [0.0, 0.0, 2.0, 1.0],
        _ => [0.0, 0.0, 0.0, 1.0],
    }
}

/// With a border of the neighbours' texels, so that filtering leaves no seam.
fn weights(map: &Map, chunk: Chunk) -> (Image, Vec4) {
    let (layout, resolution) = (map.layout(), map.layout().weight_resolution);
    let texels = chunk
        .cells(layout)
        .finer(resolution.into())
        .grown(1)
        .intersection(layout.sites(Lattice::Texels(resolution)));
    let mut pixels = vec![[0; GROUND_LAYERS]; texels.area()];
    map.surface().read_weights(texels, |texel, weights| {
        let [_, second, third, fourth, ..] = weights.amounts();
        pixels[texels.index(texel)] = [255 - second - third - fourth, second, third, fourth];
    });
    texel_image(texels, layout.cell_size.to_f32() / f32::from(resolution), pixels)
}

fn pathing_overlay(pathing: &Pathing, chunk: Chunk) -> (Image, Vec4) {
    let (layout, resolution) = (pathing.map().layout(), pathing.map().layout().pathing_resolution);
    let squares = chunk.cells(layout).finer(resolution.into());
    let tint = |flags: Flags| match (flags.has(Flags::WALKABLE), flags.has(Flags::BUILDABLE)) {
        (false, _) => [170, 8, 10, 165],
        (true, false) => [220, 130, 6, 140],
        (true, true) => [0; 4],
    };
    let pixels = squares.sites().map(|square| tint(pathing.flags(square))).collect();
    texel_image(squares, layout.cell_size.to_f32() / f32::from(resolution), pixels)
}

fn models(pathing: &Pathing, chunk: Chunk) -> Vec<Model> {
    let (map, layout) = (pathing.map(), pathing.map().layout());
    // A chunk on the map's edge also draws whatever has strayed beyond it.
    let (cells, all) = (chunk.cells(layout), layout.cells());
    let corner = |cells: [i32; 2], edge: [i32; 2], beyond: i32| {
        let [x, z] =
            [0, 1].map(
                |axis| if cells[axis] == edge[axis] { beyond } else { cells[axis] * layout.cell_size.raw() },
            );
        Point { x: Fixed::from_raw(x), z: Fixed::from_raw(z) }
    };
    let nearby = map
        .objects()
        .in_area(corner(cells.min, all.min, i32::MIN / 2), corner(cells.max, all.max, i32::MAX / 2));
    let own = nearby.filter(|(_, object)| Chunk::holding(layout, object.position) == chunk);
    own.filter_map(|(id, object)| model(pathing, id, object)).collect()
}

fn model(pathing: &Pathing, id: ObjectId, object: &Object) -> Option<Model> {
    let (tint, variant, pitch, roll) = match &object.kind {
        ObjectKind::Tree(tree) => (tree.tint, 0, 0.0, 0.0),
        ObjectKind::Decor(decor) => (decor.tint, decor.variant, decor.pitch.radians(), decor.roll.radians()),
        _ => return None,
    };
    let (at, height) =
        (object.position.to_vec2(), pathing.map().surface().footing(object.position) + object.lift);
    let transform = Transform {
        translation: Vec3::new(at.x, height.to_f32(), at.y),
        rotation: Quat::from_euler(EulerRot::YXZ, object.yaw.radians(), pitch, roll),
        scale: object.scale().map(Fixed::to_f32).into(),
    };
    let prototype = pathing.pack().prototype(object.prototype()?).map_or("", |(id, _)| id).into();
    Some(Model { id, prototype, variant, transform, tint })
}
