//! Recording the user's steps, to save them as a script.

use std::path::PathBuf;

use highground::prelude::{Action, Map, Patch};

use super::scripts::SCRIPT_FILES;
use super::transcript::{Step, Transcript};
use super::{Leave, disk};
use crate::session::Session;
use crate::session::jobs::{Job, Notice};
use crate::session::questions::{FileRequest, FileUse, Question};
use crate::wording::counted;

/// It goes on until its script is written, so that a cancelled dialog or a full disk loses none of it.
pub(super) struct Recording {
    transcript: Transcript,
    saving: Job,
    /// What waits for the script to be written.
    then: Option<Leave>,
}

impl Recording {
    pub(super) fn add(&mut self, action: Option<&Action>, before: &Map, after: &Map) {
        let step = Step { action: action.cloned(), patch: Patch::between(before, after) };
        self.transcript.steps.push(step.into());
    }
}

impl Session {
    /// None unless a script is being recorded.
    pub(crate) fn recorded_steps(&self) -> Option<usize> {
        self.files.recording.as_ref().map(|recording| recording.transcript.steps.len())
    }

    pub(crate) fn start_recording(&mut self) {
        self.end_drag();
        let transcript = Transcript { start: self.files.latest.clone(), steps: Vec::new() };
        self.files.recording = Some(Recording { transcript, saving: Job::default(), then: None });
        self.say("Recording your steps as a script");
    }

    /// Asks what is to become of it, and then leaves unless it is to go on.
    pub(crate) fn stop_recording(&mut self, then: Option<Leave>) {
        self.end_drag();
        let Some(recording) = &mut self.files.recording else { return };
        let steps = recording.transcript.steps.len();
        if recording.saving.is_running() {
            recording.then = then;
            return;
        }
        if steps == 0 {
            return self.end_recording("Nothing was recorded".into(), then);
        }
        let text = format!(
            "It has {}. The map as it was when you started is saved beside the script, so that you can replay it.",
            counted(steps, "step")
        );
        let then_too = then.clone();
        self.open_dialog(
            Question::new("Save the recording?", text)
                .choice("Save script…", |session| session.ask_where_to_record(then))
                .choice("Discard recording", |session| {
                    session.end_recording("Discarded the recording; the map is as it was".into(), then_too);
                })
                .choice("Keep recording", |_| {}),
        );
    }

    fn ask_where_to_record(&mut self, then: Option<Leave>) {
        let (name, folder) = (format!("{}.jsonl", self.file_stem()), self.folder_to_save_in());
        let request = FileRequest {
            title: "Save the script",
            purpose: FileUse::Save,
            kind: SCRIPT_FILES,
            folder,
            name,
        };
        self.ask_for_file(request, |session, path| session.save_recording(path, then));
    }

    fn save_recording(&mut self, path: PathBuf, then: Option<Leave>) {
        let Some(mut recording) = self.files.recording.take() else { return };
        let (transcript, pack, name) =
            (recording.transcript.clone(), self.document.pack().clone(), disk::name_of(&path));
        recording.then = then;
        recording.saving = self.start_job(
            Notice::Cancellable("Writing the script".into()),
            move |progress| transcript.save(&path, pack, progress),
            move |session, saved| {
                let then = session.files.recording.as_mut().and_then(|recording| recording.then.take());
                match saved {
                    Ok(start) => session.end_recording(
                        format!("Saved {name}, which starts from {}", disk::name_of(&start)),
                        then,
                    ),
                    Err(cause) => session.open_dialog(
                        Question::new("The script was not saved", "Nothing is lost: the recording goes on.")
                            .cause(cause)
                            .choice("Save as…", |session| session.ask_where_to_record(then))
                            .choice("Keep recording", |_| {}),
                    ),
                }
            },
        );
        self.files.recording = Some(recording);
    }

    fn end_recording(&mut self, news: String, then: Option<Leave>) {
        self.files.recording = None;
        self.say(news);
        then.into_iter().for_each(|leave| self.leave(leave));
    }
}
