//! Rivers, which are drawn before the areas so that those lie along their banks.

use std::f64::consts::PI;

use glam::DVec2;
use highground_map::Seed;

use super::Area;
use crate::generator::lines::distance_to_line;
use crate::generator::motions::heading;
use crate::generator::{Setting, Style};

pub(in crate::generator) struct River {
    pub(in crate::generator) course: Vec<DVec2>,
    pub(in crate::generator) half_width: f64,
}

impl River {
    /// From its bank.
    pub(super) fn distance(&self, at: DVec2) -> f64 {
        distance_to_line(at, &self.course) - self.half_width
    }
}

/// All copies of one river, from the edge to the centre or to another edge, that keeps clear of the bases. A crowded
/// map may have room for none.
pub(super) fn draw(setting: &Setting, bases: &[Area], grain: f64, seed: Seed) -> Vec<River> {
    if setting.style != Style::Rivers {
        return Vec::new();
    }
    let arena = &setting.arena;
    let half_width = (0.3 * grain).clamp(3.8, 10.0);
    let prefers_pairs = setting.players == 2 && seed.fraction() < 0.5;
    let spares_bases =
        |river: &River| bases.iter().all(|base| river.distance(base.middle) >= (0.8 * base.radius).max(11.5));
    let axes: Vec<_> = arena.axes().collect();
    for attempt in 0..240 {
        let seed = seed.with(attempt);
        let yaw = seed.between(0.0, 360.0);
        let to_center = !prefers_pairs || attempt >= 120;
        let from = arena.rim(heading(yaw), -half_width);
        let to = match to_center {
            true => DVec2::ZERO,
            false => arena.rim(heading(yaw + seed.with(0).between(110.0, 160.0)), -half_width),
        };
        // On a crowded map with mirrors, the only room is straight along an axis.
        let (from, swing) = match axes.get(attempt as usize % axes.len().max(1)).filter(|_| attempt >= 200) {
            Some(&axis) => (arena.rim(axis * (yaw - 180.0).signum(), -half_width), 0.0),
            None => (from, seed.with(1).between(0.3, 1.0) * grain * if attempt < 160 { 1.0 } else { 0.4 }),
        };
        let river = River { course: meander([from, to], swing, grain, seed.with(2)), half_width };
        let copies: Vec<_> = arena.motions.iter().map(|motion| river.copy(|at| motion.place(at))).collect();
        // Twins that run side by side would leave a strip that nobody can use.
        let middle = river.course[river.course.len() / 3];
        let is_apart = swing == 0.0 || copies[1..].iter().all(|twin| twin.distance(middle) > 1.2 * grain);
        if is_apart && spares_bases(&river) {
            // Branches that meet at an angle do so in a lake.
            let is_fork = to_center && swing > 0.0 && (arena.motions.len() > 2 || !axes.is_empty());
            let lake =
                River { course: vec![to, to], half_width: 0.85 * grain * seed.with(3).between(0.8, 1.3) };
            let has_lake = (is_fork || (to_center && seed.with(4).fraction() < 0.3)) && spares_bases(&lake);
            return copies.into_iter().chain(has_lake.then_some(lake)).collect();
        }
    }
    Vec::new()
}

impl River {
    fn copy(&self, place: impl Fn(DVec2) -> DVec2) -> Self {
        Self { course: self.course.iter().copied().map(place).collect(), half_width: self.half_width }
    }
}

/// Two waves that both pass through its ends, so that it meets its twin at the centre without a kink.
fn meander([from, to]: [DVec2; 2], swing: f64, grain: f64, seed: Seed) -> Vec<DVec2> {
    let (length, across) = (from.distance(to), (to - from).normalize_or_zero().perp());
    let bends = (length / (grain * seed.between(2.2, 3.4))).round().max(1.0);
    let (bow, pieces) = (seed.with(0).between(-0.14, 0.14) * length * swing / grain, (bends * 10.0) as i32);
    let swing = swing * 0.75 * (seed.with(1).fraction() - 0.5).signum();
    let at = |part: f64| {
        from.lerp(to, part) + across * (bow * libm::sin(PI * part) + swing * libm::sin(PI * bends * part))
    };
    let mut course: Vec<_> = (0..=pieces).map(|piece| at(f64::from(piece) / f64::from(pieces))).collect();
    // It runs on through any scenery beyond the arena.
    course.insert(0, from * 1.6);
    course.extend((to != DVec2::ZERO).then_some(to * 1.6));
    course
}
