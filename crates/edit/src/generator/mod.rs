//! Making finished, fair maps from a seed.
//!
//! ```
//! use highground_edit::generator::{Generator, Style};
//! use highground_map::{ContentPack, Layout, Map};
//!
//! let mut map = Map::new(Layout::new(64, 64))?;
//! Generator::new().players(4).style(Style::Islands).seed(7).run(&mut map, &ContentPack::builtin())?;
//! assert_eq!(map.objects().starts().count(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A `plan` says what each area is for. A `guide` turns that, or else a map as it is, into what each vertex should
//! be, and the `stages` write the map from the guide. A map that fails the checks is dropped for another.

mod arena;
mod attempt;
mod guide;
mod lines;
mod motions;
mod palette;
mod plan;
mod setting;
mod stages;
mod style;

use std::collections::BTreeSet;

use highground_map::{ContentPack, Map, Point, Seed, Symmetry};

use self::attempt::{Failure, attempt};
use self::setting::Setting;
pub use self::stages::Stage;
pub use self::style::Style;
use crate::{EditError, Progress};

/// Most maps take one or two. Crowded ones with turns that the grid cannot follow take the most.
const ATTEMPTS: i64 = 400;
const CROWDED_AREA: f64 = 400.0 * 400.0;
/// For large maps, on which they are slow and seldom fail, and around given bases, where they differ less.
const FEWER_ATTEMPTS: i64 = 40;

/// What to generate. The same request, size and content pack give the same bytes.
///
/// ```
/// use highground_edit::generator::Generator;
/// use highground_map::{ContentPack, Layout, Map};
///
/// let (mut here, mut there) = (Map::new(Layout::new(64, 64))?, Map::new(Layout::new(64, 64))?);
/// for map in [&mut here, &mut there] {
///     Generator::new().seed(3).run(map, &ContentPack::builtin())?;
/// }
/// assert_eq!(here.objects().starts().count(), 2);
/// assert_eq!(here.to_bytes(), there.to_bytes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    players: u8,
    style: Style,
    symmetry: Option<Symmetry>,
    center: Option<Point>,
    seed: u64,
    stages: BTreeSet<Stage>,
    base_layout: String,
}

impl Default for Generator {
    fn default() -> Self {
        Self::new()
    }
}

impl Generator {
    /// A whole map of highlands for two players.
    pub fn new() -> Self {
        Self {
            players: 2,
            style: Style::default(),
            symmetry: None,
            center: None,
            seed: 0,
            stages: Stage::ALL.iter().copied().collect(),
            base_layout: String::new(),
        }
    }

    /// Sets the number of players, from 2 to 8.
    #[must_use]
    pub fn players(self, players: u8) -> Self {
        Self { players, ..self }
    }

    /// Sets the kind of land.
    #[must_use]
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Sets the symmetry. Without this, a new layout gets one that suits the players, and other stages keep to the
    /// map's own.
    #[must_use]
    pub fn symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    pub(crate) fn centered_on(self, center: Option<Point>) -> Self {
        Self { center, ..self }
    }

    /// Sets the seed.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Runs only these stages, in their usual order, on the map as it is.
    #[must_use]
    pub fn stages(self, stages: impl IntoIterator<Item = Stage>) -> Self {
        Self { stages: stages.into_iter().collect(), ..self }
    }

    /// Names the pack's arrangement of resources that bases get, if not its first.
    #[must_use]
    pub fn base_layout(self, id: impl Into<String>) -> Self {
        Self { base_layout: id.into(), ..self }
    }

    /// With all stages, replaces everything on the map and keeps its size, name, tileset and rules. An error leaves
    /// the map as it was.
    pub fn run(&self, map: &mut Map, pack: &ContentPack) -> Result<(), EditError> {
        self.run_watched(map, pack, &Progress::default())
    }

    /// [`Generator::run`], which reports to `progress` and can be cancelled through it.
    pub fn run_watched(
        &self,
        map: &mut Map,
        pack: &ContentPack,
        progress: &Progress,
    ) -> Result<(), EditError> {
        let seed = Seed::new(self.seed).with_text(self.style.name());
        let (setting, start) = Setting::new(self, map, pack, seed)?;
        let mut reason = String::new();
        let attempts = if setting.is_new_design && setting.arena.area() <= CROWDED_AREA {
            ATTEMPTS
        } else {
            FEWER_ATTEMPTS
        };
        for number in 0..attempts {
            match attempt(&setting, start.clone(), seed.with(number), progress) {
                Ok(made) => {
                    progress.report(1.0)?;
                    *map = made;
                    return Ok(());
                }
                Err(Failure::Unlucky(why)) => reason = why,
                Err(Failure::Refused(error)) => return Err(error),
            }
        }
        let around = if setting.is_new_design { "" } else { " around the map's starts and bases" };
        Err(EditError::Invalid(format!("none of {attempts} designs{around} worked; in the last: {reason}")))
    }
}
