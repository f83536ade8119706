//! What people on one map see of each other.

use std::sync::atomic::Ordering::SeqCst;

use highground::net::{Client, ClientOptions, Cursor, Status};
use highground::prelude::*;
use serde_json::json;

use super::proxy::Line;
use super::{confirm, join, marker, set_height, wait_until};
use crate::Folder;

fn heights(map: &Map) -> [f32; 2] {
    [[20.0, 20.0], [28.0, 20.0]].map(|at| map.surface().height(at).unwrap())
}

#[test]
fn a_script_joins_and_is_in_the_file_when_it_ends() {
    let folder = Folder::with_a_map();
    let script = r#"{"tool":"cliff.raise","at":[20,20]}
        {"tool":"stamp.copy","at":[[8,8],[32,32]]}
        {"tool":"stamp.place","at":[44,44]}
        {"tool":"tree.place","at":[10,50]}
        {"tool":"undo"}"#;
    folder.write("s.jsonl", script);
    folder.write("stamps.jsonl", script.replace("32]]}", r#"32]],"stamp":"hill.rtsstamp"}"#));
    folder.write("bad.jsonl", format!("{script}\n{{\"tool\":\"nothing\"}}"));
    folder.json("apply a.rtsmap s.jsonl -o once.rtsmap");
    folder.json("apply once.rtsmap s.jsonl -o twice.rtsmap");
    let server = folder.serve(&[]);
    let line = format!("apply --join {}", server.address);
    assert!(folder.refusal(&format!("{line} bad.jsonl")).starts_with("bad.jsonl: line 6: unknown tool"));
    for (script, expected) in [("s.jsonl", "once.rtsmap"), ("stamps.jsonl", "twice.rtsmap")] {
        assert_eq!(folder.json(&format!("{line} {script}"))["changed"], json!(true));
        assert_eq!(folder.served_map(), Map::load(folder.path(expected)).unwrap());
    }
    assert!(folder.path("hill.rtsstamp").exists());
    assert_eq!(folder.run(&format!("{line} a.rtsmap s.jsonl"), "").status.code(), Some(2));
    server.stop();
    assert!(folder.refusal(&format!("{line} s.jsonl")).ends_with("no server listens there"));
    assert!(!folder.path("a.rtsmap.edits").exists());
}

#[test]
fn a_stroke_shows_before_the_server_answers_and_strokes_that_cross_add_up() {
    let folder = Folder::with_a_map();
    let server = folder.serve(&[]);
    let (line, address) = Line::to(&server.address);
    let (slow, quick, raise) =
        (join(&address, "Slow"), server.join("Quick"), Action::new("height.raise").at([20.0, 20.0]));
    line.is_held.iter().for_each(|way| way.store(true, SeqCst));
    slow.apply(&raise).unwrap();
    let once = heights(&slow.map())[0] - 4.0;
    assert!(once > 0.0 && slow.unconfirmed() == 1 && heights(&slow.confirmed_map()) == [4.0; 2]);
    confirm(&quick, &raise);
    line.is_held.iter().for_each(|way| way.store(false, SeqCst));
    slow.wait_until_confirmed().unwrap();
    assert_eq!(heights(&slow.map())[0], 4.0 + 2.0 * once);
}

#[test]
fn undo_restores_only_what_is_still_as_one_s_step_left_it_and_reports_the_rest() {
    let folder = Folder::with_a_map();
    let server = folder.serve(&[]);
    let (first, second) = (server.join("First"), server.join("Second"));
    confirm(&first, &set_height([24.0, 20.0], 8.0, 9.0));
    confirm(&second, &set_height([20.0, 20.0], 2.5, 1.0));
    confirm(&first, &Action::new("undo"));
    assert_eq!(heights(&first.map()), [1.0, 4.0]);
    assert_eq!(first.take_answers()[1].conflicts, ["height: 5 vertices from 18,18 to 22,22"]);
    confirm(&first, &Action::new("redo"));
    assert_eq!((heights(&first.map()), first.take_answers()[0].conflicts.len()), ([1.0, 9.0], 0));
}

#[test]
fn an_undo_that_is_asked_for_before_the_answer_spares_what_came_in_between() {
    let folder = Folder::with_a_map();
    let server = folder.serve(&[]);
    let (line, address) = Line::to(&server.address);
    let (slow, quick) = (join(&address, "Slow"), server.join("Quick"));
    line.is_held.iter().for_each(|way| way.store(true, SeqCst));
    slow.apply(&set_height([24.0, 20.0], 8.0, 9.0)).unwrap();
    assert!(slow.undo() && heights(&slow.map()) == [4.0; 2]);
    confirm(&quick, &set_height([20.0, 20.0], 2.5, 1.0));
    line.is_held.iter().for_each(|way| way.store(false, SeqCst));
    slow.wait_until_confirmed().unwrap();
    assert_eq!(heights(&slow.map()), [1.0, 4.0]);
}

#[test]
fn a_late_joiner_gets_the_map_and_one_who_drops_out_catches_up_by_steps() {
    let folder = Folder::with_a_map();
    let server = folder.serve(&[]);
    let (stayer, (line, address)) = (server.join("Stayer"), Line::to(&server.address));
    confirm(
        &stayer,
        &Action::new("paint.layer").at([32.0, 32.0]).radius(40.0).hardness(0.0).setting("layer", "dirt"),
    );
    let late = join(&address, "Late");
    assert_eq!(late.map(), stayer.map());

    // Its edit gets through, and the answer is lost.
    line.is_held[1].store(true, SeqCst);
    late.apply(&marker(1)).unwrap();
    wait_until("the edit", || stayer.map().objects().len() == 1);
    line.take_down();
    line.is_held[1].store(false, SeqCst);
    wait_until("the loss", || matches!(late.status(), Status::Offline(_)));
    late.apply(&marker(2)).unwrap();
    confirm(&stayer, &marker(3));
    line.bytes_from_server.store(0, SeqCst);
    line.server.lock().unwrap().clone_from(&server.address);
    late.wait_until_confirmed().unwrap();
    wait_until("both to agree", || stayer.map() == late.map());
    assert_eq!(late.map().objects().len(), 3);
    assert!(line.bytes_from_server.load(SeqCst) < late.map().to_bytes().len() / 2);
}

#[test]
fn a_client_with_another_content_pack_still_gets_the_server_s_map() {
    let folder = Folder::with_a_map();
    let (server, mut options, mut pack) =
        (folder.serve(&[]), ClientOptions::default(), ContentPack::builtin());
    pack.tilesets[0].layers.reverse();
    options.pack = pack.into();
    let (odd, plain) = (Client::join(&server.address, options).unwrap(), server.join("Plain"));
    for client in [&plain, &odd] {
        confirm(client, &Action::new("paint.layer").at([20.0, 20.0]).strength(0.3).setting("layer", "dirt"));
        wait_until("both to agree", || odd.map() == plain.map());
    }
}

#[test]
fn peers_see_each_other_s_names_and_brushes() {
    let folder = Folder::with_a_map();
    let server = folder.serve(&[]);
    let (first, second) = (server.join("First"), server.join(" Åsa\n\u{1b}[2J "));
    let cursor = Cursor::new([10.0, 12.5], 6.0, "cliff.raise");
    second.point(Some(cursor.clone()));
    wait_until("the brush", || {
        first.peers().first().is_some_and(|peer| peer.cursor.as_ref() == Some(&cursor))
    });
    assert_eq!(Vec::from_iter(first.peers().into_iter().map(|peer| peer.name)), ["Åsa  [2J"]);
    drop(second);
    wait_until("the goodbye", || first.peers().is_empty());
}
