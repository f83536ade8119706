//! Where units can go on a Highground map, the shortest way there, and how fair that makes the map.
//!
//! ```
//! use highground_map::{ContentPack, Layout, Map};
//! use highground_nav::{PathRequest, PathStatus, Pathing};
//!
//! let map = Map::new(Layout::new(32, 32))?;
//! let pathing = Pathing::new(&map, ContentPack::builtin());
//! let path = pathing.find_path(&PathRequest::new([2.5, 2.5], [32.5, 42.5]));
//! assert_eq!((path.status, path.length), (PathStatus::Success, 50.0));
//! # Ok::<(), highground_map::MapError>(())
//! ```

pub mod analysis;
mod crowd;
mod flags;
mod flow;
mod movement;
mod passage;
mod pathing;
mod paths;
mod sealed;
mod search;
mod sight;

pub use crowd::{Crowd, Formation, Order, Unit, UnitId, UnitState, UnitStatus};
pub use flags::Flags;
pub use flow::{FlowField, FlowRequest};
pub use movement::Movement;
pub use pathing::Pathing;
pub use pathing::placed::FootprintId;
pub use paths::{Path, PathRequest, PathStatus};
pub use sight::{Fog, Sight, Team, Viewer, ViewerId};
