//! Finds the manual, which F1 shows. A package has its own copy, made by following the link `manual`; a checkout on a
//! system without links has only the original.

use std::path::Path;

fn main() {
    let folder = if Path::new("manual").is_dir() { "manual" } else { "../../docs" };
    println!("cargo::rustc-env=HIGHGROUND_MANUAL={folder}");
    println!("cargo::rerun-if-changed=build.rs");
}
