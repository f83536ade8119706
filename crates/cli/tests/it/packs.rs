use std::path::Path;

use serde_json::{Value, json};

use crate::Folder;

impl Folder {
    /// With a new pack in `marsh`.
    fn with_a_pack() -> Self {
        let folder = Self::with_a_map();
        folder.json("pack new marsh");
        folder
    }

    fn picture(&self, name: &str, color: [u8; 3]) {
        self.write(name, "");
        image::RgbImage::from_pixel(4, 4, color.into()).save(self.path(name)).unwrap();
    }

    /// A triangle that reaches this far each way, with its buffer beside it and its skin in a folder of its own.
    fn model(&self, folder: &str, name: &str, reach: f32) {
        let corners = [[-reach, 0.0, -reach], [reach, 0.0, reach], [0.0, reach, 0.0]];
        let bytes: Vec<_> = corners.as_flattened().iter().flat_map(|part| part.to_le_bytes()).collect();
        let gltf = json!({
            "asset": {"version": "2.0"},
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": format!("{name}.bin"), "byteLength": 36}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0}],
            "images": [{"uri": "../skins/skin_color.png"}],
        });
        self.write(&format!("{folder}/models/{name}.gltf"), gltf.to_string());
        self.write(&format!("{folder}/models/{name}.bin"), bytes);
        self.picture(&format!("{folder}/skins/skin_color.png"), [0, 99, 0]);
    }

    fn manifest(&self) -> String {
        std::fs::read_to_string(self.path("marsh/pack.toml")).unwrap()
    }
}

fn additions(report: &Value) -> Vec<String> {
    let rows = report["added"].as_array().unwrap().iter();
    rows.map(|row| format!("{} {}", row["kind"].as_str().unwrap(), row["id"].as_str().unwrap())).collect()
}

#[test]
fn downloads_become_a_pack_that_maps_are_made_with() {
    let folder = Folder::with_a_pack();
    for suffix in ["_1K-PNG_Color", "_1K-PNG_NormalDX", "_1K-PNG_Displacement", "_1K-PNG_Roughness", ""] {
        folder.picture(&format!("in/Peat01/Peat01{suffix}.PNG"), [80, 60, 40]);
    }
    folder.model("in/kit", "BigTree", 0.5);
    folder.model("in/kit", "wall", 3.0);
    let before = folder.manifest();
    let report = folder.json("pack add marsh in");
    assert_eq!(additions(&report), ["layer peat01", "tree bigtree", "decor wall"]);
    assert_eq!(report["ignored"].as_array().unwrap().len(), 2);
    assert!(report["added"][1]["notes"][0].as_str().unwrap().contains("tiny for a tree"));
    let after = folder.manifest();
    assert!(before.lines().all(|line| after.contains(line)), "{after}");
    for line in [
        "normal-dx = \"textures/peat01/Peat01_1K-PNG_NormalDX.PNG\"",
        "#503c28",
        "size = 12.0",
        "footprint = [6.0, 6.0]",
    ] {
        assert!(after.contains(line), "{after}");
    }
    let files = folder.files();
    assert_eq!(folder.json("pack add marsh in")["added"][0]["new"], false);
    assert!(folder.files() == files);
    std::fs::remove_dir_all(folder.path("in")).unwrap();
    assert_eq!(folder.json("pack check marsh")["problems"], json!([]));

    let info = folder.json("new b.rtsmap --size 32x32 --pack marsh");
    assert_eq!([&info["pack"], &info["tileset"]], ["marsh", "marsh"]);
    let script = r#"{"tool":"paint.layer","at":[[9,9]],"settings":{"layer":"peat01"}}
                    {"tool":"decor.place","at":[[40,40]],"settings":{"prototypes":["wall"]}}"#;
    folder.write("script", script);
    folder.json("apply b.rtsmap script --pack marsh");
    assert_eq!(folder.json("probe b.rtsmap 40,40 --pack marsh")[0]["walkable"], false);
    let notes = |line| String::from_utf8(folder.run(line, "").stderr).unwrap();
    assert_eq!(notes("probe b.rtsmap 1,1 --pack marsh"), "");
    assert!(
        notes("probe b.rtsmap 1,1").contains("names the content pack \"marsh\", but \"builtin\" is in use")
    );
}

#[test]
fn one_bad_file_stops_all_the_others() {
    let folder = Folder::with_a_pack();
    folder.picture("in/a_diff.png", [1; 3]);
    folder.model("in", "well", 1.0);
    std::fs::remove_file(folder.path("in/models/well.bin")).unwrap();
    assert!(folder.refusal("pack add marsh in").ends_with("well.bin: the file is missing"));
    (0..16).for_each(|number| folder.picture(&format!("many/ground{number}.png"), [1; 3]));
    assert!(folder.refusal("pack add marsh many").contains("past the limit of 16 layers"));
    assert!(folder.refusal("pack add marsh a.rtsmap").contains("nothing to add"));
    assert!(folder.refusal("pack new marsh").contains("exists already"));
    assert!(folder.refusal("new b.rtsmap --pack in").contains("pack.toml: there is no such file"));
    // The layer's picture is copied after the model's files, which must then be taken back.
    folder.model("in", "well", 1.0);
    folder.write("marsh/textures", "a file in the way");
    assert!(folder.refusal("pack add marsh in").contains("a_diff.png"));
}

#[test]
fn nothing_in_a_pack_gives_way_to_a_file_of_the_same_name() {
    let folder = Folder::with_a_pack();
    folder.write("marsh/pack.toml", folder.manifest().replace('\n', "\r\n"));
    for (shade, id) in [(1, "layer grass-2"), (2, "layer grass-3")] {
        folder.picture("in/grass.png", [shade; 3]);
        assert_eq!(additions(&folder.json("pack add marsh in/grass.png")), [id]);
    }
    let shade = |name| image::open(folder.path(name)).unwrap().into_bytes()[0];
    assert_eq!(["marsh/textures/in/grass.png", "marsh/textures/in-2/grass.png"].map(shade), [1, 2]);
    folder.json("pack add marsh in --as cliff");
    folder.picture("loam.png", [3; 3]);
    folder.json("pack add marsh loam.png --replace dirt");
    let tileset = &folder.json("pack check marsh")["tilesets"][0];
    assert_eq!([&tileset["layers"][1], &tileset["cliffs"][3]], ["loam", "grass"]);
    assert!(!folder.manifest().replace("\r\n", "").contains('\n'));
}

#[test]
fn check_lists_every_problem() {
    let folder = Folder::with_a_pack();
    let problems = |manifest: &str| {
        folder.write("marsh/pack.toml", manifest);
        let output = folder.run("pack check marsh --json", "");
        assert_eq!(output.status.code(), Some(1));
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["problems"].as_array().unwrap().clone()
    };
    // The examples in a new manifest are sound, but name five files that are not there.
    let examples = folder
        .manifest()
        .lines()
        .map(|line| {
            line.strip_prefix("# ")
                .filter(|rest| rest.starts_with('[') || rest.contains(" = ") && !rest.starts_with("builtin"))
                .unwrap_or(line)
                .to_owned()
                + "\n"
        })
        .collect::<String>();
    assert_eq!(
        problems(&examples).iter().map(|problem| &problem["message"]).collect::<Vec<_>>(),
        ["the file is missing"; 5]
    );
    assert_eq!(problems("id = 'a'\ncolour = 1")[0]["line"], 2);
}

#[test]
fn auto_paint_follows_the_tileset() {
    let folder = Folder::with_a_pack();
    folder.write("marsh/pack.toml", folder.manifest() + "[[tileset.marsh.auto-paint]]\nlayer = 'gravel'\n");
    folder.write("script", r#"{"tool":"map.autopaint"}"#);
    let points: String = (0..100).map(|index| format!(" {},{}", index % 10 * 12, index / 10 * 12)).collect();
    for (tileset, layer) in [("marsh", 9), ("summer", 0), ("winter", 0), ("desert-tiles", 0)] {
        folder.json(&format!("new b.rtsmap --size 64x64 --force --pack marsh --tileset {tileset}"));
        folder.json("apply b.rtsmap script --pack marsh");
        let probed = folder.json(&format!("probe b.rtsmap{points}"));
        assert!(
            probed.as_array().unwrap().iter().filter(|at| at["layer"] == layer).count() > 70,
            "{tileset}"
        );
    }
}

#[test]
#[ignore = "needs the public files named by HIGHGROUND_TEST_DATA"]
fn public_downloads_work_as_they_come() {
    let content = Path::new(&std::env::var_os("HIGHGROUND_TEST_DATA").unwrap()).join("content");
    let inside = |folder: &Path| {
        folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect::<Vec<_>>()
    };
    let files = inside(&content).iter().flat_map(|folder| inside(folder)).collect();
    let manifests = [vec![content.clone()], inside(&content), files].map(|given| {
        let folder = Folder::with_a_pack();
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_highground"));
        let output =
            command.current_dir(&folder.0).args(["pack", "add", "marsh", "--json"]).args(given).unwrap();
        assert_eq!(
            additions(&serde_json::from_slice(&output.stdout).unwrap()),
            [
                "layer brown_mud_leaves_01",
                "decor building_home_a_red",
                "decor rock_single_c",
                "tree tree_single_a",
                "decor building-small-a"
            ]
        );
        assert_eq!(folder.json("pack check marsh")["problems"], json!([]));
        folder.manifest()
    });
    assert!(manifests.iter().all(|manifest| *manifest == manifests[0]
        && manifest.contains("_nor_gl_")
        && manifest.contains("_disp_")));
}
