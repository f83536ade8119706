use std::collections::{HashMap, HashSet};

use highground::glam::{DVec3, Vec2, Vec3, Vec3Swizzles};
use highground::map::{Lattice, Rect, Site};
use highground::mesh::{
    ChunkSize, CliffKit, GroundDetail, KitError, KitPiece, Mesh, TransitionAtlas, tiles_mesh,
};
use highground::prelude::*;

use crate::random::{Dice, for_seeds};
use crate::text_maps::{after, flat, levels, pathing};

fn meshes(map: &Map, kit: &CliffKit, mut is_coarse: impl FnMut() -> bool) -> Vec<Mesh<GroundDetail>> {
    let chunks = ChunkSize::Small.over(map.layout(), map.layout().cells());
    chunks.map(|chunk| tiles_mesh(map, chunk, kit, is_coarse())).collect()
}

/// Triangles, listed under each cell that they reach over.
struct Scene {
    cell_size: f64,
    triangles: HashMap<[i32; 2], Vec<[DVec3; 3]>>,
}

impl Scene {
    fn new(map: &Map, meshes: &[Mesh<GroundDetail>]) -> Self {
        let mut scene = Self { cell_size: map.layout().cell_size.to_f64(), triangles: HashMap::new() };
        for corners @ [a, b, c] in meshes.iter().flat_map(Mesh::triangles).map(|it| it.map(DVec3::from)) {
            for cell in scene.cells_between(a.min(b).min(c), a.max(b).max(c)) {
                scene.triangles.entry(cell).or_default().push(corners);
            }
        }
        scene
    }

    fn cells_between(&self, low: DVec3, high: DVec3) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [low, high] = [low, high].map(|at| (at.xz() / self.cell_size).floor().as_ivec2());
        Rect::new(low.into(), (high + 1).into()).sites()
    }

    /// The first point that a segment hits, and whether it sees a front face there.
    fn cast(&self, from: DVec3, to: DVec3) -> Option<(DVec3, bool)> {
        let ray = to - from;
        let near =
            self.cells_between(from.min(to), from.max(to)).filter_map(|cell| self.triangles.get(&cell));
        let hits = near.flatten().filter_map(|&[a, b, c]| {
            let normal = (b - a).cross(c - a);
            let part = normal.dot(a - from) / normal.dot(ray);
            let at = from + ray * part;
            let is_inside =
                || [[a, b], [b, c], [c, a]].iter().all(|&[p, q]| (q - p).cross(at - p).dot(normal) >= 0.0);
            ((0.0..=1.0).contains(&part) && is_inside()).then(|| (part, at, normal.dot(ray) < 0.0))
        });
        // Two faces that lie back to back are one wall.
        let order = |hit: &(f64, DVec3, bool)| hit.0 - if hit.2 { 1e-6 } else { 0.0 };
        hits.min_by(|a, b| order(a).total_cmp(&order(b))).map(|(_, at, is_front)| (at, is_front))
    }
}

/// Casts rays from the sky at places within these cells that lie under the ground.
fn assert_closed(dice: &mut Dice, map: &Map, meshes: &[Mesh<GroundDetail>], cells: &[Cell], rays: usize) {
    let (scene, layout) = (Scene::new(map, meshes), map.layout());
    let sky =
        meshes.iter().flat_map(|mesh| &mesh.positions).map(|at| f64::from(at[1])).fold(0.0, f64::max) + 1.0;
    for _ in 0..rays {
        let cell = dice.pick(cells);
        let Some(shape) = map.surface().cell(cell).filter(|shape| !shape.is_hole) else { continue };
        let heights = [0, 1, 2, 3].map(|at| (shape.fine[at] + layout.height_of(shape.levels[at])).to_f64());
        let lowest = (*shape.fine.iter().min().unwrap()
            + layout.height_of(*shape.levels.iter().min().unwrap()))
        .to_f64();
        let [x, z] = cell.xz().map(|index| (f64::from(index) + dice.between(0.001, 0.999)) * scene.cell_size);
        let (yaw, run) = (dice.between(0.0, 6.3), dice.pick(&[0.0, 0.5, 1.0, 2.0]));
        let upward = DVec3::new(yaw.sin() * run, 1.0, yaw.cos() * run);
        // Half end under the ground, and must hit. The others aim at the height of the walls.
        let must_hit = dice.chance(0.5);
        let y = if must_hit {
            lowest - 0.6
        } else {
            dice.between(lowest, heights.into_iter().fold(lowest, f64::max))
        };
        if y < shape.fine.iter().map(|fine| fine.to_f64().min(0.0)).fold(f64::MIN, f64::max) - 1.0 {
            continue;
        }
        let to = DVec3::new(x, y, z);
        match scene.cast(to + upward * (sky - y), to) {
            Some((at, is_front)) => assert!(is_front, "a back face at {at}, seen from {upward}"),
            None => assert!(!must_hit, "a ray from {upward} falls through to {to}"),
        }
    }
}

/// Plain blocks in four pieces, as an artist's first kit might be. `wall` is where they cross the sides.
fn blocks(wall: f32) -> Vec<KitPiece> {
    let far = 1.0 - wall;
    let outlines: [(&str, &[[f32; 2]]); 4] = [
        ("Cliff_NW", &[[0.0, 0.0], [0.0, wall], [wall, 0.0]]),
        ("cliff_ne_nw.001", &[[0.0, 0.0], [0.0, wall], [1.0, wall], [1.0, 0.0]]),
        ("cliff_nw_ne_sw", &[[0.0, 0.0], [0.0, 1.0], [wall, 1.0], [1.0, wall], [1.0, 0.0]]),
        ("cliff_nw_se", &[[0.0, 0.0], [0.0, wall], [far, 1.0], [1.0, 1.0], [1.0, far], [wall, 0.0]]),
    ];
    let block = |(name, outline): (&str, &[[f32; 2]])| {
        let count = outline.len() as u32;
        let positions =
            [1.0, 0.0].iter().flat_map(|&y| outline.iter().map(move |&[x, z]| [x, y, z])).collect();
        let top = (2..count).flat_map(|last| [0, last - 1, last]);
        let walls = (0..count)
            .map(|at| (at, (at + 1) % count))
            .flat_map(|(a, b)| [a, a + count, b + count, a, b + count, b]);
        KitPiece::new(name, positions, Vec::new(), top.chain(walls).collect())
    };
    outlines.map(block).into()
}

#[test]
fn every_variant_of_the_fifteen_built_in_pieces_meets_all_that_can_stand_beside_or_on_it() {
    let pieces: Vec<_> = CliffKit::builtin().pieces().collect();
    let names: HashSet<_> = pieces.iter().map(|piece| piece.name.split('.').next()).collect();
    assert_eq!((names.len(), pieces.len()), (15, 14 * 3 + 1));
    assert!(pieces.iter().all(|piece| piece.indices.len() <= 3 * 200));
    assert_eq!(CliffKit::new(pieces).err(), None);
}

#[test]
fn a_broken_kit_is_refused_by_name() {
    let refusal = |change: fn(&mut Vec<KitPiece>)| {
        let mut pieces = blocks(0.5);
        change(&mut pieces);
        CliffKit::new(pieces).unwrap_err()
    };
    assert_eq!(refusal(|kit| _ = kit.pop()), KitError::Missing { piece: "cliff_ne_sw".into() });
    assert_eq!(
        refusal(|kit| kit[2] = blocks(0.6).remove(2)),
        KitError::SidesDiffer { first: "cliff_nw_ne_sw".into(), second: "Cliff_NW".into() }
    );
    let with_a_toe = refusal(|kit| {
        kit[0].positions.extend([[0.2, 0.5, 0.2], [0.3, 0.0, 0.6], [0.6, 0.0, 0.3]]);
        kit[0].indices.extend([6, 7, 8]);
    });
    assert_eq!(with_a_toe, KitError::Overhangs { upper: "Cliff_NW".into(), lower: "Cliff_NW".into() });
    for (error, words) in [
        (refusal(|kit| kit[0].indices.reverse()), "north side"),
        (refusal(|kit| kit[0].indices[0] = 99), "number 99"),
        (refusal(|kit| kit[0].indices.clear()), "0 indices"),
        (refusal(|kit| kit[0].indices = vec![0; 30_000]), "the limit is 4096"),
        (refusal(|kit| kit[0].normals.push([0.0; 3])), "1 normals"),
        (refusal(|kit| kit[0].positions[0][0] = f32::NAN), "outside the cell"),
        (refusal(|kit| kit[0].positions[1][2] = 2.0), "outside the cell"),
        (refusal(|kit| kit.extend(vec![kit[0].clone(); 8])), "at most 8 variants"),
    ] {
        let text = error.to_string();
        assert!(text.contains("`Cliff_NW`") && text.contains(words), "{text}");
    }
}

#[test]
fn every_kind_of_ramp_meets_its_neighbours() {
    let (kit, mut dice) = (CliffKit::builtin(), Dice::new(1));
    // Each way to give a ramp's corners three levels, among cliffs and among more ramps.
    for case in 0..81 * 2 {
        let [a, b, c, d] = [1, 3, 9, 27].map(|digit| [2, 3, 5][case / digit % 3]);
        let flag = if case < 81 { "" } else { "r" };
        let rows = [(a, b, ""), (a, b, "r"), (c, d, "r"), (c, d, "")]
            .map(|(west, east, ramp)| format!("{west}{flag} {west}{ramp} {east}{ramp} {east}{flag}"));
        let map = levels(&rows.join("\n"));
        let cells: Vec<_> = map.layout().cells().sites().collect();
        assert_closed(&mut dice, &map, &meshes(&map, &kit, || false), &cells, 300);
    }
}

#[test]
fn a_ramp_rises_in_eighths() {
    let map = levels("2r 3r 3\n 2r 3r 3\n 2r 3r 3");
    let mesh = &meshes(&map, &CliffKit::builtin(), || false)[0];
    let treads =
        mesh.positions.iter().zip(&mesh.details).filter(|(_, it)| matches!(it, GroundDetail::Top { .. }));
    let eighths: Vec<_> = treads.map(|(at, _)| (at[1] - 4.0) * 4.0).collect();
    assert!(eighths.iter().all(|eighth| (eighth - eighth.round()).abs() < 0.2));
    assert_eq!(eighths.iter().map(|it| it.round() as i32).collect::<HashSet<_>>(), (0..=8).collect());
}

#[test]
fn no_ray_sees_a_back_face_or_falls_through_any_mix_of_coarse_and_fine_chunks() {
    let floor = CliffKit::builtin().pieces().last();
    let kits = [CliffKit::builtin(), CliffKit::new(blocks(0.5).into_iter().chain(floor)).unwrap()];
    for_seeds(40, |dice| {
        let (map, kit) = (dice.map(), &kits[usize::from(dice.chance(0.25))]);
        let meshes = meshes(&map, kit, || dice.chance(0.4));
        for mesh in &meshes {
            assert!(mesh.normals.iter().all(|&normal| Vec3::from(normal).is_normalized()));
            let kind = |index: &u32| std::mem::discriminant(&mesh.details[*index as usize]);
            assert!(
                mesh.indices.chunks(3).all(|corners| corners.iter().all(|it| kind(it) == kind(&corners[0])))
            );
        }
        let is_level =
            |cell: &Cell| map.surface().cell(*cell).is_some_and(|it| it.levels == [it.levels[0]; 4]);
        let cells: Vec<Cell> =
            map.layout().cells().sites().filter(|cell| !is_level(cell) || dice.chance(0.2)).collect();
        if !cells.is_empty() {
            assert_closed(dice, &map, &meshes, &cells, 1500);
        }
    });
}

fn ordinary_map() -> Map {
    let mut layout = Layout::new(48, 48);
    layout.level_height = 2.5.into();
    after(
        &Map::new(layout).unwrap(),
        r#"{"tool":"height.raise","at":[[10,50],[40,44]],"brush":{"radius":7},"settings":{"amount":1.5}}
           {"tool":"cliff.raise","at":[[20,20],[40,34]],"brush":{"radius":11}}
           {"tool":"cliff.set","at":[[16,16],[70,20]],"brush":{"radius":5},"settings":{"level":5}}
           {"tool":"cliff.ramp","at":[[30,40],[50,40]],"brush":{"radius":8}}"#,
    )
}

#[test]
fn where_units_walk_on_an_ordinary_map_the_mesh_is_within_25_cm_of_the_surface() {
    let (map, mut dice) = (ordinary_map(), Dice::new(2));
    let (scene, pathing) = (Scene::new(&map, &meshes(&map, &CliffKit::builtin(), || false)), pathing(&map));
    for _ in 0..100_000 {
        let at = Vec2::from([0; 2].map(|_| dice.between(1.0, 80.0) as f32));
        let height = map.surface().height(at).unwrap();
        let around =
            (0..32).map(|step| at + Vec2::from_angle(step as f32 * std::f32::consts::TAU / 32.0) * 0.6);
        let is_at_wall =
            around.filter_map(|near| map.surface().height(near)).any(|it| (it - height).abs() > 1.5);
        if pathing.is_walkable(at) && !is_at_wall {
            let [sky, deep] = [50.0, -1.0].map(|y| DVec3::new(at.x.into(), y, at.y.into()));
            let error = scene.cast(sky, deep).unwrap().0.y as f32 - height;
            assert!(error.abs() < 0.25, "{error} m at {at}");
        }
    }
}

#[test]
fn a_coarse_mesh_has_far_fewer_triangles_and_chunks_agree_on_normals() {
    let (map, kit) = (ordinary_map(), CliffKit::builtin());
    let [fine, coarse] = [false, true].map(|is_coarse| meshes(&map, &kit, || is_coarse));
    let count = |meshes: &[Mesh<GroundDetail>]| meshes.iter().map(|mesh| mesh.indices.len()).sum::<usize>();
    assert!(5 * count(&coarse) < count(&fine));

    let hill = after(&flat(32, 32), r#"{"tool":"height.raise","at":[30,29],"brush":{"radius":12}}"#);
    let mut normals = HashMap::new();
    for mesh in meshes(&hill, &kit, || false) {
        for ((at, normal), detail) in mesh.positions.into_iter().zip(mesh.normals).zip(mesh.details) {
            if matches!(detail, GroundDetail::Top { .. }) {
                assert_eq!(*normals.entry(at.map(f32::to_bits)).or_insert(normal), normal);
            }
        }
    }
}

/// A map with one of the first so many layers around each vertex.
fn patchwork(side: u32, count: usize) -> (Map, impl Fn(Vertex) -> u8) {
    let layer = move |at: Vertex| Dice::new((at.x + 1000 * at.z) as u64).below(count) as u8;
    let mut map = flat(side, side);
    map.update(&layers::WEIGHTS, map.layout().sites(Lattice::Texels(4)), |at: Texel, old| {
        old.with(layer(Vertex::new((at.x + 2) / 4, (at.z + 2) / 4)).into(), 255)
    })
    .unwrap();
    (map, layer)
}

/// The share of each layer at a pixel of a cell's tile.
fn shares(atlas: &TransitionAtlas, cell: [u8; 4], [x, z]: [u32; 2]) -> [u32; 16] {
    let [left, top] = [cell[2], cell[3]].map(|index| u32::from(index) * TransitionAtlas::TILE);
    let mut shares = [0; 16];
    for (corner, share) in
        atlas.pixels()[((top + z) * atlas.side() + left + x) as usize].into_iter().enumerate()
    {
        let total = &mut shares[usize::from(cell[corner / 2] >> (corner % 2 * 4) & 15)];
        assert!(*total == 0 || share == 0, "a layer's share is split");
        *total += u32::from(share);
    }
    shares
}

#[test]
fn transition_tiles_show_the_layers_of_their_corners_and_meet_each_other() {
    for count in [2, 4, 16] {
        let ((map, layer), mut atlas) = (patchwork(24, count), TransitionAtlas::default());
        let area = map.layout().cells();
        let cells = atlas.cells(&map, area);
        for cell in Rect::new([0, 0], [23, 23]).sites::<Cell>() {
            let [own, east, south] =
                [cell, cell.offset(1, 0), cell.offset(0, 1)].map(|it| cells[area.index(it)]);
            for (corner, pixel) in [[0, 0], [31, 0], [0, 31], [31, 31]].into_iter().enumerate() {
                assert_eq!(shares(&atlas, own, pixel)[usize::from(layer(cell.corner(corner)))], 255);
            }
            for step in 0..32 {
                assert_eq!(shares(&atlas, own, [31, step]), shares(&atlas, east, [0, step]));
                assert_eq!(shares(&atlas, own, [step, 31]), shares(&atlas, south, [step, 0]));
                assert_eq!(shares(&atlas, own, [step, step]).iter().sum::<u32>(), 255);
            }
        }
    }
}

#[test]
fn the_atlas_grows_without_moving_a_tile_and_is_the_same_every_time() {
    let (map, corner) = (patchwork(40, 16).0, Rect::new([0, 0], [8, 8]));
    let [first, second] = [0; 2].map(|_| {
        let mut atlas = TransitionAtlas::default();
        let (cells, before) = (atlas.cells(&map, corner), atlas.clone());
        assert_eq!(
            (atlas.cells(&map, corner), atlas.revision(), atlas.side()),
            (cells.clone(), before.revision(), 1024)
        );
        let all = atlas.cells(&map, map.layout().cells().grown(2));
        assert!(atlas.side() == 2048 && atlas.revision() != before.revision() && all.len() == 44 * 44);
        assert_eq!(atlas.cells(&map, corner), cells);
        for (cell, step) in cells.into_iter().flat_map(|cell| (0..32).map(move |step| (cell, step))) {
            assert_eq!(shares(&atlas, cell, [step, 31 - step]), shares(&before, cell, [step, 31 - step]));
        }
        (all, atlas.pixels().to_vec())
    });
    assert!(first == second);
}
