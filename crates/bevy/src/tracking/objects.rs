//! An entity for each object whose prototype asks for one.

use std::collections::{BTreeSet, HashMap};

use bevy::prelude::*;
use highground::map::{Lattice, Object, ObjectId, ObjectKind, Patch};
use highground::nav::Pathing;

use super::TerrainChanged;
use crate::Terrain;

/// On the entity of a tree, decor or resource whose prototype has `entity = true`, with or without a renderer. It is
/// a child of the terrain, and follows the object until that is removed, so a game can add its own components when
/// this is `Added`. Its model is its child.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Transform, Visibility)]
pub struct TerrainObject(pub ObjectId);

/// Each with where it was last put, so that one which the game has moved stays there until its object moves.
#[derive(Component, Default)]
pub(crate) struct ObjectEntities(HashMap<ObjectId, (Entity, Transform)>);

impl ObjectEntities {
    pub(crate) fn get(&self, id: ObjectId) -> Option<Entity> {
        self.0.get(&id).map(|&(entity, _)| entity)
    }

    fn follow(&mut self, commands: &mut Commands, (terrain, pathing): (Entity, &Pathing), id: ObjectId) {
        let standing = pathing.map().objects().get(id).filter(|_| !pathing.is_removed(id));
        let Some(object) = standing.filter(|object| wants_entity(pathing, object)) else {
            self.0.remove(&id).into_iter().for_each(|(entity, _)| commands.entity(entity).try_despawn());
            return;
        };
        let place = Transform::from_matrix(pathing.placement(object).into());
        let (entity, last_place) = self
            .0
            .entry(id)
            .or_insert_with(|| (commands.spawn((TerrainObject(id), place, ChildOf(terrain))).id(), place));
        if std::mem::replace(last_place, place) != place {
            commands.entity(*entity).try_insert(place);
        }
    }

    fn follow_all(&mut self, commands: &mut Commands, terrain @ (_, pathing): (Entity, &Pathing)) {
        let mut ids: BTreeSet<_> = self.0.keys().copied().collect();
        if is_any_wanted(pathing) {
            let wanted = pathing.map().objects().iter().filter(|(_, object)| wants_entity(pathing, object));
            ids.extend(wanted.map(|(id, _)| id));
        }
        ids.into_iter().for_each(|id| self.follow(commands, terrain, id));
    }
}

pub(crate) fn is_any_wanted(pathing: &Pathing) -> bool {
    pathing.pack().prototypes.values().any(|prototype| prototype.look.is_entity)
}

pub(crate) fn wants_entity(pathing: &Pathing, object: &Object) -> bool {
    let name = match &object.kind {
        ObjectKind::Marker(marker) => Some(marker.prototype()),
        _ => object.prototype(),
    };
    name.and_then(|name| pathing.pack().prototype(name)).is_some_and(|(_, of)| of.look.is_entity)
}

/// Those that a patch has changed, or that stand on ground which it has.
fn touched(pathing: &Pathing, patch: &Patch) -> BTreeSet<ObjectId> {
    let (map, layout) = (pathing.map(), pathing.map().layout());
    let margin = 1 + (pathing.deck_reach().to_f32() / layout.cell_size.to_f32()).ceil() as i32;
    let shaped = patch.changed_surface(map).filter(|(layer, _)| layer.shapes_ground());
    let lifted = shaped.flat_map(|(_, cells)| {
        let cells = cells.grown(margin);
        let [min, max] = [cells.min, cells.max].map(|corner| layout.position(Lattice::Vertices, corner));
        map.objects().in_area(min, max).filter(|(_, object)| wants_entity(pathing, object))
    });
    lifted.map(|(id, _)| id).chain(patch.changed_objects().map(|(id, ..)| id)).collect()
}

pub(super) fn follow_objects(
    mut commands: Commands,
    mut changes: MessageReader<TerrainChanged>,
    mut terrains: Query<(Entity, Ref<Terrain>, &mut ObjectEntities)>,
    mut abandoned: Query<&mut ObjectEntities, Without<Terrain>>,
) {
    for mut entities in abandoned.iter_mut().filter(|entities| !entities.0.is_empty()) {
        entities.0.drain().for_each(|(_, (entity, _))| commands.entity(entity).try_despawn());
    }
    for (entity, terrain, mut entities) in terrains.iter_mut().filter(|(_, terrain, _)| terrain.is_added()) {
        entities.follow_all(&mut commands, (entity, terrain.pathing()));
    }
    for change in changes.read() {
        let Ok((entity, terrain, mut entities)) = terrains.get_mut(change.terrain) else { continue };
        let pathing = terrain.pathing();
        if change.has_new_pack || change.patch.replaces_map() {
            entities.follow_all(&mut commands, (entity, pathing));
        } else if is_any_wanted(pathing) {
            let ids = touched(pathing, &change.patch).into_iter().chain(change.objects.iter().copied());
            ids.for_each(|id| entities.follow(&mut commands, (entity, pathing), id));
        }
    }
}
