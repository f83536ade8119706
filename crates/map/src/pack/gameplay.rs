//! What a pack says about the game that its maps are for.

use std::collections::BTreeMap;

use crate::Fixed;

/// A kind of marker or region.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kind {
    /// What people call it.
    pub name: String,
    /// The name of its icon in the Phosphor set, such as `flag`.
    pub icon: String,
    /// The properties that one of this kind has.
    pub properties: BTreeMap<String, Property>,
}

/// The type of a property, with its default.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Property {
    /// Yes or no.
    Switch(bool),
    /// A whole number.
    Integer(i64),
    /// Any number.
    Number(Fixed),
    /// Any text.
    Text(String),
    /// One of these words; the first is the default.
    Choice(Vec<String>),
}

impl Property {
    /// Its default, as a map stores it.
    #[doc(hidden)]
    pub fn default_text(&self) -> String {
        match self {
            Self::Switch(value) => value.to_string(),
            Self::Integer(value) => value.to_string(),
            Self::Number(value) => value.to_string(),
            Self::Text(value) => value.clone(),
            Self::Choice(words) => words.first().cloned().unwrap_or_default(),
        }
    }
}

/// A size of unit that maps must have room for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnitSize {
    /// The radius of the ground that it takes up.
    pub radius: Fixed,
    /// Whether it flies.
    pub flies: bool,
}
