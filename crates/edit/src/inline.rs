//! Files inside an action's JSON, as `data:` URLs, so that an action means the same on any machine.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::EditError;

pub(crate) fn is_inline(text: &str) -> bool {
    text.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

pub(crate) fn write(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

/// Decodes the value of the action's `key`.
pub(crate) fn read<T>(key: &str, url: &str, decode: fn(&[u8]) -> Result<T, EditError>) -> Result<T, String> {
    let (_, text) = url.split_once(',').filter(|_| is_inline(url)).ok_or_else(|| {
        format!("{key} must be a data: URL here; only a script in a folder can name a file")
    })?;
    let bytes = BASE64_STANDARD.decode(text).map_err(|error| format!("{key} is not base64: {error}"))?;
    decode(&bytes).map_err(|error| format!("{key}: {error}"))
}
