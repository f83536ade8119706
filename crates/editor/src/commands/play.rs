//! Commands that hand the window to a game.

use egui_phosphor::regular as icons;

use super::Command;
use crate::session::Session;

pub(super) const PLAYING: &[Command] = &[Command::new(
    "play.test",
    icons::PLAY,
    "Play Test",
    "Plays the map as it is now. Esc comes back, with everything as it was.",
    Session::start_play_test,
)
.keys(&["F5"])
.unless(Session::play_test_refusal)];
