use std::io::Cursor;
use std::path::Path;

use highground::map::pack::{ModelSource, PrototypeKind, TextureSource};
use image::{ImageFormat, RgbImage};
use serde_json::json;

use super::*;
use crate::input::Event;

impl Disk {
    fn picture(&self, name: &str) -> PathBuf {
        let mut bytes = Cursor::new(Vec::new());
        RgbImage::from_pixel(4, 4, [200, 40, 40].into()).write_to(&mut bytes, ImageFormat::Png).unwrap();
        self.write(name, bytes.into_inner())
    }

    fn download(&self) -> PathBuf {
        for name in ["Clay_1K_COLOR.png", "Clay_1K_NormalDX.PNG", "clay_1k_disp.png", "Clay_1K_Roughness.png"]
        {
            self.picture(&format!("clay/{name}"));
        }
        self.path("clay")
    }

    /// One triangle, with its buffer beside it.
    fn model(&self, name: &str) -> PathBuf {
        let corners = [0f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 1.0];
        self.write(&format!("models/{name}.bin"), corners.map(f32::to_le_bytes).as_flattened());
        let model = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}],
            "buffers": [{"uri": format!("{name}.bin"), "byteLength": 36}],
        });
        self.write(&format!("models/{name}.gltf"), model.to_string())
    }
}

fn is_clay(source: &TextureSource) -> bool {
    matches!(source, TextureSource::Files { color, normal: Some(_), normal_is_dx: true, height: Some(_) }
        if color.ends_with("Clay_1K_COLOR.png"))
}

#[test]
fn a_dropped_texture_folder_makes_a_layer_that_undo_takes_out() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    editor.key("Ctrl+K").send(Event::FileDropped(disk.download())).settle();
    assert!(editor.shows("Added the ground layer clay") && editor.shows("Left out Clay_1K_Roughness.png"));
    assert!(is_clay(&editor.pack().tilesets[0].layers[2].look.source));
    assert_eq!(*editor.pack(), disk.pack());
    editor.click("OpenGL");
    assert!(disk.manifest().contains("\nnormal = "));
    editor.key("Ctrl+Z").key("Ctrl+Z");
    assert_eq!(disk.manifest(), MARSH);
}

#[test]
fn a_dropped_model_makes_decor_or_what_the_open_page_lists() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    editor.send(Event::FileDropped(disk.model("totem"))).settle();
    editor.click("Trees").send(Event::FileDropped(disk.model("alder"))).settle();
    let kinds = ["totem", "alder"].map(|id| disk.pack().prototypes[id].kind);
    assert_eq!(kinds, [PrototypeKind::Decor, PrototypeKind::Tree]);

    editor.click("Add a variant…").pick_file(disk.model("sapling"));
    let files = ["models/models/alder.gltf", "models/models/sapling.gltf"].map(PathBuf::from);
    assert_eq!(editor.pack().prototypes["alder"].look.source, ModelSource::Files(files.into()));
    assert!(disk.path("marsh/models/models/sapling.bin").exists());
}

#[test]
fn buttons_add_files_and_replace_a_layer_s_textures() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    editor.click("Peat").click("Replace from a folder…").pick_file(disk.download());
    editor.click("From a picture…").pick_file(disk.picture("lava.png"));
    let tileset = disk.tileset();
    assert_eq!(layer_names(&tileset), ["bog", "peat", "lava"]);
    assert!(is_clay(&tileset.layers[1].look.source) && tileset.layers[1].color == [200, 40, 40]);
    editor.click("Cliffs").click("From a folder…").pick_file(disk.download());
    assert!(is_clay(&disk.tileset().cliffs[1].look.source));
}

#[test]
fn a_file_that_cannot_be_used_is_named_and_changes_nothing() {
    let disk = Disk::with(MARSH);
    let mut editor = disk.editor();
    editor.send(Event::FileDropped(disk.write("torn.glb", "glTF"))).settle();
    assert!(editor.shows("Nothing was added") && editor.shows("torn.glb: "));
    assert!(editor.click("OK").click("Choose…").pick_file(disk.write("torn.jpg", "")).shows("torn.jpg: "));
    assert_eq!((disk.manifest(), disk.path("marsh").read_dir().unwrap().count()), (MARSH.into(), 1));
}

#[test]
fn files_dropped_on_the_built_in_pack_go_into_a_new_one() {
    let disk = Disk::with(MARSH);
    let mut editor = Editor::with(Session::new(flat(), Some(disk.path("valley.rtsmap"))));
    assert!(!editor.session.offer_to_pack(Path::new("hills.png")), "that is a heightmap");
    for name in ["Clay_1K_COLOR.png", "Clay_1K_NormalDX.PNG", "clay_1k_disp.png"] {
        editor.send(Event::FileDropped(disk.download().join(name))).settle();
    }
    assert!(editor.settle().shows("read-only, so Clay_1K_COLOR.png and the other files"));
    editor.write("Brick works").key("Enter");
    let pack = ContentPack::load(disk.path("brick-works")).unwrap();
    assert!(is_clay(&pack.tileset_of(editor.map()).layers[12].look.source));
    assert_eq!(editor.map().info().pack, "brick-works");
}

#[test]
fn missing_files_are_listed_until_they_are_there() {
    let disk = Disk::with(&format!(
        "{MARSH}[tileset.fen.layer.ash]\ntexture = 'ash.png'\n[decor.idol]\nmodel = 'idol.glb'"
    ));
    let mut editor = disk.editor();
    assert!(editor.shows("2 files are missing"));
    assert!(editor.click("Show").shows("ash.png: the file is missing") && editor.shows("idol.glb"));
    disk.picture("marsh/ash.png");
    assert!(!editor.notice_files().shows("ash.png") && editor.shows("idol.glb"));
}
