//! What the server keeps on disk.

use std::fs;

use highground::prelude::*;

use super::{confirm, marker, set_height, wait_until};
use crate::Folder;

#[test]
fn a_killed_server_comes_back_with_every_edit_that_it_confirmed() {
    let folder = Folder::with_a_map();
    let mut number = 0;
    for round in 1..=6 {
        let server = folder.serve(&[]);
        let client = server.join("Busy");
        (0..40).for_each(|index| _ = client.apply(&marker(number + index)).unwrap());
        number += 40;
        // In the middle of its work.
        wait_until("some answers", || client.unconfirmed() <= 40 - 5 * round);
        drop(server);
        let confirmed = client.confirmed_map();
        drop(client);
        let kept = folder.serve(&[]).join("After").map();
        assert!(confirmed.objects().iter().all(|(id, object)| kept.objects().get(id) == Some(object)));
        assert_eq!(folder.served_map(), kept);
    }
}

/// With the map's file as it was before them, and the map after each of three edits.
fn killed_with_edits_in_its_log() -> (Folder, Vec<Map>) {
    loop {
        let folder = Folder::with_a_map();
        let (flat, server) = (folder.served_map(), folder.serve(&[]));
        let client = server.join("Maker");
        let maps = [10.0, 30.0, 50.0].map(|x| {
            confirm(&client, &set_height([x, 10.0], 4.0, 7.0));
            client.map()
        });
        drop(server);
        // On a very slow machine the server can find time to save.
        if folder.served_map() == flat {
            return (folder, maps.into());
        }
    }
}

#[test]
fn a_log_that_is_cut_short_or_partly_saved_gives_all_its_whole_edits() {
    let (folder, maps) = killed_with_edits_in_its_log();
    let (flat, log) = (folder.served_map(), fs::read(folder.path("a.rtsmap.edits")).unwrap());
    for (saved, cut, expected) in
        [(&flat, 0, 2), (&flat, 1, 1), (&flat, 90, 1), (&maps[0], 0, 2), (&maps[2], 0, 2)]
    {
        saved.save(folder.path("a.rtsmap")).unwrap();
        folder.write("a.rtsmap.edits", &log[..log.len() - cut]);
        assert_eq!(folder.serve(&[]).join("After").map(), maps[expected]);
    }
}

#[test]
fn a_map_that_was_changed_after_a_crash_is_merged_or_else_left_alone() {
    let (folder, maps) = killed_with_edits_in_its_log();
    let log = fs::read(folder.path("a.rtsmap.edits")).unwrap();
    assert!(folder.run("apply a.rtsmap -", r#"{"tool":"marker.start","at":[30,50]}"#).status.success());
    folder.serve(&[]).stop();
    let merged = folder.served_map();
    assert_eq!(
        (merged.objects().len(), merged.surface().height([50.0, 10.0])),
        (1, maps[2].surface().height([50.0, 10.0]))
    );

    assert!(folder.run("apply a.rtsmap -", r#"{"tool":"height.raise","at":[30,10]}"#).status.success());
    folder.write("a.rtsmap.edits", log);
    assert!(
        folder
            .refusal("serve a.rtsmap --listen 127.0.0.1:0")
            .contains("conflict with later changes to a.rtsmap (height: ")
    );
}

#[test]
fn what_another_program_writes_to_a_served_map_is_kept_aside() {
    let folder = Folder::with_a_map();
    let server = folder.serve(&[]);
    assert!(folder.refusal("serve a.rtsmap --listen 127.0.0.1:0").ends_with("another server has this map"));
    assert!(folder.run("apply a.rtsmap -", r#"{"tool":"cliff.raise","at":[30,50]}"#).status.success());
    let (theirs, client) = (folder.served_map(), server.join("Maker"));
    confirm(&client, &marker(1));
    server.wait_for_line("another program changed it; that version is now a.other-1.rtsmap");
    server.stop();
    assert_eq!(
        (folder.served_map(), Map::load(folder.path("a.other-1.rtsmap")).unwrap()),
        (client.map(), theirs)
    );
}
