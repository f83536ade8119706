//! The kinds of land, and what each favours.

use std::fmt;
use std::str::FromStr;

use highground_map::Seed;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::EditError;

/// The kind of land that a generated map has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Style {
    /// Plateaus on three levels, between crags.
    #[default]
    Highlands,
    /// Lowlands that rivers divide, with fords.
    Rivers,
    /// Islands in a sea, joined by shallows.
    Islands,
    /// Narrow ways between mesas.
    Canyon,
    /// Wide, rolling fields with few obstacles.
    Open,
    /// Clearings and lanes in deep woods.
    Forest,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] =
        &[Self::Highlands, Self::Rivers, Self::Islands, Self::Canyon, Self::Open, Self::Forest];

    /// Its name in scripts and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Highlands => "highlands",
            Self::Rivers => "rivers",
            Self::Islands => "islands",
            Self::Canyon => "canyon",
            Self::Open => "open",
            Self::Forest => "forest",
        }
    }

    /// Whether water runs through all of it, in long shapes that catch the eye.
    pub(super) fn has_waterways(self) -> bool {
        matches!(self, Self::Rivers | Self::Islands)
    }

    pub(super) fn taste(self) -> Taste {
        let highlands = Taste {
            masses: Odds([5.0, 3.0, 2.0]),
            belts: Odds([5.0, 4.0, 0.0]),
            frame: Cover::Crag,
            frame_width: 5.0,
            blocked: 0.24,
            cuts: 0.45,
            chokes: 0.3,
            raised: 0.6,
            belt_width: 4.2,
            lane_width: 5.5,
            groves: 0.16,
            hills: 1.5,
        };
        match self {
            Self::Highlands => highlands,
            Self::Rivers => Taste {
                masses: Odds([1.0, 6.0, 2.0]),
                belts: Odds([0.5, 5.0, 0.0]),
                frame: Cover::Wood,
                blocked: 0.14,
                cuts: 0.3,
                chokes: 0.2,
                raised: 0.3,
                ..highlands
            },
            Self::Islands => Taste {
                masses: Odds([0.0, 0.0, 1.0]),
                belts: Odds([0.0, 0.0, 1.0]),
                frame: Cover::Water,
                frame_width: 7.0,
                blocked: 0.34,
                cuts: 0.16,
                chokes: 0.4,
                raised: 0.2,
                belt_width: 6.0,
                groves: 0.22,
                hills: 1.2,
                ..highlands
            },
            Self::Canyon => Taste {
                masses: Odds([9.0, 0.0, 1.2]),
                belts: Odds([1.0, 0.0, 0.0]),
                frame_width: 7.0,
                blocked: 0.36,
                cuts: 0.5,
                chokes: 0.4,
                raised: 0.3,
                belt_width: 6.8,
                lane_width: 6.5,
                groves: 0.06,
                hills: 1.0,
                ..highlands
            },
            Self::Open => Taste {
                masses: Odds([1.5, 4.0, 3.0]),
                belts: Odds([1.0, 4.0, 0.0]),
                frame: Cover::Wood,
                frame_width: 3.0,
                blocked: 0.08,
                cuts: 0.08,
                chokes: 0.0,
                raised: 0.2,
                lane_width: 8.0,
                groves: 0.12,
                hills: 2.6,
                ..highlands
            },
            Self::Forest => Taste {
                masses: Odds([0.5, 8.0, 1.2]),
                belts: Odds([0.0, 1.0, 0.0]),
                frame: Cover::Wood,
                frame_width: 8.0,
                blocked: 0.26,
                cuts: 0.35,
                chokes: 0.65,
                raised: 0.25,
                belt_width: 5.6,
                lane_width: 5.0,
                groves: 0.34,
                ..highlands
            },
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Style {
    type Err = EditError;

    fn from_str(name: &str) -> Result<Self, EditError> {
        let found = Self::ALL.iter().copied().find(|style| style.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| EditError::unknown("style", name, Self::ALL.iter().map(|style| style.name())))
    }
}

/// What keeps units out of a piece of land.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cover {
    Crag,
    Wood,
    Water,
}

impl Cover {
    pub(super) const ALL: [Self; 3] = [Self::Crag, Self::Wood, Self::Water];
}

/// How likely each cover is, in the order of [`Cover::ALL`].
#[derive(Clone, Copy)]
pub(super) struct Odds([f64; 3]);

impl Odds {
    pub(super) fn draw(self, seed: Seed) -> Cover {
        let ([crag, wood, water], draw) = (self.0, seed.fraction());
        let draw = draw * (crag + wood + water);
        Cover::ALL[usize::from(draw >= crag) + usize::from(draw >= crag + wood)]
    }
}

/// Lengths are in metres, and widths reach each way from a middle line.
#[derive(Clone, Copy)]
pub(super) struct Taste {
    /// For areas that are blocked whole.
    pub(super) masses: Odds,
    /// For the belts between two areas on one level.
    pub(super) belts: Odds,
    /// Along the map's edge.
    pub(super) frame: Cover,
    pub(super) frame_width: f64,
    /// The share of the areas that are blocked.
    pub(super) blocked: f64,
    /// The chance that a way which is not needed is closed.
    pub(super) cuts: f64,
    /// The chance that a way on one level passes through a belt.
    pub(super) chokes: f64,
    /// The share of the open areas that lie above the lowest level.
    pub(super) raised: f64,
    pub(super) belt_width: f64,
    /// Of the ground along a route that stays free.
    pub(super) lane_width: f64,
    /// Roughly the share of the spare ground that is wooded.
    pub(super) groves: f64,
    /// How high hills rise.
    pub(super) hills: f64,
}
