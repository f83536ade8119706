//! Views in the world and in the map, which differ by where its terrain stands.

use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy_highground::RtsCamera;
use highground::prelude::Map;

use super::{CameraKind, NEAREST, Navigation};

/// It goes by the right-hand side, which is level even for a camera that looks straight down.
fn yaw_of(right: Vec3) -> f32 {
    (-right.z).atan2(right.x).to_degrees()
}

/// The same view in another space, which is shifted and turned about the vertical.
pub(crate) fn moved(mut view: RtsCamera, to_space: Affine3A) -> RtsCamera {
    view.focus = to_space.transform_point3(view.focus);
    view.yaw += yaw_of(to_space.transform_vector3(Vec3::X));
    view
}

/// The view from an eye in map space, with its focus on the ground if it looks at any.
pub(crate) fn view_from(map: &Map, eye: Transform) -> RtsCamera {
    let (mut view, forward) = (RtsCamera::default(), *eye.forward());
    if let Some(hit) = map.surface().raycast(eye.translation, forward, f32::INFINITY) {
        view.distance = hit.position.distance(eye.translation).max(NEAREST);
    }
    view.focus = eye.translation + forward * view.distance;
    (view.pitch, view.yaw) = (-forward.y.clamp(-1.0, 1.0).asin().to_degrees(), yaw_of(*eye.right()));
    view
}

impl Navigation {
    pub(crate) fn start_from(&mut self, view: RtsCamera) {
        (self.camera, self.kind, self.flight, self.wants_framing) = (view, CameraKind::Orbit, None, false);
    }
}
