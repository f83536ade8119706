//! Esri ASCII grids.

#![no_main]

libfuzzer_sys::fuzz_target!(init: importers::prepare("ascii_grid"), |input: &[u8]| importers::run(input));
