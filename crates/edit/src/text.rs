//! Wording for messages.

/// Such as `1 cell` or `3 cells`.
pub(crate) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
