//! The panel that edits the content pack.

mod auto_paint;
mod fields;
mod form;
mod game;
mod header;
mod kinds;
mod layers;
mod lists;
mod naming;
mod new_pack;
mod prototypes;
mod tilesets;
mod whole;

use std::fmt::Debug;
use std::hash::Hash;

use bevy_egui::egui::{self, Button, Color32, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icons;

pub(crate) use self::new_pack::NewPack;
use super::{pickers, theme, widgets};
use crate::session::Session;
use crate::session::pack::Page::{self, List};
use crate::session::pack::entry::Section;
use crate::wording::in_words;

/// Its icon, name and tip, and its pages with theirs.
type Tab = (&'static str, &'static str, &'static str, &'static [(Page, &'static str, &'static str)]);

const TABS: [Tab; 6] = [
    (
        icons::SWATCHES,
        "Tilesets",
        "The sets of ground and cliff layers, of which a map uses one.",
        &[(List(Section::Tileset), "", "")],
    ),
    (
        icons::STACK,
        "Terrain",
        "The layers, water, seasons and automatic painting of one tileset.",
        &[
            (List(Section::Layer), "Ground", "Up to 16 layers to paint with."),
            (List(Section::Cliff), "Cliffs", "Up to 4 kinds of wall."),
            (Page::Water, "Water", "How water looks, and how deep units wade."),
            (Page::Seasons, "Seasons", "What the year does to the land."),
            (Page::AutoPaint, "Rules", "How Auto Paint paints a map."),
        ],
    ),
    (
        icons::TREE,
        "Objects",
        "Trees, grasses, decor and resources.",
        &[
            (List(Section::Tree), "Trees", "Models that block the way and the view."),
            (List(Section::Detail), "Grasses", "Grass and flowers, which are painted on."),
            (List(Section::Decor), "Decor", "Rocks, ruins, props and bridges."),
            (
                List(Section::Resource),
                "Resources",
                "The models and footprints of resources and other markers.",
            ),
        ],
    ),
    (
        icons::MAP_PIN,
        "Kinds",
        "The kinds of marker and region, with their properties.",
        &[
            (List(Section::Marker), "Markers", "Points that the game reads."),
            (List(Section::Region), "Regions", "Areas that the game reads."),
        ],
    ),
    (
        icons::CASTLE_TURRET,
        "Game",
        "Base layouts, unit sizes and building footprints.",
        &[
            (List(Section::Base), "Bases", "How resources lie around a town hall."),
            (List(Section::Unit), "Units", "The sizes of unit that maps must have room for."),
            (List(Section::Building), "Buildings", "The footprints of the game's buildings."),
        ],
    ),
    (icons::PACKAGE, "Pack", "Missing files, the pack's id, and redirects.", &[(Page::Pack, "", "")]),
];

/// Before the view is laid out, so that it can be a panel.
pub(crate) fn show(ui: &mut Ui, session: &mut Session) {
    if let Ok(tool) = session.document.registry().find(session.palette.tool) {
        pickers::follow_tool(ui.ctx(), &tool.settings);
    }
    if !session.pack_editing.is_open {
        return;
    }
    let width = if ui.ctx().content_rect().width() < 1600.0 { 324.0 } else { 384.0 };
    let panel = egui::Panel::right("pack").exact_size(width).resizable(false).frame(theme::panel_frame(8));
    panel.show(ui, |ui| {
        // A page that is left shows once more, and so takes what was being typed into it.
        let page = session.pack_editing.page;
        ui.scope(|ui| header::show(ui, session));
        ui.scope(|ui| tabs(ui, &mut session.pack_editing.page));
        ui.push_id(page, |ui| contents(ui, session, page));
        if session.pack_editing.page != page {
            ui.ctx().request_repaint();
        }
    });
}

fn tabs(ui: &mut Ui, page: &mut Page) {
    let has_page = |(.., pages): &Tab, page: Page| pages.iter().any(|(other, ..)| *other == page);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let size = vec2((ui.available_width() / TABS.len() as f32).floor(), 42.0);
        for tab @ (icon, name, tip, pages) in TABS {
            let tile = widgets::tile(ui, size, (icon, name), has_page(&tab, *page), Color32::TRANSPARENT);
            if widgets::tooltip(tile, (name, ""), tip, None).clicked() && !has_page(&tab, *page) {
                *page = pages[0].0;
            }
        }
    });
    if let Some((.., pages @ [_, _, ..])) = TABS.iter().find(|tab| has_page(tab, *page)) {
        widgets::segments(ui, page, pages);
    }
}

fn contents(ui: &mut Ui, session: &mut Session, page: Page) {
    let (pack, entry) = (session.document.pack().clone(), session.chosen_entry(Section::Tileset));
    let tileset = pack.tileset(&entry.id).unwrap_or(pack.tileset_of(session.document.map()));
    let is_of_tileset = TABS[1].3.iter().any(|(other, ..)| *other == page);
    if is_of_tileset && tileset.id != pack.tileset_of(session.document.map()).id {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::WARNING, format!("{} is not the map's tileset.", in_words(&tileset.id)));
            if widgets::press(ui, Button::new("Use it"), "Swaps the map's tileset for this one.", None) {
                tilesets::use_for_map(session, tileset);
            }
        });
    }
    match page {
        List(section) => lists::show(ui, session, section),
        Page::Water => scroll(ui, &entry, |ui| tilesets::water(ui, session, &entry, tileset)),
        Page::Seasons => scroll(ui, &entry, |ui| tilesets::seasons(ui, session, &entry, tileset)),
        Page::AutoPaint => scroll(ui, &entry, |ui| auto_paint::show(ui, session, &entry, tileset)),
        Page::Pack => scroll(ui, &page, |ui| whole::show(ui, session)),
    }
}

/// The rest of the panel. Its fields keep their ids whatever comes and goes above them.
fn scroll(ui: &mut Ui, subject: &(impl Hash + Debug), contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let id = egui::Id::new(("pack settings", subject));
        ui.scope_builder(egui::UiBuilder::new().id(id), contents);
    });
}
