//! What grids and scenarios share: lines of text, and errors that name one.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use highground_map::decode_text;

/// Room for the largest grid in UTF-16.
const MAX_BYTES: u64 = 160 << 20;
const HEAD_BYTES: u64 = 1024;
const MAX_QUOTED_LETTERS: usize = 40;

pub(super) type Cause = Box<dyn std::error::Error>;

/// A line that is not blank, without the space around it.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn error(self, cause: impl Display) -> Cause {
        format!("line {}: {cause}", self.number).into()
    }

    /// One of its words as a number that is whole and not negative.
    pub fn whole(self, what: &str, word: &str) -> Result<u128, Cause> {
        word.parse()
            .map_err(|_| self.error(format!("{what} is {}, not a whole number from 0 up", quoted(word))))
    }
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().zip(1..).map(|(text, number)| Line { number, text: text.trim() });
    lines.filter(|line| !line.text.is_empty())
}

/// Short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_LETTERS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The first bytes of a file, and the file to read on from.
pub(super) fn head(path: &Path) -> std::io::Result<(Vec<u8>, File)> {
    let (mut bytes, file) = (Vec::new(), File::open(path)?);
    (&file).take(HEAD_BYTES).read_to_end(&mut bytes)?;
    Ok((bytes, file))
}

/// The text of a file. `check_start` sees its first lines, and can refuse it before the rest is read.
pub(super) fn read(
    path: &Path,
    check_start: impl FnOnce(&str) -> Result<(), Cause>,
) -> Result<String, Cause> {
    let (mut bytes, file) = head(path)?;
    if let Some((whole_lines, _)) = decode_text(&bytes).unwrap_or_default().rsplit_once('\n') {
        check_start(whole_lines)?;
    }
    let stated = file.metadata()?.len();
    if stated > MAX_BYTES || file.take(MAX_BYTES).read_to_end(&mut bytes)? as u64 == MAX_BYTES {
        return Err(format!("it is past the limit of {} MiB", MAX_BYTES >> 20).into());
    }
    decode_text(&bytes).map_err(|line| format!("line {line}: this is not UTF-8 or UTF-16 text").into())
}
