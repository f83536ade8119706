//! The rules that all commands share for reading and writing files.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use highground::map::{Map, check_replaceable};
use rayon::prelude::*;

/// Far more than any script or list of points, and a quick refusal for a file given by mistake.
const MAX_TEXT_BYTES: u64 = 256 << 20;

pub fn load_map(path: &Path) -> anyhow::Result<Map> {
    Ok(Map::load_verified(path)?)
}

/// Side by side. An error is that of the first which has one.
pub fn load_maps<const N: usize>(paths: [&Path; N]) -> anyhow::Result<[Map; N]> {
    let results: Vec<_> = paths.par_iter().map(|path| load_map(path)).collect();
    let maps = results.into_iter().collect::<anyhow::Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|index| maps[index].clone()))
}

/// What to call a text input in messages.
pub fn input_name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// The bytes of a text file, or for `-` of standard input.
pub fn read_input(path: &Path) -> anyhow::Result<Vec<u8>> {
    let read = || {
        let input: Box<dyn Read> =
            if path == "-" { Box::new(std::io::stdin()) } else { Box::new(std::fs::File::open(path)?) };
        let mut bytes = Vec::new();
        input.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_TEXT_BYTES, "it is past the limit of {} MiB", MAX_TEXT_BYTES >> 20);
        Ok(bytes)
    };
    read().with_context(|| input_name(path))
}

/// Finds out, without changing anything, whether a file could be written. For one of several outputs.
pub fn check_writable(path: &Path) -> anyhow::Result<()> {
    check_replaceable(path).with_context(|| path.display().to_string())
}

/// Refuses a wrong name before the work that the picture shows is done.
pub fn check_png_name(path: &Path) -> anyhow::Result<()> {
    let is_png = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"));
    ensure!(is_png, "{}: the picture is written as a PNG, so its name must end in .png", path.display());
    Ok(())
}

pub fn make_folder(path: &Path) -> anyhow::Result<()> {
    ensure!(path.is_dir() || !path.exists(), "{}: it is a file, not a folder", path.display());
    std::fs::create_dir_all(path).with_context(|| path.display().to_string())
}

/// Whether an existing output may be replaced.
#[derive(clap::Args)]
pub struct Overwrite {
    /// Replace the output if it exists
    #[arg(long)]
    force: bool,
}

impl Overwrite {
    /// An empty folder holds nothing to lose, so it counts as free.
    pub fn check(&self, output: &Path) -> anyhow::Result<()> {
        let is_free = output.symlink_metadata().is_err()
            || output.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        ensure!(self.force || is_free, "{}: it exists already; replace it with --force", output.display());
        Ok(())
    }

    /// For several outputs, of which all or none must be written.
    pub fn check_all(&self, outputs: impl IntoIterator<Item = impl AsRef<Path>>) -> anyhow::Result<()> {
        outputs.into_iter().try_for_each(|path| {
            self.check(path.as_ref())?;
            check_writable(path.as_ref())
        })
    }
}
