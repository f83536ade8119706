//! The entities and assets of one chunk.

use std::collections::HashMap;

use bevy::light::NotShadowCaster;
use bevy::mesh::MeshTag;
use bevy::prelude::*;
use highground::map::ObjectId;

use super::build::{Built, Model};
use crate::materials::{GroundMaterial, Library, WaterMaterial};

pub(super) struct DrawnChunk {
    root: Entity,
    material: Handle<GroundMaterial>,
    ground: Option<Entity>,
    water: Option<Entity>,
    details: Option<Entity>,
    models: HashMap<ObjectId, (Entity, Model)>,
}

impl DrawnChunk {
    pub(super) fn new(commands: &mut Commands, parent: Entity, material: Handle<GroundMaterial>) -> Self {
        let root = commands.spawn((Transform::default(), Visibility::default(), ChildOf(parent))).id();
        Self { root, material, ground: None, water: None, details: None, models: HashMap::new() }
    }

    pub(super) fn despawn(self, commands: &mut Commands) {
        commands.entity(self.root).try_despawn();
    }

    pub(super) fn show(
        &mut self,
        commands: &mut Commands,
        library: &mut Library,
        built: Built,
        water: &Handle<WaterMaterial>,
    ) {
        if let Some(mesh) = built.ground {
            let bundle =
                mesh.map(|mesh| (Mesh3d(library.meshes.add(mesh)), MeshMaterial3d(self.material.clone())));
            replace(commands, self.root, &mut self.ground, bundle);
        }
        if let Some(mesh) = built.water {
            let bundle = mesh.map(|mesh| (Mesh3d(library.meshes.add(mesh)), MeshMaterial3d(water.clone())));
            replace(commands, self.root, &mut self.water, bundle);
        } else if let (Some(entity), Some(_)) = (self.water, &built.overlay) {
            commands.entity(entity).insert(MeshMaterial3d(water.clone()));
        }
        if let Some(mesh) = built.details {
            let untinted = MeshTag(u32::MAX);
            let bundle = mesh
                .map(|mesh| (Mesh3d(library.meshes.add(mesh)), library.foliage(), untinted, NotShadowCaster));
            replace(commands, self.root, &mut self.details, bundle);
        }
        if (built.weights.is_some() || built.overlay.is_some())
            && let Some(mut material) = library.grounds.get_mut(&self.material)
        {
            if let Some((image, rectangle)) = built.weights {
                (material.weights, material.weights_rectangle) = (Some(library.images.add(image)), rectangle);
            }
            if let Some(overlay) = built.overlay {
                material.overlay_rectangle = overlay.as_ref().map_or(Vec4::ZERO, |(_, rectangle)| *rectangle);
                material.overlay = overlay.map(|(image, _)| library.images.add(image));
            }
        }
        if let Some(models) = built.models {
            self.show_models(commands, library, models);
        }
    }

    /// Touches only the entities that differ, since a stroke through a wood moves few of its trees.
    fn show_models(&mut self, commands: &mut Commands, library: &mut Library, models: Vec<Model>) {
        let mut old = std::mem::take(&mut self.models);
        for model in models {
            let (entity, shown) = old.remove(&model.id).unzip();
            let entity = entity.unwrap_or_else(|| commands.spawn(ChildOf(self.root)).id());
            if shown.as_ref() != Some(&model) {
                let [red, green, blue] = model.tint;
                let tint = MeshTag(u32::from_le_bytes([red, green, blue, 255]));
                commands.entity(entity).insert((
                    library.model(&model.prototype, model.variant),
                    model.transform,
                    tint,
                ));
            }
            self.models.insert(model.id, (entity, model));
        }
        old.into_values().for_each(|(entity, _)| commands.entity(entity).despawn());
    }
}

/// A new entity gets new bounds, which a changed mesh on the old one might not.
fn replace(commands: &mut Commands, parent: Entity, slot: &mut Option<Entity>, bundle: Option<impl Bundle>) {
    let new = bundle.map(|bundle| commands.spawn((bundle, ChildOf(parent))).id());
    if let Some(old) = std::mem::replace(slot, new) {
        commands.entity(old).despawn();
    }
}
