//! `highground analyze`.

use std::path::PathBuf;

use anyhow::ensure;
use highground::exchange::export_analysis;
use highground::nav::analysis::{Analysis, Player};
use highground::prelude::*;

use crate::files::Overwrite;
use crate::pack_choice::PackChoice;
use crate::report::{Report, printable};

/// The text lists no more than these; the JSON has all.
const MOST_CHOKES: usize = 20;

/// Measure what a map offers each player, its chokes, and how fair it is
#[derive(clap::Args)]
#[command(after_help = "Example:\n  highground analyze valley.rtsmap --html valley.html")]
pub struct Analyze {
    /// The map to read
    map: PathBuf,
    /// Also write a report with pictures, as one HTML page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
}

impl Analyze {
    pub fn run(self, pack: &PackChoice) -> anyhow::Result<Report> {
        if let Some(page) = &self.html {
            let is_the_map = page.canonicalize().is_ok_and(|page| self.map.canonicalize().ok() == Some(page));
            ensure!(!is_the_map, "{}: this is the map itself; give --html another file", page.display());
            self.overwrite.check(page)?;
        }
        let (map, pack) = pack.load_with_map(&self.map)?;
        let pathing = Pathing::new(&map, pack);
        let analysis = Analysis::of(&pathing);
        let mut lines = describe(&analysis);
        if let Some(page) = &self.html {
            export_analysis(&map, pathing.pack(), &analysis, page)?;
            lines.extend([String::new(), format!("wrote {}", page.display())]);
        }
        let text = lines.iter().map(|line| printable(line) + "\n").collect();
        Ok(Report { text, json: serde_json::to_value(&analysis)? })
    }
}

fn describe(analysis: &Analysis) -> Vec<String> {
    let remark = match (analysis.players.len(), analysis.differences.len()) {
        (0, _) => " (the map has no start locations, so there is nobody to compare)",
        (1, _) => " (the map has one start location, so there is nobody to compare it with)",
        (_, 0) => " (all players have the same, by every measure)",
        _ => "",
    };
    let mut lines = vec![format!("fairness: {}{remark}", ratio(analysis.fairness))];
    lines.extend(analysis.differences.iter().map(|it| format!("  {}  {it}", ratio(it.ratio))));
    for nth in 0..analysis.players.len() {
        lines.push(String::new());
        lines.extend(describe_player(analysis, nth));
    }

    let (areas, chokes, openness) = (analysis.areas.len(), &analysis.chokes, analysis.openness);
    lines.extend([
        String::new(),
        format!("areas: {areas}, chokes: {}, mean openness: {openness:.1} m", chokes.len()),
    ]);
    lines.extend(
        chokes.iter().take(MOST_CHOKES).map(|it| format!("  {:5.1} m wide at {}", it.width, place(it.at))),
    );
    lines.extend((chokes.len() > MOST_CHOKES).then(|| format!("  and {} more", chokes.len() - MOST_CHOKES)));

    if let Some(cleared) = &analysis.without_destructibles {
        let (fairness, chokes) = (ratio(cleared.fairness), cleared.chokes.len());
        lines.extend([
            String::new(),
            format!("with the destructibles gone: fairness {fairness}, chokes: {chokes}"),
        ]);
        for (before, after) in
            analysis.rushes.iter().zip(&cleared.rushes).filter(|(a, b)| a.ground != b.ground)
        {
            let [one, other] = before.players.map(|player| u32::from(player) + 1);
            let (before, after) = (walk(before.ground), walk(after.ground));
            lines.push(format!("  player {one} to player {other}: {after}, in place of {before}"));
        }
    }
    lines
}

fn describe_player(analysis: &Analysis, nth: usize) -> Vec<String> {
    let number = |player: &Player| u32::from(player.player) + 1;
    let player = &analysis.players[nth];
    let heading = format!("player {} at {}", number(player), place(player.start));
    if !player.can_walk {
        return vec![heading + ": no unit can stand there"];
    }
    let widths: Vec<_> = player.entrances.iter().map(|entrance| walk(Some(entrance.width))).collect();
    let ways_in = match (player.main_is_enclosed, widths.len()) {
        (_, 0) => "no entrance".into(),
        (true, 1) => format!("1 entrance of {}", widths[0]),
        (true, count) => format!("{count} entrances of {}", widths.join(", ")),
        (false, _) => format!("open along {}", widths.join(", ")),
    };
    let main = &analysis.bases[player.main];
    let mut rows = vec![(
        "main".to_owned(),
        format!("{}: {:.0} m² to build on, {ways_in}", main.name, player.main_area),
    )];
    if !main.harvest_distances.is_empty() {
        let total: Option<f64> = main.harvest_distances.iter().copied().sum();
        rows.push(("mean harvest walk".into(), walk(total.map(|total| total / main.resources.len() as f64))));
    }
    for (role, base) in [("natural", player.natural), ("third", player.third)] {
        let Some(base) = base else { continue };
        let (name, at) = (&analysis.bases[base].name, place(analysis.bases[base].at));
        rows.push((role.into(), format!("{name} at {at}, {} away", walk(player.base_distances[base]))));
    }
    let others = analysis.players[..nth].iter().chain(&analysis.players[nth + 1..]);
    for (other, (&ground, &air)) in others.zip(player.distances.iter().zip(&player.air_distances)) {
        rows.push((
            format!("to player {}", number(other)),
            format!("{} on foot, {} by air", walk(ground), walk(air)),
        ));
    }
    let Player { ground, high_ground, resources, resource_amount, overlooking_ground, .. } = player;
    rows.extend([
        ("to the centre", walk(player.center_distance)),
        ("ground first", format!("{ground:.0} m², of which {high_ground:.0} m² is high")),
        ("resources first", format!("{resources:.1}, holding {resource_amount:.0}, in range of {overlooking_ground:.0} m² of higher ground")),
    ].map(|(name, value): (&str, String)| (name.to_owned(), value)));
    std::iter::once(heading).chain(rows.iter().map(|(name, value)| format!("  {name:<19}{value}"))).collect()
}

/// Rounded down, so that only a fair map shows as 1.00.
fn ratio(ratio: f64) -> String {
    format!("{:.2}", (ratio * 100.0 + 1e-9).floor() / 100.0)
}

fn walk(metres: Option<f64>) -> String {
    metres.map_or_else(|| "no way".into(), |metres| format!("{metres:.1} m"))
}

fn place([x, z]: [f64; 2]) -> String {
    format!("{},{}", (x * 10.0).round() / 10.0, (z * 10.0).round() / 10.0)
}
