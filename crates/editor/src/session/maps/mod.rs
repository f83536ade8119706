//! Where maps come from and go to: the start screen, new maps, dropped files and the Map menu.

pub(crate) mod browser;
pub(crate) mod export;
pub(crate) mod forecast;
pub(crate) mod import;
pub(crate) mod recipe;
pub(crate) mod screenshot;
pub(crate) mod thumbnail;
pub(crate) mod trial;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use highground::Demo;

use self::browser::Browser;
use self::export::Export;
use self::screenshot::Screenshots;
use self::trial::Trials;
use super::Session;
use super::questions::{FileRequest, FileUse};

#[derive(Default)]
pub(crate) struct Maps {
    pub(crate) shows_start_screen: bool,
    /// Whether the start screen was opened from a map, to which it can go back.
    pub(crate) can_go_back: bool,
    /// A file that is being held over the window.
    pub(crate) hovered_file: Option<PathBuf>,
    pub(crate) browser: Browser,
    pub(crate) trials: Trials,
    /// As it was last set.
    pub(crate) export: Export,
    pub(crate) screenshots: Screenshots,
    /// The folder for maps that a game has chosen, which the user cannot change.
    pub(crate) game_s_folder: Option<PathBuf>,
    usual_folder: Option<PathBuf>,
}

impl Maps {
    /// With the user's own maps folder and the demo maps. The default has neither.
    pub(crate) fn for_user(shows_start_screen: bool) -> Self {
        let documents = dirs::document_dir().or_else(dirs::home_dir);
        Self {
            shows_start_screen,
            browser: Browser::with_demos(Demo::ALL),
            usual_folder: documents.map(|folder| folder.join("Highground").join("Maps")),
            ..Self::default()
        }
    }

    /// The demo maps are not the game's, so it has none of them.
    pub(crate) fn for_game() -> Self {
        Self { browser: Browser::default(), ..Self::for_user(false) }
    }
}

/// A seed that is short enough to tell to someone.
pub(crate) fn roll_dice() -> u32 {
    (RandomState::new().hash_one(()) % 1_000_000) as u32
}

impl Session {
    pub(super) fn update_maps(&mut self) {
        self.update_browser();
        self.update_trial();
    }

    /// Another map has taken the place of the last.
    pub(super) fn enter_map(&mut self) {
        (self.maps.shows_start_screen, self.maps.trials) = (false, Trials::default());
    }

    /// Says whether Esc closed something.
    pub(super) fn escape_maps(&mut self) -> bool {
        if !self.maps.shows_start_screen {
            return self.cancel_trial();
        }
        if !self.maps.browser.search.is_empty() {
            self.maps.browser.search.clear();
        } else if self.help.take().is_none() && self.maps.can_go_back {
            self.maps.shows_start_screen = false;
        }
        true
    }

    /// The map stays open behind it.
    pub(crate) fn show_start_screen(&mut self) {
        self.end_drag();
        (self.maps.shows_start_screen, self.maps.can_go_back, self.message) = (true, true, None);
    }

    /// Where maps are listed from, and saved unless the user goes elsewhere. It may not exist yet.
    pub(crate) fn maps_folder(&self) -> Option<PathBuf> {
        let Maps { game_s_folder, usual_folder, .. } = &self.maps;
        game_s_folder.as_ref().or(self.settings.maps_folder.as_ref()).or(usual_folder.as_ref()).cloned()
    }

    /// For a file dialog to start in, so it is made if it is missing.
    pub(crate) fn open_game_s_folder(&self) -> Option<PathBuf> {
        self.maps.game_s_folder.clone().filter(|folder| std::fs::create_dir_all(folder).is_ok())
    }

    pub(crate) fn ask_for_maps_folder(&mut self) {
        let request = FileRequest {
            title: "Choose your maps folder",
            purpose: FileUse::Folder,
            kind: ("Folders", &[]),
            folder: self.maps_folder(),
            name: String::new(),
        };
        self.ask_for_file(request, |session, folder| session.settings.maps_folder = Some(folder));
    }
}
