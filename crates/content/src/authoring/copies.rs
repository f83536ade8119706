//! Files on their way into a pack. None that is there is ever replaced.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use highground_map::pack::find_file;

use crate::Problem;
use crate::files::read;

pub(super) struct Copies {
    /// The pack's, as an absolute path.
    folder: PathBuf,
    /// Each copy's place in the pack, and its source. Keys are in lower case, as some systems tell no cases apart.
    planned: BTreeMap<String, (PathBuf, PathBuf)>,
}

impl Copies {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder, planned: BTreeMap::new() }
    }

    /// Where in the pack these files will lie, under `section` and placed as they are to each other.
    pub(super) fn plan(&mut self, section: &str, files: &[PathBuf]) -> Result<Vec<PathBuf>, Problem> {
        let inside = |top: &Path| {
            files.iter().map(|file| Some(file.strip_prefix(top).ok()?.to_owned())).collect::<Option<Vec<_>>>()
        };
        if let Some(paths) = inside(&self.folder).filter(|_| files.iter().all(|file| !file.is_symlink())) {
            return Ok(paths);
        }
        let found = files[0].ancestors().skip(1).find_map(|top| Some((top, inside(top)?)));
        let (top, paths) =
            found.ok_or_else(|| Problem::new(&files[0], "its files lie on different drives"))?;
        if let Some(odd) = paths
            .iter()
            .find(|path| path.iter().any(|name| name.to_str().is_none_or(|name| name.contains([':', '\\']))))
        {
            return Err(Problem::new(top.join(odd), "its name cannot be used on every system; rename it"));
        }
        let name = super::names::id(&top.file_name().unwrap_or_default().to_string_lossy());
        let mut number = 1;
        loop {
            let home =
                Path::new(section).join(if number == 1 { name.clone() } else { format!("{name}-{number}") });
            let places: Vec<_> = paths.iter().map(|path| home.join(path)).collect();
            let mut fits = true;
            for (place, source) in places.iter().zip(files) {
                let there = self
                    .planned
                    .get(&key(place))
                    .map_or_else(|| find_file(&self.folder, place), |(_, from)| from.clone());
                fits = fits
                    && (there == *source
                        || there.symlink_metadata().is_err()
                        || read(&there)? == read(source)?);
            }
            if fits {
                for (place, source) in
                    places.iter().zip(files).filter(|(place, _)| !find_file(&self.folder, place).exists())
                {
                    self.planned.entry(key(place)).or_insert((place.clone(), source.clone()));
                }
                return Ok(places);
            }
            number += 1;
        }
    }

    /// Makes the copies and then calls `finish`. If anything fails, all that was made is removed again.
    pub(super) fn make(&self, finish: impl FnOnce() -> Result<(), Problem>) -> Result<(), Problem> {
        let mut made = Vec::new();
        let copied = self.planned.values().try_for_each(|(place, source)| {
            let target = find_file(&self.folder, place);
            copy(source, &target, &mut made).map_err(|error| Problem::new(target, error))
        });
        copied.and_then(|()| finish()).inspect_err(|_| {
            for path in made.iter().rev() {
                let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
            }
        })
    }
}

fn key(place: &Path) -> String {
    place.to_string_lossy().to_lowercase()
}

/// The copy can be edited even where its source is read-only.
fn copy(source: &Path, target: &Path, made: &mut Vec<PathBuf>) -> std::io::Result<()> {
    let missing: Vec<_> = target.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        made.push(folder.into());
    }
    let mut file = File::create_new(target)?;
    made.push(target.into());
    std::io::copy(&mut File::open(source)?, &mut file)?;
    file.sync_all()
}
