//! The editor's journal, as it is or with each record as an outline. Its reader is compiled in here, without the editor.

#![no_main]

extern crate self as highground;

#[allow(dead_code)]
#[path = "../../../../crates/editor/src/session/files/journal/format.rs"]
mod format;

use highground_map::{ContentPack, Patch};
use readers::{outline, seed, use_map, versions};

/// What that file takes from its surroundings.
mod prelude {
    pub(crate) use highground_map::{Map, Patch};
}

mod session {
    pub(crate) mod files {
        pub(crate) struct Origin {
            pub(crate) path: Option<std::path::PathBuf>,
            pub(crate) map: highground_map::Map,
        }
    }
}

const BETWEEN_RECORDS: &[u8] = b"\xf7\xf8\xf9";

fn to_journal(input: &[u8]) -> Vec<u8> {
    let mut journal = b"RTSJOURN\x01\0\0\0".to_vec();
    for (number, record) in outline::split(input, BETWEEN_RECORDS).enumerate() {
        let (line, data) =
            record.split_at(record.iter().position(|&byte| byte == b'\n').map_or(0, |end| end + 1));
        let data = if number == 0 { outline::to_map_file(data) } else { outline::to_patch(data) };
        journal.extend(outline::sealed(outline::with_length(&[line, &data].concat())));
    }
    journal
}

fn prepare() {
    seed(versions().windows(3).flat_map(|maps| {
        let first =
            [&b"{\"path\":{\"Unix\":[97,255]}}\n"[..], &outline::of_map_file(&maps[0].to_bytes())].concat();
        let steps = maps.windows(2).map(|pair| {
            let patch = outline::of_patch(&Patch::between(&pair[0], &pair[1]).to_bytes());
            [&b"{\"steps\":1,\"time\":2}\n"[..], &patch].concat()
        });
        let input = [first].into_iter().chain(steps).collect::<Vec<_>>().join(BETWEEN_RECORDS);
        assert!(format::read(&to_journal(&input)).unwrap().unwrap().map == maps[2]);
        [to_journal(&input), input]
    }));
}

libfuzzer_sys::fuzz_target!(init: prepare(), |input: &[u8]| {
    let journal = if input.starts_with(b"RTS") { input.to_vec() } else { to_journal(input) };
    if let Ok(Some(entry)) = format::read(&journal) {
        use_map(&entry.map, ContentPack::builtin());
    }
});
