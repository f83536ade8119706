//! Each of the files in a Warcraft III map.

#![no_main]

libfuzzer_sys::fuzz_target!(init: importers::prepare("warcraft3_files"), |input: &[u8]| importers::run(input));
