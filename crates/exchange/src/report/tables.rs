//! The tables of the page. Each is empty if it would have no rows.

use highground_nav::analysis::{Analysis, Measure, Player};

use super::text::{Escaped, area, badge, counted, grouped, length, role, walk};

/// Past this many, the JSON is the place to look.
const MOST_ROWS: usize = 500;

/// A row's name, the measures that it shows, and its cell for a player.
type Row<'a> = (&'a str, &'a [Measure], &'a dyn Fn(&Player) -> String);

pub(super) fn players(analysis: &Analysis) -> String {
    use Measure::*;
    let nearest = |walks: &[Option<f64>]| match walks {
        [] => "–".into(),
        _ => walk(walks.iter().flatten().copied().reduce(f64::min)),
    };
    let name = |base: usize| format!("<small>{}</small>", Escaped(&analysis.bases[base].name));
    let base = |player: &Player, base: Option<usize>| {
        base.map_or("–".into(), |base| walk(player.base_distances[base]) + &name(base))
    };
    let entrances = |player: &Player| {
        let widths: Vec<_> = player.entrances.iter().map(|entrance| length(entrance.width)).collect();
        let count = if player.main_is_enclosed || widths.is_empty() {
            widths.len().to_string()
        } else {
            "open".into()
        };
        format!("{count}<small>{}</small>", widths.join(", "))
    };
    let rows: [Row; 14] = [
        ("Room to build in the main", &[MainArea], &|player| area(player.main_area) + &name(player.main)),
        ("Entrances, and their widths", &[Entrances, EntranceWidth], &entrances),
        ("Harvest walk in the main, mean", &[], &|player| {
            mean_walk(&analysis.bases[player.main].harvest_distances)
        }),
        ("Walk to the nearest resource", &[HarvestDistance], &|player| nearest(&player.resource_distances)),
        ("Walk to the natural", &[ExpansionDistance], &|player| base(player, player.natural)),
        ("Walk to the third base", &[ExpansionDistance], &|player| base(player, player.third)),
        ("Walk to the centre", &[CenterDistance], &|player| walk(player.center_distance)),
        ("Walk to the nearest opponent", &[RushDistance], &|player| nearest(&player.distances)),
        ("Flight to the nearest opponent", &[AirDistance], &|player| nearest(&player.air_distances)),
        ("Ground reached first", &[Ground], &|player| area(player.ground)),
        ("High ground reached first", &[HighGround], &|player| area(player.high_ground)),
        ("Resources reached first", &[Resources], &|player| format!("{:.1}", player.resources)),
        ("Amount in those", &[ResourceAmount], &|player| grouped(player.resource_amount)),
        ("High ground over those", &[OverlookingGround], &|player| area(player.overlooking_ground)),
    ];
    let rows = rows.map(|(name, measures, cell)| {
        let cells: Vec<_> = analysis.players.iter().map(cell).collect();
        let is_uneven = cells.iter().any(|cell| *cell != cells[0])
            && analysis.differences.iter().any(|it| it.ratio < 0.9 && measures.contains(&it.measure));
        format!(
            "<tr{}><th>{name}</th>{}</tr>\n",
            if is_uneven { " class=\"uneven\"" } else { "" },
            data(cells)
        )
    });
    let heads = analysis.players.iter().map(|player| format!("Player {}", badge(player.player)));
    if analysis.players.is_empty() { String::new() } else { table("", heads, &rows.concat()) }
}

pub(super) fn rushes(analysis: &Analysis) -> String {
    if analysis.players.len() < 2 {
        return String::new();
    }
    let rows = analysis.players.iter().enumerate().map(|(nth, player)| {
        let both = |(&ground, &air)| format!("{}<small>{}</small>", walk(ground), walk(air));
        let mut cells: Vec<_> = player.distances.iter().zip(&player.air_distances).map(both).collect();
        cells.insert(nth, String::new());
        format!("<tr><th>{}</th>{}</tr>\n", badge(player.player), data(cells))
    });
    let heads = analysis.players.iter().map(|player| badge(player.player));
    table("on foot<small>by air</small>", heads, &String::from_iter(rows))
}

pub(super) fn chokes(analysis: &Analysis) -> String {
    let rows = analysis.chokes.iter().take(MOST_ROWS).map(|choke| {
        let sizes: Vec<_> = choke.areas.iter().map(|&nth| area(analysis.areas[nth].area)).collect();
        format!("<tr><th>{}</th>{}</tr>\n", length(choke.width), data([place(choke.at), sizes.join(" and ")]))
    });
    let heads = ["At", "Between areas of"].map(String::from);
    format!(
        "<p>{} and {}. Open ground lies a mean of {} from an obstacle.</p>\n{}",
        counted(analysis.areas.len(), "area"),
        counted(analysis.chokes.len(), "choke"),
        length(analysis.openness),
        folded(rows.collect(), 14, |rows| table("Width", heads.clone(), rows)),
    )
}

pub(super) fn bases(analysis: &Analysis) -> String {
    let rows = analysis.bases.iter().enumerate().take(MOST_ROWS).map(|(nth, base)| {
        let badges = |players: Vec<u8>| String::from_iter(players.into_iter().map(badge));
        let amount = base.resources.iter().map(|&resource| f64::from(analysis.resources[resource].amount));
        let cells = [
            role(analysis, nth)
                .map(|(role, players)| format!("{role} of {}", badges(players)))
                .unwrap_or_default(),
            place(base.at),
            base.resources.len().to_string(),
            grouped(amount.sum::<f64>() + 0.0),
            mean_walk(&base.harvest_distances),
            area(base.overlooking_ground),
        ];
        let walks = analysis.players.iter().map(|player| walk(player.base_distances[nth]));
        format!("<tr><th>{}</th>{}</tr>\n", Escaped(&base.name), data(cells.into_iter().chain(walks)))
    });
    let heads = ["", "At", "Resources", "Amount", "Harvest walk", "High ground over it"].map(String::from);
    let heads =
        heads.into_iter().chain(analysis.players.iter().map(|it| format!("From {}", badge(it.player))));
    folded(rows.collect(), 32, |rows| table("Name", heads.clone(), rows))
}

/// The first so many items, and the rest behind a fold. `wrap` makes a list or a table of some.
pub(super) fn folded(items: Vec<String>, shown: usize, wrap: impl Fn(&str) -> String) -> String {
    match items.split_at(shown.min(items.len())) {
        ([], _) => String::new(),
        (all, []) => wrap(&all.concat()),
        (first, rest) => format!(
            "{}<details><summary>{} more</summary>\n{}</details>\n",
            wrap(&first.concat()),
            rest.len(),
            wrap(&rest.concat())
        ),
    }
}

fn mean_walk(walks: &[Option<f64>]) -> String {
    let total: Option<f64> = walks.iter().copied().sum();
    if walks.is_empty() { "–".into() } else { walk(total.map(|total| total / walks.len() as f64)) }
}

fn place([x, z]: [f64; 2]) -> String {
    format!("{x:.0},{z:.0}")
}

fn data(cells: impl IntoIterator<Item = String>) -> String {
    cells.into_iter().flat_map(|cell| ["<td>".into(), cell, "</td>".into()]).collect()
}

fn table(corner: &str, heads: impl IntoIterator<Item = String>, rows: &str) -> String {
    let heads: String = heads.into_iter().flat_map(|head| ["<th>".into(), head, "</th>".into()]).collect();
    format!(
        "<div class=\"table\"><table>\n<thead><tr><th>{corner}</th>{heads}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table></div>\n"
    )
}
