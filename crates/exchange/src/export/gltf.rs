//! Writing glTF 2.0, with no extensions, so that every importer takes it.

use std::path::{Path, PathBuf};

use glam::Vec3;
use serde_json::{Value, json};

use crate::error::Cause;
use crate::text;

const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34_962;
const INDICES: u32 = 34_963;
/// A `.glb` holds its length in 32 bits.
const MAX_BYTES: usize = u32::MAX as usize;

/// Triangles with one material. An attribute that it does not have is empty.
#[derive(Default)]
pub(super) struct Primitive {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    pub tangents: Vec<[f32; 4]>,
    pub uvs: Vec<[f32; 2]>,
    /// Linear; glTF has no room for more than 1.
    pub colors: Vec<[f32; 3]>,
    pub indices: Vec<u32>,
}

/// A file as it grows. Its entries are kept as text, since a map can have millions of nodes.
pub(super) struct Gltf {
    path: PathBuf,
    lists: Vec<(&'static str, usize, String)>,
    buffer: Vec<u8>,
}

impl Gltf {
    pub(super) fn new(path: &Path) -> Option<Self> {
        let is_named = matches!(text::extension(path).as_str(), "glb" | "gltf");
        is_named.then(|| Self { path: path.into(), lists: Vec::new(), buffer: Vec::new() })
    }

    /// Adds an entry to one of the file's lists, such as `nodes`, and gives its index.
    pub(super) fn add(&mut self, list: &'static str, entry: &Value) -> usize {
        let place = self.lists.iter().position(|(name, ..)| *name == list).unwrap_or_else(|| {
            self.lists.push((list, 0, String::new()));
            self.lists.len() - 1
        });
        let (_, count, text) = &mut self.lists[place];
        text.extend([if *count == 0 { "" } else { "," }, &entry.to_string()]);
        *count += 1;
        *count - 1
    }

    pub(super) fn add_view(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(bytes);
        let mut view = json!({"buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start});
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        target.inspect(|target| view["target"] = json!(target));
        self.add("bufferViews", &view)
    }

    /// None if it has no triangles, which glTF does not allow.
    pub(super) fn add_mesh<'a>(
        &mut self,
        name: &str,
        primitives: impl IntoIterator<Item = (&'a Primitive, usize)>,
    ) -> Option<usize> {
        let drawn = primitives.into_iter().filter(|(primitive, _)| !primitive.indices.is_empty());
        let primitives: Vec<_> =
            drawn.map(|(primitive, material)| self.add_primitive(primitive, material)).collect();
        (!primitives.is_empty()).then(|| self.add("meshes", &json!({"name": name, "primitives": primitives})))
    }

    fn add_primitive(&mut self, primitive: &Primitive, material: usize) -> Value {
        let Primitive { positions, normals, tangents, uvs, colors, indices } = primitive;
        let corners = positions.iter().copied().map(Vec3::from);
        let [min, max] =
            [Vec3::min, Vec3::max].map(|pick| corners.clone().reduce(pick).unwrap_or_default().to_array());
        let unit = |&normal: &[f32; 3]| Vec3::from(normal).normalize_or(Vec3::Y).to_array();
        let normals: Vec<_> = normals.iter().map(unit).collect();
        let colors: Vec<_> = colors.iter().map(|color| color.map(|part| part.clamp(0.0, 1.0))).collect();
        let floats = [
            ("POSITION", 3, positions.as_flattened()),
            ("NORMAL", 3, normals.as_flattened()),
            ("TANGENT", 4, tangents.as_flattened()),
            ("TEXCOORD_0", 2, uvs.as_flattened()),
            ("COLOR_0", 3, colors.as_flattened()),
        ];
        let mut attributes = json!({});
        for (name, width, values) in floats.into_iter().filter(|(.., values)| !values.is_empty()) {
            let view = self.add_view(values.iter().flat_map(|value| value.to_le_bytes()), Some(VERTICES));
            let mut accessor = json!({"bufferView": view, "componentType": FLOAT, "count": positions.len(), "type": format!("VEC{width}")});
            if name == "POSITION" {
                (accessor["min"], accessor["max"]) = (json!(min), json!(max));
            }
            attributes[name] = self.add("accessors", &accessor).into();
        }
        let (kind, width) =
            if positions.len() < usize::from(u16::MAX) { (UNSIGNED_SHORT, 2) } else { (UNSIGNED_INT, 4) };
        let view = self.add_view(
            indices.iter().flat_map(|index| index.to_le_bytes().into_iter().take(width)),
            Some(INDICES),
        );
        let accessor =
            json!({"bufferView": view, "componentType": kind, "count": indices.len(), "type": "SCALAR"});
        json!({"attributes": attributes, "indices": self.add("accessors", &accessor), "material": material})
    }

    pub(super) fn check_size(&self) -> Result<(), Cause> {
        check_fits(self.buffer.len() + self.lists.iter().map(|(.., text)| text.len()).sum::<usize>())
    }

    /// The files of a scene with this one root.
    pub(super) fn finish(mut self, root: usize) -> Result<Vec<(PathBuf, Vec<u8>)>, Cause> {
        self.check_size()?;
        let (is_binary, beside) = (text::extension(&self.path) == "glb", self.path.with_extension("bin"));
        let mut buffer = json!({"byteLength": self.buffer.len()});
        if !is_binary {
            buffer["uri"] = uri(beside.file_name().unwrap_or_default().as_encoded_bytes()).into();
        }
        self.add("buffers", &buffer);
        self.add("scenes", &json!({"nodes": [root]}));
        let mut text = String::from(r#"{"asset":{"version":"2.0","generator":"Highground"},"scene":0"#);
        self.lists
            .into_iter()
            .for_each(|(name, _, entries)| text.extend([",\"", name, "\":[", &entries, "]"]));
        text.push('}');
        if !is_binary {
            return Ok(vec![(self.path, text.into()), (beside, self.buffer)]);
        }
        text.extend(std::iter::repeat_n(' ', text.len().next_multiple_of(4) - text.len()));
        let length = |length: usize| (length as u32).to_le_bytes();
        let (whole, json_length, buffer_length) =
            (length(28 + text.len() + self.buffer.len()), length(text.len()), length(self.buffer.len()));
        let start: [&[u8]; 7] =
            [b"glTF\x02\0\0\0", &whole, &json_length, b"JSON", text.as_bytes(), &buffer_length, b"BIN\0"];
        self.buffer.splice(..0, start.concat());
        Ok(vec![(self.path, self.buffer)])
    }
}

/// Refuses a file of so many bytes, give or take its header.
pub(super) fn check_fits(bytes: usize) -> Result<(), Cause> {
    if bytes > MAX_BYTES - 4096 {
        return Err(
            "the scene is past glTF's limit of 4 GiB; export a part of the map, or use --no-collision".into(),
        );
    }
    Ok(())
}

fn uri(name: &[u8]) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-._".contains(&byte);
    name.iter()
        .map(|&byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
        .collect()
}
