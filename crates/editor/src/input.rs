//! The window's events, taken one by one in the order that they happened.
//!
//! A slow frame can hold a whole drag or a whole Ctrl+Z. Reading the state of buttons once a frame would lose
//! those, and make strokes depend on the frame rate.

use std::collections::HashSet;

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};

use crate::commands::{Command, Shortcut};
use crate::navigation::Navigation;
use crate::session::Session;
use crate::ui::Coverage;

const PIXELS_PER_NOTCH: f32 = 40.0;
const NUMBER_KEYS: [KeyCode; 8] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8]
};

#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Paint,
    Pan,
    Orbit,
}

/// What is held down, as of the event being handled.
#[derive(Default)]
pub(crate) struct Held {
    keys: HashSet<KeyCode>,
    pointer: Option<Vec2>,
    drag: Option<(MouseButton, Drag)>,
}

impl Held {
    fn any(&self, keys: impl IntoIterator<Item = KeyCode>) -> bool {
        keys.into_iter().any(|key| self.keys.contains(&key))
    }

    fn ctrl(&self) -> bool {
        self.any([KeyCode::ControlLeft, KeyCode::ControlRight, KeyCode::SuperLeft, KeyCode::SuperRight])
    }

    fn shift(&self) -> bool {
        self.any([KeyCode::ShiftLeft, KeyCode::ShiftRight])
    }
}

struct Handler<'a> {
    session: &'a mut Session,
    navigation: &'a mut Navigation,
    coverage: &'a Coverage,
    held: &'a mut Held,
}

pub(crate) fn read_window_events(
    mut events: MessageReader<WindowEvent>,
    mut session: ResMut<Session>,
    mut navigation: ResMut<Navigation>,
    coverage: Res<Coverage>,
    window: Single<&Window, With<PrimaryWindow>>,
    time: Res<Time<Real>>,
    mut held: Local<Held>,
) {
    navigation.size = window.size().max(Vec2::ONE);
    if !coverage.view.is_empty() && std::mem::take(&mut session.wants_framing) {
        navigation.frame(session.document.map(), coverage.view);
    }
    let before = (held.pointer, held.drag);
    let mut handler =
        Handler { session: &mut session, navigation: &mut navigation, coverage: &coverage, held: &mut held };
    events.read().for_each(|event| handler.handle(event));
    handler.glide(time.delta_secs().min(0.25));
    handler.aim();
    session.inverts = held.shift();
    if before == (held.pointer, held.drag) {
        session.rest(time.delta_secs());
    }
}

impl Handler<'_> {
    fn handle(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::CursorMoved(moved) => self.move_pointer(moved.position),
            WindowEvent::CursorLeft(_) if self.held.drag.is_none() => self.held.pointer = None,
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => self.press(input.button),
            WindowEvent::MouseButtonInput(input) => self.release(Some(input.button)),
            WindowEvent::MouseWheel(wheel) => {
                self.zoom(if wheel.unit == MouseScrollUnit::Line {
                    wheel.y
                } else {
                    wheel.y / PIXELS_PER_NOTCH
                });
            }
            WindowEvent::KeyboardInput(input) => self.key(input),
            // Whatever is let go while another window has the focus is never reported.
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                self.held.keys.clear();
                self.release(None);
            }
            WindowEvent::WindowCloseRequested(_) => Command::Quit.run(self.session),
            _ => {}
        }
    }

    /// The pointer, if it is over the ground and not over a panel, menu or dialog.
    fn pointer_in_view(&self) -> Option<Vec2> {
        self.held.pointer.filter(|&pixel| self.coverage.is_ground(pixel) && self.session.dialog.is_none())
    }

    fn takes_keys(&self) -> bool {
        !self.coverage.is_typing && self.session.dialog.is_none()
    }

    fn aim(&mut self) {
        self.session.point_along(self.pointer_in_view().map(|pixel| self.navigation.ray(pixel)));
    }

    fn move_pointer(&mut self, to: Vec2) {
        let from = self.held.pointer.replace(to).unwrap_or(to);
        match self.held.drag {
            Some((_, Drag::Pan)) => self.navigation.pan(self.session.document.map(), from, to),
            Some((_, Drag::Orbit)) => self.navigation.orbit(to - from),
            Some((_, Drag::Paint)) => self.aim(),
            None => {}
        }
    }

    fn press(&mut self, button: MouseButton) {
        if self.held.drag.is_some() || self.pointer_in_view().is_none() {
            return;
        }
        let drag = match button {
            MouseButton::Left if self.held.any([KeyCode::AltLeft, KeyCode::AltRight]) => Drag::Orbit,
            MouseButton::Left => Drag::Paint,
            MouseButton::Right => Drag::Pan,
            MouseButton::Middle => Drag::Orbit,
            _ => return,
        };
        self.held.drag = Some((button, drag));
        if drag == Drag::Paint {
            self.aim();
            if self.held.ctrl() { self.session.pick() } else { self.session.press(self.held.shift()) }
        }
    }

    fn release(&mut self, button: Option<MouseButton>) {
        if self.held.drag.take_if(|(held, _)| button.is_none_or(|button| button == *held)).is_some() {
            self.session.release();
        }
    }

    fn zoom(&mut self, notches: f32) {
        if let Some(pixel) = self.pointer_in_view() {
            self.navigation.zoom(self.session.document.map(), pixel, notches);
        }
    }

    fn glide(&mut self, seconds: f32) {
        use KeyCode::*;
        let axis = |plus, minus| f32::from(self.held.any(plus)) - f32::from(self.held.any(minus));
        let direction =
            Vec2::new(axis([KeyD, ArrowRight], [KeyA, ArrowLeft]), axis([KeyW, ArrowUp], [KeyS, ArrowDown]));
        if direction != Vec2::ZERO && self.takes_keys() {
            self.navigation.glide(self.session.document.map(), direction.normalize(), seconds);
        }
    }

    fn key(&mut self, input: &KeyboardInput) {
        if input.state == ButtonState::Released {
            self.held.keys.remove(&input.key_code);
            return;
        }
        let (ctrl, shift) = (self.held.ctrl(), self.held.shift());
        // The S of a Ctrl+S must not go on to move the camera.
        if !ctrl || !matches!(input.logical_key, Key::Character(_)) {
            self.held.keys.insert(input.key_code);
        }
        if !self.takes_keys() {
            return;
        }
        if let Some(index) = NUMBER_KEYS.iter().position(|key| *key == input.key_code) {
            self.session.release();
            self.session.palette.press_number(self.session.document.registry(), index + 1);
        } else if let KeyCode::BracketLeft | KeyCode::BracketRight = input.key_code {
            self.session.palette.nudge_brush(input.key_code == KeyCode::BracketRight, shift);
        } else if input.key_code == KeyCode::Escape {
            self.session.cancel();
        } else if let Some(command) =
            letter_of(input).and_then(|letter| Command::for_shortcut(Shortcut { ctrl, shift, letter }))
            && (!input.repeat || matches!(command, Command::Undo | Command::Redo))
        {
            command.run(self.session);
        }
    }
}

/// The Latin letter that a key types or, on a keyboard with another alphabet, the one at its place.
fn letter_of(input: &KeyboardInput) -> Option<char> {
    let Key::Character(text) = &input.logical_key else { return None };
    let typed = text.chars().next()?;
    if typed.is_ascii() {
        Some(typed.to_ascii_uppercase())
    } else {
        format!("{:?}", input.key_code).strip_prefix("Key")?.chars().next()
    }
}
