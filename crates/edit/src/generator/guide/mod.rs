//! What the stages should put where: from a plan, or from a look at a map that exists.

mod planned;
mod sites;
mod surveyed;
mod tracks;

use glam::DVec2;

pub(super) use self::planned::{Relief, planned};
pub(super) use self::sites::bases_on;
pub(super) use self::surveyed::surveyed;
use super::plan::Role;
use super::stages::Surroundings;
use crate::field::Field;

/// The radius of the level ground around a base.
const YARD: f64 = 10.5;

/// The middle of a base, between its hall and its resources.
#[derive(Clone, Copy)]
pub(super) struct BaseSite {
    pub(super) at: DVec2,
    pub(super) facing: DVec2,
    pub(super) role: Role,
}

/// Fields are in metres. Those of things to keep free say how far outside them a vertex is, and those of things to
/// make how far inside.
pub(super) struct Guide {
    /// The ground along routes, which nothing may block.
    pub(super) lanes: Field<f32>,
    /// Bases and ramps, which must also stay dry and as level as they are.
    pub(super) yards: Field<f32>,
    /// The middle lines of the routes that are worn.
    pub(super) tracks: Field<f32>,
    pub(super) crags: Field<f32>,
    pub(super) woods: Field<f32>,
    pub(super) waters: Field<f32>,
    /// The height of the ground that the water lies in, in the map's metres.
    pub(super) banks: Field<f32>,
    /// One of each family, mains first.
    pub(super) bases: Vec<BaseSite>,
    pub(super) lookouts: Vec<DVec2>,
    /// The middles of the mains' ramps, with all copies.
    pub(super) doors: Vec<DVec2>,
    pub(super) surroundings: Surroundings,
}
