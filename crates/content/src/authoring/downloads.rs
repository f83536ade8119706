//! Sorting the files that a user gives into models, texture sets and the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::names::{self, Channel};
use crate::Problem;
use crate::files::Folder;
use crate::gltf_file::GltfFile;

const MAX_FILES: usize = 20_000;
const PICTURES: &str = "png jpg jpeg webp tga tif tiff bmp exr";
/// How many folders above its own a model may reach for what it needs.
const MAX_CLIMB: usize = 2;

/// All paths in it are absolute.
#[derive(Default)]
pub(super) struct Downloads {
    pub(super) models: Vec<ModelFile>,
    pub(super) sets: Vec<TextureSet>,
    /// Each with the reason.
    pub(super) ignored: Vec<(PathBuf, &'static str)>,
}

pub(super) struct ModelFile {
    /// The model itself, and then the files that it names.
    pub(super) files: Vec<PathBuf>,
    top: PathBuf,
    /// From `top`.
    path: PathBuf,
}

pub(super) struct TextureSet {
    pub(super) name: String,
    /// The colour comes first.
    pub(super) pictures: Vec<(Channel, PathBuf)>,
}

impl ModelFile {
    fn new(file: &Path) -> Result<Self, Problem> {
        let top = file.ancestors().skip(1).take(MAX_CLIMB + 1).last().unwrap_or(file);
        let path = file.strip_prefix(top).unwrap_or(file).into();
        let mut model = Self { files: vec![file.into()], top: top.into(), path };
        let named: BTreeSet<_> =
            model.open()?.dependencies().iter().map(|path| Folder::new(top).find(path)).collect();
        model.files.extend(named.into_iter().filter(|named| named.is_file() && named != file));
        Ok(model)
    }

    pub(super) fn open(&self) -> Result<GltfFile<'_>, Problem> {
        GltfFile::open(Folder::trusting_links(&self.top), &self.path)
    }
}

impl Downloads {
    /// A folder that holds the pack is searched without it.
    pub(super) fn sort(given: &[PathBuf], pack_folder: &Path) -> Result<Self, Problem> {
        // With each file goes whether it may be a layer even though it has no suffix.
        let mut files = BTreeMap::<_, bool>::new();
        for path in given {
            let found = files_at(path, pack_folder, MAX_FILES.saturating_sub(files.len()))?;
            let has_models = found.iter().any(|file| names::has_extension(file, "gltf glb"));
            found.into_iter().for_each(|file| *files.entry(file).or_default() |= !has_models);
        }
        let mut sorted = Self::default();
        for file in files.keys().filter(|file| names::has_extension(file, "gltf glb")) {
            sorted.models.push(ModelFile::new(file)?);
        }
        for file in sorted.models.iter().flat_map(|model| &model.files) {
            files.remove(file);
        }
        let mut sets = BTreeMap::<_, Vec<_>>::new();
        for (file, may_be_bare) in files {
            let (stem, folder) = (names::stem(&file), file.parent().unwrap_or(&file).to_owned());
            match names::texture_name(&stem) {
                _ if !names::has_extension(&file, PICTURES) => {
                    sorted.ignored.push((file, "it is neither a picture nor a glTF model"))
                }
                (_, Some(Channel::Unused)) => {
                    sorted.ignored.push((file, "layers use only colour, normal and height maps"))
                }
                (_, None) if !may_be_bare => {
                    sorted.ignored.push((file, "it lies among models, and none of them uses it"))
                }
                (name, channel) => {
                    let folder_name = folder.file_name().unwrap_or_default().to_string_lossy();
                    let name =
                        names::id(if name.is_empty() { names::texture_name(&folder_name).0 } else { name });
                    // A picture with no suffix stands for the colour only where no other does.
                    sets.entry((folder, name)).or_default().push((
                        channel.unwrap_or(Channel::Color),
                        channel.is_none(),
                        file,
                    ));
                }
            }
        }
        sets.into_iter().for_each(|((_, name), pictures)| sorted.add_set(name, pictures));
        sorted.ignored.sort();
        Ok(sorted)
    }

    fn add_set(&mut self, name: String, mut candidates: Vec<(Channel, bool, PathBuf)>) {
        candidates.sort();
        let has_color = candidates[0].0 == Channel::Color;
        let mut pictures: Vec<(Channel, PathBuf)> = Vec::new();
        for (channel, _, file) in candidates {
            let is_like = |other: Channel| {
                other == channel || (other, channel) == (Channel::NormalGl, Channel::NormalDx)
            };
            if !has_color {
                self.ignored.push((file, "no colour picture goes with it"));
            } else if pictures.iter().any(|(other, _)| is_like(*other)) {
                self.ignored.push((file, "another picture of its set does the same job"));
            } else {
                pictures.push((channel, file));
            }
        }
        if has_color {
            self.sets.push(TextureSet { name, pictures });
        }
    }
}

/// A file, or all that a folder holds but for hidden files. Links to folders are not followed.
fn files_at(path: &Path, pack_folder: &Path, most: usize) -> Result<Vec<PathBuf>, Problem> {
    let failed = |error| Problem::new(path, error);
    if !path.metadata().map_err(failed)?.is_dir() {
        // A link keeps its own name.
        let folder = path.with_file_name(".").canonicalize().map_err(failed)?;
        return Ok(vec![highground_map::pack::find_file(
            &folder,
            path.file_name().unwrap_or_default().as_ref(),
        )]);
    }
    let (mut folders, mut files) = (vec![path.canonicalize().map_err(failed)?], Vec::new());
    while let Some(folder) = folders.pop() {
        let failed = |error| Problem::new(&folder, error);
        for entry in folder.read_dir().map_err(failed)? {
            let entry = entry.map_err(failed)?;
            if entry.file_name().to_string_lossy().starts_with('.') || entry.path() == pack_folder {
                continue;
            }
            let list = if entry.file_type().map_err(failed)?.is_dir() { &mut folders } else { &mut files };
            list.push(entry.path());
            if files.len() > most {
                return Err(Problem::new(
                    path,
                    format!("it is past the limit of {MAX_FILES} files at a time"),
                ));
            }
        }
    }
    Ok(files)
}
