//! Whole Warcraft III archives.

#![no_main]

libfuzzer_sys::fuzz_target!(init: importers::prepare("warcraft3_archive"), |input: &[u8]| importers::run(input));
