//! Text files as people really save them.

/// The text of a file in UTF-8 or UTF-16, without its byte order mark and with `\n` for every line ending.
///
/// The error is the number of the first line that is neither.
#[doc(hidden)]
pub fn decode_text(bytes: &[u8]) -> Result<String, usize> {
    let line_after = |text: &str| text.matches('\n').count() + 1;
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (units, odd) = bytes.as_chunks();
        let mut text = String::new();
        for letter in char::decode_utf16(units.iter().copied().map(unit)) {
            text.push(letter.map_err(|_| line_after(&text))?);
        }
        if odd.is_empty() { Ok(text) } else { Err(line_after(&text)) }
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => std::str::from_utf8(bytes)
            .map_err(|error| line_after(&String::from_utf8_lossy(&bytes[..error.valid_up_to()])))?
            .to_owned(),
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}
