//! Reading the files of a pack, and telling whether they have changed.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use highground_map::ContentPack;
use highground_map::pack::{ModelSource, TextureSource, find_file};

use crate::Problem;

const MAX_FILE_BYTES: u64 = 512 << 20;
/// The coarsest step in which a file system records time.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// A folder that paths start at and stay in.
#[derive(Clone, Copy)]
pub(crate) struct Folder<'a> {
    path: &'a Path,
    /// Whether a link may lead out of it.
    trusts_links: bool,
}

impl<'a> Folder<'a> {
    pub(crate) fn of(pack: &'a ContentPack) -> Self {
        Self::new(pack.folder.as_deref().unwrap_or(Path::new(".")))
    }

    pub(crate) fn new(path: &'a Path) -> Self {
        Self { path, trusts_links: false }
    }

    /// For a user's downloads, which are not a pack.
    pub(crate) fn trusting_links(path: &'a Path) -> Self {
        Self { path, trusts_links: true }
    }

    pub(crate) fn find(self, path: &Path) -> PathBuf {
        find_file(self.path, path)
    }

    pub(crate) fn problem(self, path: &Path, cause: impl ToString) -> Problem {
        Problem::new(self.find(path), cause)
    }

    pub(crate) fn read(self, path: &Path) -> Result<Vec<u8>, Problem> {
        let file = self.find(path);
        if let (Ok(file), Ok(folder)) = (file.canonicalize(), self.path.canonicalize())
            && !file.starts_with(folder)
            && !self.trusts_links
        {
            return Err(self.problem(path, "it leads out of the pack's folder; copy the file in"));
        }
        read(&file)
    }
}

pub(crate) fn read(file: &Path) -> Result<Vec<u8>, Problem> {
    let read = || match file.metadata()? {
        about if !about.is_file() => Err(std::io::Error::other("it is not an ordinary file")),
        about if about.len() > MAX_FILE_BYTES => {
            Err(std::io::Error::other(format!("it is past the limit of {} MiB", MAX_FILE_BYTES >> 20)))
        }
        _ => std::fs::read(file),
    };
    read().map_err(|error| match error.kind() {
        ErrorKind::NotFound => Problem::new(file, "the file is missing"),
        _ => Problem::new(file, error),
    })
}

/// The pictures that a layer names.
pub(crate) fn pictures_of(source: &TextureSource) -> impl Iterator<Item = &Path> {
    let files = match source {
        TextureSource::Files { color, normal, height, .. } => [Some(color), normal.as_ref(), height.as_ref()],
        _ => [None; 3],
    };
    files.into_iter().flatten().map(PathBuf::as_path)
}

/// The glTF files that a pack names.
pub(crate) fn gltf_files(pack: &ContentPack) -> impl Iterator<Item = &PathBuf> {
    let models = pack.prototypes.values().flat_map(|prototype| match &prototype.look.source {
        ModelSource::Files(files) => &files[..],
        _ => &[],
    });
    models.chain(pack.tilesets.iter().flat_map(|tileset| &tileset.cliff_kit))
}

/// What tells one version of a file from the next, or that it is missing, mostly without reading it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Version {
    file: Option<PathBuf>,
    bytes: u64,
    modified: Option<SystemTime>,
    /// On Unix, what still changes when a copy keeps its times.
    node: [i64; 3],
    /// Of a file so new that it could change again with no change in its time.
    checksum: Option<u32>,
}

impl Version {
    pub(crate) fn of(file: &Path) -> Self {
        let version = Self::from_metadata(file);
        let is_new = version.modified.is_some_and(|time| time.elapsed().is_ok_and(|age| age < CLOCK_STEP));
        Self { checksum: is_new.then(|| checksum(file)).flatten(), ..version }
    }

    /// Whether the file is still this version.
    pub(crate) fn holds_for(&mut self, file: &Path) -> bool {
        let now = Self::of(file);
        let same_bytes = self.checksum.is_none() || self.checksum == now.checksum.or_else(|| checksum(file));
        self.checksum = now.checksum;
        std::mem::replace(self, now) == *self && same_bytes
    }

    fn from_metadata(file: &Path) -> Self {
        let Ok(about) = file.metadata() else { return Self::default() };
        #[cfg(unix)]
        let node = {
            use std::os::unix::fs::MetadataExt;
            [about.ino() as i64, about.ctime(), about.ctime_nsec()]
        };
        #[cfg(not(unix))]
        let node = [0; 3];
        Self {
            file: file.canonicalize().ok(),
            bytes: about.len(),
            modified: about.modified().ok(),
            node,
            checksum: None,
        }
    }
}

fn checksum(file: &Path) -> Option<u32> {
    read(file).ok().map(|bytes| crc32fast::hash(&bytes))
}
