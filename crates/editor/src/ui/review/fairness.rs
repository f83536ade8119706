//! The fairness tab: the score, what lowers it, and the players side by side.

use bevy_egui::egui::{Align2, Color32, FontId, ProgressBar, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use highground::nav::analysis::{Analysis, Player, Rush};

use super::{paint_player, summary};
use crate::session::Session;
use crate::session::review::Report;
use crate::ui::{theme, widgets};
use crate::wording::counted;

const ROW_HEIGHT: f32 = 21.0;
const BADGE_WIDTH: f32 = 20.0;
/// The score is the worst of them, so the rest can wait.
const MOST_DIFFERENCES: usize = 4;

/// Its heading, its tip, its share of the width and its value.
type Column = (&'static str, &'static str, f32, fn(&Player) -> Option<f64>);

const COLUMNS: [Column; 5] = [
    ("Main", "The room to build in the main, in m².", 0.16, |player| Some(player.main_area)),
    (
        "Ways in",
        "The gaps in the walls of the main. The score counts a crack as less than one.",
        0.19,
        |player| player.main_is_enclosed.then_some(player.entrances.len() as f64),
    ),
    ("Natural", "The walk to the first expansion, in metres.", 0.19, |player| {
        *player.base_distances.get(player.natural?)?
    }),
    ("Ground", "The ground that the player reaches first, in m².", 0.21, |player| Some(player.ground)),
    ("Resources", "How many resources the player reaches first.", 0.25, |player| Some(player.resources)),
];

/// Rounded down, so that only a map with no difference at all shows 1.00.
pub(super) fn figure(score: f64) -> String {
    format!("{:.2}", if score < 1.0 { (score * 100.0 + 1e-9).floor().min(99.0) / 100.0 } else { 1.0 })
}

fn judgement(score: f64) -> (Color32, &'static str) {
    match score {
        1.0.. => (theme::GOOD, "Every player gets the same."),
        0.9.. => (theme::GOOD, "The players differ only a little."),
        0.7.. => (theme::WARNING, "One player has an edge."),
        _ => (theme::ERROR, "One player is far better off."),
    }
}

pub(super) fn color(score: f64) -> Color32 {
    judgement(score).0
}

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    summary::with_report(ui, session, |ui, session, report| {
        ScrollArea::vertical()
            .id_salt("fairness")
            .auto_shrink(false)
            .show(ui, |ui| page(ui, session, report));
    });
}

fn page(ui: &mut Ui, session: &mut Session, report: &Report) {
    let (Some(score), analysis) = (report.fairness(), &report.analysis) else {
        let text = "Once two players have a start, this compares what the map offers them.";
        return summary::ask_for_starts(ui, session, text);
    };
    score_card(ui, score);
    ui.horizontal(|ui| {
        widgets::command_button(ui, session, "overlay.territories");
        widgets::command_button(ui, session, "overlay.chokes");
    });
    if !analysis.differences.is_empty() {
        widgets::heading(ui, "What lowers it", |_| {});
        differences(ui, analysis);
    }
    widgets::heading(ui, "Players", |_| {});
    ui.scope(|ui| players(ui, &analysis.players));
    widgets::heading(ui, "Rush distances", |_| {});
    ui.spacing_mut().item_spacing.y = 0.0;
    analysis.rushes.iter().for_each(|rush| rush_row(ui, session, rush));
}

fn score_card(ui: &mut Ui, score: f64) {
    let (color, words) = judgement(score);
    widgets::card(ui, |ui| {
        let row = ui.horizontal(|ui| {
            ui.label(theme::bold(figure(score)).size(24.0).color(color));
            ui.vertical(|ui| {
                ui.label(words);
                ui.add(ProgressBar::new(score as f32).desired_height(5.0).fill(color));
            });
        });
        row.response.on_hover_text(
            "In the measure where two players differ most, the smaller value over the larger. A symmetric map \
             scores 1.",
        );
    });
}

fn differences(ui: &mut Ui, analysis: &Analysis) {
    for difference in analysis.differences.iter().take(MOST_DIFFERENCES) {
        ui.horizontal_top(|ui| {
            ui.label(theme::bold(figure(difference.ratio)).size(12.0).color(color(difference.ratio)));
            // A number stays on one line with its unit.
            let words = difference.to_string().replace(" m ", "\u{a0}m ").replace(" m² ", "\u{a0}m² ");
            ui.vertical(|ui| ui.label(RichText::new(words).size(12.0)));
        });
    }
    if let Some(rest @ [_, ..]) = analysis.differences.get(MOST_DIFFERENCES..) {
        let more =
            ui.colored_label(theme::FAINT, format!("and {}", counted(rest.len(), "lesser difference")));
        more.on_hover_ui(|ui| rest.iter().for_each(|difference| _ = ui.label(difference.to_string())));
    }
}

/// A column in which they differ stands out.
fn players(ui: &mut Ui, players: &[Player]) {
    let (id, table) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT * (players.len() + 1) as f32));
    if !ui.is_rect_visible(table) {
        return;
    }
    let (painter, mut left) = (ui.painter(), table.left() + BADGE_WIDTH);
    let middle = |row: usize| ROW_HEIGHT * (row as f32 + 0.5);
    for (row, player) in (1..).zip(players) {
        paint_player(painter, table.min + vec2(BADGE_WIDTH / 2.0, middle(row)), player.player);
    }
    for (title, tip, share, value) in COLUMNS {
        let right = left + (table.width() - BADGE_WIDTH) * share;
        let column = Rect::from_x_y_ranges(left..=right, table.y_range());
        let write = |row: usize, text: &str, size: f32, color: Color32| {
            let place = column.right_top() + vec2(-3.0, middle(row));
            painter.text(place, Align2::RIGHT_CENTER, text, FontId::proportional(size), color);
        };
        let texts: Vec<_> = players.iter().map(|player| value(player).map_or("–".into(), brief)).collect();
        let color = if texts.iter().all(|text| *text == texts[0]) { theme::TEXT } else { theme::WARNING };
        write(0, title, 10.5, theme::FAINT);
        (1..).zip(&texts).for_each(|(row, text)| write(row, text, 12.0, color));
        ui.interact(column, id.with(title), Sense::hover()).on_hover_text(tip);
        left = right;
    }
}

/// In five characters or so.
fn brief(value: f64) -> String {
    match value {
        1e6.. => format!("{:.1}M", value / 1e6),
        1e4.. => format!("{:.0}k", value / 1e3),
        20.0.. => format!("{value:.0}"),
        _ => ((value * 10.0).round() / 10.0).to_string(),
    }
}

fn rush_row(ui: &mut Ui, session: &mut Session, rush: &Rush) {
    let (area, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    if !ui.is_rect_visible(area) {
        return;
    }
    let (painter, is_shown) = (ui.painter(), session.review.route == Some(rush.players));
    if is_shown || response.hovered() {
        painter.rect_filled(area, 4.0, if is_shown { ui.visuals().selection.bg_fill } else { theme::CARD });
    }
    for (place, player) in [0.5, 1.5].into_iter().zip(rush.players) {
        paint_player(painter, area.left_center() + vec2(BADGE_WIDTH * place, 0.0), player);
    }
    let lengths = [(rush.ground, "on foot", 0.6), (rush.air, "by air", 0.98)];
    for (length, way, place) in lengths {
        let (text, color) = match length {
            Some(length) => (format!("{length:.0} m {way}"), theme::TEXT),
            None => (format!("no way {way}"), theme::WARNING),
        };
        let place = area.left_center() + vec2(area.width() * place, 0.0);
        painter.text(place, Align2::RIGHT_CENTER, text, FontId::proportional(12.0), color);
    }
    if response.on_hover_text("The shortest ways between their starts. Click to draw the walk.").clicked() {
        session.review.route = Some(rush.players).filter(|_| !is_shown);
    }
}
