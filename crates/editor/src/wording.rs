//! Numbers, ids and lists, as the user reads them.

/// With commas between the thousands.
pub(crate) fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// For names from schemas and messages from libraries, which start in lower case.
pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `town-hall` as `Town hall`.
pub(crate) fn in_words(id: &str) -> String {
    capitalized(&id.replace(['-', '_'], " "))
}

/// As in "1, 2 and 3".
pub(crate) fn listed(items: impl Iterator<Item = String>) -> String {
    match &Vec::from_iter(items)[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        all => all.concat(),
    }
}
