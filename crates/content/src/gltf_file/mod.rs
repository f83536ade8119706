//! Reading glTF files. Only the JSON types of the `gltf` crate are used, since its readers panic on a bad file:
//! every index and range is checked here.

mod accessor;
mod primitive;
mod scene;
mod uri;

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::path::{Path, PathBuf};

use gltf::json::root::Get;
use gltf::json::{self, Index, Root, Value};
pub(crate) use primitive::{Paint, Primitive};

use crate::Problem;
use crate::files::Folder;

const MAX_BUFFER_BYTES: usize = 1 << 30;
/// Beside these, those of materials are let through, since the base colour does without them.
const KNOWN_EXTENSIONS: [&str; 4] =
    ["KHR_texture_transform", "KHR_mesh_quantization", "EXT_texture_webp", "KHR_lights_punctual"];

pub(crate) struct GltfFile<'a> {
    folder: Folder<'a>,
    path: &'a Path,
    root: Root,
    /// Each is read when first used.
    buffers: Vec<OnceCell<Vec<u8>>>,
    buffer_bytes: Cell<usize>,
}

impl<'a> GltfFile<'a> {
    /// Reads the file itself, but nothing that it names.
    pub(crate) fn open(folder: Folder<'a>, path: &'a Path) -> Result<Self, Problem> {
        let (root, blob) = parse(&folder.read(path)?).map_err(|cause| folder.problem(path, cause))?;
        let mut buffers = vec![OnceCell::new(); root.buffers.len()];
        if let Some(blob) = blob.filter(|_| root.buffers.first().is_some_and(|first| first.uri.is_none())) {
            buffers[0] = blob.into();
        }
        Ok(Self { folder, path, root, buffers, buffer_bytes: Cell::new(0) })
    }

    /// The buffers and pictures that lie in other files, as it names them.
    pub(crate) fn uris(&self) -> impl Iterator<Item = &str> {
        let buffers = self.root.buffers.iter().map(|buffer| &buffer.uri);
        let uris = buffers.chain(self.root.images.iter().map(|image| &image.uri)).flatten();
        uris.map(String::as_str).filter(|uri| !uri.starts_with("data:"))
    }

    /// Where those lie in the folder.
    pub(crate) fn dependencies(&self) -> Vec<PathBuf> {
        self.uris().filter_map(|uri| self.resolve(uri).ok()).collect()
    }

    /// The bytes of a picture, with its own file if it has one.
    pub(crate) fn picture(
        &self,
        index: Index<json::Image>,
    ) -> Result<(Cow<'_, [u8]>, Option<PathBuf>), Problem> {
        let image = self.get("image", index)?;
        match (&image.uri, image.buffer_view) {
            (Some(uri), _) => self
                .fetch(uri)
                .map(|(bytes, path)| (bytes.into(), (path != self.path).then(|| self.folder.find(&path)))),
            (None, Some(view)) => Ok((self.view(view)?.into(), None)),
            (None, None) => Err(self.problem(format!("image {index} has no data"))),
        }
    }

    pub(crate) fn problem(&self, cause: impl ToString) -> Problem {
        self.folder.problem(self.path, cause)
    }

    fn get<T>(&self, what: &str, index: Index<T>) -> Result<&T, Problem>
    where
        Root: Get<T>,
    {
        self.root
            .get(index)
            .ok_or_else(|| self.problem(format!("it uses {what} {index}, which it does not have")))
    }

    fn view(&self, index: Index<json::buffer::View>) -> Result<&[u8], Problem> {
        let view = self.get("buffer view", index)?;
        let (buffer, start) = (self.buffer(view.buffer)?, view.byte_offset.unwrap_or_default().0);
        slice(buffer, start, view.byte_length.0)
            .ok_or_else(|| self.problem(format!("buffer view {index} runs past the end of its buffer")))
    }

    fn buffer(&self, index: Index<json::Buffer>) -> Result<&[u8], Problem> {
        let (buffer, loaded) = (self.get("buffer", index)?, &self.buffers[index.value()]);
        if let Some(bytes) = loaded.get() {
            return Ok(bytes);
        }
        let uri = buffer.uri.as_ref().ok_or_else(|| self.problem(format!("buffer {index} has no data")))?;
        let (bytes, path) = self.fetch(uri)?;
        if (bytes.len() as u64) < buffer.byte_length.0 {
            let cause = format!("the buffer is cut short: {} of {} bytes", bytes.len(), buffer.byte_length.0);
            return Err(self.folder.problem(&path, cause));
        }
        self.buffer_bytes.set(self.buffer_bytes.get() + bytes.len());
        if self.buffer_bytes.get() > MAX_BUFFER_BYTES {
            return Err(self.problem("its buffers are past the limit of 1 GiB"));
        }
        Ok(loaded.get_or_init(|| bytes))
    }
}

fn slice(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(length).ok()?)
}

fn parse(bytes: &[u8]) -> Result<(Root, Option<Vec<u8>>), String> {
    let (text, blob) = if bytes.starts_with(b"glTF") {
        // The crate subtracts the header's 12 bytes from the length without looking.
        if matches!(bytes.get(8..12), Some([..12, 0, 0, 0])) {
            return Err("the .glb file is damaged: its length is less than its header's".into());
        }
        let glb =
            gltf::Glb::from_slice(bytes).map_err(|error| format!("the .glb file is damaged: {error}"))?;
        (glb.json, glb.bin.map(Cow::into_owned))
    } else {
        (bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).into(), None)
    };
    // Some exporters pad with zeros, not spaces.
    let text = &text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let mut value: Value =
        json::deserialize::from_slice(text).map_err(|error| format!("it is not glTF: {error}"))?;
    let mut required = value["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str);
    if let Some(name) =
        required.find(|name| !KNOWN_EXTENSIONS.contains(name) && !name.starts_with("KHR_materials_"))
    {
        return Err(format!("it needs the extension {name}, which is not supported; export it without that"));
    }
    promote(&mut value, "textures", "/extensions/EXT_texture_webp/source", &["source"]);
    for (from, to) in [("diffuseTexture", "baseColorTexture"), ("diffuseFactor", "baseColorFactor")] {
        let from = format!("/extensions/KHR_materials_pbrSpecularGlossiness/{from}");
        promote(&mut value, "materials", &from, &["pbrMetallicRoughness", to]);
    }
    let root = json::deserialize::from_value(value).map_err(|error| format!("it is not glTF 2: {error}"))?;
    Ok((root, blob))
}

/// In each item of a list, puts what an extension says where plain glTF has it, unless something is there.
fn promote(root: &mut Value, list: &str, from: &str, to: &[&str]) {
    for item in root.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten() {
        let Some(found) = item.pointer(from).cloned() else { continue };
        let place =
            to.iter().try_fold(item, |at, key| (at.is_object() || at.is_null()).then(|| &mut at[key]));
        if let Some(place) = place.filter(|place| place.is_null()) {
            *place = found;
        }
    }
}
