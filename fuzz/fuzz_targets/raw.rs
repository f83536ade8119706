//! Raw samples, SRTM tiles and the `.json` beside a heightmap.

#![no_main]

libfuzzer_sys::fuzz_target!(init: highground_fuzz::prepare("raw"), |input: &[u8]| highground_fuzz::run(input));
