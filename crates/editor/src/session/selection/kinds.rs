//! The kinds of object, and what people call an object.

use highground::prelude::{ContentPack, Object, ObjectKind};

use crate::wording::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Start,
    Marker,
    Region,
    Road,
    Decor,
    Tree,
}

impl Kind {
    /// In the outline's order, which is also that of their numbers.
    pub(crate) const ALL: [Self; 6] =
        [Self::Start, Self::Marker, Self::Region, Self::Road, Self::Decor, Self::Tree];

    pub(crate) fn of(object: &Object) -> Option<Self> {
        Some(match object.kind {
            ObjectKind::Start(_) => Self::Start,
            ObjectKind::Marker(_) => Self::Marker,
            ObjectKind::Region(_) => Self::Region,
            ObjectKind::Road(_) => Self::Road,
            ObjectKind::Decor(_) => Self::Decor,
            ObjectKind::Tree(_) => Self::Tree,
            _ => return None,
        })
    }

    /// The kind that a tool places or erases.
    pub(super) fn placed_by(tool: &str) -> Option<Self> {
        Some(match tool.split_once('.')? {
            ("marker", "start") => Self::Start,
            ("marker", "region") => Self::Region,
            ("marker", _) => Self::Marker,
            ("road", _) => Self::Road,
            ("decor", _) => Self::Decor,
            ("tree", _) => Self::Tree,
            _ => return None,
        })
    }

    pub(crate) fn heading(self) -> &'static str {
        ["Start locations", "Markers", "Regions", "Roads", "Decor", "Trees"][self as usize]
    }

    /// Such as `3 trees`.
    pub(crate) fn counted(self, count: usize) -> String {
        match self {
            Self::Decor => format!("{} of decor", counted(count, "piece")),
            _ => counted(count, self.heading().to_lowercase().trim_end_matches('s')),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kinds(u8);

impl Kinds {
    pub(crate) fn has(self, kind: Kind) -> bool {
        self.0 & (1 << kind as u8) != 0
    }

    pub(crate) fn holds(self, object: &Object) -> bool {
        Kind::of(object).is_some_and(|kind| self.has(kind))
    }

    pub(crate) fn toggle(&mut self, kind: Kind) {
        self.0 ^= 1 << kind as u8;
    }

    pub(super) fn insert(&mut self, kind: Kind) {
        self.0 |= 1 << kind as u8;
    }

    pub(super) fn remove(&mut self, kind: Kind) {
        self.0 &= !(1 << kind as u8);
    }

    pub(super) fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }
}

pub(crate) fn is_locked(object: &Object) -> bool {
    matches!(&object.kind, ObjectKind::Decor(decor) if decor.locked)
}

/// One short line.
pub(crate) fn name_of(object: &Object, pack: &ContentPack) -> String {
    let prototype = |id| pack.prototype(id).map_or(id, |(_, prototype)| prototype.name.as_str());
    let (name, stand_in) = match &object.kind {
        ObjectKind::Start(start) => return format!("Player {}", u32::from(start.player) + 1),
        ObjectKind::Marker(marker) => (marker.name.as_str(), "Marker"),
        ObjectKind::Region(region) => (region.name.as_str(), "Region"),
        ObjectKind::Road(_) => ("", "Road"),
        _ => (object.prototype().map_or("", prototype), "Object"),
    };
    let name = if name.trim().is_empty() { stand_in } else { name };
    name.chars().take(200).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
