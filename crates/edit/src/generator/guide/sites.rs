//! The bases that a map has, and places for new ones on land that is already made.

use glam::DVec2;
use highground_map::{Map, Rect, Seed};
use highground_nav::Pathing;

use super::BaseSite;
use crate::EditError;
use crate::generator::Setting;
use crate::generator::plan::Role;
use crate::generator::stages::bases::{fits, hall_offset};
use crate::ground::bases::is_marker;

/// Metres between bases, at least.
const APART: f64 = 44.0;
/// The most places that are tried along a side of the map.
const TRIED: f64 = 128.0;

/// All starts, and then the base markers that have none on them.
pub(in crate::generator) fn bases_on(setting: &Setting, map: &Map) -> Vec<BaseSite> {
    let starts = map.objects().starts().map(|(_, _, start)| (start, Role::Main));
    let landmarks = map.objects().landmarks().map(|(_, object)| object);
    let halls = landmarks.filter(|object| is_marker(object, "base")).map(|hall| (hall, Role::Expansion));
    let mut sites: Vec<BaseSite> = Vec::new();
    for (object, role) in starts.chain(halls) {
        let facing = object.yaw.turn(DVec2::Y);
        let at = setting.arena.place_of(object.position) - facing * hall_offset(setting);
        if sites.iter().all(|site| site.at.distance(at) > super::YARD) {
            sites.push(BaseSite { at, facing, role });
        }
    }
    sites
}

/// Mains far apart and high up, then expansions in the gaps; all where they can reach each other.
pub(super) fn choose(setting: &Setting, pathing: &Pathing, seed: Seed) -> Result<Vec<BaseSite>, EditError> {
    let (arena, players) = (&setting.arena, usize::from(setting.players));
    let mut free = candidates(setting, pathing);
    let (mut sites, mut taken) = (Vec::new(), Vec::<DVec2>::new());
    let wanted = players * (arena.area() / players as f64 / 7_000.0).clamp(1.0, 12.0) as usize;
    while taken.len() < wanted {
        let role = if taken.len() < players { Role::Main } else { Role::Expansion };
        let gap =
            |at: DVec2| taken.iter().map(|other| other.distance(at)).fold(arena.gap_to_twins(at), f64::min);
        let merit = |site: &&BaseSite| {
            let level = pathing.map().surface().level(arena.on_map(site.at).as_vec2()).unwrap_or_default();
            let luck = seed.with(site.at.x as i64).with(site.at.y as i64).between(0.9, 1.0);
            let spread = gap(site.at).min(2.0 * site.at.length() + APART);
            let height = if role == Role::Main { 1.0 + 0.2 * f64::from(level.0) } else { 1.0 };
            (spread * height * luck * 100.0) as i64
        };
        let suits = |site: &&BaseSite| {
            gap(site.at) >= APART
                && (role != Role::Main || taken.len() + arena.copies(site.at).len() <= players)
        };
        match free.iter().filter(suits).max_by_key(merit).copied() {
            Some(site) => {
                taken.extend(arena.copies(site.at).iter().map(|motion| motion.place(site.at)));
                free.retain(|other| other.at.distance(site.at) >= APART);
                sites.push(BaseSite { role, ..site });
            }
            None if role == Role::Main => {
                return Err(EditError::Invalid(format!(
                    "this land has no level places for {players} bases that reach each other and keep its symmetry"
                )));
            }
            None => break,
        }
    }
    Ok(sites)
}

/// The places where a base and its copies fit, on the piece of ground that has most of them.
fn candidates(setting: &Setting, pathing: &Pathing) -> Vec<BaseSite> {
    let (arena, [min, max]) = (&setting.arena, setting.arena.bounds());
    let step = ((max - min).max_element() / TRIED).max(4.0);
    let grid = Rect::new((min / step).as_ivec2().into(), (max / step).as_ivec2().into());
    let places = grid.sites().map(|[x, z]: [i32; 2]| DVec2::new(x.into(), z.into()) * step);
    let are_connected =
        |one, other| pathing.are_connected(arena.on_map(one).as_vec2(), arena.on_map(other).as_vec2());
    let sites = places
        .filter(|&at| at != DVec2::ZERO && arena.leads(at, &arena.motions) && arena.inset(at) > super::YARD)
        .map(|at| BaseSite { at, facing: -at.normalize(), role: Role::Expansion })
        .filter(|site| arena.motions.iter().all(|motion| are_connected(site.at, motion.place(site.at))))
        .filter(|site| fits(setting, pathing, site));
    let mut pieces: Vec<Vec<BaseSite>> = Vec::new();
    for site in sites {
        match pieces.iter_mut().find(|piece| are_connected(piece[0].at, site.at)) {
            Some(piece) => piece.push(site),
            None => pieces.push(vec![site]),
        }
    }
    pieces.into_iter().max_by_key(Vec::len).unwrap_or_default()
}
