use std::collections::HashMap;

use highground::glam::{Vec3, Vec3Swizzles};
use highground::map::{Lattice, Rect, Water};
use highground::mesh::{
    Chunk, Distant, Fineness, GroundDetail, Mesh, Stale, blended_mesh, ground_mesh, minimap, stale_chunks,
    water_mesh,
};
use highground::prelude::*;

use crate::random::for_seeds;
use crate::text_maps::{flat, pathing, scripted};

pub fn chunks(map: &Map) -> impl Iterator<Item = Chunk> {
    Chunk::over(map.layout(), map.layout().cells())
}

/// Away from the map's outline, each edge is run through once in each direction, between the very same bits.
/// That rules out gaps, T-junctions and triangles that face the wrong way.
pub fn assert_closed(map: &Map, meshes: impl Iterator<Item = Mesh<GroundDetail>>) {
    let mut balance = HashMap::<[[u32; 3]; 2], i32>::new();
    for mesh in meshes {
        for [a, b, c] in mesh.triangles() {
            for ends in
                [[a, b], [b, c], [c, a]].map(|ends| ends.map(|end| (end + 0.0).to_array().map(f32::to_bits)))
            {
                *balance.entry([ends[0].min(ends[1]), ends[0].max(ends[1])]).or_default() +=
                    if ends[0] < ends[1] { 1 } else { -1 };
            }
        }
    }
    let extent = map.layout().extent().to_vec2();
    for (ends, _) in balance.into_iter().filter(|&(_, count)| count != 0) {
        let [from, to] = ends.map(|end| Vec3::from(end.map(f32::from_bits)).xz());
        let on_outline =
            (0..2).any(|axis| from[axis] == to[axis] && [0.0, extent[axis]].contains(&from[axis]));
        assert!(on_outline, "a crack from {from} to {to}");
    }
}

fn assert_plain_mesh_is_sound(map: &Map) {
    let meshes: Vec<_> = chunks(map).map(|chunk| ground_mesh(map, chunk)).collect();
    for mesh in &meshes {
        for ([a, b, c], corners) in mesh.triangles().zip(mesh.indices.chunks(3)) {
            let normal = Vec3::from(mesh.normals[corners[0] as usize]);
            let is_top = matches!(mesh.details[corners[0] as usize], GroundDetail::Top { .. });
            assert!(
                (b - a).cross(c - a).dot(if is_top { Vec3::Y } else { normal }) > 0.0,
                "{a} {b} {c} faces away"
            );
        }
    }
    assert_closed(map, meshes.into_iter());
}

#[test]
fn the_mesh_has_no_cracks_for_any_corner_levels_and_ramp_flags() {
    // Every way to give two neighbouring cells four levels, as ramps or cliffs, side by side and one over the other.
    for case in 0..4i32.pow(6) * 4 * 2 {
        let (mut map, is_upright) = (flat(5, 5), case >> 14 == 1);
        let area = Rect::new([1, 1], if is_upright { [3, 4] } else { [4, 3] });
        let place = |at: Vertex| if is_upright { [at.z - 1, at.x - 1] } else { [at.x - 1, at.z - 1] };
        map.update(&layers::LEVEL, area, |at, _| {
            Level([0, 2, 3, 5][(case >> (4 * place(at)[0] + 2 * place(at)[1]) & 3) as usize])
        })
        .unwrap();
        map.update(&layers::RAMP, area, |at, _| {
            place(at)[0] == 1 || case >> (12 + place(at)[0] / 2) & 1 == 1
        })
        .unwrap();
        assert_plain_mesh_is_sound(&map);
    }
}

#[test]
fn the_mesh_has_no_cracks_on_rough_maps_or_between_chunks() {
    for_seeds(100, |dice| assert_plain_mesh_is_sound(&dice.ground()));
}

#[test]
fn where_units_walk_on_an_ordinary_map_the_mesh_is_within_5_cm_of_the_surface() {
    let map = scripted(
        r#"{"tool":"height.raise","at":[[10,50],[40,44]],"brush":{"radius":7},"settings":{"amount":1.5}}
           {"tool":"cliff.raise","at":[[20,20],[40,34]],"brush":{"radius":11}}
           {"tool":"cliff.ramp","at":[[30,40],[50,40]],"brush":{"radius":8}}"#,
    );
    let pathing = pathing(&map);
    for [a, b, c] in chunks(&map).flat_map(|chunk| ground_mesh(&map, chunk).triangles().collect::<Vec<_>>()) {
        let is_top = (b - a).cross(c - a).y > 0.0;
        for at in [a * 0.49 + b * 0.49 + c * 0.02, a * 0.49 + c * 0.49 + b * 0.02, (a + b + c) / 3.0] {
            let error = map.surface().height(at.xz()).unwrap() - at.y;
            assert!(!is_top || !pathing.is_walkable(at.xz()) || error.abs() < 0.05, "{error} m at {at}");
        }
    }
}

#[test]
fn a_hole_has_no_ground_and_a_skirt_around_it() {
    let mut map = flat(3, 3);
    map.set(&layers::HOLE, Cell { x: 1, z: 1 }, true).unwrap();
    let mesh = ground_mesh(&map, chunks(&map).next().unwrap());
    let area = |axis: Vec3| {
        mesh.triangles().map(|[a, b, c]| (b - a).cross(c - a).dot(axis).max(0.0) / 2.0).sum::<f32>()
    };
    assert_eq!([area(Vec3::Y), area(Vec3::X)], [32.0, (6.0 + 2.0) * 7.0]);
}

#[test]
fn water_lies_at_its_height_and_bends_down_where_nothing_holds_it() {
    let map = scripted(r#"{"tool":"water.paint","at":[20,20],"settings":{"depth":1}}"#);
    let mesh = water_mesh(&map, chunks(&map).next().unwrap());
    assert!(mesh.details.contains(&1.0));
    for (&[x, y, z], &depth) in mesh.positions.iter().zip(&mesh.details) {
        assert!(
            (y - 4.0 - depth).abs() < 1e-5 && y <= 5.0 && (y < 4.0 || (x - 20.0).hypot(z - 20.0) < 7.5),
            "{x} {y} {z}"
        );
    }
}

#[test]
fn every_chunk_whose_mesh_changes_is_called_stale() {
    for_seeds(25, |dice| {
        let mut before = flat(70, 40);
        for _ in 0..40 {
            let mut after = before.clone();
            dice.change(&mut after);
            let stale = stale_chunks(&before, &after);
            // Loaded afresh, it has cached nothing that could hide a change.
            let fresh = Map::from_bytes(&after.to_bytes()).unwrap();
            for chunk in chunks(&after) {
                let stale = stale.get(&chunk).copied().unwrap_or_default();
                let shaped = if stale.ground { &after } else { &before };
                assert!(ground_mesh(shaped, chunk) == ground_mesh(&fresh, chunk));
                assert!(
                    blended_mesh(shaped, chunk, Fineness::Middle)
                        == blended_mesh(&fresh, chunk, Fineness::Middle)
                );
                let painted = if stale.paint { &after } else { &before };
                fresh.surface().read_weights(chunk.cells(after.layout()).finer(4), |texel, weights| {
                    assert_eq!(painted.surface().weights(texel), Some(weights));
                });
                assert!(stale.water || water_mesh(&before, chunk) == water_mesh(&after, chunk));
            }
            before = after;
        }
    });
}

#[test]
fn an_edit_makes_only_its_own_chunk_stale_and_paint_and_water_no_ground() {
    let stale_after = |tool: &str| {
        let mut document = Document::new(flat(256, 256));
        document.apply(&Action::new(tool).at([96.0, 96.0])).unwrap();
        let [Stale { ground, water, paint, objects, .. }] =
            stale_chunks(&flat(256, 256), document.map()).into_values().collect::<Vec<_>>()[..]
        else {
            panic!("{tool} should touch one chunk");
        };
        [ground, water, paint, objects].map(u8::from)
    };
    let tools = ["cliff.raise", "water.paint", "paint.layer", "tree.place"];
    assert_eq!(tools.map(stale_after), [[1, 1, 1, 1], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]);
}

#[test]
fn the_minimap_has_north_up_and_keeps_the_aspect() {
    let mut map = flat(32, 16);
    map.update(&layers::WEIGHTS, map.layout().sites(Lattice::Texels(1)), |_, old| old.with(3, 255)).unwrap();
    map.set(&layers::HOLE, Cell { x: 31, z: 15 }, true).unwrap();
    let (pack, picture) = (ContentPack::builtin(), minimap(&map, &ContentPack::builtin(), 64));
    assert_eq!((picture.width, picture.height), (64, 32));
    assert_eq!(picture.pixels[0][..3], pack.tilesets[0].layers[3].color);
    assert_eq!(picture.pixels[63][..3], pack.tilesets[0].layers[0].color);
    assert_eq!(picture.pixels[64 * 32 - 1], [0; 4]);
}

#[test]
fn an_updated_minimap_is_the_one_drawn_afresh() {
    let pack = crate::random::rich_pack();
    for_seeds(40, |dice| {
        let (mut map, size) = (dice.map(), dice.pick(&[3, 7, 40, 96, 200]));
        let mut picture = minimap(&map, &pack, size);
        for _ in 0..4 {
            let before = map.clone();
            dice.change(&mut map);
            picture.update_minimap(&before, &map, &pack);
            assert!(picture == minimap(&map, &pack, size));
        }
    });
}

#[test]
fn the_minimap_is_lit_from_the_north_west_by_the_surface_s_own_slope() {
    let map =
        scripted(r#"{"tool":"height.raise","at":[32,32],"brush":{"radius":16},"settings":{"amount":4}}"#);
    let pack = ContentPack::builtin();
    let (picture, green) = (minimap(&map, &pack, 256), f32::from(pack.tilesets[0].layers[0].color[1]));
    let side = map.layout().extent().to_vec2().x / 256.0;
    for (index, pixel) in picture.pixels.iter().enumerate() {
        let at = [index % 256, index / 256].map(|place| (place as f32 + 0.5) * side);
        let normal = map.surface().normal(at).unwrap();
        assert!((f32::from(pixel[1]) - green * (1.0 - 0.5 * (normal.x + normal.z))).abs() < 1.1, "{at:?}");
    }
}

#[test]
fn from_afar_the_ground_lies_on_the_map_s_vertices_with_its_ring_below_and_its_skirt_facing_out() {
    let mut map = flat(70, 37);
    map.update(&layers::HEIGHT, map.layout().sites(Lattice::Vertices), |at, _| Fixed::whole(at.x % 5))
        .unwrap();
    map.update(&layers::WATER, Rect::new([40, 8], [57, 25]), |_, _| Water::At(Fixed::whole(9))).unwrap();
    map.update(&layers::HOLE, Rect::new([64, 32], [68, 36]), |_, _| true).unwrap();
    let land = Distant::new(&map, Rect::new([32, 0], [70, 37]), 4);
    let (mesh, middle) = (land.ground_mesh(), Vec3::new(100.0, 0.0, 37.0));
    for (&[x, y, z], detail) in mesh.positions.iter().zip(&mesh.details) {
        let height = map.surface().footing([x, z].map(f64::from).into()).to_f32();
        assert!(
            !matches!(detail, GroundDetail::Top { .. }) || y == height - if x < 64.0 { 8.0 } else { 0.0 }
        );
    }
    let normals = || mesh.triangles().map(|[a, b, c]| ((b - a).cross(c - a) / 2.0, a));
    assert!(normals().all(|(normal, at)| normal.y > 0.0 || normal.dot(at - middle) > 0.0));
    assert_eq!(normals().map(|(normal, _)| normal.y).sum::<f32>(), (140.0 - 56.0) * 74.0 - 64.0);
    assert_eq!(land.weights().len(), 4 * land.squares().area());
    assert_eq!((land.height([84.0, 20.0].into()), land.depth([10, 2])), (6.0, 3.0));
    let water = land.water_mesh();
    assert_eq!(water.triangles().filter(|corners| corners.iter().all(|at| at.y == 9.0)).count(), 2 * 4 * 4);
}
