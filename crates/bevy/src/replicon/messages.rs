//! What goes over the game's connection. A map travels in pieces, with few of them unconfirmed, so that it fits any
//! transport's buffers and leaves room for the game's own messages.

use bevy::prelude::Message;
use serde::{Deserialize, Serialize};

pub(super) const PIECE_BYTES: usize = 8 << 10;
pub(super) const PIECES_IN_FLIGHT: u64 = 8;
const MAX_ACTION_BYTES: usize = 32 << 10;

pub(super) fn check_size(action: &str) -> Result<(), String> {
    match action.len() {
        ..=MAX_ACTION_BYTES => Ok(()),
        _ => Err(format!("the action is past the limit of {} KiB", MAX_ACTION_BYTES >> 10)),
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Ending {
    /// Otherwise the pieces make a patch.
    pub(super) is_whole_map: bool,
    pub(super) hash: u64,
}

/// They are numbered, since replicon's example transport shuffles the messages that arrive in one frame.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Piece {
    pub(super) number: u64,
    pub(super) bytes: Vec<u8>,
    pub(super) ending: Option<Ending>,
}

#[derive(Message, Serialize, Deserialize)]
pub(super) enum ToPlayer {
    Piece(Piece),
    Refusal(String),
}

#[derive(Message, Serialize, Deserialize)]
pub(super) enum FromPlayer {
    /// A patch did not give the map that it should have.
    WantsMap,
    /// How many pieces it has had, and the hash of the map that it has made of them.
    Has { pieces: u64, hash: Option<u64> },
    /// A line of a script.
    Edit(String),
}
