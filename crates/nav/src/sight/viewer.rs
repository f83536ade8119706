//! Who looks, and what a team knows of a place.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One of the 16 sides that each have a fog of their own. The default is team 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Team(u8);

impl Team {
    /// How many teams there are.
    pub const COUNT: usize = 16;

    /// The team with this number, if it is below [`Team::COUNT`].
    pub const fn new(number: u8) -> Option<Self> {
        if (number as usize) < Self::COUNT { Some(Self(number)) } else { None }
    }

    /// Its number, from 0.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// Every team, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// A unit, a building or anything else that sees for a team.
///
/// One that is off the map, or whose radius is negative or NaN, sees nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewer {
    /// Who it sees for.
    pub team: Team,
    /// Where it is, in metres.
    pub at: Vec2,
    /// How far it sees, in metres from the centre of its cell to the centre of another.
    pub radius: f32,
    /// Whether it sees over everything.
    pub flying: bool,
}

impl Viewer {
    /// A viewer on the ground.
    pub fn new(team: Team, at: impl Into<Vec2>, radius: f32) -> Self {
        Self { team, at: at.into(), radius, flying: false }
    }

    /// Whether it sees over high ground, trees and all else.
    #[must_use]
    pub fn flying(self, flying: bool) -> Self {
        Self { flying, ..self }
    }
}

/// Names a viewer. The same calls give the same ids, and the id of a removed viewer names nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ViewerId {
    pub(super) slot: u32,
    pub(super) generation: u32,
}

/// What a team knows of a place, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sight {
    /// It has never been seen.
    #[default]
    Unexplored,
    /// It has been seen, but is not now.
    Explored,
    /// It is seen now.
    Visible,
}
