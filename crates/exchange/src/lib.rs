//! Heightmaps and Moving AI grids into Highground maps, and those, pictures, arrays and reports out of them.
//!
//! Every export replaces its files whole or not at all.

mod arrays;
mod error;
mod heightmap;
mod movingai;
mod pictures;
mod report;
mod resample;

pub use arrays::export_arrays;
pub use error::ExchangeError;
pub use heightmap::{HeightmapOptions, Imported, import_heightmap};
pub use movingai::{Problem, export_movingai, import_movingai, is_movingai, read_scenario};
pub use pictures::{export_heightmap, export_minimap, export_pathing};
pub use report::{analysis_page, export_analysis};
