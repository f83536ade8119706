//! A manifest as people really save and type it.

use crate::decode_text;

/// As [`decode_text`]. A zero byte is an error too, since it means UTF-16 without its byte order mark.
pub(super) fn decode(bytes: &[u8]) -> Result<String, usize> {
    let text = decode_text(bytes)?;
    let with_zero = text.lines().position(|line| line.contains('\0'));
    with_zero.map_or(Ok(text), |line| Err(line + 1))
}

/// Turns the backslashes of `"textures\rock.png"` round, since TOML would take them for escapes.
pub(super) fn with_forward_slashes(text: &str) -> String {
    let mut fixed = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let mut is_comment = false;
        for (index, piece) in line.split_inclusive('"').enumerate() {
            let is_quoted = index % 2 == 1;
            is_comment |= !is_quoted && piece.contains('#');
            if is_quoted && !is_comment && names_a_file(piece.trim_end_matches('"')) {
                fixed.extend(piece.char_indices().map(|(at, letter)| match letter {
                    '\\' if piece[..at].ends_with('\\') || !is_unicode_escape(&piece[at..]) => '/',
                    other => other,
                }));
            } else {
                fixed.push_str(piece);
            }
        }
    }
    fixed
}

fn names_a_file(text: &str) -> bool {
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    (3..=4).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
}

fn is_unicode_escape(text: &str) -> bool {
    let digits = text.strip_prefix("\\u").and_then(|rest| rest.get(..4));
    digits.is_some_and(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
}
