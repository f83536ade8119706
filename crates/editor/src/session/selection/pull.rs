//! A drag of a handle or of an object, and the change that it asks for.

use bevy::math::primitives::InfinitePlane3d;
use bevy::math::{DVec2, DVec3, IVec3, Ray3d, Vec2, Vec3, Vec3Swizzles};
use highground::map::Angle;
use highground::prelude::{Object, ObjectId, ObjectKind};

use super::bodies::{half_size, on_ground};
use super::changes::Change;
use super::handles::{Axes, Grip, Handle};
use super::pointing::{CLICK_PIXELS, Click};
use crate::session::Session;
use crate::session::pointer::Drag;

/// How far the middle knob is dragged to double a size.
const PIXELS_TO_DOUBLE: f32 = 100.0;
const SCALE_STEP: f64 = 0.1;
/// The least side or radius that a drag gives, in metres.
const SMALLEST: f64 = 0.25;
/// No drag goes farther, however near the horizon the pointer is.
const FARTHEST: f32 = 10_000.0;

/// What a drag has come to, for showing it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Motion {
    pub(crate) shift: DVec2,
    pub(crate) lift: f64,
    /// In degrees.
    pub(crate) turn: f64,
    /// The scale, less 1.
    growth: f64,
}

pub(crate) struct Pull {
    pub(crate) grip: Grip,
    pub(crate) axes: Axes,
    pub(crate) motion: Motion,
    /// Empty until the press has become a drag.
    pub(crate) readout: String,
    pub(super) change: Option<Change>,
    pressed: (Vec2, Ray3d),
    /// What was taken hold of.
    point: Vec3,
    /// From the pointer to the ground under that, in pixels, and the ground that shows there.
    footing: (Vec2, DVec2),
    click: Click,
}

/// To the nearest multiple of a step.
fn snapped(value: f64, step: f64) -> f64 {
    (value / step).round() * step
}

/// With no more decimals than it needs.
fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

fn on_level(ray: Ray3d, point: Vec3) -> Option<DVec2> {
    let distance = ray.intersect_plane(point, InfinitePlane3d::new(Vec3::Y))?;
    Some(ray.get_point(distance.min(FARTHEST)).xz().as_dvec2())
}

/// How far along a line a ray passes nearest to it.
fn on_line(ray: Ray3d, point: Vec3, direction: Vec3) -> Option<f64> {
    let (offset, lean) = (ray.origin - point, ray.direction.dot(direction));
    let along = (offset.dot(direction) - lean * offset.dot(*ray.direction)) / (1.0 - lean * lean);
    (along.abs() < FARTHEST).then_some(along.into())
}

fn ground_at(session: &Session, pixel: Vec2, near: Vec3) -> Option<DVec2> {
    let ray = session.navigation.ray(pixel);
    let hit = session.document.map().surface().raycast(ray.origin, *ray.direction, f32::INFINITY);
    hit.map(|hit| hit.position.xz().as_dvec2()).or_else(|| on_level(ray, near))
}

/// Stops a move a whole number of steps from its start, before it would leave any object behind at the map's edge.
fn kept_on_map(session: &Session, shift: DVec2, step: f64) -> DVec2 {
    let ([min, max], extent) =
        (session.selection.chosen.span, session.document.map().layout().extent().to_dvec2());
    let [back, forth] = [min, extent - max].map(|room| (room.max(DVec2::ZERO) / step).floor() * step);
    shift.clamp(-back, forth)
}

fn in_words(shift: DVec2, lift: f64) -> String {
    let parts = [(shift.x, "east", "west"), (shift.y, "south", "north"), (lift, "up", "down")];
    let parts =
        parts.into_iter().filter(|(metres, ..)| short(*metres) != 0.0).map(|(metres, forth, back)| {
            format!("{} m {}", short(metres.abs()), if metres > 0.0 { forth } else { back })
        });
    Some(Vec::from_iter(parts).join(", ")).filter(|words| !words.is_empty()).unwrap_or("0 m".into())
}

impl Motion {
    /// Where it takes a point of a selection whose middle is `origin`.
    pub(crate) fn carry(&self, origin: Vec3, point: Vec3) -> Vec3 {
        let offset = Angle::from(self.turn).turn((point - origin).xz().as_dvec2()) * (1.0 + self.growth);
        let at = origin.xz() + (offset + self.shift).as_vec2();
        Vec3::new(at.x, point.y + self.lift as f32, at.y)
    }
}

impl Pull {
    pub(super) fn by_handle(session: &Session, handle: &Handle, click: Click) -> Option<Self> {
        // A click that misses every object, but not the handle, drops nothing.
        Self::new(
            session,
            handle.grip,
            handle.point,
            Click { toggles: click.toggles || click.id.is_none(), ..click },
        )
    }

    pub(super) fn by_object(session: &Session, id: ObjectId, click: Click) -> Option<Self> {
        let (map, object) = (session.document.map(), session.document.map().objects().get(id)?);
        let has_model = session.selection.measuring.bodies.box_of(map, object).is_some();
        let at = session
            .pointer
            .hover
            .filter(|_| !has_model)
            .map_or(object.position.to_dvec2(), |at| at.as_dvec2());
        Self::new(session, Grip::Slide, on_ground(map, at), click)
    }

    fn new(session: &Session, grip: Grip, point: Vec3, click: Click) -> Option<Self> {
        let (pixel, ground) =
            (session.pointer.pixel?, on_ground(session.document.map(), point.xz().as_dvec2()));
        let below = session.navigation.pixel(ground).unwrap_or(pixel);
        let axes = session.handle_axes().unwrap_or(Axes { origin: point, yaw: Angle::default(), arm: 1.0 });
        Some(Self {
            grip,
            axes,
            motion: Motion::default(),
            readout: String::new(),
            change: None,
            pressed: (pixel, session.navigation.ray(pixel)),
            point,
            footing: (below - pixel, ground_at(session, below, ground).unwrap_or(ground.xz().as_dvec2())),
            click,
        })
    }

    /// It leaves all as it was where the pointer gives no answer, as in the sky.
    fn follow(&mut self, session: &Session, pixel: Vec2) -> Option<()> {
        let (options, axes) = (&session.selection.handles, self.axes);
        let [metres, degrees, share] = match options.snaps != session.pointer.modifiers.ctrl {
            true => [options.metres, options.degrees, SCALE_STEP],
            false => [1.0 / 128.0, 0.125, 0.01],
        };
        let (before, ray) = (self.pressed.1, session.navigation.ray(pixel));
        let along = |way: Vec3| Some(on_line(ray, self.point, way)? - on_line(before, self.point, way)?);
        let factor = |factor: f64| snapped(factor, share).clamp(share, 100.0);
        let about_middle =
            |name| Change::transform(name).with("pivot", session.selection.chosen.middle.to_array());
        let mut motion = Motion::default();
        let (change, readout) = match self.grip {
            Grip::Slide | Grip::Along(_) => {
                let mut way = DVec3::ZERO;
                if let Grip::Along(axis) = self.grip {
                    way[axis] = along(axes.direction(axis))?;
                } else {
                    let shift = ground_at(session, pixel + self.footing.0, self.point)? - self.footing.1;
                    [way.x, way.z] = (-axes.yaw).turn(shift).to_array();
                }
                let way = way.map(|part| snapped(part, metres));
                (motion.shift, motion.lift) = (kept_on_map(session, axes.yaw.turn(way.xz()), metres), way.y);
                let change =
                    Change::transform("Move").with("move", motion.shift.to_array()).with("lift", way.y);
                (
                    (motion.shift != DVec2::ZERO || way.y != 0.0).then_some(change),
                    in_words(motion.shift, way.y),
                )
            }
            Grip::Turn => {
                let middle = axes.origin.xz().as_dvec2();
                let [from, to] =
                    [on_level(before, axes.origin)? - middle, on_level(ray, axes.origin)? - middle];
                motion.turn = snapped(to.perp_dot(from).atan2(to.dot(from)).to_degrees(), degrees);
                let change = about_middle("Turn").with("turn", motion.turn);
                let way = if motion.turn < 0.0 { "clockwise" } else { "anticlockwise" };
                ((motion.turn != 0.0).then_some(change), format!("{}° {way}", short(motion.turn.abs())))
            }
            Grip::Scale => {
                let drag = pixel - self.pressed.0;
                let scale = short(factor(((drag.x - drag.y) / PIXELS_TO_DOUBLE).exp2().into()));
                motion.growth = scale - 1.0;
                (
                    (scale != 1.0).then(|| about_middle("Scale").with("scale", scale)),
                    format!("{:.0}%", scale * 100.0),
                )
            }
            Grip::Stretch(axis) => {
                let mut stretch = [1.0; 3];
                stretch[axis] = short(factor(1.0 + along(axes.direction(axis))? / f64::from(axes.arm)));
                let change =
                    (stretch != [1.0; 3]).then(|| Change::transform("Stretch").with("stretch", stretch));
                (change, format!("{} {:.0}%", ["Width", "Height", "Depth"][axis], stretch[axis] * 100.0))
            }
            Grip::Bound(way) | Grip::Rim(way) => {
                let object = session.lone_object()?;
                let mut drag = DVec3::ZERO;
                if way == IVec3::Y {
                    drag.y = along(Vec3::Y)?;
                } else {
                    let shift = on_level(ray, self.point)? - on_level(before, self.point)?;
                    [drag.x, drag.z] = (-object.yaw).turn(shift).to_array();
                }
                resize(object, matches!(self.grip, Grip::Rim(_)), way.as_dvec3(), drag, metres)?
            }
        };
        self.change = change.map(|change| change.led_from(self.point.xz()));
        (self.motion, self.readout) = (motion, readout);
        Some(())
    }

    /// The yaw at which the ring was taken hold of, in radians.
    pub(crate) fn bearing(&self) -> f32 {
        let at =
            on_level(self.pressed.1, self.axes.origin).unwrap_or_default().as_vec2() - self.axes.origin.xz();
        at.x.atan2(at.y)
    }
}

/// The side that lies `way` is dragged so far, both in the object's own axes. Sizes snap, and not the drag.
fn resize(
    object: &Object,
    is_round: bool,
    way: DVec3,
    drag: DVec3,
    step: f64,
) -> Option<(Option<Change>, String)> {
    let half = match &object.kind {
        ObjectKind::Region(region) => half_size(region.shape),
        ObjectKind::Marker(marker) => DVec3::splat(marker.radius.to_f64()),
        _ => return None,
    };
    let fit = |size: f64| snapped(size, step).max(step).max(SMALLEST);
    if is_round {
        let radius = fit(half.x + way.dot(drag));
        let change = (radius != half.x).then(|| Change::set("Resize").with("radius", radius));
        return Some((change, format!("Radius {} m", short(radius))));
    }
    let old = 2.0 * half;
    let new = DVec3::select(way.cmpeq(DVec3::ZERO), old, (old + way * drag).map(fit));
    let shift = way * (new - old) / 2.0;
    let stretch = DVec3::select(old.cmpgt(DVec3::ZERO), new / old, DVec3::ONE);
    let change = Change::transform("Resize")
        .with("stretch", stretch.to_array())
        .with("move", object.yaw.turn(shift.xz()).to_array())
        .with("lift", shift.y);
    let height = if new.y > 0.0 { format!(", {} m high", short(new.y)) } else { String::new() };
    Some(((new != old).then_some(change), format!("{} × {} m{height}", short(new.x), short(new.z))))
}

impl Drag for Pull {
    fn update(&mut self, session: &mut Session) {
        let is_away =
            |pixel: &Vec2| !self.readout.is_empty() || pixel.distance(self.pressed.0) > CLICK_PIXELS;
        if let Some(pixel) = session.pointer.pixel.filter(is_away) {
            self.follow(session, pixel);
        }
    }

    /// Ctrl may have gone down or up.
    fn rest(&mut self, session: &mut Session, _seconds: f32) {
        self.update(session);
    }

    fn end(self: Box<Self>, session: &mut Session) {
        match self.change {
            Some(change) => session.change_selection(change),
            None if self.readout.is_empty() => self.click.act(session),
            None => {}
        }
    }
}
