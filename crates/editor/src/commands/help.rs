//! Commands that explain the editor.

use egui_phosphor::regular as icons;

use super::Command;
use crate::session::palette::Mode;
use crate::ui::finder::Finder;
use crate::ui::help::Topic;

pub(super) const HELP: &[Command] = &[
    Command::new(
        "help.open",
        icons::QUESTION,
        "Help",
        "Opens the manual at what you are doing, or closes it.",
        |session| {
            let topic = match session.palette.mode() {
                _ if session.maps.shows_start_screen => Topic::Page("editor.md"),
                Mode::Tool => Topic::Tool(session.palette.tool),
                Mode::Select => Topic::Page("selection.md"),
                Mode::Probe(_) => Topic::Page("checking.md"),
            };
            session.help = session.help.is_none().then_some(topic);
        },
    )
    .keys(&["F1"]),
    Command::new(
        "help.tutorial",
        icons::GRADUATION_CAP,
        "Tutorial",
        "A map for two players in ten minutes.",
        |session| session.help = Some(Topic::Page("tutorial.md")),
    ),
    Command::new(
        "help.controls",
        icons::MOUSE,
        "Mouse and keys",
        "What the buttons, the wheel and the keys do.",
        |session| session.help = Some(Topic::Page("editor.md")),
    ),
    Command::new(
        "help.find",
        icons::MAGNIFYING_GLASS,
        "Find a command…",
        "Runs any command or tool by its name.",
        |session| session.open_dialog(Finder::default()),
    )
    .keys(&["Ctrl+P"]),
];
