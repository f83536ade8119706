//! Checks that say whether a map is playable, and fixes for what they find.
//!
//! ```
//! use highground_edit::checks::{Checks, Severity};
//! use highground_map::{ContentPack, Layout, Map};
//! use highground_nav::Pathing;
//!
//! let map = Map::new(Layout::new(32, 32))?;
//! let findings = Checks::default().run(&Pathing::new(&map, ContentPack::builtin()));
//! assert_eq!((findings[0].severity, findings[0].code), (Severity::Error, "start-missing"));
//! # Ok::<(), highground_map::MapError>(())
//! ```

mod acceptance;
mod base_misfit;
mod duplicate_name;
mod finding;
mod fix;
mod fix_all;
mod hall;
mod hanging_water;
mod invisible_wall;
mod object_in_wall;
mod object_off_map;
mod ramps;
mod start_count;
mod start_cut_off;
mod start_ground;
mod survey;
mod symmetry;
mod unknown_layer;
mod unknown_prototype;
mod unreached_ground;
mod unreached_resource;
mod wording;

use std::cmp::Reverse;
use std::sync::Arc;

use highground_nav::Pathing;
use rayon::prelude::*;

use self::acceptance::Accepted;
pub use self::finding::{Finding, Severity};
pub use self::fix::Fix;
pub use self::fix_all::FixAll;
pub use self::survey::Survey;

/// Looks for one kind of fault. Any function from a [`Survey`] to findings is one.
pub trait Check: Send + Sync + 'static {
    /// One finding for each fault, in an order that depends only on the map.
    fn run(&self, survey: &Survey) -> Vec<Finding>;
}

impl<F: Fn(&Survey) -> Vec<Finding> + Send + Sync + 'static> Check for F {
    fn run(&self, survey: &Survey) -> Vec<Finding> {
        self(survey)
    }
}

/// A list of checks. The default has the built-in ones.
///
/// ```
/// use highground_edit::checks::Checks;
/// use highground_edit::{Action, Document};
/// use highground_map::{ContentPack, Layout, Map, Symmetry};
/// use highground_nav::Pathing;
///
/// let lacks_a_start = |map: &Map| {
///     let findings = Checks::default().run(&Pathing::new(map, ContentPack::builtin()));
///     findings.iter().any(|finding| finding.code == "start-missing")
/// };
/// let mut document = Document::new(Map::new(Layout::new(64, 64))?);
/// assert!(lacks_a_start(document.map()));
/// document.apply(&Action::new("marker.start").at([30.0, 30.0]).symmetry(Symmetry::Rotate2))?;
/// assert!(!lacks_a_start(document.map()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Checks {
    checks: Vec<Arc<dyn Check>>,
}

impl Default for Checks {
    fn default() -> Self {
        let built_in: [fn(&Survey) -> Vec<Finding>; _] = [
            start_count::check,
            start_ground::check,
            start_cut_off::check,
            base_misfit::check,
            unreached_resource::check,
            unreached_ground::check,
            ramps::check,
            invisible_wall::check,
            hanging_water::check,
            object_in_wall::check,
            object_off_map::check,
            duplicate_name::check,
            unknown_prototype::check,
            unknown_layer::check,
            symmetry::ground::check,
            symmetry::objects::check,
        ];
        let mut checks = Self { checks: Vec::new() };
        built_in.into_iter().for_each(|check| checks.register(check));
        checks
    }
}

impl Checks {
    /// Adds a game's own check.
    pub fn register(&mut self, check: impl Check) {
        self.checks.push(Arc::new(check));
    }

    /// What is wrong with the map of `pathing` and has not been accepted, the worst first. Past twenty of a kind,
    /// one finding stands for all the rest: see [`Finding::parts`].
    pub fn run(&self, pathing: &Pathing) -> Vec<Finding> {
        finding::folded(self.open(pathing))
    }

    /// What [`Checks::run`] leaves out because the map accepts it.
    pub fn accepted(&self, pathing: &Pathing) -> Vec<Finding> {
        if pathing.map().info().accepted_findings.is_empty() {
            return Vec::new();
        }
        finding::folded(self.find(pathing, true))
    }

    fn open(&self, pathing: &Pathing) -> Vec<Finding> {
        self.find(pathing, false)
    }

    fn find(&self, pathing: &Pathing, is_accepted: bool) -> Vec<Finding> {
        let (survey, accepted) = (Survey::new(pathing), Accepted::of(pathing.map()));
        let checks = self.checks.par_iter().with_max_len(1);
        let mut findings: Vec<_> = checks.flat_map_iter(|check| check.run(&survey)).collect();
        findings.retain(|finding| accepted.covers(finding) == is_accepted);
        findings.sort_by_key(|finding| (Reverse(finding.severity), finding.code));
        findings
    }
}
