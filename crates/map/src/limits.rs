//! How large a map and its parts can be. Past any of these comes a [`MapError`](crate::MapError).

use crate::Fixed;

/// The fewest cells along a side.
pub const MIN_SIDE: u32 = 2;
/// The most cells along a side.
pub const MAX_SIDE: u32 = 4096;
/// The smallest cell, and the lowest cliff level.
pub const MIN_CELL_SIZE: Fixed = Fixed::from_raw(Fixed::ONE.raw() / 4);
/// The largest cell, and the tallest cliff level.
pub const MAX_CELL_SIZE: Fixed = Fixed::whole(64);
/// How far a height can lie above or below zero.
pub const MAX_HEIGHT: Fixed = Fixed::whole(16_000);
/// How far an object can lie from the origin along either axis; a little more than the largest map.
pub const MAX_COORDINATE: Fixed = Fixed::whole(300_000);
/// The largest scale of a tree or decor.
pub const MAX_SCALE: Fixed = Fixed::whole(32);
/// The widest road that levels or paints the ground.
pub const MAX_ROAD_WIDTH: Fixed = Fixed::whole(64);
/// The most objects, all kinds together.
pub const MAX_OBJECTS: usize = 2_000_000;
/// The most players.
pub const MAX_PLAYERS: u8 = 16;
/// The most bytes in custom sections, all together.
pub const MAX_CUSTOM_BYTES: usize = 64 << 20;
/// The most detail and custom layers, together.
pub const MAX_NAMED_LAYERS: usize = 256;
/// The most bytes in a map's name or author, or in the id of a prototype, layer, tileset or pack.
pub const MAX_NAME_BYTES: usize = 255;
/// The least and the greatest travel cost.
pub const TRAVEL_COSTS: std::ops::RangeInclusive<f64> = 0.1..=25.0;

/// As much of a text as fits in [`MAX_NAME_BYTES`], cut between letters.
#[doc(hidden)]
pub fn cut_name(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_NAME_BYTES)]
}
