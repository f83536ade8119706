//! What is drawn over a picture: bases, starts, chokes and routes.

use highground_nav::analysis::{Analysis, Choke};

use super::labels::Labels;
use super::text::{Escaped, color, ink, length, role};
use super::view::View;

/// Of chokes, resources or bases; more could not be told apart.
const MOST_MARKS: usize = 1000;

pub(super) fn bases(view: &View, analysis: &Analysis, labels: &mut Labels) -> String {
    let mut svg = String::from("<g class=\"base\">\n");
    for resource in analysis.resources.iter().take(MOST_MARKS) {
        let ([x, y], name, amount) = (view.place(resource.at), Escaped(&resource.name), resource.amount);
        svg += &format!(
            "<circle class=\"resource\" cx=\"{x}\" cy=\"{y}\" r=\"4.5\"><title>{name}: {amount}</title></circle>\n"
        );
    }
    analysis.resources.iter().take(MOST_MARKS).for_each(|it| labels.keep_clear(view.place(it.at), 3.0));
    analysis.players.iter().for_each(|player| labels.keep_clear(view.place(player.start), 19.0));
    for (nth, base) in analysis.bases.iter().enumerate().take(MOST_MARKS) {
        let ([x, y], role) = (view.place(base.at), role(analysis, nth));
        let fill = role
            .as_ref()
            .filter(|(_, players)| players.len() == 1)
            .map_or("#ddd".into(), |it| color(it.1[0]));
        let name = Escaped(&base.name);
        svg += &format!(
            "<rect class=\"hall\" x=\"{:.1}\" y=\"{:.1}\" width=\"18\" height=\"18\" rx=\"3\" fill=\"{fill}\"><title>{name}</title></rect>\n",
            x - 9.0,
            y - 9.0
        );
        let words = match role {
            Some((role, _)) if !base.name.to_lowercase().contains(role) => format!("{} ({role})", base.name),
            _ => base.name.clone(),
        };
        let is_main = analysis.players.iter().any(|player| player.main == nth);
        svg += &labels.beside([x, y], if is_main { 24.0 } else { 13.0 }, "name", &words);
        labels.keep_clear([x, y], 9.0);
    }
    svg += "</g>\n";
    for player in &analysis.players {
        let ([x, y], number) = (view.place(player.start), u32::from(player.player) + 1);
        svg += &format!(
            "<circle class=\"start\" cx=\"{x}\" cy=\"{y}\" r=\"19\" fill=\"{}\"/>\
             <text class=\"number\" x=\"{x}\" y=\"{y}\" style=\"fill:{}\">{number}</text>\n",
            color(player.player),
            ink(player.player)
        );
    }
    svg
}

pub(super) fn chokes<'a>(
    view: &View,
    chokes: impl Iterator<Item = &'a Choke>,
    labels: &mut Labels,
) -> String {
    let (mut lines, mut words) = (String::new(), String::new());
    for choke in chokes.take(MOST_MARKS) {
        let (Some(ends), [x, z], width) = (choke.ends, choke.at, length(choke.width)) else { continue };
        lines += &line(view, "choke", &ends, &format!("{width} wide, at {x},{z}"));
        words += &labels.beside(view.place(choke.at), 7.0, "choke", &width);
    }
    lines + &words
}

/// A light line in a dark one, to be seen on any ground.
pub(super) fn line(view: &View, class: &str, points: &[[f64; 2]], title: &str) -> String {
    let points: Vec<_> = points.iter().map(|&at| view.place(at)).map(|[x, y]| format!("{x},{y}")).collect();
    let points = points.join(" ");
    format!(
        "<g class=\"{class}\"><title>{title}</title><polyline class=\"casing\" points=\"{points}\"/>\
         <polyline points=\"{points}\"/></g>\n"
    )
}
