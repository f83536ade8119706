//! PNG, JPEG, TGA, EXR, and TIFF with its geographic tags.

#![no_main]

libfuzzer_sys::fuzz_target!(init: highground_fuzz::prepare("pictures"), |input: &[u8]| highground_fuzz::run(input));
