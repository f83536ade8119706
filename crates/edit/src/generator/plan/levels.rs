//! How high each area lies. No way climbs more than one level, and a main overlooks all that touches it.

use highground_map::Seed;

use super::tiling::Near;
use super::{Plan, Role};
use crate::generator::Setting;
use crate::generator::style::Cover;
use crate::noise::Noise;

impl Plan {
    pub(super) fn choose_levels(&mut self, setting: &Setting, seed: Seed) {
        let leaders: Vec<_> = self.leaders().collect();
        self.wish_levels(setting, &leaders, seed);
        self.lower_to_single_steps(&leaders);
        for &area in &leaders {
            let beside = self.exits(area).map(|border| self.borders[border].beyond(area));
            let beside =
                beside.filter(|&other| self.areas[other].family != area).map(|other| self.areas[other].tier);
            let lowest =
                self.neighbors(area).map(|other| &self.areas[other]).filter(|other| other.role.is_open());
            let (foot, lowest) = (beside.min(), lowest.map(|other| other.tier).min());
            let tier = match self.areas[area].role {
                Role::Main | Role::Lookout if !self.has_ford(area) => foot.map_or(1, |tier| tier + 1),
                Role::Blocked(Cover::Water) => 0,
                Role::Blocked(_) => lowest.unwrap_or(0),
                _ => continue,
            };
            self.change(area, |area| area.tier = tier);
        }
        self.move_gates_onto_walls(setting);
    }

    fn has_ford(&self, area: usize) -> bool {
        self.exits(area).any(|border| self.borders[border].is_ford)
    }

    /// Neighbours tend to wish alike, so that they join into plateaus.
    fn wish_levels(&mut self, setting: &Setting, leaders: &[usize], seed: Seed) {
        let noise = Noise::new(seed, 5.0 * self.grain, 1);
        let height = |&index: &usize| {
            let area = &self.areas[index];
            let bonus = if area.role.is_base() { 0.15 } else { 0.0 };
            ((setting.arena.noise(&noise, area.middle) + bonus + 0.2 * seed.with(index as i64).fraction())
                * 1e6) as i64
        };
        let mut ranked: Vec<_> =
            leaders.iter().copied().filter(|&area| self.areas[area].role.is_open()).collect();
        ranked.sort_by_key(|area| -height(area));
        for (rank, &area) in ranked.iter().enumerate() {
            let part = (rank as f64 + 0.5) / ranked.len() as f64 / setting.taste.raised;
            let tier = match self.areas[area].role {
                _ if self.has_ford(area) => 0,
                Role::Natural => u8::from(seed.fraction() < setting.taste.raised + 0.25),
                Role::Lookout | Role::Main => 2,
                _ => u8::from(part < 1.0) + u8::from(part < setting.taste.raised - 0.3),
            };
            self.change(area, |area| area.tier = tier);
        }
    }

    fn lower_to_single_steps(&mut self, leaders: &[usize]) {
        loop {
            let mut is_settled = true;
            for &area in leaders {
                let ceiling = self.ceiling(area);
                if self.areas[area].role.is_open() && self.areas[area].tier > ceiling {
                    self.change(area, |area| area.tier = ceiling);
                    is_settled = false;
                }
            }
            if is_settled {
                return;
            }
        }
    }

    /// The highest that an area may lie, as the others are now.
    fn ceiling(&self, area: usize) -> u8 {
        let by_ways = self.exits(area).map(|border| {
            let other = &self.areas[self.borders[border].beyond(area)];
            // Nothing that leads to a lookout is as high as it.
            if other.role == Role::Lookout && self.areas[area].role != Role::Lookout {
                other.tier.saturating_sub(1)
            } else {
                other.tier + 1
            }
        });
        let mains = self.neighbors(area).filter(|&other| self.areas[other].role == Role::Main);
        let by_mains =
            mains.filter(|_| self.areas[area].role != Role::Main).filter_map(|main| self.front(main));
        by_ways.chain(by_mains.map(|front| self.areas[front].tier)).min().unwrap_or(u8::MAX)
    }

    /// The nearby areas vote, which rounds the corners of plateaus.
    pub(in crate::generator) fn tier_among(&self, near: &[Near]) -> u8 {
        let votes_from = |tier: u8| -> f64 {
            let voters = near.iter().filter(|near| self.areas[near.area].tier >= tier);
            voters.map(|near| (1.0 - near.beyond / (0.52 * self.grain)).max(0.0).powi(2)).sum()
        };
        let half = votes_from(0) / 2.0;
        (1..).take_while(|&tier| votes_from(tier) > half).last().unwrap_or(0)
    }

    /// Rounding moves a wall off its border, so the gate of each ramp follows it.
    fn move_gates_onto_walls(&mut self, setting: &Setting) {
        const STEP: f64 = 0.5;
        let arena = &setting.arena;
        for family in self.ramps().map(|border| border.family).collect::<Vec<_>>() {
            let (gate, [one, other]) =
                (self.borders[family].gate, self.borders[family].areas.map(|area| &self.areas[area]));
            let way = (other.middle - one.middle).normalize_or_zero() * STEP;
            let tier = |at| self.tier_among(&self.tiling.nearest(arena, at));
            let steps = (0..(0.4 * self.grain / STEP) as i32).flat_map(|steps| [steps, -1 - steps]);
            let mut places = steps.map(|steps| gate + way * f64::from(steps));
            let wall = places
                .find(|&at| [tier(at), tier(at + way)] == [one.tier, other.tier])
                .map_or(gate, |at| at + way / 2.0);
            for border in self.borders[family..].iter_mut().take_while(|border| border.family == family) {
                border.gate = arena.motion_between(gate, border.gate).place(wall);
            }
        }
    }
}
