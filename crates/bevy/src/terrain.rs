//! The component that shows a map.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::*;
use highground::map::MapError;
use highground::map::pack::Footprint;
use highground::mesh::ChunkSize;
use highground::nav::FootprintId;
use highground::prelude::{ContentPack, Map, Object, ObjectId, Pathing};

use crate::Overlay;
use crate::footprint::Laid;
use crate::tracking::ObjectEntities;

pub(crate) type IsHidden = dyn Fn(&Object) -> bool + Send + Sync;

/// A map in the world, with its north-west corner at the entity's position, and turned by its yaw. Its methods speak
/// map space; [`Terrains`](crate::Terrains) speaks the world's. [`MapHandle`](crate::MapHandle) makes one from a file.
///
/// ```
/// # use bevy_highground::{highground::Demo, prelude::*};
/// let mut terrain = Terrain::new(&Demo::Sandbox.map());
/// let (tree, _) = terrain.map().objects().nearest_tree([96.0, 96.0], 100.0).unwrap();
/// assert!(terrain.remove_object(tree));
/// assert!(terrain.pathing().is_removed(tree));
/// ```
#[derive(Component, Clone)]
#[require(Transform, Visibility, Overlay, TerrainProgress, PackProblems, ObjectEntities)]
pub struct Terrain {
    pathing: Pathing,
    /// The objects that `pathing` counts as removed, for the drawing to compare.
    pub(crate) removed: Arc<BTreeSet<ObjectId>>,
    /// Another allocation after every change to the footprints, so that clones can be compared at no cost.
    pub(crate) footprints_version: Arc<()>,
    /// Kept here, since the ids mean nothing to a terrain that takes this one's place.
    pub(crate) laid: Arc<Laid>,
    pub(crate) hidden: Option<Arc<IsHidden>>,
    pub(crate) chunk_size: ChunkSize,
    pub(crate) watches_pack: bool,
}

impl Terrain {
    /// With the built-in content pack.
    pub fn new(map: &Map) -> Self {
        Self::with_pack(map, ContentPack::builtin())
    }

    /// With this content pack. If that was loaded from a folder, changes to its files show as they are saved.
    pub fn with_pack(map: &Map, pack: impl Into<Arc<ContentPack>>) -> Self {
        Self {
            pathing: Pathing::new(map, pack),
            removed: default(),
            footprints_version: default(),
            laid: default(),
            hidden: None,
            chunk_size: ChunkSize::default(),
            watches_pack: true,
        }
    }

    /// Drawn in chunks of this size.
    #[must_use]
    pub fn with_chunk_size(self, chunk_size: ChunkSize) -> Self {
        Self { chunk_size, ..self }
    }

    /// Leaves the pack's files unwatched, for a program that calls [`Terrain::set_pack`] itself when they change.
    #[must_use]
    pub fn without_pack_watching(self) -> Self {
        Self { watches_pack: false, ..self }
    }

    /// Changes to another content pack. The old look stays until the new one has loaded. Footprints and removals
    /// are kept.
    pub fn set_pack(&mut self, pack: impl Into<Arc<ContentPack>>) {
        let saved = self.pathing.save_footprints();
        self.pathing = Pathing::new(self.pathing.map(), pack);
        // What has just been saved cannot be refused.
        _ = self.pathing.restore_footprints(&saved);
    }

    /// The map.
    pub fn map(&self) -> &Map {
        self.pathing.map()
    }

    /// Its pathing, in map space.
    pub fn pathing(&self) -> &Pathing {
        &self.pathing
    }

    /// Changes to another map, or another version of it. Queries and paths follow at once; the chunks that
    /// differ are rebuilt on worker threads. Footprints and removals are kept.
    pub fn set_map(&mut self, map: &Map) {
        self.pathing.update(map);
    }

    /// Lays the footprint of a game's building at a point in map space and a yaw in degrees. Paths follow at once,
    /// and fog in its next update.
    pub fn add_footprint(&mut self, footprint: Footprint, at: impl Into<Vec2>, yaw: f32) -> FootprintId {
        self.footprints_version = default();
        self.pathing.add_footprint(footprint, at, yaw)
    }

    /// Takes a footprint away, and says whether it was there.
    pub fn remove_footprint(&mut self, id: FootprintId) -> bool {
        let was_there = self.pathing.remove_footprint(id);
        if was_there {
            self.footprints_version = default();
        }
        was_there
    }

    /// Takes a tree, decor or resource out of drawing, paths and sight, and says whether it was standing. It stays
    /// in the map.
    pub fn remove_object(&mut self, id: ObjectId) -> bool {
        let was_standing = self.pathing.remove_object(id);
        if was_standing {
            Arc::make_mut(&mut self.removed).insert(id);
        }
        was_standing
    }

    /// Undoes [`Terrain::remove_object`], and says whether the object had been removed.
    pub fn restore_object(&mut self, id: ObjectId) -> bool {
        let was_removed = self.pathing.restore_object(id);
        if was_removed {
            Arc::make_mut(&mut self.removed).remove(&id);
        }
        was_removed
    }

    /// Draws none of the objects that `is_hidden` holds for, now or later, in place of those hidden before. The
    /// map, paths and sight keep them. It rebuilds all that is drawn, so call it when the choice changes.
    pub fn hide_objects(&mut self, is_hidden: impl Fn(&Object) -> bool + Send + Sync + 'static) {
        self.hidden = Some(Arc::new(is_hidden));
    }

    /// Its footprints and removals, for a saved game. Those of a [`TerrainFootprint`](crate::TerrainFootprint) are
    /// left out, since its entity lays them again.
    pub fn save_footprints(&self) -> Vec<u8> {
        let mut pathing = self.pathing.clone();
        self.laid.values().flat_map(|(_, ids)| ids).for_each(|&id| _ = pathing.remove_footprint(id));
        pathing.save_footprints()
    }

    /// Replaces footprints and removals with those of [`Terrain::save_footprints`]. After an error nothing has
    /// changed.
    pub fn restore_footprints(&mut self, bytes: &[u8]) -> Result<(), MapError> {
        self.pathing.restore_footprints(bytes)?;
        (self.footprints_version, self.laid) = default();
        self.removed = Arc::new(self.pathing.removed_objects().collect());
        Ok(())
    }
}

/// Beside a [`Terrain`], keeps its map as it is for a match: the editor changes nothing, and a file that changes on
/// disk waits until the lock is removed. The game's own calls still work.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct MapLock;

/// Beside a [`Terrain`], the season to show instead of its map's: 0 and 1 are midwinter, and 0.5 is midsummer.
/// Changing it rebuilds nothing, so it can be animated.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct TimeOfYear(pub f32);

/// What is wrong with the files of a terrain's pack. Placeholders are drawn for them.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct PackProblems {
    pub(crate) manifest: Option<String>,
    pub(crate) files: Vec<String>,
}

impl PackProblems {
    /// A message for each, which names the file.
    pub fn messages(&self) -> impl Iterator<Item = &str> {
        self.manifest.iter().chain(&self.files).map(String::as_str)
    }
}

/// How far the drawing of a terrain has caught up with its map.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerrainProgress {
    pub(crate) waiting: Option<usize>,
    pub(crate) built: u64,
    pub(crate) ground_meshes: u64,
    pub(crate) textures: Option<[usize; 2]>,
}

impl TerrainProgress {
    /// Whether all that the cameras need is drawn, as the map was in the last `PostUpdate`.
    pub fn is_done(&self) -> bool {
        self.waiting == Some(0)
    }

    /// How many chunks have still to be built.
    pub fn chunks_waiting(&self) -> usize {
        self.waiting.unwrap_or(0)
    }

    /// How many times a chunk, or part of one, has been built so far.
    pub fn chunks_built(&self) -> u64 {
        self.built
    }

    /// How many of those times its ground mesh was among the parts.
    #[doc(hidden)]
    pub fn ground_meshes_built(&self) -> u64 {
        self.ground_meshes
    }

    /// While a tileset's textures are being made or read: how many are ready, and out of how many.
    pub fn textures(&self) -> Option<[usize; 2]> {
        self.textures
    }
}

/// The drawing of a terrain has caught up: with a new map, an edit or a camera's move. Only a renderer sends it.
#[derive(Message, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TerrainRebuilt {
    /// The terrain's entity.
    pub terrain: Entity,
}
