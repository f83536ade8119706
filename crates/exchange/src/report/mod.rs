//! An analysis as one HTML page that needs no script and no other file.

mod labels;
mod marks;
mod outline;
mod plan;
mod tables;
mod text;
mod view;

use std::path::Path;

use highground_map::{ContentPack, Map, Symmetry, replace_file};
use highground_nav::analysis::Analysis;

use self::text::{Escaped, counted};
use self::view::View;
use crate::ExchangeError;

/// Writes the [page](analysis_page) of an analysis to a file.
pub fn export_analysis(
    map: &Map,
    pack: &ContentPack,
    analysis: &Analysis,
    path: impl AsRef<Path>,
) -> Result<(), ExchangeError> {
    let (path, page) = (path.as_ref(), analysis_page(map, pack, analysis));
    replace_file(path, |file| file.write_all(page.as_bytes()))
        .map_err(|error| ExchangeError::new(path, error))
}

/// The analysis of this map as an HTML page, with its pictures and styles in it.
pub fn analysis_page(map: &Map, pack: &ContentPack, analysis: &Analysis) -> String {
    let (view, name) = (View::of(map), Escaped(&map.info().name));
    let mut page = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" \
         content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{name}: map analysis</title>\n<style>\n{}</style>\n</head>\n<body>\n{}{}",
        include_str!("page.css"),
        plan::shared_parts(map, pack, &view),
        header(map),
    );
    page += &findings(&view, analysis, "h2");
    if let Some(cleared) = &analysis.without_destructibles {
        page += &format!(
            "<h2 class=\"part\">With the destructibles gone</h2>\n{}",
            findings(&view, cleared, "h3")
        );
    }
    page + "<footer>Distances are walks for the smallest unit. Made with Highground.</footer>\n</body>\n</html>\n"
}

fn header(map: &Map) -> String {
    let (info, [columns, rows]) = (map.info(), map.playable().size());
    let [width, height] = [columns, rows].map(|cells| cells as f64 * map.layout().cell_size.to_f64());
    let mut facts =
        vec![format!("{width:.0} × {height:.0} m"), counted(map.objects().starts().count(), "start")];
    if info.symmetry != Symmetry::None {
        facts.push(format!("{} symmetry", info.symmetry));
    }
    if !info.author.is_empty() {
        facts.insert(0, format!("by <bdi>{}</bdi>", Escaped(&info.author)));
    }
    let (name, description) = (Escaped(&info.name), Escaped(&info.description));
    format!(
        "<header>\n<h1>{name}</h1>\n<p class=\"facts\">{}</p>\n<p class=\"about\">{description}</p>\n</header>\n",
        facts.join(" · ")
    )
}

fn findings(view: &View, analysis: &Analysis, heading: &str) -> String {
    let section = |title: &str, body: String| match body.is_empty() {
        true => body,
        false => format!("<section>\n<{heading}>{title}</{heading}>\n{body}</section>\n"),
    };
    let split = |picture: String, beside: String| {
        format!("<div class=\"split\">\n{picture}<div>\n{beside}</div>\n</div>\n")
    };
    let (rushes, players) =
        (section("Rush distances", tables::rushes(analysis)), section("Players", tables::players(analysis)));
    // Beside the picture goes whichever table fits there and says most.
    let (beside, below) = match analysis.players.len() {
        0..=2 => (players, String::new()),
        3..=5 => (rushes, players),
        _ => (String::new(), players + &rushes),
    };
    split(plan::territories(view, analysis), verdict(analysis) + &beside)
        + &below
        + &split(plan::openness(view, analysis), section("Areas and chokes", tables::chokes(analysis)))
        + &section("Bases", tables::bases(analysis))
}

fn verdict(analysis: &Analysis) -> String {
    let grade = |ratio: f64| ["poor", "fair", "good"][usize::from(ratio >= 0.8) + usize::from(ratio >= 0.95)];
    let summary = match (analysis.players.len(), analysis.differences.len()) {
        (0, _) => "The map has no start locations, so there is nobody to compare.",
        (1, _) => "The map has one start location, so there is nobody to compare it with.",
        (_, 0) => "All players have the same, by every measure.",
        _ => "The worst ratio between two players, of these:",
    };
    // Rounded down, so that only a fair map shows as 1.00.
    let shown = |ratio: f64| format!("{:.2}", (ratio * 100.0 + 1e-9).floor() / 100.0);
    let mut html = format!(
        "<section class=\"verdict\">\n<p class=\"score\"><b class=\"{}\">{}</b> fairness</p>\n<p>{summary}</p>\n",
        grade(analysis.fairness),
        shown(analysis.fairness),
    );
    for player in analysis.players.iter().filter(|player| !player.can_walk) {
        let number = u32::from(player.player) + 1;
        html += &format!("<p class=\"poor\">Player {number} starts where no unit can stand.</p>\n");
    }
    let items = analysis.differences.iter().map(|difference| {
        let (ratio, words) = (difference.ratio, difference.to_string());
        format!(
            "<li><b class=\"{}\">{}</b><span>{}</span></li>\n",
            grade(ratio),
            shown(ratio),
            Escaped(&words)
        )
    });
    html + &tables::folded(items.collect(), 6, |items| format!("<ul>\n{items}</ul>\n")) + "</section>\n"
}
