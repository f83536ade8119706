//! The messages: a line of JSON, and then any bytes that it announces. `docs/protocol.md` describes them.

use highground_map::{Fixed, Point};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tungstenite::Bytes;

pub(crate) const VERSION: u32 = 1;
pub(crate) const MAX_EDIT_BYTES: usize = 16 << 20;
/// For the JSON of a client's message, and so for all that a stranger may send.
pub(crate) const MAX_LINE_BYTES: usize = 4 << 10;
pub(crate) const READ_ONLY: &str = "this client is read-only, so it cannot edit";
const MAX_NAME_LETTERS: usize = 40;

/// 64 bits, in JSON as text, since not every reader keeps such a number whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Hex(pub(crate) u64);

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        format!("{:016x}", hex.0)
    }
}

impl TryFrom<String> for Hex {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&text, 16).map(Self).map_err(|_| "expected up to 16 hexadecimal digits")
    }
}

/// Where someone's brush is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cursor {
    /// Its middle.
    pub at: Point,
    /// Its radius, or zero for a plain pointer.
    pub radius: Fixed,
    /// The id of the tool in hand.
    pub tool: String,
}

impl Cursor {
    /// In metres.
    pub fn new(at: impl Into<Point>, radius: f64, tool: &str) -> Self {
        Self { at: at.into(), radius: radius.into(), tool: tool.into() }
    }
}

/// Someone who has joined a map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Peer {
    /// The lowest that was free when they joined, from 0.
    pub seat: u8,
    /// What they call themselves.
    pub name: String,
    /// Otherwise they only watch.
    pub may_edit: bool,
    /// Their brush, while it is over the map.
    pub cursor: Option<Cursor>,
}

/// A version of the map. Steps are counted afresh in each run of a server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Position {
    pub(crate) run: Hex,
    pub(crate) step: u64,
}

/// What the bytes of an edit or a step are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Form {
    Script,
    Patch,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Hello {
    pub(crate) version: u32,
    /// Known only to the server and the client, which keeps it from one connection to the next.
    pub(crate) author: Hex,
    #[serde(default)]
    pub(crate) name: String,
    pub(crate) token: Option<String>,
    #[serde(default)]
    pub(crate) read_only: bool,
    /// Whether it can take a step as a script.
    #[serde(default)]
    pub(crate) replays: bool,
    pub(crate) has: Option<Position>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Edit {
    /// Greater than that of its author's last.
    pub(crate) number: u64,
    pub(crate) form: Form,
    /// Whether the map's own file is to be written before the answer.
    #[serde(default)]
    pub(crate) saves: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum FromClient {
    Hello(Hello),
    Edit(Edit),
    Cursor { cursor: Option<Cursor> },
}

/// What came of an edit.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub(crate) number: u64,
    /// The step that it became, unless it changed nothing.
    pub(crate) step: Option<u64>,
    pub(crate) refusal: Option<String>,
    pub(crate) conflicts: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum FromServer {
    Welcome { run: Hex, seat: u8, may_edit: bool, sends_map: bool, last_verdict: Option<Verdict> },
    Map { step: u64, hash: Hex },
    Step { step: u64, hash: Hex, form: Form },
    Verdict(Verdict),
    Peers { peers: Vec<Peer> },
}

pub(crate) fn encode(line: &impl Serialize, data: &[u8]) -> Bytes {
    let mut bytes = serde_json::to_vec(line).expect("numbers and text always make JSON");
    bytes.reserve_exact(data.len() + 1);
    bytes.push(b'\n');
    bytes.extend(data);
    bytes.into()
}

pub(crate) fn decode<T: DeserializeOwned>(
    message: &Bytes,
    longest_line: usize,
) -> Result<(T, Bytes), String> {
    let end = message.iter().position(|&byte| byte == b'\n').unwrap_or(message.len());
    if end > longest_line {
        return Err(format!(
            "a message is malformed: its first line is past the limit of {longest_line} bytes"
        ));
    }
    let line = serde_json::from_slice(&message[..end])
        .map_err(|error| format!("a message is malformed: {error}"))?;
    Ok((line, message.slice((end + 1).min(message.len())..)))
}

/// A stranger's text, fit for a label or a log.
pub(crate) fn tidy(text: &str) -> String {
    let is_unseen = |letter: char| {
        letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.trim().replace(is_unseen, " ").chars().take(MAX_NAME_LETTERS).collect()
}
