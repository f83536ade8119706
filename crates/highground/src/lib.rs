//! Terrain for real-time strategy games: load, query, edit, path and convert maps, with no engine and no GPU.
//!
//! ```
//! use highground::prelude::*;
//!
//! let mut document = Document::new(Map::new(Layout::new(64, 64))?);
//! document.apply(&Action::new("cliff.raise").at([40.0, 40.0]).radius(12.0))?;
//! document.apply(&Action::new("cliff.ramp").at([52.0, 40.0]).radius(5.0))?;
//!
//! let map = document.map();
//! assert_eq!(map.surface().height([40.0, 40.0]), Some(6.0));
//!
//! let pathing = Pathing::new(map, ContentPack::builtin());
//! let path = pathing.find_path(&PathRequest::new([10.0, 10.0], [40.0, 40.0]));
//! assert_eq!(path.status, PathStatus::Success);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod demo;

pub use demo::Demo;
pub use glam;
pub use highground_edit as edit;
pub use highground_exchange as exchange;
pub use highground_map as map;
pub use highground_mesh as mesh;
pub use highground_nav as nav;
#[cfg(feature = "net")]
pub use highground_net as net;

/// The types that most programs need.
pub mod prelude {
    pub use crate::edit::checks::Checks;
    pub use crate::edit::{Action, BrushShape, Document, Script};
    pub use crate::map::{
        Cell, ContentPack, Fixed, Layout, Level, Map, Object, ObjectId, ObjectKind, Patch, Point, Symmetry,
        Texel, Vertex, layers,
    };
    pub use crate::nav::analysis::Analysis;
    pub use crate::nav::{
        FlowRequest, Fog, Movement, PathRequest, PathStatus, Pathing, Sight, Team, Viewer, ViewerId,
    };
}

/// The manual's pages with code that needs no engine, which run as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../CONTRIBUTING.md")]
    mod contributing {}
    #[doc = include_str!("../../../docs/analysis.md")]
    mod analysis {}
    #[doc = include_str!("../../../docs/checks.md")]
    mod checks {}
    #[doc = include_str!("../../../docs/collision.md")]
    mod collision {}
    #[doc = include_str!("../../../docs/fog.md")]
    mod fog {}
    #[doc = include_str!("../../../docs/paths.md")]
    mod paths {}
}
