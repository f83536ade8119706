//! The steps that write a map, one to a file.

pub(super) mod bases;
pub(super) mod cliffs;
pub(super) mod decor;
pub(super) mod grass;
pub(super) mod hills;
pub(super) mod paint;
pub(super) mod ramps;
mod scenes;
mod strewing;
mod surroundings;
pub(super) mod trees;
pub(super) mod water;

use std::fmt;
use std::str::FromStr;

use highground_map::layers::Value;
use highground_map::{Layer, Map, MapError, Seed, Vertex};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) use self::surroundings::Surroundings;
use super::Setting;
use super::attempt::Failure;
use super::guide::Guide;
use crate::EditError;
use crate::field::Field;

/// Metres between the trees or boulders on ground that nobody reaches, so that none of it looks like a place for a base.
const WILD_SPACING: f64 = 7.5;

/// One step of making a map. Each can also run alone, on any map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// Decides anew where the starts and bases lie.
    Layout,
    /// Replaces the cliff levels, around the starts and bases.
    Cliffs,
    /// Joins the levels.
    Ramps,
    /// Adds hills, away from bases, ramps and water.
    Hills,
    /// Wears the hills down.
    Erosion,
    /// Digs rivers and lakes; without new cliffs, ponds.
    Water,
    /// Places starts if there are none, and resources at each base that has none.
    Bases,
    /// Plants woods, off the routes.
    Trees,
    /// Adds ruins, camps, rocks and bushes.
    Decor,
    /// Paints the ground, with tracks between the bases.
    Paint,
    /// Sows grass and flowers.
    Grass,
}

impl Stage {
    /// Every stage, in the order in which they run.
    pub const ALL: &[Self] = &[
        Self::Layout,
        Self::Cliffs,
        Self::Ramps,
        Self::Hills,
        Self::Erosion,
        Self::Water,
        Self::Bases,
        Self::Trees,
        Self::Decor,
        Self::Paint,
        Self::Grass,
    ];

    /// Its name in scripts and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Layout => "layout",
            Self::Cliffs => "cliffs",
            Self::Ramps => "ramps",
            Self::Hills => "hills",
            Self::Erosion => "erosion",
            Self::Water => "water",
            Self::Bases => "bases",
            Self::Trees => "trees",
            Self::Decor => "decor",
            Self::Paint => "paint",
            Self::Grass => "grass",
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Stage {
    type Err = EditError;

    fn from_str(name: &str) -> Result<Self, EditError> {
        let found = Self::ALL.iter().copied().find(|stage| stage.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| EditError::unknown("stage", name, Self::ALL.iter().map(|stage| stage.name())))
    }
}

/// A number for each vertex.
type Rule<'a> = &'a (dyn Fn([i32; 2]) -> f32 + Sync);

pub(super) type Run = fn(&Setting, &Guide, &mut Map, Seed) -> Result<(), Failure>;

fn write<T: Value + Sync>(map: &mut Map, layer: &Layer<Vertex, T>, field: &Field<T>) -> Result<(), MapError> {
    map.update_tiles(layer.id(), [field.sites], |vertices, values| {
        for (vertex, value) in vertices.sites::<Vertex>().zip(values) {
            *value = field[vertex].to_bits();
        }
        Ok(())
    })
}
