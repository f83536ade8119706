//! What is under the pointer, and what came of the last thing done.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align, Label, RichText};
use bevy_highground::TerrainProgress;
use highground::edit::Note;
use highground::nav::{Flags, Pathing};

use super::theme;
use crate::session::Session;

pub(super) fn show(ui: &mut egui::Ui, session: &Session, pathing: &Pathing, progress: &TerrainProgress) {
    egui::Panel::bottom("status bar").frame(theme::panel_frame(4)).show(ui, |ui| {
        ui.horizontal(|ui| {
            let hint = "Drag to use the tool. Right-drag pans, middle-drag orbits, the wheel zooms.";
            match session.hover().and_then(|at| describe(pathing, at)) {
                Some(description) => ui.label(description),
                None => ui.colored_label(theme::FAINT, hint),
            };
            if let Some(Note { text, is_warning, .. }) = session.prospect().map(|prospect| &prospect.summary)
            {
                ui.separator();
                let text =
                    format!("{}: {text}", if session.sketch().is_some() { "Letting go" } else { "A click" });
                ui.add(
                    Label::new(RichText::new(text).color(if *is_warning {
                        theme::WARNING
                    } else {
                        theme::FAINT
                    }))
                    .truncate(),
                );
            }
            ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
                let is_building = progress.chunks_waiting() > 16;
                if let Some((name, done)) = session.task_progress() {
                    ui.add(egui::ProgressBar::new(done as f32).desired_width(160.0).show_percentage());
                    ui.label(format!("{name}… (Esc cancels)"));
                } else if let Some([made, wanted]) = progress.textures() {
                    ui.add(
                        egui::ProgressBar::new(made as f32 / wanted.max(1) as f32)
                            .desired_width(160.0)
                            .show_percentage(),
                    );
                    ui.label("Making textures…");
                } else if let Some(activity) =
                    session.activity().or(is_building.then_some("Building the terrain…"))
                {
                    ui.label(activity);
                } else if let Some(note) = &session.message {
                    let color = if note.is_warning { theme::WARNING } else { theme::ACCENT };
                    ui.add(Label::new(RichText::new(theme::capitalized(&note.text)).color(color)).truncate());
                }
            });
        });
    });
}

fn describe(pathing: &Pathing, at: Vec2) -> Option<String> {
    let (surface, flags) = (pathing.map().surface(), pathing.flags_at(at));
    let water = surface.water(at).map_or(String::new(), |wet| format!("water {:.2} m  ·  ", wet.depth));
    let verdicts = [
        (Flags::BUILDABLE, "buildable"),
        (Flags::WALKABLE, "walkable"),
        (Flags::CLIFF, "blocked by a cliff"),
        (Flags::DEEP, "too deep"),
        (Flags::STEEP, "too steep"),
    ];
    let verdict =
        verdicts.into_iter().find(|(flag, _)| flags.has(*flag)).map_or("blocked", |(_, words)| words);
    let (level, height) = (surface.level(at)?.0, surface.height(at)?);
    Some(format!("{:.1}, {:.1}  ·  level {level}  ·  height {height:.2} m  ·  {water}{verdict}", at.x, at.y))
}
