//! A manifest as people really save and type it.

/// UTF-8 or UTF-16, without its byte order mark and with `\n` for every line ending. The error is a line's number.
pub(super) fn decode(bytes: &[u8]) -> Result<String, usize> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into(),
    };
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    match text.lines().position(|line| line.contains([char::REPLACEMENT_CHARACTER, '\0'])) {
        Some(line) => Err(line + 1),
        None => Ok(text),
    }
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
