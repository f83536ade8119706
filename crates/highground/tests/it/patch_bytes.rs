//! Patches as bytes and as actions, and what a killed writer leaves behind.

use std::fs::{self, File};

use highground::map::{Site, replace_file};
use highground::prelude::*;

use crate::random::{Dice, for_seeds};
use crate::text_maps::flat;

fn two_maps(dice: &mut Dice) -> (Map, Map) {
    let before = dice.map();
    let mut after = if dice.chance(0.1) { dice.map() } else { before.clone() };
    (0..dice.below(8)).for_each(|_| dice.change(&mut after));
    (before, after)
}

#[test]
fn a_patch_that_is_read_back_does_and_undoes_the_same() {
    for_seeds(150, |dice| {
        let (before, after) = two_maps(dice);
        let patch = Patch::between(&before, &after);
        assert_eq!([before == after, after == before], [before.to_bytes() == after.to_bytes(); 2]);
        let bytes = patch.to_bytes();
        let (read, mut map) = (Patch::from_bytes(&bytes).unwrap(), before.clone());
        assert!(patch.packed().to_bytes() == bytes && read.to_bytes() == bytes);
        assert!(read.changed_cells().eq(patch.changed_cells()));
        read.apply(&mut map).unwrap();
        assert!(map.to_bytes() == after.to_bytes());
        read.reversed().apply(&mut map).unwrap();
        assert!(map.to_bytes() == before.to_bytes());
    });
}

#[test]
fn the_bytes_of_a_patch_follow_the_change_and_not_the_map() {
    let mut document = Document::new(flat(256, 256));
    document.apply(&Action::new("map.noise")).unwrap();
    let mut after = document.map().clone();
    after.set(&layers::HEIGHT, Vertex::new(100, 100), 9.0.into()).unwrap();
    assert!(Patch::between(document.map(), &after).to_bytes().len() < 1000);
}

#[test]
fn a_patch_that_is_cut_short_or_altered_anywhere_is_refused() {
    let mut dice = Dice::new(3);
    let (before, mut after) = (flat(8, 8), flat(8, 8));
    (0..12).for_each(|_| dice.change(&mut after));
    let bytes = Patch::between(&before, &after).to_bytes();
    for index in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[index] ^= 1 << dice.below(8);
        assert!(
            Patch::from_bytes(&altered).is_err() && Patch::from_bytes(&bytes[..index]).is_err(),
            "{index}"
        );
    }
    let newer = [&bytes[..8], &[2], &bytes[9..]].concat();
    assert!(Patch::from_bytes(&newer).unwrap_err().to_string().contains("format version 2"));
}

#[test]
fn a_script_refuses_a_patch_that_was_made_on_another_map() {
    let (at, mut after) = (Vertex::new(5, 7), flat(16, 16));
    after.set(&layers::LEVEL, at, Level(3)).unwrap();
    let line = serde_json::to_string(&Action::from_patch(&Patch::between(&flat(16, 16), &after))).unwrap();
    let (script, mut document) = (Script::parse(line).unwrap(), Document::new(flat(16, 16)));
    script.run(&mut document).unwrap();
    assert_eq!(document.map(), &after);

    let mut other = flat(16, 16);
    other.set(&layers::LEVEL, at, Level(5)).unwrap();
    for (map, cause) in
        [(other, "the level layer differs at column 4, row 6"), (flat(8, 8), "another layout")]
    {
        document.open(map);
        let error = script.run(&mut document).unwrap_err().to_string();
        assert!(
            error.starts_with("line 1: this change was recorded on another map") && error.contains(cause)
        );
        assert!(!document.has_unsaved_changes());
    }
    for (patch, cause) in [("fix.bin", "data: URL"), ("data:,AAAA", "does not start with RTSPATCH")] {
        let error = document.apply(&Action::new("map.patch").setting("patch", patch)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn saving_clears_away_what_a_killed_writer_left_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let [left, own] = [".highground-abc123.tmp", ".highground-config"].map(|name| folder.path().join(name));
    [&left, &own].iter().for_each(|path| fs::write(path, "half").unwrap());
    // Another writer is at work in the folder all the while.
    let slow = replace_file(&folder.path().join("slow"), |file| {
        file.write_all(b"whole")?;
        file.flush()?;
        fs::write(&left, "half")?;
        flat(4, 4).save(folder.path().join("a.rtsmap")).map_err(std::io::Error::other)
    });
    slow.unwrap();
    assert!(!left.exists() && own.exists());
    assert!(File::open(folder.path().join("slow")).unwrap().try_lock().is_ok());
}
