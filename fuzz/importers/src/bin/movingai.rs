//! Moving AI grids and scenarios.

#![no_main]

libfuzzer_sys::fuzz_target!(init: importers::prepare("movingai"), |input: &[u8]| importers::run(input));
