//! The figures in `docs/collision.md`: `cargo bench --bench collision`.

mod trial;
#[allow(dead_code)]
mod workload;

use std::hint::black_box;
use std::time::Instant;

use highground::map::Seed;
use highground::mesh::{ChunkSize, Collision};
use highground::prelude::*;

const DABS: i32 = 200;

fn main() {
    let maps = [256, trial::or(2048, 96)].map(workload::edited_map);
    building(&maps);
    following(&maps);
}

fn milliseconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(work());
    (start.elapsed().as_secs_f64() * 1000.0, result)
}

fn building(maps: &[Map]) {
    println!("| map | all, ms | a chunk, ms | cells left out | triangles in a chunk | KiB a chunk |");
    println!("|---|---|---|---|---|---|");
    for map in maps {
        let runs = (0..5).map(|_| milliseconds(|| Collision::new(map, ChunkSize::Usual)));
        let (time, collision) = runs.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        let (chunks, mut left_out, mut triangles, mut bytes) = (collision.iter().count(), 0, 0, 0);
        for (_, collider) in collision.iter() {
            let field = &collider.height_field;
            left_out += field.is_left_out.iter().filter(|&&is_left_out| is_left_out).count();
            triangles += collider.indices.len();
            bytes += size_of_val(&field.heights[..]) + field.is_left_out.len();
            bytes += size_of_val(&collider.positions[..]) + size_of_val(&collider.indices[..]);
        }
        println!(
            "| {}² | {time:.0} | {:.2} | {}% | {} | {} |",
            map.layout().width,
            time / chunks as f64,
            100 * left_out / map.layout().cells().area(),
            triangles / chunks,
            bytes / chunks / 1024
        );
    }
}

fn following(maps: &[Map]) {
    println!("\n| tool | map | chunks | mean, ms | 95th percentile |\n|---|---|---|---|---|");
    for tool in ["height.raise", "cliff.raise", "paint.layer"] {
        for map in maps {
            let (built, extent) = (Collision::new(map, ChunkSize::Usual), map.layout().extent().to_dvec2());
            let (mut times, mut chunks) = (Vec::new(), 0);
            for dab in 0..DABS {
                let at = [0, 1].map(|axis| Seed::new(axis as u64).with(dab).fraction() * extent[axis]);
                let (mut document, mut collision) = (Document::new(map.clone()), built.clone());
                document.apply(&Action::new(tool).at(at).radius(8.0)).unwrap();
                let (time, changed) = milliseconds(|| collision.update(document.map()));
                times.push(time);
                chunks += changed.len();
            }
            times.sort_by(f64::total_cmp);
            let [chunks, mean] = [chunks as f64, times.iter().sum()].map(|sum| sum / f64::from(DABS));
            let (side, slow) = (map.layout().width, times[times.len() * 95 / 100]);
            println!("| `{tool}` | {side}² | {chunks:.1} | {mean:.3} | {slow:.3} |");
        }
    }
}
