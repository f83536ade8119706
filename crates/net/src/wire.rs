//! One WebSocket that never blocks, so that one thread can read it, write it and be woken by others.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use mio::{Events, Interest, Poll, Token};
use tungstenite::error::CapacityError;
use tungstenite::handshake::{HandshakeError, HandshakeRole};
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{CloseCode, Data, OpCode};
use tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tungstenite::{Bytes, Error, Message, WebSocket};

/// A message goes out in pieces, so that a connection never holds a copy of more than one, and pings get through.
const FRAGMENT_BYTES: usize = 64 << 10;
/// Says why a handshake is refused. A body would not do, as a proxy may cut that into chunks.
pub(crate) const REFUSAL_HEADER: &str = "highground-refusal";
/// What a close frame has room for.
const REASON_BYTES: usize = 123;
/// How long the other side gets to read why it was dropped.
const LINGER: Duration = Duration::from_secs(1);

/// Why a connection ends.
#[derive(Debug)]
pub(crate) struct Parting {
    pub(crate) code: CloseCode,
    pub(crate) reason: String,
}

impl Parting {
    /// Trying again would end the same way.
    pub(crate) fn refusal(reason: impl Into<String>) -> Self {
        Self { code: CloseCode::Policy, reason: reason.into() }
    }

    pub(crate) fn setback(reason: impl Into<String>) -> Self {
        Self { code: CloseCode::Again, reason: reason.into() }
    }

    pub(crate) fn is_final(&self) -> bool {
        matches!(self.code, CloseCode::Policy | CloseCode::Size | CloseCode::Protocol)
    }
}

impl From<io::Error> for Parting {
    fn from(error: io::Error) -> Self {
        Self::setback(match error.kind() {
            ErrorKind::ConnectionRefused => "no server listens there".into(),
            ErrorKind::ConnectionReset | ErrorKind::BrokenPipe | ErrorKind::UnexpectedEof => CUT.into(),
            _ => error.to_string(),
        })
    }
}

const CUT: &str = "the connection was cut";

impl From<Error> for Parting {
    fn from(error: Error) -> Self {
        use tungstenite::error::ProtocolError::{HandshakeIncomplete, ResetWithoutClosingHandshake};
        match error {
            Error::Io(error) => error.into(),
            Error::ConnectionClosed
            | Error::AlreadyClosed
            | Error::Protocol(ResetWithoutClosingHandshake | HandshakeIncomplete) => Self::setback(CUT),
            Error::Capacity(CapacityError::MessageTooLong { max_size, .. }) => Self {
                code: CloseCode::Size,
                reason: format!("a message is past the limit of {} KiB", max_size >> 10),
            },
            Error::Http(response) => {
                let words = response.headers().get(REFUSAL_HEADER).and_then(|words| words.to_str().ok());
                let reason =
                    words.map_or_else(|| format!("the answer was HTTP {}", response.status()), str::to_owned);
                if response.status().is_server_error() {
                    Self::setback(reason)
                } else {
                    Self::refusal(reason)
                }
            }
            other => Self { code: CloseCode::Protocol, reason: format!("a message is malformed: {other}") },
        }
    }
}

/// Wakes a [`Sleeper`] from any thread.
#[derive(Clone)]
pub(crate) struct Bell(Arc<mio::Waker>);

impl Bell {
    pub(crate) fn ring(&self) {
        // A sleeper wakes by itself soon enough.
        _ = self.0.wake();
    }
}

pub(crate) struct Sleeper {
    poll: Poll,
    events: Events,
    pub(crate) bell: Bell,
}

impl Sleeper {
    pub(crate) fn new() -> io::Result<Self> {
        let poll = Poll::new()?;
        let bell = Bell(Arc::new(mio::Waker::new(poll.registry(), Token(0))?));
        Ok(Self { poll, events: Events::with_capacity(4), bell })
    }

    pub(crate) fn watch(&self, socket: &mut impl mio::event::Source) -> io::Result<()> {
        self.poll.registry().register(socket, Token(1), Interest::READABLE | Interest::WRITABLE)
    }

    /// Until the bell rings or a socket that had blocked is ready, and for this long at most.
    pub(crate) fn sleep(&mut self, longest: Duration) {
        // A signal only ends the sleep early.
        _ = self.poll.poll(&mut self.events, Some(longest));
    }

    /// Sees the opening handshake through.
    pub(crate) fn shake<R: HandshakeRole>(
        &mut self,
        mut attempt: Result<R::FinalResult, HandshakeError<R>>,
        goes_on: impl Fn() -> bool,
    ) -> Result<R::FinalResult, Parting> {
        loop {
            match attempt {
                Ok(result) => return Ok(result),
                Err(HandshakeError::Failure(error)) => return Err(error.into()),
                Err(HandshakeError::Interrupted(rest)) if goes_on() => {
                    self.sleep(Duration::from_millis(100));
                    attempt = rest.handshake();
                }
                Err(_) => return Err(Parting::setback("the handshake took too long")),
            }
        }
    }
}

trait Transport: Read + Write + Send {}

impl<T: Read + Write + Send> Transport for T {}

pub(crate) struct Stream {
    transport: Box<dyn Transport>,
    last_read: Instant,
}

impl Stream {
    pub(crate) fn new(transport: impl Read + Write + Send + 'static) -> Self {
        Self { transport: Box::new(transport), last_read: Instant::now() }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.transport.read(buffer).inspect(|_| self.last_read = Instant::now())
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.transport.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.transport.flush()
    }
}

pub(crate) fn config(largest_message: usize) -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(16 << 10)
        .write_buffer_size(FRAGMENT_BYTES)
        .max_write_buffer_size(4 * FRAGMENT_BYTES)
        .max_message_size(Some(largest_message))
        .max_frame_size(Some(largest_message))
}

pub(crate) enum Incoming {
    Message(Bytes),
    Ping,
    Pong,
}

pub(crate) struct Wire {
    socket: WebSocket<Stream>,
    outgoing: VecDeque<Bytes>,
    /// Whether part of the first has gone.
    is_under_way: bool,
    pub(crate) is_ping_due: bool,
}

impl Wire {
    pub(crate) fn new(socket: WebSocket<Stream>) -> Self {
        Self { socket, outgoing: VecDeque::new(), is_under_way: false, is_ping_due: false }
    }

    pub(crate) fn allow_messages_of(&mut self, bytes: usize) {
        self.socket.set_config(|old| *old = config(bytes));
    }

    /// Since a byte last came.
    pub(crate) fn silence(&self) -> Duration {
        self.socket.get_ref().last_read.elapsed()
    }

    /// Nothing, once all that has come is read.
    pub(crate) fn receive(&mut self) -> Result<Option<Incoming>, Parting> {
        Ok(match unless_blocked(self.socket.read())? {
            None => None,
            Some(Message::Ping(_)) => Some(Incoming::Ping),
            Some(Message::Pong(_)) => Some(Incoming::Pong),
            Some(Message::Close(Some(CloseFrame { code, reason }))) => {
                return Err(Parting { code, reason: reason.replace(char::is_control, " ") });
            }
            Some(Message::Close(None)) => return Err(Parting::setback(CUT)),
            Some(other) => Some(Incoming::Message(other.into_data())),
        })
    }

    pub(crate) fn send(&mut self, message: Bytes) {
        self.outgoing.push_back(message);
    }

    /// Writes what the socket takes, and says whether that was all.
    pub(crate) fn flush(&mut self) -> Result<bool, Parting> {
        while unless_blocked(self.socket.flush())?.is_some() {
            let frame = if std::mem::take(&mut self.is_ping_due) {
                Frame::ping(Bytes::new())
            } else if let Some(rest) = self.outgoing.front_mut() {
                let (fragment, is_last) = (rest.split_to(rest.len().min(FRAGMENT_BYTES)), rest.is_empty());
                let kind = if self.is_under_way { Data::Continue } else { Data::Binary };
                self.is_under_way = !is_last;
                self.outgoing.pop_front_if(|_| is_last);
                Frame::message(fragment, OpCode::Data(kind), is_last)
            } else {
                return Ok(true);
            };
            // A frame that blocks is kept, and goes with the next flush.
            unless_blocked(self.socket.write(Message::Frame(frame)))?;
        }
        Ok(false)
    }

    /// Says why, and whether the connection was still there to hear it.
    pub(crate) fn hang_up(&mut self, parting: &Parting) -> bool {
        let reason = parting.reason[..parting.reason.floor_char_boundary(REASON_BYTES)].into();
        unless_blocked(self.socket.close(Some(CloseFrame { code: parting.code, reason }))).is_ok()
    }

    /// Hangs up, and waits a moment for the other side to do so: closing with bytes unread would reset the
    /// connection, and the reason could be lost with it.
    pub(crate) fn close(mut self, parting: &Parting, sleeper: &mut Sleeper) {
        let (mut is_open, started, mut unread) = (self.hang_up(parting), Instant::now(), [0; 16 << 10]);
        while is_open && started.elapsed() < LINGER {
            match self.socket.get_mut().read(&mut unread) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => sleeper.sleep(LINGER / 10),
                Ok(0) | Err(_) => return,
                Ok(_) => {}
            }
            is_open = unless_blocked(self.socket.flush()).is_ok();
        }
    }
}

fn unless_blocked<T>(result: Result<T, Error>) -> Result<Option<T>, Parting> {
    match result {
        Err(Error::Io(error)) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
            Ok(None)
        }
        other => Ok(Some(other?)),
    }
}
