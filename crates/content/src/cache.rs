//! Textures kept on disk between runs. Whatever goes wrong here only costs the time to make them again.
//!
//! A file holds, for each texture, its side and a CRC-32 of its pixels as little-endian `u32`s, then the pixels.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::Texture;

const EXTENSION: &str = ".hgtexture";
const MAX_BYTES: u64 = 512 << 20;
const MAX_SIDE: u32 = 8192;

pub(crate) struct Cache {
    folder: Option<PathBuf>,
    most_bytes: u64,
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Where textures are kept between runs: the folder that `HIGHGROUND_CACHE` names, or one in the user's cache.
#[doc(hidden)]
pub fn cache_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("HIGHGROUND_CACHE").filter(|folder| !folder.is_empty());
    let usual = || Some(dirs::cache_dir()?.join("highground").join("content"));
    chosen.map(PathBuf::from).or_else(usual).filter(|_| !cfg!(test))
}

impl Cache {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, most_bytes: MAX_BYTES }
    }

    /// `key` must hold all that `make` depends on, but for this crate's code.
    pub(crate) fn get_or_make<const N: usize, E>(
        &self,
        key: impl Hash,
        make: impl FnOnce() -> Result<[Texture; N], E>,
    ) -> Result<[Texture; N], E> {
        let Some(folder) = &self.folder else { return make() };
        let key = hash((env!("HIGHGROUND_SOURCE_HASH"), env!("CARGO_PKG_VERSION"), N, key));
        let path = folder.join(format!("{key:016x}{EXTENSION}"));
        if let Some(textures) = read(&path) {
            return Ok(textures);
        }
        let textures = make()?;
        let _ = write(folder, &path, &textures);
        let _ = self.drop_oldest(folder);
        Ok(textures)
    }

    /// Touches only its own files, since the folder may hold others.
    fn drop_oldest(&self, folder: &Path) -> io::Result<()> {
        let own = fs::read_dir(folder)?
            .flatten()
            .filter(|entry| entry.file_name().to_string_lossy().ends_with(EXTENSION));
        let described = own.filter_map(|entry| {
            let about = entry.metadata().ok()?;
            Some((about.modified().ok()?, about.len(), entry.path()))
        });
        let mut files: Vec<_> = described.collect();
        files.sort();
        let mut total = 0;
        for (_, bytes, path) in files.into_iter().rev() {
            total += bytes;
            if total > self.most_bytes {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }
}

fn read<const N: usize>(path: &Path) -> Option<[Texture; N]> {
    let mut file = File::open(path).ok()?;
    let bytes = file.metadata().ok()?.len();
    let mut texture = || {
        let mut header = [[0; 4]; 2];
        file.read_exact(header.as_flattened_mut()).ok()?;
        let [side, checksum] = header.map(u32::from_le_bytes);
        let count = (side.is_power_of_two() && side <= MAX_SIDE).then(|| (4 * side * side - 1) / 3)?;
        let mut pixels = vec![[0; 4]; (u64::from(count) * 4 <= bytes).then_some(count as usize)?];
        file.read_exact(pixels.as_flattened_mut()).ok()?;
        (crc32fast::hash(pixels.as_flattened()) == checksum).then_some(Texture { side, pixels })
    };
    let textures = (0..N).map(|_| texture()).collect::<Option<Vec<_>>>()?;
    // So that what is in use is dropped last.
    let _ = File::options().write(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
    textures.try_into().ok()
}

/// Not synced: the checksum catches what a power cut leaves.
fn write(folder: &Path, path: &Path, textures: &[Texture]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().suffix(EXTENSION).tempfile_in(folder)?;
    for Texture { side, pixels } in textures {
        let pixels = pixels.as_flattened();
        file.write_all([*side, crc32fast::hash(pixels)].map(u32::to_le_bytes).as_flattened())?;
        file.write_all(pixels)?;
    }
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// Whether the texture had to be made.
    fn makes(cache: &Cache, shade: u8) -> bool {
        let (texture, mut was_made) = (Texture::with_mipmaps(2, [[shade; 4]; 4].into_iter()), false);
        let given = cache.get_or_make(shade, || {
            was_made = true;
            Ok::<_, ()>([texture.clone()])
        });
        assert_eq!(given, Ok([texture]));
        was_made
    }

    fn files(folder: &Path) -> Vec<PathBuf> {
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
    }

    #[test]
    fn a_file_is_used_until_any_byte_of_it_is_damaged_or_cut() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::new(Some(folder.path().into()));
        assert_eq!([makes(&cache, 7), makes(&cache, 7)], [true, false]);
        let path = files(folder.path()).remove(0);
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 3;
            for damaged in [&flipped, &whole[..at]] {
                fs::write(&path, damaged).unwrap();
                assert_eq!([makes(&cache, 7), makes(&cache, 7)], [true, false], "byte {at}");
            }
        }
    }

    #[test]
    fn the_oldest_files_are_dropped_and_strangers_are_left() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache { folder: Some(folder.path().into()), most_bytes: 60 };
        fs::write(folder.path().join("notes.txt"), [0; 100]).unwrap();
        makes(&cache, 1);
        for path in files(folder.path()) {
            let file = File::options().write(true).open(path).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(60)).unwrap();
        }
        assert_eq!([2, 3, 2, 3, 1].map(|shade| makes(&cache, shade)), [true, true, false, false, true]);
        assert!(folder.path().join("notes.txt").exists());
    }

    #[test]
    fn a_folder_that_cannot_be_made_does_no_harm() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let cache = Cache::new(Some(file.path().join("cache")));
        assert_eq!([makes(&cache, 7), makes(&cache, 7)], [true, true]);
    }
}
