//! The entities and assets of one tract.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::light::NotShadowCaster;
use bevy::mesh::MeshTag;
use bevy::prelude::*;
use highground::map::ObjectId;

use super::build::BuiltLand;
use super::{Tier, Tract};
use crate::Quality;
use crate::bake::{Batch, Placed};
use crate::look::{Look, Stores};
use crate::materials::{Form, GroundBindings, GroundMaterial, WaterMaterial};
use crate::tracking::ObjectEntities;

/// On the entity of a tract's ground.
#[derive(Component)]
pub(crate) struct GroundOf(pub(crate) Tract);

/// All that showing something needs.
pub(super) struct Stage<'a, 'w, 's, 'x> {
    pub(super) commands: &'a mut Commands<'w, 's>,
    pub(super) stores: &'a mut Stores<'x>,
    pub(super) look: &'a mut Look,
    pub(super) terrain: Entity,
    pub(super) owners: &'a ObjectEntities,
}

impl Stage<'_, '_, '_, '_> {
    pub(super) fn spawn_batches(&mut self, batches: Vec<Batch>, is_grass: bool) -> Vec<Entity> {
        let spawn = |Batch { texture, mesh, bounds }| {
            let material = self.look.skin(&texture, is_grass, self.stores);
            let mut entity = self.commands.spawn((
                Mesh3d(self.stores.meshes.add(mesh)),
                material,
                bounds,
                ChildOf(self.terrain),
            ));
            entity.insert_if(NotShadowCaster, || is_grass || texture.is_none()).id()
        };
        batches.into_iter().map(spawn).collect()
    }

    /// A new entity gets new bounds, which a changed mesh on the old one might not.
    fn replace(&mut self, slot: &mut Option<Entity>, bundle: Option<impl Bundle>) {
        let new = bundle.map(|bundle| self.commands.spawn((bundle, ChildOf(self.terrain))).id());
        despawn(self.commands, std::mem::replace(slot, new));
    }
}

pub(super) fn despawn(commands: &mut Commands, entities: impl IntoIterator<Item = Entity>) {
    entities.into_iter().for_each(|entity| commands.entity(entity).try_despawn());
}

pub(super) struct DrawnTract {
    ground_material: Handle<GroundMaterial>,
    water_material: Handle<WaterMaterial>,
    ground: Option<Entity>,
    water: Option<Entity>,
    batches: Vec<Entity>,
    objects: HashMap<ObjectId, DrawnObject>,
}

struct DrawnObject {
    entity: Entity,
    /// The terrain, or the entity that the object has for the game.
    parent: Entity,
    /// Its parts after the first.
    children: Vec<Entity>,
    shown: Option<(Placed, bool)>,
}

impl DrawnTract {
    pub(super) fn new(stores: &Stores) -> Self {
        let (ground_material, water_material) =
            (stores.grounds.reserve_handle(), stores.waters.reserve_handle());
        Self {
            ground_material,
            water_material,
            ground: None,
            water: None,
            batches: Vec::new(),
            objects: default(),
        }
    }

    pub(super) fn despawn(self, commands: &mut Commands) {
        let objects = self.objects.into_values().map(|object| object.entity);
        despawn(commands, self.ground.into_iter().chain(self.water).chain(self.batches).chain(objects));
    }

    pub(super) fn show(&mut self, stage: &mut Stage, built: BuiltLand) {
        let BuiltLand { tract, tier, ground, water, objects, .. } = built;
        if built.paint.is_some() || built.shade.is_some() || built.overlay.is_some() {
            let (images, shared) = (&mut stage.stores.images, stage.look.ground.clone());
            let old = stage.stores.grounds.get(&self.ground_material).unwrap_or(&shared).own.clone();
            let GroundBindings { noise, colors, normals, transitions, .. } = shared.own.clone();
            let mut material = GroundBindings { noise, colors, normals, transitions, ..old };
            if let Some(paint) = built.paint {
                let code = |slot: usize| paint.palette.get(slot).copied().unwrap_or(0);
                material.paint.palette =
                    [0, 4, 8, 12].map(|first| UVec4::from_array([0, 1, 2, 3].map(|part| code(first + part))));
                material.paint.slices = paint.palette.len().div_ceil(4) as u32;
                (material.paint.rectangle, material.weights) =
                    (paint.weights.rectangle, Some(images.add(paint.weights.image)));
                material.paint.cells_rectangle =
                    paint.cells.as_ref().map_or(Vec4::ZERO, |cells| cells.rectangle);
                material.cells = paint.cells.map(|cells| images.add(cells.image));
            }
            if let Some(shade) = built.shade {
                (material.shade_rectangle, material.shade) = (shade.rectangle, Some(images.add(shade.image)));
            }
            if let Some(overlay) = built.overlay {
                material.paint.overlay_rectangle =
                    overlay.as_ref().map_or(Vec4::ZERO, |overlay| overlay.rectangle);
                material.overlay = overlay.map(|overlay| images.add(overlay.image));
            }
            let form = Form { has_overlay: material.overlay.is_some(), ..shared.form };
            let material = GroundMaterial { form, own: material, ..shared };
            // Neither can fail while this holds the handles.
            let _ = stage.stores.waters.insert(&self.water_material, material.water());
            let _ = stage.stores.grounds.insert(&self.ground_material, material);
        }
        if let Some(mesh) = ground {
            let material = (MeshMaterial3d(self.ground_material.clone()), GroundOf(tract));
            let bundle = mesh.map(|(mesh, bounds)| (Mesh3d(stage.stores.meshes.add(mesh)), material, bounds));
            stage.replace(&mut self.ground, bundle);
        }
        if let Some(mesh) = water {
            let material = MeshMaterial3d(self.water_material.clone());
            let bundle = mesh.map(|(mesh, bounds)| (Mesh3d(stage.stores.meshes.add(mesh)), material, bounds));
            stage.replace(&mut self.water, bundle);
        }
        if let Some(objects) = objects {
            let batches = stage.spawn_batches(objects.batches, false);
            despawn(stage.commands, std::mem::replace(&mut self.batches, batches));
            let is_near = tier == Tier::Near && stage.look.workshop.quality != Quality::Low;
            self.show_objects(stage, objects.entities, is_near);
        }
    }

    pub(super) fn show_atlas(&self, stage: &mut Stage) {
        if let Some(mut material) = stage.stores.grounds.get_mut(&self.ground_material) {
            material.own.transitions = stage.look.ground.own.transitions.clone();
        }
    }

    /// Touches only the entities that differ, since a stroke through a wood moves few of its trees.
    fn show_objects(&mut self, stage: &mut Stage, objects: Vec<Placed>, is_near: bool) {
        let mut old = std::mem::take(&mut self.objects);
        for placed in objects {
            let (parent, transform) = match placed.is_entity {
                true => (
                    stage.owners.get(placed.id),
                    Transform::from_rotation(Quat::from_rotation_x(placed.lean)),
                ),
                false => (Some(stage.terrain), Transform::from_matrix(placed.transform.into())),
            };
            let Some(parent) = parent.filter(|&parent| stage.commands.get_entity(parent).is_ok()) else {
                continue;
            };
            let is_kept = old.get(&placed.id).is_some_and(|drawn| drawn.parent == parent);
            let mut drawn = is_kept.then(|| old.remove(&placed.id)).flatten().unwrap_or_else(|| {
                let entity = stage.commands.spawn((Visibility::default(), ChildOf(parent))).id();
                DrawnObject { entity, parent, children: Vec::new(), shown: None }
            });
            let is_current = drawn.shown.as_ref().is_some_and(|(shown, was_near)| {
                Arc::ptr_eq(&shown.model, &placed.model)
                    && (shown.transform, shown.tint, *was_near) == (placed.transform, placed.tint, is_near)
            });
            if !is_current {
                // As `model.wgsl` reads it.
                let [red, green, blue] = placed.tint.map(|part| !part);
                let tag = MeshTag(u32::from_le_bytes([red, green, blue, placed.chance]));
                let mut parts = stage
                    .look
                    .parts(&placed.model, is_near, stage.stores)
                    .iter()
                    .map(|part| (part.clone(), tag.clone()));
                let mut entity = stage.commands.entity(drawn.entity);
                entity.try_insert(transform);
                if let Some(first) = parts.next() {
                    entity.try_insert(first);
                }
                despawn(stage.commands, drawn.children);
                drawn.children =
                    parts.map(|part| stage.commands.spawn((part, ChildOf(drawn.entity))).id()).collect();
                drawn.shown = Some((placed.clone(), is_near));
            }
            self.objects.insert(placed.id, drawn);
        }
        despawn(stage.commands, old.into_values().map(|object| object.entity));
    }
}
