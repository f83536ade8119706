use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use highground::glam::{DVec2, Vec2, Vec3Swizzles, vec3};
use highground::map::{Lattice, Rect, Site};
use highground::nav::{Flags, Path};
use highground::prelude::*;

use crate::random::{for_seeds, rich_pack};
use crate::text_maps::{flat, pathing, scripted};

/// The obvious pathfinder. Lengths are in pathing cells.
struct Oracle<'a> {
    pathing: &'a Pathing,
    radius: f64,
}

impl Oracle<'_> {
    /// From a place to the nearest blocked cell, if that is within a few cells.
    fn room_at(&self, at: DVec2) -> f64 {
        let nearby =
            Rect::of(at.floor().as_ivec2().to_array()).grown(self.radius as i32 + 1).sites::<Texel>();
        let blocked = nearby.filter(|&square| !self.pathing.flags(square).has(Flags::WALKABLE));
        blocked
            .map(|square| ((center(square) - at).abs() - 0.5).max(DVec2::ZERO).length())
            .fold(f64::MAX, f64::min)
    }

    fn fits(&self, square: Texel) -> bool {
        self.room_at(center(square)) >= self.radius.max(0.1)
    }

    fn distances_from(&self, start: Texel) -> HashMap<Texel, f64> {
        let (mut distances, mut open) = (HashMap::new(), BinaryHeap::from([Reverse((0u64, start))]));
        while let Some(Reverse((bits, at))) = open.pop() {
            if distances.contains_key(&at) {
                continue;
            }
            distances.insert(at, f64::from_bits(bits));
            for [x, z] in Rect::new([-1, -1], [2, 2]).sites::<[i32; 2]>() {
                if !distances.contains_key(&at.offset(x, z))
                    && [(x, z), (x, 0), (0, z)].iter().all(|&(x, z)| self.fits(at.offset(x, z)))
                {
                    let distance = f64::from_bits(bits) + f64::from(x * x + z * z).sqrt();
                    open.push(Reverse((distance.to_bits(), at.offset(x, z))));
                }
            }
        }
        distances
    }
}

fn center(square: Texel) -> DVec2 {
    DVec2::from(square.xz().map(f64::from)) + 0.5
}

/// Places along a path, at most `step` apart.
fn along(path: &Path, step: f32) -> Vec<Vec2> {
    let leg = |ends: &[highground::glam::Vec3]| {
        let (from, to) = (ends[0].xz(), ends[1].xz());
        let count = (from.distance(to) / step).ceil();
        (1..count as u32).map(move |index| from.lerp(to, index as f32 / count))
    };
    path.waypoints.windows(2).flat_map(leg).collect()
}

#[test]
fn a_path_is_as_short_as_dijkstra_s_and_the_unit_fits_all_along_it() {
    let tried = std::cell::Cell::new([0; 4]);
    for_seeds(400, |dice| {
        let map = dice.map();
        let (pathing, layout) = (Pathing::new(&map, rich_pack()), map.layout());
        let side = layout.cell_size.to_f64() / f64::from(layout.pathing_resolution);
        let oracle = Oracle { pathing: &pathing, radius: dice.pick(&[0.0, 0.0, 0.4, 0.9, 1.7]) };
        let [start, goals @ ..] = [0; 6]
            .map(|_| pathing.squares().size().map(|side| dice.below(side) as i32))
            .map(|[x, z]| Texel { x, z });
        let metres = |square| layout.position(Lattice::Texels(layout.pathing_resolution), square).as_vec2();
        let distances = oracle.distances_from(start);
        for goal in goals {
            let path = pathing.find_path(
                &PathRequest::new(metres(start), metres(goal)).radius((oracle.radius * side) as f32),
            );
            tried.update(|counts| {
                std::array::from_fn(|status| counts[status] + usize::from(status == path.status as usize))
            });
            let nearest = distances
                .keys()
                .map(|&square| center(square).distance(center(goal)))
                .fold(f64::MAX, f64::min);
            assert_eq!(path.status == PathStatus::InvalidStart, !oracle.fits(start));
            match path.status {
                PathStatus::InvalidStart => continue,
                PathStatus::Success => {
                    assert!((f64::from(path.grid_length) - distances[&goal] * side).abs() < 1e-3)
                }
                PathStatus::NoPath => {
                    assert!(nearest > 0.0 && center(start).distance(center(goal)) == nearest)
                }
                PathStatus::Partial => {
                    let short_by = f64::from(path.waypoints.last().unwrap().xz().distance(metres(goal)));
                    assert!(
                        nearest > 0.0 && (short_by - nearest * side).abs() < 0.01,
                        "{short_by}, {nearest}"
                    );
                }
            }
            assert!(path.length <= path.grid_length + 0.01);
            if oracle.radius == 0.0 {
                assert_eq!(
                    pathing.are_connected(metres(start), metres(goal)),
                    path.status == PathStatus::Success
                );
            }
            for at in along(&path, side as f32 / 5.0) {
                let room = oracle.room_at(at.as_dvec2() / side);
                assert!(room > 0.0 && room > oracle.radius - 0.15, "{at}: {room} for {}", oracle.radius);
            }
        }
    });
    assert!(tried.get().iter().all(|&count| count > 0), "{tried:?}");
}

#[test]
fn no_path_crosses_a_wall_at_any_resolution_or_margin() {
    for_seeds(200, |dice| {
        let map = dice.ground();
        let (pathing, layout) = (pathing(&map), map.layout());
        for _ in 0..10 {
            let path = pathing.find_path(&PathRequest::new(dice.place(&map), dice.place(&map)));
            let places = along(&path, layout.cell_size.to_f32() / 100.0);
            let heights: Vec<_> = places.iter().map(|&at| map.surface().height(at).unwrap()).collect();
            for (pair, at) in heights.windows(2).zip(&places) {
                assert!(
                    (pair[0] - pair[1]).abs() < layout.level_height.to_f32() / 4.0,
                    "a step of {pair:?} at {at}"
                );
            }
        }
    });
}

#[test]
fn without_the_ramp_there_is_no_way_up() {
    let plateau = r#"{"tool":"cliff.raise","at":[32,32],"brush":{"radius":10,"shape":"square"}}"#;
    let ramp = r#"{"tool":"cliff.ramp","at":[43,32],"brush":{"radius":2,"shape":"square"}}"#;
    let climb = PathRequest::new([60.5, 32.5], [32.5, 32.5]);

    let walled = pathing(&scripted(plateau));
    assert_eq!(walled.find_path(&climb).status, PathStatus::Partial);
    assert_eq!(walled.find_path(&climb.clone().allow_partial(false)).status, PathStatus::NoPath);

    let ramped = pathing(&scripted(&format!("{plateau}\n{ramp}")));
    assert_eq!(ramped.find_path(&climb).waypoints, [vec3(60.5, 4.0, 32.5), vec3(32.5, 6.0, 32.5)]);
    assert_eq!(
        [0.5, 1.1].map(|radius| ramped.find_path(&climb.clone().radius(radius)).status),
        [PathStatus::Success, PathStatus::Partial]
    );
}

#[test]
fn open_ground_is_crossed_in_one_line_between_any_two_points() {
    for_seeds(100, |dice| {
        let map = flat(20, 20);
        let [from, to] = [0, 1].map(|_| dice.place(&map).clamp(Vec2::ONE, Vec2::splat(39.0)));
        let path = pathing(&map).find_path(&PathRequest::new(from, to));
        assert_eq!(path.waypoints.iter().map(|at| at.xz()).collect::<Vec<_>>(), [from, to]);
    });
}

#[test]
fn odd_questions_get_a_status() {
    let pathing = pathing(&flat(8, 8));
    let status = |from: [f32; 2], to: [f32; 2], radius| {
        pathing.find_path(&PathRequest::new(from, to).radius(radius)).status
    };
    assert_eq!(status([3.0, 3.0], [3.0, 3.0], 0.0), PathStatus::Success);
    assert_eq!(status([0.0, 0.0], [16.0, 16.0], 0.0), PathStatus::Success);
    assert_eq!(status([3.0, 3.0], [1e30, -1e30], 0.0), PathStatus::Partial);
    assert_eq!(status([3.0, 3.0], [f32::NAN, 3.0], 0.0), PathStatus::NoPath);
    for (from, radius) in
        [([-1.0, 3.0], 0.0), ([f32::NAN, 3.0], 0.0), ([3.0, 3.0], 1e30), ([3.0, 3.0], f32::NAN)]
    {
        assert_eq!(status(from, [5.0, 5.0], radius), PathStatus::InvalidStart);
    }
}
