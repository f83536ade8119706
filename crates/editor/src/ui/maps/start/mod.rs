//! The start screen: ways to begin at the left, and the maps to choose from at the right.

mod cards;
mod sidebar;

use bevy_egui::egui::{
    self, Align, Event, Frame, Id, Key, Label, Layout, Margin, RichText, ScrollArea, TextEdit, Ui, vec2,
};
use egui_phosphor::regular as icons;

use self::cards::Shape;
use crate::session::Session;
use crate::session::maps::browser::{Browser, Origin};
use crate::ui::{theme, widgets};

const MARGIN: i8 = 32;

/// In place of the panels and the view.
pub(crate) fn show(ui: &mut Ui, session: &mut Session) {
    sidebar::show(ui, session);
    egui::CentralPanel::default().frame(Frame::new().fill(theme::WELL)).show(ui, |ui| {
        let top = Frame::new().inner_margin(Margin { left: MARGIN, right: MARGIN, top: 26, bottom: 6 });
        let is_entered = top.show(ui, |ui| title_row(ui, session)).inner;
        let browser = &mut session.maps.browser;
        browser.in_view.clear();
        let found = [&browser.recent, &browser.demos, &browser.own].map(|origins| matching(browser, origins));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let page = Frame::new().inner_margin(Margin { left: MARGIN, right: MARGIN, top: 0, bottom: 24 });
            page.show(ui, |ui| shelves(ui, session, &found));
        });
        if let Some(first) = found.into_iter().flatten().next().filter(|_| is_entered) {
            session.open_card(first);
        }
    });
}

fn matching(browser: &Browser, origins: &[Origin]) -> Vec<Origin> {
    let is_found = |origin: &&Origin| {
        let file = if let Origin::File(path) = origin { path.file_stem() } else { None };
        browser.cards.get(origin).is_some_and(|card| {
            let words = format!("{} {} {}", card.name, card.author, file.unwrap_or_default().display());
            widgets::is_found(&browser.search, &words)
        })
    };
    origins.iter().filter(|origin| browser.search.is_empty() || is_found(origin)).cloned().collect()
}

/// Says whether Enter was pressed on a search.
fn title_row(ui: &mut Ui, session: &mut Session) -> bool {
    let (id, browser) = (Id::new("search for a map"), &mut session.maps.browser);
    // Typing anywhere searches.
    let is_typed = |event: &Event| matches!(event, Event::Text(text) if !text.trim().is_empty());
    if !session.dialogs.is_empty() {
        ui.memory_mut(|memory| memory.surrender_focus(id));
    } else if ui.input(|input| input.events.iter().any(is_typed)) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let row = ui.horizontal(|ui| {
        ui.label(theme::bold("Choose a map").size(22.0));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let hint = format!("{}  Search by name or author", icons::MAGNIFYING_GLASS);
            let field = TextEdit::singleline(&mut browser.search).id(id).hint_text(hint).desired_width(260.0);
            let field = ui.add(field.margin(Margin::symmetric(10, 6)).background_color(theme::CARD));
            field.on_hover_text("Just start typing. Enter opens the first map that is found.")
        })
    });
    let has_ended_by = |key| row.inner.inner.lost_focus() && ui.input(|input| input.key_pressed(key));
    if has_ended_by(Key::Escape) {
        browser.search.clear();
    }
    has_ended_by(Key::Enter) && !browser.search.trim().is_empty()
}

fn shelves(ui: &mut Ui, session: &mut Session, [recent, demos, own]: &[Vec<Origin>; 3]) {
    let is_searching = !session.maps.browser.search.is_empty();
    if !recent.is_empty() {
        heading(ui, "Recent", "", |_| {});
        cards::grid(ui, session, recent, Shape::Recent);
    }
    if !demos.is_empty() {
        heading(ui, "Demo maps", "Each opens as a copy, to look at or to make your own", |_| {});
        cards::grid(ui, session, demos, Shape::Wide);
    }
    if is_searching && own.is_empty() {
        if recent.is_empty() && demos.is_empty() {
            ui.add_space(80.0);
            widgets::empty_state(
                ui,
                icons::MAGNIFYING_GLASS,
                theme::FAINT,
                "No map has that name or author.",
            );
        }
        return;
    }
    let folder = session.maps_folder().map(|folder| folder.display().to_string()).unwrap_or_default();
    heading(ui, "Your maps", &folder, |ui| {
        let button = |icon, label| egui::Button::new(format!("{icon}  {label}")).frame_when_inactive(false);
        let tip = "Chooses the folder that is listed here, and that new maps are saved to.";
        let refusal = session.maps.game_s_folder.as_ref().map(|_| "The game has chosen this folder");
        if widgets::press(ui, button(icons::FOLDER, "Change folder…"), tip, refusal) {
            session.ask_for_maps_folder();
        }
        if widgets::press(ui, button(icons::ARROWS_CLOCKWISE, "Refresh"), "Looks at the files again.", None) {
            session.maps.browser.refresh();
        }
    });
    let browser = &session.maps.browser;
    let (icon, color, text) = match &browser.folder_problem {
        Some(problem) => (icons::WARNING, theme::WARNING, problem.as_str()),
        None if !own.is_empty() => return cards::grid(ui, session, own, Shape::Small),
        None if browser.is_listing() => return,
        None => (icons::MAP_TRIFOLD, theme::FAINT, "The maps that you save will be here."),
    };
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), 150.0));
    ui.painter().rect_stroke(area, 8, (1.0, theme::LINE), egui::StrokeKind::Inside);
    super::controls::placeholder(ui, area, icon, color, text);
}

fn heading(ui: &mut Ui, title: &str, remark: &str, controls: impl FnOnce(&mut Ui)) {
    ui.add_space(14.0);
    ui.horizontal(|ui| {
        ui.label(theme::bold(title).size(14.5));
        ui.add_space(6.0);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            controls(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(remark).color(theme::FAINT)).truncate());
            });
        });
    });
    ui.add_space(2.0);
}
