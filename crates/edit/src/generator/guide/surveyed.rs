//! A guide for land that is already made: it keeps the bases, the ramps and the ways between them free.

use glam::{DVec2, Vec3Swizzles};
use highground_map::{Lattice, Map, ObjectKind, Rect, Seed, layers};
use highground_nav::{PathRequest, PathStatus, Pathing};

use super::{BaseSite, Guide, YARD, sites};
use crate::EditError;
use crate::field::Field;
use crate::generator::lines::{FAR, Outside, soft_min};
use crate::generator::motions::heading;
use crate::generator::plan::Role;
use crate::generator::{Setting, Stage};
use crate::ground::heights;
use crate::noise::Noise;

pub(in crate::generator) fn surveyed(setting: &Setting, map: &Map, seed: Seed) -> Result<Guide, EditError> {
    let (arena, pathing) = (&setting.arena, setting.pathing(map));
    let is_unsettled = setting.has(Stage::Bases) && map.objects().starts().next().is_none();
    let bases = if is_unsettled { sites::choose(setting, &pathing, seed)? } else { Vec::new() };
    let copies = bases.iter().flat_map(|site| {
        arena.copies(site.at).into_iter().map(|motion| BaseSite { at: motion.place(site.at), ..*site })
    });
    let all: Vec<_> = copies.chain(sites::bases_on(setting, map)).collect();

    let (mut lanes, mut tracks) = (Outside::new(arena), Outside::new(arena));
    for route in routes(setting, &pathing, &all) {
        lanes.add(&route, setting.taste.lane_width);
        tracks.add(&route, 0.0);
    }
    let (lanes, yards) = (lanes.finish(), yards(setting, map, &all));
    let free = arena.field(|vertex, _| lanes[vertex].min(yards[vertex]));
    let [waters, banks] = match setting.has(Stage::Water) {
        true => ponds(setting, map, &free, seed.with_text("ponds")),
        false => [-FAR, 0.0].map(|value| Field::filled(free.sites, value)),
    };
    let groves = Noise::new(seed.with_text("groves"), 44.0, 3);
    let woods = arena.field(|vertex, at| {
        let rim = 0.3 * (1.0 - arena.inset(at) / 14.0).clamp(0.0, 1.0);
        let grove = (arena.noise(&groves, at) + rim + 0.9 * setting.taste.groves - 0.22) * 24.0;
        soft_min(grove, f64::from(free[vertex].min(-waters[vertex]) - 2.0), 3.0) as f32
    });
    let crags = Field::filled(free.sites, -FAR);
    Ok(Guide {
        lanes,
        yards,
        tracks: tracks.finish(),
        crags,
        woods,
        waters,
        banks,
        bases,
        lookouts: Vec::new(),
        doors: Vec::new(),
        surroundings: Default::default(),
    })
}

/// From each main to the others, and from each other base to its two nearest.
fn routes(setting: &Setting, pathing: &Pathing, bases: &[BaseSite]) -> Vec<Vec<DVec2>> {
    let arena = &setting.arena;
    let mut routes = Vec::new();
    for from in bases.iter().filter(|site| arena.leads(site.at, &arena.exact)) {
        let mut others: Vec<_> = bases.iter().filter(|other| other.at != from.at).collect();
        others.sort_by_key(|other| (other.at.distance(from.at) * 100.0) as i64);
        let is_wanted =
            |&(rank, to): &(usize, &&BaseSite)| rank < 2 || (from.role, to.role) == (Role::Main, Role::Main);
        for (_, to) in others.iter().enumerate().filter(is_wanted) {
            let [from, to] = [from.at, to.at].map(|at| arena.on_map(at).as_vec2());
            // A wide unit keeps the line off the walls, where there is room for one.
            let paths = [2.4, 1.2, 0.0]
                .into_iter()
                .map(|radius| pathing.find_path(&PathRequest::new(from, to).radius(radius)));
            let waypoints =
                paths.into_iter().find(|path| path.status == PathStatus::Success).map(|path| path.waypoints);
            routes.extend(
                waypoints.map(|points| points.iter().map(|at| arena.place_of(at.xz().into())).collect()),
            );
        }
    }
    routes
}

/// Besides bases and ramps: water, roads, markers and bridges, which were put there on purpose.
fn yards(setting: &Setting, map: &Map, bases: &[BaseSite]) -> Field<f32> {
    let (arena, mut yards) = (&setting.arena, Outside::new(&setting.arena));
    bases
        .iter()
        .for_each(|site| yards.add(&[site.at], YARD + if site.role == Role::Main { 5.0 } else { 0.0 }));
    for (_, object) in map.objects().iter() {
        let deck = object.prototype().and_then(|id| setting.pack.prototype(id)?.1.deck);
        let radius = match (&object.kind, deck) {
            (ObjectKind::Marker(_), _) => 4.0,
            (_, Some(deck)) => (deck.half_size[1].to_f64() * object.scale()[2].to_f64() + 4.0) / arena.scale,
            _ => continue,
        };
        yards.add_once([arena.place_of(object.position); 2], radius);
    }
    let (vertices, ground) = (arena.vertices(), heights(map, arena.vertices()));
    let mut kept = Field::of(map, &layers::RAMP, vertices);
    map.read(&layers::WATER, vertices, |vertex, water| kept[vertex] |= water.height() > Some(ground[vertex]));
    map.surface().read_roads(Lattice::Vertices, vertices, |vertex| kept[vertex] = true);
    let is_inside =
        |vertex: [i32; 2]| Rect::of(vertex).grown(1).sites().all(|beside: [i32; 2]| kept.nearest(beside));
    for vertex in vertices.sites().filter(|&vertex| kept[vertex] && !is_inside(vertex)) {
        yards.add_once([arena.place_of_vertex(vertex); 2], 2.0);
    }
    let yards = yards.finish();
    arena.field(|vertex, _| if kept[vertex] { yards[vertex].min(-2.0) } else { yards[vertex] })
}

/// The waters and their banks: ponds on spare ground that lies on one level.
fn ponds(setting: &Setting, map: &Map, free: &Field<f32>, seed: Seed) -> [Field<f32>; 2] {
    let (arena, surface, [min, max]) = (&setting.arena, map.surface(), setting.arena.bounds());
    let ground_for_each = if setting.style.has_waterways() { 2_500.0 } else { 9_000.0 };
    let wanted = ((max - min).element_product() / ground_for_each).ceil() as usize;
    let (mut outlines, mut banks, mut placed) = (Outside::new(arena), Field::filled(free.sites, 0.0), 0);
    let mut is_taken = Field::filled(free.sites, false);
    for dart in 0..40 * wanted as i64 {
        if placed >= wanted {
            break;
        }
        let seed = seed.with(dart);
        let at = DVec2::new(seed.with(0).between(min.x, max.x), seed.with(1).between(min.y, max.y));
        let (radius, copies) = (seed.with(2).between(6.0, 11.0), arena.copies(at));
        // The frayed shore and its beach reach this far.
        let reach = radius + 5.0;
        let rings = (0..=6).flat_map(|ring| {
            (0..24).map(move |spoke| heading(15.0 * f64::from(spoke)) * f64::from(ring) / 6.0)
        });
        let around: Vec<_> = rings.map(|offset| at + offset * reach).collect();
        let mut probes = copies.iter().flat_map(|motion| around.iter().map(|&at| motion.place(at)));
        let level_at = |at| surface.level(arena.on_map(at).as_vec2());
        let is_spare = |probe| {
            let vertex = arena.on_grid(probe).round().as_ivec2().to_array();
            level_at(probe).is_some()
                && level_at(probe) == level_at(at)
                && free.nearest(vertex) > 0.0
                && !is_taken.nearest(vertex)
        };
        if arena.gap_to_twins(at) < 2.0 * reach || !probes.clone().all(is_spare) {
            continue;
        }
        let ground = probes.by_ref().filter_map(|at| surface.height(arena.on_map(at).as_vec2()));
        let bank = ground.fold(f32::MAX, f32::min);
        outlines.add(&[at], radius);
        for center in copies.iter().map(|motion| motion.place(at)) {
            for vertex in arena.vertices_between([center - reach, center + reach]).sites::<[i32; 2]>() {
                (banks[vertex], is_taken[vertex]) = (bank, true);
            }
        }
        placed += copies.len();
    }
    let (outlines, fray) = (outlines.finish(), Noise::new(seed, 15.0, 2));
    [arena.field(|vertex, at| (2.8 * arena.noise(&fray, at)) as f32 - outlines[vertex]), arena.evened(&banks)]
}
