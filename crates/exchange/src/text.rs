//! What the text formats share: lines of text, and errors that name one.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use highground_map::decode_text;

use crate::error::Cause;

const HEAD_BYTES: u64 = 1024;
const MAX_QUOTED_LETTERS: usize = 40;

/// A line that is not blank, without the space around it.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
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

pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().zip(1..).map(|(text, number)| Line { number, text: text.trim() });
    lines.filter(|line| !line.text.is_empty())
}

/// Short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_LETTERS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The first bytes of a file, and the file to read on from.
pub(crate) fn head(path: &Path) -> std::io::Result<(Vec<u8>, File)> {
    let (mut bytes, file) = (Vec::new(), File::open(path)?);
    (&file).take(HEAD_BYTES).read_to_end(&mut bytes)?;
    Ok((bytes, file))
}

/// The letters among a file's first bytes, in lower case. They read the same in every encoding.
pub(crate) fn letters(head: &[u8]) -> Vec<u8> {
    head.iter().filter(|byte| byte.is_ascii_alphabetic()).map(u8::to_ascii_lowercase).collect()
}

/// What follows the last dot of a file's name, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The text of a file. `check_start` sees its first lines, and can refuse it before the rest is read.
pub(crate) fn read(
    path: &Path,
    max_bytes: u64,
    check_start: impl FnOnce(&str) -> Result<(), Cause>,
) -> Result<String, Cause> {
    let (mut bytes, file) = head(path)?;
    if let Some((whole_lines, _)) = decode_text(&bytes).unwrap_or_default().rsplit_once('\n') {
        check_start(whole_lines)?;
    }
    let stated = file.metadata()?.len();
    if stated > max_bytes || file.take(max_bytes).read_to_end(&mut bytes)? as u64 == max_bytes {
        return Err(format!("it is past the limit of {} MiB", max_bytes >> 20).into());
    }
    decode_text(&bytes).map_err(|line| format!("line {line}: this is not UTF-8 or UTF-16 text").into())
}
