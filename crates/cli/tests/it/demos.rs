//! `highground demo`.

use std::fs::read;

use serde_json::json;

use crate::Folder;

const DEMOS: [(&str, &str, u32); 3] = [
    ("two-rivers", include_str!("../../../highground/demos/two-rivers.jsonl"), 128),
    ("four-kingdoms", include_str!("../../../highground/demos/four-kingdoms.jsonl"), 192),
    ("sandbox", include_str!("../../../highground/demos/sandbox.jsonl"), 96),
];

#[test]
fn each_demo_is_what_the_commands_in_its_script_make_with_no_warning() {
    let folder = Folder::with_a_map();
    let report = folder.json("demo my/maps");
    assert_eq!(report["maps"].as_array().unwrap().len(), DEMOS.len());
    for ((stem, script, cells), listed) in DEMOS.into_iter().zip(report["maps"].as_array().unwrap()) {
        folder.write(&format!("{stem}.jsonl"), script);
        let commands = script.lines().filter_map(|line| line.strip_prefix("#   highground "));
        let [_, applied] = &commands.map(|command| folder.json(command)).collect::<Vec<_>>()[..] else {
            panic!("{stem} does not say how to run it");
        };
        let warnings = applied["notes"].as_array().unwrap().iter().filter(|note| note["warning"] == true);
        assert_eq!(json!(warnings.collect::<Vec<_>>()), json!([]), "{stem}");

        let (name, written) = (format!("{stem}.rtsmap"), folder.path(listed["path"].as_str().unwrap()));
        assert_eq!((&written, &listed["width"]), (&folder.path("my/maps").join(&name), &json!(cells)));
        assert!(read(written).unwrap() == read(folder.path(&name)).unwrap(), "{stem}");
    }
}

#[test]
fn one_existing_map_stops_them_all_unless_forced() {
    let folder = Folder::with_a_map();
    folder.write("maps/sandbox.rtsmap", "my work");
    folder.write("maps/notes.txt", "my notes");
    let error = folder.refusal("demo maps");
    assert!(error.ends_with("sandbox.rtsmap: it exists already; replace it with --force"), "{error}");

    folder.json("demo maps --force");
    assert_eq!(folder.json("info maps/sandbox.rtsmap")["name"], "Sandbox");
    assert_eq!(read(folder.path("maps/notes.txt")).unwrap(), b"my notes");
}

#[test]
fn nothing_is_written_where_not_all_can_be() {
    let folder = Folder::with_a_map();
    assert_eq!(folder.refusal("demo a.rtsmap --force"), "a.rtsmap: it is a file, not a folder");
    folder.write("maps/sandbox.rtsmap/inside", "");
    let error = folder.refusal("demo maps --force");
    assert!(error.ends_with("sandbox.rtsmap: it is not an ordinary file"), "{error}");
}
