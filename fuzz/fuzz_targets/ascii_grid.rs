//! Esri ASCII grids.

#![no_main]

libfuzzer_sys::fuzz_target!(init: highground_fuzz::prepare("ascii_grid"), |input: &[u8]| highground_fuzz::run(input));
