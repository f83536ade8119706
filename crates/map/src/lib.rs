//! The Highground map as a value: layers, objects, the surface, patches and the `.rtsmap` file.
//!
//! Space is right-handed, Y up, in metres. The origin is the north-west corner, +X is east and +Z south.
//! A [`glam::Vec2`] on the ground is `(x, z)`.

mod content_hash;
mod error;
mod file;
mod fixed;
mod hash;
pub mod layers;
mod layout;
pub mod limits;
mod map;
pub mod objects;
pub mod pack;
mod patch;
mod roads;
mod settings;
mod sites;
pub mod surface;
mod symmetry;
mod text;
mod tile_cache;
mod tile_tree;

pub use content_hash::ContentHash;
pub use error::MapError;
pub use file::{
    FORMAT_VERSION, FileError, FileProblem, Header, Preview, PreviewKind, check_replaceable, replace_file,
};
pub use fixed::{Angle, Fixed, Point};
pub use hash::Seed;
pub use layers::{Layer, LayerId, Level, Overrides, Water, Weights};
pub use layout::Layout;
pub use map::Map;
pub use objects::{Object, ObjectId, ObjectKind};
pub use pack::ContentPack;
pub use patch::{Aspect, Difference, Patch};
pub use settings::{AcceptedFinding, Environment, Info, Rules};
pub use sites::{Cell, Lattice, Rect, Site, Texel, Vertex};
pub use surface::Surface;
pub use symmetry::{Symmetry, Twin};
pub use text::decode_text;
pub use tile_cache::TileCache;
