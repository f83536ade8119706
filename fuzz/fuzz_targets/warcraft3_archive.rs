//! Whole Warcraft III archives.

#![no_main]

libfuzzer_sys::fuzz_target!(init: highground_fuzz::prepare("warcraft3_archive"), |input: &[u8]| highground_fuzz::run(input));
