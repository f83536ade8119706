//! The parts of an analysis. Lengths are in metres, areas in square metres and places `[x, z]`, all to a hundredth.
//! A distance is `None` where there is no way.

use std::cmp::Ordering;

use serde::Serialize;

/// What the map offers from one start location.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// Counted from 0.
    pub player: u8,
    /// Where it starts.
    pub start: [f64; 2],
    /// Whether a unit can stand there. If not, it reaches nothing and has no main.
    pub can_walk: bool,
    /// The walk to each other start, in their order.
    pub distances: Vec<Option<f64>>,
    /// The flight to each other start, in their order.
    pub air_distances: Vec<Option<f64>>,
    /// The walk to the centre.
    pub center_distance: Option<f64>,
    /// The walk to each of the analysis's resources.
    pub resource_distances: Vec<Option<f64>>,
    /// The walk to each of the analysis's bases.
    pub base_distances: Vec<Option<f64>>,
    /// The buildable area of its main.
    pub main_area: f64,
    /// Whether walls and chokes enclose its main. If not, the main is the ground near the start.
    pub main_is_enclosed: bool,
    /// The ways into its main, widest first.
    pub entrances: Vec<Choke>,
    /// Which of the analysis's bases it starts on.
    pub main: usize,
    /// The nearest base that is no start's, and not clearly another player's.
    pub natural: Option<usize>,
    /// The next such base.
    pub third: Option<usize>,
    /// The area that it reaches first, with its share of what is contested.
    pub ground: f64,
    /// The part of that which is high.
    pub high_ground: f64,
    /// The number of resources that it reaches first, with its share of contested ones.
    pub resources: f64,
    /// What those hold.
    pub resource_amount: f64,
    /// The area of higher ground that has in range the resources of the bases that it reaches first.
    pub overlooking_ground: f64,
}

/// The shortest ways between two starts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rush {
    /// Whose they are, counted from 0.
    pub players: [u8; 2],
    /// The walk.
    pub ground: Option<f64>,
    /// The flight.
    pub air: Option<f64>,
    /// The turns of the walk, from the first start to the second. Empty if there is none.
    pub route: Vec<[f64; 2]>,
}

/// A place to gather resources from: a base marker, a start that has none, or resources that lie together.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Base {
    /// That of its marker, or else of its start or its first resource.
    pub name: String,
    /// Its hall, or else the middle of its resources.
    pub at: [f64; 2],
    /// Which of the analysis's resources are its own.
    pub resources: Vec<usize>,
    /// The walk from the middle of its hall to the middle of each, if that is at most 60 m. Empty if it has no hall.
    pub harvest_distances: Vec<Option<f64>>,
    /// The area of walkable ground that lies on a higher level than one of them, and has it in range.
    pub overlooking_ground: f64,
}

/// A resource marker within the playable bounds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Resource {
    /// That of its marker.
    pub name: String,
    /// Where it is.
    pub at: [f64; 2],
    /// Its `amount` property, or 0.
    pub amount: u32,
}

/// The ground around one peak of openness.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Area {
    /// The mean of its ground.
    pub center: [f64; 2],
    /// Its size.
    pub area: f64,
    /// The openness of its peak.
    pub openness: f64,
}

/// A narrow place between areas, or a way into a main.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choke {
    /// Its middle.
    pub at: [f64; 2],
    /// From side to side.
    pub width: f64,
    /// Its two sides. A main's open side has none.
    pub ends: Option<[[f64; 2]; 2]>,
    /// Which of the analysis's areas meet in it. Empty for an entrance.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub areas: Vec<usize>,
}

impl Choke {
    /// By width, then by place.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let key = |choke: &Self| [choke.width, choke.at[1], choke.at[0]];
        key(self).partial_cmp(&key(other)).unwrap_or(Ordering::Equal)
    }
}
