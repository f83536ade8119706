//! How findings name things.

use highground_map::{ContentPack, Object, ObjectKind};

/// A user's text in quotes, with control characters spelled out, and cut short if it would flood the message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(64) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// People count players from 1, and so do the editor's badges.
pub(super) fn ordinal(player: u8) -> u16 {
    u16::from(player) + 1
}

/// Such as `tree "oak"` or `marker "Gate"`.
pub(super) fn describe(object: &Object) -> String {
    match &object.kind {
        ObjectKind::Tree(tree) => format!("tree {}", quoted(&tree.prototype)),
        ObjectKind::Decor(decor) => format!("decor {}", quoted(&decor.prototype)),
        ObjectKind::Start(start) => format!("start of player {}", ordinal(start.player)),
        ObjectKind::Marker(marker) if matches!(marker.kind.as_str(), "base" | "resource") => {
            format!("{} {}", marker.kind, quoted(&marker.name))
        }
        ObjectKind::Marker(marker) => format!("marker {}", quoted(&marker.name)),
        ObjectKind::Region(region) => format!("region {}", quoted(&region.name)),
        ObjectKind::Road(_) => "road".into(),
        _ => "object".into(),
    }
}

/// Such as `a`, `a and b` or `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// Such as `the content pack "builtin"`.
pub(super) fn the_pack(pack: &ContentPack) -> String {
    format!("the content pack {}", quoted(&pack.id))
}
