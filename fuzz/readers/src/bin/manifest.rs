//! A content pack's manifest, read and then used for pathing.

#![no_main]

use std::sync::LazyLock;

use highground_map::{ContentPack, Map};
use readers::{fixture, outline, seed, use_map, versions};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static MAP: LazyLock<Map> = LazyLock::new(|| versions().pop().unwrap());

fn prepare() {
    let whole = fixture("pack-1/pack.toml");
    let start = b"id = 'a'\ntileset.fen.based-on = 'summer'\n";
    seed(outline::split(&whole, b"\n\n").map(|section| [start, section].concat()).chain([whole.clone()]));
}

libfuzzer_sys::fuzz_target!(init: prepare(), |input: &[u8]| {
    std::fs::write(FOLDER.path().join("pack.toml"), input).unwrap();
    if let Ok(pack) = ContentPack::load(FOLDER.path()) {
        use_map(&MAP, pack);
    }
});
