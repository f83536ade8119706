//! What each area is for, and which ways stay open.

use highground_map::Seed;

use super::{BASE_ROOM, Plan, Role};
use crate::generator::Setting;

/// Square metres of a player's share for each of their bases.
const GROUND_FOR_A_BASE: f64 = 5_600.0;

impl Plan {
    /// With `are_bases_given` it adds none, and makes do with the routes that they allow.
    pub(super) fn choose_roles(
        &mut self,
        setting: &Setting,
        share: f64,
        are_bases_given: bool,
        seed: Seed,
    ) -> Result<(), String> {
        self.shut_mains()?;
        let ways = self.ways_from(0);
        for area in self.leaders().filter(|&area| ways.distance(area).is_none()).collect::<Vec<_>>() {
            if self.areas[area].role.is_base() {
                return Err("no way leads to one of the bases".into());
            }
            self.block(setting, area, seed);
        }
        let routes = self.routes().len();
        if !are_bases_given {
            if routes < 2 * usize::from(setting.players - 1) {
                return Err("there is no room for two routes between opponents".into());
            }
            self.choose_expansions(setting, libm::pow(share / GROUND_FOR_A_BASE, 0.75) * 1.45 - 2.0, seed);
        }
        self.choose_lookouts(share, seed.with(0));
        self.block_fields(setting, routes, seed.with(1));
        self.shut_ways(setting, routes, seed.with(2));
        Ok(())
    }

    /// Leaves each main one way out, to its natural if it has one.
    fn shut_mains(&mut self) -> Result<(), String> {
        for main in self.leaders().filter(|&area| self.areas[area].role == Role::Main).collect::<Vec<_>>() {
            let merit = |&index: &usize| {
                let (border, beyond) = (&self.borders[index], self.borders[index].beyond(main));
                let is_shared =
                    self.neighbors(beyond).filter(|&area| self.areas[area].role == Role::Main).count() > 1;
                let role = self.areas[beyond].role;
                (role == Role::Natural, !is_shared, role.is_base(), (border.room * 100.0) as i64)
            };
            let leads_out = |&border: &usize| {
                !self.borders[border].is_ford
                    && self.areas[self.borders[border].beyond(main)].role != Role::Main
            };
            let exit = self.exits(main).filter(leads_out).max_by_key(merit).ok_or("a main has no way out")?;
            for border in self.areas[main].borders.clone() {
                let is_open = self.borders[border].family == self.borders[exit].family;
                self.change_border(border, |border| border.is_open = is_open);
            }
        }
        Ok(())
    }

    fn block(&mut self, setting: &Setting, area: usize, seed: Seed) {
        let cover = setting.taste.masses.draw(seed.with(area as i64));
        self.change(area, |area| area.role = Role::Blocked(cover));
    }

    fn fields(&self) -> Vec<usize> {
        let fronts: Vec<_> =
            self.with_role(Role::Main).into_iter().filter_map(|main| self.front(main)).collect();
        self.leaders()
            .filter(|area| self.areas[*area].role == Role::Field && !fronts.contains(area))
            .collect()
    }

    /// For each area, the walk from the nearest main and from the next.
    fn walks(&self) -> Vec<[f64; 2]> {
        let ways: Vec<_> = self.with_role(Role::Main).into_iter().map(|main| self.ways_from(main)).collect();
        let two_least = |area| {
            let walks = ways.iter().filter_map(|ways| ways.distance(area));
            walks.fold([1e9; 2], |[least, next]: [f64; 2], walk| [least.min(walk), next.min(least.max(walk))])
        };
        (0..self.areas.len()).map(two_least).collect()
    }

    /// A third base near home, and then others spread out, rather by the edge than in the middle.
    fn choose_expansions(&mut self, setting: &Setting, for_each_player: f64, seed: Seed) {
        let (walks, wanted) = (self.walks(), for_each_player * f64::from(setting.players));
        // From each area to the nearest base or copy of itself.
        let mut gaps: Vec<_> =
            self.areas.iter().map(|area| setting.arena.gap_to_twins(area.middle)).collect();
        let mut new_bases: Vec<_> =
            self.areas.iter().filter(|area| area.role.is_base()).map(|area| area.middle).collect();
        while (self.with_role(Role::Expansion).len() as f64) < wanted {
            for (gap, area) in gaps.iter_mut().zip(&self.areas) {
                *gap = new_bases.iter().map(|base| base.distance(area.middle)).fold(*gap, f64::min);
            }
            let is_third = self.with_role(Role::Expansion).is_empty();
            let merit = |&index: &usize| {
                let (at, apart) = (self.areas[index].middle, gaps[index]);
                let outer = -0.4 * setting.arena.inset(at).min(4.0 * self.grain);
                let luck = seed.with(index as i64).fraction() * self.grain * 0.6;
                let crowding = 6.0 * (2.3 * self.grain - apart).max(0.0);
                ((outer + luck - crowding + if is_third { -walks[index][0] } else { apart }) * 100.0) as i64
            };
            // A base on the centre could not be its own turned copy.
            let suits =
                |&area: &usize| self.areas[area].room >= BASE_ROOM && self.areas[area].middle.length() > 1.0;
            let Some(best) = self.fields().into_iter().filter(suits).max_by_key(merit) else { return };
            self.change(best, |area| area.role = Role::Expansion);
            new_bases =
                self.areas.iter().filter(|area| area.family == best).map(|area| area.middle).collect();
        }
    }

    /// Where two players arrive together, near the short way between them.
    fn choose_lookouts(&mut self, share: f64, seed: Seed) {
        let walks = self.walks();
        for _ in 0..1 + (share / 90_000.0).sqrt() as usize {
            let others: Vec<_> =
                self.with_role(Role::Lookout).iter().map(|&area| self.areas[area].middle).collect();
            let suits = |&index: &usize| {
                let area = &self.areas[index];
                area.room >= 6.5
                    && others.iter().all(|other| other.distance(area.middle) > 4.0 * self.grain)
                    && self.exits(index).any(|border| !self.borders[border].is_ford)
            };
            let fault = |&area: &usize| {
                let ([least, next], luck) =
                    (walks[area], seed.with(area as i64).fraction() * 3.0 * self.grain);
                ((next - least + 0.5 * (least + next) + luck) * 100.0) as i64
            };
            let Some(best) = self.fields().into_iter().filter(suits).min_by_key(fault) else { return };
            self.change(best, |area| area.role = Role::Lookout);
            for ford in self.exits(best).filter(|&border| self.borders[border].is_ford).collect::<Vec<_>>() {
                self.shut_if_spare(ford, self.routes().len());
            }
        }
    }

    /// Small fields and the centre go first, which bends the way between opponents.
    fn block_fields(&mut self, setting: &Setting, routes: usize, seed: Seed) {
        let mut fields = self.fields();
        fields.sort_by_key(|&index| {
            let (area, luck) = (&self.areas[index], seed.with(index as i64).fraction());
            let size = if area.middle.length() < 1.0 { 0.1 } else { area.room / self.grain };
            ((size + 1.4 * luck) * 1000.0) as i64
        });
        let mut left = setting.taste.blocked * self.areas.len() as f64;
        for area in fields {
            let is_blocked =
                |&other: &usize| !self.areas[other].role.is_open() || self.areas[other].family == area;
            // Near the hub of a pinwheel each mass stands alone, so that none grows arms.
            let is_hub = setting.arena.is_pinwheel && self.areas[area].middle.length() < 3.5 * self.grain;
            if left <= 0.0 || self.neighbors(area).filter(is_blocked).count() > if is_hub { 0 } else { 2 } {
                continue;
            }
            self.block(setting, area, seed.with(-1));
            if self.is_sound(routes) {
                left -= self.areas.iter().filter(|other| other.family == area).count() as f64;
            } else {
                self.change(area, |area| area.role = Role::Field);
            }
        }
    }

    /// Bases and lookouts keep few ways in, so that they can be held.
    fn shut_ways(&mut self, setting: &Setting, routes: usize, seed: Seed) {
        let mut borders = self.border_leaders();
        borders.sort_by_key(|&border| seed.with(border as i64).bits());
        for index in borders {
            let border = &self.borders[index];
            if !self.exits(border.areas[0]).any(|exit| exit == index) {
                continue;
            }
            let spare_exits = |area: usize| {
                let most = match self.areas[area].role {
                    Role::Natural | Role::Lookout => 3,
                    Role::Expansion => 2,
                    _ => 9,
                };
                self.exits(area).count() as i32 - most
            };
            let is_last = border.areas.iter().any(|&area| self.exits(area).count() <= 2);
            let chance = if border.is_ford { 0.3 } else { setting.taste.cuts };
            let is_unlucky = !is_last && seed.with(-1).with(index as i64).fraction() < chance;
            if is_unlucky || border.areas.iter().any(|&area| spare_exits(area) > 0) {
                self.shut_if_spare(index, routes);
            }
        }
    }

    fn shut_if_spare(&mut self, border: usize, routes: usize) {
        self.change_border(border, |border| border.is_open = false);
        if !self.is_sound(routes) {
            self.change_border(border, |border| border.is_open = true);
        }
    }
}
