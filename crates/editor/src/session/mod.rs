//! The state of the editor, and all that a user can do to it, with no window in sight.

pub(crate) mod files;
pub(crate) mod gestures;
mod history;
pub(crate) mod host;
pub(crate) mod jobs;
pub(crate) mod maps;
pub(crate) mod navigation;
pub(crate) mod overlays;
pub(crate) mod pack;
pub(crate) mod palette;
pub(crate) mod play_test;
pub(crate) mod pointer;
pub(crate) mod questions;
pub(crate) mod review;
pub(crate) mod selection;
pub(crate) mod settings;
pub(crate) mod sharing;
mod steps;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

use bevy::prelude::Resource;
use highground::edit::checks::Checks;
use highground::edit::{Document, Note};
use highground::prelude::Map;

use self::files::Files;
use self::gestures::Gestures;
use self::host::Host;
use self::jobs::Jobs;
use self::maps::Maps;
use self::navigation::Navigation;
use self::overlays::Overlays;
use self::pack::PackEditing;
use self::palette::Palette;
use self::play_test::PlayTest;
use self::pointer::Pointer;
use self::review::Review;
use self::selection::Selection;
use self::settings::Settings;
use self::sharing::Sharing;
use self::steps::Steps;
use crate::ui::dialog::Dialog;
use crate::ui::help::Topic;

#[derive(Resource)]
pub(crate) struct Session {
    /// Changed only by the methods in `steps`, which see that every step is kept.
    pub(crate) document: Document,
    /// Drawn in place of the document's map, to show a change that is not a step yet.
    pub(crate) preview: Option<Map>,
    pub(crate) palette: Palette,
    pub(crate) navigation: Navigation,
    pub(crate) pointer: Pointer,
    pub(crate) settings: Settings,
    /// The last one is in front.
    pub(crate) dialogs: Vec<Box<dyn Dialog>>,
    /// What came of the last thing done.
    pub(crate) message: Option<Note>,
    /// When the message first showed, by egui's clock.
    pub(crate) message_since: Option<f64>,
    /// What the help window is open at.
    pub(crate) help: Option<Topic>,
    pub(crate) files: Files,
    pub(crate) checks: Checks,
    pub(crate) gestures: Gestures,
    pub(crate) host: Host,
    pub(crate) maps: Maps,
    pub(crate) overlays: Overlays,
    pub(crate) pack_editing: PackEditing,
    pub(crate) play_test: PlayTest,
    pub(crate) review: Review,
    pub(crate) selection: Selection,
    pub(crate) sharing: Option<Sharing>,
    pub(crate) jobs: Jobs,
    steps: Steps,
    pub(crate) wants_to_quit: bool,
    /// How long the editor may sleep if no event comes.
    pub(crate) alarm: Option<Duration>,
}

impl Session {
    /// It touches no folder of the user's until [`Session::move_in`].
    pub(crate) fn new(map: Map, path: Option<PathBuf>) -> Self {
        Self {
            palette: Palette::new(&map),
            files: Files::new(&map, path),
            document: Document::new(map),
            preview: None,
            navigation: Navigation::default(),
            pointer: Pointer::default(),
            settings: Settings::default(),
            dialogs: Vec::new(),
            message: None,
            message_since: None,
            help: None,
            checks: Checks::default(),
            gestures: Gestures::default(),
            host: Host::default(),
            maps: Maps::default(),
            overlays: Overlays::default(),
            pack_editing: PackEditing::default(),
            play_test: PlayTest::default(),
            review: Review::default(),
            selection: Selection::default(),
            sharing: None,
            jobs: Jobs::default(),
            steps: Steps::default(),
            wants_to_quit: false,
            alarm: None,
        }
    }

    /// The map's name, with a star while it has unsaved changes.
    pub(crate) fn title(&self) -> String {
        let name = self.document.map().info().name.replace(char::is_control, " ");
        format!("{name}{}", if self.document.has_unsaved_changes() { "*" } else { "" })
    }

    /// The map that the view draws.
    pub(crate) fn shown_map(&self) -> &Map {
        self.preview.as_ref().filter(|_| !self.is_locked()).unwrap_or(self.document.map())
    }

    /// Once a frame, after the input.
    pub(crate) fn update(&mut self) {
        self.update_without_terrain();
        self.update_sharing();
        self.update_maps();
        self.update_pack();
        self.update_selection();
        self.update_gestures();
        self.update_overlays();
        self.update_review();
    }

    /// The part of that which a game with no terrain needs too.
    pub(crate) fn update_without_terrain(&mut self) {
        self.finish_jobs();
        self.update_files();
    }

    /// Asks for a frame within this time. It holds for one sleep, so ask in every frame until it is time.
    pub(crate) fn wake_within(&mut self, time: Duration) {
        self.alarm = Some(self.alarm.map_or(time, |alarm| alarm.min(time)));
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        (self.message, self.message_since) = (Some(Note::status(text)), None);
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        (self.message, self.message_since) = (Some(Note::warning(text)), None);
    }

    /// Puts the present map away, whatever is unsaved, with all that belonged to it.
    fn replace_map(&mut self, map: Map) {
        self.cancel_drag();
        self.cancel_steps();
        self.palette.symmetry = map.info().symmetry;
        self.document.open(map);
        (self.preview, self.message, self.navigation.wants_framing) = (None, None, true);
        self.forget_selection();
        self.forget_gestures();
        self.forget_overlays();
        self.forget_review();
        self.forget_map_s_pack();
        self.enter_map();
    }
}
