use serde_json::{Value, json};

use crate::Folder;

const GRID: &str = "type octile\nheight 3\nwidth 5\nmap\n..@.@\n.@@.@\n....@\n";
const SCENARIO: &str = "version 1
1 yard.map 5 3 0 0 3 0 7
0 yard.map 5 3 1 0 0 1 1.41421
0 yard.map 5 3 0 0 4 0 4
0 yard.map 5 3 3 1 3 1 0";

impl Folder {
    fn edit(&self, script: &str) {
        self.write("script.jsonl", script);
        self.json("apply a.rtsmap script.jsonl");
    }
}

#[test]
fn a_scenario_gives_its_lengths_in_file_order() {
    let folder = Folder::with_a_map();
    folder.write("yard.map", GRID);
    folder.write("yard.scen", SCENARIO);
    let report = folder.json("path yard.map --scen yard.scen");
    assert_eq!((&report["lengths"], &report["matching"]), (&json!([7.0, 2.0, null, 0.0]), &json!(2)));
    assert!(report["prepare_seconds"].is_f64() && report["query_seconds"].is_f64());

    let text = String::from_utf8(folder.run("path yard.map --scen yard.scen", "").stdout).unwrap();
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[0], "2 of 4 problems have their published length");
    assert_eq!(lines[2..], ["  line 3: found 2, published 1.41421", "  line 4: found no path, published 4"]);
}

#[test]
fn a_scenario_counts_in_pathing_cells_on_any_map_and_on_its_export() {
    let folder = Folder::with_a_map();
    folder.json("new a.rtsmap --size 9x7 --cell 6 --pathing-resolution 3 --force");
    folder.edit(r#"{"tool":"cliff.raise","at":[[27,21]],"brush":{"radius":8}}"#);
    folder.write("a.scen", "version 1\n0 a.map 27 21 0 0 26 0 26\n0 a.map 27 21 0 10 26 10 0");
    let lengths = folder.json("path a.rtsmap --scen a.scen")["lengths"].clone();
    assert!(lengths[0] == 26.0 && lengths[1].as_f64().unwrap() > 27.0, "{lengths}");
    folder.json("export a.rtsmap --as movingai -o a.map");
    assert_eq!(folder.json("path a.map --scen a.scen")["lengths"], lengths);
}

#[test]
fn a_map_s_kind_is_told_by_its_content() {
    let folder = Folder::with_a_map();
    folder.write("yard.txt", GRID);
    folder.write("native.map", std::fs::read(folder.path("a.rtsmap")).unwrap());
    let length = |map| folder.json(&format!("path {map} --from 0.5,0.5 --to 3.5,0.5"))["grid_length"].clone();
    assert_eq!([length("yard.txt"), length("native.map")], [7.0, 3.0]);
}

#[test]
fn wrong_grids_scenarios_and_flags_are_refused() {
    let folder = Folder::with_a_map();
    folder.write("yard.map", GRID);
    folder.write("yard.scen", SCENARIO);
    folder.write("cut.map", &GRID[..GRID.len() - 3]);
    folder.write("bare.MAP", "....\n....");
    let cases = [
        ("path cut.map --scen yard.scen", "cut.map: line 7: this row is 3 long, but the width is 5"),
        ("path bare.MAP --from 1,1 --to 2,1", "bare.MAP: line 1: expected type, height, width or map"),
        ("path a.rtsmap --scen yard.scen", "yard.scen: line 2: this problem is for 5 × 3 pathing cells"),
        ("path yard.map --scen yard.map", "yard.map: line 1: expected 9 fields"),
        ("path yard.map --scen gone.scen", "gone.scen: "),
        ("export a.rtsmap --as movingai -o yard.map", "yard.map: it exists already"),
        ("export a.rtsmap --as movingai -o gone/a.map", "gone/a.map: there is no folder gone"),
        ("export a.rtsmap --as pathing -o a.jpg", "a.jpg: the picture is written as a PNG"),
    ];
    for (command, expected) in cases {
        let error = folder.refusal(command);
        assert!(error.starts_with(expected), "{command}: {error}");
    }
    for flags in ["", " --to 1,1", " --scen yard.scen --from 1,1"] {
        assert_eq!(folder.run(&format!("path yard.map{flags}"), "").status.code(), Some(2), "{flags}");
    }
}

#[test]
fn the_pathing_picture_has_the_colours_of_the_manual() {
    let folder = Folder::with_a_map();
    folder.json("new a.rtsmap --size 40x32 --force");
    folder.edit(
        r#"{"tool":"water.paint","at":[[10,10]],"brush":{"radius":4},"settings":{"depth":0.5}}
           {"tool":"water.paint","at":[[30,10]],"brush":{"radius":4},"settings":{"depth":3}}
           {"tool":"pathing.paint","at":[[50,10]],"brush":{"radius":3}}
           {"tool":"pathing.paint","at":[[70,10]],"brush":{"radius":3},"settings":{"effect":"unbuildable"}}
           {"tool":"cliff.raise","at":[[20,40]],"brush":{"radius":4,"shape":"square"}}
           {"tool":"height.set","at":[[60,44]],"brush":{"radius":8,"strength":1},"settings":{"height":40}}"#,
    );
    folder.json("export a.rtsmap --as pathing -o a.png");
    let picture = image::open(folder.path("a.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (80, 64));
    let places = [
        ("buildable", 1, 62),
        ("shallow", 10, 10),
        ("deep", 30, 10),
        ("blocked", 50, 10),
        ("walkable", 70, 10),
        ("cliff", 24, 40),
        ("steep", 65, 44),
    ];
    let manual = include_str!("../../../../docs/export.md");
    for (name, x, z) in places {
        let [red, green, blue] = picture.get_pixel(x, z).0;
        let color = format!("#{red:02x}{green:02x}{blue:02x}");
        let row = manual.lines().find(|row| row.starts_with(&format!("| {name} |"))).unwrap();
        assert!(row.contains(&color), "{color} is not in {row}");
    }
}

#[test]
fn a_path_is_for_a_class_of_unit_and_can_stop_short() {
    let folder = Folder::with_a_map();
    folder.json("new a.rtsmap --size 32x16 --force");
    folder
        .edit(r#"{"tool":"water.paint","at":[[32,0],[32,32]],"brush":{"radius":6},"settings":{"depth":3}}"#);
    let path = |flags| folder.json(&format!("path a.rtsmap --from 4.5,9.5 --to 60.5,9.5 {flags}"));
    let statuses =
        ["--movement ground", "--movement Naval", "--movement air"].map(|it| path(it)["status"].clone());
    assert_eq!(statuses, ["partial", "invalid_start", "success"]);
    let short = path("--movement air --within 6");
    assert_eq!([&short["grid_length"], &short["cost"]], [&Value::from(50.0); 2]);
}
