//! The trees, decor and resources of a chunk: entities nearby, where Bevy draws all of a kind at once, and one
//! merged mesh from afar, where so many entities would cost more than their triangles.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::math::Affine3A;
use bevy::prelude::*;
use highground::map::{Fixed, Layout, Object, ObjectId, ObjectKind, Point, Rect, Seed};
use highground::mesh::{Appearance, Chunk, ChunkSize};
use highground::nav::Pathing;
use highground_content::{Library, Model};

use super::{Batch, Batches};
use crate::chunks::Tier;
use crate::look::{Workshop, linear};
use crate::materials::Placing;

/// An object with its model.
#[derive(Clone)]
pub(crate) struct Placed {
    pub(crate) id: ObjectId,
    pub(crate) model: Arc<Model>,
    pub(crate) transform: Affine3A,
    /// Radians about its own X, which `transform` includes.
    pub(crate) lean: f32,
    pub(crate) tint: [u8; 3],
    pub(crate) chance: u8,
    /// Whether its prototype asks for an entity at any distance.
    pub(crate) is_entity: bool,
    is_tree: bool,
}

impl Placed {
    pub(super) fn placing(&self) -> Placing {
        Placing {
            transform: self.transform,
            tints: [linear(self.tint); 2],
            rank: f32::from(self.chance) / 255.0,
        }
    }
}

pub(crate) struct Objects {
    pub(crate) entities: Vec<Placed>,
    pub(crate) batches: Vec<Batch>,
}

pub(crate) fn objects(
    pathing: &Pathing,
    workshop: &Workshop,
    (size, chunk): (ChunkSize, Chunk),
    tier: Tier,
) -> Objects {
    let layout = pathing.map().layout();
    let is_own = |object: &Object| size.holding(layout, object.position) == chunk;
    let (mut entities, mut batches) = (Vec::new(), Batches::default());
    for placed in placed_in(pathing, workshop, chunk.cells(layout), is_own) {
        let mut placing = placed.placing();
        // A bridge between banks of two heights is sheared, which no entity's transform can be.
        let is_sheared = placed.transform.y_axis.dot(placed.transform.z_axis).abs() > 0.001;
        if placed.is_entity || (tier <= Tier::Middle && !is_sheared) {
            entities.push(placed);
        } else if tier <= Tier::Middle {
            placed
                .model
                .near
                .iter()
                .for_each(|part| batches.with_texture(&part.texture).add(&part.mesh, placing));
        } else if tier == Tier::Far || !placed.is_tree {
            batches.with_texture(&None).add(&placed.model.far, placing);
        } else if placed.chance.is_multiple_of(3) {
            // Where trees are specks, one wide one stands for three.
            placing.transform *= Affine3A::from_scale(Vec3::new(1.7, 1.0, 1.7));
            batches.with_texture(&None).add(&placed.model.far, placing);
        }
    }
    Objects { entities, batches: batches.finish() }
}

/// Cells on the map's edge also hold whatever has strayed beyond it.
pub(super) fn placed_in(
    pathing: &Pathing,
    workshop: &Workshop,
    cells: Rect,
    is_wanted: impl Fn(&Object) -> bool,
) -> Vec<Placed> {
    let (map, mut placer) = (pathing.map(), Placer::new(pathing, &workshop.library));
    let [from, to] = corners(map.layout(), cells);
    let wanted =
        map.objects().in_area(from, to).filter(|&(id, object)| is_wanted(object) && !pathing.is_removed(id));
    wanted.filter_map(|(id, object)| placer.place(id, object)).collect()
}

/// Finds the models of objects, asking the library once for each.
pub(crate) struct Placer<'a> {
    pathing: &'a Pathing,
    library: &'a Library,
    models: HashMap<(&'a str, u8), Arc<Model>>,
}

impl<'a> Placer<'a> {
    pub(crate) fn new(pathing: &'a Pathing, library: &'a Library) -> Self {
        Self { pathing, library, models: HashMap::new() }
    }

    /// None for what is not drawn.
    pub(crate) fn place(&mut self, id: ObjectId, object: &'a Object) -> Option<Placed> {
        let pathing = self.pathing;
        self.place_at(id, object, || pathing.placement(object))
    }

    /// As [`Placer::place`], on other ground than the map's own.
    pub(super) fn place_at(
        &mut self,
        id: ObjectId,
        object: &'a Object,
        placement: impl FnOnce() -> Affine3A,
    ) -> Option<Placed> {
        let Appearance { prototype: name, variant, tint, lean, .. } =
            Appearance::of(self.pathing.pack(), id, object)?;
        let (seed, prototype) = (Seed::new(id.into()), self.pathing.pack().prototype(name).map(|(_, of)| of));
        let model = self.models.entry((name, variant)).or_insert_with(|| self.library.model(name, variant));
        let is_tree = matches!(object.kind, ObjectKind::Tree(_));
        let transform = placement() * Affine3A::from_rotation_x(lean);
        let (chance, is_entity) = (seed.with(2).bits() as u8, prototype.is_some_and(|of| of.look.is_entity));
        Some(Placed { id, model: model.clone(), transform, lean, tint, chance, is_entity, is_tree })
    }
}

/// Of some cells, with all that lies beyond them where they are on the map's edge.
pub(super) fn corners(layout: &Layout, cells: Rect) -> [Point; 2] {
    let (cells, all) = (cells.intersection(layout.cells()), layout.cells());
    [(cells.min, all.min, i32::MIN / 2), (cells.max, all.max, i32::MAX / 2)].map(|(cell, edge, beyond)| {
        let along =
            |axis: usize| if cell[axis] == edge[axis] { beyond } else { cell[axis] * layout.cell_size.raw() };
        Point { x: Fixed::from_raw(along(0)), z: Fixed::from_raw(along(1)) }
    })
}
