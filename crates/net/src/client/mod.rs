//! One person's copy of a shared map. A thread of its own keeps it in step, and connects again after a loss.

mod history;
mod link;
mod replica;

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use highground_edit::{Action, EditError, Outcome, Registry};
use highground_map::{ContentPack, Map, Patch};

use self::link::Link;
use self::replica::Replica;
use crate::address::Address;
use crate::protocol::{Cursor, Peer, READ_ONLY};
use crate::tools::Tools;
use crate::wire::Bell;
use crate::{NetError, lock};

/// How a map is joined.
#[derive(Clone)]
#[non_exhaustive]
pub struct ClientOptions {
    /// What the others see.
    pub name: String,
    /// What the server asks for, unless it follows a `#` in the address.
    pub token: Option<String>,
    /// Whether only to watch, even with a token that could edit.
    pub read_only: bool,
    /// Whether each edit is confirmed only once it is in the map's own file, for a program that reads that next.
    pub saves_each_edit: bool,
    /// A server that is silent for this long counts as lost. The default is 30 s, and under 5 s is too little.
    pub timeout: Duration,
    /// The content pack that actions are run with.
    pub pack: Arc<ContentPack>,
    /// The tools that actions can use.
    pub registry: Registry,
    /// Is called, on another thread, whenever the map, the peers or the status may have changed.
    pub wake: Arc<dyn Fn() + Send + Sync>,
}

impl Default for ClientOptions {
    fn default() -> Self {
        Self {
            name: ["USER", "USERNAME"].iter().find_map(|name| std::env::var(name).ok()).unwrap_or_default(),
            token: None,
            read_only: false,
            saves_each_edit: false,
            timeout: Duration::from_secs(30),
            pack: ContentPack::builtin().into(),
            registry: Registry::default(),
            wake: Arc::new(|| {}),
        }
    }
}

/// How a client stands with its server.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It is connected.
    Online,
    /// It is not, for this reason, and keeps trying. Its edits wait.
    Offline(String),
    /// The server has turned it away for good, for this reason.
    Refused(String),
}

/// What the server made of one of a client's own edits, undos or redos.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The name of its step.
    pub name: String,
    /// Whether the map changed.
    pub changed: bool,
    /// Why it was not taken at all.
    pub refusal: Option<String>,
    /// Where it left values alone, because someone else had changed them.
    pub conflicts: Vec<String>,
}

struct State {
    replica: Replica,
    tools: Tools,
    status: Status,
    /// When the status last changed.
    since: Instant,
    may_edit: bool,
    peers: Vec<Peer>,
    cursor: Option<Cursor>,
    is_leaving: bool,
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

/// A connection to a shared map. No method waits for the network unless it says so, and dropping it leaves the map.
pub struct Client {
    shared: Arc<Shared>,
    bell: Bell,
    address: Address,
    timeout: Duration,
}

impl Client {
    /// Connects to `HOST`, `HOST:PORT`, `ws://…` or `wss://…`, and waits for the map.
    pub fn join(address: &str, options: ClientOptions) -> Result<Self, NetError> {
        let (address, timeout) = (Address::parse(address)?, options.timeout);
        let (link, wire) = Link::open(address.clone(), options)?;
        let (shared, bell) = (link.shared.clone(), link.bell());
        thread::spawn(move || link.run(wire));
        Ok(Self { shared, bell, address, timeout })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.shared.state)
    }

    /// The server's address, without its token.
    pub fn address(&self) -> String {
        self.address.to_string()
    }

    /// The map, with this client's own edits that the server has yet to confirm.
    pub fn map(&self) -> Map {
        self.state().replica.view()
    }

    /// The map as the server last gave it.
    pub fn confirmed_map(&self) -> Map {
        self.state().replica.confirmed.clone()
    }

    /// Whether it is connected.
    pub fn status(&self) -> Status {
        self.state().status.clone()
    }

    /// Otherwise it only watches.
    pub fn may_edit(&self) -> bool {
        self.state().may_edit
    }

    /// Everyone else who is there.
    pub fn peers(&self) -> Vec<Peer> {
        self.state().peers.clone()
    }

    /// Shows the others this brush, or none.
    pub fn point(&self, cursor: Option<Cursor>) {
        if std::mem::replace(&mut self.state().cursor, cursor.clone()) != cursor {
            self.bell.ring();
        }
    }

    /// The content pack for all actions from now on.
    pub fn set_pack(&self, pack: Arc<ContentPack>) {
        self.state().tools.pack = pack;
    }

    /// Runs an action here at once, and sends it if that changed the map. It can be `undo` or `redo`.
    pub fn apply(&self, action: &Action) -> Result<Outcome, EditError> {
        if !self.may_edit() {
            return Err(EditError::Invalid(READ_ONLY.into()));
        }
        let before = self.map();
        let mut document = self.state().tools.document(before.clone());
        let mut outcome = document.apply(action)?;
        match (document.undo_name(), action.tool.to_ascii_lowercase().as_str()) {
            (Some(name), _) => {
                self.submit(name, vec![outcome.action.clone()], Patch::between(&before, document.map()));
            }
            (None, "undo") if self.undo() => (outcome.changed, outcome.notes) = (true, Vec::new()),
            (None, "redo") if self.redo() => (outcome.changed, outcome.notes) = (true, Vec::new()),
            (None, _) => {}
        }
        Ok(outcome)
    }

    /// Sends a step that has been made on [`Client::map`]: `patch` is what it changed. The server runs `actions` on the
    /// newest map, all or none. If there are no actions it [merges](Patch::merge_into) the patch.
    pub fn submit(&self, name: &str, actions: Vec<Action>, patch: Patch) {
        self.state().replica.submit(name, actions, patch);
        self.bell.ring();
    }

    /// Takes back this client's last step, by a new one that restores only the values which are still as that left
    /// them. Its [`Answer`] lists the rest. Says whether there was a step.
    pub fn undo(&self) -> bool {
        self.state().replica.undo().inspect(|()| self.bell.ring()).is_some()
    }

    /// Takes back the last undo in the same way, and says whether there was one.
    pub fn redo(&self) -> bool {
        self.state().replica.redo().inspect(|()| self.bell.ring()).is_some()
    }

    /// The name of each of this client's steps, the oldest first. Those that have been undone come last.
    pub fn step_names(&self) -> Vec<String> {
        self.state().replica.history.names()
    }

    /// How many of those steps are in the map, and so can be undone.
    pub fn steps_done(&self) -> usize {
        self.state().replica.history.done
    }

    /// Roughly how many bytes its steps hold. Past 512 MiB it forgets the oldest.
    pub fn history_memory(&self) -> usize {
        self.state().replica.history.memory
    }

    /// How many edits, undos and redos the server has yet to answer.
    pub fn unconfirmed(&self) -> usize {
        self.state().replica.unconfirmed()
    }

    /// The answers that have come since the last call, up to the latest 1,024.
    pub fn take_answers(&self) -> Vec<Answer> {
        std::mem::take(&mut self.state().replica.answers).into()
    }

    /// Waits until every edit has its answer. It gives up when it is refused, or has been offline for the timeout.
    pub fn wait_until_confirmed(&self) -> Result<(), NetError> {
        let mut state = self.state();
        while state.replica.unconfirmed() > 0 {
            match &state.status {
                Status::Offline(reason) if state.since.elapsed() > self.timeout => {
                    return Err(NetError::at(&self.address, reason));
                }
                Status::Refused(reason) => return Err(NetError::at(&self.address, reason)),
                _ => {}
            }
            let woken = self.shared.changed.wait_timeout(state, Duration::from_millis(200));
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        Ok(())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let mut state = self.state();
        state.is_leaving = true;
        self.bell.ring();
        // A moment for its goodbye, in case the program is about to end.
        let is_online = |state: &mut State| state.status == Status::Online;
        drop(self.shared.changed.wait_timeout_while(state, Duration::from_millis(100), is_online));
    }
}
