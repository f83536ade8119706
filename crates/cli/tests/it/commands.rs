//! `new`, `info`, `tools`, `apply` and `probe`, and the way from a heightmap to a path.

use std::path::Path;

use serde_json::json;

use crate::Folder;

#[test]
fn a_new_map_is_as_it_was_asked_for() {
    let folder = Folder::with_a_map();
    folder.json("new b.rtsmap --size 33x7 --cell 1.5 --level-height 3 --base-level 1 --name <\"Åre\">");
    let info = folder.json("info b.rtsmap");
    let keys = [
        "name",
        "width",
        "height",
        "cell_size",
        "level_height",
        "format_version",
        "trees",
        "decor",
        "starts",
        "regions",
        "markers",
    ];
    assert_eq!(json!(keys.map(|key| &info[key])), json!(["<\"Åre\">", 33, 7, 1.5, 3.0, 1, 0, 0, 0, 0, 0]));
    assert_eq!(folder.json("probe b.rtsmap 49.5,10.5")[0]["height"], 3.0);
}

#[test]
fn tools_come_with_their_schemas() {
    let tools = Folder::with_a_map().json("tools");
    let set = tools.as_array().unwrap().iter().find(|tool| tool["id"] == "cliff.set").unwrap();
    assert_eq!(
        json!([set["name"], set["category"], set["settings"]["properties"]["level"]["default"]]),
        json!(["Set level", "Cliffs", 2])
    );
}

#[test]
fn a_new_map_has_the_usual_layout_and_the_name_of_its_file() {
    let folder = Folder::with_a_map();
    let info = folder.json("new Fen.rtsmap");
    let keys = ["name", "width", "height", "cell_size", "level_height", "tileset"];
    assert_eq!(json!(keys.map(|key| &info[key])), json!(["Fen", 128, 128, 2.0, 2.0, "summer"]));

    folder.json("new b.rtsmap --size 6x4 --weight-resolution 2 --detail-resolution 1 --pathing-resolution 4");
    let layout = *highground::map::Map::load(folder.path("b.rtsmap")).unwrap().layout();
    assert_eq!([layout.weight_resolution, layout.detail_resolution, layout.pathing_resolution], [2, 1, 4]);
}

#[test]
fn apply_saves_in_place_or_elsewhere_and_reads_standard_input() {
    let (folder, line) = (Folder::with_a_map(), r#"{"tool":"cliff.raise","at":[[20,20]]}"#);
    let levels =
        || ["a", "b"].map(|name| folder.json(&format!("probe {name}.rtsmap 20,20"))[0]["level"].clone());
    assert!(folder.run("apply a.rtsmap - -o b.rtsmap", line).status.success());
    assert_eq!(levels(), [2, 3]);
    assert!(folder.run("apply b.rtsmap -", line).status.success());
    assert_eq!(levels(), [2, 4]);
}

#[test]
fn a_list_of_points_is_read_however_it_was_saved() {
    let folder = Folder::with_a_map();
    let expected = folder.json("probe a.rtsmap 1.5,2 30,40");
    let lists = [
        "1.5,2\n30,40",
        "\u{feff}X,Z\r\n1.5, 2\r\n\r\n30,40,\r\n",
        "# corners\n1.5 2\n  30   40 # far",
        "1,5;2\n30;40\n;",
        "sep=,\nMy points\n,1.5,,2\n,30,,40",
        "Spawn points\n\nname\tz\tx\nhome\t2\t1,5\n\t\"40\"\t30",
    ];
    for list in lists {
        folder.write("points.csv", list);
        assert_eq!(folder.json("probe a.rtsmap --points points.csv"), expected, "{list:?}");
    }
}

#[test]
fn exports_are_written_and_a_heightmap_comes_back() {
    let folder = Folder::with_a_map();
    folder.run("apply a.rtsmap -", r#"{"tool":"cliff.raise","at":[[20,20]]}"#);
    assert_eq!(folder.json("export a.rtsmap --as heightmap -o h.PNG")["height_range"], json!([4.0, 6.0]));
    folder.json("import h.PNG -o b.rtsmap --height-range -4,6");
    let probes = folder.json("probe b.rtsmap 20,20 50,50");
    assert_eq!([&probes[0]["height"], &probes[1]["height"]], [6.0, -4.0]);
    folder.json("export a.rtsmap --as minimap -o m.png --pixels 100");
    assert_eq!(image::image_dimensions(folder.path("m.png")).unwrap(), (100, 100));
    folder.json("export a.rtsmap --as arrays -o arrays");
    folder.write("arrays/notes.txt", "mine");
    folder.json("export a.rtsmap --as arrays -o arrays --force");
    assert!(
        ["level.npy", "map.json", "notes.txt"].iter().all(|name| folder.path("arrays").join(name).is_file())
    );
}

fn sculpt_and_climb(heightmap: &Path) {
    let folder = Folder::with_a_map();
    std::fs::copy(heightmap, folder.path("land.png")).unwrap();
    folder.json("import land.png -o land.rtsmap");
    folder.write(
        "plateau.jsonl",
        r#"{"tool":"height.flatten","at":[[330,600],[380,600]],"brush":{"radius":70,"strength":1,"hardness":0.7}}
           {"tool":"cliff.raise","at":[[320,590],[345,590]],"brush":{"radius":18}}
           {"tool":"height.raise","at":[[385,615]],"brush":{"radius":20,"strength":1},"settings":{"amount":3},"invert":true}
           {"tool":"water.paint","at":[[385,615]],"brush":{"radius":22},"settings":{"depth":2.4}}
           {"tool":"tree.place","at":[[380,570],[410,580]],"brush":{"radius":16}}"#,
    );
    folder.write(
        "ramp.jsonl",
        r#"{"tool":"cliff.ramp","at":[[332,608]],"brush":{"radius":5,"shape":"square"}}"#,
    );
    let climb = || folder.json("path land.rtsmap --from 300,620 --to 340,585 --radius 0.8");

    folder.json("apply land.rtsmap plateau.jsonl");
    assert_eq!(climb()["status"], "partial");
    assert!(folder.json("info land.rtsmap")["trees"].as_u64() > Some(50));
    let lake = &folder.json("probe land.rtsmap 385,615")[0];
    assert!((lake["water_depth"].as_f64().unwrap() - 2.4).abs() < 0.01 && lake["walkable"] == false);

    folder.json("apply land.rtsmap ramp.jsonl");
    let path = climb();
    assert_eq!(path["status"], "success");
    let waypoints = path["waypoints"].as_array().unwrap();
    let height = |index: usize| waypoints[index][1].as_f64().unwrap();
    assert!((height(waypoints.len() - 1) - height(0) - 2.0).abs() < 0.05, "{path}");
    assert!(path["length"].as_f64() > Some(53.2) && path["length"].as_f64() < path["grid_length"].as_f64());
}

#[test]
fn from_a_heightmap_to_a_path_up_a_ramp() {
    let folder = Folder::with_a_map();
    let hills = image::GrayImage::from_fn(260, 360, |x, z| {
        image::Luma([(128.0 + 60.0 * (x as f32 / 19.0).sin() * (z as f32 / 23.0).cos()) as u8])
    });
    hills.save(folder.path("hills.png")).unwrap();
    sculpt_and_climb(&folder.path("hills.png"));
}

#[test]
#[ignore = "needs the public files named by HIGHGROUND_TEST_DATA"]
fn from_a_real_heightmap_to_a_path_up_a_ramp() {
    sculpt_and_climb(
        &Path::new(&std::env::var_os("HIGHGROUND_TEST_DATA").unwrap()).join("heightmaps/landscape.png"),
    );
}
