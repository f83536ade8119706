//! Raw samples, SRTM tiles and the `.json` beside a heightmap.

#![no_main]

libfuzzer_sys::fuzz_target!(init: importers::prepare("raw"), |input: &[u8]| importers::run(input));
