//! The game's files as plain structs, in its own units. All numbers are little-endian.

mod bytes;
mod description;
mod pathing;
mod terrain;
mod widgets;

use std::fmt;

pub(super) use description::Description;
pub(super) use pathing::GamePathing;
pub(super) use terrain::{Corner, Terrain};
pub(super) use widgets::{Widget, Widgets};

/// The four letters that name a tile, a doodad or a unit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(pub [u8; 4]);

impl Id {
    /// Whether it is among some words. A `?` stands for any tileset's letter.
    pub(super) fn is_in(self, list: &str) -> bool {
        let matches =
            |word: &str| word.bytes().zip(self.0).all(|(wanted, own)| wanted == own || wanted == b'?');
        list.split_whitespace().any(matches)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.escape_ascii().fmt(f)
    }
}
