//! Moving AI grids and scenarios.

#![no_main]

libfuzzer_sys::fuzz_target!(init: highground_fuzz::prepare("movingai"), |input: &[u8]| highground_fuzz::run(input));
