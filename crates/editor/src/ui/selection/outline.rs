//! The outline: the objects of the map by kind. Only the rows in sight are laid out.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{Align2, Color32, FontId, Id, Rect, Response, ScrollArea, Sense, Ui, pos2, vec2};
use egui_phosphor::regular as icons;
use highground::prelude::{ObjectId, ObjectKind};

use super::icon_of;
use crate::session::Session;
use crate::session::selection::kinds::{Kind, is_locked, name_of};
use crate::session::selection::outline::Row;
use crate::ui::review::color_of;
use crate::ui::{theme, widgets};
use crate::wording::grouped;

const ROW_HEIGHT: f32 = 22.0;
const ICON_WIDTH: f32 = 21.0;
/// Left free for the scroll bar.
const MARGIN: f32 = 4.0;

/// What the list showed last.
#[derive(Clone, Copy, Default)]
struct Shown {
    lone: Option<ObjectId>,
    offset: f32,
}

pub(in crate::ui) fn show(ui: &mut Ui, session: &mut Session) {
    if session.document.map().objects().is_empty() {
        let text = "Trees, decor, markers and roads are listed here as you place them.";
        return widgets::empty_state(ui, icons::LIST, theme::FAINT, text);
    }
    let outline = &mut session.selection.outline;
    let search = widgets::search_field(ui, &mut outline.search, "Search objects");
    let is_new_search = search.on_hover_text("Finds objects by name or kind.").changed();
    if outline.listing.is_some() && outline.row_count() == 0 && outline.is_searching() {
        return widgets::empty_state(ui, icons::MAGNIFYING_GLASS, theme::FAINT, "No object has that name.");
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let id = ui.id().with("outline shown");
    let shown: Shown = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let mut list = ScrollArea::vertical().id_salt("outline").auto_shrink(false);
    // An object that is selected in the view is brought into sight, and otherwise the list stays put.
    let lone = session.lone_object().and_then(Kind::of).zip(session.selected().first().copied());
    let outline = &mut session.selection.outline;
    let lone = lone.filter(|_| outline.listing.is_some());
    if let Some(row) =
        lone.filter(|&(_, id)| Some(id) != shown.lone).and_then(|(kind, id)| outline.reveal(kind, id))
    {
        let top = row as f32 * ROW_HEIGHT;
        if !(shown.offset - ROW_HEIGHT..shown.offset + ui.available_height()).contains(&top) {
            list = list.vertical_scroll_offset((top - ui.available_height() / 2.0).max(0.0));
        }
    } else if is_new_search {
        list = list.vertical_scroll_offset(0.0);
    }
    let output = list.show_rows(ui, ROW_HEIGHT, outline.row_count(), |ui, numbers| {
        for row in Vec::from_iter(numbers.filter_map(|number| session.selection.outline.row(number))) {
            let (_, area) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
            match row {
                Row::Heading(kind) => heading(ui, session, area, kind),
                Row::Object(kind, id) => object(ui, session, area, kind, id),
            }
        }
    });
    let shown = Shown { lone: lone.map(|(_, id)| id), offset: output.state.offset.y };
    ui.data_mut(|data| data.insert_temp(id, shown));
}

/// From `left`, and cut short before `right`. Gives where it ends.
fn write(ui: &Ui, area: Rect, [left, right]: [f32; 2], text: String, font: FontId, color: Color32) -> f32 {
    let mut job = LayoutJob::simple_singleline(text, font, color);
    job.wrap = TextWrapping::truncate_at_width((right - left).max(0.0));
    let text = ui.painter().layout_job(job);
    let size = text.size();
    ui.painter().galley(pos2(left, area.center().y - size.y / 2.0), text, color);
    left + size.x
}

/// An icon to click, so many places from the row's right end.
fn switch(ui: &Ui, id: Id, (row, place): (Rect, u8), icon: &str, is_on: bool) -> Response {
    let right = row.right() - MARGIN - f32::from(place) * ICON_WIDTH;
    let area = Rect::from_x_y_ranges(right - ICON_WIDTH..=right, row.y_range());
    let response = ui.interact(area, id.with(place), Sense::CLICK);
    let color = match is_on {
        true => theme::ACCENT,
        false if response.hovered() => Color32::WHITE,
        false => theme::FAINT,
    };
    ui.painter().text(area.center(), Align2::CENTER_CENTER, icon, FontId::proportional(14.0), color);
    response
}

fn refusal(session: &Session, kind: Kind) -> Option<&'static str> {
    let hidden = session.selection.hidden.has(kind).then_some("This kind is hidden, and cannot be selected");
    hidden.or(session.selection.locked.has(kind).then_some("This kind is locked, and cannot be selected"))
}

fn heading(ui: &Ui, session: &mut Session, area: Rect, kind: Kind) {
    let (selection, id) = (&session.selection, ui.id().with(kind.heading()));
    let Some(group) = selection.outline.listing.as_ref().map(|listing| listing.group(kind)) else { return };
    let (is_hidden, is_locked) = (selection.hidden.has(kind), selection.locked.has(kind));
    let row = ui.interact(area, id, Sense::CLICK);
    let fill = if row.hovered() { ui.visuals().widgets.inactive.bg_fill } else { theme::CARD };
    ui.painter().rect_filled(area.shrink2(vec2(0.0, 1.0)), 4, fill);
    let caret = if selection.outline.is_open(kind) { icons::CARET_DOWN } else { icons::CARET_RIGHT };
    let (font, end) = (FontId::proportional(12.5), area.right() - MARGIN - 3.0 * ICON_WIDTH);
    let color = match selection.chosen.count_of(kind) {
        0 if is_hidden => theme::FAINT,
        0 => theme::TEXT,
        _ => theme::ACCENT,
    };
    write(ui, area, [area.left() + 4.0, end], caret.into(), FontId::proportional(11.0), theme::FAINT);
    let title = format!("{}  {}", icon_of(kind), kind.heading());
    let left = write(ui, area, [area.left() + 19.0, end], title, font, color);
    let count = match group.found {
        found if found < group.total => format!("{} of {}", grouped(found), grouped(group.total)),
        all => grouped(all),
    };
    write(ui, area, [left + 7.0, end], count, FontId::proportional(11.0), theme::FAINT);

    let eye = switch(ui, id, (area, 0), if is_hidden { icons::EYE_SLASH } else { icons::EYE }, is_hidden);
    let lock = if is_locked { icons::LOCK_SIMPLE } else { icons::LOCK_SIMPLE_OPEN };
    let (lock, all) =
        (switch(ui, id, (area, 1), lock, is_locked), switch(ui, id, (area, 2), icons::SELECTION_ALL, false));
    if row.on_hover_text("Opens or closes this list.").clicked() {
        session.selection.outline.fold(kind);
    }
    let tip = "Hidden objects stay in the map, and still block the way.";
    if widgets::tooltip(eye, (if is_hidden { "Show" } else { "Hide" }, ""), tip, None).clicked() {
        session.toggle_hidden(kind);
    }
    let tip = "A locked kind cannot be selected, so clicks and boxes pass through it.";
    if widgets::tooltip(lock, (if is_locked { "Unlock" } else { "Lock" }, ""), tip, None).clicked() {
        session.toggle_locked(kind);
    }
    let refusal = refusal(session, kind);
    if widgets::tooltip(all, ("Select these", ""), "With Shift or Ctrl it adds them.", refusal).clicked() {
        match refusal {
            Some(reason) => session.say(reason),
            None => session.select_listed(kind, None, ui.input(|input| input.modifiers.any())),
        }
    }
}

fn object(ui: &Ui, session: &mut Session, area: Rect, kind: Kind, id: ObjectId) {
    let Some(object) = session.document.map().objects().get(id) else { return };
    let (row, refusal) = (ui.interact(area, ui.id().with(id), Sense::CLICK), refusal(session, kind));
    let (is_selected, is_locked) = (session.is_selected(id), is_locked(object));
    if is_selected || row.contains_pointer() {
        let fill = if is_selected { ui.visuals().selection.bg_fill } else { theme::CARD };
        ui.painter().rect_filled(area.shrink2(vec2(0.0, 0.5)), 4, fill);
    }
    let color = if refusal.is_some() { theme::FAINT } else { theme::TEXT };
    let icon_color = match &object.kind {
        ObjectKind::Start(start) => color_of(start.player),
        ObjectKind::Region(region) => Color32::from_rgb(region.color[0], region.color[1], region.color[2]),
        _ => theme::FAINT,
    };
    let right = area.right() - MARGIN - if kind == Kind::Decor { ICON_WIDTH + 2.0 } else { 4.0 };
    let (at, font) = (object.position.to_vec2(), FontId::proportional(12.5));
    let place = ui.painter().text(
        pos2(right, area.center().y),
        Align2::RIGHT_CENTER,
        format!("{:.0}, {:.0}", at.x, at.y),
        FontId::proportional(10.5),
        if is_selected { theme::TEXT } else { theme::FAINT },
    );
    let name = name_of(object, session.document.pack());
    write(ui, area, [area.left() + 19.0, right], icon_of(kind).into(), font.clone(), icon_color);
    write(ui, area, [area.left() + 38.0, place.left() - 6.0], name, font, color);
    if row.contains_pointer() {
        session.selection.hover.listed = Some(id);
    }
    if kind == Kind::Decor && (is_locked || row.contains_pointer()) {
        let (icon, title) =
            if is_locked { (icons::LOCK_SIMPLE, "Unlock") } else { (icons::LOCK_SIMPLE_OPEN, "Lock") };
        let lock = switch(ui, row.id, (area, 0), icon, is_locked);
        if widgets::tooltip(lock, (title, ""), "No tool moves or erases what is locked.", None).clicked() {
            session.set_locks(vec![id], !is_locked);
        }
    }
    let tip = "Click to select, double-click to fly there. Ctrl adds one, Shift a run.";
    let row = widgets::tooltip(row, ("", ""), tip, refusal);
    if row.double_clicked() {
        session.fly_to_object(id);
    } else if row.clicked() {
        match refusal {
            Some(reason) => session.say(reason),
            None => click(ui, session, kind, id),
        }
    }
}

fn click(ui: &Ui, session: &mut Session, kind: Kind, id: ObjectId) {
    let (modifiers, outline) = (ui.input(|input| input.modifiers), &mut session.selection.outline);
    let from = outline.anchor.filter(|_| modifiers.shift).unwrap_or(id);
    outline.anchor = Some(from);
    session.select_listed(kind, Some([from, id]), modifiers.command);
}
