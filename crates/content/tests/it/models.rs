use std::sync::Arc;

use base64::Engine;
use glam::{Vec3, vec3};
use highground_content::{AddOptions, Library, Matter, Model, Role, add_to_pack};
use highground_map::{ContentPack, Seed};
use highground_mesh::CliffKit;
use serde_json::{Value, json};

use crate::{Gltf, Pack, png};

/// As the tree `a`, beside a picture whose left half is green and whose right half is clear.
fn load(file: &[u8]) -> (Arc<Model>, Vec<String>) {
    let pack = Pack::new("tree.a.model = 'a.glb'");
    pack.write("a.glb", file);
    pack.write("skin.png", png(4, |x, _| if x < 2 { [0, 200, 0, 255] } else { [0; 4] }));
    let library = pack.library();
    (library.model("a", 0), pack.problems(&library))
}

fn sound(gltf: &Gltf) -> Arc<Model> {
    let (model, problems) = load(&gltf.glb());
    assert_eq!(problems, Vec::<String>::new());
    model
}

#[test]
fn every_way_of_storing_a_model_gives_the_same_one_with_the_same_texture() {
    let pack = Pack::new("decor.a.model = ['a.glb', 'm/b.gltf', 'c.gltf']");
    let skin = png(2, |x, _| [x as u8 * 200, 9, 9, 0]);
    let data = |bytes| {
        format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes))
    };
    let mut packed = Gltf::textured_square("");
    let view = packed.accessor(skin.clone(), 5121, "SCALAR", 1);
    packed.json["images"][0] = json!({"bufferView": view, "mimeType": "image/png"});
    pack.write("a.glb", packed.glb());
    let loose = Gltf::textured_square("..\\Old%20Sk%C3%AFn.png");
    pack.write("m/b.gltf", format!("\u{feff}{}", loose.with_buffer_at(Some("100%25.bin"))));
    pack.write("m/100%.bin", &loose.buffer);
    pack.write("old skïn.png", &skin);
    pack.write("c.gltf", Gltf::textured_square(&data(&skin)).with_buffer_at(Some(&data(&loose.buffer))));
    let library = pack.library();
    let models = [0, 1, 2, 3].map(|variant| library.model("a", variant));
    assert_eq!(library.problems(), []);
    let texture = |model: &Model| model.near[0].texture.clone().unwrap();
    assert!(
        models.iter().all(|model| *model == models[0] && Arc::ptr_eq(&texture(model), &texture(&models[0])))
    );
    assert!(Arc::ptr_eq(&models[3], &models[0]), "variants wrap around");
    assert!(texture(&models[0]).pixels.iter().all(|pixel| pixel[3] == 255), "the material is opaque");
}

#[test]
fn nodes_move_turn_and_mirror_a_mesh_without_turning_it_inside_out() {
    let mut gltf = Gltf::square();
    gltf.primitive()["attributes"]["NORMAL"] = gltf.floats(&[[0.0, 0.0, 1.0]; 4]).into();
    gltf.json["nodes"][0]["scale"] = json!([-2, 1, 1]);
    let half = std::f32::consts::FRAC_1_SQRT_2;
    gltf.json["scenes"][0]["nodes"][0] = gltf
        .push("/nodes", json!({"children": [0], "translation": [0, 5, 0], "rotation": [0, half, 0, half]}))
        .into();
    let mesh = &sound(&gltf).near[0].mesh;
    assert!(mesh.positions.iter().any(|&at| Vec3::from(at).abs_diff_eq(vec3(0.0, 6.0, 2.0), 1e-5)));
    assert!(mesh.normals.iter().all(|&normal| Vec3::from(normal).abs_diff_eq(Vec3::X, 1e-5)));
    assert!(mesh.triangles().all(|[a, b, c]| (b - a).cross(c - a).x > 1.9));
}

#[test]
fn strips_and_fans_with_no_normals_face_the_front() {
    for (mode, order) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut gltf = Gltf::square();
        gltf.primitive()["indices"] = gltf.accessor(Vec::from(order), 5121, "SCALAR", 4).into();
        gltf.primitive()["mode"] = mode.into();
        assert_eq!(sound(&gltf).near[0].mesh.normals, [[0.0, 0.0, 1.0]; 6]);
    }
}

#[test]
fn colours_multiply_and_texture_transforms_move_the_coordinates() {
    let mut gltf = Gltf::textured_square("skin.png");
    gltf.primitive()["attributes"]["COLOR_0"] = gltf.floats(&[[0.5, 1.0, 0.25, 1.0]; 4]).into();
    let transform = json!({"offset": [1, 2], "scale": [2, 4], "rotation": std::f32::consts::FRAC_PI_2});
    gltf.json["materials"][0]["pbrMetallicRoughness"] = json!({
        "baseColorFactor": [0.5, 0.5, 1, 1],
        "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": transform}},
    });
    gltf.node("plain", &[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]], &[0, 1, 2]);
    let model = sound(&gltf);
    assert_eq!(model.near.iter().map(|part| part.texture.is_some()).collect::<Vec<_>>(), [true, false]);
    let corner = model.near[0].mesh.details[1];
    assert_eq!((corner.color, corner.uv.map(f32::round)), ([0.25, 0.5, 0.25], [5.0, 0.0]));
}

#[test]
fn a_card_keeps_its_cover_and_colour_down_the_mipmaps() {
    let pack = Pack::new("detail.a = { card = 'a.png', size = 2 }");
    let is_leaf = |x: u32, y: u32| Seed::new(x.into()).with(i64::from(y)).bits().is_multiple_of(5);
    pack.write("a.png", png(128, |x, y| if is_leaf(x, y) { [0, 200, 0, 255] } else { [0; 4] }));
    let model = pack.library().model("a", 0);
    let (part, mut start) = (&model.near[0], 0);
    assert_eq!((part.mesh.indices.len(), part.mesh.positions[2][1], model.far.is_empty()), (18, 2.0, true));
    for side in [128, 64, 32, 16, 8] {
        let level = &part.texture.as_ref().unwrap().pixels[start..][..side * side];
        let cover = level.iter().filter(|pixel| pixel[3] >= 128).count() as f32 / level.len() as f32;
        assert!((0.15..0.25).contains(&cover), "{cover} at {side}");
        assert!(level.iter().all(|pixel| pixel[..3] == [0, 200, 0]));
        start += level.len();
    }
}

#[test]
fn a_dense_tree_sways_at_its_top_and_is_a_closed_green_shape_from_afar() {
    let (mut gltf, mut corners) = (Gltf::empty(), Vec::new());
    let at = |ring: u32, step: u32| {
        let (down, around) =
            (ring as f32 * std::f32::consts::PI / 40.0, (step % 40) as f32 * std::f32::consts::TAU / 40.0);
        [2.0 * down.sin() * around.cos(), 3.0 + 3.0 * down.cos(), 2.0 * down.sin() * around.sin()]
    };
    for (ring, step) in (0..1600).map(|index| (index / 40, index % 40)) {
        corners.extend(
            [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)].map(|(down, on)| at(ring + down, step + on)),
        );
    }
    gltf.node("crown", &corners, &(0..corners.len() as u32).collect::<Vec<_>>());
    gltf.primitive()["material"] = 0.into();
    gltf.json["materials"] = json!([{"pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.5, 0.1, 1]}}]);
    let model = sound(&gltf);
    let volume = |mesh: &highground_mesh::Mesh<_>, from: Vec3| {
        mesh.triangles().map(|[a, b, c]| (a - from).dot((b - from).cross(c - from)) / 6.0).sum::<f32>()
    };
    for (mesh, triangles) in
        [(&model.near[0].mesh, 3000..=3200), (&model.middle[0].mesh, 400..=800), (&model.far, 40..=80)]
    {
        assert!(triangles.contains(&(mesh.indices.len() / 3)), "{}", mesh.indices.len() / 3);
        // The volume of a closed shape is the same from wherever it is measured.
        let volumes = [Vec3::ZERO, vec3(20.0, -30.0, 10.0)].map(|from| volume(mesh, from));
        assert!(volumes.iter().all(|volume| (38.0..62.0).contains(volume)), "{volumes:?}");
        for (position, detail) in mesh.positions.iter().zip(&mesh.details) {
            assert!(
                detail.matter == Matter::Evergreen
                    && Vec3::from(detail.color).abs_diff_eq(vec3(0.1, 0.5, 0.1), 0.01)
            );
            assert!(position[1] < 5.0 || detail.sway > 0.05);
            assert!(position[1] > 1.0 || detail.sway < 0.01);
        }
    }
}

#[cfg(feature = "builtin-pack")]
#[test]
fn a_look_applies_to_built_in_models_too() {
    let pack =
        Pack::new("tree.a = { based-on = 'oak', size = 2, y-offset = 1, color = '#ff0000', wind = 0.25 }");
    let library = pack.library();
    let [oak, changed] = ["oak", "a"].map(|id| library.model(id, 0));
    for (before, after) in [(&oak.near[0].mesh, &changed.near[0].mesh), (&oak.far, &changed.far)] {
        let last = before.positions.len() - 1;
        assert_eq!(Vec3::from(after.positions[last]), Vec3::from(before.positions[last]) * 2.0 + Vec3::Y);
        let [before, after] = [before, after].map(|mesh| mesh.details[last]);
        assert_eq!((&after.color[1..], after.sway), (&[0.0; 2][..], before.sway / 2.0));
    }
}

#[test]
fn threads_share_one_making_of_each_model() {
    use rayon::prelude::*;
    let library = Library::with_cache(Arc::new(ContentPack::builtin()), None);
    let models: Vec<_> =
        (0..16).into_par_iter().map(|turn| library.model(["oak", "stump"][turn % 2], 0)).collect();
    assert!(models.iter().enumerate().all(|(turn, model)| Arc::ptr_eq(model, &models[turn % 2])));
}

#[test]
fn a_broken_model_is_a_placeholder_and_one_problem() {
    let placeholder = Pack::new("").library().model("unknown", 0);
    for (place, key, value, told) in [
        (
            "",
            "extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "a.glb: it needs the extension KHR_draco",
        ),
        ("/accessors/0", "count", json!(4_000_000_000_u64), "a.glb: it is past the limit"),
        ("/accessors/1", "count", json!(9), "a.glb: accessor 1 runs past the end"),
        ("/meshes/0/primitives/0", "indices", json!(77), "a.glb: it uses accessor 77"),
        ("/meshes/0/primitives/0", "mode", json!(1), "a.glb: its scene has no triangles"),
        ("/nodes/0", "children", json!([0]), "a.glb: node 0 is its own ancestor"),
        ("/images/0", "uri", json!("gone.png"), "gone.png: the file is missing"),
        ("/images/0", "uri", json!("../skin.png"), "a.glb: it names \"../skin.png\", which is outside"),
    ] {
        let mut gltf = Gltf::textured_square("skin.png");
        gltf.json.pointer_mut(place).unwrap()[key] = value;
        let (model, problems) = load(&gltf.glb());
        assert!(model == placeholder && problems.len() == 1 && problems[0].starts_with(told), "{problems:?}");
    }
}

#[test]
fn no_damage_to_a_model_panics_or_gives_an_unsound_mesh() {
    fn places(value: &Value, at: String) -> Vec<String> {
        let inner: Vec<_> = match value {
            Value::Array(items) => {
                items.iter().enumerate().map(|(key, item)| (key.to_string(), item)).collect()
            }
            Value::Object(items) => items.iter().map(|(key, item)| (key.clone(), item)).collect(),
            _ => Vec::new(),
        };
        inner
            .into_iter()
            .flat_map(|(key, item)| {
                [places(item, format!("{at}/{key}")), vec![format!("{at}/{key}")]].concat()
            })
            .collect()
    }
    let mut whole = Gltf::textured_square("skin.png");
    (whole.json["nodes"][0]["scale"], whole.json["materials"][0]["alphaMode"]) =
        (json!([1, 1, 1]), json!("MASK"));
    whole.json["nodes"][0]["rotation"] = json!([0, 0, 0, 1]);
    let mut files = Vec::new();
    for place in places(&whole.json, String::new()) {
        for value in [
            json!(0),
            json!(2),
            json!(5121),
            json!(u64::MAX),
            json!(1e30),
            json!(1e-30),
            json!(null),
            json!([]),
        ] {
            let mut gltf = whole.clone();
            *gltf.json.pointer_mut(&place).unwrap() = value;
            files.push(gltf.glb());
        }
    }
    let bytes = whole.glb();
    for at in (0..20).chain(bytes.len() - whole.buffer.len() - 8..bytes.len()) {
        files.extend([0, 0x7f].map(|byte| [&bytes[..at], &[byte], &bytes[at + 1..]].concat()));
        files.push(bytes[..at].into());
    }
    for file in files {
        let (model, problems) = load(&file);
        assert!(problems.len() <= 1 && !model.near.is_empty());
        for mesh in model.near.iter().chain(&model.middle).map(|part| &part.mesh).chain([&model.far]) {
            assert!(mesh.triangles().flatten().all(Vec3::is_finite), "{}", String::from_utf8_lossy(&file));
            assert!(mesh.normals.iter().all(|&normal| Vec3::from(normal).is_normalized()));
        }
    }
}

#[test]
fn a_kit_loads_from_pieces_laid_side_by_side_and_its_flaws_are_told() {
    let mut gltf = Gltf::empty();
    let names = ["cliff_nw", "cliff_nw_ne", "cliff_nw_se", "cliff_nw_ne_sw"];
    for piece in CliffKit::builtin().pieces().filter(|piece| names.contains(&&*piece.name)) {
        let node = gltf.node(&piece.name.to_uppercase(), &piece.positions, &piece.indices);
        gltf.json["nodes"][node]["translation"] = json!([1.5 * node as f32, 0, 0]);
    }
    let (pack, download, mut options) = (Pack::new("[tileset.summer]"), Pack::new(""), AddOptions::default());
    download.write("kit.glb", gltf.glb());
    options.role = Some(Role::Kit);
    let file =
        add_to_pack(pack.0.path(), &[download.path("kit.glb")], &options).unwrap().additions.remove(0).file;
    let tileset = pack.load().tilesets.remove(0);
    assert!(pack.library().cliff_kit(&tileset).unwrap().pieces().count() >= 14);
    for (key, value, told) in
        [("name", json!("rock"), "has no piece `cliff_nw`"), ("scale", json!([1, 0.8, 1]), "CLIFF_NW")]
    {
        let mut flawed = gltf.clone();
        flawed.json["nodes"][0][key] = value;
        pack.write(file.to_str().unwrap(), flawed.glb());
        let library = pack.library();
        assert!(library.cliff_kit(&tileset).is_none());
        assert!(library.problems()[0].cause.contains(told), "{:?}", library.problems());
    }
}
