//! A camera that looks down at a point on the ground.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use highground::prelude::{Map, Point};

const FIELD_OF_VIEW: f32 = 40f32.to_radians();

/// Places its camera from a focus, a distance and two angles. It takes no input: change its fields.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_highground::RtsCamera;
/// let camera = RtsCamera::looking_at([60.0, 4.0, 40.0], 45.0);
/// let middle = camera.pixel(camera.focus, Vec2::new(1280.0, 720.0)).unwrap();
/// assert!(middle.distance(Vec2::new(640.0, 360.0)) < 0.1);
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Camera3d, Tonemapping::None, DistanceFog)]
#[non_exhaustive]
pub struct RtsCamera {
    /// The point that it looks at.
    pub focus: Vec3,
    /// Metres from there.
    pub distance: f32,
    /// Degrees above the horizon; 90 looks straight down.
    pub pitch: f32,
    /// Degrees around the focus: at 0 the camera is south of it, with north up; at 90 it is east.
    pub yaw: f32,
}

impl Default for RtsCamera {
    fn default() -> Self {
        Self { focus: Vec3::ZERO, distance: 45.0, pitch: 55.0, yaw: 0.0 }
    }
}

impl RtsCamera {
    /// At the usual angles, this far from a point.
    pub fn looking_at(focus: impl Into<Vec3>, distance: f32) -> Self {
        Self { focus: focus.into(), distance, ..default() }
    }

    /// At the usual angles, and showing all of a map in a view `aspect` times as wide as it is high.
    pub fn framing(map: &Map, aspect: f32) -> Self {
        let mut camera = Self::default();
        camera.frame(map, aspect);
        camera
    }

    /// Keeps its angles, and moves to show all of a map in a view `aspect` times as wide as it is high.
    pub fn frame(&mut self, map: &Map, aspect: f32) {
        const SAMPLES: i32 = 16;
        let extent = map.layout().extent().to_vec2();
        let on_ground = |at: Vec2| Vec3::new(at.x, map.surface().footing(Point::from(at)).to_f32(), at.y);
        let to_view = self.rotation().inverse();
        let points: Vec<Vec3> = (0..(SAMPLES + 1).pow(2))
            .map(|index| {
                IVec2::new(index % (SAMPLES + 1), index / (SAMPLES + 1)).as_vec2() / SAMPLES as f32 * extent
            })
            .flat_map(|at| [-6.0, 4.0].map(|room| to_view * (on_ground(at) + Vec3::Y * room)))
            .collect();
        // Along each axis of the view, the eye is where the two planes that just touch the map meet.
        let slope = (FIELD_OF_VIEW / 2.0).tan() * 0.97;
        let [(x, back_x), (y, back_y)] = [(0, slope * aspect), (1, slope)].map(|(axis, slope)| {
            let reach = |sign: f32| {
                points.iter().map(|point| sign * point[axis] + slope * point.z).fold(f32::MIN, f32::max)
            };
            ((reach(1.0) - reach(-1.0)) / 2.0, (reach(1.0) + reach(-1.0)) / (2.0 * slope))
        });
        let eye = self.rotation() * Vec3::new(x, y, back_x.max(back_y));
        let (forward, middle) = (self.rotation() * Vec3::NEG_Z, on_ground(extent / 2.0));
        self.distance = if self.pitch > 20.0 { (middle.y - eye.y) / forward.y } else { eye.distance(middle) };
        self.focus = eye + forward * self.distance;
    }

    /// Where that puts the camera.
    pub fn transform(&self) -> Transform {
        Transform::from_translation(self.focus + self.rotation() * Vec3::Z * self.distance)
            .with_rotation(self.rotation())
    }

    /// The ray through a pixel of a view of this size, counted from the top left.
    pub fn ray(&self, pixel: Vec2, view_size: Vec2) -> Ray3d {
        let offset = (pixel - view_size / 2.0) / view_size.y * 2.0 * (FIELD_OF_VIEW / 2.0).tan();
        let direction = self.rotation() * Vec3::new(offset.x, -offset.y, -1.0);
        Ray3d::new(self.transform().translation, Dir3::new(direction).unwrap_or(Dir3::NEG_Y))
    }

    /// The pixel of a view of this size at which a point shows, unless it is behind the camera.
    pub fn pixel(&self, point: Vec3, view_size: Vec2) -> Option<Vec2> {
        let seen = self.rotation().inverse() * (point - self.transform().translation);
        let scale = view_size.y / (2.0 * (FIELD_OF_VIEW / 2.0).tan() * -seen.z);
        (seen.z < -0.1).then(|| view_size / 2.0 + Vec2::new(seen.x, -seen.y) * scale)
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw.to_radians(), -self.pitch.to_radians(), 0.0)
    }
}

pub(crate) fn place_cameras(
    mut cameras: Query<(&RtsCamera, &mut Transform, &mut Projection), Changed<RtsCamera>>,
) {
    for (camera, mut transform, mut projection) in &mut cameras {
        *transform = camera.transform();
        if let Projection::Perspective(lens) = &mut *projection {
            (lens.fov, lens.far) = (FIELD_OF_VIEW, camera.distance * 8.0 + 1000.0);
        }
    }
}
