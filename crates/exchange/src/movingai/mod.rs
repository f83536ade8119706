//! The text files of the Moving AI pathfinding benchmarks: grids (`.map`) and problems on them (`.scen`).

mod grid;
mod scenario;
mod text;

pub use grid::{export_movingai, import_movingai, is_movingai};
pub use scenario::{Problem, read_scenario};
