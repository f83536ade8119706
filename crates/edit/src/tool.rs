//! What a tool is.

use std::fmt;
use std::ops::RangeInclusive;

use highground_map::{ContentPack, Layout, Map, Point};
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::stroke::MAX_POINTS;
use crate::{Canvas, Dab, EditError, View, WholeMap};

/// A tool: its settings, and what one dab of it does.
///
/// The struct's doc comments, ranges and defaults become its schema, and so its panel and its checks. Fields
/// marked `#[serde(skip)]` remember things during a stroke. Each symmetric copy has a clone of its own and
/// sees the map mirrored or turned, so a tool knows nothing of symmetry, undo or saving.
///
/// ```
/// use highground_edit::{Action, Canvas, Dab, Document, Gesture, Tool};
/// use highground_map::{Cell, Layout, Map, Symmetry, layers};
///
/// /// Spreads creep.
/// #[derive(Clone, Default, serde::Deserialize, schemars::JsonSchema)]
/// struct Creep {}
///
/// impl Tool for Creep {
///     const ID: &str = "game.creep";
///     const NAME: &str = "Creep";
///     const CATEGORY: &str = "Game";
///     const GESTURE: Gesture = Gesture::Select;
///
///     fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
///         canvas.select(&layers::custom_on_cells("creep", false), dab, |_, _| !dab.invert);
///     }
/// }
///
/// let mut document = Document::new(Map::new(Layout::new(16, 16))?);
/// document.registry_mut().register::<Creep>();
/// document.apply(&Action::new("game.creep").at([1.0, 1.0]).symmetry(Symmetry::MirrorX))?;
/// assert_eq!(document.map().get(&layers::custom_on_cells("creep", false), Cell { x: 15, z: 0 }), Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Tool: Clone + DeserializeOwned + JsonSchema + Send + Sync + 'static {
    /// What actions name it by, such as `height.raise`.
    const ID: &str;
    /// What people call it.
    const NAME: &str;
    /// The group that the editor shows it in.
    const CATEGORY: &str;
    /// How points become dabs.
    const GESTURE: Gesture;
    /// How many points an action of it can have.
    const POINTS: RangeInclusive<usize> = match Self::GESTURE {
        Gesture::WholeMap => 0..=0,
        Gesture::Span => 2..=2,
        _ => 1..=MAX_POINTS,
    };

    /// Runs before the first dab, to read the map where the stroke begins or to refuse the settings.
    fn begin(&mut self, _view: View, _dab: &Dab) -> Result<(), EditError> {
        Ok(())
    }

    /// Does one dab.
    fn dab(&mut self, _canvas: &mut Canvas, _dab: &Dab) {}

    /// Runs after the last dab, for after-effects and notes.
    fn end(&mut self, _canvas: &mut Canvas) {}

    /// Runs last, once, on the real map: for work that is not under a brush, and for all of a whole-map action.
    fn finish(&mut self, _whole: &mut WholeMap) -> Result<(), EditError> {
        Ok(())
    }

    /// The work of a dab for each cell under it, where painting is 1. A stroke that would take too long is refused.
    fn effort(&self, _layout: &Layout) -> f64 {
        1.0
    }

    /// The settings that would make it repeat what is at a point, as a JSON object: what Ctrl+click picks.
    fn pick(_map: &Map, _pack: &ContentPack, _at: Point) -> Option<Value> {
        None
    }

    /// The likely reason why a click changes nothing, for the status line.
    fn why_idle(_invert: bool) -> &'static str {
        "it is like that here already"
    }
}

/// How the points of an action become dabs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gesture {
    /// Dabs at the brush's spacing, which build up; a repeated point is one more.
    Paint,
    /// Dabs that sweep out everything within the radius, whole. Strength and hardness play no part.
    Select,
    /// One dab at each point.
    Click,
    /// Two points, where a drag begins and where it ends, each with a dab.
    Span,
    /// The joints of a line, each with a dab.
    Joints,
    /// No points and no dabs.
    WholeMap,
}

impl Gesture {
    /// Whether the brush is drawn along the stroke.
    pub fn is_brushed(self) -> bool {
        matches!(self, Self::Paint | Self::Select)
    }
}

/// Something that the user should hear about an action that succeeded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// A plain sentence.
    pub text: String,
    /// Whether the result is probably not what was meant.
    pub is_warning: bool,
}

impl Note {
    /// Something worth knowing.
    pub fn status(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_warning: false }
    }

    /// Something probably not meant.
    pub fn warning(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_warning: true }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", if self.is_warning { "warning" } else { "note" }, self.text)
    }
}

/// A [`Tool`] of any type, during a stroke.
pub(crate) trait RunningTool: Send + Sync {
    fn begin(&mut self, view: View, dab: &Dab) -> Result<(), EditError>;
    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab);
    fn end(&mut self, canvas: &mut Canvas);
    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError>;
    fn effort(&self, layout: &Layout) -> f64;
    fn duplicate(&self) -> Box<dyn RunningTool>;
}

impl<T: Tool> RunningTool for T {
    fn begin(&mut self, view: View, dab: &Dab) -> Result<(), EditError> {
        Tool::begin(self, view, dab)
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        Tool::dab(self, canvas, dab);
    }

    fn end(&mut self, canvas: &mut Canvas) {
        Tool::end(self, canvas);
    }

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        Tool::finish(self, whole)
    }

    fn effort(&self, layout: &Layout) -> f64 {
        Tool::effort(self, layout)
    }

    fn duplicate(&self) -> Box<dyn RunningTool> {
        Box::new(self.clone())
    }
}
