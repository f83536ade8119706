//! The user's events, taken one by one in the order that they happened.
//!
//! A slow frame can hold a whole drag or a whole Ctrl+Z. Reading the state of buttons once a frame would lose
//! those, and make strokes depend on the frame rate. The panels get their events from here too, so that each
//! event finds the dialogs and the focus as those before it left them.

mod keys;
mod mouse;
mod playing;
#[cfg(test)]
mod tests;
pub(crate) mod window;

use std::collections::VecDeque;
use std::path::PathBuf;

use bevy::input::mouse::MouseButton;
use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{self, Key, PointerButton, pos2};

use self::mouse::Drag;
use crate::session::Session;
use crate::session::files::Leave;
use crate::session::palette::Dial;
use crate::session::pointer::Modifiers;
use crate::ui::Coverage;

/// The first frame after a sleep is as long as the sleep, and nothing was moving in that time.
const FIRST_FRAME: f32 = 1.0 / 60.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Event {
    /// In logical pixels, or out of the window.
    Pointer(Option<Vec2>),
    Press(MouseButton),
    Release(MouseButton),
    /// In notches.
    Wheel(Vec2),
    Modifiers(Modifiers),
    KeyDown {
        key: Key,
        is_repeat: bool,
    },
    KeyUp(Key),
    Text(String),
    LostFocus,
    CloseRequested,
    FileHovered(Option<PathBuf>),
    FileDropped(PathBuf),
}

/// What a key does for as long as it is down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hold {
    /// Rightward, up and forward.
    Glide(Vec3),
    Dial(Dial),
}

/// The events that wait, and what is held down as of the one being handled.
#[derive(Default)]
pub(crate) struct Input {
    pub(crate) waiting: VecDeque<Event>,
    pub(crate) coverage: Coverage,
    /// The events that the panels are to see in this frame.
    pub(crate) for_panels: Vec<egui::Event>,
    holds: Vec<(Key, Hold)>,
    pointer: Option<Vec2>,
    drag: Option<(MouseButton, Drag)>,
    /// Where the last press was, and how many seconds ago.
    last_press: Option<(Vec2, f32)>,
    /// Whether the panels must be drawn again before the next event can be judged.
    needs_frame: bool,
    /// Whether the press that waits has been shown to the panels already.
    has_shown_press: bool,
    /// Whether a game has had the window since the last frame of the editor's.
    has_been_away: bool,
    /// A key that went down for the game, or to leave it, must not act here by repeating.
    ignores_repeats: bool,
}

impl Input {
    /// Handles what has come in a frame of this length.
    pub(crate) fn handle(&mut self, session: &mut Session, seconds: f32) {
        if session.play_test.has_window() {
            return self.watch_play_test(session);
        }
        self.come_back(session);
        let navigation = &mut session.navigation;
        if !navigation.view.is_empty()
            && !session.maps.shows_start_screen
            && std::mem::take(&mut navigation.wants_framing)
        {
            navigation.frame_map(session.document.map());
        }
        let (before, was_gliding) = ((self.pointer, self.drag), self.is_gliding());
        navigation.advance(seconds.min(0.1));
        self.last_press.iter_mut().for_each(|(_, age)| *age += seconds);
        self.needs_frame = false;
        self.for_panels.extend(session.selection.clipboard.for_field.take().map(egui::Event::Paste));
        while let Some(event) = self.next_event(session) {
            self.take(session, event);
        }
        if self.is_gliding() && self.takes_keys(session) {
            let seconds = seconds.min(if was_gliding { 0.25 } else { FIRST_FRAME });
            session.navigation.glide(session.document.map(), self.glide_direction(), seconds);
        }
        self.aim(session);
        session.pointer.readout =
            self.dial().map(|dial| session.palette.turn(dial, 0.0, session.document.registry()));
        if before == (self.pointer, self.drag) {
            session.rest(seconds);
        }
    }

    /// Whether a key is held that moves the camera with every frame.
    pub(crate) fn is_gliding(&self) -> bool {
        self.glide_direction() != Vec3::ZERO
    }

    /// While a click's action runs, whatever could change the map waits for it, and so do all events after that.
    /// They wait for a selection or the clipboard in the same way.
    fn next_event(&mut self, session: &Session) -> Option<Event> {
        let (is_applying, is_pending) = (session.is_applying_briefly(), session.is_selection_pending());
        let must_wait = match self.waiting.front()? {
            Event::Press(MouseButton::Left) => {
                is_pending || (is_applying && self.pointer_in_view(session).is_some())
            }
            Event::KeyDown { .. } | Event::CloseRequested => is_pending || is_applying,
            Event::Text(_) => is_pending,
            _ => false,
        } && !self.waiting.contains(&Event::KeyDown { key: Key::Escape, is_repeat: false });
        let must_wait =
            must_wait || self.needs_frame || session.play_test.is_changing() || session.host.wants_to_hide;
        if must_wait { None } else { self.waiting.pop_front() }
    }

    fn take(&mut self, session: &mut Session, event: Event) {
        let modifiers = to_egui(session.pointer.modifiers);
        match event {
            Event::Pointer(Some(to)) => {
                self.for_panels.push(egui::Event::PointerMoved(pos2(to.x, to.y)));
                self.move_pointer(session, to);
            }
            Event::Pointer(None) => {
                self.for_panels.push(egui::Event::PointerGone);
                self.pointer = self.pointer.filter(|_| self.drag.is_some());
            }
            Event::Press(button) if std::mem::take(&mut self.has_shown_press) => self.press(session, button),
            Event::Press(button) => {
                self.show_button(session, button, true);
                // A field must hand over what was typed before the press can change the selection.
                self.has_shown_press = self.coverage.is_typing && self.pointer_in_view(session).is_some();
                match self.has_shown_press {
                    true => self.waiting.push_front(Event::Press(button)),
                    false => self.press(session, button),
                }
            }
            Event::Release(button) => {
                self.show_button(session, button, false);
                self.release(session, Some(button));
            }
            Event::Wheel(notches) => self.wheel(session, notches),
            Event::Modifiers(modifiers) => {
                session.pointer.modifiers = modifiers;
                self.for_panels.push(egui::Event::ModifiersChanged(to_egui(modifiers)));
            }
            Event::KeyDown { is_repeat: true, .. } if self.ignores_repeats => {}
            Event::KeyDown { key, is_repeat } => {
                self.ignores_repeats = false;
                if !self.key_down(session, key, is_repeat) {
                    self.for_panels.push(egui::Event::Key {
                        key,
                        physical_key: None,
                        pressed: true,
                        repeat: false,
                        modifiers,
                    });
                    self.needs_frame = matches!(key, Key::Enter | Key::Escape | Key::Tab);
                }
            }
            Event::KeyUp(key) => {
                self.holds.retain(|(held, _)| *held != key);
                self.for_panels.push(egui::Event::Key {
                    key,
                    physical_key: None,
                    pressed: false,
                    repeat: false,
                    modifiers,
                });
            }
            Event::Text(text) => self.for_panels.push(egui::Event::Text(text)),
            // Whatever is let go while another window has the focus is never reported.
            Event::LostFocus => {
                self.holds.clear();
                self.take(session, Event::Modifiers(Modifiers::default()));
                self.release(session, None);
            }
            // What becomes of a game's window is up to the game.
            Event::CloseRequested if session.host.is_game => {}
            Event::CloseRequested => session.leave(Leave::Quit),
            Event::FileHovered(path) => session.maps.hovered_file = path,
            Event::FileDropped(path) => {
                session.maps.hovered_file = None;
                session.take_dropped_file(path);
            }
        }
    }

    fn show_button(&mut self, session: &Session, button: MouseButton, pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            _ => return,
        };
        let (at, modifiers) = (self.pointer.unwrap_or(Vec2::NEG_ONE), to_egui(session.pointer.modifiers));
        self.for_panels.push(egui::Event::PointerButton {
            pos: pos2(at.x, at.y),
            button,
            pressed,
            modifiers,
        });
        self.needs_frame = self.pointer_in_view(session).is_none() || self.coverage.is_typing;
    }
}

fn to_egui(Modifiers { ctrl, shift, alt }: Modifiers) -> egui::Modifiers {
    let is_mac = cfg!(target_os = "macos");
    egui::Modifiers { alt, shift, command: ctrl, ctrl: ctrl && !is_mac, mac_cmd: ctrl && is_mac }
}
