//! Maps as cards with pictures. Only those in view are drawn.

use bevy_egui::egui::{
    Align2, Color32, CornerRadius, CursorIcon, FontId, Image, Rect, RichText, Sense, StrokeKind, Ui,
    UiBuilder, Vec2, pos2, vec2,
};
use egui_phosphor::regular as icons;

use crate::session::Session;
use crate::session::maps::browser::{Card, Origin};
use crate::ui::maps::controls;
use crate::ui::{theme, widgets};

const GAP: f32 = 14.0;
const CAPTION_HEIGHT: f32 = 50.0;
const ROUNDING: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Small,
    /// Small, in one row unless there is a search, and can be taken off the list.
    Recent,
    Wide,
}

pub(super) fn grid(ui: &mut Ui, session: &mut Session, origins: &[Origin], shape: Shape) {
    let (narrowest, slimness) = if shape == Shape::Wide { (280.0, 0.76) } else { (170.0, 0.78) };
    let mut columns = ((ui.available_width() + GAP) / (narrowest + GAP)).max(1.0) as usize;
    if shape == Shape::Wide {
        columns = columns.min(4);
    }
    let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
    let size = vec2(width, (width * slimness).round() + CAPTION_HEIGHT);
    let is_one_row = shape == Shape::Recent && session.maps.browser.search.is_empty();
    let origins = &origins[..origins.len().min(if is_one_row { columns } else { usize::MAX })];
    let rows = origins.len().div_ceil(columns) as f32;
    let (_, all) = ui.allocate_space(vec2(ui.available_width(), rows * (size.y + GAP) - GAP));
    for (index, origin) in origins.iter().enumerate() {
        let place = vec2((index % columns) as f32, (index / columns) as f32) * (size + Vec2::splat(GAP));
        let area = Rect::from_min_size(all.min + place, size);
        if ui.is_rect_visible(area) {
            session.maps.browser.in_view.push(origin.clone());
            card(ui, session, origin, area, shape);
        }
    }
}

fn card(ui: &mut Ui, session: &mut Session, origin: &Origin, area: Rect, shape: Shape) {
    let browser = &session.maps.browser;
    let Some(card) = browser.cards.get(origin) else { return };
    let response = ui.interact(area, ui.id().with((shape, origin)), Sense::click());
    let is_chosen = browser.chosen.as_ref() == Some(origin);
    let is_lit = response.contains_pointer() || response.has_focus() || is_chosen;
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    ui.painter().rect_filled(area, ROUNDING, theme::CARD);
    let top = area.with_max_y(area.bottom() - CAPTION_HEIGHT);
    picture(ui, top, card, is_lit);
    caption(ui, area.with_min_y(top.bottom()), origin, card, is_chosen);
    let edge = if is_lit { (1.5, theme::ACCENT) } else { (1.0, theme::LINE) };
    ui.painter().rect_stroke(area, ROUNDING, edge, StrokeKind::Inside);

    if !session.dialogs.is_empty() {
        return;
    }
    let mut about = Vec::from_iter((!card.author.is_empty()).then(|| format!("By {}", card.author)));
    about.push(match origin {
        Origin::Demo(_) => "Opens a copy of this demo.".into(),
        Origin::File(path) => path.display().to_string(),
    });
    let response = response.on_hover_cursor(CursorIcon::PointingHand);
    if widgets::tooltip(response, (&card.name, ""), &about.join("\n"), card.problem.as_deref()).clicked() {
        session.open_card(origin.clone());
    }
    if let (Origin::File(path), Shape::Recent, true) = (origin, shape, is_lit) {
        let corner = Rect::from_min_size(area.right_top() + vec2(-30.0, 6.0), Vec2::splat(24.0));
        let button = bevy_egui::egui::Button::new(icons::X).fill(theme::PANEL);
        let tip = "Takes it off the list of recent maps. The file stays.";
        if widgets::press(&mut ui.new_child(UiBuilder::new().max_rect(corner)), button, tip, None) {
            session.settings.recent_maps.retain(|recent| recent != path);
        }
    }
}

fn picture(ui: &Ui, area: Rect, card: &Card, is_lit: bool) {
    let rounding = CornerRadius { nw: ROUNDING, ne: ROUNDING, sw: 0, se: 0 };
    ui.painter().rect_filled(area, rounding, theme::PANEL);
    match (&card.problem, &card.picture) {
        (Some(problem), _) => controls::placeholder(ui, area, icons::WARNING, theme::WARNING, problem),
        (None, None) => controls::placeholder(ui, area, icons::MAP_TRIFOLD, theme::LINE, ""),
        (None, Some(picture)) => {
            // All of the map, over a dim enlargement of its middle that fills the card.
            let size = vec2(picture.size().x, picture.size().y);
            let middle = area.size() / size / (area.size() / size).max_elem() * 0.7;
            Image::new((picture.texture(ui.ctx()), size))
                .uv(Rect::from_center_size(pos2(0.5, 0.5), middle))
                .tint(Color32::from_gray(if is_lit { 90 } else { 64 }))
                .corner_radius(rounding)
                .paint_at(ui, area);
            controls::fitted_picture(ui, area.shrink(8.0), picture, Color32::WHITE);
        }
    }
}

fn caption(ui: &Ui, area: Rect, origin: &Origin, card: &Card, is_chosen: bool) {
    let area = area.shrink2(vec2(11.0, 7.0));
    controls::line(ui, area.min, theme::bold(&card.name).size(13.5), area.width());
    let facts = match (card.facts, origin) {
        _ if is_chosen => "Opening…".into(),
        (Some((size, players)), _) => controls::size_and_players(size, players),
        (None, Origin::Demo(_)) => "Being made…".into(),
        (None, Origin::File(_)) => "Cannot be opened".into(),
    };
    let facts = RichText::new(facts).size(11.5).color(if is_chosen { theme::ACCENT } else { theme::FAINT });
    controls::line(ui, area.min + vec2(0.0, 20.0), facts, area.width());
    if let Some(time) = card.modified.filter(|_| card.problem.is_none()) {
        let age = ui.painter().layout_no_wrap(controls::age(time), FontId::proportional(10.5), theme::TEXT);
        let place = Align2::LEFT_BOTTOM.anchor_size(area.min - vec2(0.0, 15.0), age.size());
        ui.painter().rect_filled(place.expand2(vec2(5.0, 2.0)), 4, theme::WELL.gamma_multiply(0.85));
        ui.painter().galley(place.min, age, theme::TEXT);
    }
}
