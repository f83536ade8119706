//! The design of a map, before there is any land: areas, what each is for, and the ways between them.
//!
//! Every choice is made for a whole family of copies at once.

mod borders;
mod graph;
mod levels;
mod rivers;
mod roles;
mod seats;
pub(super) mod tiling;

use glam::DVec2;
use highground_map::Seed;

pub(super) use self::borders::Border;
pub(super) use self::rivers::River;
use self::tiling::Tiling;
use super::Setting;
use super::style::Cover;

/// The least room around the middle of an area that a base needs.
const BASE_ROOM: f64 = 10.5;

/// What an area is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Main,
    Natural,
    Expansion,
    /// High ground that the players contest.
    Lookout,
    Field,
    Blocked(Cover),
}

impl Role {
    pub(super) fn is_base(self) -> bool {
        matches!(self, Self::Main | Self::Natural | Self::Expansion)
    }

    pub(super) fn is_open(self) -> bool {
        !matches!(self, Self::Blocked(_))
    }
}

#[derive(Clone)]
pub(super) struct Area {
    pub(super) middle: DVec2,
    /// How far it would reach if nothing pressed on it.
    radius: f64,
    /// From its middle to the nearest border.
    pub(super) room: f64,
    /// The first of its copies.
    pub(super) family: usize,
    pub(super) role: Role,
    /// Levels above the lowest.
    pub(super) tier: u8,
    /// Whether the map has a base here already, so that the middle must stay.
    pub(super) is_given: bool,
    pub(super) borders: Vec<usize>,
}

pub(super) struct Plan {
    pub(super) areas: Vec<Area>,
    pub(super) borders: Vec<Border>,
    pub(super) rivers: Vec<River>,
    pub(super) tiling: Tiling,
    /// The radius of an ordinary area.
    pub(super) grain: f64,
}

impl Plan {
    /// Around `given` bases if there are any. It can find no room, where another seed may.
    pub(super) fn draw(setting: &Setting, given: &[(DVec2, Role)], seed: Seed) -> Result<Self, String> {
        let share = setting.arena.area() / f64::from(setting.players);
        let grain = (19.0 * libm::pow(share / 32_768.0, 0.22)).max(11.0);
        let mut seats = seats::Seats::new(setting, grain, seed.with_text("seats"));
        if given.is_empty() {
            seats.seat_players()?;
        }
        given.iter().for_each(|&(at, role)| seats.take(at, role));
        let rivers = rivers::draw(setting, &seats.areas, grain, seed.with_text("rivers"));
        let areas = seats.filled(&rivers);
        let tiling = Tiling::new(&setting.arena, &areas, grain, seed.with_text("tiling"));
        let mut plan = Self { areas, borders: Vec::new(), rivers, tiling, grain };
        plan.measure(setting);
        plan.choose_roles(setting, share, !given.is_empty(), seed.with_text("roles"))?;
        plan.choose_levels(setting, seed.with_text("levels"));
        plan.choose_belts(setting, seed.with_text("belts"));
        Ok(plan)
    }

    /// One area of each family.
    pub(super) fn leaders(&self) -> impl Iterator<Item = usize> {
        (0..self.areas.len()).filter(|&area| self.areas[area].family == area)
    }

    /// One of each family of ways that climb.
    pub(super) fn ramps(&self) -> impl Iterator<Item = &Border> {
        self.border_leaders().into_iter().map(|border| &self.borders[border]).filter(|border| {
            let [one, other] = border.areas.map(|area| &self.areas[area]);
            border.is_open && one.role.is_open() && other.role.is_open() && one.tier != other.tier
        })
    }

    pub(super) fn with_role(&self, role: Role) -> Vec<usize> {
        (0..self.areas.len()).filter(|&area| self.areas[area].role == role).collect()
    }

    fn neighbors(&self, area: usize) -> impl Iterator<Item = usize> {
        self.areas[area].borders.iter().map(move |&border| self.borders[border].beyond(area))
    }

    /// Changes an area and its copies, which follow their leader in the list.
    fn change(&mut self, area: usize, change: impl Fn(&mut Area)) {
        let family = self.areas[area].family;
        self.areas[family..].iter_mut().take_while(|area| area.family == family).for_each(change);
    }

    fn change_border(&mut self, border: usize, change: impl Fn(&mut Border)) {
        let family = self.borders[border].family;
        self.borders[family..].iter_mut().take_while(|border| border.family == family).for_each(change);
    }

    fn border_leaders(&self) -> Vec<usize> {
        (0..self.borders.len()).filter(|&border| self.borders[border].family == border).collect()
    }
}
