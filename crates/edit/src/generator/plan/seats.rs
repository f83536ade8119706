//! Where the areas lie: first the mains and their naturals, then as many more as fit.

use glam::DVec2;
use highground_map::Seed;

use super::{Area, River, Role};
use crate::generator::Setting;
use crate::generator::arena::Arena;
use crate::generator::motions::{heading, yaw_of};

/// Areas may stand this much nearer than their radii allow.
const SQUEEZE: f64 = 0.9;
const SMALLEST: f64 = 8.0;
const TRIES: i64 = 96;

pub(super) struct Seats<'a> {
    arena: &'a Arena,
    players: usize,
    grain: f64,
    /// From 0 to 1: how much this design gives up to fit a crowded map.
    thrift: f64,
    seed: Seed,
    pub(super) areas: Vec<Area>,
}

impl<'a> Seats<'a> {
    pub(super) fn new(setting: &'a Setting, grain: f64, seed: Seed) -> Self {
        let thrift = seed.fraction() * ((14.0 - grain) / 3.0).clamp(0.0, 1.0);
        Self {
            arena: &setting.arena,
            players: setting.players.into(),
            grain,
            thrift,
            seed,
            areas: Vec::new(),
        }
    }

    fn radius_of(&self, role: Role) -> f64 {
        let radius = match role {
            Role::Main => (1.35 * self.grain).max(1.65 * self.grain - 4.0).min(40.0),
            _ => (1.05 * self.grain).clamp(12.0, 30.0),
        };
        radius * (1.0 - 0.17 * self.thrift)
    }

    /// Seats a base that the map has already.
    pub(super) fn take(&mut self, at: DVec2, role: Role) {
        if self.areas.iter().all(|area| area.middle.distance(at) > SMALLEST) {
            self.add(at, self.radius_of(role), role, true);
        }
    }

    fn add(&mut self, at: DVec2, radius: f64, role: Role, is_given: bool) {
        let family = self.areas.len();
        self.areas.extend(self.arena.copies(at).iter().map(|motion| Area {
            middle: motion.place(at),
            radius,
            room: f64::MAX,
            family,
            role,
            tier: 0,
            is_given,
            borders: Vec::new(),
        }));
    }

    fn has_room(&self, at: DVec2, radius: f64) -> bool {
        self.areas
            .iter()
            .all(|area| area.middle.distance_squared(at) >= (SQUEEZE * (radius + area.radius)).powi(2))
            && self.arena.gap_to_twins(at) >= 2.0 * SQUEEZE * radius
    }

    fn axis(&self, seed: Seed) -> Option<DVec2> {
        let axes: Vec<_> = self.arena.axes().collect();
        let axis = axes.get((seed.fraction() * axes.len() as f64) as usize)?;
        Some(if seed.with(1).fraction() < 0.5 { *axis } else { -*axis })
    }

    pub(super) fn seat_players(&mut self) -> Result<(), String> {
        let radius = self.radius_of(Role::Main);
        let is_on_axis = self.arena.motions.len() > self.players;
        let place = |index: i64| {
            let seed = self.seed.with(0).with(index);
            let direction =
                self.axis(seed).filter(|_| is_on_axis).unwrap_or(heading(seed.between(0.0, 360.0)));
            let at = self.arena.rim(direction, (0.95 * radius).max(12.0));
            (at, if self.arena.copies(at).len() == self.players { self.arena.gap_to_twins(at) } else { 0.0 })
        };
        let places: Vec<_> = (0..TRIES).map(place).collect();
        let widest = places.iter().map(|&(_, gap)| gap).fold(0.0, f64::max);
        let wanted = widest * (if self.players <= 4 { 0.8 } else { 0.9 } - 0.25 * self.thrift);
        let main = places.into_iter().find(|&(_, gap)| gap >= wanted.max(2.0 * SQUEEZE * radius));
        let (main, _) = main.ok_or("the mains do not fit")?;
        self.add(main, radius, Role::Main, false);
        self.seat_natural(main, is_on_axis);
        Ok(())
    }

    /// A crowded map may have no room for one.
    fn seat_natural(&mut self, main: DVec2, is_on_axis: bool) {
        let (radius, inward) = (self.radius_of(Role::Natural), yaw_of(-main).degrees());
        let reach = 0.96 * (radius + self.radius_of(Role::Main));
        let swing = if is_on_axis { 0.0 } else { 95.0 };
        let mut places = (0..TRIES).map(|index| {
            main + reach * heading(inward + self.seed.with(1).with(index).between(-swing, swing))
        });
        let natural = places.find(|&at| {
            let is_own = self.areas[1..].iter().all(|other| other.middle.distance(at) > 1.2 * reach);
            is_own && self.arena.inset(at) >= 0.9 * radius + 2.0 && self.has_room(at, radius)
        });
        if let Some(at) = natural.filter(|&at| self.arena.copies(at).len() == self.players) {
            self.add(at, radius, Role::Natural, false);
        }
    }

    /// Throws ever smaller areas at the map, and keeps those that find room.
    pub(super) fn filled(mut self, rivers: &[River]) -> Vec<Area> {
        let is_dry = |at, radius: f64| rivers.iter().all(|river| river.distance(at) >= 0.55 * radius);
        let middle = self.grain * self.seed.with(2).between(0.9, 1.5);
        let fitting =
            [middle, 0.8 * middle, SMALLEST].into_iter().find(|&radius| self.has_room(DVec2::ZERO, radius));
        if let Some(radius) = fitting.filter(|&radius| is_dry(DVec2::ZERO, radius)) {
            self.add(DVec2::ZERO, radius, Role::Field, false);
        }
        let [min, max] = self.arena.bounds();
        let darts =
            4.0 * (max - min).element_product() / self.grain.powi(2) / self.arena.motions.len() as f64;
        for (round, size) in [1.15, 1.0, 0.88, 0.76, 0.66].into_iter().enumerate() {
            let radius = (size * self.grain).max(SMALLEST);
            for dart in 0..darts as i64 + 40 {
                let seed = self.seed.with(3).with(round as i64).with(dart);
                let at = DVec2::new(seed.with(0).between(min.x, max.x), seed.with(1).between(min.y, max.y));
                // No area fits astride an axis unless it lies on it.
                let axis = self.axis(seed.with(2)).filter(|axis| axis.perp_dot(at).abs() < SQUEEZE * radius);
                let at = axis.map_or(at, |axis| axis * axis.dot(at));
                if self.arena.inset(at) >= 0.5 * radius && is_dry(at, radius) && self.has_room(at, radius) {
                    self.add(at, radius, Role::Field, false);
                }
            }
        }
        self.areas
    }
}
