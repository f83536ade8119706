//! The two pictures of the page: the players' territories, and the openness of the land.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use highground_map::{ContentPack, Map};
use highground_nav::analysis::{Analysis, Choke, Rush};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::labels::Labels;
use super::marks::{bases, chokes, line};
use super::outline::shape;
use super::text::{color, length, walk};
use super::view::View;

const MINIMAP_PIXELS: u32 = 1200;
/// From no openness to the most.
const OPENNESS_COLORS: [[u8; 3]; 5] =
    [[52, 40, 104], [44, 100, 146], [34, 156, 138], [122, 204, 96], [250, 236, 110]];

/// What several pictures use, so that the page holds it once.
pub(super) fn shared_parts(map: &Map, pack: &ContentPack, view: &View) -> String {
    let minimap = highground_mesh::minimap(map, pack, MINIMAP_PIXELS);
    let colors: Vec<_> =
        minimap.pixels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut jpeg = Vec::new();
    // Nothing can fail in writing a picture of this size to memory.
    _ = JpegEncoder::new_with_quality(&mut jpeg, 85).encode(
        &colors,
        minimap.width,
        minimap.height,
        ExtendedColorType::Rgb8,
    );
    format!(
        "<svg class=\"parts\" aria-hidden=\"true\"><defs>\n<g id=\"minimap\">{}</g>\n\
         <pattern id=\"stripes\" width=\"5\" height=\"5\" patternUnits=\"userSpaceOnUse\" \
         patternTransform=\"rotate(45)\"><rect width=\"1.6\" height=\"5\" fill=\"#fff\"/></pattern>\n</defs></svg>\n",
        image(view, "jpeg", &jpeg)
    )
}

pub(super) fn territories(view: &View, analysis: &Analysis) -> String {
    let claimants = view.sample(|at| match analysis.openness_at(at) > 0.0 {
        true => analysis.territory_at(at).fold(0u16, |bits, player| bits | 1 << player),
        false => 0,
    });
    let mut svg = String::from("<use class=\"ground\" href=\"#minimap\"/>\n");
    for (nth, player) in analysis.players.iter().enumerate() {
        svg += &shape(view, "territory", &color(player.player), |sample| claimants[sample] == 1 << nth);
    }
    svg += &shape(view, "territory contested", "#fff", |sample| claimants[sample].count_ones() > 1);
    let overlooks = view.sample(|at| analysis.overlooks_resources(at));
    svg += &shape(view, "overlook", "#ff4fd8", |sample| overlooks[sample]);
    for (nth, player) in analysis.players.iter().enumerate() {
        let main = view.sample(|at| analysis.is_in_main(nth, at));
        svg += &shape(view, "main", &color(player.player), |sample| main[sample]);
    }
    for rush in analysis.rushes.iter().filter(|rush| is_drawn(analysis, rush)) {
        let [one, other] = rush.players.map(|player| u32::from(player) + 1);
        let title = format!("{one} to {other}: {}", walk(rush.ground));
        svg += &line(view, "route", &rush.route, &title);
    }

    let mut labels = Labels::new(view.size);
    let marks = bases(view, analysis, &mut labels);
    // An entrance is mostly one of the chokes too.
    let is_new = |entrance: &&Choke| {
        let is_near =
            |choke: &Choke| (0..2).all(|axis| (choke.at[axis] - entrance.at[axis]).abs() <= entrance.width);
        !analysis.chokes.iter().any(is_near)
    };
    let entrances = analysis.players.iter().flat_map(|player| &player.entrances).filter(is_new);
    svg += &chokes(view, entrances.chain(&analysis.chokes), &mut labels);
    let switches = [
        ("territory", "Reached first; striped where contested"),
        ("main", "Mains"),
        ("route", "Rush routes"),
        ("choke", "Chokes"),
        ("base", "Bases and resources"),
        ("overlook", "High ground over resources"),
    ];
    let switches = switches.map(|(class, words)| {
        format!("<label><input type=\"checkbox\" name=\"{class}\" checked><i class=\"key-{class}\"></i>{words}</label>\n")
    });
    figure(view, "Territories, routes, chokes and bases", &(svg + &marks), &switches.concat())
}

pub(super) fn openness(view: &View, analysis: &Analysis) -> String {
    let most = analysis.areas.first().map_or(analysis.openness * 2.0, |area| area.openness).max(0.01);
    let mut pixels = view.sample(|at| {
        let openness = analysis.openness_at(at);
        let along = (openness / most).min(1.0) * 4.0;
        let [low, high] =
            [along.floor(), along.ceil()].map(|stop| OPENNESS_COLORS[stop as usize].map(f64::from));
        let blend = |part: usize| (low[part] + (high[part] - low[part]) * along.fract()) as u8;
        if openness > 0.0 { [0, 1, 2].map(blend) } else { [22, 24, 30] }
    });
    let areas = view.sample(|at| (analysis.openness_at(at) > 0.0).then(|| analysis.area_at(at)));
    for stride in [1, view.samples.size()[0]] {
        for (sample, pair) in areas.iter().zip(areas.iter().skip(stride)).enumerate() {
            let wraps = stride == 1 && (sample + 1).is_multiple_of(view.samples.size()[0]);
            if matches!(pair, (Some(Some(one)), Some(other)) if Some(one) != other.as_ref()) && !wraps {
                pixels[sample] = pixels[sample].map(|part| part / 2 + 128);
            }
        }
    }
    let (mut png, [columns, rows]) = (Vec::new(), view.samples.max.map(|side| side as u32));
    _ = PngEncoder::new(&mut png).write_image(pixels.as_flattened(), columns, rows, ExtendedColorType::Rgb8);
    let svg = image(view, "png", &png) + &chokes(view, analysis.chokes.iter(), &mut Labels::new(view.size));
    let stops = OPENNESS_COLORS.map(|[red, green, blue]| format!("rgb({red} {green} {blue})")).join(",");
    let caption = format!(
        "<span>Openness, the distance to the nearest obstacle: 0 \
         <i class=\"scale\" style=\"background:linear-gradient(90deg,{stops})\"></i>{}</span>\
         <span>Pale lines part the areas.</span>",
        length(most)
    );
    figure(view, "Openness and chokes", &svg, &caption)
}

/// With many players, only the routes to each one's two nearest opponents.
fn is_drawn(analysis: &Analysis, rush: &Rush) -> bool {
    let Some(length) = rush.ground else { return false };
    let mut ends = analysis.players.iter().filter(|player| rush.players.contains(&player.player));
    analysis.players.len() <= 4
        || ends.any(|end| end.distances.iter().flatten().filter(|&&it| it < length).count() < 2)
}

fn image(view: &View, format: &str, bytes: &[u8]) -> String {
    let ([width, height], data) = (view.size, STANDARD.encode(bytes));
    format!(
        "<image width=\"{width:.1}\" height=\"{height:.1}\" preserveAspectRatio=\"none\" \
         href=\"data:image/{format};base64,{data}\"/>\n"
    )
}

fn figure(view: &View, title: &str, svg: &str, caption: &str) -> String {
    let [width, height] = view.size;
    format!(
        "<figure>\n<svg viewBox=\"0 0 {width:.1} {height:.1}\" role=\"img\" aria-label=\"{title}\">\n{svg}</svg>\n\
         <figcaption>\n{caption}</figcaption>\n</figure>\n"
    )
}
