//! The left panel while selecting: the handles, snapping, and what can be done to the selection.

use bevy_egui::egui::{Button, RichText, Ui, vec2};
use egui_phosphor::regular as icons;

use crate::commands::Command;
use crate::session::Session;
use crate::session::selection::handles::Purpose;
use crate::session::selection::handles::{SNAP_DEGREES, SNAP_METRES};
use crate::ui::{theme, widgets};

const ACTIONS: [&str; 10] = [
    "select.copy",
    "select.paste",
    "select.duplicate",
    "select.delete",
    "select.quarter-turn",
    "select.ground",
    "select.copy-transform",
    "select.paste-transform",
    "select.lock",
    "select.all",
];

pub(in crate::ui) fn show(ui: &mut Ui, session: &mut Session) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let size = vec2(((ui.available_width() - 6.0) / 3.0).floor(), 42.0);
        for command in ["select.move", "select.turn", "select.scale"].map(Command::named) {
            let tile =
                widgets::tile(ui, size, (command.icon, command.label), command.is_on(session), theme::CARD);
            let keys = command.keys_text(&session.settings);
            if widgets::tooltip(tile, (command.label, &keys), command.help, None).clicked() {
                command.run(session);
            }
        }
    });
    widgets::card(ui, |ui| about(ui, session));
    widgets::card(ui, |ui| handles(ui, session));
    widgets::card(ui, |ui| actions(ui, session));
}

fn about(ui: &mut Ui, session: &mut Session) {
    widgets::heading(ui, "Select", |ui| {
        widgets::command_as(ui, session, Command::named("help.open"), widgets::small_icon(icons::QUESTION));
    });
    let handles = match session.selection.handles.purpose {
        Purpose::Move => "Drag an arrow or the object itself to move it.",
        Purpose::Turn => "Drag the ring to turn what is selected.",
        Purpose::Scale => "Drag the middle knob to scale, or another to stretch.",
    };
    let text = format!("Click an object, or drag a box. Shift or Ctrl adds and takes away. {handles}");
    ui.label(RichText::new(text).size(11.5).color(theme::FAINT));
}

fn handles(ui: &mut Ui, session: &mut Session) {
    widgets::heading(ui, "Handles", |_| {});
    let keys = Command::named("select.local").keys_text(&session.settings);
    let [world, local] = ["The arrows point east, up and south.", "The arrows turn with the object."]
        .map(|tip| if keys.is_empty() { tip.into() } else { format!("{tip} {keys} switches.") });
    let choices = [(false, "World axes", world.as_str()), (true, "Local axes", local.as_str())];
    widgets::segments(ui, &mut session.selection.handles.is_local, &choices);
    ui.horizontal(|ui| {
        widgets::command_button(ui, session, "select.snap");
        let options = &mut session.selection.handles;
        let refusal = (!options.snaps).then_some("Snapping is off");
        let fields = [
            (
                widgets::number(&mut options.metres, SNAP_METRES).suffix(" m"),
                "The step of a move or a new size.",
            ),
            (
                widgets::number(&mut options.degrees, SNAP_DEGREES).suffix("°").speed(0.5),
                "The step of a turn.",
            ),
        ];
        for (field, tip) in fields {
            widgets::tooltip(ui.add_enabled(refusal.is_none(), field), ("", ""), tip, refusal);
        }
    });
}

fn actions(ui: &mut Ui, session: &mut Session) {
    let chosen = &session.selection.chosen;
    let title =
        if chosen.ids.is_empty() { "Nothing selected".into() } else { chosen.counted() + " selected" };
    widgets::heading(ui, &title, |ui| {
        let command = Command::named("panel.properties");
        widgets::command_as(ui, session, command, widgets::small_icon(command.icon));
    });
    let size = vec2(((ui.available_width() - 4.0) / 2.0).floor(), 24.0);
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    ui.spacing_mut().button_padding.x = 4.0;
    for pair in ACTIONS.chunks(2) {
        ui.horizontal(|ui| {
            for command in pair.iter().map(|id| Command::named(id)) {
                let label = if command.is_on(session) { "Unlock" } else { command.label };
                let text = RichText::new(format!("{}  {label}", command.icon)).size(11.5);
                widgets::command_as(
                    ui,
                    session,
                    command,
                    Button::new(text).right_text("").gap(0.0).min_size(size),
                );
            }
        });
    }
}
