//! Finished ramps: where a plan has them, or wherever terraces need joining.

use glam::{DVec2, Vec2};
use highground_map::{Fixed, Lattice, Level, Map, MapError, Seed, Vertex, layers};
use highground_nav::{Movement, PathRequest, PathStatus};

use super::{strewing, write};
use crate::field::Field;
use crate::generator::Setting;
use crate::generator::attempt::Failure;
use crate::generator::motions::Motion;
use crate::generator::plan::{Plan, Role};
use crate::ground::flight::{Direction, Flight, Wall};
use crate::nearby::Nearby;
use crate::{Action, View};

/// Straight and diagonal ramps of these widths differ least from each other.
const NARROW: f64 = 6.0;
const USUAL: f64 = 8.0;
const WIDE: f64 = 10.0;
/// Metres along the ground for each one climbed. Any gentler, and the ends of a ramp could be built on.
const RUN: f64 = 2.4;
/// Metres from a wall to where the ground must be open.
const LANDING: f64 = 8.0;
/// Metres of detour that make a ramp worth having.
const DETOUR: f64 = 90.0;

pub(in crate::generator) fn cut_planned(
    setting: &Setting,
    plan: &Plan,
    map: &mut Map,
) -> Result<(), Failure> {
    let mut cuts = Cuts::new(setting, map);
    for border in plan.ramps() {
        let [one, other] = border.areas.map(|area| &plan.areas[area]);
        let width = match border.room {
            room if room < 6.5 => NARROW,
            room if room < 8.5 || one.role == Role::Main || other.role == Role::Main => USUAL,
            _ => WIDE,
        };
        let low = Level(setting.floor + one.tier.min(other.tier));
        for motion in setting.arena.loose_copies(border.gate) {
            // A large map can do without one of its many ramps, and the checks tell if it cannot.
            cuts.cut(map, motion.place(border.gate), width, low);
        }
    }
    Ok(cuts.finish(map)?)
}

/// Puts a ramp wherever a wall of one level has room on both sides, and the way around it is long.
pub(in crate::generator) fn join_terraces(
    setting: &Setting,
    map: &mut Map,
    seed: Seed,
) -> Result<(), Failure> {
    let (arena, pathing) = (&setting.arena, setting.pathing(map));
    let (mut cuts, detour) = (Cuts::new(setting, map), (DETOUR * arena.scale) as f32);
    let mut crossings = strewing::places(arena, 5.0, seed, |at, seed| {
        let wall = cuts.wall(map, at)?;
        let ends = [-1.0, 1.0].map(|way| arena.on_map(at + way * LANDING * wall.uphill()).as_vec2());
        let room = ends.map(|end| f64::from(pathing.clearance(end, Movement::Ground)) / arena.scale);
        let climbs = ends.map(|end| map.surface().level(end)) == wall.levels().map(Some);
        let merit = room[0].min(room[1]).min(LANDING - 2.0) + seed.fraction();
        (climbs && merit > 4.5).then_some((merit, ends, wall.levels()[0]))
    });
    crossings.sort_by(|(_, one), (_, other)| other.0.total_cmp(&one.0));
    let is_near = |from: Vec2, to: Vec2| {
        let request = PathRequest::new(from, to).allow_partial(false);
        let walk = || Some(pathing.find_path(&request)).filter(|path| path.status == PathStatus::Success);
        from.distance(to) < detour && walk().is_some_and(|path| path.length < detour)
    };
    let mut made = Nearby::<[Vec2; 2]>::new(detour.into());
    for (at, (_, [foot, top], low)) in crossings {
        let is_served = made
            .around(top.as_dvec2())
            .any(|ends| is_near(top, ends[1]) && pathing.are_connected(foot, ends[0]));
        if is_served
            || is_near(foot, top)
            || !arena.loose_copies(at).iter().all(|motion| cuts.cut(map, motion.place(at), NARROW, low))
        {
            continue;
        }
        let copy = |motion: &Motion| {
            [foot, top].map(|end| arena.on_map(motion.place(arena.place_of(end.into()))).as_vec2())
        };
        arena.motions.iter().map(copy).for_each(|ends| made.add(ends[1].as_dvec2(), ends));
    }
    Ok(cuts.finish(map)?)
}

/// The layers that ramps change.
struct Cuts<'a> {
    setting: &'a Setting,
    action: Action,
    levels: Field<Level>,
    flags: Field<bool>,
    heights: Field<Fixed>,
    is_cut: Field<bool>,
}

impl<'a> Cuts<'a> {
    fn new(setting: &'a Setting, map: &Map) -> Self {
        let vertices = setting.arena.vertices();
        Self {
            setting,
            action: Action::new("cliff.stair"),
            levels: Field::of(map, &layers::LEVEL, vertices),
            flags: Field::of(map, &layers::RAMP, vertices),
            heights: Field::of(map, &layers::HEIGHT, vertices),
            is_cut: Field::filled(vertices, false),
        }
    }

    fn view<'b>(&'b self, map: &'b Map) -> View<'b> {
        View::new(map, &self.setting.pack, &self.action, &self.setting.twins, self.setting.twins[0])
    }

    fn wall(&self, map: &Map, at: DVec2) -> Option<Wall> {
        let arena = &self.setting.arena;
        Wall::nearest(self.view(map), arena.on_map(at), 4.0 * arena.scale, Direction::Any)
    }

    /// Makes a ramp and its exact copies, and says whether there was a wall of one level above `low` for it.
    fn cut(&mut self, map: &Map, at: DVec2, width: f64, low: Level) -> bool {
        let (arena, climbs) = (&self.setting.arena, [low, Level(low.0.saturating_add(1))]);
        let Some(wall) = self.wall(map, at).filter(|wall| wall.levels() == climbs) else { return false };
        let size = [width * arena.scale, RUN * map.layout().level_height.to_f64()];
        let flight = Flight::new(self.view(map), &wall, arena.on_map(at), size);
        let change = |vertex| {
            Some((vertex, flight.level(vertex)?, flight.is_ramp(vertex)?, flight.fine_height(vertex, true)?))
        };
        let changes: Vec<(Vertex, _, _, _)> = flight.vertices().sites().filter_map(change).collect();
        for motion in arena.grid_motions(Lattice::Vertices) {
            for &(vertex, level, is_ramp, height) in &changes {
                let vertex = motion.site(vertex);
                if self.levels.sites.contains(vertex) {
                    (self.levels[vertex], self.heights[vertex], self.is_cut[vertex]) = (level, height, true);
                    self.flags[vertex] |= is_ramp;
                }
            }
        }
        true
    }

    /// Where the copies of a ramp on an axis overlap they must agree. All else stays as it was, symmetric or not.
    fn finish(self, map: &mut Map) -> Result<(), MapError> {
        let (arena, vertices) = (&self.setting.arena, self.levels.sites);
        let own = |vertex| (self.levels[vertex], self.flags[vertex], self.heights[vertex]);
        let even = arena.field(|vertex, _| own(vertex));
        let all = Field::par_from_fn(
            vertices,
            |vertex| if self.is_cut[vertex] { even[vertex] } else { own(vertex) },
        );
        write(map, &layers::LEVEL, &all.map(|(level, ..)| level))?;
        write(map, &layers::RAMP, &all.map(|(_, flag, _)| flag))?;
        write(map, &layers::HEIGHT, &all.map(|(.., height)| height))
    }
}
