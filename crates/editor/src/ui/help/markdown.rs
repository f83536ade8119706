//! Shows the little Markdown that the manual's pages use. Pictures and the page's title are left out.

use bevy_egui::egui::{RichText, Ui};

use crate::ui::theme;

#[derive(Debug, PartialEq)]
pub(super) enum Block {
    Heading(String),
    Paragraph(String),
    /// A list's item, after its bullet or number.
    Item(String, String),
    /// The cells of a table's row.
    Row(Vec<String>),
    Code(String),
}

pub(super) fn blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut is_code, mut continues) = (Vec::new(), false, false);
    for line in text.lines().skip(1).map(str::trim) {
        let marker = line.split_once(' ').filter(|(word, _)| {
            *word == "-" || word.strip_suffix('.').is_some_and(|number| number.parse::<u8>().is_ok())
        });
        let is_prose = std::mem::replace(&mut continues, !line.is_empty());
        if line.starts_with("```") {
            is_code ^= true;
        } else if is_code {
            blocks.push(Block::Code(line.into()));
        } else if line.starts_with("|-") {
            // The row above was the table's head.
            blocks.pop();
        } else if line.starts_with('|') {
            blocks.push(Block::Row(
                line.trim_matches('|').split(" | ").map(|cell| cell.trim().into()).collect(),
            ));
        } else if line.starts_with('#') {
            blocks.push(Block::Heading(line.trim_start_matches(['#', ' ']).into()));
        } else if let Some((word, rest)) = marker {
            blocks.push(Block::Item(word.replace('-', "•"), rest.into()));
        } else if !line.is_empty() && !line.starts_with("![") && !line.starts_with("<!--") {
            match blocks.last_mut() {
                Some(Block::Paragraph(text) | Block::Item(_, text)) if is_prose => {
                    *text += &format!(" {line}")
                }
                _ => blocks.push(Block::Paragraph(line.into())),
            }
        }
    }
    blocks
}

/// Gives what `follow` makes of a link that was clicked. A link that it makes nothing of shows as plain text.
pub(super) fn show<T>(ui: &mut Ui, text: &str, follow: fn(&str) -> Option<T>) -> Option<T> {
    let mut clicked = None;
    let mut prose = |ui: &mut Ui, text: &str| {
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing, ui.spacing_mut().interact_size.y) = Default::default();
            clicked = spans(ui, text, follow).or(clicked.take());
        });
    };
    for block in blocks(text) {
        let (lead, width, text) = match block {
            Block::Heading(title) => {
                ui.add_space(6.0);
                ui.label(theme::bold(title).size(14.0));
                continue;
            }
            Block::Code(line) => (String::new(), 8.0, format!("`{line}`")),
            Block::Paragraph(text) => {
                prose(ui, &text);
                continue;
            }
            Block::Item(marker, text) => (marker, 14.0, text),
            Block::Row(cells) => {
                (format!("**{}**", cells[0].replace("**", "")), 110.0, cells[1..].join(" · "))
            }
        };
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(width);
                prose(ui, &lead);
            });
            ui.vertical(|ui| prose(ui, &text));
        });
    }
    clicked
}

fn spans<T>(ui: &mut Ui, mut text: &str, follow: fn(&str) -> Option<T>) -> Option<T> {
    let mut clicked = None;
    while !text.is_empty() {
        let between = |mark: &str| text.strip_prefix(mark)?.split_once(mark);
        let link = || {
            let (label, rest) =
                text.strip_prefix('[')?.split_once("](").filter(|(label, _)| !label.contains('['))?;
            rest.split_once(')').map(|(target, rest)| (label.replace('`', ""), target, rest))
        };
        text = if let Some((code, rest)) = between("`") {
            ui.label(RichText::new(code).color(theme::ACCENT));
            rest
        } else if let Some((bold, rest)) = between("**") {
            ui.label(theme::bold(bold.replace('`', "")));
            rest
        } else if let Some((label, target, rest)) = link() {
            match follow(target) {
                Some(target) => clicked = ui.link(label).clicked().then_some(target).or(clicked),
                None => _ = ui.label(label),
            }
            rest
        } else {
            let next_mark = text.char_indices().skip(1).find(|(_, letter)| "`*[".contains(*letter));
            let (plain, rest) = text.split_at(next_mark.map_or(text.len(), |(index, _)| index));
            ui.label(plain);
            rest
        };
    }
    clicked
}
