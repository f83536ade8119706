//! Walking the plan from area to area.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Plan, Role};

/// The shortest ways from one area to all that it reaches.
pub(in crate::generator) struct Ways {
    /// For each area, its distance in centimetres and the border by which it is entered.
    arrivals: Vec<Option<(u64, Option<usize>)>>,
}

impl Ways {
    pub(super) fn distance(&self, area: usize) -> Option<f64> {
        Some(self.arrivals[area]?.0 as f64 / 100.0)
    }

    /// The borders on the way back from an area, if it is reached.
    pub(in crate::generator) fn back_from(&self, plan: &Plan, mut area: usize) -> Option<Vec<usize>> {
        let mut borders = Vec::new();
        while let Some(border) = self.arrivals[area]?.1 {
            borders.push(border);
            area = plan.borders[border].beyond(area);
        }
        Some(borders)
    }
}

impl Plan {
    /// The borders through which units can leave an area.
    pub(in crate::generator) fn exits(&self, area: usize) -> impl Iterator<Item = usize> {
        self.areas[area].borders.iter().copied().filter(|&border| {
            let border = &self.borders[border];
            border.is_open && border.areas.iter().all(|&area| self.areas[area].role.is_open())
        })
    }

    pub(in crate::generator) fn ways_from(&self, area: usize) -> Ways {
        self.ways_avoiding(area, |_| false)
    }

    fn ways_avoiding(&self, from: usize, is_shut: impl Fn(usize) -> bool) -> Ways {
        let mut arrivals = vec![None; self.areas.len()];
        let mut waiting = BinaryHeap::from([Reverse((0, from, None))]);
        while let Some(Reverse((distance, area, by))) = waiting.pop() {
            if arrivals[area].is_some() {
                continue;
            }
            arrivals[area] = Some((distance, by));
            for index in self.exits(area).filter(|&border| !is_shut(border)) {
                let border = &self.borders[index];
                let metres: f64 =
                    border.areas.iter().map(|&end| self.areas[end].middle.distance(border.gate)).sum();
                if arrivals[border.beyond(area)].is_none() {
                    waiting.push(Reverse((
                        distance + (metres * 100.0) as u64,
                        border.beyond(area),
                        Some(index),
                    )));
                }
            }
        }
        Ways { arrivals }
    }

    /// The area that a main's ramp leads into.
    pub(super) fn front(&self, main: usize) -> Option<usize> {
        self.exits(main).next().map(|border| self.borders[border].beyond(main))
    }

    /// For each opponent of the first player, up to two routes between their fronts that share no other area. Each is
    /// the opponent's front, and the borders from there.
    pub(in crate::generator) fn routes(&self) -> Vec<(usize, Vec<usize>)> {
        let fronts: Vec<_> =
            self.with_role(Role::Main).into_iter().filter_map(|main| self.front(main)).collect();
        let Some((&home, others)) = fronts.split_first() else { return Vec::new() };
        let (ways, mut routes) = (self.ways_from(home), Vec::new());
        for &front in others.iter().filter(|&&front| front != home) {
            let Some(first) = ways.back_from(self, front) else { continue };
            let mut is_taken = vec![false; self.areas.len()];
            first
                .iter()
                .flat_map(|&border| self.borders[border].areas)
                .for_each(|area| is_taken[area] = true);
            (is_taken[home], is_taken[front]) = (false, false);
            let is_shut = |border: usize| {
                first[0] == border || self.borders[border].areas.iter().any(|&area| is_taken[area])
            };
            routes.extend(
                self.ways_avoiding(home, is_shut).back_from(self, front).map(|second| (front, second)),
            );
            routes.push((front, first));
        }
        routes
    }

    /// Whether the first main reaches every area that is not blocked, and its opponents by so many routes in all.
    pub(super) fn is_sound(&self, routes: usize) -> bool {
        let ways = self.ways_from(0);
        (0..self.areas.len()).all(|area| !self.areas[area].role.is_open() || ways.distance(area).is_some())
            && self.routes().len() >= routes
    }
}
