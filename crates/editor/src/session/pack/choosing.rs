//! Which pack is in use: the one that the user picks, or else the one that the map names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use highground::map::pack::{Manifest, PackError};
use highground::prelude::ContentPack;

use super::entry::BUILT_IN;
use super::{Reading, Source, read};
use crate::session::Session;
use crate::session::jobs::Notice;
use crate::session::questions::{FileRequest, FileUse, Question};

const MOST_RECENT: usize = 8;
const WITHOUT: &str = "Until it is found, stand-ins are drawn for its layers and models. You can go on editing: the map \
                       keeps all of them, and is saved with them.";

impl Session {
    /// Takes the pack that the editor is started with.
    pub(crate) fn start_with_pack(&mut self, pack: Arc<ContentPack>) {
        let manifest = pack.folder.as_deref().and_then(|folder| Manifest::read(folder).ok());
        self.pack_editing.given = Some(pack.clone()).filter(|pack| **pack != *BUILT_IN);
        self.use_pack(manifest, pack);
    }

    /// If that cannot be loaded, the editor says why and goes on without it.
    pub(crate) fn start_with_pack_folder(&mut self, folder: PathBuf) {
        match read(&folder) {
            Ok((_, pack)) => self.start_with_pack(pack.into()),
            Err(error) => {
                self.pack_editing.followed = Some(self.document.map().info().pack.clone());
                self.report_unopened(folder, &error);
            }
        }
    }

    pub(super) fn use_pack(&mut self, manifest: Option<Manifest>, pack: Arc<ContentPack>) {
        if let Some(folder) = pack.folder.as_deref().and_then(|folder| std::path::absolute(folder).ok()) {
            let recent = &mut self.settings.recent_packs;
            recent.retain(|other| *other != folder);
            recent.insert(0, folder);
            recent.truncate(MOST_RECENT);
        }
        let editing = &mut self.pack_editing;
        if let Some(old) = std::mem::replace(&mut editing.source, manifest.map(Source::new)) {
            old.audit.cancel();
        }
        editing.chosen.clear();
        editing.remarks.clear();
        editing.waiting.clear();
        self.document.set_pack(pack);
    }

    /// Whether the map names the pack in use.
    pub(crate) fn has_map_s_pack(&self) -> bool {
        self.document.map().info().pack.eq_ignore_ascii_case(&self.document.pack().id)
    }

    /// Makes the map name the pack in use, as a step. It keeps its tileset if the pack has that.
    pub(crate) fn give_pack_to_map(&mut self) {
        let pack = self.document.pack().clone();
        if !self.has_map_s_pack() {
            self.name_in_map(&pack.tileset_of(self.document.map()).id);
        }
    }

    pub(super) fn name_in_map(&mut self, tileset: &str) {
        if !self.maps.shows_start_screen && !self.refuses(Self::free_change_refusal) {
            let names = (self.document.pack().id.clone(), tileset.to_owned());
            self.edit("Content pack", |map| map.edit_info(|info| (info.pack, info.tileset) = names));
        }
    }

    pub(crate) fn use_built_in_pack(&mut self) {
        if self.refuses(Self::free_change_refusal) {
            return;
        }
        self.pack_editing.opening.cancel();
        self.leave_pack(|session| {
            session.use_pack(None, BUILT_IN.clone().into());
            session.give_pack_to_map();
        });
    }

    pub(crate) fn ask_for_pack(&mut self) {
        let folder =
            self.settings.recent_packs.iter().find(|last| last.is_dir()).and_then(|last| last.parent());
        let request = FileRequest {
            title: "Choose the folder of a content pack",
            purpose: FileUse::Folder,
            kind: ("", &[]),
            folder: folder.map(Path::to_owned),
            name: String::new(),
        };
        self.ask_for_file(request, Session::open_pack);
    }

    pub(crate) fn open_pack(&mut self, folder: PathBuf) {
        if self.refuses(Self::free_change_refusal) {
            return;
        }
        self.pack_editing.opening.cancel();
        self.pack_editing.opening = self.start_job(
            Notice::Cancellable("Opening the pack".into()),
            move |_| (read(&folder), folder),
            |session, (reading, folder)| match reading {
                Ok((manifest, pack)) => session.offer_pack(manifest, pack),
                Err(error) => session.report_unopened(folder, &error),
            },
        );
    }

    /// Asks first if the map waits for another pack, as this may be the wrong folder.
    fn offer_pack(&mut self, manifest: Manifest, pack: ContentPack) {
        let (named, id) = (self.document.map().info().pack.clone(), pack.id.clone());
        let take = |session: &mut Session| {
            session.leave_pack(|session| {
                session.say(format!("The content pack {} is in use", pack.id));
                session.use_pack(Some(manifest), pack.into());
                session.give_pack_to_map();
            })
        };
        let is_fine = [&id, &BUILT_IN.id].iter().any(|id| id.eq_ignore_ascii_case(&named));
        if is_fine || self.has_map_s_pack() || self.maps.shows_start_screen {
            return take(self);
        }
        let text = format!("The map was made with the pack “{named}”, and this one is “{id}”.");
        let question = Question::new("Use another pack?", text).choice("Look again…", Session::ask_for_pack);
        self.open_dialog(question.choice("Use this one", take).choice("Cancel", |_| {}));
    }

    fn report_unopened(&mut self, folder: PathBuf, error: &PackError) {
        let is_there = error.file.exists();
        let cause = match is_there {
            true => error.to_string(),
            false if folder.is_dir() => format!("{}: it has no {}", folder.display(), Manifest::FILE_NAME),
            false => format!("{}: there is no such folder", folder.display()),
        };
        if !is_there {
            self.settings.recent_packs.retain(|other| *other != folder);
        }
        let text = "The editor goes on with the pack that it has, and the map keeps everything.";
        let mut question = Question::new("The content pack could not be opened", text).cause(cause);
        if is_there {
            question = question.choice("Try again", |session| session.open_pack(folder));
        }
        self.open_dialog(
            question.choice("Find it…", Session::ask_for_pack).choice("Go on without it", |_| {}),
        );
    }

    /// Takes up the pack that a map names when it is opened, and when undo makes it name another.
    pub(super) fn follow_map_s_pack(&mut self) {
        let named = &self.document.map().info().pack;
        if self.pack_editing.followed.as_ref() == Some(named) || self.maps.shows_start_screen {
            return;
        }
        let named = named.clone();
        let is_new_map = self.pack_editing.followed.replace(named.clone()).is_none();
        self.pack_editing.opening.cancel();
        let given = self.pack_editing.given.clone();
        let is_given_in_use = given.as_ref().is_some_and(|given| given.id == self.document.pack().id);
        let is_built_in = named.is_empty() || named.eq_ignore_ascii_case(&BUILT_IN.id);
        if self.has_map_s_pack() || is_built_in && is_given_in_use && is_new_map {
            return;
        }
        let at_hand = given.filter(|given| given.folder.is_none() && given.id.eq_ignore_ascii_case(&named));
        if let Some(pack) = at_hand.or_else(|| is_built_in.then(|| BUILT_IN.clone().into())) {
            return self.leave_pack(|session| session.use_pack(None, pack));
        }
        let beside = self
            .path()
            .and_then(Path::parent)
            .into_iter()
            .flat_map(|folder| [folder.join(super::values::id_of(&named)), folder.join(".")]);
        let folders: Vec<_> = self.settings.recent_packs.iter().cloned().chain(beside).collect();
        self.pack_editing.opening = self.start_job(
            Notice::Shown("Looking for the pack".into()),
            move |_| (search(&folders, &named), named),
            move |session, (found, named)| match found {
                Some(Ok((manifest, pack))) => {
                    session.leave_pack(|session| session.use_pack(Some(manifest), pack.into()))
                }
                _ if !is_new_map => session.warn(format!("The content pack “{named}” was not found")),
                Some(Err(error)) => session.report_unopened(error.file.clone(), &error),
                None => {
                    let text = format!("This map was made with the content pack “{named}”. {WITHOUT}");
                    let question = Question::new("A content pack is missing", text);
                    let question = question.choice("Find it…", Session::ask_for_pack);
                    session.open_dialog(question.choice("Go on without it", |_| {}));
                }
            },
        );
    }
}

/// The pack with this id, or else the fault of a manifest that seems meant to be it.
fn search(folders: &[PathBuf], id: &str) -> Option<Reading> {
    let names_it = |line: &str| {
        let (key, value) = line.split_once('=').unwrap_or_default();
        key.trim() == "id"
            && value.split(['"', '\'']).nth(1).is_some_and(|name| name.eq_ignore_ascii_case(id))
    };
    let readings =
        folders.iter().map(|folder| (read(folder), folder)).filter(|(reading, folder)| match reading {
            Ok((_, pack)) => pack.id.eq_ignore_ascii_case(id),
            Err(_) => Manifest::read(folder).is_ok_and(|manifest| manifest.text.lines().any(names_it)),
        });
    readings.map(|(reading, _)| reading).min_by_key(Result::is_err)
}
