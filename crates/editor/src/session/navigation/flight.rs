//! Easing the camera to another place, so that the user sees where it went.

use bevy::prelude::*;
use bevy_highground::RtsCamera;

use super::Navigation;

const SECONDS: f32 = 0.35;

pub(super) struct Flight {
    from: RtsCamera,
    to: RtsCamera,
    elapsed: f32,
}

impl Navigation {
    /// Flies to where `jump` would put the camera.
    pub(crate) fn fly(&mut self, jump: impl FnOnce(&mut Self)) {
        let from = self.camera;
        jump(self);
        let to = std::mem::replace(&mut self.camera, from);
        self.flight = Some(Flight { from, to, elapsed: 0.0 });
    }

    pub(crate) fn is_flying(&self) -> bool {
        self.flight.is_some()
    }

    pub(crate) fn advance(&mut self, seconds: f32) {
        let Some(Flight { from, to, elapsed }) = &mut self.flight else { return };
        *elapsed += seconds;
        if *elapsed >= SECONDS {
            (self.camera, self.flight) = (*to, None);
            return;
        }
        let part = SmoothStepCurve.sample_clamped(*elapsed / SECONDS);
        self.camera.focus = from.focus.lerp(to.focus, part);
        self.camera.distance = from.distance.lerp(to.distance, part);
        self.camera.pitch = from.pitch.lerp(to.pitch, part);
        self.camera.yaw = from.yaw + ((to.yaw - from.yaw + 180.0).rem_euclid(360.0) - 180.0) * part;
    }
}
