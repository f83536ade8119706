//! The left panel: a category's tools, and cards for the chosen one, its settings, the brush and symmetry.

use bevy_egui::egui::{self, Button, Label, RichText, Ui, vec2};
use egui_phosphor::regular as icons;
use highground::edit::ToolInfo;
use highground::prelude::Symmetry;

use super::help::Topic;
use super::{brush_panel, form, gestures, overlays, selection, theme, widgets};
use crate::commands::Command;
use crate::session::Session;
use crate::session::palette::Mode;
use crate::wording::capitalized;

/// Two lines, so that the cards under the status stay put as it changes.
const STATUS_HEIGHT: f32 = 34.0;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let frame = theme::panel_frame(0).inner_margin(0);
    egui::Panel::left("tools").exact_size(280.0).resizable(false).frame(frame).show(ui, |ui| {
        egui::Panel::bottom("symmetry").frame(theme::panel_frame(7)).show(ui, |ui| symmetry(ui, session));
        egui::ScrollArea::vertical().id_salt(session.palette.tool).auto_shrink(false).show(ui, |ui| {
            theme::panel_frame(8).show(ui, |ui| match session.palette.mode() {
                Mode::Tool => tool_cards(ui, session),
                Mode::Select => selection::tool_card(ui, session),
                Mode::Probe(_) => overlays::probe_card(ui, session),
            });
        });
    });
}

fn tool_cards(ui: &mut Ui, session: &mut Session) {
    let registry = session.document.registry().clone();
    let Ok(tool) = registry.find(session.palette.tool) else { return };
    let tools = session.palette.tools_of(&registry, tool.category);
    if tools.len() > 1 {
        tool_buttons(ui, session, &tools);
    }
    if session.palette.tool != tool.id {
        return ui.ctx().request_repaint();
    }
    widgets::card(ui, |ui| about(ui, session, tool));
    gestures::tool_card(ui, session);
    ui.push_id(tool.id, |ui| settings(ui, session, tool));
    if brush_panel::is_used_by(tool) {
        widgets::card(ui, |ui| brush_panel::show(ui, session));
    }
}

fn tool_buttons(ui: &mut Ui, session: &mut Session, tools: &[&ToolInfo]) {
    let widest = tools.iter().map(|tool| tool.name.chars().count()).max().unwrap_or(0);
    let columns = match tools.len() {
        count if count.is_multiple_of(4) && widest <= 10 => 4.0,
        2 | 4 => 2.0,
        _ => 3.0,
    };
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        let size = vec2(((ui.available_width() + 3.0) / columns - 3.0).floor(), 42.0);
        for tool in tools {
            let tile = widgets::tile(
                ui,
                size,
                (theme::icon_of(tool.id), tool.name),
                tool.id == session.palette.tool,
                theme::CARD,
            );
            if widgets::tooltip(tile, (tool.name, ""), &description(tool), None).clicked() {
                session.palette.choose(tool.id);
            }
        }
    });
}

/// In the editor's words rather than a script's.
pub(super) fn description(tool: &ToolInfo) -> String {
    let own = super::maps::action_panel::summary(tool.id);
    let text = own.or(tool.description.split(" In a script").next()).unwrap_or_default();
    text.replace("Inverted,", "With Shift").replace('`', "").replace('\n', " ")
}

fn about(ui: &mut Ui, session: &mut Session, tool: &ToolInfo) {
    widgets::heading(ui, tool.name, |ui| {
        let keys = Command::named("help.open").keys_text(&session.settings);
        let button = ui.add(widgets::small_icon(icons::QUESTION));
        if widgets::tooltip(button, ("Help", &keys), "All about this tool and its settings.", None).clicked()
        {
            session.help = Some(Topic::Tool(tool.id));
        }
    });
    let hint = session.tool_hint().filter(|_| session.pointer.hover.is_some());
    ui.label(RichText::new(description(tool)).size(11.5).color(theme::FAINT));
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), STATUS_HEIGHT), egui::Sense::hover());
    ui.painter().rect_filled(area, 4, theme::WELL);
    let (text, color) = match hint {
        Some(note) => (capitalized(&note.text), if note.is_warning { theme::WARNING } else { theme::TEXT }),
        None => ("Point at the ground for a preview".into(), theme::FAINT),
    };
    let mut job =
        egui::text::LayoutJob::simple(text, egui::FontId::proportional(11.5), color, area.width() - 12.0);
    job.wrap.max_rows = 2;
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(area.left_center() + vec2(6.0, -galley.size().y / 2.0), galley, color);
}

fn settings(ui: &mut Ui, session: &mut Session, tool: &ToolInfo) {
    let schema = form::for_panel(tool, &session.document);
    if schema["properties"].as_object().is_none_or(|settings| settings.is_empty()) {
        return;
    }
    widgets::card(ui, |ui| {
        let settings = session.palette.settings_mut();
        widgets::heading(ui, "Settings", |ui| {
            let refusal = settings.is_empty().then_some("They are at their defaults");
            let reset = widgets::small_icon(icons::ARROW_COUNTER_CLOCKWISE);
            if widgets::press(ui, reset, "Puts this tool's settings back to their defaults.", refusal) {
                settings.clear();
            }
        });
        form::show(ui, (&schema, &Default::default()), settings, &session.document);
    });
}

fn symmetry(ui: &mut Ui, session: &mut Session) {
    let declared = session.document.map().info().symmetry;
    ui.horizontal(|ui| {
        ui.label(theme::bold("Symmetry"));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let tip = "Sets the map's own symmetry, and moves its centre.";
            if widgets::press(ui, widgets::small_icon(icons::CROSSHAIR), tip, None) {
                session.open_map_action("map.info");
            }
            symmetry_picker(ui, &mut session.palette.symmetry);
        });
    });
    if session.palette.symmetry != declared && declared != Symmetry::None {
        ui.horizontal(|ui| {
            let tip = format!("Edits with the map's own symmetry again: {}.", symmetry_name(declared));
            ui.add(Label::new(RichText::new("Not the map's own symmetry").color(theme::WARNING)));
            if widgets::press(ui, Button::new("Restore"), &tip, None) {
                session.palette.symmetry = declared;
            }
        });
    }
}

pub(super) fn symmetry_name(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::None => "None",
        Symmetry::MirrorX => "Mirror west to east",
        Symmetry::MirrorZ => "Mirror north to south",
        Symmetry::MirrorXz => "Mirror both ways",
        Symmetry::MirrorDiagonal => "Mirror, diagonal",
        Symmetry::MirrorAntidiagonal => "Mirror, other diagonal",
        Symmetry::Rotate2 => "Rotate, 2 players",
        Symmetry::Rotate3 => "Rotate, 3 players",
        Symmetry::Rotate4 => "Rotate, 4 players",
        Symmetry::Rotate6 => "Rotate, 6 players",
        Symmetry::Rotate8 => "Rotate, 8 players",
        other => other.name(),
    }
}

pub(super) fn symmetry_picker(ui: &mut Ui, symmetry: &mut Symmetry) {
    let picker = egui::ComboBox::from_id_salt("symmetry").width(ui.available_width()).height(400.0);
    let picker = picker.selected_text(symmetry_name(*symmetry)).show_ui(ui, |ui| {
        for &mode in Symmetry::ALL {
            ui.selectable_value(symmetry, mode, symmetry_name(mode));
        }
    });
    picker.response.on_hover_text("How every edit is repeated across the map.");
}
