//! Making a new pack folder.

use std::fs;
use std::path::{Path, PathBuf};

use highground::map::pack::Manifest;
use highground_content::new_pack;

use super::adding::Batch;
use super::draft::Draft;
use super::entry::{BUILT_IN, Entry, Section};
use super::writing::{fault, plain, write};
use super::{Reading, read, values};
use crate::session::Session;
use crate::session::jobs::Notice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// All that is built in, and a tileset of its own.
    Extension,
    /// All that the pack in use has.
    Copy,
}

/// Files that wait for a pack to go into.
#[derive(Default)]
pub(crate) struct Cargo(pub(super) Vec<Batch>);

impl Cargo {
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().flat_map(|batch| &batch.files)
    }
}

impl Session {
    /// Beside the map, where it is found again without being looked for.
    pub(crate) fn place_for_new_pack(&self) -> PathBuf {
        let beside_map =
            self.path().and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
        beside_map.or_else(|| self.maps_folder()).or_else(dirs::home_dir).unwrap_or_default()
    }

    pub(crate) fn create_pack(&mut self, folder: PathBuf, start: Start, cargo: Cargo) {
        if self.refuses(Self::free_change_refusal) {
            return;
        }
        let original = self.pack_editing.source.as_ref().map(|source| source.manifest.clone());
        let tileset = self.document.pack().tileset_of(self.document.map()).id.clone();
        let is_copy_of_own = start == Start::Copy && original.is_some();
        self.pack_editing.opening.cancel();
        self.start_job(
            Notice::Shown("Making the pack".into()),
            move |_| create(&folder, start, original.as_ref(), &tileset),
            move |session, made| {
                let (manifest, pack) = match made {
                    Ok(made) => made,
                    Err(cause) => return session.report_failure("The pack was not made", cause),
                };
                // The copy has the edits that the original could not take.
                if let Some(source) = session.pack_editing.source.as_mut().filter(|_| is_copy_of_own) {
                    source.on_disk = source.manifest.text.clone();
                }
                session.leave_pack(move |session| {
                    let own = pack.tilesets.first().filter(|_| start == Start::Extension);
                    let tileset = own.unwrap_or(pack.tileset_of(session.document.map())).id.clone();
                    let message = format!("Made the pack in {}", manifest.folder().display());
                    session.use_pack(Some(manifest), pack.into());
                    session.name_in_map(&tileset);
                    session.pack_editing.waiting = cargo.0;
                    session.show_pack_panel(true);
                    session.say(message);
                });
            },
        );
    }
}

/// If it fails, nothing of it is left.
fn create(folder: &Path, start: Start, original: Option<&Manifest>, tileset: &str) -> Result<Made, String> {
    let was_there = folder.exists();
    if was_there && !folder.read_dir().is_ok_and(|mut files| files.next().is_none()) {
        return Err(format!("{}: it exists already; choose another name or place", folder.display()));
    }
    fill(folder, start, original, tileset).inspect_err(|_| {
        // What cannot be cleared away does no harm.
        _ = fs::remove_dir_all(folder);
        _ = was_there.then(|| fs::create_dir(folder));
    })
}

type Made = (Manifest, highground::prelude::ContentPack);

fn told(reading: Reading) -> Result<Made, String> {
    reading.map_err(|error| error.to_string())
}

fn fill(folder: &Path, start: Start, original: Option<&Manifest>, tileset: &str) -> Result<Made, String> {
    fs::create_dir_all(folder).map_err(|error| fault(folder, error))?;
    let id = new_pack(folder).map_err(plain)?.id;
    let (mut manifest, _) = told(read(folder))?;
    let mut draft = match (start, original) {
        (Start::Extension, _) => {
            let mut draft = Draft::parse(&manifest.text)?;
            if let Some(base) = BUILT_IN.tileset(tileset) {
                draft.set(&["tileset", &id], "based-on", &base.id);
                draft.set(&["tileset", &id], "style", values::style(base.style));
            }
            draft
        }
        (Start::Copy, Some(original)) => {
            copy_files(original.folder(), manifest.folder(), &[&original.file, manifest.folder()])?;
            Draft::parse(&original.text)?
        }
        (Start::Copy, None) => all_that_is_built_in()?,
    };
    draft.set(&[], "id", id);
    manifest.text = draft.text();
    write(&manifest)?;
    told(read(folder))
}

/// Leaves out hidden files, links to folders and whatever is `skipped`.
fn copy_files(from: &Path, to: &Path, skipped: &[&Path]) -> Result<(), String> {
    fs::create_dir_all(to).map_err(|error| fault(to, error))?;
    for file in from.read_dir().map_err(|error| fault(from, error))? {
        let file = file.map_err(|error| fault(from, error))?;
        let (source, target) = (file.path(), to.join(file.file_name()));
        if file.file_name().to_string_lossy().starts_with('.') || skipped.contains(&source.as_path()) {
            continue;
        } else if source.is_file() {
            // Not `fs::copy`, which would make the copy of a read-only file read-only too.
            let mut bytes = fs::File::open(&source).map_err(|error| fault(&source, error))?;
            let copied = fs::File::create(&target).and_then(|mut copy| std::io::copy(&mut bytes, &mut copy));
            copied.map_err(|error| fault(&target, error))?;
        } else if source.is_dir() && !source.is_symlink() {
            copy_files(&source, &target, skipped)?;
        }
    }
    Ok(())
}

fn all_that_is_built_in() -> Result<Draft, String> {
    use Section::*;
    let mut draft = Draft::parse(
        "# A copy of the built-in pack. A section starts from the built-in thing with its id, and changes\n\
         # the keys that it gives. What has no section here is left out.\n\
         id = \"\"\nbuiltin = false\n",
    )?;
    for section in [Tileset, Tree, Detail, Decor, Resource, Base, Marker, Region, Unit, Building] {
        for id in section.ids(&BUILT_IN, "") {
            draft.spell_out(&Entry { section, tileset: String::new(), id: id.into() }, &BUILT_IN);
        }
    }
    Ok(draft)
}
