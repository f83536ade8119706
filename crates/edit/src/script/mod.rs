//! Scripts: JSON Lines of actions, or a JSON array of them.

mod files;
mod unique_keys;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use highground_map::decode_text;
use serde_json::value::RawValue;

use self::files::{Files, StampFile};
use self::unique_keys::repeated_key;
use crate::{Action, Document, EditError, Note, Progress, Stamp};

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

/// What came of a script.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptOutcome {
    /// What its tools had to say.
    pub notes: Vec<ScriptNote>,
    /// The stamps that it copied to files. Writing them is left to the caller.
    pub stamps: BTreeMap<PathBuf, Stamp>,
}

/// A list of actions, read from text. Blank lines, and lines that start with `#` or `//`, are skipped.
///
/// ```
/// use highground_edit::{Document, Script};
/// use highground_map::{Layout, Map};
///
/// let script = Script::parse(
///     r#"{"tool": "cliff.raise", "at": [30, 30], "brush": {"radius": 10}}
///        {"tool": "marker.start", "at": [30, 30]}"#,
/// )?;
/// let mut document = Document::new(Map::new(Layout::new(32, 32))?);
/// script.run(&mut document)?;
/// assert_eq!((document.steps_done(), document.map().objects().starts().count()), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    actions: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
struct Line {
    number: usize,
    action: Action,
    stamp_file: Option<StampFile>,
}

impl Script {
    /// Reads the bytes of a script. It opens no file, so a script that names one is refused.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self, ScriptError> {
        Self::read(bytes.as_ref(), Files::new(None))
    }

    /// Reads the bytes of a script, and the pictures and stamps that it names relative to `folder`.
    pub fn parse_in(bytes: impl AsRef<[u8]>, folder: impl AsRef<Path>) -> Result<Self, ScriptError> {
        Self::read(bytes.as_ref(), Files::new(Some(folder.as_ref())))
    }

    fn read(bytes: &[u8], mut files: Files) -> Result<Self, ScriptError> {
        let text = decode_text(bytes).map_err(|line| ScriptError {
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
            let (action, stamp_file) = files.action(json).map_err(|error| refusal(line, &error))?;
            actions.push(Line { number: line, action, stamp_file });
        }
        Ok(Self { actions })
    }

    /// Its actions, in order.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = &Action> {
        self.actions.iter().map(|line| &line.action)
    }

    /// Runs all its actions, each a step of its own, or after an error none of them.
    pub fn run(&self, document: &mut Document) -> Result<Vec<ScriptNote>, ScriptError> {
        Ok(self.run_watched(document, &Progress::default())?.notes)
    }

    /// [`Script::run`], which reports to `progress` and can be cancelled through it.
    pub fn run_watched(
        &self,
        document: &mut Document,
        progress: &Progress,
    ) -> Result<ScriptOutcome, ScriptError> {
        document.all_or_none(|document| {
            let mut outcome = ScriptOutcome::default();
            for (index, line) in self.actions.iter().enumerate() {
                let progress = progress.part(index, self.actions.len());
                line.run(document, &progress, &mut outcome).map_err(|error| refusal(line.number, &error))?;
            }
            Ok(outcome)
        })
    }
}

impl Line {
    fn run(
        &self,
        document: &mut Document,
        progress: &Progress,
        so_far: &mut ScriptOutcome,
    ) -> Result<(), EditError> {
        let mut action = self.action.clone();
        if let Some(StampFile::ReadBack(path)) = &self.stamp_file {
            action.stamp = so_far.stamps.get(path).cloned();
        }
        let mut outcome = document.apply_watched(&action, progress)?;
        if let (Some(StampFile::Write(path)), Some(stamp)) = (&self.stamp_file, document.clipboard()) {
            so_far.stamps.insert(path.clone(), stamp.clone());
        }
        if !outcome.changed && outcome.notes.is_empty() {
            outcome.notes.push(Note::warning(format!("{} changed nothing", action.tool)));
        }
        so_far.notes.extend(outcome.notes.into_iter().map(|note| ScriptNote { line: self.number, note }));
        Ok(())
    }
}

fn refusal(line: usize, error: &EditError) -> ScriptError {
    ScriptError { line, cause: error.to_string() }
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
