//! Bringing pictures and models into the pack, whether they are dropped or chosen.

use std::path::{Path, PathBuf};

use highground::map::pack::{Manifest, find_file};
use highground_content::{AddOptions, Added, Problem, Role, add_to_pack, copy_into_pack, copy_set_into_pack};

use super::creating::Cargo;
use super::entry::{Entry, Section};
use super::values::{self, Values};
use super::writing::plain;
use super::{Page, read};
use crate::session::Session;
use crate::session::files::EXTENSION;
use crate::session::files::disk::name_of;
use crate::session::jobs::Notice;
use crate::session::questions::{FileRequest, FileUse};
use crate::ui::pack::NewPack;

type FileKind = (&'static str, &'static [&'static str]);

const MODELS: FileKind = ("glTF models", &["glb", "gltf"]);
const PICTURES: FileKind = ("Pictures", &["png", "jpg", "jpeg", "webp", "tga", "tif", "tiff", "bmp", "exr"]);
/// A PNG, TIFF or EXR may be meant as a heightmap, unless its name has one of these words.
const TEXTURE_WORDS: [&str; 7] = ["color", "colour", "diff", "albedo", "normal", "_nor", "rough"];

/// Files that are added together, so that those of one texture set find each other.
pub(super) struct Batch {
    pub(super) files: Vec<PathBuf>,
    role: Option<Role>,
}

impl Batch {
    fn join(self, batches: &mut Vec<Self>) {
        match batches.last_mut().filter(|last| last.role == self.role) {
            Some(last) => last.files.extend(self.files),
            None => batches.push(self),
        }
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// Where a file dialog for additions starts.
fn downloads() -> Option<PathBuf> {
    dirs::download_dir().filter(|folder| folder.is_dir())
}

const ROLES: [(Section, Role); 6] = [
    (Section::Layer, Role::Layer),
    (Section::Cliff, Role::Cliff),
    (Section::Tree, Role::Tree),
    (Section::Detail, Role::Detail),
    (Section::Decor, Role::Decor),
    (Section::Tileset, Role::Kit),
];

fn role_of(section: Section) -> Option<Role> {
    ROLES.into_iter().find(|(of, _)| *of == section).map(|(_, role)| role)
}

impl Session {
    /// Takes a dropped folder, texture or model if it is meant for the pack, and says whether it did.
    pub(crate) fn offer_to_pack(&mut self, path: &Path) -> bool {
        let name = name_of(path).to_lowercase();
        if name == Manifest::FILE_NAME || find_file(path, Manifest::FILE_NAME.as_ref()).is_file() {
            self.open_pack(path.into());
            return true;
        }
        let is_expected = self.pack_editing.is_open
            || !self.pack_editing.waiting.is_empty()
            || self.dialog_mut::<NewPack>().is_some();
        let is_model = has_extension(path, MODELS.1);
        let is_texture = has_extension(path, PICTURES.1)
            && (is_expected
                || !has_extension(path, &["png", "tif", "tiff", "exr"])
                || TEXTURE_WORDS.iter().any(|word| name.contains(word)));
        let is_download = path.read_dir().is_ok_and(|files| {
            is_expected || !files.flatten().take(200).any(|file| has_extension(&file.path(), &[EXTENSION]))
        });
        if is_expected && has_extension(path, &["bin"]) {
            // The model that names it brings it along.
            return true;
        } else if !(is_model || is_texture || is_download) {
            return false;
        }
        let role = match self.pack_editing.page {
            Page::List(section) if self.pack_editing.is_open => match section {
                Section::Tree | Section::Detail | Section::Decor if !is_download => role_of(section),
                Section::Cliff if !is_model => Some(Role::Cliff),
                _ => None,
            },
            _ => None,
        };
        self.queue_for_pack(path.into(), role);
        true
    }

    /// Asks for a folder or a file that becomes entries of this section.
    pub(crate) fn ask_for_additions(&mut self, section: Section, purpose: FileUse) {
        let (title, kind) = match purpose {
            FileUse::Folder if section.is_of_tileset() => ("Choose a folder of textures", ("", &[][..])),
            FileUse::Folder => ("Choose a folder of models", ("", &[][..])),
            _ if section.is_of_tileset() => ("Choose a picture", PICTURES),
            _ => ("Choose a model", MODELS),
        };
        let request = FileRequest { title, purpose, kind, folder: downloads(), name: String::new() };
        self.ask_for_file(request, move |session, path| session.queue_for_pack(path, role_of(section)));
    }

    fn queue_for_pack(&mut self, path: PathBuf, role: Option<Role>) {
        if self.refuses(Self::free_change_refusal) {
            return;
        }
        if self.maps.shows_start_screen {
            return self.warn("Open a map first, and then drop textures or models for its content pack");
        }
        Batch { files: vec![path], role }.join(&mut self.pack_editing.waiting);
    }

    /// Once all edits are written, since it works on the manifest on disk.
    pub(super) fn start_adding(&mut self) {
        if self.pack_editing.source.is_none() && !self.pack_editing.waiting.is_empty() {
            let batches = std::mem::take(&mut self.pack_editing.waiting);
            if self.dialog_mut::<NewPack>().is_none() {
                self.open_dialog(NewPack::new(self));
            }
            if let Some(NewPack { cargo: Cargo(held), .. }) = self.dialog_mut() {
                batches.into_iter().for_each(|batch| batch.join(held));
            }
            return;
        }
        let editing = &mut self.pack_editing;
        let source = editing.source.as_ref().filter(|source| !source.is_busy());
        let Some(source) = source.filter(|_| !editing.waiting.is_empty()) else { return };
        let (folder, batch) = (source.manifest.folder().to_owned(), editing.waiting.remove(0));
        if source.trouble.is_some() {
            editing.waiting.clear();
            self.show_pack_panel(true);
            return self.warn("Nothing was added: the pack's manifest must be put right first");
        }
        let mut options = AddOptions::default();
        (options.role, options.tileset) = (batch.role, Some(self.chosen_entry(Section::Tileset).id));
        let job = self.start_job(
            Notice::Shown("Adding to the pack".into()),
            move |_| add_to_pack(&folder, &batch.files, &options).map(|added| (added, read(&folder))),
            |session, added| match added {
                Ok((added, reading)) => {
                    session.take_reading(reading, Some("Add files"));
                    session.show_added(&added);
                }
                Err(problem) => session.report_not_added(&problem),
            },
        );
        if let Some(source) = &mut self.pack_editing.source {
            (source.adding, source.watch) = (job, None);
        }
    }

    fn report_not_added(&mut self, problem: &Problem) {
        let cause = plain(problem).replace(
            "--replace NAME lets it take the place of another",
            "choose one of them in the panel, and replace its textures",
        );
        self.report_failure("Nothing was added to the pack", cause);
    }

    fn show_added(&mut self, added: &Added) {
        let notes =
            added.additions.iter().flat_map(|one| one.notes.iter().map(|note| format!("{}: {note}", one.id)));
        let ignored =
            added.ignored.iter().map(|left| format!("Left out {}: {}", name_of(&left.file), left.cause));
        self.pack_editing.remarks = notes.chain(ignored).collect();
        let Some(last) = added.additions.iter().max_by_key(|one| one.is_new) else { return };
        let section =
            ROLES.into_iter().find(|(_, role)| *role == last.role).map_or(Section::Decor, |(of, _)| of);
        self.pack_editing.chosen.insert(section, last.id.clone());
        self.pack_editing.page = Page::List(section);
        self.show_pack_panel(true);
        self.say(match added.additions.iter().filter(|one| one.is_new).count() {
            0 => format!("The pack has {} already", last.id),
            1 => format!("Added the {} {}", section.noun(), last.id),
            count => format!("Added {} and {} more", last.id, count - 1),
        });
    }

    /// Asks for a model or a picture, copies it into the pack, and sets the `values` that its place there gives.
    pub(crate) fn ask_for_pack_file(
        &mut self,
        entry: Entry,
        is_model: bool,
        values: impl FnOnce(PathBuf) -> Values + Send + Sync + 'static,
    ) {
        let (title, kind) =
            if is_model { ("Choose a model", MODELS) } else { ("Choose a picture", PICTURES) };
        let folder = self.document.pack().folder.clone();
        let request = FileRequest { title, purpose: FileUse::Open, kind, folder, name: String::new() };
        self.ask_for_file(request, |session, file| {
            session.bring_in(entry, move |folder| copy_into_pack(folder, &file).map(values))
        });
    }

    /// Gives a layer the pictures of a downloaded folder. It keeps its name and number.
    pub(crate) fn ask_for_texture_set(&mut self, entry: Entry) {
        let (title, purpose) = ("Choose a folder of textures", FileUse::Folder);
        let request =
            FileRequest { title, purpose, kind: ("", &[]), folder: downloads(), name: String::new() };
        self.ask_for_file(request, |session, given| {
            session.bring_in(entry, move |folder| {
                let (source, color) = copy_set_into_pack(folder, &given)?;
                Ok([values::textures(&source), vec![("color", Some(values::hex(color).into()))]].concat())
            })
        });
    }

    fn bring_in(
        &mut self,
        entry: Entry,
        copy: impl FnOnce(&Path) -> Result<Values, Problem> + Send + 'static,
    ) {
        if self.refuses(Self::free_change_refusal) {
            return;
        }
        let Some(folder) = self.document.pack().folder.clone() else { return };
        self.start_job(
            Notice::Shown("Adding to the pack".into()),
            move |_| (copy(&folder), folder),
            move |session, (copied, folder)| match copied {
                _ if session.document.pack().folder != Some(folder) => {}
                Ok(values) => session.set_in_pack(&format!("Files of {}", entry.id), &entry, &[], values),
                Err(problem) => session.report_not_added(&problem),
            },
        );
    }
}
