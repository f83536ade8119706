//! Each of the files in a Warcraft III map.

#![no_main]

libfuzzer_sys::fuzz_target!(init: highground_fuzz::prepare("warcraft3_files"), |input: &[u8]| highground_fuzz::run(input));
