//! Bevy's window events, as the editor's own.

use std::collections::HashMap;

use bevy::input::keyboard::{Key as LogicalKey, KeyboardInput};
use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::window::{FileDragAndDrop, WindowEvent};
use bevy_egui::egui::Key;
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};

use super::Event;
use super::mouse::PIXELS_PER_NOTCH;
use crate::session::pointer::Modifiers;

/// How far a pinch that doubles the picture zooms.
const NOTCHES_PER_PINCH: f32 = 5.0;

/// The keys that are down, each with the name that it went down under: a modifier can change that meanwhile.
#[derive(Default)]
pub(crate) struct Keyboard(HashMap<KeyCode, Option<Key>>);

impl Keyboard {
    pub(crate) fn translate(&mut self, event: &WindowEvent) -> impl Iterator<Item = Event> + use<> {
        [self.main_event(event), self.typing(event)].into_iter().flatten()
    }

    fn typing(&self, event: &WindowEvent) -> Option<Event> {
        let WindowEvent::KeyboardInput(input) = event else { return None };
        // Windows reports AltGr as Ctrl with the right Alt.
        let is_shortcut = self.modifiers().ctrl && !self.0.contains_key(&KeyCode::AltRight);
        let text = input
            .text
            .as_ref()
            .filter(|text| input.state.is_pressed() && !is_shortcut && !text.contains(char::is_control))?;
        Some(Event::Text(text.to_string()))
    }

    fn main_event(&mut self, event: &WindowEvent) -> Option<Event> {
        Some(match event {
            WindowEvent::CursorMoved(moved) => Event::Pointer(Some(moved.position)),
            WindowEvent::CursorLeft(_) => Event::Pointer(None),
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => Event::Press(input.button),
            WindowEvent::MouseButtonInput(input) => Event::Release(input.button),
            WindowEvent::MouseWheel(wheel) => {
                let notch = if wheel.unit == MouseScrollUnit::Line { 1.0 } else { PIXELS_PER_NOTCH };
                Event::Wheel(Vec2::new(wheel.x, wheel.y) / notch)
            }
            WindowEvent::PinchGesture(pinch) => Event::Wheel(Vec2::Y * pinch.0 * NOTCHES_PER_PINCH),
            WindowEvent::KeyboardInput(input) => self.key(input)?,
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                self.0.clear();
                Event::LostFocus
            }
            WindowEvent::WindowCloseRequested(_) => Event::CloseRequested,
            WindowEvent::FileDragAndDrop(drag) => match drag {
                FileDragAndDrop::DroppedFile { path_buf, .. } => Event::FileDropped(path_buf.clone()),
                FileDragAndDrop::HoveredFile { path_buf, .. } => Event::FileHovered(Some(path_buf.clone())),
                FileDragAndDrop::HoveredFileCanceled { .. } => Event::FileHovered(None),
            },
            _ => return None,
        })
    }

    fn key(&mut self, input: &KeyboardInput) -> Option<Event> {
        let before = self.modifiers();
        let event = if input.state.is_pressed() {
            let key = *self.0.entry(input.key_code).or_insert(key_of(input));
            key.map(|key| Event::KeyDown { key, is_repeat: input.repeat })
        } else {
            self.0.remove(&input.key_code).flatten().map(Event::KeyUp)
        };
        if self.modifiers() == before { event } else { Some(Event::Modifiers(self.modifiers())) }
    }

    fn modifiers(&self) -> Modifiers {
        use KeyCode::*;
        let any = |codes: &[KeyCode]| codes.iter().any(|code| self.0.contains_key(code));
        Modifiers {
            ctrl: any(&[ControlLeft, ControlRight, SuperLeft, SuperRight]),
            shift: any(&[ShiftLeft, ShiftRight]),
            alt: any(&[AltLeft]),
        }
    }
}

/// Whether it happened in some other window of a game's.
pub(crate) fn is_elsewhere(event: &WindowEvent, window: Entity) -> bool {
    window
        != match event {
            WindowEvent::CursorMoved(event) => event.window,
            WindowEvent::CursorLeft(event) => event.window,
            WindowEvent::MouseButtonInput(event) => event.window,
            WindowEvent::MouseWheel(event) => event.window,
            WindowEvent::KeyboardInput(event) => event.window,
            _ => window,
        }
}

/// The Latin letter that a key types. A digit or sign goes by its place, so that every layout has them all.
fn key_of(input: &KeyboardInput) -> Option<Key> {
    match &input.logical_key {
        LogicalKey::Character(text) if text.chars().all(|letter| letter.is_ascii_alphabetic()) => {
            Key::from_name(text)
        }
        LogicalKey::Control
        | LogicalKey::Shift
        | LogicalKey::Alt
        | LogicalKey::AltGraph
        | LogicalKey::Super => None,
        LogicalKey::Character(_) | LogicalKey::Dead(_) => bevy_to_egui_physical_key(&input.key_code),
        named => bevy_to_egui_key(named),
    }
}
