//! Meshes, colliders and minimaps of Highground maps, as plain buffers that any renderer, physics crate or exporter
//! can take.
//!
//! A map is meshed in square [`Chunk`]s, in map space. [`stale_chunks`] says which of them a change touches.

mod appearance;
mod buffers;
mod changes;
mod chunk;
mod collision;
mod distant;
mod ground;
mod minimap;
mod ribbons;
mod scatter;
mod tiles;
mod water;

pub use appearance::Appearance;
pub use buffers::Mesh;
pub use changes::{ChangeMarks, difference_picture};
pub use chunk::{Chunk, ChunkSize, Stale, stale_chunks};
pub use collision::{ChunkCollider, Collision, HeightField};
pub use distant::Distant;
pub use ground::{Fineness, GroundDetail, blended_mesh, facets_mesh, ground_mesh};
pub use minimap::{Picture, minimap, player_color};
pub use ribbons::{Ribbon, RoadLayers, ribbons};
pub use scatter::{Tuft, scatter};
pub use tiles::{CliffKit, KitError, KitPiece, TransitionAtlas, tiles_mesh};
pub use water::water_mesh;
