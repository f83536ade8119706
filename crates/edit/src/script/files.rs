//! The files that a script names. They are read here, so that its actions carry their contents.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{Action, BrushImage, EditError, Stamp, inline};

const MAX_FILE_BYTES: u64 = 256 << 20;

/// What an action does with a stamp file that the script itself makes.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum StampFile {
    Write(PathBuf),
    ReadBack(PathBuf),
}

#[derive(Default)]
pub(super) struct Files<'a> {
    /// Without one, naming a file is an error.
    folder: Option<&'a Path>,
    images: BTreeMap<PathBuf, BrushImage>,
    stamps: BTreeMap<PathBuf, Stamp>,
    written: BTreeSet<PathBuf>,
}

impl<'a> Files<'a> {
    pub(super) fn new(folder: Option<&'a Path>) -> Self {
        Self { folder, ..Self::default() }
    }

    pub(super) fn action(&mut self, mut json: Value) -> Result<(Action, Option<StampFile>), EditError> {
        let [image, stamp] = ["brush_image", "stamp"].map(|key| self.take_path(&mut json, key));
        let mut action = Action::from_json(json)?;
        if let Some(path) = image {
            action.brush_image = Some(load(&mut self.images, path, BrushImage::decode)?);
        }
        let Some(path) = stamp else { return Ok((action, None)) };
        if action.tool.eq_ignore_ascii_case("stamp.copy") {
            // So that a slip cannot overwrite a map, or the script itself.
            if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Stamp::EXTENSION)) {
                let (path, extension) = (path.display(), Stamp::EXTENSION);
                return Err(EditError::Invalid(format!("{path}: a stamp's name must end in .{extension}")));
            }
            self.written.insert(path.clone());
            return Ok((action, Some(StampFile::Write(path))));
        }
        if self.written.contains(&path) {
            return Ok((action, Some(StampFile::ReadBack(path))));
        }
        action.stamp = Some(load(&mut self.stamps, path, Stamp::decode)?);
        Ok((action, None))
    }

    fn take_path(&self, json: &mut Value, key: &str) -> Option<PathBuf> {
        let (_, value) =
            json.as_object_mut()?.iter_mut().find(|(other, _)| other.eq_ignore_ascii_case(key))?;
        // A script written on Windows must work elsewhere too.
        let name = value.as_str().filter(|name| !inline::is_inline(name))?.replace('\\', "/");
        let path = self.folder?.join(name.trim_start_matches("./"));
        value.take();
        Some(path)
    }
}

fn load<T: Clone>(
    loaded: &mut BTreeMap<PathBuf, T>,
    path: PathBuf,
    decode: fn(&[u8]) -> Result<T, EditError>,
) -> Result<T, EditError> {
    if let Some(known) = loaded.get(&path) {
        return Ok(known.clone());
    }
    let refusal = |cause: String| EditError::Invalid(format!("{}: {cause}", path.display()));
    let mut bytes = Vec::new();
    let read = File::open(&path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
    if read.map_err(|error| refusal(error.to_string()))? as u64 > MAX_FILE_BYTES {
        return Err(refusal(format!("it is past the limit of {} MiB", MAX_FILE_BYTES >> 20)));
    }
    let value = decode(&bytes).map_err(|error| refusal(error.to_string()))?;
    Ok(loaded.entry(path).or_insert(value).clone())
}
