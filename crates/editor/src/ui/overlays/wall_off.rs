//! The wall-off test, in the view and in the left panel.

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{Align, Button, Color32, Label, Layout, RichText, Shape, Stroke, Ui, vec2};
use egui_phosphor::regular as icons;
use highground::prelude::Pathing;

use super::outlines::wide_route;
use super::tags::Tags;
use crate::session::Session;
use crate::session::overlays::wall_off::{Ghost, Outcome, PIN_NAMES, Target, Verdict, buildings_of};
use crate::ui::ground::{Fade, Ground};
use crate::ui::{theme, widgets};
use crate::wording::in_words;

/// Its icon, its colour and its words. The wall is there to keep units out, so that is the good news.
fn telling(verdict: Verdict) -> (&'static str, Color32, &'static str) {
    match verdict {
        Verdict::KeptOut => (icons::SHIELD_CHECK, theme::GOOD, "is kept out"),
        Verdict::GetsThrough(_) => (icons::ARROW_FAT_LINE_RIGHT, theme::ERROR, "gets through"),
        Verdict::GoesAround => (icons::ARROW_BEND_UP_RIGHT, theme::WARNING, "takes another way"),
        Verdict::FliesOver => (icons::BIRD, theme::FAINT, "flies over"),
        Verdict::HasNoWay => (icons::PROHIBIT, theme::FAINT, "has no way in at all"),
        Verdict::HasNoRoomAtPin(0) => (icons::MAP_PIN, theme::WARNING, "has no room at Outside"),
        Verdict::HasNoRoomAtPin(_) => (icons::MAP_PIN, theme::WARNING, "has no room at Inside"),
    }
}

fn outcomes(session: &Session) -> &[Outcome] {
    let wall = &session.overlays.wall_off;
    if wall.ghosts.is_empty() { &[] } else { &wall.outcomes }
}

pub(super) fn marks(ground: &Ground, session: &Session, pathing: &Pathing, tags: &mut Tags) {
    let wall = &session.overlays.wall_off;
    let target = session.wall_off_target().filter(|_| !session.pointer.is_dragging());
    for (index, &ghost) in wall.ghosts.iter().enumerate() {
        block(ground, ghost, if target == Some(Target::Ghost(index)) { Color32::WHITE } else { theme::INFO });
        tags.avoid(ghost.at.as_dvec2());
    }
    if let Some(Target::New(ghost)) = target {
        block(ground, ghost, if wall.has_room(ghost, None, pathing) { theme::GOOD } else { theme::ERROR });
    }
    for outcome in outcomes(session).iter().rev() {
        wide_route(ground, outcome.route.iter().map(|at| at.as_dvec2()), 2.0, telling(outcome.verdict).1);
    }
    for (at, name) in wall.pins.into_iter().flatten().zip(PIN_NAMES) {
        ground.dot(at.into(), 5.5, Color32::WHITE);
        tags.avoid(at.as_dvec2());
        tags.note(at.as_dvec2(), name, Color32::WHITE);
    }
    for Outcome { unit, verdict, route } in outcomes(session) {
        let ((_, color, words), place) = match *verdict {
            Verdict::GetsThrough(gap) => (telling(*verdict), Some(gap)),
            Verdict::KeptOut => (telling(*verdict), route.last().copied()),
            _ => continue,
        };
        if let Some(at) = place {
            ground.dot(at.into(), 4.0, color);
            tags.avoid(at.as_dvec2());
            tags.note(at.as_dvec2(), &format!("{} {words}", in_words(unit)), color);
        }
    }
}

/// A see-through box, low enough to show the gaps beside it. Buildings stand on level ground.
fn block(ground: &Ground, Ghost { at, half_size }: Ghost, color: Color32) {
    let (lens, foot) = (ground.lens(), ground.point(at.into()));
    let corners = |up: f32| {
        let offsets =
            [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|signs| half_size * Vec2::from(signs));
        offsets
            .iter()
            .map(|offset| lens.pixel(foot + Vec3::new(offset.x, up, offset.y)))
            .collect::<Option<Vec<_>>>()
    };
    let Some((floor, roof)) = corners(0.0).zip(corners(half_size.min_element().clamp(1.0, 1.5))) else {
        return;
    };
    let edge = Stroke::new(1.2, color);
    for (one, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
        let (along, down) = (roof[one] - roof[next], floor[next] - roof[next]);
        // A side that is seen edge on has no outline that could be drawn.
        if along.x * down.y - along.y * down.x > along.length() {
            let side = vec![roof[next], roof[one], floor[one], floor[next]];
            ground.painter.add(Shape::convex_polygon(side, color.faded(0.3), Stroke::NONE));
            for ends in [[roof[one], floor[one]], [floor[one], floor[next]], [floor[next], roof[next]]] {
                ground.painter.line_segment(ends, edge);
            }
        }
    }
    ground.painter.add(Shape::convex_polygon(roof, color.faded(0.5), edge));
}

pub(super) fn cards(ui: &mut Ui, session: &mut Session) {
    widgets::card(ui, |ui| results(ui, session));
    widgets::card(ui, |ui| {
        buildings(ui, session);
        pins(ui, session);
    });
}

fn results(ui: &mut Ui, session: &mut Session) {
    if session.overlays.wall_off.ghosts.is_empty() {
        ui.colored_label(
            theme::FAINT,
            "Click to place buildings across a way in, such as the top of a ramp.",
        );
        return;
    }
    widgets::heading(ui, "From Outside to Inside", |ui| {
        widgets::command_icon(ui, session, "probe.clear-wall")
    });
    for outcome in outcomes(session) {
        let (icon, color, words) = telling(outcome.verdict);
        ui.horizontal(|ui| {
            ui.label(RichText::new(icon).size(15.0).color(color));
            ui.add(
                Label::new(RichText::new(format!("{} {words}", in_words(&outcome.unit))).color(color)).wrap(),
            );
        });
    }
}

fn buildings(ui: &mut Ui, session: &mut Session) {
    let (pack, (present, half)) = (session.document.pack().clone(), session.chosen_building());
    let (present, wall) = (present.to_owned(), &mut session.overlays.wall_off);
    widgets::heading(ui, "Building", |ui| {
        let turn = widgets::icon_button(icons::ARROW_CLOCKWISE, wall.is_turned);
        let refusal = (half.x == half.y).then_some("This building is square");
        wall.is_turned ^= widgets::press(ui, turn, "Turns it by a quarter.", refusal);
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (name, half) in buildings_of(&pack) {
            let [width, depth] = (half * 200.0).round().to_array().map(|side| side / 100.0);
            let size = RichText::new(format!("{width} × {depth} m")).weak();
            let button = Button::selectable(name == present && wall.placing_pin.is_none(), in_words(name));
            let button = button.right_text(size).truncate().min_size(vec2(ui.available_width(), 22.0));
            if widgets::press(ui, button, "A click on the ground places it.", None) {
                (wall.building, wall.placing_pin) = (name.into(), None);
            }
        }
    });
}

fn pins(ui: &mut Ui, session: &mut Session) {
    let wall = &mut session.overlays.wall_off;
    ui.horizontal(|ui| {
        ui.label(theme::bold("Pins").size(12.0).color(theme::FAINT));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let tips = [
                "Click the ground where units come from. Unless you do, that is the second nearest start.",
                "Click the ground that they try to reach. Unless you do, that is the nearest start.",
            ];
            for (pin, tip) in tips.into_iter().enumerate().rev() {
                let is_placing = wall.placing_pin == Some(pin);
                let button =
                    Button::new(format!("{}  Set {}", icons::MAP_PIN, PIN_NAMES[pin])).selected(is_placing);
                if widgets::press(ui, button, tip, None) {
                    wall.placing_pin = Some(pin).filter(|_| !is_placing);
                }
            }
        });
    });
}
