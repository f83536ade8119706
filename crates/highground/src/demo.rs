//! The maps that come with Highground. Each is made by a script in `demos/`, with the tools that every user has.

use crate::edit::{Document, Script};
use crate::map::{Layout, Map};

/// One of the maps that come with Highground. They use the built-in content pack.
///
/// ```
/// let map = highground::Demo::Sandbox.map();
/// assert_eq!(map.objects().starts().count(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Demo {
    /// Two players on 128 × 128 cells: rivers with fords, a deep lake and wooded plateaus.
    TwoRivers,
    /// Four players on 192 × 192 cells: highlands around shared lowlands and a corrupted temple.
    FourKingdoms,
    /// A bit of everything on 96 × 96 cells, with room to try tools.
    Sandbox,
}

impl Demo {
    /// All of them, with the one to show first at the front.
    pub const ALL: &[Self] = &[Self::TwoRivers, Self::FourKingdoms, Self::Sandbox];

    /// The name of its map.
    pub fn title(self) -> &'static str {
        match self {
            Self::TwoRivers => "Two Rivers",
            Self::FourKingdoms => "Four Kingdoms",
            Self::Sandbox => "Sandbox",
        }
    }

    /// The name of its file, without `.rtsmap`.
    pub fn file_stem(self) -> &'static str {
        match self {
            Self::TwoRivers => "two-rivers",
            Self::FourKingdoms => "four-kingdoms",
            Self::Sandbox => "sandbox",
        }
    }

    /// Makes the map, the same every time. That takes many frames, so do it on another thread in a game.
    pub fn map(self) -> Map {
        let (cells, script) = match self {
            Self::TwoRivers => (128, include_str!("../demos/two-rivers.jsonl")),
            Self::FourKingdoms => (192, include_str!("../demos/four-kingdoms.jsonl")),
            Self::Sandbox => (96, include_str!("../demos/sandbox.jsonl")),
        };
        let mut layout = Layout::new(cells, cells);
        layout.level_height = 2.5.into();
        let mut document = Document::new(Map::new(layout).expect("a demo's layout is valid"));
        Script::parse(script).and_then(|script| script.run(&mut document)).expect("a demo's script runs");
        document.map().clone()
    }
}
