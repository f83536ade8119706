//! What a map says about itself as a whole: its description, pathing rules and environment.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::check_range;
use crate::limits::{MAX_NAME_BYTES, MAX_PLAYERS};
use crate::{Angle, Fixed, Layout, MapError, Point, Rect, Symmetry};

/// Who made a map, and for what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Info {
    /// The title.
    pub name: String,
    /// Who made it.
    pub author: String,
    /// What players should know.
    pub description: String,
    /// How many players it is meant for.
    pub players: u8,
    /// The id of its content pack.
    pub pack: String,
    /// The id of its tileset in that pack.
    pub tileset: String,
    /// The symmetry that it is meant to have.
    pub symmetry: Symmetry,
    /// The centre of that symmetry, if not the map's.
    pub symmetry_center: Option<Point>,
    /// The cells that are played on, if not all. The rest is scenery.
    pub playable: Option<Rect>,
    /// Findings of the checks that are as intended.
    pub accepted_findings: Vec<AcceptedFinding>,
}

impl Default for Info {
    fn default() -> Self {
        Self {
            name: "Untitled".into(),
            author: String::new(),
            description: String::new(),
            players: 2,
            pack: "builtin".into(),
            tileset: "summer".into(),
            symmetry: Symmetry::None,
            symmetry_center: None,
            playable: None,
            accepted_findings: Vec::new(),
        }
    }
}

impl Info {
    pub(crate) fn check(&self, layout: &Layout) -> Result<(), MapError> {
        let names = [
            ("the name", &self.name),
            ("the author", &self.author),
            ("the pack id", &self.pack),
            ("the tileset id", &self.tileset),
        ];
        for (what, text) in names {
            check_range(what, text.len(), 0..=MAX_NAME_BYTES, " bytes")?;
        }
        check_range("the number of players", self.players, 0..=MAX_PLAYERS, "")?;
        if self.playable.is_some_and(|cells| cells.is_empty() || cells.intersection(layout.cells()) != cells)
        {
            return Err(MapError::Invalid("the playable bounds are empty or reach off the map".into()));
        }
        match self.symmetry_center {
            Some(center) if !layout.contains(center) => {
                Err(MapError::Invalid(format!("the centre of symmetry, {center}, is off the map")))
            }
            _ => Ok(()),
        }
    }
}

/// A finding that the map's maker has marked as intended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AcceptedFinding {
    /// The code of the check.
    pub code: String,
    /// Where it was found, if at one place.
    pub at: Option<Point>,
}

/// How the pathing map follows from the ground.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// Ground this near a wall is cliff; at most four cells.
    pub cliff_margin: Fixed,
    /// Ground steeper than this many degrees cannot be walked on.
    pub walk_slope: Fixed,
    /// Ground steeper than this many degrees cannot be built on.
    pub build_slope: Fixed,
    /// Whether shallow water can be built in.
    pub build_in_shallows: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            cliff_margin: 0.5.into(),
            walk_slope: Fixed::whole(42),
            build_slope: Fixed::whole(18),
            build_in_shallows: false,
        }
    }
}

impl Rules {
    pub(crate) fn check(&self, layout: &Layout) -> Result<(), MapError> {
        let widest = Fixed::from_raw(layout.cell_size.raw() * 4);
        check_range("the cliff margin", self.cliff_margin, Fixed::ZERO..=widest, " m")?;
        check_range("the walkable slope", self.walk_slope, Fixed::ZERO..=Fixed::whole(89), "°")?;
        check_range("the buildable slope", self.build_slope, Fixed::ZERO..=Fixed::whole(89), "°")
    }
}

/// Light and weather. Colours are sRGB; strengths are 1 on an ordinary day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Environment {
    /// The direction in which the sun stands.
    pub sun_yaw: Angle,
    /// How high the sun stands.
    pub sun_pitch: Angle,
    /// The colour of sunlight.
    pub sun_color: [u8; 3],
    /// The strength of sunlight.
    pub sun_strength: Fixed,
    /// The colour of the light in shadows.
    pub ambient_color: [u8; 3],
    /// The strength of the light in shadows.
    pub ambient_strength: Fixed,
    /// The colour of the distance.
    pub haze_color: [u8; 3],
    /// The thickness of the haze.
    pub haze_strength: Fixed,
    /// The direction in which the wind blows.
    pub wind_yaw: Angle,
    /// The strength of the wind.
    pub wind_strength: Fixed,
    /// The time of year: 0 is midwinter, 0.5 midsummer.
    pub season: Fixed,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            sun_yaw: Angle::whole(322),
            sun_pitch: Angle::whole(44),
            sun_color: [255, 241, 214],
            sun_strength: Fixed::ONE,
            ambient_color: [190, 210, 255],
            ambient_strength: Fixed::ONE,
            haze_color: [150, 184, 212],
            haze_strength: Fixed::ONE,
            wind_yaw: Angle::whole(90),
            wind_strength: Fixed::ONE,
            season: 0.5.into(),
        }
    }
}

impl Environment {
    pub(crate) fn check(&self) -> Result<(), MapError> {
        let strengths = [
            ("the sun's strength", self.sun_strength),
            ("the ambient strength", self.ambient_strength),
            ("the haze's strength", self.haze_strength),
            ("the wind's strength", self.wind_strength),
        ];
        for (what, strength) in strengths {
            check_range(what, strength, Fixed::ZERO..=Fixed::whole(100), "")?;
        }
        check_range("the season", self.season, Fixed::ZERO..=Fixed::ONE, "")
    }
}

/// The three together, as a map shares them and a file stores them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) info: Info,
    pub(crate) rules: Rules,
    pub(crate) environment: Environment,
}

impl Settings {
    pub(crate) fn check(&self, layout: &Layout) -> Result<(), MapError> {
        self.info.check(layout)?;
        self.rules.check(layout)?;
        self.environment.check()
    }

    /// Each single setting as JSON, under a name such as `rules.walk_slope`.
    pub(crate) fn values(&self) -> Vec<(String, Value)> {
        let Ok(Value::Object(groups)) = serde_json::to_value(self) else { return Vec::new() };
        let of_group = |(group, values): (String, Value)| {
            let values = if let Value::Object(values) = values { values } else { Default::default() };
            values.into_iter().map(move |(name, value)| (format!("{group}.{name}"), value))
        };
        groups.into_iter().flat_map(of_group).collect()
    }

    /// The reverse of [`Settings::values`].
    pub(crate) fn from_values(values: impl Iterator<Item = (String, Value)>) -> Result<Self, MapError> {
        let mut groups = Value::Null;
        for (name, value) in values {
            *name.split('.').fold(&mut groups, |group, key| &mut group[key]) = value;
        }
        serde_json::from_value(groups).map_err(|error| MapError::Invalid(error.to_string()))
    }
}
