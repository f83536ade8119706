//! PNG, JPEG, TGA, EXR, and TIFF with its geographic tags.

#![no_main]

libfuzzer_sys::fuzz_target!(init: importers::prepare("pictures"), |input: &[u8]| importers::run(input));
