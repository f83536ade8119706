//! Files in and out.

mod arrays;
mod damage;
mod elevations;
mod exports;
mod masks;
mod navmesh;
mod pictures;
mod public_files;
mod raw;
mod samples;
mod warcraft3;

use highground::exchange::{ImportOptions, Imported, import};
use highground::map::Lattice;
use highground::prelude::*;

/// Saves bytes under a name and imports them. An error is its cause.
fn imported(
    name: &str,
    bytes: impl AsRef<[u8]>,
    choose: impl FnOnce(&mut ImportOptions),
) -> Result<Imported, String> {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), ImportOptions::default());
    std::fs::write(folder.path().join(name), bytes).unwrap();
    choose(&mut options);
    import(folder.path().join(name), &ContentPack::builtin(), &options).map_err(|error| error.cause)
}

fn plainly(name: &str, bytes: impl AsRef<[u8]>) -> Result<Imported, String> {
    imported(name, bytes, |_| {})
}

/// The ground at each vertex, row by row.
fn heights(map: &Map) -> Vec<f64> {
    map.layout().sites(Lattice::Vertices).sites().map(|vertex| height(map, vertex)).collect()
}

fn height(map: &Map, [x, z]: [i32; 2]) -> f64 {
    map.surface().vertex_height(Vertex { x, z }).unwrap().to_f64()
}

fn worst_difference(one: &[f64], other: &[f64]) -> f64 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(one, other)| (one - other).abs()).fold(0.0, f64::max)
}

fn says(remarks: &[String], words: &str) -> bool {
    remarks.iter().any(|remark| remark.contains(words))
}
