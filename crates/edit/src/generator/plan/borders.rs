//! Which areas touch, and where there is room to pass from one to the other.

use std::collections::BTreeMap;

use glam::DVec2;
use highground_map::{Rect, Seed};
use rayon::prelude::*;

use super::{Plan, Role};
use crate::generator::Setting;
use crate::generator::lines::crosses;
use crate::generator::motions::Motion;
use crate::generator::style::Cover;

/// The least room on each side of a gate: half a narrow ramp, and a little of the wall.
const GATE_ROOM: f64 = 4.2;

#[derive(Clone)]
pub(in crate::generator) struct Border {
    pub(in crate::generator) areas: [usize; 2],
    /// The first of its copies.
    pub(in crate::generator) family: usize,
    /// The place on it that is farthest from all else.
    pub(in crate::generator) gate: DVec2,
    /// How far that is.
    pub(in crate::generator) room: f64,
    pub(in crate::generator) is_ford: bool,
    /// Whether a way leads through the gate.
    pub(in crate::generator) is_open: bool,
    /// What runs along it, but for an open gate.
    pub(in crate::generator) belt: Option<Cover>,
}

impl Border {
    pub(in crate::generator) fn beyond(&self, area: usize) -> usize {
        self.areas[usize::from(self.areas[0] == area)]
    }
}

impl Plan {
    /// Finds the borders, and moves each area's middle to where it has most room.
    pub(super) fn measure(&mut self, setting: &Setting) {
        let (arena, step) = (&setting.arena, self.grain / 9.0);
        let [min, max] = arena.bounds().map(|corner| (corner / step).round().as_ivec2().to_array());
        let places: Vec<_> = Rect::new(min, max)
            .sites()
            .map(|[x, z]: [i32; 2]| DVec2::new(x.into(), z.into()) * step)
            .filter(|&at| arena.inset(at) > 0.0)
            .collect();
        let samples: Vec<_> = places.par_iter().map(|&at| (at, self.tiling.nearest(arena, at))).collect();
        let mut gates = BTreeMap::<[usize; 2], (f64, DVec2)>::new();
        let mut middles = vec![(f64::MIN, DVec2::ZERO); self.areas.len()];
        for (at, [own, next, third, ..]) in samples {
            let inland = self.inland(setting, at);
            let room = next.beyond.min(inland).min(self.ashore(at));
            if room > middles[own.area].0 {
                middles[own.area] = (room, at);
            }
            if next.beyond < 0.6 * step {
                let pair = [own.area.min(next.area), own.area.max(next.area)];
                let room = self.gate_room(pair, at, third.beyond.min(inland));
                let best = gates.entry(pair).or_insert((room, at));
                *best = if room > best.0 { (room, at) } else { *best };
            }
        }
        let copies: Vec<Vec<usize>> = (0..self.areas.len())
            .map(|area| arena.motions.iter().map(|motion| self.copy_of(area, motion)).collect())
            .collect();
        self.add_borders(setting, &gates, &copies);
        for area in self.leaders().collect::<Vec<_>>() {
            let is_free = !self.areas[area].is_given && middles[area].0 > 0.0;
            let middle = if is_free { middles[area].1 } else { self.areas[area].middle };
            let middle = held(&arena.motions, middle, |motion| copies[area][motion] == area);
            let [own, next, ..] = self.tiling.nearest(arena, middle);
            let room = if own.area == area { next.beyond } else { 0.0 };
            let room = room.min(self.inland(setting, middle)).min(self.ashore(middle));
            for (motion, &copy) in arena.motions.iter().zip(&copies[area]).rev() {
                (self.areas[copy].middle, self.areas[copy].room) = (motion.place(middle), room);
            }
        }
    }

    fn add_borders(
        &mut self,
        setting: &Setting,
        gates: &BTreeMap<[usize; 2], (f64, DVec2)>,
        copies: &[Vec<usize>],
    ) {
        let motions = &setting.arena.motions;
        for (&pair, &(_, gate)) in gates {
            if self.neighbors(pair[0]).any(|other| other == pair[1]) {
                continue;
            }
            let copy = |motion: usize| {
                let [one, other] = pair.map(|area| copies[area][motion]);
                [one.min(other), one.max(other)]
            };
            let gate = held(motions, gate, |motion| copy(motion) == pair);
            let nearest = self.tiling.nearest(&setting.arena, gate);
            let third =
                nearest.iter().find(|near| !pair.contains(&near.area)).map_or(f64::MAX, |near| near.beyond);
            let room = self.gate_room(pair, gate, third.min(self.inland(setting, gate)));
            let (family, is_ford) = (self.borders.len(), self.is_ford(pair));
            let is_open = room >= GATE_ROOM && nearest[1].beyond < 0.2 * self.grain;
            for (index, motion) in motions.iter().enumerate() {
                let areas = copy(index);
                if self.borders[family..].iter().all(|other| other.areas != areas) {
                    areas.iter().for_each(|&area| self.areas[area].borders.push(self.borders.len()));
                    let gate = motion.place(gate);
                    self.borders.push(Border { areas, family, gate, room, is_ford, is_open, belt: None });
                }
            }
        }
    }

    fn copy_of(&self, area: usize, motion: &Motion) -> usize {
        let (family, at) = (self.areas[area].family, motion.place(self.areas[area].middle));
        let copies = (family..self.areas.len()).take_while(|&other| self.areas[other].family == family);
        let distance = |&other: &usize| self.areas[other].middle.distance(at);
        copies.min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(area)
    }

    fn is_ford(&self, pair: [usize; 2]) -> bool {
        self.rivers.iter().any(|river| crosses(&river.course, pair.map(|area| self.areas[area].middle)))
    }

    fn gate_room(&self, pair: [usize; 2], at: DVec2, room: f64) -> f64 {
        let ashore = self.ashore(at);
        if ashore >= room || self.is_ford(pair) { room } else { ashore }
    }

    /// The distance from the frame along the edge, at its mean width.
    fn inland(&self, setting: &Setting, at: DVec2) -> f64 {
        setting.arena.inset(at) - self.frame_width(setting)
    }

    fn ashore(&self, at: DVec2) -> f64 {
        self.rivers.iter().map(|river| river.distance(at)).fold(f64::MAX, f64::min)
    }

    /// Crowded maps cannot spare as much ground as large ones.
    pub(in crate::generator) fn plenty(&self) -> f64 {
        ((self.grain - 7.0) / 12.0).min(3.0)
    }

    pub(in crate::generator) fn frame_width(&self, setting: &Setting) -> f64 {
        setting.taste.frame_width * self.plenty()
    }

    pub(in crate::generator) fn belt_width(&self, setting: &Setting) -> f64 {
        setting.taste.belt_width * self.plenty().clamp(0.62, 2.0)
    }

    /// Areas on one level need something between them, unless they are meant to be one field.
    pub(super) fn choose_belts(&mut self, setting: &Setting, seed: Seed) {
        for index in self.border_leaders() {
            let (border, seed) = (&self.borders[index], seed.with(index as i64));
            let [one, other] = border.areas.map(|area| &self.areas[area]);
            let has = |role| one.role == role || other.role == role;
            let cover = setting.taste.belts.draw(seed);
            let is_wanted = match border.is_open {
                _ if border.is_ford || !one.role.is_open() || !other.role.is_open() => false,
                _ if one.tier != other.tier => !border.is_open && cover == Cover::Water && border.room > 2.0,
                true => has(Role::Natural) || seed.with(0).fraction() < setting.taste.chokes,
                false => border.room >= GATE_ROOM || has(Role::Main) || has(Role::Natural),
            };
            // Units slip between trees, and only the lowest level has water to ford.
            let must_be_rock = match cover {
                Cover::Wood => has(Role::Main),
                _ => border.is_open && one.tier > 0,
            };
            let belt = is_wanted.then_some(if must_be_rock { Cover::Crag } else { cover });
            self.change_border(index, |border| border.belt = belt);
        }
    }
}

/// A place moved onto the axis or centre of those motions that must leave it where it is.
fn held(motions: &[Motion], at: DVec2, holds: impl Fn(usize) -> bool) -> DVec2 {
    let copies: Vec<_> =
        (0..motions.len()).filter(|&index| holds(index)).map(|index| motions[index].place(at)).collect();
    copies.iter().sum::<DVec2>() / copies.len() as f64
}
