//! `.rtsmap` files, as they are or as outlines.

#![no_main]

use highground_map::{ContentPack, Map};
use readers::{fixture, outline, seed, use_map, versions};

fn prepare() {
    let files = versions().into_iter().map(|map| map.to_bytes()).chain([fixture("format-1.rtsmap")]);
    seed(files.flat_map(|file| {
        let outline = outline::of_map_file(&file);
        assert!(Map::from_bytes(&outline::to_map_file(&outline)).unwrap() == Map::from_bytes(&file).unwrap());
        [outline, file]
    }));
}

libfuzzer_sys::fuzz_target!(init: prepare(), |input: &[u8]| {
    let file = if input.starts_with(b"RTS") { input.to_vec() } else { outline::to_map_file(input) };
    if let Ok(map) = Map::from_bytes(&file) {
        _ = map.verify();
        use_map(&map, ContentPack::builtin());
    }
});
