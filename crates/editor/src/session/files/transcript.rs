//! Turning recorded steps into a script that is known to give the same map.
//!
//! Each line is tried as `highground apply` would run it. Where that does not repeat the step, as with an undo
//! past the start, a game's own tool or a pack that has changed since, the step's patch is written instead.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use highground::edit::Progress;
use highground::prelude::{Action, ContentPack, Document, Map, Patch, Script};
use serde_json::{Value, json};

use super::{EXTENSION, disk};

pub(super) struct Step {
    pub(super) action: Option<Action>,
    pub(super) patch: Patch,
}

#[derive(Clone)]
pub(super) struct Transcript {
    pub(super) start: Map,
    pub(super) steps: Vec<Arc<Step>>,
}

impl Transcript {
    /// Writes the script and, beside it, the map that it starts from. Gives that map's path.
    pub(super) fn save(
        &self,
        path: &Path,
        pack: Arc<ContentPack>,
        progress: &Progress,
    ) -> Result<PathBuf, String> {
        let pack_option = if pack.id == ContentPack::builtin().id { "" } else { " --pack DIR" };
        let start = self.start.to_bytes();
        let replay = Document::with_pack(Map::from_bytes(&start).map_err(|error| error.to_string())?, pack);
        let lines = self.lines(replay, progress).map_err(|error| error.to_string())?;
        let start = disk::write_beside(path, "start", EXTENSION, &start)?;
        let [map, script] = [&start, path].map(as_argument);
        let advice =
            format!("# To replay: highground apply {map} {script} -o replayed.{EXTENSION}{pack_option}\n");
        disk::write(path, (advice + &lines).as_bytes()).map(|()| start)
    }

    fn lines(&self, mut replay: Document, progress: &Progress) -> Result<String, Box<dyn std::error::Error>> {
        let mut lines = String::new();
        for (index, step) in self.steps.iter().enumerate() {
            progress.report(index as f64 / self.steps.len() as f64)?;
            let mut expected = replay.map().clone();
            step.patch.apply(&mut expected)?;
            let line = match &step.action {
                Some(action) if repeats(&mut replay, action, &expected)? => line_of(action),
                _ => {
                    let line = line_of(&Action::from_patch(&step.patch));
                    Script::parse(&line)?.run(&mut replay)?;
                    line
                }
            };
            lines += &line;
        }
        Ok(lines)
    }
}

/// Runs the action's line, and takes it back unless it gives the expected map.
fn repeats(
    replay: &mut Document,
    action: &Action,
    expected: &Map,
) -> Result<bool, highground::edit::EditError> {
    let before = replay.map().clone();
    let has_run = Script::parse(line_of(action)).and_then(|script| script.run(replay)).is_ok();
    if has_run && replay.map() == expected {
        return Ok(true);
    }
    if *replay.map() != before {
        if action.tool == "undo" { replay.redo() } else { replay.undo() }?;
    }
    Ok(false)
}

/// Without what is at its default, so that it reads like a line that someone wrote.
fn line_of(action: &Action) -> String {
    let (mut line, usual) = (json!(action), json!(Action::new("")));
    let trim = |value: &mut Value, usual: &Value| {
        value.as_object_mut().into_iter().for_each(|keys| keys.retain(|key, value| *value != usual[key]));
    };
    trim(&mut line, &usual);
    line.get_mut("brush").into_iter().for_each(|brush| trim(brush, &usual["brush"]));
    format!("{line}\n")
}

/// A file's name, as it would be typed in a shell.
fn as_argument(path: &Path) -> String {
    let name = disk::name_of(path).replace(char::is_control, "?");
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter));
    if is_plain { name } else { format!("'{}'", name.replace('\'', r"'\''")) }
}
