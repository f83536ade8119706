//! The controls that all panels are made of, so that they look and behave alike.

use std::cell::Cell;
use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{
    self, Align, Align2, Button, Color32, DragValue, FontId, Frame, Layout, Margin, Response, RichText,
    Sense, TextEdit, Ui, Vec2, vec2,
};
use egui_phosphor::regular as icons;

use super::theme;
use crate::commands::Command;
use crate::session::Session;

pub(super) const LARGE_HEIGHT: f32 = 28.0;
const LABEL_WIDTH: f32 = 80.0;

/// A raised box as wide as its panel.
pub(super) fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(theme::CARD).corner_radius(6).inner_margin(8);
    let filled = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        contents(ui)
    };
    frame.show(ui, filled).inner
}

/// A small heading, with controls of its own at the right, which are laid out from right to left.
pub(super) fn heading(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 18.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.label(theme::bold(title));
            ui.with_layout(Layout::right_to_left(Align::Center), controls);
        },
    );
}

/// A label, and beside it fields that wrap. The tip shows over both, unless a field has one of its own.
pub(super) fn row(ui: &mut Ui, label: &str, tip: &str, fields: impl FnOnce(&mut Ui)) {
    let response = ui
        .horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(LABEL_WIDTH);
                ui.add_space(3.0);
                ui.label(label);
            });
            ui.vertical(|ui| ui.horizontal_wrapped(fields));
        })
        .response;
    // egui counts a row as hovered only where none of its fields is.
    let has_other_tip =
        !response.is_tooltip_open() && egui::Tooltip::seconds_since_last_tooltip(ui.ctx()) == 0.0;
    let is_rested_on = response.contains_pointer() && ui.input(|input| has_come_to_rest(&input.pointer));
    if is_rested_on
        && !has_other_tip
        && !tip.is_empty()
        && !ui.ctx().text_edit_focused()
        && !egui::Popup::is_any_open(ui.ctx())
    {
        let wait =
            ui.style().interaction.tooltip_delay - ui.input(|input| input.pointer.time_since_last_movement());
        if wait <= 0.0 {
            response.show_tooltip_text(tip);
        } else {
            ui.ctx().request_repaint_after_secs(wait);
        }
    }
}

/// Whoever has just clicked a field knows what it is for, and the tip would cover the next row.
fn has_come_to_rest(pointer: &egui::PointerState) -> bool {
    !pointer.any_down() && pointer.time_since_last_movement() < pointer.time_since_last_click()
}

/// A line that unfolds into what is seldom needed.
pub(super) fn more(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let header = egui::CollapsingHeader::new(RichText::new(title).size(11.5).color(theme::FAINT));
    header
        .show_unindented(ui, contents)
        .header_response
        .on_hover_text("Shows or hides what is seldom needed.");
}

/// An icon over its name.
pub(super) fn tile(
    ui: &mut Ui,
    size: Vec2,
    (icon, name): (&str, &str),
    is_selected: bool,
    fill: Color32,
) -> Response {
    let (area, response) = ui.allocate_exact_size(size, Sense::click());
    let (fill, color) = match (is_selected, response.hovered()) {
        (true, _) => (ui.visuals().selection.bg_fill, ui.visuals().selection.stroke.color),
        (false, true) => (ui.visuals().widgets.inactive.weak_bg_fill, theme::TEXT),
        (false, false) => (fill, theme::TEXT.gamma_multiply(0.85)),
    };
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 5, fill);
    painter.text(
        area.center() - vec2(0.0, 7.0),
        Align2::CENTER_CENTER,
        icon,
        FontId::proportional(19.0),
        color,
    );
    painter.text(
        area.center() + vec2(0.0, 11.0),
        Align2::CENTER_CENTER,
        name,
        FontId::proportional(10.5),
        color,
    );
    response
}

/// For the controls of a heading.
pub(super) fn small_icon<'a>(icon: &str) -> Button<'a> {
    Button::new(RichText::new(icon).size(14.0)).small().frame_when_inactive(false)
}

/// The one button that a dialog or panel is there for.
pub(super) fn primary<'a>(text: impl Into<String>) -> Button<'a> {
    Button::new(theme::bold(text).color(theme::ON_ACCENT))
        .fill(theme::ACCENT)
        .min_size(vec2(76.0, LARGE_HEIGHT))
}

/// A button beside a primary one.
pub(super) fn secondary<'a>(text: impl Into<String>) -> Button<'a> {
    Button::new(text.into()).min_size(vec2(76.0, LARGE_HEIGHT))
}

/// A square button that shows its frame only when it is pointed at or selected.
pub(super) fn icon_button<'a>(icon: &str, is_selected: bool) -> Button<'a> {
    Button::selectable(is_selected, RichText::new(icon).size(16.0)).min_size(vec2(26.0, 24.0))
}

/// Adds a button with a tooltip, and says whether it was clicked. A `refusal` disables it, and joins the tip.
pub(super) fn press(ui: &mut Ui, button: Button, tip: &str, refusal: Option<&str>) -> bool {
    tooltip(ui.add_enabled(refusal.is_none(), button), ("", ""), tip, refusal).clicked()
}

/// A tooltip that shows on a disabled control too. Any part may be empty.
pub(super) fn tooltip(
    response: Response,
    (title, keys): (&str, &str),
    text: &str,
    refusal: Option<&str>,
) -> Response {
    let contents = |ui: &mut Ui| {
        ui.set_max_width(300.0);
        if !title.is_empty() {
            ui.horizontal(|ui| {
                ui.label(theme::bold(title));
                key_cap(ui, keys);
            });
        }
        if !text.is_empty() {
            ui.label(text);
        }
        if let Some(reason) = refusal {
            ui.colored_label(theme::WARNING, reason);
        }
    };
    if response.enabled() { response.on_hover_ui(contents) } else { response.on_disabled_hover_ui(contents) }
}

pub(super) fn key_cap(ui: &mut Ui, keys: &str) {
    if !keys.is_empty() {
        let frame = Frame::new().fill(theme::WELL).corner_radius(3).inner_margin(Margin::symmetric(5, 1));
        frame.show(ui, |ui| {
            ui.add(egui::Label::new(RichText::new(keys).small().color(theme::ACCENT)).extend())
        });
    }
}

/// The icon of the command with this id, as a button that runs it.
pub(super) fn command_icon(ui: &mut Ui, session: &mut Session, id: &str) {
    let command = Command::named(id);
    command_as(ui, session, command, icon_button(command.icon, command.is_on(session)));
}

/// Its icon and label, as a button that runs it.
pub(super) fn command_button(ui: &mut Ui, session: &mut Session, id: &str) {
    let command = Command::named(id);
    let button = Button::new(format!("{}  {}", command.icon, command.label)).selected(command.is_on(session));
    command_as(ui, session, command, button);
}

/// Any button that runs a command, with its tooltip and key, and disabled when it cannot run.
pub(super) fn command_as(ui: &mut Ui, session: &mut Session, command: &Command, button: Button) {
    let (refusal, keys) = (command.refusal(session), command.keys_text(&session.settings));
    let response = ui.add_enabled(refusal.is_none(), button);
    if tooltip(response, (&command.title(session), &keys), command.help, refusal).clicked() {
        command.run(session);
    }
}

/// One of a few choices, side by side across the width: each a value, what it shows and its tip. Says whether
/// the choice changed.
pub(super) fn segments<T: Copy + PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    choices: &[(T, &str, &str)],
) -> bool {
    let before = *chosen;
    Frame::new().fill(theme::WELL).corner_radius(6).inner_margin(2).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = 2.0;
            let width = (ui.available_width() / choices.len() as f32).floor();
            for &(value, text, tip) in choices {
                let button = Button::selectable(value == *chosen, text).truncate();
                if ui.add_sized([width, 22.0], button).on_hover_text(tip).clicked() {
                    *chosen = value;
                }
            }
        });
    });
    before != *chosen
}

thread_local! {
    /// egui hands over what was typed into a number field in the frame after Esc, to a parser that has no context.
    static FOLLOWS_ESCAPE: Cell<bool> = const { Cell::new(false) };
}

/// Before any field is shown.
pub(super) fn begin_frame(context: &egui::Context) {
    let is_pressed = context.input(|input| input.key_pressed(egui::Key::Escape));
    let was_pressed =
        context.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default("Esc".into()), is_pressed));
    FOLLOWS_ESCAPE.set(was_pressed);
}

/// Takes a decimal comma and a unit. Nothing, words and absurd numbers leave a field as it was.
pub(super) fn parse_number(text: &str) -> Option<f64> {
    text.trim()
        .trim_end_matches(['m', '%', '°', ' '])
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|number: &f64| number.abs() < 1e9 && !FOLLOWS_ESCAPE.get())
}

/// Every number field is made here, so that all of them read what is typed alike.
pub(super) fn number<T: Numeric>(value: &mut T, range: RangeInclusive<T>) -> DragValue<'_> {
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false).update_while_editing(false);
    let (speed, decimals) = if T::INTEGRAL { (0.2, 0) } else { (0.05, 2) };
    field.custom_parser(parse_number).speed(speed).max_decimals(decimals)
}

/// A slider with its number field.
pub(super) fn slider<T: Numeric>(value: &mut T, range: RangeInclusive<T>) -> egui::Slider<'_> {
    let slider =
        egui::Slider::new(value, range).clamping(egui::SliderClamping::Edits).update_while_editing(false);
    slider.custom_parser(parse_number).max_decimals(if T::INTEGRAL { 0 } else { 2 })
}

/// A slider from 0 to 1 that reads in per cent.
pub(super) fn share(value: &mut f64) -> egui::Slider<'_> {
    let slider =
        slider(value, 0.0..=1.0).custom_formatter(|share, _| format!("{:.0}", share * 100.0)).suffix("%");
    slider.custom_parser(|text| parse_number(text).map(|percent| percent / 100.0))
}

pub(super) fn search_field(ui: &mut Ui, text: &mut String, hint: &str) -> Response {
    let field = TextEdit::singleline(text).hint_text(format!("{}  {hint}", icons::MAGNIFYING_GLASS));
    ui.add(field.desired_width(ui.available_width()).margin(Margin::symmetric(6, 3)))
}

/// Whether every word of a search is in the text, in any letter case.
pub(super) fn is_found(search: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// For a list with nothing in it: why, and what would fill it.
pub(super) fn empty_state(ui: &mut Ui, icon: &str, color: Color32, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space(18.0);
        ui.label(RichText::new(icon).size(30.0).color(color));
        ui.colored_label(theme::FAINT, text);
    });
}
