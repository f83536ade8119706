use serde_json::json;

use crate::Folder;

/// With a plateau around 44,32 and a rock spire at 21,21.
fn folder() -> Folder {
    let folder = Folder::with_a_map();
    folder.write(
        "script.jsonl",
        r#"{"tool":"cliff.raise","at":[[44,32]],"brush":{"radius":6,"shape":"square"}}
           {"tool":"decor.place","at":[[21,21]],"settings":{"prototypes":["rock-spire"],"scale":[1,1]}}"#,
    );
    folder.json("apply a.rtsmap script.jsonl");
    folder
}

#[test]
fn it_counts_cells_and_answers_in_the_order_asked() {
    let folder = Folder::with_a_map();
    let line = "sight a.rtsmap --from 31,31 --range 4";
    assert_eq!(folder.json(line), json!({"visible_cells": 13, "at": []}));
    let line = format!("{line} --at 35,31 --at 37,31 --at -3,31 --at 1e300,0 --at 31,31");
    assert_eq!(folder.json(&line)["at"], json!([true, false, false, false, true]));
    let text = String::from_utf8(folder.run(&line, "").stdout).unwrap();
    assert!(text.starts_with("visible cells: 13\n35,31: visible\n37,31: hidden\n"), "{text}");
    let count =
        |range| folder.json(&format!("sight a.rtsmap --from 1,1 --range {range}"))["visible_cells"].clone();
    assert_eq!([count("0"), count("1e300")], [1, 32 * 32]);
}

#[test]
fn high_ground_and_decor_hide_things_from_all_but_flyers() {
    let folder = folder();
    let answers = |viewer: &str| {
        let points = "--at 30,32 --at 44,32 --at 58,32 --at 21,11";
        folder.json(&format!("sight a.rtsmap --from {viewer} --range 50 {points}"))["at"].clone()
    };
    assert_eq!(answers("21,33"), json!([true, false, false, false]));
    assert_eq!(answers("21,33 --flying"), json!([true, true, true, true]));
    assert_eq!(answers("44,32"), json!([true, true, true, true]));
}

#[test]
fn the_picture_is_the_minimap_dark_where_nothing_is_seen() {
    let folder = folder();
    let points = "--at 31,33 --at 45,33 --at 1e300,-1e300";
    folder.json(&format!("sight a.rtsmap --from 21,33 --range 30 {points} -o view.png"));
    folder.json("export a.rtsmap --as minimap --pixels 1024 -o minimap.png");
    let [view, minimap] =
        ["view.png", "minimap.png"].map(|name| image::open(folder.path(name)).unwrap().into_rgb8());
    assert_eq!(view.dimensions(), (1024, 1024));
    let is_lit = |[x, z]: [u32; 2]| view.get_pixel(16 * x, 16 * z) == minimap.get_pixel(16 * x, 16 * z);
    assert_eq!([[21, 45], [21, 11], [44, 29], [60, 60]].map(is_lit), [true, false, false, false]);
    let color = |[x, z]: [u32; 2]| view.get_pixel(16 * x, 16 * z).0;
    let (yellow, white, pink) = ([255, 214, 0], [255; 3], [255, 64, 160]);
    assert_eq!([[21, 33], [21, 63], [31, 33], [45, 33]].map(color), [yellow, yellow, white, pink]);
    assert_eq!(color([21, 21]), [150; 3], "the spire");

    folder.json("sight a.rtsmap --from 21,33 --range 30 --pixels 1 -o view.png --force");
    assert_eq!(image::image_dimensions(folder.path("view.png")).unwrap(), (1, 1));
}

#[test]
fn wrong_places_outputs_and_flags_are_refused() {
    let folder = Folder::with_a_map();
    folder.write("old.png", "precious");
    let cases = [
        ("a.rtsmap --from -1,5", "a.rtsmap: --from -1,5 is off the map, which runs from 0,0 to 64,64"),
        ("gone.rtsmap --from 5,5", "gone.rtsmap: "),
        ("a.rtsmap --from 5,5 -o old.png", "old.png: it exists already"),
        ("a.rtsmap --from 5,5 -o a.rtsmap --force", "a.rtsmap: the picture is written as a PNG"),
        ("a.rtsmap --from 5,5 -o gone/view.png", "gone/view.png: there is no folder gone"),
    ];
    for (arguments, expected) in cases {
        let error = folder.refusal(&format!("sight {arguments} --range 9"));
        assert!(error.starts_with(expected), "{arguments}: {error}");
    }
    for flags in
        ["--range 9", "--from 5,5", "--from 5,5 --range -1", "--from 5,5 --range nan", "--from 5 --range 9"]
    {
        assert_eq!(folder.run(&format!("sight a.rtsmap {flags}"), "").status.code(), Some(2), "{flags}");
    }
}
