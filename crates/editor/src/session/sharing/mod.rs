//! A map that others edit too. Each step goes to the server as well, the server's map takes the document's place
//! whenever nothing is under way, and the history is the client's.

pub(crate) mod plan;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::Receiver;

use highground::net::{Answer, Client, Cursor, Peer, Server, Status};
use highground::prelude::{Action, Map, Patch};

use super::Session;
use super::files::Leave;
use super::palette::Mode;
use super::questions::Question;

pub(crate) const WATCHING: &str = "You have joined to watch, so nothing can be changed";

pub(crate) struct Hosting {
    server: Server,
    pub(crate) path: PathBuf,
    /// What lets someone in to edit, and if there are tokens, to watch.
    pub(crate) invitations: (String, Option<String>),
    warnings: Mutex<Receiver<String>>,
}

/// What it says of the client holds for a whole frame.
pub(crate) struct Sharing {
    pub(crate) client: Client,
    pub(crate) hosting: Option<Hosting>,
    pub(crate) status: Status,
    pub(crate) peers: Vec<Peer>,
    pub(crate) may_edit: bool,
    pub(super) step_names: Vec<String>,
    pub(super) steps_done: usize,
}

impl Sharing {
    fn new(client: Client, hosting: Option<Hosting>) -> Self {
        let (status, peers, may_edit) = (client.status(), client.peers(), client.may_edit());
        Self { client, hosting, status, peers, may_edit, step_names: Vec::new(), steps_done: 0 }
    }

    fn read_history(&mut self) {
        self.step_names = self.client.step_names();
        self.steps_done = self.client.steps_done().min(self.step_names.len());
    }
}

impl Session {
    /// Whether a server is keeping each step, so that neither a file nor the journal need do so.
    pub(crate) fn is_kept_by_server(&self) -> bool {
        self.sharing.as_ref().is_some_and(|sharing| sharing.status == Status::Online)
    }

    pub(crate) fn is_watching(&self) -> bool {
        self.sharing.as_ref().is_some_and(|sharing| !sharing.may_edit)
    }

    /// The document has just made a step from `before`.
    pub(super) fn share_step(&mut self, action: Option<&Action>, before: &Map) {
        let Some(sharing) = &mut self.sharing else { return };
        let (name, patch) = (self.document.undo_name(), Patch::between(before, self.document.settled_map()));
        sharing.client.submit(name.unwrap_or_default(), Vec::from_iter(action.cloned()), patch);
        sharing.read_history();
    }

    pub(super) fn travel_in_shared_map(&mut self, is_back: bool) {
        let Some(sharing) = &mut self.sharing else { return };
        _ = if is_back { sharing.client.undo() } else { sharing.client.redo() };
        sharing.read_history();
        self.take_shared_map();
    }

    pub(super) fn update_sharing(&mut self) {
        let cursor = self.cursor();
        let Some(sharing) = &mut self.sharing else { return };
        let (client, pack) = (&sharing.client, self.document.pack());
        client.point(cursor);
        client.set_pack(pack.clone());
        let warning = sharing.hosting.as_mut().and_then(|hosting| {
            hosting.server.set_pack(pack.clone());
            hosting.warnings.get_mut().ok()?.try_iter().last()
        });
        let (status, answers) = (client.status(), client.take_answers());
        (sharing.peers, sharing.may_edit) = (client.peers(), client.may_edit());
        let earlier = std::mem::replace(&mut sharing.status, status.clone());
        if answers.iter().any(|answer| answer.refusal.is_some()) {
            sharing.read_history();
        }
        // A drag or an action has the map that it began with in hand.
        if !self.pointer.is_dragging() && !self.is_busy() {
            self.take_shared_map();
        }
        warning.into_iter().chain(answers.into_iter().filter_map(news_in)).for_each(|news| self.warn(news));
        match (earlier, status) {
            (_, Status::Refused(reason)) => {
                self.end_sharing();
                let text = "The map in the editor is now a copy of your own, with all of your changes.";
                self.open_dialog(
                    Question::new("The server has turned you away", text).cause(reason).choice("OK", |_| {}),
                );
            }
            (Status::Online, Status::Offline(reason)) => {
                self.warn(format!(
                    "Offline, as {reason}. You can go on: your steps are sent when it is back"
                ));
                self.write_journal();
            }
            (Status::Offline(_), Status::Online) => {
                self.say("Back online");
                self.write_journal();
            }
            _ => {}
        }
    }

    fn cursor(&self) -> Option<Cursor> {
        let at = self.pointer.hover.filter(|_| self.sharing.is_some())?;
        let tool =
            if self.palette.mode() == Mode::Tool && !self.is_watching() { self.palette.tool } else { "" };
        let is_brush = !tool.is_empty() && self.gesture().is_brushed();
        Some(Cursor::new(at, if is_brush { self.palette.brush.radius } else { 0.0 }, tool))
    }

    fn take_shared_map(&mut self) {
        let Some(Sharing { client, .. }) = &self.sharing else { return };
        let (map, confirmed) = (client.map(), client.confirmed_map());
        self.show_version(map, confirmed);
    }

    /// As no step of the user's.
    fn show_version(&mut self, map: Map, saved: Map) {
        let before = self.document.map().clone();
        self.document.open(map);
        self.document.mark_saved(saved);
        self.keep_version(None);
        self.follow_map(&before);
    }

    /// Says whether it has asked, and so whether leaving must wait.
    pub(super) fn asks_about_guests(&mut self, then: Option<Leave>) -> bool {
        let hosted = self.sharing.as_ref().filter(|sharing| sharing.hosting.is_some());
        let Some(guests @ [_, ..]) = hosted.map(|sharing| &sharing.peers[..]) else { return false };
        let names = Vec::from_iter(guests.iter().map(|guest| guest.name.as_str())).join(", ");
        let text = format!("Every step so far is saved. Still on the map: {names}.");
        let stop = |session: &mut Session| {
            session.end_sharing();
            then.into_iter().for_each(|leave| session.leave(leave));
        };
        self.open_dialog(
            Question::new("Stop hosting?", text).choice("Stop hosting", stop).choice("Cancel", |_| {}),
        );
        true
    }

    pub(crate) fn ask_to_end_sharing(&mut self) {
        if !self.asks_about_guests(None) {
            self.end_sharing();
        }
    }

    /// The editor keeps the map: a host's as its file, and a guest's as a copy with no file.
    pub(super) fn end_sharing(&mut self) {
        let Some(sharing) = &self.sharing else { return };
        let is_host = sharing.hosting.is_some();
        self.put_down();
        self.cancel_steps();
        // Its own server answers in a moment. If not, the steps are unsaved changes.
        _ = self.sharing.as_ref().filter(|_| is_host).map(|sharing| sharing.client.wait_until_confirmed());
        self.take_shared_map();
        let Some(Sharing { client, hosting, .. }) = self.sharing.take() else { return };
        let (confirmed, is_whole) = (client.confirmed_map(), client.unconfirmed() == 0);
        drop(client);
        match hosting.map(|hosting| (hosting.server.stop(), hosting.path)) {
            None => {
                self.settle_on_map(None, confirmed);
                self.say("You have left. This copy of the map is your own");
            }
            Some((Ok(saved), path)) => {
                if is_whole {
                    self.show_version(saved.clone(), saved.clone());
                }
                self.say(format!("No longer shared. Saved {}", path.display()));
                self.settle_on_map(Some(path), saved);
            }
            Some((Err(error), _)) => {
                self.mark_unsaved();
                self.write_journal();
                self.report_failure("The shared map was not saved", error.to_string());
            }
        }
    }
}

fn news_in(Answer { name, refusal, conflicts, .. }: Answer) -> Option<String> {
    let left = || format!("{name} left what others have changed since: {}", conflicts.join("; "));
    refusal
        .map(|reason| format!("The server refused {name}: {reason}"))
        .or((!conflicts.is_empty()).then(left))
}
