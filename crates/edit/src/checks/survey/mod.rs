//! What several checks need to know of a map, worked out once.

mod homes;
mod mask;
mod patches;

use std::borrow::Cow;

use highground_map::pack::FootprintShape;
use highground_map::{Angle, Cell, ContentPack, Fixed, Lattice, Map, Object, ObjectKind, Point, Rect, Texel};
use highground_nav::{Flags, Pathing};

pub(crate) use self::homes::Seat;
pub(crate) use self::mask::Mask;
pub(crate) use self::patches::{Patches, middle};
use crate::ground::bases::is_marker;

/// The map that is being checked, and where its players can go.
pub struct Survey<'a> {
    pathing: &'a Pathing,
    /// With the destructible decor gone, since rocks across a ramp or on an expansion are there by design.
    pub(super) cleared: Cow<'a, Pathing>,
    /// The pathing cells that are walkable once it is gone.
    pub(super) walkable: Mask,
    /// Those that would be if there were no footprints, overrides or effects of layers either.
    pub(super) terrain: Mask,
    /// Where the smallest ground unit can stand.
    pub(super) lands: Patches,
    /// The starts that are on sound terrain, in order of player.
    pub(super) starts: Vec<Seat>,
    /// For each land, whether a start is on it. Where none has a start, the largest counts.
    pub(super) is_home: Vec<bool>,
    /// The radii of the pack's smallest and largest ground units, in metres.
    pub(super) unit_radii: [f64; 2],
}

impl<'a> Survey<'a> {
    pub(super) fn new(pathing: &'a Pathing) -> Self {
        let (map, cleared) = (pathing.map(), without_destructibles(pathing));
        let resolution = i32::from(map.layout().pathing_resolution);
        let (walkable, playable) = (walkable(&cleared), map.playable().finer(resolution));
        let terrain = Mask::from_fn(pathing.squares(), |square: Texel| {
            let cell = || map.surface().cell(Cell { x: square.x / resolution, z: square.z / resolution });
            let bars = Flags::CLIFF | Flags::STEEP | Flags::DEEP;
            walkable.has(square)
                || (cleared.flags(square).bits() & bars.bits() == 0
                    && playable.contains(square)
                    && cell().is_some_and(|shape| !shape.is_hole))
        });
        let radii = pathing.pack().units.values().filter(|unit| !unit.flies).map(|unit| unit.radius);
        let unit_radii = [radii.clone().min(), radii.max()].map(|radius| radius.unwrap_or_default().to_f64());
        let lands = Patches::of(&walkable.with_room_for(unit_radii[0] / square_side(map)));
        let (starts, is_home) = Default::default();
        let mut survey = Self { pathing, cleared, walkable, terrain, lands, starts, is_home, unit_radii };
        survey.starts = homes::seats(&survey);
        survey.is_home = homes::of_lands(&survey);
        survey
    }

    /// The map.
    pub fn map(&self) -> &'a Map {
        self.pathing.map()
    }

    /// Its content pack.
    pub fn pack(&self) -> &'a ContentPack {
        self.pathing.pack()
    }

    /// Its pathing map, with everything standing.
    pub fn pathing(&self) -> &'a Pathing {
        self.pathing
    }

    /// Whether the smallest ground unit can walk from some start to a point, once destructible decor is gone. On a
    /// map with no start, it sets out from the largest piece of ground.
    pub fn is_reached(&self, at: impl Into<Point>) -> bool {
        self.lands_at(at.into()).any(|land| self.is_home[land])
    }

    /// The side of a pathing cell, in metres.
    pub(super) fn square_side(&self) -> f64 {
        square_side(self.map())
    }

    /// The square metres of so many pathing cells.
    pub(super) fn area(&self, squares: usize) -> f64 {
        squares as f64 * self.square_side() * self.square_side()
    }

    pub(super) fn square_lattice(&self) -> Lattice {
        Lattice::Texels(self.map().layout().pathing_resolution)
    }

    /// The map's pathing cells that come within `reach` of a point along both axes.
    pub(super) fn squares_around(&self, at: Point, reach: Fixed) -> Rect {
        let layout = self.map().layout();
        let corner =
            |by| layout.squares_touching(layout.pathing_resolution, Point { x: at.x + by, z: at.z + by });
        corner(-reach).union(corner(reach)).intersection(self.pathing.squares())
    }

    /// The pathing cells whose centres are at most `gap` metres from an outline.
    pub(super) fn squares_near(
        &self,
        shape: FootprintShape,
        (at, yaw): (Point, Angle),
        gap: f64,
    ) -> impl Iterator<Item = Texel> {
        self.squares_around(at, shape.reach() + gap.into()).sites().filter(move |&square: &Texel| {
            let offset = self.map().layout().position(self.square_lattice(), square) - at.to_dvec2();
            distance_to(shape, (-yaw).turn(offset)) <= gap
        })
    }

    fn lands_at(&self, at: Point) -> impl Iterator<Item = usize> {
        self.squares_around(at, Fixed::ZERO).sites::<Texel>().filter_map(|square| self.lands.at(square))
    }

    /// The markers of one kind.
    pub(super) fn markers(&self, kind: &'static str) -> impl Iterator<Item = &'a Object> + use<'a> {
        let landmarks = self.map().objects().landmarks().map(|(_, object)| object);
        landmarks.filter(move |object| is_marker(object, kind))
    }
}

pub(super) fn walkable(pathing: &Pathing) -> Mask {
    Mask::from_fn(pathing.squares(), |square| pathing.flags(square).has(Flags::WALKABLE))
}

/// How far an offset from the middle of an outline lies outside it.
pub(super) fn distance_to(shape: FootprintShape, offset: glam::DVec2) -> f64 {
    match shape {
        FootprintShape::Circle(radius) => offset.length() - radius.to_f64(),
        FootprintShape::Box(half) => {
            (offset.abs() - glam::DVec2::from(half.map(Fixed::to_f64))).max(glam::DVec2::ZERO).length()
        }
    }
}

pub(super) fn is_bridge(pack: &ContentPack, object: &Object) -> bool {
    matches!(&object.kind, ObjectKind::Decor(decor)
        if pack.prototype(&decor.prototype).is_some_and(|(_, prototype)| prototype.deck.is_some()))
}

fn square_side(map: &Map) -> f64 {
    map.layout().cell_size.to_f64() / f64::from(map.layout().pathing_resolution)
}

fn without_destructibles(pathing: &Pathing) -> Cow<'_, Pathing> {
    let (mut map, mut cleared) = (pathing.map().clone(), Cow::Borrowed(pathing));
    for (id, object) in pathing.map().objects().iter() {
        if matches!(&object.kind, ObjectKind::Decor(decor) if decor.destructible)
            && !is_bridge(pathing.pack(), object)
        {
            map.remove_object(id);
        }
    }
    if map.objects().len() < pathing.map().objects().len() {
        cleared.to_mut().update(&map);
    }
    cleared
}
