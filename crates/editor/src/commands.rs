//! What menus and keys can ask for.

use crate::session::{Dialog, Leave, NewMap, Session};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    New,
    Open,
    Save,
    SaveAs,
    Quit,
    Undo,
    Redo,
    TogglePathing,
    FrameMap,
}

/// A letter, with the modifiers that must be held. Ctrl stands for Cmd too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shortcut {
    pub(crate) ctrl: bool,
    pub(crate) shift: bool,
    pub(crate) letter: char,
}

const fn key(ctrl: bool, shift: bool, letter: char) -> Shortcut {
    Shortcut { ctrl, shift, letter }
}

const SHORTCUTS: [(Shortcut, Command); 10] = [
    (key(true, false, 'N'), Command::New),
    (key(true, false, 'O'), Command::Open),
    (key(true, false, 'S'), Command::Save),
    (key(true, true, 'S'), Command::SaveAs),
    (key(true, false, 'Q'), Command::Quit),
    (key(true, false, 'Z'), Command::Undo),
    (key(true, false, 'Y'), Command::Redo),
    (key(true, true, 'Z'), Command::Redo),
    (key(false, false, 'P'), Command::TogglePathing),
    (key(false, false, 'F'), Command::FrameMap),
];

impl Command {
    pub(crate) fn for_shortcut(pressed: Shortcut) -> Option<Self> {
        SHORTCUTS.iter().find(|(shortcut, _)| *shortcut == pressed).map(|(_, command)| *command)
    }

    pub(crate) fn shortcut_text(self) -> String {
        let text = |&(Shortcut { ctrl, shift, letter }, _): &(Shortcut, _)| {
            format!("{}{}{letter}", if ctrl { "Ctrl+" } else { "" }, if shift { "Shift+" } else { "" })
        };
        SHORTCUTS.iter().find(|(_, command)| *command == self).map(text).unwrap_or_default()
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::New => "New map…",
            Self::Open => "Open…",
            Self::Save => "Save",
            Self::SaveAs => "Save as…",
            Self::Quit => "Quit",
            Self::Undo => "Undo",
            Self::Redo => "Redo",
            Self::TogglePathing => "Pathing overlay",
            Self::FrameMap => "Show the whole map",
        }
    }

    pub(crate) fn run(self, session: &mut Session) {
        match self {
            Self::New => session.open_dialog(Dialog::NewMap(NewMap::default())),
            Self::Open => session.open_dialog(Dialog::Open),
            Self::Save => session.save(),
            Self::SaveAs => session.open_dialog(Dialog::SaveAs),
            Self::Quit => session.leave(Leave::Quit),
            Self::Undo => session.undo(),
            Self::Redo => session.redo(),
            Self::TogglePathing => session.shows_pathing ^= true,
            Self::FrameMap => session.wants_framing = true,
        }
    }
}
