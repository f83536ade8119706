//! The ground as shapes for a physics crate, kept current as the map changes.

mod collider;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use highground_map::{LayerId, Map, Patch};

pub use self::collider::{ChunkCollider, HeightField};
use crate::{Chunk, ChunkSize};

/// A [`ChunkCollider`] for each chunk of a map. Clones share them.
///
/// It holds the ground and its walls, and no bridges, trees, decor or water.
///
/// ```
/// use highground_map::{Layout, Level, Map, Vertex, layers};
/// use highground_mesh::{ChunkSize, Collision};
///
/// let mut map = Map::new(Layout::new(64, 64))?;
/// let mut collision = Collision::new(&map, ChunkSize::Usual);
/// assert_eq!(collision.iter().count(), 4);
///
/// map.set(&layers::LEVEL, Vertex { x: 10, z: 10 }, Level(3))?;
/// let changed = collision.update(&map);
/// assert_eq!(changed.len(), 1);
///
/// // The four cells around the pillar have left the height field, and are triangles now.
/// let collider = collision.get(changed[0]).unwrap();
/// assert_eq!(collider.height_field.is_left_out.iter().filter(|&&is_out| is_out).count(), 4);
/// assert!(collider.positions.contains(&[20.0, 6.0, 20.0]));
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone)]
pub struct Collision {
    map: Map,
    size: ChunkSize,
    colliders: BTreeMap<Chunk, Arc<ChunkCollider>>,
}

impl Collision {
    /// Builds every chunk.
    pub fn new(map: &Map, size: ChunkSize) -> Self {
        let mut collision = Self { map: map.clone(), size, colliders: BTreeMap::new() };
        collision.rebuild(size.over(map.layout(), map.layout().cells()).collect());
        collision
    }

    /// Catches up with a map, at a cost that follows the change, and gives in order the chunks whose colliders now
    /// differ. For those that a smaller map no longer has, [`Collision::get`] gives `None`.
    pub fn update(&mut self, map: &Map) -> Vec<Chunk> {
        self.update_within(map, usize::MAX).unwrap_or_default()
    }

    /// As [`Collision::update`], unless that would build more than `most` chunks. Then it does nothing.
    #[doc(hidden)]
    pub fn update_within(&mut self, map: &Map, most: usize) -> Option<Vec<Chunk>> {
        let (patch, layout) = (Patch::between(&self.map, map), map.layout());
        let stale: BTreeSet<_> = if patch.replaces_map() {
            self.size.over(layout, layout.cells()).chain(self.colliders.keys().copied()).collect()
        } else {
            let reshaped = patch
                .changed_surface(map)
                .filter(|(layer, _)| layer.shapes_ground() && **layer != LayerId::CliffType);
            // The wall beside a ramp belongs to the cell next to it.
            reshaped.flat_map(|(_, cells)| self.size.over(layout, cells.grown(1))).collect()
        };
        (stale.len() <= most).then(|| {
            self.map = map.clone();
            self.rebuild(stale)
        })
    }

    /// The collider of a chunk, unless that is off the map or of another size.
    pub fn get(&self, chunk: Chunk) -> Option<&ChunkCollider> {
        self.colliders.get(&chunk).map(Arc::as_ref)
    }

    /// Every chunk with its collider, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Chunk, &ChunkCollider)> {
        self.colliders.iter().map(|(&chunk, collider)| (chunk, collider.as_ref()))
    }

    /// Gives the chunks that came out differently.
    fn rebuild(&mut self, chunks: BTreeSet<Chunk>) -> Vec<Chunk> {
        let mut changed = Vec::new();
        for chunk in chunks {
            let cells = chunk.cells(self.map.layout());
            let collider = (!cells.is_empty()).then(|| ChunkCollider::new(&self.map, cells));
            if collider.as_ref() == self.get(chunk) {
                continue;
            }
            match collider {
                Some(collider) => self.colliders.insert(chunk, Arc::new(collider)),
                None => self.colliders.remove(&chunk),
            };
            changed.push(chunk);
        }
        changed
    }
}

impl fmt::Debug for Collision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collision")
            .field("size", &self.size)
            .field("chunks", &self.colliders.len())
            .finish_non_exhaustive()
    }
}
