//! `import` and `export`: their flags, the files that come with an output, and the glTF scene.

use std::collections::BTreeSet;

use highground::prelude::*;
use image::{GrayImage, Luma};
use serde_json::{Value, json};

use crate::Folder;

#[test]
fn flags_say_how_a_heightmap_is_read_and_what_is_laid_over_it() {
    let folder = Folder::with_a_map();
    folder.write(
        "strip.bin",
        Vec::from_iter((0..40 * 9).flat_map(|index: i16| (index / 40 - 3).to_be_bytes())),
    );
    GrayImage::from_fn(8, 8, |x, _| Luma([if x < 4 { 255 } else { 0 }]))
        .save(folder.path("west.png"))
        .unwrap();
    assert!(folder.refusal("import strip.bin -o b.rtsmap").ends_with("--raw-size WxH"));
    let made = folder.json(
        "import strip.bin -o b.rtsmap --raw-size 40x9 --raw-type I16 --byte-order big --flip --cell 4 --name Strip \
         --tileset winter --woods west.png --mask rock=west.png --water-level -1.5",
    );
    assert_eq!(
        ["width", "name", "tileset"].map(|key| &made[key]),
        [&json!(39), &json!("Strip"), &json!("winter")]
    );
    assert!(
        made["trees"].as_u64() > Some(100) && made["notes"][0].as_str().unwrap().contains("real elevations")
    );
    let probes = folder.json("probe b.rtsmap 150,0 150,32");
    assert_eq!([&probes[0]["height"], &probes[1]["height"], &probes[1]["water_depth"]], [5.0, -3.0, 1.5]);
    assert!(folder.refusal("import a.rtsmap -o c.rtsmap --woods gone.png").starts_with("gone.png: "));
}

#[test]
fn a_grid_is_imported_with_its_walls() {
    let folder = Folder::with_a_map();
    folder.write("room.txt", "type octile\nheight 4\nwidth 4\nmap\n....\n.@..\n....\n....\n");
    folder.json("import room.txt -o room.rtsmap");
    let probes = folder.json("probe room.rtsmap 0.5,1.5 1.5,1.5");
    assert_eq!([&probes[0]["walkable"], &probes[1]["walkable"]], [true, false]);
}

#[test]
fn a_file_that_comes_with_the_output_is_replaced_only_with_force() {
    let folder = Folder::with_a_map();
    for (command, other) in [
        ("heightmap -o h.exr", "h.exr.json"),
        ("navmesh -o n.gltf", "n.bin"),
        ("splat -o s.png", "s.png.json"),
    ] {
        folder.write(other, "precious");
        let command = format!("export a.rtsmap --as {command}");
        assert_eq!(folder.refusal(&command), format!("{other}: it exists already; replace it with --force"));
        assert_eq!(folder.json(&format!("{command} --force"))["files"][1], other);
    }
    assert!(folder.refusal("export a.rtsmap --as navmesh --radius 40 -o n.obj").contains("fits nowhere"));
    assert!(folder.refusal("export a.rtsmap --as gltf -o a.fbx").contains("must end in .glb or .gltf"));
}

#[test]
fn a_scene_past_the_limit_of_its_format_is_refused_from_a_sample_of_its_chunks() {
    let folder = Folder::with_a_map();
    let mut map = Map::new(Layout::new(4096, 4096)).unwrap();
    // Walls in every cell.
    map.fill(&layers::LEVEL, |Vertex { x, z }| Level(if (x + z) % 2 == 0 { 0 } else { 3 })).unwrap();
    map.save(folder.path("walls.rtsmap")).unwrap();
    assert!(folder.refusal("export walls.rtsmap --as gltf -o walls.glb").contains("limit of 4 GiB"));
}

#[test]
fn a_scene_has_named_nodes_shared_meshes_and_its_paint_the_right_way_up() {
    let folder = Folder::with_a_map();
    let script = r#"{"tool":"cliff.raise","at":[[44,44]],"brush":{"radius":9}}
        {"tool":"paint.tile","at":[[54,8]],"brush":{"radius":8},"settings":{"layer":"sand"}}
        {"tool":"water.paint","at":[[10,54]]}
        {"tool":"tree.place","at":[[14,14]],"brush":{"radius":12,"strength":1}}
        {"tool":"marker.start","at":[[44,44]]}
        {"tool":"marker.point","at":[[30,4]],"settings":{"name":"\"Old\" <mill>"}}"#;
    assert!(folder.run("apply a.rtsmap -", script).status.success());
    folder.json("export a.rtsmap --as gltf --pixels 256 -o a#1.gltf");
    let scene: Value = serde_json::from_slice(&std::fs::read(folder.path("a#1.gltf")).unwrap()).unwrap();
    assert_eq!(scene["buffers"][0]["uri"], "a%231.bin");
    let named = |list: &str, name: &str| {
        scene[list].as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap()
    };
    let entry = |list: &str, index: &Value| &scene[list][index.as_u64().unwrap() as usize];
    assert_eq!(named("nodes", "Start_1")["translation"], json!([44.0, 6.0, 44.0]));
    assert_eq!(named("nodes", "\"Old\" <mill>")["translation"], json!([30.0, 4.0, 4.0]));
    assert!(["Water_0_0", "Collision_0_0-colonly"].iter().all(|name| named("nodes", name)["mesh"].is_u64()));

    let trees = named("nodes", "Trees")["children"].as_array().unwrap();
    let meshes: BTreeSet<_> =
        trees.iter().map(|tree| entry("nodes", tree)["mesh"].as_u64().unwrap()).collect();
    assert!(trees.len() > 20 && meshes.len() <= 6 && folder.json("info a.rtsmap")["trees"] == trees.len());

    let view = entry("bufferViews", &named("images", "Ground_0_0")["bufferView"]);
    let [start, length] = ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
    let ground =
        image::load_from_memory(&std::fs::read(folder.path("a#1.bin")).unwrap()[start..][..length]).unwrap();
    let is_sand = |[x, z]: [u32; 2]| ground.to_rgb8()[(8 + 4 * x, 8 + 4 * z)][0] > 170;
    assert_eq!([[54, 8], [8, 8], [58, 58]].map(is_sand), [true, false, false]);
}
