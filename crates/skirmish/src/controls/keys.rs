//! What a key does when it goes down.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use super::Controls;
use crate::rules::Choosing;

const DIGITS: [KeyCode; 10] = {
    use KeyCode::*;
    [Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

impl Controls<'_> {
    pub(super) fn key(&mut self, input: &KeyboardInput) {
        let (game, player, has_ctrl) = (&mut *self.game, &mut *self.player, self.pointer.has_ctrl());
        if let Some((number, _)) = (0..).zip(DIGITS).find(|&(_, digit)| digit == input.key_code) {
            let how = if self.pointer.has_shift() { Choosing::Also } else { Choosing::Instead };
            return if has_ctrl {
                player.remember_group(number)
            } else {
                player.recall_group(game, number, how)
            };
        }
        // A letter goes by what it types where that is Latin, and else by its place.
        let is = |letter: &str, place: KeyCode| match &input.logical_key {
            Key::Character(text) if text.is_ascii() => text.eq_ignore_ascii_case(letter),
            _ => input.key_code == place,
        };
        match input.key_code {
            KeyCode::Tab if !self.pointer.holds([KeyCode::AltLeft, KeyCode::AltRight]) => {
                player.play_as_next(game)
            }
            KeyCode::Space => player.look_at_selection(game),
            _ if has_ctrl && is("a", KeyCode::KeyA) => {
                player.select(game, game.units().map(|(id, ..)| id), Choosing::Instead);
            }
            _ if has_ctrl => {}
            _ if is("b", KeyCode::KeyB) => player.plan(game, player.placing.map_or(0, |last| last + 1)),
            _ if is("h", KeyCode::KeyH) => game.stop(&player.selection),
            _ if is("f", KeyCode::KeyF) => player.change_formation(),
            _ if is("v", KeyCode::KeyV) => player.has_fog ^= true,
            _ => {}
        }
    }
}
