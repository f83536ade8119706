//! The Highground editor, as a Bevy plugin: in a window of its own, or inside a game. Start at [`EditorPlugin`].
//!
//! What the editor does lives in `session`, as plain code that is tested without a window. `input` feeds it the
//! window's events, `ui` shows it, and `scene` joins those to Bevy.

mod commands;
mod input;
mod options;
mod scene;
mod session;
mod srgb;
#[cfg(test)]
mod testing;
mod ui;
mod wording;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet};
use bevy_highground::{HighgroundPlugin, HighgroundSystems, TerrainSystems};
use highground::edit::Tool;
use highground::edit::checks::Check;
use highground::prelude::{ContentPack, Map};

use crate::options::Options;
pub use crate::scene::EditorSystems;
pub use crate::scene::in_game::{InGameEditor, editor_is_shown};
use crate::scene::play_test::PlayTestBundle;
pub use crate::scene::play_test::{PlayTestEnded, PlayTestStarted};

/// The editor. Add it after `DefaultPlugins`, and after `HighgroundPlugin` and `EguiPlugin` if the app adds those
/// itself.
///
/// [`EditorPlugin::new`] gives it the primary window for good. With [`EditorPlugin::in_game`] it waits for F2:
///
/// ```no_run
#[doc = include_str!("../examples/in_game.rs")]
/// ```
///
/// Either can be given a game's own tools, checks and rules:
///
/// ```
/// use highground::edit::checks::{Finding, Severity, Survey};
/// use highground_editor::EditorPlugin;
///
/// fn is_signed(survey: &Survey) -> Vec<Finding> {
///     let finding = Finding::new(Severity::Warning, "unsigned", "The map has no author.");
///     Vec::from_iter(survey.map().info().author.is_empty().then_some(finding))
/// }
///
/// let editor = EditorPlugin::in_game().with_check(is_signed).with_allowed_tools(["paint.layer", "map.info"]);
/// ```
pub struct EditorPlugin {
    /// The map to start on and its file, unless a game supplies the terrain.
    own_map: Option<(Map, Option<PathBuf>)>,
    options: Options,
}

impl EditorPlugin {
    /// Starts on this map, which is saved to `path` if there is one, with a terrain, sun and camera of its own.
    ///
    /// Turn `WindowPlugin::close_when_requested` off, so that it can ask about unsaved changes before it exits.
    pub fn new(map: Map, path: Option<PathBuf>) -> Self {
        Self { own_map: Some((map, path)), options: Options::default() }
    }

    /// Edits the game's own `Terrain`, with its content pack, while the game runs. It is hidden until F2 or
    /// [`InGameEditor`] shows it, and until then it does nothing.
    pub fn in_game() -> Self {
        Self { own_map: None, options: Options::default() }
    }

    /// Shows the start screen first, with the demo maps and the user's own. In a game it does nothing.
    #[must_use]
    pub fn with_start_screen(mut self) -> Self {
        self.options.shows_start_screen = true;
        self
    }

    /// Uses this content pack instead of the built-in one. In a game it does nothing.
    #[must_use]
    pub fn with_pack(mut self, pack: impl Into<Arc<ContentPack>>) -> Self {
        self.options.pack = Some(pack.into());
        self
    }

    /// Uses the content pack in this folder. If it cannot be loaded, the editor says why and starts without it. In a
    /// game it does nothing.
    #[must_use]
    pub fn with_pack_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.pack_folder = Some(folder.into());
        self
    }

    /// Adds a game's own tool, with a panel made from its settings.
    #[must_use]
    pub fn with_tool<T: Tool>(mut self) -> Self {
        self.options.registry.register::<T>();
        self
    }

    /// Adds a game's own check, whose findings and fixes are listed with the built-in ones.
    #[must_use]
    pub fn with_check(mut self, check: impl Check) -> Self {
        self.options.checks.register(check);
        self
    }

    /// Allows only the tools with these ids, by hand or in a script. `decor.select` moves, pastes and deletes the
    /// selection, and `object.set` edits its properties. `map.patch` stands for the changes that no tool makes: fixes,
    /// imports and the content pack. An id that no tool has is reported in the log and in the editor.
    #[must_use]
    pub fn with_allowed_tools(mut self, ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.allowed_tools = Some(ids.into_iter().map(Into::into).collect());
        self
    }

    /// The folder that the map browser lists, and that Open and Save as start in. It is made when they need it.
    #[must_use]
    pub fn with_maps_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.options.maps_folder = Some(folder.into());
        self
    }

    /// Offers a play test: F5 inserts a clone of `bundle` on the terrain, and Esc removes it. In between the window
    /// is the game's, and whatever it does to the terrain is undone afterwards. See also [`PlayTestStarted`] and
    /// [`PlayTestEnded`].
    #[must_use]
    pub fn with_play_test(mut self, bundle: impl Bundle + Clone) -> Self {
        self.options.play_test = Some(PlayTestBundle::new(bundle));
        self
    }
}

impl Plugin for EditorPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<HighgroundPlugin>() {
            app.add_plugins(HighgroundPlugin);
        }
        if !app.is_plugin_added::<EguiPlugin>() {
            app.add_plugins(EguiPlugin::default()).insert_resource(scene::in_game::BroughtEgui);
        }
        // These have the whole world, and so could run on either side of the terrain's systems.
        app.configure_sets(PreUpdate, EguiPreUpdateSet::InitContexts.before(TerrainSystems::Load));
        app.configure_sets(PostUpdate, EguiPostUpdateSet::EndPass.before(HighgroundSystems));
        // Or a new glyph would reach the font's texture a frame late.
        app.configure_sets(
            PostUpdate,
            EguiPostUpdateSet::PostProcessOutput.before(bevy::asset::AssetEventSystems),
        );
        self.options.log_unknown_tools();
        app.insert_resource(self.options.clone()).add_plugins(scene::plugin);
        match self.own_map.clone() {
            Some((map, path)) => {
                app.insert_resource(self.options.own_session(map, path)).add_plugins(scene::studio::plugin)
            }
            None => app.add_plugins(scene::in_game::plugin),
        };
    }

    fn finish(&self, app: &mut App) {
        if self.own_map.is_none() {
            scene::in_game::spare_the_game_egui(app.world_mut());
        }
    }
}

/// The manual's pages with code for Bevy, which run as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    mod readme {}
    #[doc = include_str!("../../../docs/editor/in-a-game.md")]
    mod in_a_game {}
    #[doc = include_str!("../../../docs/look.md")]
    mod look {}
}
