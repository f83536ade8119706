//! Keeping a terrain's collision shapes current.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use highground::map::Map;
use highground::mesh::{Chunk, ChunkCollider, ChunkSize, Collision};

use crate::Terrain;
use crate::background::Background;

/// More chunks than this are built off the frame.
const MOST_IN_A_FRAME: usize = 64;

/// The shapes, and the chunks in which they are new.
type Rebuilt = (Collision, Vec<Chunk>);

/// Beside a [`Terrain`], keeps a height field and wall triangles for each of its chunks, in map space, for a physics
/// crate to take. [`CollisionChanged`] says which to take again. It needs no renderer.
///
/// Up to 64 chunks are built in the frame that needs them. A larger map or change is built on another thread, and the
/// old shapes stay until that is done: wait for [`TerrainCollision::is_current`] before a match starts.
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
pub struct TerrainCollision {
    shapes: Option<Collision>,
    is_building: bool,
}

impl TerrainCollision {
    /// Whether the shapes are those of the map as it was in the last `PostUpdate`.
    pub fn is_current(&self) -> bool {
        self.shapes.is_some() && !self.is_building
    }

    /// The shapes of a chunk, unless the map no longer has it.
    pub fn get(&self, chunk: Chunk) -> Option<&ChunkCollider> {
        self.shapes.as_ref()?.get(chunk)
    }

    /// The shapes of every chunk.
    pub fn iter(&self) -> impl Iterator<Item = (Chunk, &ChunkCollider)> {
        self.shapes.iter().flat_map(Collision::iter)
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

fn rebuild(old: Option<Collision>, map: &Map, size: ChunkSize) -> Rebuilt {
    match old {
        Some(mut shapes) => {
            let chunks = shapes.update(map);
            (shapes, chunks)
        }
        None => (Collision::new(map, size), size.over(map.layout(), map.layout().cells()).collect()),
    }
}

pub(super) fn follow_maps(
    mut terrains: Query<(Entity, Ref<Terrain>, &mut TerrainCollision)>,
    mut changes: MessageWriter<CollisionChanged>,
    mut jobs: Local<EntityHashMap<Background<Rebuilt>>>,
) {
    // Work for a component that the game has since removed or replaced is of no use.
    jobs.retain(|&entity, _| terrains.get(entity).is_ok_and(|(.., collision)| collision.is_building));
    for (entity, terrain, mut collision) in &mut terrains {
        let is_waiting = jobs.get(&entity).is_some_and(|job| !job.is_finished());
        if is_waiting || (collision.is_current() && !terrain.is_changed() && !collision.is_changed()) {
            continue;
        }
        let (map, size) = (terrain.pathing().map(), terrain.chunk_size);
        let TerrainCollision { shapes, is_building } = collision.bypass_change_detection();
        let is_small = || size.over(map.layout(), map.layout().cells()).nth(MOST_IN_A_FRAME).is_none();
        let rebuilt = match jobs.remove(&entity) {
            Some(job) => Some(job.finish()),
            None => (shapes.is_none() && is_small()).then(|| rebuild(None, map, size)),
        };
        let mut chunks = Vec::new();
        if let Some((new, differing)) = rebuilt {
            (*shapes, chunks) = (Some(new), differing);
        }
        // The map may have changed again while those were built.
        let updated = shapes.as_mut().and_then(|shapes| shapes.update_within(map, MOST_IN_A_FRAME));
        let has_news = std::mem::replace(is_building, updated.is_none()) != *is_building;
        if *is_building {
            let (old, map) = (shapes.clone(), map.clone());
            jobs.insert(entity, Background::start(move || rebuild(old, &map, size)));
        }
        chunks.extend(updated.into_iter().flatten());
        chunks.sort_unstable();
        chunks.dedup();
        if has_news || !chunks.is_empty() {
            collision.set_changed();
        }
        if !chunks.is_empty() {
            changes.write(CollisionChanged { terrain: entity, chunks });
        }
    }
}
