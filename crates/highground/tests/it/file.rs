use std::ops::Range;

use highground::map::Rect;
use highground::map::limits::MAX_CUSTOM_BYTES;
use highground::map::{FileProblem, Header, Lattice, MapError, PreviewKind, Water};
use highground::prelude::*;

use crate::random::{Dice, for_seeds};
use crate::text_maps::{flat, scripted};

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |value, &byte| value << 8 | usize::from(byte))
}

/// The header and each section, without their checksums, found as `docs/format.md` says.
fn frames(file: &[u8]) -> Vec<Range<usize>> {
    let next = |last: &Range<usize>| {
        let start = last.end + 4;
        (start < file.len()).then(|| start..start + 16 + number(&file[start + 8..start + 16]))
    };
    std::iter::successors(Some(0..16 + number(&file[12..16])), next).collect()
}

fn frame_of(file: &[u8], tag: &[u8]) -> Range<usize> {
    frames(file).into_iter().find(|frame| file[frame.clone()].starts_with(tag)).unwrap()
}

fn mend_checksum(file: &mut [u8], frame: Range<usize>) {
    let checksum = crc32fast::hash(&file[frame.clone()]);
    file[frame.end..frame.end + 4].copy_from_slice(&checksum.to_le_bytes());
}

fn with_section(file: &[u8], tag: &[u8; 4], flags: u32, body: &[u8]) -> Vec<u8> {
    let section = [tag, &flags.to_le_bytes()[..], &(body.len() as u64).to_le_bytes(), body].concat();
    let end = frame_of(file, b"END.").start;
    [&file[..end], &section, &crc32fast::hash(&section).to_le_bytes(), &file[end..]].concat()
}

fn refusal(file: &[u8]) -> String {
    Map::from_bytes(file).unwrap_err().to_string()
}

#[test]
fn save_then_load_is_the_same_map_and_the_same_bytes() {
    for_seeds(150, |dice| {
        let map = dice.map();
        let bytes = map.to_bytes();
        let loaded = Map::from_bytes(&bytes).unwrap();
        loaded.verify().unwrap();
        assert_eq!(loaded, map);
        assert!(loaded.to_bytes() == bytes);
        // Value by value too, in case comparing maps were as wrong as loading them.
        assert!(map.layers().eq(loaded.layers()) && map.objects().iter().eq(loaded.objects().iter()));
        for layer in map.layers() {
            let mut sites = map.layout().sites(layer.lattice(map.layout())).sites();
            assert!(sites.all(|site| map.get_bits(layer, site) == loaded.get_bits(layer, site)), "{layer}");
        }
    });
}

#[test]
fn the_bytes_do_not_depend_on_how_a_map_came_to_be() {
    for_seeds(60, |dice| {
        let map = dice.map();
        let mut wandered = Map::from_bytes(&map.to_bytes()).unwrap();
        (0..10).for_each(|_| dice.change(&mut wandered));
        for layer in wandered.layers().chain(map.layers()).cloned().collect::<Vec<_>>() {
            let all = map.layout().sites(layer.lattice(map.layout()));
            wandered.update_bits(&layer, all, |site, _| map.get_bits(&layer, site).unwrap()).unwrap();
        }
        Patch::between(&wandered, &map).apply(&mut wandered).unwrap();
        assert!(wandered.to_bytes() == map.to_bytes());
    });
}

#[test]
fn a_file_of_format_1_opens_whole() {
    let bytes = include_bytes!("../fixtures/format-1.rtsmap");
    let map = Map::from_bytes(bytes).unwrap();
    map.verify().unwrap();
    assert_eq!((map.layers().count(), map.objects().len()), (10, 43));
    assert!(map.to_bytes() == bytes, "saving it again must lose nothing");
}

#[test]
fn a_stamp_with_a_road_and_cliff_edges_opens_whole_and_its_edges_still_come_off() {
    let bytes = include_bytes!("../fixtures/road-and-rims.rtsstamp");
    let map = highground::edit::Stamp::decode(bytes).unwrap().map().clone();
    assert!(map.to_bytes() == bytes, "saving it again must lose nothing");
    let surface = map.surface();
    assert_eq!(
        (surface.dominant_layer([16.0, 26.0]), surface.height([16.0, 24.0])),
        (Some(2), surface.height([16.0, 28.0]))
    );
    assert_ne!(
        map.get(&layers::HEIGHT, Vertex { x: 8, z: 12 }),
        map.get(&layers::HEIGHT, Vertex { x: 8, z: 14 })
    );
    let mut document = Document::new(map);
    let is_painted =
        |document: &Document| !document.map().is_untouched(layers::WEIGHTS.id(), Rect::new([0, 0], [64, 64]));
    assert!(is_painted(&document));
    document.apply(&Action::new("cliff.set").at([10.0, 10.0]).radius(12.0)).unwrap();
    assert!(!is_painted(&document));
}

#[test]
fn every_truncation_and_every_damaged_byte_is_refused() {
    let file = scripted(r#"{"tool":"cliff.raise","at":[9,9]} {"tool":"tree.place","at":[9,9]}"#).to_bytes();
    for length in 1..file.len() {
        assert!(refusal(&file[..length]).contains("cut short"), "{length} bytes");
    }
    for at in 0..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 1 << (at % 8);
        assert!(Map::from_bytes(&damaged).is_err(), "byte {at}");
    }
    assert!(refusal(&[&file[..], b"\n"].concat()).contains("goes on after its end"));
}

#[test]
fn damage_names_its_section() {
    let mut file = scripted(r#"{"tool":"height.raise","at":[9,9]}"#).to_bytes();
    let frame = frame_of(&file, b"HGHT");
    file[frame.end - 1] ^= 1;
    assert_eq!(
        refusal(&file),
        format!("cannot read section HGHT at byte {}: it is damaged: its checksum is wrong", frame.start)
    );
}

#[test]
fn other_kinds_of_file_are_told_apart() {
    for foreign in [&b""[..], b"\x89PNG\r\n\x1a\n and so on", b"{}"] {
        assert!(matches!(Map::from_bytes(foreign).unwrap_err().problem, FileProblem::NotAMap));
    }
}

#[test]
fn wrong_contents_under_a_right_checksum_never_panic_or_give_a_wrong_value() {
    for_seeds(60, |dice| {
        let file = dice.map().to_bytes();
        for _ in 0..40 {
            let (mut altered, frame) = (file.clone(), dice.pick(&frames(&file)));
            let near_the_start = frame.len().min(dice.pick(&[48, usize::MAX]));
            altered[frame.start + dice.below(near_the_start)] = dice.pick(&[0, 1, 17, 128, 255]);
            mend_checksum(&mut altered, frame);
            let Ok(map) = Map::from_bytes(&altered) else { continue };
            let all = map.layout().sites(Lattice::Vertices);
            map.read(&layers::LEVEL, all, |_, level| assert!(level <= map.layout().top_level));
            map.read(&layers::WEIGHTS, all, |_, weights| {
                assert_eq!(weights.amounts().map(u32::from).iter().sum::<u32>(), 255)
            });
            assert_eq!(Map::from_bytes(&map.to_bytes()).unwrap().verify().is_ok(), map.verify().is_ok());
        }
    });
}

#[test]
fn verifying_finds_a_tile_that_was_written_wrongly() {
    let level_99 = [0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 99];
    let map = Map::from_bytes(&with_section(&flat(4, 4).to_bytes(), b"LEVL", 0, &level_99)).unwrap();
    let expected = "cannot read section LEVL, tile 0,0: the cliff level is 99, outside the limit of 0 to 15";
    assert_eq!(map.verify().unwrap_err().to_string(), expected);
}

#[test]
fn what_a_newer_writer_added_is_kept_or_refused_by_name() {
    let mut file = with_section(&flat(4, 4).to_bytes(), b"NEWS", 0, b"from the future");
    let header = frames(&file)[0].clone();
    file.splice(header.end..header.end, *b"MOOD\x04\0\0\0calm");
    file[12..16].copy_from_slice(&(header.len() as u32 - 16 + 12).to_le_bytes());
    mend_checksum(&mut file, 0..header.end + 12);

    let mut document = Document::new(Map::from_bytes(&file).unwrap());
    document.apply(&Action::new("cliff.raise").at([2.0, 2.0])).unwrap();
    let saved = document.map().to_bytes();
    for kept in [&b"from the future"[..], b"MOOD\x04\0\0\0calm"] {
        assert!(saved.windows(kept.len()).any(|window| window == kept));
    }
    assert!(
        refusal(&with_section(&file, b"MUST", 1, b""))
            .ends_with("newer version of Highground, for its section MUST")
    );
    file[8] = 2;
    mend_checksum(&mut file, 0..header.end + 12);
    assert!(refusal(&file).contains("for its format version 2"));
}

#[test]
fn a_file_past_a_limit_is_refused_before_its_data_is_read() {
    let file = flat(4, 4).to_bytes();
    assert!(
        refusal(&with_section(&file, b"TREE", 0, &2_000_001u32.to_le_bytes()))
            .contains("limit of 0 to 2000000")
    );
    let too_long = (MAX_CUSTOM_BYTES as u64 + 1).to_le_bytes();
    assert!(refusal(&with_section(&file, b"XBIG", 0, &too_long)).contains("limit of 0 to 67108864 bytes"));
}

#[test]
fn a_map_refuses_values_past_its_limits_and_stays_as_it_was() {
    let sized = |width, cell: f64| {
        let mut layout = Layout::new(width, 2);
        layout.cell_size = cell.into();
        Map::new(layout).is_ok()
    };
    assert_eq!([sized(2, 0.25), sized(4096, 64.0)], [true; 2]);
    assert_eq!(
        [sized(1, 2.0), sized(4097, 2.0), sized(2, 0.249), sized(2, 64.001), sized(2, f64::NAN)],
        [false; 5]
    );

    let mut map = flat(40, 40);
    let (all, last) = (map.layout().sites(Lattice::Vertices), Vertex { x: 40, z: 40 });
    let refusals = [
        map.update(&layers::HEIGHT, all, |at, _| if at == last { 16_000.001 } else { 16_000.0 }.into()),
        map.set(&layers::WATER, last, Water::At(f64::NAN.into())),
        map.set(&layers::LEVEL, last, Level(16)),
        map.set(&layers::CLIFF_TYPE, last, 4),
        map.edit_info(|info| info.players = 17),
        map.set_custom_section(*b"XBIG", Some(&vec![0; MAX_CUSTOM_BYTES + 1])),
    ];
    assert!(refusals.iter().all(|refusal| matches!(refusal, Err(MapError::PastLimit(_)))), "{refusals:?}");
    assert_eq!(map, flat(40, 40));
}

#[test]
fn the_largest_empty_map_is_a_small_file() {
    assert!(flat(4096, 4096).to_bytes().len() < 10_000);
}

#[test]
fn the_header_alone_describes_a_map() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut map) = (folder.path().join("a.rtsmap"), flat(128, 32));
    map.edit_info(|info| (info.name, info.players) = ("Fjörd".into(), 4)).unwrap();
    let mut document = Document::new(map);
    document.apply(&Action::new("water.paint").at([0.0, 0.0])).unwrap();
    let file = document.map().to_bytes();
    std::fs::write(&path, &file[..frames(&file)[1].start]).unwrap();

    let header = Header::load(&path).unwrap();
    assert_eq!((header.name.as_str(), header.width, header.height, header.players), ("Fjörd", 128, 32, 4));
    assert_eq!(header.preview.size(), [64, 16]);
    let pixels: Vec<_> = header.preview.pixels().collect();
    assert_eq!([pixels[0], pixels[5]], [(PreviewKind::Water, 128), (PreviewKind::Ground(0), 128)]);
}

#[test]
fn a_write_that_fails_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let (path, map) = (folder.path().join("a.rtsmap"), Dice::new(3).map());
    map.save(&path).unwrap();
    let full_disk = |file: &mut dyn std::io::Write| {
        file.write_all(b"half").and(Err(std::io::ErrorKind::StorageFull.into()))
    };
    assert!(highground::map::replace_file(&path, full_disk).is_err());
    assert_eq!(Map::load(&path).unwrap(), map);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
