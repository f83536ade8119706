//! The cards of the tools that hold something between clicks: a stamp, or a line that is being drawn.

use bevy::math::Vec2;
use bevy_egui::egui::epaint::Vertex;
use bevy_egui::egui::{Button, Color32, Mesh, Pos2, Rect, Sense, Ui, vec2};
use egui_phosphor::regular as icons;

use super::pen::texture_of;
use crate::commands::Command;
use crate::session::Session;
use crate::ui::{theme, widgets};
use crate::wording::counted;

const PICTURE_SIDE: f32 = 84.0;

fn button(ui: &mut Ui, session: &mut Session, id: &str, label: &str) {
    let command = Command::named(id);
    widgets::command_as(ui, session, command, Button::new(format!("{}  {label}", command.icon)));
}

pub(super) fn line(ui: &mut Ui, session: &mut Session) {
    let (title, [last, buttons @ ..]) = match session.drafted_joints().len() {
        0 if session.chosen_road().is_none() => return,
        0 => (
            "Chosen road".into(),
            [
                ("road.delete", "Delete road"),
                ("road.restyle", "Restyle"),
                ("road.delete-joint", "Delete joint"),
            ],
        ),
        count => (
            format!("Drawing: {}", counted(count, "joint")),
            [("line.drop", "Drop"), ("line.finish", "Finish"), ("line.back", "Back")],
        ),
    };
    widgets::card(ui, |ui| {
        widgets::heading(ui, &title, |ui| button(ui, session, last.0, last.1));
        ui.horizontal(|ui| buttons.into_iter().for_each(|(id, label)| button(ui, session, id, label)));
    });
}

pub(super) fn stamp(ui: &mut Ui, session: &mut Session) {
    widgets::card(ui, |ui| {
        widgets::heading(ui, "Stamp", |ui| {
            button(ui, session, "stamp.save", "Save…");
            button(ui, session, "stamp.load", "Load…");
        });
        let Some(stamp) = session.stamp() else {
            let text = "There is no stamp yet. Drag around an area with Copy, or load one from a file.";
            return widgets::empty_state(ui, icons::STAMP, theme::FAINT, text);
        };
        let ([width, height], objects) =
            (session.stamp_orientation().size(stamp), stamp.map().objects().len());
        ui.horizontal_top(|ui| {
            picture(ui, session, vec2(width as f32, height as f32));
            ui.vertical(|ui| {
                ui.label(format!("{width} × {height} cells"));
                ui.colored_label(theme::FAINT, counted(objects, "object"));
                if session.is_placing_stamp() {
                    ui.horizontal(|ui| {
                        for id in ["stamp.turn-left", "stamp.turn-right", "stamp.mirror"] {
                            widgets::command_icon(ui, session, id);
                        }
                    });
                }
            });
        });
    });
}

/// Turned and mirrored as a click would place it, with north up.
fn picture(ui: &mut Ui, session: &Session, size: bevy_egui::egui::Vec2) {
    let (frame, response) = ui.allocate_exact_size(vec2(PICTURE_SIDE, PICTURE_SIDE), Sense::hover());
    response.on_hover_text("The stamp as it will lie, with north up.");
    ui.painter().rect_filled(frame, 4.0, theme::WELL);
    let Some(swatch) = session.stamp_swatch() else { return };
    let area = Rect::from_center_size(frame.center(), size * (PICTURE_SIDE - 6.0) / size.max_elem());
    let mut mesh = Mesh::with_texture(texture_of(ui.ctx(), "stamp", swatch));
    for part in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
        let uv = Pos2::from(session.stamp_orientation().source(part).to_array());
        mesh.vertices.push(Vertex { pos: area.lerp_inside(vec2(part.x, part.y)), uv, color: Color32::WHITE });
    }
    mesh.indices.extend([0, 1, 2, 1, 3, 2]);
    ui.painter().add(mesh);
}
