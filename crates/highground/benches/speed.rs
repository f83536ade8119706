//! The figures of `docs/performance.md`: `cargo bench --bench speed`.

mod trial;
mod workload;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use highground::glam::Vec2;
use highground::map::{Lattice, Rect, Seed};
use highground::mesh::{
    Chunk, CliffKit, Fineness, GroundDetail, Mesh, blended_mesh, facets_mesh, ground_mesh, tiles_mesh,
    water_mesh,
};
use highground::prelude::*;
use rayon::prelude::*;

use crate::workload::{edited_map, follow};

/// The same random places in the first 256 × 256 cells of any map.
fn places(count: i32) -> Vec<Vec2> {
    (0..count)
        .map(|index| Vec2::from([0, 1].map(|axis| Seed::new(axis).with(index).between(0.0, 511.9) as f32)))
        .collect()
}

/// One dab of radius 8 m as an undoable step, then its pathing and the meshes of the chunks that it touched.
fn dab(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("dab");
    for side in [256, trial::or(2048, 257)] {
        let map = edited_map(side);
        let pathing = Pathing::new(&map, ContentPack::builtin());
        // This builds every pathing tile, so that each one that a dab touches is rebuilt while the clock runs.
        assert!(pathing.are_connected([60.0, 90.0], [62.0, 90.0]));
        let anywhere = ["height.raise", "cliff.raise", "paint.layer", "water.paint", "tree.place"]
            .map(|tool| (tool, "", places(256)));
        // Four chunks and four pathing tiles meet at each of these.
        let corners = Rect::new([1, 1], [8, 8])
            .sites()
            .map(|[x, z]: [i32; 2]| Vec2::new(x as f32, z as f32) * 64.0)
            .collect();
        for (tool, case, places) in
            anywhere.into_iter().chain([("cliff.raise", " on a chunk corner", corners)])
        {
            let mut document = Document::new(map.clone());
            let mut places = places.iter().cycle();
            let mut one_dab = || {
                document.open(map.clone());
                let (mut pathing, action) =
                    (pathing.clone(), Action::new(tool).at(*places.next().unwrap()).radius(8.0));
                let start = Instant::now();
                document.apply(&action).unwrap();
                follow(&mut pathing, document.map());
                start.elapsed()
            };
            group.bench_function(format!("{tool}{case}/{side}"), |bencher| {
                bencher.iter_custom(|count| (0..count).map(|_| one_dab()).sum())
            });
        }
        if side == 256 {
            group.bench_function("baseline: all pathing and meshes/256", |bencher| {
                bencher.iter(|| rebuild(&map))
            });
        }
    }
}

fn rebuild(map: &Map) {
    let pathing = Pathing::new(map, ContentPack::builtin());
    black_box(
        pathing
            .squares()
            .coarser(16)
            .sites()
            .map(|[x, z]: [i32; 2]| pathing.flags(Texel { x: x * 16, z: z * 16 }))
            .collect::<Vec<_>>(),
    );
    for chunk in Chunk::over(map.layout(), map.layout().cells()) {
        black_box((ground_mesh(map, chunk), water_mesh(map, chunk)));
    }
}

/// The ground and water of a whole 256² map, on all cores.
fn meshing(criterion: &mut Criterion) {
    type Mesher<'a> = &'a (dyn Fn(Chunk) -> Mesh<GroundDetail> + Sync);
    let (map, kit, mut group) = (edited_map(256), CliffKit::builtin(), criterion.benchmark_group("meshing"));
    let chunks: Vec<_> = Chunk::over(map.layout(), map.layout().cells()).collect();
    let meshers: [(&str, Mesher); 5] = [
        ("baseline: plain walls", &|chunk| ground_mesh(&map, chunk)),
        ("blended", &|chunk| blended_mesh(&map, chunk, Fineness::Near)),
        ("blended, far", &|chunk| blended_mesh(&map, chunk, Fineness::Far)),
        ("tiles", &|chunk| tiles_mesh(&map, chunk, &kit, false)),
        ("facets", &|chunk| facets_mesh(&map, chunk, Fineness::Near)),
    ];
    for (name, mesher) in meshers {
        let mesh = |&chunk: &Chunk| drop(black_box((mesher(chunk), water_mesh(&map, chunk))));
        group
            .sample_size(20)
            .bench_function(name, |bencher| bencher.iter(|| chunks.par_iter().for_each(mesh)));
    }
}

/// Enough random places that the processor cannot learn which of them are on cliffs.
fn height(criterion: &mut Criterion) {
    let (map, places) = (edited_map(256), places(1 << 18));
    let vertices = map.layout().sites(Lattice::Vertices);
    let bare: Vec<f32> = vertices
        .sites()
        .map(|[x, z]: [i32; 2]| map.surface().height([x as f32 * 2.0, z as f32 * 2.0]).unwrap())
        .collect();
    let (stride, cells_per_metre) = black_box((257, 0.5));
    let bilinear = |at: Vec2| {
        let at = at * cells_per_metre;
        let (x, z) = (at.x as i32, at.y as i32);
        let (u, v, index) = (at.x - x as f32, at.y - z as f32, (z * stride + x) as usize);
        let along = |index: usize| bare[index] + (bare[index + 1] - bare[index]) * u;
        let (north, south) = (along(index), along(index + stride as usize));
        north + (south - north) * v
    };
    let mut group = criterion.benchmark_group("height");
    group.throughput(Throughput::Elements(places.len() as u64));
    group.bench_function("baseline: bilinear in a Vec<f32>", |bencher| {
        bencher.iter(|| places.iter().map(|&at| bilinear(at)).sum::<f32>())
    });
    group.bench_function("surface", |bencher| {
        bencher.iter(|| places.iter().map(|&at| map.surface().height(at).unwrap_or(0.0)).sum::<f32>());
    });
}

fn load(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bench.rtsmap");
    edited_map(256).save(&path).unwrap();
    let mut group = criterion.benchmark_group("load");
    group.bench_function("baseline: reading the file", |bencher| {
        bencher.iter(|| std::fs::read(&path).unwrap())
    });
    group.bench_function("to the first height and pathing query", |bencher| {
        bencher.iter(|| {
            let map = Map::load(&path).unwrap();
            (
                map.surface().height([250.0, 250.0]),
                Pathing::new(&map, ContentPack::builtin()).is_walkable([250.0, 250.0]),
            )
        });
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(3));
    targets = dab, meshing, height, load
}
criterion_main!(benches);
