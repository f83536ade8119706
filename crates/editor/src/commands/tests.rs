use std::collections::BTreeSet;

use bevy_egui::egui::Key;

use super::Command;
use super::shortcut::Shortcut;
use crate::session::pointer::Modifiers;
use crate::testing::{Editor, flat};

#[test]
fn every_command_has_an_id_of_its_own_a_tip_and_keys_that_exist() {
    let mut ids = BTreeSet::new();
    for (_, command) in Command::all() {
        assert!(ids.insert(command.id), "{} comes twice", command.id);
        assert!(command.help.ends_with('.'), "{}", command.id);
        assert_eq!(command.usual_shortcuts().len(), command.usual_keys.len(), "{}", command.id);
    }
}

#[test]
fn on_a_new_map_no_key_has_two_commands_that_can_run() {
    let (editor, mut taken) = (Editor::on(flat()), BTreeSet::new());
    for (_, command) in Command::all().filter(|(_, command)| command.refusal(&editor.session).is_none()) {
        assert!(command.usual_shortcuts().iter().all(|key| taken.insert(key.to_string())), "{}", command.id);
    }
}

#[test]
fn every_key_reads_back_as_it_is_written_in_any_letter_case() {
    for &key in Key::ALL {
        let shortcut = Shortcut { modifiers: Modifiers { ctrl: true, shift: true, alt: false }, key };
        for text in [shortcut.to_string(), shortcut.to_string().to_uppercase().replace("+", " + ")] {
            assert_eq!(Shortcut::parse(&text), Some(shortcut), "{text}");
        }
    }
}

#[test]
fn the_finder_runs_tools_and_commands_by_a_few_letters() {
    let mut editor = Editor::on(flat());
    editor.key("Ctrl+P").write("finished r").key("Enter");
    assert_eq!(editor.session.palette.tool, "cliff.stair");
    editor.key("Ctrl+P").write("top-d").key("Enter");
    assert_eq!(editor.session.navigation.camera.pitch, 90.0);
    assert!(editor.key("Ctrl+P").write("zebra").shows("Nothing is called that"));
    assert!(editor.key("Esc").session.dialogs.is_empty());
}

#[test]
fn a_key_can_be_given_to_another_command_and_all_can_be_reset() {
    let mut editor = Editor::on(flat());
    editor.key("Ctrl+,").click("Search by name or key").write("top-down").click("Ctrl+T").key("2");
    assert!(editor.shows("taken from Cliffs"));
    editor.click("Done").key("Ctrl+T");
    assert_eq!(editor.session.navigation.camera.pitch, 55.0);
    editor.key("2");
    assert_eq!((editor.session.navigation.camera.pitch, editor.session.palette.tool), (90.0, "height.raise"));
    editor.key("Ctrl+,").click("Reset all").click("Done").key("2");
    assert_eq!(editor.session.palette.tool, "cliff.raise");
}
