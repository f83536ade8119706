//! One try at a map: the stages in their order, and the verdict.

use std::cell::LazyCell;

use glam::{DVec2, Vec2};
use highground_map::pack::{Effect, Footprint, FootprintShape};
use highground_map::{Map, MapError, Object, Seed};
use highground_nav::Pathing;
use highground_nav::analysis::Analysis;

use super::Setting;
use super::guide::{self, Guide};
use super::plan::Plan;
use super::stages::{self, Stage, bases, cliffs, decor, grass, hills, paint, ramps, trees, water};
use crate::checks::{Checks, Finding, Severity};
use crate::{EditError, Progress};

/// For turns that the grid cannot follow.
const LEAST_FAIRNESS: f64 = 0.8;

pub(super) enum Failure {
    /// Another seed may do.
    Unlucky(String),
    Refused(EditError),
}

impl From<EditError> for Failure {
    fn from(error: EditError) -> Self {
        Self::Refused(error)
    }
}

impl From<MapError> for Failure {
    fn from(error: MapError) -> Self {
        Self::Refused(error.into())
    }
}

pub(super) fn attempt(
    setting: &Setting,
    mut map: Map,
    seed: Seed,
    progress: &Progress,
) -> Result<Map, Failure> {
    progress.report(0.0)?;
    let before = map.clone();
    let guide = shape_land(setting, &mut map, seed)?;
    let later: [(Stage, stages::Run); 8] = [
        (Stage::Hills, hills::raise),
        (Stage::Erosion, hills::erode),
        (Stage::Water, water::dig),
        (Stage::Bases, bases::found),
        (Stage::Trees, trees::plant),
        (Stage::Decor, decor::place),
        (Stage::Paint, paint::cover),
        (Stage::Grass, grass::sow),
    ];
    // Paint is much of the work, and unless it acts on pathing it cannot change the verdict.
    let is_paint_harmless = setting.pack.tileset_of(&map).layers.iter().all(|layer| layer.effect.is_none());
    let judged_after = if is_paint_harmless { Stage::Decor } else { Stage::Grass };
    for (index, (stage, run)) in later.into_iter().enumerate() {
        progress.report((index + 2) as f64 / 11.0)?;
        if stage == Stage::Paint && (setting.has(Stage::Cliffs) || setting.has(Stage::Ramps)) {
            cliffs::add_rims(setting, &before, &mut map)?;
        }
        if setting.has(stage) {
            run(setting, &guide, &mut map, seed.with_text(stage.name()))?;
        }
        if stage == judged_after && setting.is_whole() {
            judge(setting, &guide, [&before, &map])?;
        }
    }
    Ok(map)
}

/// The layout, cliffs and ramps. New cliffs bring their plan as the guide for all that follows.
fn shape_land(setting: &Setting, map: &mut Map, seed: Seed) -> Result<Guide, Failure> {
    if setting.has(Stage::Layout) {
        bases::remove_all(map);
    }
    if setting.has(Stage::Layout) || setting.has(Stage::Cliffs) {
        let given = guide::bases_on(setting, map).into_iter().filter(|_| !setting.is_new_design);
        let given: Vec<_> = given.map(|site| (site.at, site.role)).collect();
        let plan = Plan::draw(setting, &given, seed).map_err(Failure::Unlucky)?;
        let (guide, relief) = guide::planned(setting, &plan, seed);
        if setting.has(Stage::Layout) && !(setting.has(Stage::Cliffs) && setting.has(Stage::Bases)) {
            bases::sketch(setting, &guide, map, seed)?;
        }
        if setting.has(Stage::Cliffs) {
            cliffs::raise(setting, &relief, map)?;
            if setting.has(Stage::Ramps) {
                ramps::cut_planned(setting, &plan, map)?;
            }
            return Ok(guide);
        }
    }
    if setting.has(Stage::Ramps) {
        ramps::join_terraces(setting, map, seed)?;
    }
    Ok(guide::surveyed(setting, map, seed)?)
}

fn judge(setting: &Setting, guide: &Guide, [before, map]: [&Map; 2]) -> Result<(), Failure> {
    let pathing = setting.pathing(map);
    // Such as an unknown tileset, which no design can mend.
    let inherited = LazyCell::new(|| Checks::default().run(&setting.pathing(before)));
    let is_ours = |fault: &Finding| {
        fault.severity > Severity::Note && inherited.iter().all(|old| old.message != fault.message)
    };
    if let Some(fault) = Checks::default().run(&pathing).into_iter().find(is_ours) {
        return Err(Failure::Unlucky(fault.message));
    }
    if !are_mains_sealed(setting, guide, pathing.clone()) {
        return Err(Failure::Unlucky("a main has a way in beside its ramp".into()));
    }
    if !setting.arena.is_exact() {
        let analysis = Analysis::of(&pathing);
        if let Some(worst) = analysis.differences.first().filter(|_| analysis.fairness < LEAST_FAIRNESS) {
            return Err(Failure::Unlucky(worst.to_string()));
        }
    }
    Ok(())
}

/// With the ramps of the mains blocked, no start may reach another base.
fn are_mains_sealed(setting: &Setting, guide: &Guide, mut pathing: Pathing) -> bool {
    /// Wider than a main's ramp.
    const PLUG: f64 = 6.5;
    let arena = &setting.arena;
    let plug = Footprint::new(FootprintShape::Circle((PLUG * arena.scale).into()), Effect::Unwalkable);
    for &door in &guide.doors {
        pathing.add_footprint(plug, arena.on_map(door).as_vec2(), 0.0);
    }
    // From behind each hall, since on a crowded map the plug reaches the start itself.
    let behind = bases::hall_offset(setting) * arena.scale;
    let yard_of = |start: &Object| (start.position.to_dvec2() - start.yaw.turn(DVec2::Y) * behind).as_vec2();
    let objects = pathing.map().objects();
    let yards: Vec<_> = objects.starts().map(|(.., start)| yard_of(start)).collect();
    let marked = objects.landmarks().map(|(_, object)| object.position.to_vec2());
    let places: Vec<_> = marked.chain(yards.iter().copied()).collect();
    let is_own = |yard: Vec2, place: Vec2| f64::from(yard.distance(place)) < behind + 1.0;
    yards.iter().all(|&yard| {
        pathing.is_walkable(yard)
            && places.iter().all(|&place| is_own(yard, place) || !pathing.are_connected(yard, place))
    })
}
