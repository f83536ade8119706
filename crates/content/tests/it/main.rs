//! A user's pack, from files that each test writes.

mod manifest;
mod materials;
mod models;
mod watching;
#[cfg(not(feature = "builtin-pack"))]
mod without_builtin;

use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Arc;

use highground_content::Library;
use highground_map::ContentPack;
use image::{DynamicImage, ImageFormat, RgbaImage};
use serde_json::{Value, json};

struct Pack(tempfile::TempDir);

impl Pack {
    /// With these lines after the manifest's first, which gives its id.
    fn new(manifest: &str) -> Self {
        let pack = Self(tempfile::tempdir().unwrap());
        pack.write("pack.toml", format!("id = 'test'\n{manifest}"));
        pack
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn load(&self) -> ContentPack {
        ContentPack::load(&self.0).unwrap()
    }

    fn library(&self) -> Library {
        Library::with_cache(Arc::new(self.load()), None)
    }

    /// With paths from the pack's folder.
    fn problems(&self, library: &Library) -> Vec<String> {
        let told = |problem: highground_content::Problem| {
            format!("{}: {}", problem.file.strip_prefix(&self.0).unwrap().display(), problem.cause)
        };
        library.problems().into_iter().map(told).collect()
    }
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    encoded(RgbaImage::from_fn(side, side, |x, y| pixel(x, y).into()), ImageFormat::Png)
}

/// A glTF file under construction.
#[derive(Clone)]
struct Gltf {
    json: Value,
    buffer: Vec<u8>,
}

impl Gltf {
    fn empty() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": []}], "nodes": [], "meshes": [], "accessors": [], "bufferViews": [],
        });
        Self { json, buffer: Vec::new() }
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.pointer_mut(list).unwrap().as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn accessor(&mut self, bytes: Vec<u8>, component: u32, shape: &str, count: usize) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        let view = self.push("/bufferViews", view);
        self.buffer.extend(bytes);
        self.push(
            "/accessors",
            json!({"bufferView": view, "componentType": component, "type": shape, "count": count}),
        )
    }

    fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let bytes = rows.as_flattened().iter().flat_map(|part| part.to_le_bytes()).collect();
        self.accessor(bytes, 5126, &format!("VEC{N}"), rows.len())
    }

    /// Adds a node with a mesh of its own to the scene.
    fn node(&mut self, name: &str, positions: &[[f32; 3]], indices: &[u32]) -> usize {
        let bytes = indices.iter().flat_map(|index| index.to_le_bytes()).collect();
        let (positions, indices) =
            (self.floats(positions), self.accessor(bytes, 5125, "SCALAR", indices.len()));
        let mesh = self.push(
            "/meshes",
            json!({"primitives": [{"attributes": {"POSITION": positions}, "indices": indices}]}),
        );
        let node = self.push("/nodes", json!({"name": name, "mesh": mesh}));
        self.push("/scenes/0/nodes", node.into());
        node
    }

    /// A square of one metre that faces +Z.
    fn square() -> Self {
        let mut gltf = Self::empty();
        gltf.node(
            "square",
            &[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]],
            &[0, 1, 2, 0, 2, 3],
        );
        gltf
    }

    fn textured_square(uri: &str) -> Self {
        let mut gltf = Self::square();
        let uvs = gltf.floats(&[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]);
        gltf.primitive()["attributes"]["TEXCOORD_0"] = uvs.into();
        gltf.primitive()["material"] = 0.into();
        gltf.json["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
        (gltf.json["textures"], gltf.json["images"]) = (json!([{"source": 0}]), json!([{"uri": uri}]));
        gltf
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn with_buffer_at(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len(), "uri": uri}]);
        json.to_string()
    }

    fn glb(&self) -> Vec<u8> {
        let text = self.with_buffer_at(None);
        let text = format!("{text:0$}", text.len().next_multiple_of(4));
        let number = |number: usize| (number as u32).to_le_bytes();
        let length = 28 + text.len() + self.buffer.len();
        let header = [*b"glTF", number(2), number(length), number(text.len()), *b"JSON"];
        [header.as_flattened(), text.as_bytes(), &number(self.buffer.len()), b"BIN\0", &self.buffer].concat()
    }
}
