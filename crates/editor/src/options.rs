//! What an app has chosen for its editor, and the session that comes of it.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::log::error;
use bevy::prelude::Resource;
use highground::edit::Registry;
use highground::prelude::{Checks, ContentPack, Map};

use crate::scene::play_test::PlayTestBundle;
use crate::session::Session;
use crate::session::maps::Maps;
use crate::session::play_test::PlayTest;

#[derive(Resource, Clone, Default)]
pub(crate) struct Options {
    pub(crate) registry: Registry,
    pub(crate) checks: Checks,
    pub(crate) allowed_tools: Option<Vec<String>>,
    pub(crate) maps_folder: Option<PathBuf>,
    pub(crate) pack: Option<Arc<ContentPack>>,
    pub(crate) pack_folder: Option<PathBuf>,
    pub(crate) shows_start_screen: bool,
    pub(crate) play_test: Option<PlayTestBundle>,
    /// In place of the user's folders for settings and the journal.
    pub(crate) home: Option<PathBuf>,
}

impl Options {
    /// At once, since a game's editor may never be shown to its programmer.
    pub(crate) fn log_unknown_tools(&self) {
        for fault in self.allowed_tools.iter().flatten().filter_map(|id| self.registry.find(id).err()) {
            error!("EditorPlugin::with_allowed_tools: {fault}");
        }
    }

    /// For an editor that has the window to itself.
    pub(crate) fn own_session(&self, map: Map, path: Option<PathBuf>) -> Session {
        let mut session = Session::new(map, path);
        session.maps = Maps::for_user(self.shows_start_screen);
        self.apply_to(&mut session);
        match self.pack_folder.clone() {
            Some(folder) => session.start_with_pack_folder(folder),
            None => {
                session.start_with_pack(self.pack.clone().unwrap_or_else(|| ContentPack::builtin().into()))
            }
        }
        session
    }

    pub(crate) fn game_s_session(&self, map: Map) -> Session {
        let mut session = Session::new(map, None);
        (session.host.is_game, session.maps) = (true, Maps::for_game());
        self.apply_to(&mut session);
        session
    }

    fn apply_to(&self, session: &mut Session) {
        *session.document.registry_mut() = self.registry.clone();
        (session.checks, session.maps.game_s_folder) = (self.checks.clone(), self.maps_folder.clone());
        if self.play_test.is_some() {
            session.play_test = PlayTest::Ready;
        }
        if let Some(ids) = &self.allowed_tools {
            session.allow_only(ids);
        }
        match &self.home {
            Some(home) => session.move_into(home, home),
            None => session.move_in(),
        }
    }
}
