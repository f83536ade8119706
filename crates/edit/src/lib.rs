//! Editing Highground maps. An edit is an [`Action`]; a [`Document`] runs it with symmetry and undo.
//!
//! ```
//! use highground_edit::{Action, Document};
//! use highground_map::{Layout, Level, Map, Symmetry};
//!
//! let mut document = Document::new(Map::new(Layout::new(64, 64))?);
//! document.apply(&Action::new("cliff.raise").at([30.0, 30.0]).radius(10.0).symmetry(Symmetry::Rotate2))?;
//! assert_eq!(document.map().surface().level([98.0, 98.0]), Some(Level(3)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod brush;
mod canvas;
pub mod checks;
mod document;
mod error;
mod field;
mod forecast;
pub mod generator;
mod ground;
mod history;
mod inline;
mod nearby;
mod noise;
mod progress;
mod registry;
mod schema;
mod script;
mod stamp;
mod stroke;
mod text;
mod tool;
mod tools;
mod twinning;
mod view;
mod whole_map;

pub use action::Action;
pub use brush::{Brush, BrushImage, BrushShape, Dab, Falloff};
pub use canvas::Canvas;
pub use document::{Document, Outcome};
pub use error::EditError;
pub use forecast::Forecast;
pub use progress::Progress;
pub use registry::{Registry, ToolInfo};
pub use script::{Script, ScriptError, ScriptNote, ScriptOutcome};
pub use stamp::Stamp;
pub use tool::{Gesture, Note, Tool};
pub use view::View;
pub use whole_map::WholeMap;
