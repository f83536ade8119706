//! Noticing that a pack has changed on disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use highground_map::ContentPack;
use highground_map::pack::{Manifest, ModelSource, PackError};

use crate::files::{Folder, Version, gltf_files, pictures_of};
use crate::gltf_file::GltfFile;

/// Watches the manifest of a pack and every file that it uses, whether or not that file is there yet.
pub struct PackWatch {
    folder: PathBuf,
    /// The pack as last loaded, whose files stay watched while the manifest is broken.
    pack: ContentPack,
    versions: BTreeMap<PathBuf, Version>,
    /// What each glTF file names, until that file changes.
    dependencies: BTreeMap<PathBuf, Vec<PathBuf>>,
}

impl PackWatch {
    /// Starts from the files as they are now. A pack with no folder has nothing to watch.
    pub fn new(pack: &ContentPack) -> Option<Self> {
        let (versions, dependencies) = Default::default();
        let mut watch = Self { folder: pack.folder.clone()?, pack: pack.clone(), versions, dependencies };
        watch.follow_pack();
        Some(watch)
    }

    /// The pack loaded afresh, once after any of its files has changed. A new [`Library`](crate::Library) then
    /// gives the new textures and models.
    pub fn poll(&mut self) -> Option<Result<ContentPack, PackError>> {
        let mut has_changed = false;
        for (path, version) in &mut self.versions {
            if !version.holds_for(&Folder::new(&self.folder).find(path)) {
                self.dependencies.remove(path);
                has_changed = true;
            }
        }
        has_changed.then(|| {
            let loaded = ContentPack::load(&self.folder).inspect(|pack| self.pack = pack.clone());
            self.follow_pack();
            loaded
        })
    }

    /// Each version is noted before its file is read, so that a write in between is seen by the next poll.
    fn follow_pack(&mut self) {
        let folder = Folder::new(&self.folder);
        let (mut versions, mut dependencies) =
            (std::mem::take(&mut self.versions), std::mem::take(&mut self.dependencies));
        let mut watch = |path: &Path| {
            let version = || versions.remove(path).unwrap_or_else(|| Version::of(&folder.find(path)));
            self.versions.entry(path.into()).or_insert_with(version);
        };
        watch(Manifest::FILE_NAME.as_ref());
        for tileset in &self.pack.tilesets {
            let looks = tileset
                .layers
                .iter()
                .map(|layer| &layer.look)
                .chain(tileset.cliffs.iter().map(|cliff| &cliff.look));
            looks.flat_map(|look| pictures_of(&look.source)).for_each(&mut watch);
        }
        for prototype in self.pack.prototypes.values() {
            if let ModelSource::Card(path) = &prototype.look.source {
                watch(path);
            }
        }
        for path in gltf_files(&self.pack) {
            watch(path);
            let read = || GltfFile::open(folder, path).map(|file| file.dependencies()).unwrap_or_default();
            let named = self
                .dependencies
                .entry(path.clone())
                .or_insert_with(|| dependencies.remove(path).unwrap_or_else(read));
            named.iter().for_each(|path| watch(path));
        }
    }
}
