//! Running a script on the map, as one step.

use std::path::{Path, PathBuf};

use highground::edit::{Progress, ScriptOutcome, Stamp};
use highground::prelude::{Document, Script};

use super::disk;
use crate::session::Session;
use crate::session::jobs::Notice;
use crate::session::questions::{FileRequest, FileUse, Question};
use crate::wording::counted;

pub(super) const SCRIPT_FILES: (&str, &[&str]) = ("Highground scripts", &["jsonl", "json"]);

/// Also gives the number of its actions.
fn run(
    path: &Path,
    forbidden: &[&str],
    document: &mut Document,
    progress: &Progress,
) -> Result<(usize, ScriptOutcome), String> {
    let bytes = disk::read(path).map_err(|error| disk::trouble(path, &error))?;
    let fault = |error| format!("{}: {error}", path.display());
    let script = Script::parse_in(bytes, path.parent().unwrap_or(Path::new(""))).map_err(fault)?;
    let is_used = |tool: &&&str| script.actions().any(|action| action.tool.eq_ignore_ascii_case(tool));
    if let Some(tool) = forbidden.iter().find(is_used) {
        return Err(format!("{}: it uses {tool}, which this game does not allow", path.display()));
    }
    Ok((script.actions().len(), script.run_watched(document, progress).map_err(fault)?))
}

impl Session {
    pub(crate) fn ask_for_script(&mut self) {
        let (folder, name) = (self.folder_to_save_in(), String::new());
        let request =
            FileRequest { title: "Run a script", purpose: FileUse::Open, kind: SCRIPT_FILES, folder, name };
        self.ask_for_file(request, Self::run_script);
    }

    /// All of its lines or, if one fails, none.
    pub(crate) fn run_script(&mut self, path: PathBuf) {
        if self.lacks_map().is_some() {
            return self.warn("Open a map first, for the script to run on");
        }
        self.maps.shows_start_screen = false;
        let name = disk::name_of(&path);
        let tools = self.document.registry().tools().iter().map(|tool| tool.id);
        let forbidden: Vec<_> = tools.filter(|tool| !self.palette.allows(tool)).collect();
        self.apply_work(
            &format!("Script {name}"),
            move |fork, progress| run(&path, &forbidden, fork, progress),
            move |session, outcome| match outcome {
                Ok((actions, outcome)) => session.tell_of_script(&name, actions, outcome),
                Err(cause) => session.report_failure("The script was not run", cause),
            },
        );
    }

    fn tell_of_script(&mut self, name: &str, actions: usize, outcome: ScriptOutcome) {
        let news = format!("Ran {} from {name}", counted(actions, "action"));
        let warnings: Vec<_> = outcome.notes.iter().filter(|at| at.note.is_warning).collect();
        match warnings.first() {
            None => self.say(news),
            Some(first) => self.warn(format!(
                "{news}, with {}. Line {}: {}",
                counted(warnings.len(), "warning"),
                first.line,
                first.note.text
            )),
        }
        let (taken, free): (Vec<_>, Vec<_>) = outcome.stamps.into_iter().partition(|(path, _)| path.exists());
        self.save_stamps(free);
        if !taken.is_empty() {
            let paths: Vec<_> = taken.iter().map(|(path, _)| path.display().to_string()).collect();
            self.open_dialog(
                Question::new("Replace these stamps?", "The script copies to files that exist already.")
                    .cause(paths.join("\n"))
                    .choice("Keep the old ones", |_| {})
                    .choice("Replace", |session| session.save_stamps(taken)),
            );
        }
    }

    fn save_stamps(&mut self, stamps: Vec<(PathBuf, Stamp)>) {
        self.start_job(
            Notice::Quiet,
            move |_| stamps.iter().try_for_each(|(path, stamp)| disk::write(path, &stamp.map().to_bytes())),
            |session, saved| {
                saved
                    .err()
                    .into_iter()
                    .for_each(|cause| session.warn(format!("A stamp was not saved: {cause}")));
            },
        );
    }
}
