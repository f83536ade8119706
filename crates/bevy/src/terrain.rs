//! The component that shows a map.

use std::sync::Arc;

use bevy::prelude::*;
use highground::prelude::{ContentPack, Map, Pathing};

/// A map in the world, with its north-west corner at the entity's transform.
#[derive(Component, Clone)]
#[require(Transform, Visibility, Overlay, TerrainProgress)]
pub struct Terrain {
    pathing: Pathing,
}

impl Terrain {
    /// With the built-in content pack.
    pub fn new(map: &Map) -> Self {
        Self::with_pack(map, ContentPack::builtin())
    }

    /// With this content pack.
    pub fn with_pack(map: &Map, pack: impl Into<Arc<ContentPack>>) -> Self {
        Self { pathing: Pathing::new(map, pack) }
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
    /// differ are rebuilt on worker threads.
    pub fn set_map(&mut self, map: &Map) {
        self.pathing.update(map);
    }
}

/// What is drawn over a terrain's ground.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overlay {
    /// Nothing.
    #[default]
    None,
    /// Red where units cannot walk, and amber where they can but nothing can be built.
    Pathing,
}

/// How far the drawing of a terrain has caught up with its map.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerrainProgress {
    pub(crate) waiting: Option<usize>,
    pub(crate) built: u64,
}

impl TerrainProgress {
    /// Whether what is drawn is the map as it was in the last `PostUpdate`.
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
}
