use std::collections::{HashMap, HashSet};

use highground::glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use highground::map::surface::CellKind;
use highground::map::{Lattice, Site};
use highground::mesh::{Chunk, ChunkCollider, ChunkSize, Collision};
use highground::prelude::*;

use crate::random::{Dice, for_seeds};
use crate::random_actions::apply;
use crate::text_maps::{after, flat, levels};

/// All its triangles, with the height field's cells split along one diagonal or the other.
fn triangles(collider: &ChunkCollider, is_flipped: bool) -> Vec<[Vec3; 3]> {
    let field = &collider.height_field;
    let vertex = |column: usize, row: usize| {
        let at = field.origin + vec2(column as f32, row as f32) * field.spacing;
        vec3(at.x, field.heights[row * field.columns + column], at.y)
    };
    let kept = field.is_left_out.iter().enumerate().filter(|(_, is_left_out)| !**is_left_out);
    let halves = kept.flat_map(|(index, _)| {
        let (column, row) = (index % (field.columns - 1), index / (field.columns - 1));
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(x, z)| vertex(column + x, row + z));
        if is_flipped { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
    });
    let position = |index: u32| Vec3::from(collider.positions[index as usize]);
    halves.chain(collider.indices.iter().map(|corners| corners.map(position))).collect()
}

fn all_triangles(map: &Map, is_flipped: bool) -> Vec<[Vec3; 3]> {
    let collision = Collision::new(map, ChunkSize::Small);
    collision.iter().flat_map(|(_, collider)| triangles(collider, is_flipped)).collect()
}

fn ground_with_holes(dice: &mut Dice) -> Map {
    let mut map = dice.ground();
    let odds = dice.pick(&[0.0, 0.03]);
    map.update(&layers::HOLE, map.layout().cells(), |_, _| dice.chance(odds)).unwrap();
    map
}

fn cells_at(map: &Map, at: Vec2) -> impl Iterator<Item = Cell> {
    map.layout().cells_around(at.into(), Fixed::from_raw(1)).sites()
}

#[test]
fn the_shapes_are_open_only_at_holes_and_the_edge_of_the_map() {
    for_seeds(100, |dice| {
        let map = ground_with_holes(dice);
        let triangles = all_triangles(&map, dice.chance(0.5));
        let bits = |at: Vec3| (at + 0.0).to_array().map(f32::to_bits);
        let corners: HashSet<_> = triangles.as_flattened().iter().map(|&at| bits(at)).collect();
        // Each edge must be run through once in each direction. Triangles can halve the side of a field's cell.
        let mut balance = HashMap::<[[u32; 3]; 2], i32>::new();
        for [from, to] in triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]) {
            let middle = Some(from.midpoint(to)).filter(|&at| corners.contains(&bits(at)));
            let stops: Vec<_> = [from].into_iter().chain(middle).chain([to]).map(bits).collect();
            for &[a, b] in stops.array_windows() {
                *balance.entry([a.min(b), a.max(b)]).or_default() += if a < b { 1 } else { -1 };
            }
        }
        for (ends, _) in balance.into_iter().filter(|&(_, count)| count != 0) {
            let [from, to] = ends.map(|end| Vec3::from(end.map(f32::from_bits)));
            let has_no_ground = |cell| map.surface().cell(cell).is_none_or(|shape| shape.is_hole);
            assert!(cells_at(&map, from.midpoint(to).xz()).any(has_no_ground), "a gap from {from} to {to}");
        }
    });
}

#[test]
fn the_shapes_cover_the_ground_once_and_keep_as_close_to_the_surface_as_the_manual_says() {
    for_seeds(60, |dice| {
        let map = ground_with_holes(dice);
        let (surface, cell_size) = (map.surface(), map.layout().cell_size.to_f32());
        let mut area = 0.0;
        for [a, b, c] in all_triangles(&map, dice.chance(0.5)) {
            let normal = (b - a).cross(c - a);
            area += f64::from(normal.y.abs()) / 2.0;
            let at = a.lerp(b, dice.between(0.1, 0.9) as f32).lerp(c, dice.pick(&[0.02, 0.3]));
            // The surface rounds a point to 1/1024 m.
            let reach = 0.005 * cell_size + 0.001;
            if normal.y.abs() < 1e-4 * normal.length() {
                let step = normal.xz().normalize() * reach;
                let [front, back] = [step, -step].map(|step| surface.height(at.xz() + step));
                let (Some(front), Some(back)) = (front, back) else { continue };
                let margin = tolerance(&map, at.xz()) + 8.0 * reach;
                assert!(front < at.y + margin && back > at.y - margin, "no wall at {at}: {front} and {back}");
            } else {
                let steps =
                    [0, 1, 2, 3, 4, 5, 6, 7].map(|turn| Vec2::from_angle(turn as f32 * 0.785) * reach);
                let heights: Vec<_> =
                    steps.iter().filter_map(|&step| surface.height(at.xz() + step)).collect();
                let margin = tolerance(&map, at.xz());
                assert!(
                    normal.y > 0.0
                        && heights.iter().any(|&height| height <= at.y + margin)
                        && heights.iter().any(|&height| height >= at.y - margin),
                    "no ground at {at}: {heights:?}"
                );
            }
        }
        let cells = map.layout().cells().sites().filter(|&cell| !surface.cell(cell).unwrap().is_hole).count();
        assert!(
            (area / f64::from(cell_size).powi(2) - cells as f64).abs() < 0.02,
            "{area} m² in {cells} cells"
        );
    });
}

/// 4 cm, or a sixteenth of the twist.
fn tolerance(map: &Map, at: Vec2) -> f32 {
    let twists = cells_at(map, at).filter_map(|cell| map.surface().cell(cell)).map(|shape| {
        let climb = if shape.kind == CellKind::Ramp { shape.level_height.to_f32() } else { 0.0 };
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|at| shape.fine[at].to_f32() + f32::from(shape.levels[at].0) * climb);
        (a - b - c + d).abs()
    });
    (twists.fold(0.0, f32::max) / 16.0).max(0.04)
}

#[test]
fn the_field_keeps_even_ground_and_straight_ramps_and_the_triangles_share_their_corners() {
    let mut map = levels(
        "2 2r 3r 3
         2 2r 3r 3
         2 2  3  3",
    );
    map.set(&layers::HOLE, Cell { x: 2, z: 0 }, true).unwrap();
    let collision = Collision::new(&map, ChunkSize::Usual);
    let (_, collider) = collision.iter().next().unwrap();
    let field = &collider.height_field;
    assert_eq!((field.columns, field.rows, field.spacing), (4, 3, 2.0));
    assert_eq!(field.heights, [4.0, 4.0, 6.0, 6.0].repeat(3));
    assert_eq!(field.is_left_out, [false, false, true, false, true, false]);
    let distinct: HashSet<_> = collider.positions.iter().map(|at| at.map(f32::to_bits)).collect();
    let used: HashSet<_> = collider.indices.as_flattened().iter().collect();
    assert_eq!([distinct.len(), used.len()], [collider.positions.len(); 2]);
}

/// Updates it, and checks the result and the chunks given against colliders that are built afresh.
fn assert_follows(collision: &mut Collision, map: &Map, size: ChunkSize) {
    let before = collision.clone();
    let given = collision.update(map);
    // Loaded afresh, the map has cached nothing that could hide a change.
    let fresh = Collision::new(&Map::from_bytes(&map.to_bytes()).unwrap(), size);
    assert!(collision.iter().eq(fresh.iter()));
    let mut differing: Vec<_> = before.iter().chain(fresh.iter()).map(|(chunk, _)| chunk).collect();
    differing.retain(|&chunk| before.get(chunk) != fresh.get(chunk));
    differing.sort();
    differing.dedup();
    assert_eq!(given, differing);
}

#[test]
fn after_any_action_or_undo_updated_equals_rebuilt_and_the_chunks_given_are_those_that_differ() {
    for_seeds(40, |dice| {
        let mut document = Document::new(dice.map());
        let mut collision = Collision::new(document.map(), ChunkSize::Small);
        for _ in 0..30 {
            match dice.below(6) {
                0 => _ = document.undo().unwrap(),
                1 | 2 => dice.change_by_hand(&mut document),
                _ => {
                    let action = dice.action(&document);
                    apply(&mut document, &action);
                }
            }
            assert_follows(&mut collision, document.map(), ChunkSize::Small);
        }
    });
}

#[test]
fn a_ramp_on_the_border_of_a_chunk_changes_the_walls_of_the_next() {
    let mut map = flat(32, 4);
    let vertices = map.layout().sites(Lattice::Vertices);
    map.update(&layers::LEVEL, vertices, |at, _| Level(if at.z < 2 { 2 } else { 3 })).unwrap();
    map.update(&layers::RAMP, vertices, |at, _| at.x == 16).unwrap();
    let mut collision = Collision::new(&map, ChunkSize::Small);
    map.update(&layers::RAMP, vertices, |at, _| at.x == 15 || at.x == 16).unwrap();
    assert_eq!(collision.clone().update(&map).len(), 2);
    assert_follows(&mut collision, &map, ChunkSize::Small);
}

#[test]
fn only_what_moves_the_ground_gives_chunks_and_only_its_own() {
    let hilly = after(&flat(128, 128), r#"{"tool":"height.noise","at":[96,96],"brush":{"radius":20}}"#);
    let given = |line: &str| Collision::new(&hilly, ChunkSize::Usual).update(&after(&hilly, line));
    let own = [Chunk::holding(hilly.layout(), [96.0, 96.0].into())];
    for (tools, chunks) in [
        (&["cliff.raise", "height.raise", "ground.hole"][..], &own[..]),
        (&["paint.layer", "tree.place", "decor.place", "water.paint", "pathing.paint"], &[]),
    ] {
        for tool in tools {
            let line = format!(r#"{{"tool":"{tool}","at":[96,96]}}"#);
            assert!(after(&hilly, &line) != hilly, "{tool} did nothing");
            assert_eq!(given(&line), chunks, "{tool}");
        }
    }
    assert_eq!(given(r#"{"tool":"road.draw","at":[[84,96],[108,96]]}"#), own);
    assert_eq!(given(r#"{"tool":"road.draw","at":[[20,20],[40,20]]}"#), []);
}

#[test]
fn a_resize_gives_the_chunks_that_come_go_or_are_cut() {
    let (large, small) = (flat(96, 32), flat(40, 32));
    let chunks = [0, 1, 2].map(|column| {
        let corner = large.layout().position(Lattice::Texels(1), [0, 0].offset(32 * column, 0));
        Chunk::holding(large.layout(), corner.into())
    });
    let mut collision = Collision::new(&large, ChunkSize::Usual);
    assert_eq!(collision.update(&small), chunks[1..]);
    let columns = chunks.map(|chunk| collision.get(chunk).map(|collider| collider.height_field.columns));
    assert_eq!(columns, [Some(33), Some(9), None]);
    assert_eq!(collision.update(&large), chunks[1..]);
    assert_eq!(collision.update(&large), []);
}

#[test]
fn it_can_be_shared_between_threads() {
    let collision = Collision::new(&flat(64, 64), ChunkSize::Usual);
    let (clone, count) = (collision.clone(), || collision.iter().count());
    assert_eq!(std::thread::scope(|scope| scope.spawn(count).join().unwrap()), 4);
    assert_eq!(std::thread::spawn(move || clone.iter().count()).join().unwrap(), 4);
}
