//! The land that realises a plan.

use glam::DVec2;
use highground_map::{Level, Seed};

use super::{BaseSite, Guide, YARD, tracks};
use crate::field::Field;
use crate::generator::Setting;
use crate::generator::lines::{FAR, Outside, soft_max, soft_min};
use crate::generator::motions::heading;
use crate::generator::plan::tiling::Near;
use crate::generator::plan::{Plan, Role};
use crate::generator::style::Cover;
use crate::noise::Noise;

/// The radius of the ground that a ramp needs.
const RAMP_YARD: f64 = 7.0;
const BELT_CORE: f64 = 2.6;

/// Each vertex's levels above the lowest, and whether it is on a crag.
pub(in crate::generator) type Relief = Field<(u8, bool)>;

pub(in crate::generator) fn planned(setting: &Setting, plan: &Plan, seed: Seed) -> (Guide, Relief) {
    let arena = &setting.arena;
    let sites: Vec<_> = (0..plan.areas.len()).map(|area| site_in(setting, plan, area)).collect();
    let bases: Vec<_> = plan.leaders().map(|area| sites[area]).filter(|site| site.role.is_base()).collect();
    let [lanes, tracks] = tracks::lay(setting, plan, &sites);
    let (mut yards, mut commons, mut rivers) =
        (Outside::new(arena), Outside::new(arena), Outside::new(arena));
    for area in plan.leaders() {
        let (site, room) = (sites[area], plan.areas[area].room);
        match site.role {
            Role::Lookout => yards.add(&[site.at], 6.0),
            role if role.is_base() => {
                yards.add(&[site.at], YARD);
                commons.add(&[plan.areas[area].middle], room * if role == Role::Main { 0.85 } else { 0.6 });
            }
            _ => {}
        }
    }
    plan.ramps().for_each(|border| yards.add(&[border.gate], RAMP_YARD));
    for river in &plan.rivers {
        river.course.windows(2).for_each(|piece| rivers.add_once([piece[0], piece[1]], river.half_width));
    }
    let land = Land {
        setting,
        plan,
        lanes,
        yards: yards.finish(),
        commons: commons.finish(),
        has_scenery: !arena.is_exact(),
        rivers: rivers.finish(),
        fray: Noise::new(seed.with_text("fray"), 13.0, 2),
        swell: Noise::new(seed.with_text("swell"), 1.7 * plan.grain, 1),
        groves: Noise::new(seed.with_text("groves"), 2.0 * plan.grain, 2),
    };
    let spots = arena.field(|vertex, at| land.spot(vertex, at));
    let mains = plan.with_role(Role::Main).into_iter();
    let guide = Guide {
        lanes: land.lanes,
        yards: land.yards,
        tracks,
        crags: spots.map(|spot| spot.crag),
        woods: spots.map(|spot| spot.wood),
        waters: spots.map(|spot| spot.water),
        banks: Field::filled(spots.sites, arena.layout.height_of(Level(setting.floor)).to_f32()),
        bases,
        surroundings: Default::default(),
        doors: mains.flat_map(|main| plan.exits(main)).map(|border| plan.borders[border].gate).collect(),
        lookouts: plan
            .leaders()
            .map(|area| sites[area])
            .filter(|site| site.role == Role::Lookout)
            .map(|site| site.at)
            .collect(),
    };
    (guide, spots.map(|spot| (spot.tier, spot.crag > 0.0)))
}

/// A base stands back from the ways through its area, in the widest gap between the gates.
fn site_in(setting: &Setting, plan: &Plan, index: usize) -> BaseSite {
    let (area, leader) = (&plan.areas[index], plan.areas[index].family);
    if index != leader {
        let site = site_in(setting, plan, leader);
        let motion = setting.arena.motion_between(plan.areas[leader].middle, area.middle);
        return BaseSite { at: motion.place(site.at), facing: motion.place(site.facing), ..site };
    }
    let gates: Vec<_> = plan
        .exits(index)
        .map(|border| (plan.borders[border].gate - area.middle).normalize_or_zero())
        .collect();
    let outward = area.middle.normalize_or(DVec2::Y);
    let mut axes = setting.arena.axes();
    let ways = match axes.find(|axis| axis.perp_dot(area.middle).abs() < 0.5) {
        Some(axis) => vec![axis, -axis],
        None => (0..24).map(|way| heading(15.0 * f64::from(way))).collect(),
    };
    let exposure =
        |way: &DVec2| gates.iter().map(|gate| gate.dot(*way)).fold(-1.0, f64::max) - 0.25 * way.dot(outward);
    let behind =
        ways.into_iter().min_by(|one, other| exposure(one).total_cmp(&exposure(other))).unwrap_or(outward);
    let eagerness = match area.role {
        _ if area.is_given => 0.0,
        Role::Main => 0.4,
        role => 0.9 * f64::from(u8::from(role.is_base())),
    };
    let back = eagerness * (area.room - YARD - 0.5 * plan.belt_width(setting)).max(0.0);
    BaseSite { at: area.middle + behind * back, facing: -behind, role: area.role }
}

#[derive(Clone, Copy, Default)]
struct Spot {
    tier: u8,
    crag: f32,
    wood: f32,
    water: f32,
}

struct Land<'a> {
    setting: &'a Setting,
    plan: &'a Plan,
    lanes: Field<f32>,
    yards: Field<f32>,
    /// The ground around bases that is kept for building.
    commons: Field<f32>,
    has_scenery: bool,
    rivers: Field<f32>,
    fray: Noise,
    swell: Noise,
    groves: Noise,
}

impl Land<'_> {
    fn spot(&self, vertex: [i32; 2], at: DVec2) -> Spot {
        let (arena, plan, taste) = (&self.setting.arena, self.plan, &self.setting.taste);
        let (near, inset) = (plan.tiling.nearest(arena, at), arena.inset(at));
        let [fray, swell] = [&self.fray, &self.swell].map(|noise| arena.noise(noise, at));
        let [lane, yard, common, river] =
            [&self.lanes, &self.yards, &self.commons, &self.rivers].map(|field| f64::from(field[vertex]));
        let (ragged, rounding) = (3.2 * plan.plenty().min(1.3) * fray, 0.3 * plan.grain);
        let belt_width = plan.belt_width(self.setting) * (1.0 + 0.7 * swell);
        // Coves and spurs hide the straight edge.
        let frame = plan.frame_width(self.setting) * (1.0 + 2.0 * swell + 5.0 * swell.max(0.0).powi(2));
        let frame = frame.max(0.5) - inset;
        // What lies beyond the arena is scenery that no path may enter.
        let beyond = if taste.frame == Cover::Water { Cover::Water } else { Cover::Crag };
        let [crag, wood, water] = Cover::ALL.map(|cover| {
            let edge = if cover == taste.frame {
                frame
            } else if cover == beyond && self.has_scenery {
                -inset
            } else {
                -f64::from(FAR)
            };
            let mass = soft_min(
                soft_max(self.mass(&near, cover) + 1.0 + 0.3 * plan.grain * swell, edge, rounding) + ragged,
                yard,
                3.0,
            );
            // A belt gives way to a yard, but for the core that keeps it shut.
            let belt = self.belt(&near, cover, belt_width) + 0.6 * ragged;
            soft_max(mass, belt.min(yard.max(belt - belt_width + BELT_CORE)), 0.6 * rounding)
        });

        let mut tier = plan.tier_among(&near);
        let water = soft_min(soft_max(water, 4.0 * swell + 0.6 * ragged - river, rounding), yard - 1.0, 3.0);
        // Ways on the lowest level go through fords; higher ones must not be washed away.
        let water = if tier > 0 { water.min(lane) } else { water };
        let crag = soft_min(crag, lane, 3.0).min(0.5 - water);
        if water > 0.5 {
            tier = 0;
        } else if crag > 0.0 {
            let beside = near.iter().filter(|near| near.beyond < belt_width + 1.0);
            let step = 4.5 * plan.plenty().clamp(1.0, 2.0) * (1.0 - swell);
            let steps = u8::from(crag > step + 1.0) + u8::from(crag > 3.0 * step + 1.0);
            tier = beside.map(|near| plan.areas[near.area].tier).max().unwrap_or(tier) + 1 + steps;
        }
        // Groves keep to the rims of areas, where they frame them and get in nobody's way.
        let rim = 0.3 - 0.6 * (near[1].beyond.min(inset) / plan.grain).min(1.0);
        let grove = (arena.noise(&self.groves, at) + rim + 0.8 * taste.groves - 0.42) * plan.grain;
        let wood = wood.max(soft_min(grove + ragged, common.min(lane - 2.0), 3.0));
        let wood = soft_min(wood, lane, 2.0).min(yard).min(-1.5 - water);
        Spot { tier, crag: crag as f32, wood: wood as f32, water: water as f32 }
    }

    /// How far inside the areas with this cover a place is.
    fn mass(&self, near: &[Near], cover: Cover) -> f64 {
        let nearest = |is_covered: bool| {
            let alike = near
                .iter()
                .filter(|near| (self.plan.areas[near.area].role == Role::Blocked(cover)) == is_covered);
            alike.fold(2.0 * self.plan.grain, |least, near| {
                soft_min(least, near.beyond, 0.6 * self.plan.grain)
            })
        };
        nearest(false) - nearest(true)
    }

    /// How far inside the belts of this cover.
    fn belt(&self, near: &[Near], cover: Cover, half_width: f64) -> f64 {
        let has_belt = |one: &Near, other: &Near| {
            let mut borders =
                self.plan.areas[one.area].borders.iter().map(|&border| &self.plan.borders[border]);
            borders.any(|border| border.belt == Some(cover) && border.beyond(one.area) == other.area)
        };
        let second =
            (1..near.len()).find(|&second| near[..second].iter().any(|first| has_belt(first, &near[second])));
        second.map_or(f64::MIN, |second| half_width - near[second].beyond).max(-f64::from(FAR))
    }
}
