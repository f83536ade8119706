//! Scripts, read and then run on a tiny map.

#![no_main]

use std::sync::LazyLock;

use highground_map::Map;
use readers::{fixture, run_script, seed, versions};

static MAP: LazyLock<Map> = LazyLock::new(|| versions().pop().unwrap());

fn prepare() {
    let script = fixture("script-1.jsonl");
    seed(script.split(|&byte| byte == b'\n').map(<[u8]>::to_vec));
}

libfuzzer_sys::fuzz_target!(init: prepare(), |input: &[u8]| run_script(input, &MAP));
