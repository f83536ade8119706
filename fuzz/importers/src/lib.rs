//! What the targets share. An input's first byte picks one of the target's sample files, and some options; the rest
//! takes that file's place.

#[allow(dead_code)]
#[path = "../../../crates/highground/tests/it/exchange/samples.rs"]
mod samples;

use std::fs;
use std::path::Path;
use std::sync::OnceLock;

use highground::exchange::ImportOptions;
use tempfile::TempDir;

struct Bench {
    /// Holds every sample, since some are read together.
    folder: TempDir,
    files: Vec<(&'static str, Vec<u8>)>,
}

static BENCH: OnceLock<Bench> = OnceLock::new();

fn target_of(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or_default() {
        _ if name.starts_with("war3map") => "warcraft3_files",
        "w3x" | "w3m" => "warcraft3_archive",
        "asc" => "ascii_grid",
        "map" | "scen" => "movingai",
        "r16" | "r32" | "raw" | "hgt" | "json" => "raw",
        _ => "pictures",
    }
}

/// Also puts the samples in the folder that the variable `SEED_CORPUS` names, if it is set.
pub fn prepare(target: &str) {
    let (folder, mut files) = (tempfile::tempdir().unwrap(), samples::all());
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    files.retain(|(name, _)| target_of(name) == target);
    if let Some(corpus) = std::env::var_os("SEED_CORPUS") {
        for (number, (_, bytes)) in (0..).zip(&files) {
            fs::write(Path::new(&corpus).join(format!("sample-{number}")), [&[number], &bytes[..]].concat())
                .unwrap();
        }
    }
    BENCH.get_or_init(|| Bench { folder, files });
}

/// A refusal is as good as a map. Only a panic, a hang or too much memory is a finding.
pub fn run(input: &[u8]) {
    let (Some(Bench { folder, files }), Some((&choice, bytes))) = (BENCH.get(), input.split_first()) else {
        return;
    };
    let ((name, whole), mut options) =
        (&files[usize::from(choice & 31) % files.len()], ImportOptions::default());
    options.heightmap.size = (choice & 32 != 0).then_some([5, 11]);
    options.heightmap.smooths_steps = choice & 64 != 0;
    options.heightmap.height_range = (choice & 128 != 0).then_some([-5.0, 40.0]);
    fs::write(folder.path().join(name), bytes).unwrap();
    let _ = samples::read(folder.path(), name, &options);
    fs::write(folder.path().join(name), whole).unwrap();
}
