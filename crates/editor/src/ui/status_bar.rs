//! What is under the pointer, the history's memory, and the work that is going on behind the frame.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align, Label, Layout, ProgressBar, RichText, Ui};
use bevy_highground::TerrainProgress;
use egui_phosphor::regular as icons;
use highground::nav::{Flags, Pathing};

use super::{theme, widgets};
use crate::session::Session;
use crate::session::jobs::Notice;
use crate::session::navigation::CameraKind;
use crate::session::palette::Mode;

pub(super) fn show(ui: &mut Ui, session: &mut Session, pathing: &Pathing, progress: &TerrainProgress) {
    egui::Panel::bottom("status bar").exact_size(26.0).frame(theme::panel_frame(2)).show(ui, |ui| {
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(11.5));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let memory = format!("Undo {:.1} MiB", session.history_memory() as f64 / f64::from(1 << 20));
            ui.colored_label(theme::FAINT, memory).on_hover_text(
                "The memory that the history takes. Past 512 MiB it forgets its oldest steps.",
            );
            ui.separator();
            activity(ui, session, progress);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if let Some(at) = session.pointer.hover {
                    ground(ui, pathing, at);
                }
                ui.add(Label::new(RichText::new(hint(session)).color(theme::FAINT)).truncate());
            });
        });
    });
}

fn hint(session: &Session) -> String {
    let of_mode = match session.palette.mode() {
        _ if session.maps.trials.open.is_some() => None,
        Mode::Tool if session.settings.layout.shows_tools => None,
        Mode::Tool => session.tool_hint().map(|note| note.text),
        Mode::Select => session.selection_hint(),
        Mode::Probe(_) => session.probe_hint(),
    };
    of_mode.unwrap_or_else(|| match session.navigation.kind {
        CameraKind::Free => "Right-drag looks around, middle-drag slides, the wheel flies".into(),
        _ => "Right-drag pans, middle-drag orbits, the wheel zooms".into(),
    })
}

fn activity(ui: &mut Ui, session: &mut Session, progress: &TerrainProgress) {
    let bar = |ui: &mut Ui, done: f64, name: &str| {
        if done > 0.0 {
            ui.add(
                ProgressBar::new(done as f32).desired_width(110.0).desired_height(6.0).fill(theme::ACCENT),
            );
        }
        ui.label(format!("{name}…"));
    };
    let shown = session.jobs.all().find(|(_, notice)| **notice != Notice::Quiet);
    match (shown.map(|(job, notice)| (job.clone(), notice.clone())), progress.textures()) {
        (Some((job, Notice::Cancellable(name))), _) => {
            if widgets::press(
                ui,
                widgets::small_icon(icons::X_CIRCLE),
                "Cancels it, and leaves the map as it is.",
                None,
            ) {
                job.cancel();
                session.say("Cancelled");
            }
            bar(ui, job.fraction(), &name);
        }
        (Some((job, Notice::Shown(name))), _) => bar(ui, job.fraction(), &name),
        (_, Some([made, wanted])) => bar(ui, made as f64 / wanted.max(1) as f64, "Making textures"),
        _ if progress.chunks_waiting() > 16 => bar(ui, 0.0, "Building the terrain"),
        _ => {}
    }
}

fn ground(ui: &mut Ui, pathing: &Pathing, at: Vec2) {
    let (map, flags) = (pathing.map(), pathing.flags_at(at));
    let Some((level, height)) = map.surface().level(at).zip(map.surface().height(at)) else { return };
    let cell = (at / map.layout().cell_size.to_f32()).floor();
    let water = map.surface().water(at).map_or("none".into(), |wet| format!("{:.2} m", wet.depth));
    let facts = [
        ("At", format!("{:.1}, {:.1} m", at.x, at.y), 112.0),
        ("Cell", format!("{}, {}", cell.x, cell.y), 80.0),
        ("Level", level.0.to_string(), 48.0),
        ("Height", format!("{height:.2} m"), 90.0),
        ("Water", water, 80.0),
    ];
    let verdicts = [
        (Flags::BUILDABLE, "Buildable", theme::GOOD),
        (Flags::WALKABLE, "Walkable", theme::ACCENT),
        (Flags::CLIFF, "Blocked by a cliff", theme::ERROR),
        (Flags::DEEP, "Too deep", theme::ERROR),
        (Flags::STEEP, "Too steep", theme::ERROR),
    ];
    // Each has a width of its own, so that the bar does not jitter as the pointer moves.
    let slot = |ui: &mut Ui, width: f32, parts: &[RichText]| {
        ui.horizontal(|ui| {
            ui.set_min_width(width);
            ui.spacing_mut().item_spacing.x = 4.0;
            parts.iter().for_each(|part| _ = ui.label(part.clone()));
        });
    };
    for (name, value, width) in facts {
        slot(ui, width, &[RichText::new(name).color(theme::FAINT), value.into()]);
    }
    let verdict = verdicts.into_iter().find(|(flag, ..)| flags.has(*flag));
    let (words, color) = verdict.map_or(("Blocked", theme::ERROR), |(_, words, color)| (words, color));
    slot(ui, 96.0, &[RichText::new(words).color(color)]);
    ui.separator();
}
