//! `war3map.w3i`, as far as the map's title, author and description, and `war3map.wts`, which holds their texts.

use super::bytes::Bytes;
use crate::error::Cause;

const MAX_TEXT_BYTES: usize = 8192;

#[derive(Default)]
pub(crate) struct Description {
    pub name: String,
    pub author: String,
    pub about: String,
}

impl Description {
    pub(crate) fn parse(bytes: &[u8], strings: &[u8]) -> Result<Self, Cause> {
        let mut bytes = Bytes::new(bytes);
        let _saves_and_versions = match bytes.u32()? {
            ..16 => bytes.take(0)?,
            16..27 => bytes.take(8)?,
            27.. => bytes.take(24)?,
        };
        let strings = String::from_utf8_lossy(strings);
        let mut text = || bytes.text().map(|text| plain(&looked_up(text, &strings)));
        Ok(Self { name: text()?, author: text()?, about: text()? })
    }
}

/// `TRIGSTR_007` stands for the lines between the braces after `STRING 7`.
fn looked_up(text: String, strings: &str) -> String {
    let Some(wanted) = text.strip_prefix("TRIGSTR_") else { return text };
    let number = |digits: &str| digits.trim().parse::<u32>().ok();
    let is_heading =
        |line: &str| line.strip_prefix("STRING").is_some_and(|own| number(own) == number(wanted));
    let entry = strings.trim_start_matches('\u{feff}').lines().skip_while(|line| !is_heading(line));
    let body = entry.skip_while(|line| line.trim() != "{").skip(1).take_while(|line| line.trim() != "}");
    body.collect::<Vec<_>>().join("\n")
}

/// Without the game's marks: `|cAARRGGBB` and `|r` for colour, and `|n` for a new line.
fn plain(text: &str) -> String {
    let mut pieces = text[..text.floor_char_boundary(MAX_TEXT_BYTES)].split('|');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (mark, rest) = match piece.as_bytes() {
            [b'c' | b'C', color @ ..] if color.len() >= 8 && color[..8].iter().all(u8::is_ascii_hexdigit) => {
                ("", &piece[9..])
            }
            [b'r' | b'R', ..] => ("", &piece[1..]),
            [b'n' | b'N', ..] => ("\n", &piece[1..]),
            _ => ("|", piece),
        };
        plain.extend([mark, rest]);
    }
    plain.trim().replace(|letter: char| letter.is_control() && letter != '\n', " ")
}
