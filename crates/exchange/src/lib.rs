//! Other people's terrain into Highground maps, and maps out to other engines and tools.
//!
//! [`import`] takes heightmaps, Warcraft III maps and Moving AI grids. An [`Export`] is a heightmap, splat maps, a
//! navmesh or, with the cargo feature `gltf`, a whole scene. Every export replaces its files whole or not at all.

mod arrays;
mod error;
mod export;
mod heightmap;
mod import;
mod masks;
mod movingai;
mod pictures;
mod report;
mod text;
mod warcraft3;

pub use arrays::export_arrays;
pub use error::ExchangeError;
pub use export::{Engine, Export, ExportOptions};
pub use heightmap::{ByteOrder, Encoding, HeightmapOptions, RawType};
pub use import::{Conversion, ImportOptions, Imported, Source, import};
pub use masks::Masks;
pub use movingai::{Problem, export_movingai, import_movingai, is_movingai, read_scenario};
pub use pictures::{export_minimap, export_pathing, export_picture};
pub use report::{analysis_page, export_analysis};
