//! Events during a play test, when all but those that end it are the game's.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Key, pos2};

use super::{Event, Input, to_egui};
use crate::commands::Command;
use crate::commands::shortcut::Shortcut;
use crate::session::Session;
use crate::session::play_test::PlayTest;
use crate::session::pointer::Modifiers;

impl Input {
    pub(super) fn watch_play_test(&mut self, session: &mut Session) {
        self.let_go();
        while session.play_test == PlayTest::Running
            && let Some(event) = self.waiting.pop_front()
        {
            match event {
                Event::Pointer(pixel) => self.pointer = pixel,
                Event::Modifiers(modifiers) => session.pointer.modifiers = modifiers,
                Event::LostFocus => session.pointer.modifiers = Modifiers::default(),
                Event::KeyDown { key, is_repeat: false } if ends_play_test(key, session) => {
                    session.stop_play_test()
                }
                Event::CloseRequested => {
                    session.stop_play_test();
                    self.waiting.push_front(event);
                }
                _ => {}
            }
        }
    }

    /// For an editor that has been hidden, and has heard nothing meanwhile.
    pub(crate) fn afresh(pointer: Option<Vec2>) -> Self {
        Self { pointer, has_been_away: true, ignores_repeats: true, ..Self::default() }
    }

    /// Forgets what is held down, since its release may go to the game.
    fn let_go(&mut self) {
        self.holds.clear();
        self.for_panels.clear();
        (self.drag, self.last_press, self.has_shown_press) = (None, None, false);
        (self.has_been_away, self.ignores_repeats) = (true, true);
    }

    /// Tells the panels what has changed while the game had the window.
    pub(super) fn come_back(&mut self, session: &Session) {
        if std::mem::take(&mut self.has_been_away) {
            self.for_panels.push(egui::Event::ModifiersChanged(to_egui(session.pointer.modifiers)));
            self.for_panels.extend(self.pointer.map(|at| egui::Event::PointerMoved(pos2(at.x, at.y))));
        }
    }
}

fn ends_play_test(key: Key, session: &Session) -> bool {
    let pressed = Shortcut { modifiers: session.pointer.modifiers, key };
    key == Key::Escape || Command::named("play.test").shortcuts(&session.settings).contains(&pressed)
}
