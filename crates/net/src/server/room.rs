//! Who is here, and what each has yet to be sent. A member has a place in one shared list of steps and no queue of
//! its own, so one that reads slowly costs no memory.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Mutex;

use highground_map::ContentHash;
use tungstenite::Bytes;

use crate::lock;
use crate::protocol::{Cursor, FromServer, Hello, Hex, Peer, Verdict, encode, tidy};
use crate::wire::{Bell, Parting};

pub(super) const MAX_MEMBERS: usize = 32;
/// Whoever has missed more than this is sent the whole map.
const KEPT_STEP_BYTES: usize = 32 << 20;
/// How many clients' last verdicts are kept for their return.
const KEPT_VERDICTS: usize = 4096;

/// As whole messages.
pub(super) struct Step {
    pub(super) as_patch: Bytes,
    /// If that is shorter, and quick to run.
    pub(super) as_script: Option<Bytes>,
}

impl Step {
    fn bytes(&self) -> usize {
        self.as_patch.len() + self.as_script.as_ref().map_or(0, Bytes::len)
    }
}

struct Member {
    /// Tells this connection from its author's others.
    ticket: u64,
    peer: Peer,
    bell: Bell,
    replays: bool,
    /// The last that it has been sent.
    step: u64,
    verdict: Option<Verdict>,
    knows_peers: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Ticket {
    pub(super) author: Hex,
    number: u64,
}

struct State {
    map: ContentHash,
    step: u64,
    /// Those that lead up to `step`.
    steps: VecDeque<Step>,
    step_bytes: usize,
    /// By author.
    members: BTreeMap<Hex, Member>,
    /// By author, the oldest first.
    verdicts: VecDeque<(Hex, Verdict)>,
    tickets: u64,
    is_closed: bool,
}

impl State {
    fn last_verdict(&self, author: Hex) -> Option<&Verdict> {
        self.verdicts.iter().rfind(|(other, _)| *other == author).map(|(_, verdict)| verdict)
    }

    /// Where the step after this one is in the list, or will be.
    fn index_after(&self, step: u64) -> Option<usize> {
        self.steps.len().checked_sub(self.step.checked_sub(step)?.try_into().ok()?)
    }

    fn member(&mut self, ticket: Ticket) -> Result<&mut Member, Parting> {
        let member = self.members.get_mut(&ticket.author).filter(|member| member.ticket == ticket.number);
        member.ok_or_else(|| Parting::setback("it has connected again"))
    }

    fn announce_peers(&mut self) {
        // Whoever has been told already is asleep only until it may send them.
        for member in self.members.values_mut().filter(|member| member.knows_peers) {
            member.knows_peers = false;
            member.bell.ring();
        }
    }

    fn ring_all(&self) {
        self.members.values().for_each(|member| member.bell.ring());
    }
}

pub(super) struct Room {
    run: Hex,
    state: Mutex<State>,
    /// The last message with a whole map, and its step.
    snapshot: Mutex<Option<(u64, Bytes)>>,
}

impl Room {
    pub(super) fn new(run: Hex, map: ContentHash) -> Self {
        let (steps, members, verdicts) = Default::default();
        let state =
            State { map, step: 0, steps, step_bytes: 0, members, verdicts, tickets: 0, is_closed: false };
        Self { run, state: state.into(), snapshot: Mutex::default() }
    }

    /// Takes the place of its author's earlier connection. It returns the first messages to send.
    pub(super) fn enter(
        &self,
        hello: &Hello,
        may_edit: bool,
        bell: Bell,
    ) -> Result<(Ticket, Vec<Bytes>), Parting> {
        let mut state = lock(&self.state);
        let earlier = state.members.remove(&hello.author).inspect(|earlier| earlier.bell.ring());
        let is_free = |seat: &u8| state.members.values().all(|member| member.peer.seat != *seat);
        let seat = earlier.map(|earlier| earlier.peer.seat).or_else(|| (0..MAX_MEMBERS as u8).find(is_free));
        let seat =
            seat.ok_or_else(|| Parting::setback(format!("the server is full: {MAX_MEMBERS} have joined")))?;
        let has = hello.has.filter(|has| has.run == self.run && state.index_after(has.step).is_some());
        let step = has.map_or(state.step, |has| has.step);
        state.tickets += 1;
        let ticket = Ticket { author: hello.author, number: state.tickets };
        let member = Member {
            ticket: ticket.number,
            peer: Peer { seat, name: hello.name.clone(), may_edit, cursor: None },
            bell,
            replays: hello.replays,
            step,
            verdict: None,
            knows_peers: true,
        };
        state.members.insert(hello.author, member);
        state.announce_peers();
        let (last_verdict, map) = (state.last_verdict(hello.author).cloned(), state.map.clone());
        drop(state);
        let welcome =
            FromServer::Welcome { run: self.run, seat, may_edit, sends_map: has.is_none(), last_verdict };
        let whole = has.is_none().then(|| self.snapshot(step, &map));
        Ok((ticket, [encode(&welcome, &[])].into_iter().chain(whole).collect()))
    }

    fn snapshot(&self, step: u64, map: &ContentHash) -> Bytes {
        let mut last = lock(&self.snapshot);
        last.take_if(|(other, _)| *other != step);
        let message = || encode(&FromServer::Map { step, hash: Hex(map.value()) }, &map.map().to_bytes());
        last.get_or_insert_with(|| (step, message())).1.clone()
    }

    pub(super) fn leave(&self, ticket: Ticket) {
        let mut state = lock(&self.state);
        if state.member(ticket).is_ok() {
            state.members.remove(&ticket.author);
            state.announce_peers();
        }
    }

    pub(super) fn point(&self, ticket: Ticket, cursor: Option<Cursor>) -> Result<(), Parting> {
        let mut state = lock(&self.state);
        state.member(ticket)?.peer.cursor =
            cursor.map(|cursor| Cursor { tool: tidy(&cursor.tool), ..cursor });
        state.announce_peers();
        Ok(())
    }

    /// A verdict comes before its step, so that its author knows the step for its own.
    pub(super) fn next_message(&self, ticket: Ticket) -> Result<Option<Bytes>, Parting> {
        let mut state = lock(&self.state);
        let member = state.member(ticket)?;
        if let Some(verdict) = member.verdict.take() {
            return Ok(Some(encode(&FromServer::Verdict(verdict), &[])));
        }
        let (step, replays) = (member.step, member.replays);
        let index =
            state.index_after(step).ok_or_else(|| Parting::setback("it has fallen too far behind"))?;
        let Some(Step { as_patch, as_script }) = state.steps.get(index) else { return Ok(None) };
        let message = as_script.as_ref().filter(|_| replays).unwrap_or(as_patch).clone();
        state.member(ticket)?.step += 1;
        Ok(Some(message))
    }

    /// All of them, if anything about one is new to this member.
    pub(super) fn news_of_peers(&self, ticket: Ticket) -> Result<Option<Bytes>, Parting> {
        let mut state = lock(&self.state);
        let is_known = std::mem::replace(&mut state.member(ticket)?.knows_peers, true);
        let peers = || state.members.values().map(|member| member.peer.clone()).collect();
        Ok((!is_known).then(|| encode(&FromServer::Peers { peers: peers() }, &[])))
    }

    /// The number of its author's last edit that has a verdict.
    pub(super) fn last_edit(&self, author: Hex) -> u64 {
        lock(&self.state).last_verdict(author).map_or(0, |verdict| verdict.number)
    }

    pub(super) fn next_step(&self) -> u64 {
        lock(&self.state).step + 1
    }

    pub(super) fn publish(&self, author: Hex, verdict: Verdict, step: Option<(Step, ContentHash)>) {
        let mut state = lock(&self.state);
        if let Some((step, map)) = step {
            (state.map, state.step, state.step_bytes) =
                (map, state.step + 1, state.step_bytes + step.bytes());
            state.steps.push_back(step);
            while state.step_bytes > KEPT_STEP_BYTES && state.steps.len() > 1 {
                state.step_bytes -= state.steps.pop_front().map_or(0, |step| step.bytes());
            }
        }
        state.verdicts.retain(|(other, _)| *other != author);
        if state.verdicts.len() == KEPT_VERDICTS {
            state.verdicts.pop_front();
        }
        state.verdicts.push_back((author, verdict.clone()));
        state.members.entry(author).and_modify(|member| member.verdict = Some(verdict));
        state.ring_all();
    }

    pub(super) fn close(&self) {
        let mut state = lock(&self.state);
        state.is_closed = true;
        state.ring_all();
    }

    pub(super) fn is_closed(&self) -> bool {
        lock(&self.state).is_closed
    }
}
