//! What a command prints: its result on standard output, and messages on standard error.

use std::fmt::Arguments;
use std::io::{ErrorKind, Write};

use anyhow::Context;
use serde_json::Value;

/// The result of a command, for programs and for people.
pub struct Report {
    pub json: Value,
    pub text: String,
}

impl Report {
    pub fn print(&self, as_json: bool) -> anyhow::Result<()> {
        let mut out = std::io::stdout().lock();
        let text = if as_json { self.json.to_string() } else { self.text.trim_end().to_owned() };
        match writeln!(out, "{text}") {
            // The reader, such as `head`, has had all that it wants.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => written.context("standard output"),
        }
    }
}

/// Writes a line to standard error. If even that is closed, there is nobody left to tell.
pub fn say(message: Arguments) {
    let _ = writeln!(std::io::stderr(), "{}", printable(&message.to_string()));
}

/// Text from a file, with whatever would steer a terminal spelled out.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|letter| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() })
        .collect()
}

/// A measure to a hundredth of a millimetre, without the noise that widening an `f32` adds.
pub fn metres(value: f32) -> f64 {
    (f64::from(value) * 1e5).round() / 1e5 + 0.0
}
