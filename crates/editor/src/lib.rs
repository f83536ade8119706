//! The Highground editor, as a Bevy plugin.
//!
//! What the editor does lives in `session`, as plain code that is tested without a window. `input` feeds it the
//! window's events, `ui` shows it, and `scene` joins those to Bevy.

mod commands;
mod input;
mod scene;
mod session;
#[cfg(test)]
mod testing;
mod ui;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use bevy_egui::EguiPlugin;
use bevy_highground::HighgroundPlugin;
use highground::edit::{Registry, Tool};
use highground::prelude::{ContentPack, Map};

use crate::scene::play_test::PlayTestBundle;
pub use crate::scene::play_test::{PlayTestEnded, PlayTestStarted};
use crate::session::Session;
use crate::session::maps::Maps;
use crate::session::play_test::PlayTest;

/// Edits a map in the primary window, with a terrain, sun and camera of its own. Add it after `DefaultPlugins`.
///
/// Turn `WindowPlugin::close_when_requested` off, so that it can ask about unsaved changes before it exits.
pub struct EditorPlugin {
    map: Map,
    path: Option<PathBuf>,
    registry: Registry,
    pack: Arc<ContentPack>,
    pack_folder: Option<PathBuf>,
    shows_start_screen: bool,
    play_test: Option<PlayTestBundle>,
    /// In place of the user's folders for settings and the journal.
    home: Option<PathBuf>,
}

impl EditorPlugin {
    /// Starts on this map, which is saved to `path` if there is one.
    pub fn new(map: Map, path: Option<PathBuf>) -> Self {
        Self {
            map,
            path,
            registry: Registry::default(),
            pack: ContentPack::builtin().into(),
            pack_folder: None,
            shows_start_screen: false,
            play_test: None,
            home: None,
        }
    }

    /// Shows the start screen first, with the demo maps and the user's own.
    #[must_use]
    pub fn with_start_screen(self) -> Self {
        Self { shows_start_screen: true, ..self }
    }

    /// Uses this content pack instead of the built-in one.
    #[must_use]
    pub fn with_pack(self, pack: impl Into<Arc<ContentPack>>) -> Self {
        Self { pack: pack.into(), ..self }
    }

    /// Uses the content pack in this folder. If it cannot be loaded, the editor says why and starts without it.
    #[must_use]
    pub fn with_pack_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { pack_folder: Some(folder.into()), ..self }
    }

    /// Adds a game's own tool, with a panel made from its settings.
    #[must_use]
    pub fn with_tool<T: Tool>(mut self) -> Self {
        self.registry.register::<T>();
        self
    }

    /// Offers a play test: F5 inserts a clone of `bundle` on the terrain, and Esc removes it. In between the window
    /// is the game's, and whatever it does to the terrain is undone afterwards. See also [`PlayTestStarted`] and
    /// [`PlayTestEnded`].
    #[must_use]
    pub fn with_play_test(self, bundle: impl Bundle + Clone) -> Self {
        Self { play_test: Some(PlayTestBundle::new(bundle)), ..self }
    }
}

impl Plugin for EditorPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<HighgroundPlugin>() {
            app.add_plugins(HighgroundPlugin);
        }
        if !app.is_plugin_added::<EguiPlugin>() {
            app.add_plugins(EguiPlugin::default());
        }
        let mut session = Session::new(self.map.clone(), self.path.clone());
        *session.document.registry_mut() = self.registry.clone();
        match &self.home {
            Some(home) => session.move_into(home, home),
            None => session.move_in(),
        }
        match self.pack_folder.clone() {
            Some(folder) => session.start_with_pack_folder(folder),
            None => session.start_with_pack(self.pack.clone()),
        }
        session.maps = Maps::for_user(self.shows_start_screen);
        if let Some(bundle) = self.play_test.clone() {
            session.play_test = PlayTest::Ready;
            app.insert_resource(bundle);
        }
        app.insert_resource(session).add_plugins(scene::plugin);
    }
}
