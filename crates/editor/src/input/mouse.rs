//! What the pointer, its buttons and the wheel do in the view.

use bevy::input::mouse::MouseButton;
use bevy::math::Vec2;

use super::Input;
use crate::session::Session;
use crate::session::navigation::CameraKind;
use crate::session::palette::Dial;

const DOUBLE_CLICK_SECONDS: f32 = 0.4;
const DOUBLE_CLICK_PIXELS: f32 = 4.0;
/// How far the view moves for a notch of the wheel, and how far a drag goes for a notch of a dial.
pub(super) const PIXELS_PER_NOTCH: f32 = 30.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drag {
    Tool,
    Pan,
    Orbit,
    /// The brush stays at this pixel meanwhile.
    Dial(Dial, Vec2),
}

impl Input {
    /// The pointer, if it is over the ground and not over a panel, menu or dialog.
    pub(super) fn pointer_in_view(&self, session: &Session) -> Option<Vec2> {
        self.pointer.filter(|&pixel| self.coverage.is_ground(pixel) && session.dialogs.is_empty())
    }

    pub(super) fn aim(&self, session: &mut Session) {
        session.point_at(match self.drag {
            Some((_, Drag::Dial(_, anchor))) => Some(anchor),
            // A box or a handle follows the pointer to the very edge of the view.
            Some((_, Drag::Tool)) if session.is_selecting() => {
                let view = session.navigation.view;
                self.pointer.map(|pixel| pixel.max(view.min).min(view.max))
            }
            _ => self.pointer_in_view(session),
        });
    }

    pub(super) fn move_pointer(&mut self, session: &mut Session, to: Vec2) {
        let from = self.pointer.replace(to).unwrap_or(to);
        match self.drag.map(|(_, drag)| drag) {
            Some(Drag::Pan) => session.navigation.pan(session.document.map(), from, to),
            Some(Drag::Orbit) => session.navigation.orbit(to - from),
            Some(Drag::Tool) => self.aim(session),
            Some(Drag::Dial(dial, _)) => {
                session.palette.turn(
                    dial,
                    f64::from((to.x - from.x) / PIXELS_PER_NOTCH),
                    session.document.registry(),
                );
            }
            None => {}
        }
    }

    pub(super) fn press(&mut self, session: &mut Session, button: MouseButton) {
        let Some(pixel) = self.pointer_in_view(session).filter(|_| self.drag.is_none()) else { return };
        let modifiers = session.pointer.modifiers;
        let is_free = session.navigation.kind == CameraKind::Free;
        let drag = match button {
            MouseButton::Left if modifiers.alt && modifiers.shift => Drag::Pan,
            MouseButton::Left if modifiers.alt => Drag::Orbit,
            MouseButton::Left => self.dial().map_or(Drag::Tool, |dial| Drag::Dial(dial, pixel)),
            MouseButton::Right if is_free => Drag::Orbit,
            MouseButton::Middle if is_free => Drag::Pan,
            MouseButton::Right => Drag::Pan,
            MouseButton::Middle => Drag::Orbit,
            _ => return,
        };
        self.drag = Some((button, drag));
        if drag == Drag::Tool {
            let is_repeat = |(last, age): (Vec2, f32)| {
                age < DOUBLE_CLICK_SECONDS && last.distance(pixel) < DOUBLE_CLICK_PIXELS
            };
            session.pointer.is_double_click = self.last_press.replace((pixel, 0.0)).is_some_and(is_repeat);
            self.aim(session);
            session.press();
        }
    }

    /// With no button, whichever is down.
    pub(super) fn release(&mut self, session: &mut Session, button: Option<MouseButton>) {
        if self.drag.take_if(|(held, _)| button.is_none_or(|button| button == *held)).is_some() {
            session.end_drag();
        }
    }

    /// With Shift it pans, as two fingers on a trackpad can in any direction.
    pub(super) fn wheel(&mut self, session: &mut Session, notches: Vec2) {
        let Some(pixel) = self.pointer_in_view(session) else { return };
        if session.pointer.modifiers.shift {
            session.navigation.pan(session.document.map(), pixel, pixel + notches * PIXELS_PER_NOTCH);
        } else {
            session.navigation.zoom(session.document.map(), pixel, notches.y);
        }
    }
}
