//! Scripts: JSON Lines of actions, or a JSON array of them.

use std::fmt;

use serde_json::value::RawValue;

use crate::unique_keys::repeated_key;
use crate::{Action, Document, Note, decode_text};

/// What is wrong with a script, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ScriptError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

/// What a tool had to say about a line of a script.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptNote {
    /// The line, from 1.
    pub line: usize,
    /// What it said.
    pub note: Note,
}

impl fmt::Display for ScriptNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.note)
    }
}

/// A list of actions, read from text. Blank lines, and lines that start with `#` or `//`, are skipped.
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    actions: Vec<(usize, Action)>,
}

impl Script {
    /// Reads the bytes of a script file.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, ScriptError> {
        let text = decode_text(bytes.as_ref()).map_err(|line| ScriptError {
            line,
            cause: "this is not text; save the script as UTF-8".into(),
        })?;
        let is_comment =
            |line: &str| line.trim_start().starts_with('#') || line.trim_start().starts_with("//");
        let text =
            text.lines().map(|line| if is_comment(line) { "" } else { line }).collect::<Vec<_>>().join("\n");

        let mut actions = Vec::new();
        let (mut line, mut counted) = (1, 0);
        for piece in split_actions(&text)? {
            let start = piece.as_ptr().addr() - text.as_ptr().addr();
            line += text[counted..start].matches('\n').count();
            counted = start;
            if let Some(key) = repeated_key(piece) {
                return Err(ScriptError { line, cause: format!("the key {key:?} comes twice") });
            }
            let json =
                serde_json::from_str(piece).map_err(|error| syntax_error(&error, line + error.line() - 1))?;
            actions.push((
                line,
                Action::from_json(json).map_err(|error| ScriptError { line, cause: error.to_string() })?,
            ));
        }
        Ok(Self { actions })
    }

    /// Its actions, in order.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = &Action> {
        self.actions.iter().map(|(_, action)| action)
    }

    /// Runs all its actions, each a step of its own, or after an error none of them.
    pub fn run(&self, document: &mut Document) -> Result<Vec<ScriptNote>, ScriptError> {
        document.all_or_none(|document| {
            let mut notes = Vec::new();
            for &(line, ref action) in &self.actions {
                let mut outcome =
                    document.apply(action).map_err(|error| ScriptError { line, cause: error.to_string() })?;
                if !outcome.changed && outcome.notes.is_empty() {
                    outcome.notes.push(Note::warning(format!("{} changed nothing", action.tool)));
                }
                notes.extend(outcome.notes.into_iter().map(|note| ScriptNote { line, note }));
            }
            Ok(notes)
        })
    }
}

/// The text of each action, as slices of `text`.
fn split_actions(text: &str) -> Result<Vec<&str>, ScriptError> {
    let mut pieces = Vec::new();
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    loop {
        let start = text.len() - text[values.byte_offset()..].trim_start().len();
        match values.next() {
            None => return Ok(pieces),
            Some(Ok(value)) => match serde_json::from_str::<Vec<&RawValue>>(value.get()) {
                Ok(list) => pieces.extend(list.into_iter().map(RawValue::get)),
                Err(_) => pieces.push(value.get()),
            },
            Some(Err(error)) => {
                // An unclosed action shows only on the next line; blame its own if the next is a whole action.
                let first_line = text[..start].matches('\n').count() + 1;
                let noticed_on = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
                let runs_on = error.line() > first_line
                    && noticed_on.starts_with('{')
                    && text[start..].starts_with('{');
                if runs_on || error.is_eof() {
                    let cause = "this is not valid JSON: a bracket, brace or quote is not closed".into();
                    return Err(ScriptError { line: first_line, cause });
                }
                return Err(syntax_error(&error, error.line()));
            }
        }
    }
}

fn syntax_error(error: &serde_json::Error, line: usize) -> ScriptError {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    ScriptError { line, cause: format!("this is not valid JSON: {cause} at column {}", error.column()) }
}
