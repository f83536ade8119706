//! The thread that talks to the server for a client.

use std::convert::Infallible;
use std::net::TcpStream;
use std::sync::{Arc, Condvar, MutexGuard};
use std::time::{Duration, Instant};

use highground_edit::Progress;
use highground_map::limits::MIN_SIDE;
use highground_map::{ContentHash, Layout, Map, Patch};
use tungstenite::protocol::frame::coding::CloseCode;

use super::replica::{Pending, Replica};
use super::{ClientOptions, Shared, State, Status};
use crate::address::Address;
use crate::protocol::{
    self, Cursor, Edit, Form, FromClient, FromServer, Hello, Hex, MAX_EDIT_BYTES, Position, VERSION, Verdict,
    encode,
};
use crate::tools::{Tools, script_of};
use crate::wire::{self, Bell, Incoming, Parting, Sleeper, Stream, Wire};
use crate::{NetError, lock, random, tls};

const MAX_MAP_BYTES: usize = 1 << 31;
const MAX_LINE_BYTES: usize = 1 << 20;
const CONNECTING_TIME: Duration = Duration::from_secs(10);
const CURSOR_INTERVAL: Duration = Duration::from_millis(40);
const RETRY_PAUSES: [Duration; 2] = [Duration::from_millis(20), Duration::from_secs(2)];

pub(super) struct Link {
    pub(super) shared: Arc<Shared>,
    address: Address,
    options: ClientOptions,
    sleeper: Sleeper,
    author: Hex,
    confirmed: ContentHash,
    /// Which version that is, unless the whole map is wanted.
    position: Option<Position>,
    /// Until a script has given another map here than on the server.
    replays: bool,
    /// That of the server at the other end, and this client's seat there.
    run: Hex,
    seat: u8,
    /// The last edit that went out, and the run that it went to.
    sent: Option<(u64, Hex)>,
}

impl Link {
    pub(super) fn open(address: Address, options: ClientOptions) -> Result<(Self, Wire), NetError> {
        let placeholder =
            Map::new(Layout::new(MIN_SIDE, MIN_SIDE)).map_err(|error| NetError(error.to_string()))?;
        let state = State {
            replica: Replica::new(placeholder.clone()),
            tools: Tools { registry: options.registry.clone(), pack: options.pack.clone() },
            status: Status::Offline(String::new()),
            since: Instant::now(),
            may_edit: false,
            peers: Vec::new(),
            cursor: None,
            is_leaving: false,
        };
        let mut link = Self {
            shared: Arc::new(Shared { state: state.into(), changed: Condvar::new() }),
            sleeper: Sleeper::new().map_err(|error| NetError::at(&address, error))?,
            address,
            options,
            author: Hex(random()?),
            confirmed: ContentHash::new(&placeholder),
            position: None,
            replays: true,
            run: Hex(0),
            seat: 0,
            sent: None,
        };
        let wire = link.connect().map_err(|parting| NetError::at(&link.address, parting.reason))?;
        Ok((link, wire))
    }

    pub(super) fn bell(&self) -> Bell {
        self.sleeper.bell.clone()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.shared.state)
    }

    fn announce(&self) {
        self.shared.changed.notify_all();
        (self.options.wake)();
    }

    fn set_status(&self, status: Status) {
        let mut state = self.state();
        if state.status == status {
            return;
        } else if state.status == Status::Online {
            (state.since, state.peers) = (Instant::now(), Vec::new());
        }
        state.status = status;
        drop(state);
        self.announce();
    }

    pub(super) fn run(mut self, first: Wire) {
        let (mut connection, mut pause) = (Ok(first), RETRY_PAUSES[0]);
        loop {
            let started = Instant::now();
            let parting = connection.map_or_else(
                |parting| parting,
                |mut wire| {
                    let Err(parting) = self.converse(&mut wire);
                    wire.hang_up(&parting);
                    parting
                },
            );
            if parting.is_final() {
                return self.set_status(Status::Refused(parting.reason));
            }
            self.set_status(Status::Offline(parting.reason));
            let [shortest, longest] = RETRY_PAUSES;
            pause = if started.elapsed() > pause { shortest } else { longest.min(2 * pause) };
            let until = Instant::now() + pause;
            while !self.state().is_leaving && Instant::now() < until {
                self.sleeper.sleep(pause);
            }
            if self.state().is_leaving {
                return;
            }
            connection = self.connect();
        }
    }

    /// Until it has the map, or knows that the steps which it lacks will follow.
    fn connect(&mut self) -> Result<Wire, Parting> {
        let mut wire = self.dial()?;
        let ClientOptions { name, token, read_only, .. } = self.options.clone();
        let hello = Hello {
            version: VERSION,
            author: self.author,
            name: protocol::tidy(&name),
            token: self.address.token.clone().or(token),
            read_only,
            replays: self.replays,
            has: self.position,
        };
        wire.send(encode(&FromClient::Hello(hello), &[]));
        loop {
            wire.flush()?;
            match wire.receive()? {
                Some(Incoming::Message(message)) => self.take(&message)?,
                Some(_) => continue,
                None => {
                    self.sleep(&wire, Duration::from_secs(1))?;
                    continue;
                }
            }
            if self.position.is_some() {
                self.set_status(Status::Online);
                return Ok(wire);
            }
        }
    }

    fn dial(&mut self) -> Result<Wire, Parting> {
        let (deadline, mut stream) =
            (Instant::now() + CONNECTING_TIME, Err(Parting::setback("it has no address")));
        for place in self.address.resolve().map_err(Parting::setback)? {
            stream = stream.or_else(|_| Ok(TcpStream::connect_timeout(&place, CONNECTING_TIME / 2)?));
        }
        let stream = stream?;
        stream.set_nodelay(true)?;
        stream.set_nonblocking(true)?;
        let mut stream = mio::net::TcpStream::from_std(stream);
        self.sleeper.watch(&mut stream)?;
        let stream = match self.address.is_secure {
            true => Stream::new(tls::wrap(stream, &self.address.host).map_err(Parting::refusal)?),
            false => Stream::new(stream),
        };
        let config = Some(wire::config(MAX_MAP_BYTES));
        let attempt = tungstenite::client::client_with_config(self.address.to_string(), stream, config);
        Ok(Wire::new(self.sleeper.shake(attempt, || Instant::now() < deadline)?.0))
    }

    fn sleep(&mut self, wire: &Wire, longest: Duration) -> Result<(), Parting> {
        if self.state().is_leaving {
            return Err(Parting { code: CloseCode::Normal, reason: "it has left".into() });
        } else if wire.silence() > self.options.timeout {
            return Err(Parting::setback("the server does not answer"));
        }
        self.sleeper.sleep(longest);
        Ok(())
    }

    fn converse(&mut self, wire: &mut Wire) -> Result<Infallible, Parting> {
        let (mut sent_here, mut shown, mut next_cursor) = (0, None::<Cursor>, Instant::now());
        loop {
            let incoming = wire.receive()?;
            if let Some(Incoming::Message(message)) = &incoming {
                self.take(message)?;
            }
            let (edit, cursor) = {
                let state = self.state();
                (
                    state.replica.unanswered().filter(|edit| edit.number > sent_here).cloned(),
                    state.cursor.clone(),
                )
            };
            if let Some(edit) = &edit {
                sent_here = edit.number;
                self.send(edit, wire);
            }
            let now = Instant::now();
            if wire.flush()? && cursor != shown && now >= next_cursor {
                wire.send(encode(&FromClient::Cursor { cursor: cursor.clone() }, &[]));
                (shown, next_cursor) = (cursor, now + CURSOR_INTERVAL);
            } else if incoming.is_none() && edit.is_none() {
                self.sleep(wire, if cursor == shown { Duration::from_secs(1) } else { CURSOR_INTERVAL })?;
            }
        }
    }

    fn send(&mut self, edit: &Pending, wire: &mut Wire) {
        let (number, saves) = (edit.number, self.options.saves_each_edit);
        let message = |form, data: Vec<u8>| encode(&FromClient::Edit(Edit { number, form, saves }), &data);
        let as_script = (!edit.actions.is_empty()).then(|| message(Form::Script, script_of(&edit.actions)));
        let message = as_script
            .filter(|message| message.len() <= MAX_EDIT_BYTES)
            .unwrap_or_else(|| message(Form::Patch, edit.patch.to_bytes()));
        if message.len() > MAX_EDIT_BYTES {
            let (size, limit) = (message.len().div_ceil(1 << 20), MAX_EDIT_BYTES >> 20);
            let refusal = Some(format!("it comes to {size} MiB, past the limit of {limit} MiB for one edit"));
            self.state().replica.take_verdict(Verdict { number, refusal, ..Verdict::default() });
            return self.announce();
        }
        wire.send(message);
        self.sent = Some((number, self.run));
    }

    fn take(&mut self, message: &tungstenite::Bytes) -> Result<(), Parting> {
        let (line, data) = protocol::decode(message, MAX_LINE_BYTES).map_err(Parting::refusal)?;
        match line {
            FromServer::Welcome { run, seat, may_edit, sends_map, last_verdict } => {
                (self.run, self.seat, self.position) = (run, seat, self.position.filter(|_| !sends_map));
                let mut state = self.state();
                state.may_edit = may_edit;
                self.sent.filter(|sent| sent.1 != run).inspect(|(number, _)| state.replica.doubt(*number));
                last_verdict.into_iter().for_each(|verdict| state.replica.take_verdict(verdict));
            }
            FromServer::Map { step, hash } => {
                self.take_map(&data, hash).map_err(Parting::refusal)?;
                self.position = Some(Position { run: self.run, step });
                self.state().replica.take_map(self.confirmed.map().clone());
            }
            FromServer::Step { step, hash, form } => self.take_step(step, hash, form, &data)?,
            FromServer::Verdict(verdict) => self.state().replica.take_verdict(verdict),
            FromServer::Peers { mut peers } => {
                peers.retain(|peer| peer.seat != self.seat);
                peers.sort_by_key(|peer| peer.seat);
                if std::mem::replace(&mut self.state().peers, peers.clone()) == peers {
                    return Ok(());
                }
            }
        }
        self.announce();
        Ok(())
    }

    fn take_map(&mut self, bytes: &[u8], hash: Hex) -> Result<(), String> {
        let map = Map::from_bytes(bytes)
            .map_err(|error| format!("the server's map cannot be read: {}", error.problem))?;
        // What it has in common with the old one stays shared, so that whatever follows the map rebuilds only the rest.
        let mut shared = self.confirmed.map().clone();
        let is_shared = Patch::between(&shared, &map).apply(&mut shared).is_ok();
        match self.confirmed.update(if is_shared { &shared } else { &map }) == hash.0 {
            true => Ok(()),
            false => Err("the server's map does not match its content hash".into()),
        }
    }

    fn take_step(&mut self, step: u64, hash: Hex, form: Form, data: &[u8]) -> Result<(), Parting> {
        let (foreseen, tools) = {
            let state = self.state();
            (state.replica.foreseen(step).cloned(), state.tools.clone())
        };
        let before = self.confirmed.map();
        let patched = |patch: Patch| {
            let mut map = before.clone();
            patch.apply(&mut map).ok().map(|()| map)
        };
        let checked = |map: Option<Map>| {
            let mut next = self.confirmed.clone();
            (next.update(&map?) == hash.0).then_some(next)
        };
        let next = checked(foreseen.and_then(patched)).or_else(|| {
            checked(match form {
                Form::Script => tools.run(data, before, &Progress::default()).ok(),
                Form::Patch => Patch::from_bytes(data).ok().and_then(patched),
            })
        });
        let Some(next) = next else {
            // Its tools or its content pack are not the server's. Patches do not depend on those.
            match form {
                Form::Script => self.replays = false,
                Form::Patch => self.position = None,
            }
            return Err(Parting::setback("a step gave another map here than on the server"));
        };
        (self.confirmed, self.position) = (next, Some(Position { run: self.run, step }));
        self.state().replica.take_step(step, self.confirmed.map().clone());
        Ok(())
    }
}
