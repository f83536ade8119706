//! Heightmaps into Highground maps, and heightmaps, minimaps and arrays out of them.
//!
//! Every export replaces its files whole or not at all.

mod arrays;
mod error;
mod heightmap;
mod pictures;
mod resample;

pub use arrays::export_arrays;
pub use error::ExchangeError;
pub use heightmap::{HeightmapOptions, Imported, import_heightmap};
pub use pictures::{export_heightmap, export_minimap};
