//! Ghost buildings, to try a wall-off. They are never in the map.

mod trial;

use bevy::math::Vec2;
use highground::map::pack::FootprintShape;
use highground::prelude::{ContentPack, Map, Pathing};

pub(super) use self::trial::Wall;
pub(crate) use self::trial::{Outcome, Verdict};
use crate::session::Session;
use crate::session::pointer::Drag;

/// In the order of [`WallOff::pins`].
pub(crate) const PIN_NAMES: [&str; 2] = ["Outside", "Inside"];
/// How far from the first building a pin is put, where there is no start to put it on.
const PIN_DISTANCE: f32 = 12.0;
/// For a pack that names no building.
const PLAIN_BUILDING: (&str, Vec2) = ("building", Vec2::splat(2.0));

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ghost {
    pub(crate) at: Vec2,
    pub(crate) half_size: Vec2,
}

impl Ghost {
    /// With its edges on the pathing grid.
    fn near(at: Vec2, half_size: Vec2, map: &Map) -> Self {
        let side = map.layout().cell_size.to_f32() / f32::from(map.layout().pathing_resolution);
        Self { at: ((at - half_size) / side).round() * side + half_size, half_size }
    }

    fn shape(self) -> FootprintShape {
        FootprintShape::Box(self.half_size.as_dvec2().to_array().map(Into::into))
    }

    /// 0 inside it.
    fn distance(self, to: Vec2) -> f32 {
        ((to - self.at).abs() - self.half_size).max(Vec2::ZERO).length()
    }

    fn overlaps(self, other: Self) -> bool {
        ((self.at - other.at).abs() + 0.01).cmplt(self.half_size + other.half_size).all()
    }
}

#[derive(Default)]
pub(crate) struct WallOff {
    pub(crate) ghosts: Vec<Ghost>,
    /// Units try to get from the first to the second.
    pub(crate) pins: Option<[Vec2; 2]>,
    /// For each of the pack's units, as the wall was a moment ago.
    pub(crate) outcomes: Vec<Outcome>,
    /// One that the pack lacks stands for its first.
    pub(crate) building: String,
    pub(crate) is_turned: bool,
    /// The pin that the next click places, in place of a building.
    pub(crate) placing_pin: Option<usize>,
}

impl WallOff {
    pub(crate) fn clear(&mut self) {
        *self = Self { building: std::mem::take(&mut self.building), ..Self::default() };
    }

    pub(super) fn wall(&self) -> Option<Wall> {
        Some(Wall { pins: self.pins.filter(|_| !self.ghosts.is_empty())?, ghosts: self.ghosts.clone() })
    }

    /// Whether a ghost could stand there, were it not for the one with this index.
    pub(crate) fn has_room(&self, ghost: Ghost, moved: Option<usize>, pathing: &Pathing) -> bool {
        let mut others = self.ghosts.iter().enumerate().filter(|(index, _)| Some(*index) != moved);
        pathing.fits(ghost.shape(), ghost.at, 0.0) && !others.any(|(_, other)| ghost.overlaps(*other))
    }
}

/// The pack's buildings with their half sizes, from the smallest up.
pub(crate) fn buildings_of(pack: &ContentPack) -> Vec<(&str, Vec2)> {
    let named =
        pack.buildings.iter().map(|(name, half)| (name.as_str(), half.map(|half| half.to_f32()).into()));
    let mut buildings: Vec<_> = named.chain(pack.buildings.is_empty().then_some(PLAIN_BUILDING)).collect();
    buildings.sort_by(|(_, one), (_, other)| one.element_product().total_cmp(&other.element_product()));
    buildings
}

/// A wall is there to keep the next player out of the nearest start.
fn usual_pins(map: &Map, wall: Vec2) -> [Vec2; 2] {
    let mut starts: Vec<_> = map.objects().starts().map(|(_, _, start)| start.position.to_vec2()).collect();
    starts.sort_by(|one, other| one.distance(wall).total_cmp(&other.distance(wall)));
    let inside = starts.first().copied().unwrap_or(wall - Vec2::Y * PIN_DISTANCE);
    let outside =
        starts.get(1).copied().unwrap_or(wall + (wall - inside).normalize_or(Vec2::Y) * PIN_DISTANCE);
    [outside, inside].map(|pin| pin.clamp(Vec2::ZERO, map.layout().extent().to_vec2()))
}

/// What a press would take hold of or place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    Pin(usize),
    Ghost(usize),
    New(Ghost),
}

struct PinDrag {
    pin: usize,
    before: Option<[Vec2; 2]>,
}

impl Drag for PinDrag {
    fn update(&mut self, session: &mut Session) {
        if let (Some(at), Some(pins)) = (session.probed_place(), &mut session.overlays.wall_off.pins) {
            pins[self.pin] = at;
        }
    }

    fn end(self: Box<Self>, _: &mut Session) {}

    fn cancel(self: Box<Self>, session: &mut Session) {
        session.overlays.wall_off.pins = self.before;
    }
}

struct GhostDrag {
    index: usize,
    /// From the pointer to the ghost's middle.
    grip: Vec2,
    pathing: Pathing,
    before: (Vec<Ghost>, Option<[Vec2; 2]>),
}

impl Drag for GhostDrag {
    fn update(&mut self, session: &mut Session) {
        let (pointed, wall) = (session.probed_place(), &mut session.overlays.wall_off);
        let Some((at, old)) = pointed.zip(wall.ghosts.get(self.index)) else { return };
        let ghost = Ghost::near(at + self.grip, old.half_size, self.pathing.map());
        if wall.has_room(ghost, Some(self.index), &self.pathing) {
            wall.ghosts[self.index] = ghost;
        }
    }

    fn end(self: Box<Self>, _: &mut Session) {}

    fn cancel(self: Box<Self>, session: &mut Session) {
        let wall = &mut session.overlays.wall_off;
        (wall.ghosts, wall.pins) = self.before;
    }
}

impl Session {
    /// Its name, and its half size as it is turned.
    pub(crate) fn chosen_building(&self) -> (&str, Vec2) {
        let (buildings, wall) = (buildings_of(self.document.pack()), &self.overlays.wall_off);
        let (name, half) =
            *buildings.iter().find(|(name, _)| *name == wall.building).unwrap_or(&buildings[0]);
        (name, if wall.is_turned { Vec2::new(half.y, half.x) } else { half })
    }

    pub(crate) fn wall_off_target(&self) -> Option<Target> {
        let (at, wall) = (self.probed_place()?, &self.overlays.wall_off);
        let pin = wall.placing_pin.or_else(|| self.pin_under_pointer(wall.pins?)).map(Target::Pin);
        let ghost = || wall.ghosts.iter().position(|ghost| ghost.distance(at) == 0.0).map(Target::Ghost);
        let new = || Target::New(Ghost::near(at, self.chosen_building().1, self.document.map()));
        Some(pin.or_else(ghost).unwrap_or_else(new))
    }

    pub(super) fn wall_off_hint(&self) -> String {
        match (self.overlays.wall_off.placing_pin, self.wall_off_target()) {
            (Some(pin), _) => format!("Click to place the {} pin", PIN_NAMES[pin]),
            (_, Some(Target::Pin(pin))) => format!("Drag to move the {} pin", PIN_NAMES[pin]),
            (_, Some(Target::Ghost(_))) => "Drag to move it, or Shift+click to remove it".into(),
            _ => "Click to place a ghost building".into(),
        }
    }

    pub(super) fn press_wall_off(&mut self, at: Vec2) -> Option<Box<dyn Drag>> {
        let (target, map) = (self.wall_off_target()?, self.document.map());
        let (pathing, wall) = (Pathing::new(map, self.document.pack().clone()), &mut self.overlays.wall_off);
        let before = (wall.ghosts.clone(), wall.pins);
        let index = match target {
            Target::Pin(pin) => {
                wall.pins.get_or_insert_with(|| usual_pins(map, at))[pin] = at;
                wall.placing_pin = None;
                return Some(Box::new(PinDrag { pin, before: before.1 }));
            }
            Target::Ghost(index) if self.pointer.modifiers.shift => {
                wall.ghosts.remove(index);
                return None;
            }
            Target::Ghost(index) => index,
            Target::New(_) if self.pointer.modifiers.shift => return None,
            Target::New(ghost) if wall.has_room(ghost, None, &pathing) => {
                wall.pins.get_or_insert_with(|| usual_pins(map, ghost.at));
                wall.ghosts.push(ghost);
                wall.ghosts.len() - 1
            }
            Target::New(_) => {
                self.warn("It does not fit there; the Pathing overlay shows what can be built on");
                return None;
            }
        };
        Some(Box::new(GhostDrag { index, grip: wall.ghosts[index].at - at, pathing, before }))
    }
}
