//! The server's side of one connection, from its handshake to the reason why it ends.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use tungstenite::Bytes;
use tungstenite::handshake::server::{Callback, ErrorResponse, Request, Response};
use tungstenite::http::{HeaderValue, StatusCode};
use tungstenite::protocol::frame::coding::CloseCode;

use super::keeper::Submission;
use super::room::Ticket;
use super::{Hub, admission};
use crate::protocol::{
    self, Edit, FromClient, FromServer, MAX_EDIT_BYTES, MAX_LINE_BYTES, Verdict, encode, tidy,
};
use crate::wire::{self, Incoming, Parting, Sleeper, Stream, Wire};

/// For the handshake and the hello together.
const GREETING_TIME: Duration = Duration::from_secs(10);
/// Enough for an ordinary edit, so that its sender learns why that is refused.
const MAX_WATCHER_BYTES: usize = 64 << 10;
const PEERS_INTERVAL: Duration = Duration::from_millis(40);
const LONGEST_PING_INTERVAL: Duration = Duration::from_secs(3);
/// Of messages other than edits, which wait their turn. The burst is what a stalled connection can have saved up.
const MESSAGES_A_SECOND: f64 = 100.0;
const BURST: f64 = 1000.0;

pub(super) fn serve(hub: &Hub, stream: TcpStream, from: SocketAddr) {
    let deadline = Instant::now() + GREETING_TIME;
    let mut connection = match Connection::open(hub, stream, deadline) {
        Ok(connection) => connection,
        Err(parting) => return hub.tell(format!("refused {from}: {}", parting.reason)),
    };
    let parting = match connection.greet(deadline) {
        Err(parting) => {
            hub.tell(format!("refused {from}: {}", parting.reason));
            parting
        }
        Ok((ticket, name, may_edit)) => {
            hub.tell(format!("{name} joined from {from}{}", if may_edit { "" } else { ", to watch" }));
            let Err(parting) = connection.converse(ticket, may_edit);
            hub.room.leave(ticket);
            hub.tell(match parting.code {
                CloseCode::Normal => format!("{name} left"),
                _ => format!("dropped {name}: {}", parting.reason),
            });
            parting
        }
    };
    connection.wire.close(&parting, &mut connection.sleeper);
}

impl Callback for &Hub {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let Err(reason) = admission::check_request(request.headers(), &self.options) else {
            return Ok(response);
        };
        let mut refusal = ErrorResponse::new(Some(format!("{reason}\n")));
        *refusal.status_mut() = StatusCode::FORBIDDEN;
        refusal.headers_mut().insert(wire::REFUSAL_HEADER, HeaderValue::from_static(reason));
        Err(refusal)
    }
}

struct Connection<'a> {
    hub: &'a Hub,
    wire: Wire,
    sleeper: Sleeper,
    /// How many more messages it may send, and as of when.
    allowance: (f64, Instant),
    /// The number of the last edit that it sent.
    submitted: u64,
    last_pong: Instant,
}

impl<'a> Connection<'a> {
    fn open(hub: &'a Hub, mut stream: TcpStream, deadline: Instant) -> Result<Self, Parting> {
        let mut sleeper = Sleeper::new()?;
        stream.set_nodelay(true)?;
        sleeper.watch(&mut stream)?;
        let attempt =
            tungstenite::accept_hdr_with_config(Stream::new(stream), hub, Some(wire::config(MAX_LINE_BYTES)));
        let socket = sleeper.shake(attempt, || Instant::now() < deadline && !hub.room.is_closed())?;
        let now = Instant::now();
        Ok(Self {
            hub,
            wire: Wire::new(socket),
            sleeper,
            allowance: (BURST, now),
            submitted: 0,
            last_pong: now,
        })
    }

    fn greet(&mut self, deadline: Instant) -> Result<(Ticket, String, bool), Parting> {
        let message = loop {
            match self.wire.receive()? {
                Some(Incoming::Message(message)) => break message,
                _ if Instant::now() > deadline || self.hub.room.is_closed() => {
                    return Err(Parting::setback("no hello came"));
                }
                Some(_) => self.spend()?,
                None => self.sleeper.sleep(Duration::from_millis(100)),
            }
        };
        let (mut hello, may_edit) =
            admission::check_hello(&message, &self.hub.options).map_err(Parting::refusal)?;
        hello.name =
            Some(tidy(&hello.name)).filter(|name| !name.trim().is_empty()).unwrap_or("Someone".into());
        let (ticket, messages) = self.hub.room.enter(&hello, may_edit, self.sleeper.bell.clone())?;
        messages.into_iter().for_each(|message| self.wire.send(message));
        self.wire.allow_messages_of(if may_edit { MAX_EDIT_BYTES } else { MAX_WATCHER_BYTES });
        Ok((ticket, hello.name, may_edit))
    }

    fn converse(&mut self, ticket: Ticket, may_edit: bool) -> Result<std::convert::Infallible, Parting> {
        let (room, timeout) = (&self.hub.room, self.hub.options.timeout);
        let (mut next_ping, mut next_peers) = (Instant::now(), Instant::now());
        self.last_pong = next_ping;
        loop {
            // Read first, so that all that was confirmed before the room closed is sent below.
            let is_closing = room.is_closed();
            while let Some(incoming) = self.wire.receive()? {
                self.take(incoming, ticket, may_edit)?;
            }
            let now = Instant::now();
            if now - self.last_pong > timeout {
                return Err(Parting::setback(format!("it has read nothing for {} s", timeout.as_secs_f32())));
            }
            if now >= next_ping {
                (self.wire.is_ping_due, next_ping) = (true, now + LONGEST_PING_INTERVAL.min(timeout / 4));
            }
            while self.wire.flush()? {
                let mut message = room.next_message(ticket)?;
                if message.is_none() && now >= next_peers {
                    message = room.news_of_peers(ticket)?.inspect(|_| next_peers = now + PEERS_INTERVAL);
                }
                let Some(message) = message else { break };
                self.wire.send(message);
            }
            if is_closing {
                return Err(Parting { code: CloseCode::Away, reason: "the server has stopped".into() });
            }
            self.sleeper.sleep(if next_peers > now { next_peers.min(next_ping) } else { next_ping } - now);
        }
    }

    fn take(&mut self, incoming: Incoming, ticket: Ticket, may_edit: bool) -> Result<(), Parting> {
        match incoming {
            Incoming::Ping => {}
            Incoming::Pong => self.last_pong = Instant::now(),
            Incoming::Message(message) => {
                match protocol::decode(&message, MAX_LINE_BYTES).map_err(Parting::refusal)? {
                    (FromClient::Hello(_), _) => {
                        return Err(Parting::refusal("a message is malformed: it is a second hello"));
                    }
                    (FromClient::Cursor { cursor }, _) => self.hub.room.point(ticket, cursor)?,
                    (FromClient::Edit(edit), data) if may_edit => return self.submit(ticket, edit, data),
                    (FromClient::Edit(Edit { number, .. }), _) => {
                        let refusal = Some(protocol::READ_ONLY.into());
                        self.wire.send(encode(
                            &FromServer::Verdict(Verdict { number, refusal, ..Verdict::default() }),
                            &[],
                        ));
                        // Or one that reads nothing would pile up refusals for as long as it fakes its pongs.
                        self.allowance.0 -= if self.wire.flush()? { 0.0 } else { BURST };
                    }
                }
            }
        }
        self.spend()
    }

    fn submit(&mut self, ticket: Ticket, edit: Edit, data: Bytes) -> Result<(), Parting> {
        let answered = self.hub.room.last_edit(ticket.author);
        if edit.number <= answered {
            // It was sent again while its verdict was on the way.
            return self.spend();
        } else if self.submitted > answered {
            return Err(Parting::setback(
                "it floods the server: it sent an edit before the last had its verdict",
            ));
        }
        self.submitted = edit.number;
        let submission = Some(Submission { author: ticket.author, edit, data });
        self.hub
            .submissions
            .try_send(submission)
            .map_err(|_| Parting::setback("the server can take no edit now"))
    }

    fn spend(&mut self) -> Result<(), Parting> {
        let ((left, since), now) = (self.allowance, Instant::now());
        self.allowance = ((left + (now - since).as_secs_f64() * MESSAGES_A_SECOND).min(BURST) - 1.0, now);
        match self.allowance.0 < 0.0 {
            true => Err(Parting::setback(format!(
                "it floods the server: over {MESSAGES_A_SECOND} messages a second"
            ))),
            false => Ok(()),
        }
    }
}
