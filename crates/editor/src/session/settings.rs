//! What the editor remembers from one run to the next. No stored name may ever change.

use std::collections::BTreeMap;
use std::path::PathBuf;

use highground::edit::Brush;
use serde::{Deserialize, Serialize};
use serde_json::{Map as JsonObject, Value};

use super::Session;
use super::selection::handles::HandleOptions;
use super::sharing::plan::SharingChoices;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// For each command whose keys are not its usual ones, their names.
    pub(crate) keys: BTreeMap<String, Vec<String>>,
    pub(crate) layout: PanelLayout,
    /// The latest first.
    pub(crate) recent_maps: Vec<PathBuf>,
    pub(crate) recent_packs: Vec<PathBuf>,
    pub(crate) maps_folder: Option<PathBuf>,
    pub(crate) tool: String,
    pub(crate) brush: Brush,
    /// For each tool, the settings that differ from its defaults.
    pub(crate) tool_settings: BTreeMap<String, JsonObject<String, Value>>,
    pub(crate) handles: HandleOptions,
    pub(crate) sharing: SharingChoices,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PanelLayout {
    pub(crate) shows_tools: bool,
    pub(crate) shows_side: bool,
    pub(crate) side_tab: SideTab,
}

impl Default for PanelLayout {
    fn default() -> Self {
        Self { shows_tools: true, shows_side: true, side_tab: SideTab::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SideTab {
    Outline,
    Properties,
    History,
    #[default]
    Findings,
    Fairness,
}

impl Session {
    /// All that is to be remembered, as it is now.
    pub(crate) fn remembered(&self) -> Settings {
        let mut settings = self.settings.clone();
        self.palette.remember(&mut settings);
        settings.handles = self.selection.handles.clone();
        settings
    }

    /// Takes up what was remembered, but for whatever no longer makes sense.
    pub(crate) fn recall(&mut self, settings: Settings) {
        self.palette.recall(&settings, self.document.registry());
        self.selection.handles =
            Some(settings.handles.clone()).filter(HandleOptions::is_sound).unwrap_or_default();
        self.settings = settings;
    }
}
