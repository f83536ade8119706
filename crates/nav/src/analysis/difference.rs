//! A difference between two players, and how it is said.

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

/// Something that players are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// The walks to the other starts.
    RushDistance,
    /// The flights to the other starts.
    AirDistance,
    /// The walk to the centre.
    CenterDistance,
    /// The walk to the nearest resource.
    HarvestDistance,
    /// The walks to the two nearest bases that are no start's.
    ExpansionDistance,
    /// The walks to all resources.
    ResourceDistance,
    /// The buildable area of the main.
    MainArea,
    /// The number of ways into the main.
    Entrances,
    /// Their widths.
    EntranceWidth,
    /// The ground reached first.
    Ground,
    /// The high ground reached first.
    HighGround,
    /// The number of resources reached first.
    Resources,
    /// What those hold.
    ResourceAmount,
    /// The higher ground that has a player's resources in range.
    OverlookingGround,
}

impl Measure {
    pub(super) const ALL: [Self; 14] = [
        Self::RushDistance,
        Self::AirDistance,
        Self::CenterDistance,
        Self::HarvestDistance,
        Self::ExpansionDistance,
        Self::ResourceDistance,
        Self::MainArea,
        Self::Entrances,
        Self::EntranceWidth,
        Self::Ground,
        Self::HighGround,
        Self::Resources,
        Self::ResourceAmount,
        Self::OverlookingGround,
    ];
}

/// The two players that differ most in one measure. It displays as a sentence, which counts players from 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// What they differ in.
    pub measure: Measure,
    /// The smaller value over the larger, from 0 to just under 1. Two small values count as closer than that.
    pub ratio: f64,
    /// The player with the smaller value and the one with the larger, counted from 0.
    pub players: [u8; 2],
    /// Their values; `None` where there is no way.
    pub values: [Option<f64>; 2],
    /// Where a player has several, which of them, from 0: the nearest or the widest first.
    pub rank: Option<usize>,
    /// Whether it is so once the destructibles are gone.
    pub without_destructibles: bool,
}

impl Difference {
    /// What is compared, and its unit.
    fn subject(&self) -> (String, &'static str) {
        let ranked = |most: &str, noun: &str| match self.rank {
            None => noun.to_owned(),
            Some(0) => format!("{most} {noun}"),
            Some(rank) => format!("{} {most} {noun}", ordinal(rank + 1)),
        };
        match self.measure {
            Measure::RushDistance => (format!("the walk to the {}", ranked("nearest", "opponent")), " m"),
            Measure::AirDistance => (format!("the flight to the {}", ranked("nearest", "opponent")), " m"),
            Measure::CenterDistance => ("the walk to the centre".into(), " m"),
            Measure::HarvestDistance => ("the walk to the first resource to harvest".into(), " m"),
            Measure::ExpansionDistance if self.rank.is_none() => {
                ("the walk to the only expansion".into(), " m")
            }
            Measure::ExpansionDistance => {
                (format!("the walk to the {}", ranked("nearest", "expansion")), " m")
            }
            Measure::ResourceDistance => (format!("the walk to the {}", ranked("nearest", "resource")), " m"),
            Measure::MainArea => ("the room to build in the main".into(), " m²"),
            Measure::Entrances => ("the number of ways into the main".into(), ""),
            Measure::EntranceWidth => {
                (format!("the width of the main's {}", ranked("widest", "entrance")), " m")
            }
            Measure::Ground => ("the ground reached first".into(), " m²"),
            Measure::HighGround => ("the high ground reached first".into(), " m²"),
            Measure::Resources => ("the number of resources reached first".into(), ""),
            Measure::ResourceAmount => ("the amount in the resources reached first".into(), ""),
            Measure::OverlookingGround => {
                ("the high ground that has the player's resources in range".into(), " m²")
            }
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut subject, unit) = self.subject();
        if self.without_destructibles {
            subject.insert_str(0, "with the destructibles gone, ");
        }
        subject[..1].make_ascii_uppercase();
        let [one, other] = self.players.map(|player| u32::from(player) + 1);
        let less = self.values[0].unwrap_or_default();
        let rounded = |value: f64, parts: f64| (value * parts).round() / parts;
        let Some(more) = self.values[1] else {
            let less = rounded(less, 1.0);
            return write!(
                f,
                "{subject} is {less}{unit} for player {one}, but player {other} has no way there."
            );
        };
        // With as many decimals as tell the two apart.
        let parts = if more - less >= 3.0 {
            1.0
        } else if more - less >= 0.3 {
            10.0
        } else {
            100.0
        };
        let (less, more) = (rounded(less, parts), rounded(more, parts));
        write!(f, "{subject} is {less}{unit} for player {one}, but {more}{unit} for player {other}.")
    }
}

impl Serialize for Difference {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Difference", 7)?;
        fields.serialize_field("measure", &self.measure)?;
        fields.serialize_field("ratio", &self.ratio)?;
        fields.serialize_field("players", &self.players)?;
        fields.serialize_field("values", &self.values)?;
        fields.serialize_field("rank", &self.rank)?;
        fields.serialize_field("without_destructibles", &self.without_destructibles)?;
        fields.serialize_field("message", &self.to_string())?;
        fields.end()
    }
}

fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}
