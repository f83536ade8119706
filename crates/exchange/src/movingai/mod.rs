//! The text files of the Moving AI pathfinding benchmarks: grids (`.map`) and problems on them (`.scen`).

mod grid;
mod scenario;

pub use grid::{export_movingai, import_movingai, is_movingai};
pub use scenario::{Problem, read_scenario};

/// Room for the largest grid in UTF-16.
const MAX_BYTES: u64 = 160 << 20;
