use highground::map::{FileProblem, Header, Lattice, LayerId, MapError, PreviewKind, Rect};
use highground::prelude::*;

use crate::file_parts::{frame_of, frames, mend_checksum, packed, with_section};
use crate::random::{Dice, for_seeds};
use crate::text_maps::{flat, scripted};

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
        let texels = map.layout().sites(Lattice::Texels(map.layout().weight_resolution));
        let scattered = || texels.grown(2).sites::<Texel>().step_by(7);
        let expected = scattered().map(|at| map.get(&layers::WEIGHTS, texels.clamp(at)).unwrap());
        assert!(expected.eq(loaded.sample(&layers::WEIGHTS, scattered())));
        assert_eq!(loaded, map);
        assert!(loaded.to_bytes() == bytes);
        // Value by value too, in case comparing maps were as wrong as loading them.
        assert!(map.objects().iter().all(|(id, object)| loaded.objects().get(id) == Some(object)));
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
fn verifying_finds_one_texel_whose_weights_are_not_whole() {
    let with_last_weight = |last: u8| {
        // The first layer's weight varies, the second's is 55, and each byte is stored less the one before it.
        let mut steps = [0; 64];
        (steps[0], steps[63]) = (200, last.wrapping_sub(200));
        let tile = [&[1, 0, 0, 55][..], &[0; 14], &packed(&steps)[8..]].concat();
        let body = [&[0; 4][..], &(tile.len() as u32).to_le_bytes(), &tile].concat();
        Map::from_bytes(&with_section(&flat(2, 2).to_bytes(), b"WGHT", 0, &body)).unwrap().verify()
    };
    with_last_weight(200).unwrap();
    assert!(
        with_last_weight(201).unwrap_err().to_string().ends_with("is no value of the ground weights layer")
    );
}

#[test]
fn an_id_that_comes_twice_is_refused_in_one_section_or_across_two() {
    let file = scripted(r#"{"tool":"marker.start","at":[9,9]}"#).to_bytes();
    let frame = frame_of(&file, b"MARK");
    assert!(
        refusal(&with_section(&file, b"MARK", 0, &file[frame.start + 16..frame.end]))
            .ends_with("comes twice")
    );

    let tree = |x: u8| [&7u64.to_le_bytes()[..], &[0, 0, x, 0], &[0; 12], b"\x03oak\0\x04\0\0rgb"].concat();
    let body = [&2u32.to_le_bytes()[..], &packed(&[tree(0), tree(1)].concat())].concat();
    assert!(refusal(&with_section(&file, b"TREE", 0, &body)).ends_with("the id 7 comes twice"));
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
fn a_layer_with_too_many_new_tiles_to_keep_compressed_is_saved_the_same() {
    let (folder, mut map) = (tempfile::tempdir().unwrap(), flat(2080, 2080));
    let fill = |area: Rect, tile: &mut [u128]| {
        tile.fill((area.min[0] / 16 % 5 + area.min[1] / 16 % 7 + 3) as u128);
        Ok::<_, MapError>(())
    };
    map.update_tiles(&LayerId::Level, [map.layout().sites(Lattice::Vertices)], fill).unwrap();
    let path = folder.path().join("a.rtsmap");
    map.save(&path).unwrap();
    let loaded = Map::load_verified(&path).unwrap();
    assert!(loaded == map);
    assert!(loaded.to_bytes() == std::fs::read(&path).unwrap() && loaded.to_bytes() == map.to_bytes());
}

#[test]
fn a_file_too_large_to_stay_in_the_cache_is_written_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (path, period) = (folder.path().join("large"), Vec::from_iter(0..251));
    let bytes = period.repeat(400_000);
    // One write that spans many steps, and small ones that end anywhere in theirs.
    let (first, rest) = bytes.split_at(75_000_001);
    let mut pieces = [first].into_iter().chain(rest.chunks(9_973));
    highground::map::replace_file(&path, |file| pieces.try_for_each(|piece| file.write_all(piece))).unwrap();
    assert!(std::fs::read(&path).unwrap() == bytes);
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
