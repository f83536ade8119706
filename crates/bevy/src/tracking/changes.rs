//! Telling a game how a terrain differs from the frame before.

use std::sync::Arc;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use highground::prelude::{ObjectId, Patch};

use crate::Terrain;

/// A [`Terrain`] differs from the frame before, whoever changed it. Queries and paths already show it;
/// [`TerrainRebuilt`](crate::TerrainRebuilt) says when the drawing does. A new terrain gives none: it is `Added`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_highground::{highground::prelude::{Action, Document, Layout, Map}, prelude::*};
/// # let mut app = App::new();
/// # app.add_plugins((MinimalPlugins, HighgroundPlugin));
/// let mut document = Document::new(Map::new(Layout::new(32, 32))?);
/// let entity = app.world_mut().spawn(Terrain::new(document.map())).id();
/// app.update();
///
/// document.apply(&Action::new("tree.place").at([20.0, 20.0]).setting("scatter", false))?;
/// app.world_mut().get_mut::<Terrain>(entity).unwrap().set_map(document.map());
/// app.update();
/// let changed = app.world_mut().resource_mut::<Messages<TerrainChanged>>().drain().next().unwrap();
/// assert_eq!(changed.patch.changed_objects().count(), 1);
/// # Ok::<(), BevyError>(())
/// ```
#[derive(Message, Clone)]
#[non_exhaustive]
pub struct TerrainChanged {
    /// The terrain's entity.
    pub terrain: Entity,
    /// What changed in its map, and where. It is empty if only the rest did.
    pub patch: Patch,
    /// The objects that the game has removed or restored.
    pub objects: Vec<ObjectId>,
    /// Whether a game's footprint has come or gone.
    pub has_new_footprints: bool,
    /// Whether it has another content pack.
    pub has_new_pack: bool,
}

pub(super) fn announce(
    terrains: Query<(Entity, Ref<Terrain>)>,
    mut changes: MessageWriter<TerrainChanged>,
    mut seen: Local<EntityHashMap<Terrain>>,
) {
    seen.retain(|&entity, _| terrains.contains(entity));
    for (entity, now) in &terrains {
        if !now.is_changed() && seen.contains_key(&entity) {
            continue;
        }
        let Some(before) = seen.insert(entity, Terrain::clone(&now)).filter(|_| !now.is_added()) else {
            continue;
        };
        let mut objects = Vec::new();
        if !Arc::ptr_eq(&before.removed, &now.removed) {
            objects.extend(before.removed.symmetric_difference(&now.removed));
        }
        let has_new_footprints = !Arc::ptr_eq(&before.footprints_version, &now.footprints_version);
        let has_new_pack = !Arc::ptr_eq(before.pathing().pack(), now.pathing().pack());
        let patch = Patch::between(before.map(), now.pathing().map());
        if !patch.is_empty() || !objects.is_empty() || has_new_footprints || has_new_pack {
            changes.write(TerrainChanged {
                terrain: entity,
                patch,
                objects,
                has_new_footprints,
                has_new_pack,
            });
        }
    }
}
