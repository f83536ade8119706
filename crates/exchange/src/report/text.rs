//! Words and numbers as they stand on the page.

use std::fmt::{self, Write};

use highground_nav::analysis::{Analysis, Player};

/// Text that stays text, in an element or in a quoted attribute.
pub(super) struct Escaped<'a>(pub(super) &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ if letter.is_control() && !letter.is_whitespace() => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(letter),
        })
    }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A whole number, in groups of three digits.
pub(super) fn grouped(value: f64) -> String {
    let digits = format!("{value:.0}");
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// With a decimal only where it is short.
pub(super) fn length(metres: f64) -> String {
    if metres < 20.0 {
        format!("{} m", (metres * 10.0).round() / 10.0)
    } else {
        format!("{} m", grouped(metres))
    }
}

pub(super) fn walk(metres: Option<f64>) -> String {
    metres.map_or_else(|| "no way".into(), length)
}

pub(super) fn area(square_metres: f64) -> String {
    format!("{} m²", grouped(square_metres))
}

pub(super) fn color(player: u8) -> String {
    let [red, green, blue] = highground_mesh::player_color(player);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Black or white, whichever can be read on a player's colour.
pub(super) fn ink(player: u8) -> &'static str {
    let [red, green, blue] = highground_mesh::player_color(player).map(u32::from);
    if 3 * red + 6 * green + blue > 1450 { "#111" } else { "#fff" }
}

/// A player's number on its colour.
pub(super) fn badge(player: u8) -> String {
    let number = u32::from(player) + 1;
    format!(
        "<span class=\"badge\" style=\"background:{};color:{}\">{number}</span>",
        color(player),
        ink(player)
    )
}

/// The first of main, natural and third that a base is to anybody, and to whom.
pub(super) fn role(analysis: &Analysis, base: usize) -> Option<(&'static str, Vec<u8>)> {
    ["main", "natural", "third"].into_iter().enumerate().find_map(|(nth, role)| {
        let has_it = |player: &&Player| [Some(player.main), player.natural, player.third][nth] == Some(base);
        let players: Vec<_> = analysis.players.iter().filter(has_it).map(|player| player.player).collect();
        (!players.is_empty()).then_some((role, players))
    })
}
