//! Where the handles of the selection lie on the screen.

use std::f32::consts::TAU;

use std::ops::RangeInclusive;

use bevy::math::{DVec2, IVec3, Quat, Vec2, Vec3, Vec3Swizzles};
use highground::map::Angle;
use highground::map::objects::RegionShape;
use highground::prelude::{Object, ObjectKind};
use serde::{Deserialize, Serialize};

use super::bodies::{foot, half_size, on_ground};
use super::kinds::Kind;
use crate::session::Session;

/// In pixels: the length of an arrow, and how near the pointer must come to a knob and to a line.
const ARM: f32 = 76.0;
const KNOB_REACH: f32 = 10.0;
const LINE_REACH: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Move,
    Turn,
    Scale,
}

pub(crate) const SNAP_METRES: RangeInclusive<f64> = 0.05..=64.0;
pub(crate) const SNAP_DEGREES: RangeInclusive<f64> = 0.5..=180.0;

/// It is stored in the settings, so no name may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct HandleOptions {
    #[serde(skip)]
    pub(crate) purpose: Purpose,
    /// Whether the arrows turn with the object.
    pub(crate) is_local: bool,
    pub(crate) snaps: bool,
    pub(crate) metres: f64,
    pub(crate) degrees: f64,
}

impl Default for HandleOptions {
    fn default() -> Self {
        Self { purpose: Purpose::Move, is_local: false, snaps: true, metres: 1.0, degrees: 15.0 }
    }
}

impl HandleOptions {
    pub(crate) fn is_sound(&self) -> bool {
        SNAP_METRES.contains(&self.metres) && SNAP_DEGREES.contains(&self.degrees)
    }
}

/// What a handle does. An axis is 0, 1 or 2 for X, Y or Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grip {
    /// Over the ground.
    Slide,
    Along(usize),
    Turn,
    Scale,
    Stretch(usize),
    /// The side or corner of a region that lies this way in its own axes.
    Bound(IVec3),
    /// The same for what is round.
    Rim(IVec3),
}

impl Grip {
    /// It follows "Drag to".
    pub(super) fn purpose(self) -> &'static str {
        match self {
            Self::Slide => "move over the ground",
            Self::Along(1) => "raise or lower",
            Self::Along(_) => "move along this arrow",
            Self::Turn => "turn",
            Self::Scale => "scale: right or up is larger",
            Self::Stretch(_) => "stretch along this axis",
            Self::Bound(_) => "resize; the far side stays",
            Self::Rim(_) => "set the radius",
        }
    }
}

pub(crate) struct Handle {
    pub(crate) grip: Grip,
    /// Where it is taken hold of, in the world and on the screen.
    pub(super) point: Vec3,
    pub(crate) knob: Vec2,
    /// The arrow's shaft or the ring, in pixels.
    pub(crate) line: Vec<Vec2>,
}

/// The place and the directions of the handles.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub(crate) origin: Vec3,
    pub(crate) yaw: Angle,
    /// How many metres an arrow is long.
    pub(crate) arm: f32,
}

impl Axes {
    pub(crate) fn direction(&self, axis: usize) -> Vec3 {
        Quat::from_rotation_y(self.yaw.radians()) * Vec3::AXES[axis]
    }

    /// On the ring, where this yaw points.
    pub(crate) fn on_ring(&self, radians: f32) -> Vec3 {
        self.origin + Quat::from_rotation_y(radians) * Vec3::Z * self.arm
    }
}

fn distance_to_line(line: &[Vec2], pixel: Vec2) -> f32 {
    let to_leg = |leg: &[Vec2]| {
        let along = leg[1] - leg[0];
        let share = (pixel - leg[0]).dot(along) / along.length_squared().max(1e-6);
        pixel.distance(leg[0] + along * share.clamp(0.0, 1.0))
    };
    line.windows(2).map(to_leg).fold(f32::INFINITY, f32::min)
}

impl Session {
    pub(crate) fn use_handles(&mut self, purpose: Purpose) {
        self.cancel_drag();
        self.selection.handles.purpose = purpose;
        if !self.is_selecting() {
            self.toggle_selecting();
        }
    }

    pub(super) fn handle_axes(&self) -> Option<Axes> {
        let (chosen, options) = (&self.selection.chosen, &self.selection.handles);
        if !chosen.can_change() {
            return None;
        }
        let lift = chosen.values.lift.agreed().map_or(0.0, |&lift| lift as f32);
        let origin = on_ground(self.document.map(), chosen.middle) + Vec3::Y * lift;
        let right = *self.navigation.camera.transform().right();
        let pixels = self.navigation.pixel(origin)?.distance(self.navigation.pixel(origin + right)?);
        // Only its own axes can stretch an object.
        let is_local = options.is_local || options.purpose == Purpose::Scale;
        let yaw = chosen.values.yaw.first.filter(|_| is_local).unwrap_or_default().into();
        Some(Axes { origin, yaw, arm: ARM / pixels.max(1e-4) })
    }

    pub(crate) fn handles(&self) -> Vec<Handle> {
        let Some(axes) = self.handle_axes() else { return Vec::new() };
        let (chosen, pixel) = (&self.selection.chosen, |point| self.navigation.pixel(point));
        let knob = |(grip, point)| Some(Handle { grip, point, knob: pixel(point)?, line: Vec::new() });
        let bounds = self.lone_object().map(|object| self.bounds_of(object)).unwrap_or_default();
        let bounds = Vec::from_iter(bounds.into_iter().filter_map(knob));
        let arrow = |grip: fn(usize) -> Grip, axis| {
            // It reaches past a region's knob rather than cover it.
            let tips = [1.0, 1.4, 1.8].map(|arms| axes.origin + axes.direction(axis) * axes.arm * arms);
            let is_clear =
                |tip: &Handle| bounds.iter().all(|bound| bound.knob.distance(tip.knob) > 1.8 * KNOB_REACH);
            let mut handle = tips.into_iter().filter_map(|tip| knob((grip(axis), tip))).find(is_clear)?;
            let from = pixel(axes.origin)?;
            handle.line = vec![from.move_towards(handle.knob, KNOB_REACH), handle.knob];
            // One that points at the camera cannot be pulled along.
            (from.distance(handle.knob) > ARM / 4.0).then_some(handle)
        };
        let mut handles = Vec::new();
        match self.selection.handles.purpose {
            Purpose::Move => {
                let axes_of_use = (0..3).filter(|&axis| axis != 1 || chosen.values.lift.first.is_some());
                handles.extend(axes_of_use.filter_map(|axis| arrow(Grip::Along, axis)));
                handles.extend(knob((Grip::Slide, axes.origin)));
            }
            Purpose::Turn => {
                let facing = chosen.values.yaw.agreed().map_or(0.0, |&yaw| yaw.to_radians() as f32);
                let ring = (0..=64).filter_map(|step| pixel(axes.on_ring(TAU * step as f32 / 64.0)));
                let handle = knob((Grip::Turn, axes.on_ring(facing)));
                return Vec::from_iter(handle.map(|handle| Handle { line: ring.collect(), ..handle }));
            }
            Purpose::Scale => {
                if bounds.is_empty() && chosen.count_of(Kind::Decor) + chosen.count_of(Kind::Region) > 0 {
                    handles.extend((0..3).filter_map(|axis| arrow(Grip::Stretch, axis)));
                }
                handles.extend(knob((Grip::Scale, axes.origin)));
            }
        }
        let is_clear =
            |bound: &Handle| pixel(axes.origin).is_none_or(|at| at.distance(bound.knob) > 1.5 * KNOB_REACH);
        handles.extend(bounds.into_iter().filter(is_clear));
        handles
    }

    /// The knobs that resize a region, or a marker that is only a circle.
    fn bounds_of(&self, object: &Object) -> Vec<(Grip, Vec3)> {
        let (map, sides) = (self.document.map(), [IVec3::X, IVec3::Z, IVec3::NEG_X, IVec3::NEG_Z]);
        let place = |way: IVec3, half: DVec2| {
            object.position.to_dvec2() + object.yaw.turn(way.xz().as_dvec2() * half)
        };
        let level = |at: DVec2, up: f64| Vec3::new(at.x as f32, foot(map, object).y + up as f32, at.y as f32);
        let region = match &object.kind {
            ObjectKind::Region(region) => region,
            ObjectKind::Marker(marker) if self.selection.handles.purpose == Purpose::Scale => {
                let half = DVec2::splat(marker.radius.to_f64());
                return sides.map(|way| (Grip::Rim(way), on_ground(map, place(way, half)))).into();
            }
            _ => return Vec::new(),
        };
        let half = half_size(region.shape);
        let around = (0..4).flat_map(|side| [sides[side], sides[side] + sides[(side + 1) % 4]]);
        match region.shape {
            RegionShape::Sphere { .. } => {
                sides.map(|way| (Grip::Rim(way), level(place(way, half.xz()), 0.0))).into()
            }
            RegionShape::Box { .. } => around
                .map(|way| (Grip::Bound(way), level(place(way, half.xz()), -half.y)))
                .chain([(Grip::Bound(IVec3::Y), level(object.position.to_dvec2(), half.y))])
                .collect(),
            _ => around.map(|way| (Grip::Bound(way), on_ground(map, place(way, half.xz())))).collect(),
        }
    }

    /// A knob goes before a line.
    pub(super) fn handle_under_pointer(&self) -> Option<Handle> {
        let pixel = self.pointer.pixel?;
        let ranked = self.handles().into_iter().filter_map(|handle| {
            let (to_knob, to_line) = (handle.knob.distance(pixel), distance_to_line(&handle.line, pixel));
            let rank = if to_knob <= KNOB_REACH { to_knob } else { KNOB_REACH + to_line };
            (rank <= KNOB_REACH + LINE_REACH).then_some((rank, handle))
        });
        ranked.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handle)| handle)
    }
}
