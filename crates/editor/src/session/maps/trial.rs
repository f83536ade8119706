//! A whole-map action whose settings are open, and which the view shows as it would turn out.

use std::collections::BTreeMap;
use std::sync::Arc;

use highground::edit::{Action, Note, Progress};
use highground::prelude::{ContentPack, Map, Symmetry};
use serde_json::{Map as JsonObject, Value};

use super::forecast::Forecast;
use super::roll_dice;
use crate::session::Session;
use crate::session::palette::Mode;

/// The tools that have no use for a symmetry or a seed.
const PLAIN_TOOLS: [&str; 6] =
    ["map.info", "map.rules", "map.environment", "map.tileset", "map.resize", "map.transform"];

#[derive(Default)]
pub(crate) struct Trials {
    pub(crate) open: Option<Trial>,
    /// The settings of those that were closed, for the next time.
    kept: BTreeMap<&'static str, JsonObject<String, Value>>,
    /// Whether the session's preview is the outcome of one.
    is_previewed: bool,
}

pub(crate) struct Trial {
    pub(crate) tool: &'static str,
    /// Those that differ from the map's present values, or else from their defaults.
    pub(crate) settings: JsonObject<String, Value>,
    pub(crate) symmetry: Symmetry,
    pub(crate) seed: u32,
    forecast: Forecast<Attempt, (Map, Vec<Note>)>,
    /// What was in hand when it opened. Choosing something else closes it.
    in_hand: (&'static str, Mode),
    /// Whether it has turned the pathing overlay on for as long as it is open.
    borrows_overlay: bool,
}

#[derive(Clone)]
struct Attempt {
    action: Action,
    map: Map,
    pack: Arc<ContentPack>,
}

impl PartialEq for Attempt {
    fn eq(&self, other: &Self) -> bool {
        self.action == other.action && self.map == other.map && Arc::ptr_eq(&self.pack, &other.pack)
    }
}

/// How the preview stands.
pub(crate) enum Verdict<'a> {
    /// With the share that is done.
    Working(f32),
    Refused(&'a str),
    Unchanged,
    Changed(&'a [Note]),
}

impl Trial {
    pub(crate) fn is_plain(&self) -> bool {
        PLAIN_TOOLS.contains(&self.tool)
    }

    pub(crate) fn verdict(&self) -> Verdict<'_> {
        match (self.forecast.progress(), self.forecast.last()) {
            (Some(done), _) => Verdict::Working(done),
            (None, None) => Verdict::Working(0.0),
            (None, Some((_, Err(cause)))) => Verdict::Refused(cause),
            (None, Some((attempt, Ok((map, _))))) if *map == attempt.map => Verdict::Unchanged,
            (None, Some((_, Ok((_, notes))))) => Verdict::Changed(notes),
        }
    }

    fn action(&self, map: &Map) -> Action {
        let mut action = Action::new(self.tool);
        action.settings = self.settings.clone();
        // Unset, it would be the pack's first.
        if self.tool == "map.tileset" {
            action.settings.entry("tileset").or_insert(map.info().tileset.clone().into());
        }
        if !self.is_plain() {
            action = action.symmetry(self.symmetry).seed(self.seed.into());
            action.symmetry_center = map.info().symmetry_center;
        }
        action
    }
}

impl Session {
    /// Shows the settings of a whole-map tool, and what it would do.
    pub(crate) fn open_map_action(&mut self, tool: &'static str) {
        if self.refuses(|session| session.tool_refusal(tool)) {
            return;
        }
        self.end_drag();
        self.put_trial_away();
        let settings = self.maps.trials.kept.remove(tool).unwrap_or_default();
        let symmetry = match (tool, self.document.map().info().symmetry, self.palette.symmetry) {
            ("map.symmetrize", Symmetry::None, Symmetry::None) => Symmetry::MirrorX,
            ("map.symmetrize", declared, _) if declared != Symmetry::None => declared,
            (.., in_use) => in_use,
        };
        let borrows_overlay =
            tool == "map.rules" && !std::mem::replace(&mut self.overlays.shows_pathing, true);
        self.maps.trials.open = Some(Trial {
            tool,
            settings,
            symmetry,
            seed: roll_dice(),
            forecast: Forecast::default(),
            in_hand: (self.palette.tool, self.palette.mode()),
            borrows_overlay,
        });
        self.point_at(None);
    }

    /// What the map has now for those of a tool's settings that describe it.
    pub(crate) fn present_settings(&self, tool: &str) -> JsonObject<String, Value> {
        let (document, tool) = (&self.document, self.document.registry().find(tool));
        tool.ok().and_then(|tool| tool.pick(document.map(), document.pack(), [0.0, 0.0])).unwrap_or_default()
    }

    pub(crate) fn apply_trial(&mut self) {
        let Some(action) = self.maps.trials.open.as_ref().map(|trial| trial.action(self.document.map()))
        else {
            return;
        };
        self.cancel_trial();
        self.apply(action);
    }

    /// Says whether one was open.
    pub(crate) fn cancel_trial(&mut self) -> bool {
        // Those that describe the map start from the map again. The others are often run twice.
        if let Some(trial) = self.maps.trials.open.as_mut().filter(|trial| trial.is_plain()) {
            trial.settings.clear();
        }
        self.put_trial_away()
    }

    /// Keeps its settings for the next time. Says whether one was open.
    pub(crate) fn put_trial_away(&mut self) -> bool {
        let Some(trial) = self.maps.trials.open.take() else { return false };
        self.overlays.shows_pathing &= !trial.borrows_overlay;
        self.maps.trials.kept.insert(trial.tool, trial.settings);
        self.wake_within(std::time::Duration::ZERO);
        true
    }

    pub(super) fn update_trial(&mut self) {
        let in_hand = (self.palette.tool, self.palette.mode());
        if self.maps.trials.open.as_ref().is_some_and(|trial| trial.in_hand != in_hand) {
            self.put_trial_away();
        }
        let Some(mut trial) = self.maps.trials.open.take() else {
            // It stays while the action runs again for good, so that the old map does not flash up.
            if self.maps.trials.is_previewed && !self.is_applying() {
                self.show_outcome(None);
            }
            return;
        };
        let (map, mut fork) = (self.document.map().clone(), self.document.fork());
        let attempt = Attempt { action: trial.action(&map), map, pack: self.document.pack().clone() };
        let work = move |attempt: Attempt, progress: &Progress| {
            let outcome = fork.apply_watched(&attempt.action, progress).map_err(|error| error.to_string())?;
            Ok((fork.map().clone(), outcome.notes))
        };
        trial.forecast.follow(self, &attempt, work);
        let last = trial.forecast.last().and_then(|(_, outcome)| outcome.as_ref().ok());
        self.show_outcome(last.map(|(map, _)| map.clone()));
        self.maps.trials.open = Some(trial);
    }

    fn show_outcome(&mut self, map: Option<Map>) {
        let before = *self.shown_map().layout();
        (self.maps.trials.is_previewed, self.preview) = (map.is_some(), map);
        let shown = self.shown_map().clone();
        if *shown.layout() != before {
            self.navigation.frame_map(&shown);
        }
    }
}
