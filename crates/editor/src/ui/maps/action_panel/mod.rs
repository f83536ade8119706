//! The settings of a whole-map action. They take the place of the tools, so that the preview has all of the view.

mod environment;
mod forms;
mod values;

use bevy_egui::egui::{
    self, Align, Align2, Button, Id, Key, Layout, Modifiers, Order, ProgressBar, RichText, Ui, vec2,
};
use egui_phosphor::regular as icons;
use highground::edit::ToolInfo;

use crate::session::Session;
use crate::session::maps::trial::{Trial, Verdict};
use crate::ui::help::Topic;
use crate::ui::{theme, tool_panel, widgets};
use crate::wording::capitalized;

pub(crate) fn show(ui: &mut Ui, session: &mut Session) {
    let registry = session.document.registry().clone();
    let open = session.maps.trials.open.as_ref();
    let Some(tool) = open.and_then(|trial| registry.find(trial.tool).ok()) else { return };
    let is_free = session.dialogs.is_empty()
        && ui.memory(|memory| memory.focused().is_none())
        && !egui::Popup::is_any_open(ui.ctx());
    let is_entered = is_free && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    let frame = theme::panel_frame(0).inner_margin(0);
    egui::Panel::left("tools").exact_size(280.0).resizable(false).frame(frame).show(ui, |ui| {
        let foot = egui::Panel::bottom("apply").resizable(false).frame(theme::panel_frame(8));
        foot.show(ui, |ui| buttons(ui, session, is_entered));
        egui::ScrollArea::vertical().id_salt(tool.id).auto_shrink(false).show(ui, |ui| {
            theme::panel_frame(8).show(ui, |ui| ui.push_id(tool.id, |ui| settings(ui, session, tool)));
        });
    });
}

fn settings(ui: &mut Ui, session: &mut Session, tool: &ToolInfo) {
    let present = session.present_settings(tool.id);
    let Some(trial) = &mut session.maps.trials.open else { return };
    ui.horizontal(|ui| {
        ui.label(RichText::new(theme::icon_of(tool.id)).size(20.0).color(theme::ACCENT));
        ui.heading(tool.name);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if widgets::press(ui, widgets::small_icon(icons::QUESTION), "All about these settings.", None) {
                session.help = Some(Topic::Tool(tool.id));
            }
            let reset = widgets::small_icon(icons::ARROW_COUNTER_CLOCKWISE);
            let refusal = trial.settings.is_empty().then_some("Nothing has been changed");
            if widgets::press(ui, reset, "Puts the settings back.", refusal) {
                trial.settings.clear();
            }
        });
    });
    ui.label(RichText::new(tool_panel::description(tool)).size(11.5).color(theme::FAINT));
    ui.add_space(2.0);
    forms::show(ui, tool, trial, &present, &session.document);
}

/// For the tools whose own descriptions are written for scripts.
pub(crate) fn summary(tool: &str) -> Option<&'static str> {
    Some(match tool {
        "map.info" => "The map's properties: its name, author, players, symmetry and border.",
        "map.environment" => "The season, the light and the weather.",
        "map.rules" => "How pathing follows from the ground. Red cannot be walked on, nor amber built on.",
        "map.symmetrize" => "Copies one part of the map over the others.",
        "map.generate" => "Designs a fair map in place of all that is there.",
        _ => return None,
    })
}

fn buttons(ui: &mut Ui, session: &mut Session, is_entered: bool) {
    let Some(trial) = &session.maps.trials.open else { return };
    let refusal = outcome(ui, trial);
    let (mut is_applied, mut is_cancelled) = (is_entered && refusal.is_none(), false);
    let size = vec2(ui.available_width(), widgets::LARGE_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let mut press = |button: Button, title, tip, refusal: Option<&str>| {
            widgets::tooltip(ui.add_enabled(refusal.is_none(), button), title, tip, refusal).clicked()
        };
        let tip = "Changes the map, as one step that can be undone.";
        is_applied |= press(widgets::primary("Apply"), ("Apply", "Enter"), tip, refusal.as_deref());
        is_cancelled =
            press(widgets::secondary("Cancel"), ("Cancel", "Esc"), "Leaves the map as it is.", None);
    });
    if is_applied {
        session.apply_trial();
    } else if is_cancelled {
        session.cancel_trial();
    }
}

/// What the tool has to say. Gives the reason if it refuses.
fn outcome(ui: &mut Ui, trial: &Trial) -> Option<String> {
    match trial.verdict() {
        Verdict::Refused(cause) => {
            let cause = capitalized(&cause.replace(trial.tool, "this"));
            ui.colored_label(theme::WARNING, &cause);
            return Some(cause);
        }
        Verdict::Changed(notes) => {
            for note in notes {
                let color = if note.is_warning { theme::WARNING } else { theme::FAINT };
                ui.colored_label(color, capitalized(&note.text.replace("fell off", "will fall off")));
            }
        }
        Verdict::Working(_) | Verdict::Unchanged => {}
    }
    None
}

/// Says over the view that it shows a preview, and how far that has come.
pub(super) fn banner(ui: &Ui, session: &Session) {
    let Some(trial) = &session.maps.trials.open else { return };
    let view = session.navigation.view;
    let area = egui::Area::new(Id::new("preview")).order(Order::Background).interactable(false);
    area.pivot(Align2::CENTER_TOP).fixed_pos([view.center().x, view.min.y + 48.0]).show(ui.ctx(), |ui| {
        theme::floating_frame().inner_margin(egui::Margin::symmetric(10, 4)).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.label(theme::bold(format!("{}  Preview", icons::EYE)).color(theme::ACCENT));
                match trial.verdict() {
                    Verdict::Working(done) if !trial.is_plain() => ui.add(
                        ProgressBar::new(done).desired_width(200.0).desired_height(6.0).fill(theme::ACCENT),
                    ),
                    Verdict::Refused(_) => ui.label("These settings do not work on this map"),
                    Verdict::Unchanged => ui.label("These settings change nothing"),
                    _ => ui.label("Apply or cancel it to go on editing"),
                }
            });
        });
    });
}
