//! A key with its modifiers, and how that is written.

use std::fmt;

use bevy_egui::egui::Key;

use crate::session::pointer::Modifiers;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shortcut {
    pub(crate) modifiers: Modifiers,
    pub(crate) key: Key,
}

impl Shortcut {
    /// Reads `Ctrl+Shift+Z`, in any letter case and with any spaces.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut parts = text.rsplit('+').map(str::trim);
        let name = parts.next()?;
        let is_named =
            |key: &Key| [key.name(), name_of(*key)].iter().any(|known| known.eq_ignore_ascii_case(name));
        let key = Key::from_name(name).or_else(|| Key::ALL.iter().copied().find(is_named))?;
        let mut modifiers = Modifiers::default();
        for part in parts {
            match part.to_ascii_lowercase().as_str() {
                "ctrl" | "cmd" => modifiers.ctrl = true,
                "shift" => modifiers.shift = true,
                "alt" => modifiers.alt = true,
                _ => return None,
            }
        }
        Some(Self { modifiers, key })
    }
}

fn name_of(key: Key) -> &'static str {
    match key.symbol_or_name() {
        _ if key == Key::Escape => "Esc",
        _ if key == Key::Minus => "-",
        symbol if symbol.is_ascii() && key != Key::Plus => symbol,
        _ => key.name(),
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Modifiers { ctrl, shift, alt } = self.modifiers;
        for (_, name) in
            [(ctrl, "Ctrl"), (alt, "Alt"), (shift, "Shift")].into_iter().filter(|(is_held, _)| *is_held)
        {
            write!(f, "{name}+")?;
        }
        f.write_str(name_of(self.key))
    }
}
