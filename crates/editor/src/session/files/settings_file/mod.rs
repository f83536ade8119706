//! Keeping the settings file in step with the editor.

mod store;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use highground::prelude::Action;
use serde_json::{Map as JsonObject, Value};

use self::store::{Damage, Store};
use crate::session::Session;
use crate::session::jobs::{Job, Notice};
use crate::session::questions::Question;
use crate::session::settings::Settings;

/// Between two writes, so that dragging a slider does not write in every frame.
const INTERVAL: Duration = Duration::from_secs(1);

pub(super) struct SettingsFile {
    /// Emptied by the last write, so that a late job cannot put older settings over it.
    store: Arc<Mutex<Option<Store>>>,
    latest: Settings,
    is_behind: bool,
    next_write: Instant,
    writing: Job,
    has_failed: bool,
}

/// However the editor ends, short of being killed, the latest settings are written.
impl Drop for SettingsFile {
    fn drop(&mut self) {
        if let Some(mut store) = self.store.lock().ok().and_then(|mut store| store.take()) {
            // There is no window left to tell.
            _ = store.write(&self.latest);
        }
    }
}

impl Session {
    pub(super) fn open_settings(&mut self, path: PathBuf) {
        let mut store = Store::new(path);
        let read = store.read();
        let has_failed = read.is_err();
        match read {
            Ok((mut settings, damage)) => {
                settings.tool_settings.iter_mut().for_each(|(tool, values)| self.drop_unfit(tool, values));
                self.recall(settings);
                damage.into_iter().for_each(|damage| self.tell_of_damage(damage));
            }
            Err(cause) => {
                self.warn(format!("Your settings cannot be read, so the usual ones are in use: {cause}"))
            }
        }
        let latest = self.remembered();
        store.start_from(&latest);
        self.files.settings = Some(SettingsFile {
            store: Arc::new(Some(store).into()),
            latest,
            is_behind: false,
            next_write: Instant::now(),
            writing: Job::default(),
            has_failed,
        });
    }

    pub(super) fn close_settings(&mut self) {
        if let Some(mut file) = self.files.settings.take() {
            file.latest = self.remembered();
        }
    }

    pub(super) fn update_settings(&mut self) {
        let Some(mut file) = self.files.settings.take() else { return };
        let (settings, now) = (self.remembered(), Instant::now());
        if settings != file.latest {
            (file.latest, file.is_behind) = (settings, true);
        }
        if file.is_behind && now < file.next_write {
            self.wake_within(file.next_write - now);
        } else if file.is_behind && !file.writing.is_running() {
            (file.is_behind, file.next_write) = (false, now + INTERVAL);
            let (store, settings) = (file.store.clone(), file.latest.clone());
            let write = move || Some(store.lock().ok()?.as_mut()?.write(&settings));
            file.writing = self.start_job(
                Notice::Quiet,
                move |_| write().unwrap_or(Ok(None)),
                Self::finish_writing_settings,
            );
        }
        self.files.settings = Some(file);
    }

    fn finish_writing_settings(&mut self, written: Result<Option<Damage>, String>) {
        let Some(file) = &mut self.files.settings else { return };
        let had_failed = std::mem::replace(&mut file.has_failed, written.is_err());
        match written {
            Ok(damage) => damage.into_iter().for_each(|damage| self.tell_of_damage(damage)),
            Err(cause) if !had_failed => self.warn(format!("Your settings cannot be saved: {cause}")),
            Err(_) => {}
        }
    }

    fn tell_of_damage(&mut self, damage: Damage) {
        let text = format!(
            "What could not be read is back at its usual value. The file as it was is kept beside it, as {}.",
            super::disk::name_of(&damage.copy)
        );
        self.open_dialog(
            Question::new("The settings file is damaged", text).cause(damage.cause).choice("OK", |_| {}),
        );
    }

    /// A setting that its tool no longer takes would stop that tool from working at all.
    fn drop_unfit(&self, tool: &str, values: &mut JsonObject<String, Value>) {
        let mut trial = self.document.fork();
        let mut takes = |settings: JsonObject<String, Value>| {
            let mut action = Action::new(tool);
            action.settings = settings;
            let is_taken = trial.begin_stroke(&action).is_ok();
            trial.cancel_stroke();
            is_taken
        };
        // A tool that takes nothing may be another game's.
        if !takes(values.clone()) && takes(JsonObject::new()) {
            values.retain(|name, value| takes(JsonObject::from_iter([(name.clone(), value.clone())])));
        }
    }
}
