//! Keeping a terrain's collision shapes current.

use bevy::prelude::*;
use highground::mesh::{Chunk, ChunkCollider, Collision};

use crate::Terrain;

/// Beside a [`Terrain`], keeps a height field and wall triangles for each of its chunks, in map space, for a physics
/// crate to take. [`CollisionChanged`] says which to take again. It needs no renderer. All chunks are built in
/// its first frame, so add it while a match loads.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_highground::{highground::prelude::{Layout, Map}, prelude::*};
/// # let mut app = App::new();
/// # app.add_plugins((MinimalPlugins, HighgroundPlugin));
/// let terrain = Terrain::new(&Map::new(Layout::new(64, 64))?);
/// let entity = app.world_mut().spawn((terrain, TerrainCollision::default())).id();
/// app.update();
/// assert_eq!(app.world().get::<TerrainCollision>(entity).unwrap().iter().count(), 4);
/// # Ok::<(), BevyError>(())
/// ```
#[derive(Component, Clone, Default)]
pub struct TerrainCollision(Option<Collision>);

impl TerrainCollision {
    /// The shapes of a chunk, unless the map no longer has it.
    pub fn get(&self, chunk: Chunk) -> Option<&ChunkCollider> {
        self.0.as_ref()?.get(chunk)
    }

    /// The shapes of every chunk.
    pub fn iter(&self) -> impl Iterator<Item = (Chunk, &ChunkCollider)> {
        self.0.iter().flat_map(Collision::iter)
    }
}

/// Some chunks of a [`TerrainCollision`] are new, changed or gone.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct CollisionChanged {
    /// The terrain's entity.
    pub terrain: Entity,
    /// The first message has all of them.
    pub chunks: Vec<Chunk>,
}

pub(super) fn follow_maps(
    mut terrains: Query<(Entity, Ref<Terrain>, &mut TerrainCollision)>,
    mut changes: MessageWriter<CollisionChanged>,
) {
    for (entity, terrain, mut shapes) in &mut terrains {
        let chunks = match &mut shapes.bypass_change_detection().0 {
            Some(collision) if terrain.is_changed() => collision.update(terrain.pathing().map()),
            Some(_) => continue,
            empty => {
                let collision = empty.insert(Collision::new(terrain.pathing().map(), terrain.chunk_size));
                collision.iter().map(|(chunk, _)| chunk).collect()
            }
        };
        if !chunks.is_empty() {
            shapes.set_changed();
            changes.write(CollisionChanged { terrain: entity, chunks });
        }
    }
}
