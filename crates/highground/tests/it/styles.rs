//! The carved meshes of the blended and facets styles, and their levels of detail.

use std::f32::consts::FRAC_PI_4;

use highground::glam::{Vec2, Vec3Swizzles};
use highground::map::{Lattice, Seed};
use highground::mesh::{Chunk, ChunkSize, Fineness, GroundDetail, Mesh, blended_mesh, facets_mesh};
use highground::prelude::*;

use crate::meshes::{assert_closed, chunks};
use crate::random::for_seeds;
use crate::text_maps::pathing;

type Mesher = fn(&Map, Chunk, Fineness) -> Mesh<GroundDetail>;

const FINENESSES: [Fineness; 3] = [Fineness::Near, Fineness::Middle, Fineness::Far];

pub fn showcase() -> Map {
    let mut layout = Layout::new(128, 128);
    layout.level_height = 2.5.into();
    let mut document = Document::new(Map::new(layout).unwrap());
    Script::parse(include_str!("../../../../demo/showcase.jsonl")).unwrap().run(&mut document).unwrap();
    document.map().clone()
}

fn assert_any_mix_is_closed(map: &Map, size: ChunkSize, seed: Seed) {
    for mesher in [blended_mesh as Mesher, facets_mesh] {
        let chunks = size.over(map.layout(), map.layout().cells()).zip(0..);
        let fineness = |index: i32| FINENESSES[seed.with(index).bits() as usize % FINENESSES.len()];
        assert_closed(map, chunks.map(|(chunk, index)| mesher(map, chunk, fineness(index))));
    }
}

#[test]
fn chunks_of_any_levels_of_detail_meet_without_a_crack() {
    for_seeds(40, |dice| {
        let map = dice.ground();
        assert_any_mix_is_closed(&map, ChunkSize::Small, Seed::new(map.to_bytes().len() as u64));
    });
    let map = showcase();
    for size in [ChunkSize::Small, ChunkSize::Usual, ChunkSize::Large] {
        assert_any_mix_is_closed(&map, size, Seed::new(size as u64));
    }
}

/// The highest triangle over each point of a grid with `per_metre` points along a metre, row by row.
fn seen_from_above(map: &Map, mesher: Mesher, fineness: Fineness, per_metre: f32) -> Vec<(Vec2, f32)> {
    let size = (map.layout().extent().to_vec2() * per_metre).as_ivec2();
    let place = |x: i32, z: i32| (Vec2::new(x as f32, z as f32) + 0.5) / per_metre;
    let mut seen: Vec<_> =
        (0..size.x * size.y).map(|index| (place(index % size.x, index / size.x), f32::MIN)).collect();
    for corners in chunks(map).flat_map(|chunk| mesher(map, chunk, fineness).triangles().collect::<Vec<_>>())
    {
        let [a, b, c] = corners.map(|corner| corner.xz());
        let (area, [from, to]) = (
            (c - a).perp_dot(b - a),
            [a.min(b).min(c), a.max(b).max(c)].map(|at| (at * per_metre).as_ivec2()),
        );
        for (x, z) in (from.y.max(0)..=to.y.min(size.y - 1))
            .flat_map(|z| (from.x.max(0)..=to.x.min(size.x - 1)).map(move |x| (x, z)))
        {
            let (at, highest) = &mut seen[(z * size.x + x) as usize];
            let shares = [(b, c), (c, a), (a, b)].map(|(from, to)| (to - *at).perp_dot(from - *at) / area);
            if area > 1e-6 && shares.iter().all(|&share| share > -1e-4) {
                *highest =
                    highest.max(shares.iter().zip(corners).map(|(share, corner)| share * corner.y).sum());
            }
        }
    }
    seen
}

fn assert_near_surface(map: &Map, seen: Vec<(Vec2, f32)>, tolerance: f32) {
    let errors = seen.into_iter().map(|(at, height)| (at, height - map.surface().height(at).unwrap()));
    let astray: Vec<_> = errors.filter(|(_, error)| error.abs() >= tolerance).take(40).collect();
    assert!(astray.is_empty(), "{tolerance} m or more away: {astray:.2?}");
}

#[test]
fn where_units_walk_the_nearest_mesh_keeps_to_the_surface() {
    let map = showcase();
    let pathing = pathing(&map);
    // A walkable pathing cell can touch a wall with a corner, but a unit stands at its centre or has a radius.
    let has_room = |at: Vec2| {
        (0..8).all(|turn| pathing.is_walkable(at + Vec2::from_angle(turn as f32 * FRAC_PI_4) * 0.49))
    };
    for (mesher, tolerance) in [(blended_mesh as Mesher, 0.05), (facets_mesh, 0.25)] {
        let mut seen = seen_from_above(&map, mesher, Fineness::Near, 3.0);
        seen.retain(|&(at, _)| has_room(at));
        assert!(seen.len() > map.layout().sites(Lattice::Texels(4)).area());
        assert_near_surface(&map, seen, tolerance);
    }
}

#[test]
fn coarser_levels_have_far_fewer_triangles_and_much_the_same_ground() {
    let map = showcase();
    let [near, middle, far] = FINENESSES.map(|fineness| {
        chunks(&map).map(|chunk| blended_mesh(&map, chunk, fineness).indices.len()).sum::<usize>()
    });
    assert!(middle * 2 < near && far * 4 < near, "{near} {middle} {far}");
    let pathing = pathing(&map);
    for (fineness, tolerance) in [(Fineness::Middle, 0.25), (Fineness::Far, 0.6)] {
        let mut seen = seen_from_above(&map, blended_mesh, fineness, 1.0);
        seen.retain(|&(at, _)| pathing.is_walkable(at));
        assert_near_surface(&map, seen, tolerance);
    }
}
