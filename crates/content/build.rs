//! Hashes this crate's source, so that the disk cache never gives what other code made.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{env, fs, io};

fn hash_folder(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            hash_folder(&path, hasher)?;
        } else if path.is_file() {
            fs::read(path)?.hash(hasher);
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let source = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("src");
    let mut hasher = DefaultHasher::new();
    hash_folder(&source, &mut hasher)?;
    println!("cargo::rerun-if-changed={}", source.display());
    println!("cargo::rustc-env=HIGHGROUND_SOURCE_HASH={:016x}", hasher.finish());
    Ok(())
}
