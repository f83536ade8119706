//! The figures for importing in `docs/performance.md`: `cargo bench --bench exchange`. The Warcraft III maps are
//! those in the folder that `HIGHGROUND_TEST_DATA` names.

mod trial;

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use highground::exchange::{ImportOptions, import};
use highground::map::Seed;
use highground::prelude::*;
use image::{ImageBuffer, Luma};

fn main() {
    let (folder, pack) = (tempfile::tempdir().unwrap(), ContentPack::builtin());
    let imported = |path: &Path| import(path, &pack, &ImportOptions::default()).unwrap().map;
    let (output, side) = (folder.path().join("out.rtsmap"), trial::or(4097, 129));

    println!("| 4097² 16-bit PNG | MiB | decoding, ms | import, ms | ratio | import and save, ms |");
    println!("|---|---|---|---|---|---|");
    for (name, grain) in [("rough, as eroded or surveyed land is", 60.0), ("smooth", 0.0)] {
        let path = folder.path().join("hills.png");
        ImageBuffer::from_fn(side, side, |x, z| Luma([height(x, z, grain)])).save(&path).unwrap();
        let (decoding, importing) = (best(|| image::open(&path).unwrap()), best(|| imported(&path)));
        let (saving, size) =
            (best(|| imported(&path).save(&output).unwrap()), path.metadata().unwrap().len() >> 20);
        println!(
            "| {name} | {size} | {decoding:.0} | {importing:.0} | {:.2} | {saving:.0} |",
            importing / decoding
        );
    }

    let Some(data) = std::env::var_os("HIGHGROUND_TEST_DATA") else { return };
    println!("\n| Warcraft III map | cells | objects | import and save, ms |\n|---|---|---|---|");
    for entry in Path::new(&data).join("warcraft3").read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|ending| ending != "tsv") {
            let (map, time) = (imported(&path), best(|| imported(&path).save(&output).unwrap()));
            let ([width, height], name) = (map.layout().cells().max, path.file_name().unwrap().display());
            println!("| {name} | {width} × {height} | {} | {time:.0} |", map.objects().len());
        }
    }
}

fn height(x: u32, z: u32, grain: f64) -> u16 {
    let wave = |octave: i32| {
        let scale = 0.004 * 2.3f64.powi(octave);
        (f64::from(x) * scale + f64::from(octave)).sin() * (f64::from(z) * scale * 1.3).cos() * 14_000.0
            / 2.4f64.powi(octave)
    };
    (32_000.0 + (0..5).map(wave).sum::<f64>() + Seed::new(x.into()).with(z).between(-grain, grain)) as u16
}

/// Of seven runs, in milliseconds. Dropping the result is not counted.
fn best<T>(work: impl Fn() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        let _result = black_box(work());
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..7).map(time).fold(f64::MAX, f64::min)
}
