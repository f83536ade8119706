//! What keys do.

use bevy::math::Vec3;
use bevy_egui::egui::{self, Key};

use super::{Event, Hold, Input};
use crate::commands::Command;
use crate::commands::shortcut::Shortcut;
use crate::session::Session;
use crate::session::palette::Dial;
use crate::session::pointer::Modifiers;

impl Input {
    pub(super) fn takes_keys(&self, session: &Session) -> bool {
        !self.coverage.is_typing && session.dialogs.is_empty()
    }

    /// Says whether the key was used, and so is not for the panels.
    pub(super) fn key_down(&mut self, session: &mut Session, key: Key, is_repeat: bool) -> bool {
        let modifiers = session.pointer.modifiers;
        // The key that showed the editor hides it, whatever is open.
        if key == Key::F2 && session.host.is_game {
            session.host.wants_to_hide |= !is_repeat;
            return true;
        }
        if self.coverage.is_typing && self.use_clipboard(session, key) {
            return true;
        }
        // The start screen's search field must not keep Ctrl+N or F1 from working.
        let is_no_typing = session.maps.shows_start_screen
            && session.dialogs.is_empty()
            && (modifiers.ctrl || key == Key::F1);
        if !(self.takes_keys(session) || is_no_typing) || (key == Key::Escape && self.coverage.has_open_menu)
        {
            return false;
        }
        self.aim(session);
        if key == Key::Escape {
            session.escape();
            return false;
        }
        let bound = |modifiers| Command::for_shortcut(Shortcut { modifiers, key }, session);
        // Shift may be down for the stroke that the key moves the camera in.
        let unshifted =
            || bound(Modifiers { shift: false, ..modifiers }).filter(|command| command.hold.is_some());
        let Some(command) = bound(modifiers).or_else(unshifted) else { return false };
        if key == Key::Enter && command.refusal(session).is_some() {
            return false;
        }
        match command.hold {
            Some(hold) if !self.holds.contains(&(key, hold)) => self.holds.push((key, hold)),
            None if !is_repeat || command.repeats => {
                command.run(session);
                self.needs_frame = !command.repeats;
            }
            _ => {}
        }
        // Its letter must not go into a field that the command has opened.
        self.waiting.pop_front_if(|next| matches!(next, Event::Text(_)));
        true
    }

    /// For the field that has the focus. Says whether the key was one of the clipboard's.
    fn use_clipboard(&mut self, session: &mut Session, key: Key) -> bool {
        let Modifiers { ctrl, shift, alt } = session.pointer.modifiers;
        match (key, ctrl && !alt, shift) {
            (Key::C | Key::Insert, true, _) | (Key::Copy, ..) => self.for_panels.push(egui::Event::Copy),
            (Key::X, true, _) | (Key::Cut, ..) => self.for_panels.push(egui::Event::Cut),
            (Key::V, true, _) | (Key::Insert, _, true) | (Key::Paste, ..) => session.paste_text(),
            _ => return false,
        }
        self.needs_frame = true;
        true
    }

    pub(super) fn glide_direction(&self) -> Vec3 {
        let glides = self
            .holds
            .iter()
            .filter_map(|(_, hold)| if let Hold::Glide(way) = hold { Some(*way) } else { None });
        glides.sum::<Vec3>().clamp(Vec3::NEG_ONE, Vec3::ONE)
    }

    pub(super) fn dial(&self) -> Option<Dial> {
        self.holds
            .iter()
            .rev()
            .find_map(|(_, hold)| if let Hold::Dial(dial) = hold { Some(*dial) } else { None })
    }
}
