//! The dialog that makes a map: flat, generated or from a heightmap.

use std::path::PathBuf;

use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{Context, Id, Key, ScrollArea, TextEdit, Ui};
use highground::map::limits::{MAX_CELL_SIZE, MAX_NAME_BYTES, MIN_CELL_SIZE};
use highground::prelude::{ContentPack, Layout, Symmetry};

use super::{controls, draft_picture, heightmap_rows};
use crate::session::Session;
use crate::session::files::Leave;
use crate::session::maps::forecast::Forecast;
use crate::session::maps::recipe::{Draft, Recipe, Source};
use crate::ui::dialog::{self, Dialog};
use crate::ui::{theme, tool_panel, widgets};

const UNTITLED: &str = "Untitled";
const FORM_WIDTH: f32 = 380.0;
const FORM_HEIGHT: f32 = 474.0;
const PICTURE_SIDE: f32 = 440.0;

pub(crate) struct NewMapDialog {
    name: String,
    pub(super) recipe: Recipe,
    forecast: Forecast<Recipe, Draft>,
    wants_focus: bool,
    shows_more: bool,
    /// What Create was pressed for, while that is still being made.
    ordered: Option<Recipe>,
}

impl Default for NewMapDialog {
    fn default() -> Self {
        let (recipe, forecast) = Default::default();
        Self { name: UNTITLED.into(), recipe, forecast, wants_focus: true, shows_more: false, ordered: None }
    }
}

impl Dialog for NewMapDialog {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        dialog::modal(context, "New map", FORM_WIDTH + PICTURE_SIDE + 20.0, |ui| {
            let (pack, was_typing) = (session.document.pack().clone(), context.text_edit_focused());
            let (mut is_entered, mut made) = (false, None);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(FORM_WIDTH);
                    ui.spacing_mut().item_spacing.y = 7.0;
                    // Always as high, so that nothing jumps from under the pointer when the source changes.
                    let height = FORM_HEIGHT.min(context.content_rect().height() - 150.0);
                    let form = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                    form.auto_shrink(false).show(ui, |ui| {
                        is_entered = self.name_row(ui);
                        self.source_rows(ui, session);
                        ui.separator();
                        self.ground_rows(ui, &pack);
                        self.more_rows(ui);
                    });
                });
                ui.add_space(14.0);
                let draft = move |recipe: Recipe, progress: &_| {
                    recipe.draft(pack, progress).map_err(|error| error.to_string())
                };
                made = self.forecast.follow(session, &self.recipe, draft).map(Result::is_ok);
                let side = ui.available_width().clamp(120.0, PICTURE_SIDE);
                ui.vertical(|ui| draft_picture::show(ui, side, &self.recipe, &self.forecast));
            });
            let answer = controls::answer(ui, &["Create", "Cancel"], was_typing);
            if is_entered || answer == Some("Create") {
                self.ordered = Some(self.recipe.clone());
            }
            if made.is_some() && self.ordered.take().is_some_and(|ordered| ordered == self.recipe) {
                return !self.create(session);
            }
            answer != Some("Cancel")
        })
    }
}

impl NewMapDialog {
    pub(crate) fn use_heightmap(&mut self, path: PathBuf) {
        let stem_of = |path: &PathBuf| path.file_stem().unwrap_or_default().display().to_string();
        if self.name == self.recipe.heightmap.as_ref().map_or(UNTITLED.into(), stem_of) {
            self.name = stem_of(&path);
        }
        (self.recipe.source, self.recipe.heightmap) = (Source::Heightmap, Some(path));
        // The same file may have been saved again.
        (self.forecast, self.wants_focus) = (Forecast::default(), true);
    }

    fn create(&self, session: &mut Session) -> bool {
        let Some((_, Ok(draft))) = self.forecast.last() else { return false };
        let refusal = |session: &Session| match self.recipe.source {
            Source::Flat => None,
            Source::Heightmap => session.free_change_refusal(),
            _ => session.tool_refusal("map.generate"),
        };
        if session.refuses(refusal) {
            return false;
        }
        let leave = if self.recipe.source == Source::Flat { Leave::New } else { Leave::Made };
        session.leave(leave(draft.named(&self.name).into()));
        true
    }

    /// Says whether Enter was pressed in it.
    fn name_row(&mut self, ui: &mut Ui) -> bool {
        let mut is_entered = false;
        widgets::row(ui, "Name", "The map's title. Its file is named when you first save.", |ui| {
            let id = Id::new("name of the new map");
            if self.wants_focus {
                self.wants_focus = !controls::select_all(ui, id, &self.name);
            }
            let field = TextEdit::singleline(&mut self.name).char_limit(MAX_NAME_BYTES).hint_text(UNTITLED);
            let field = controls::wide_text(ui, field.id(id));
            is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        });
        is_entered
    }

    fn more_rows(&mut self, ui: &mut Ui) {
        let showed_more = std::mem::take(&mut self.shows_more);
        widgets::more(ui, "More settings", |ui| {
            self.shows_more = true;
            layout_rows(ui, &mut self.recipe.layout);
        });
        if self.shows_more && !showed_more {
            ui.scroll_to_cursor_animation(None, ScrollAnimation::none());
        }
    }

    fn source_rows(&mut self, ui: &mut Ui, session: &mut Session) {
        let recipe = &mut self.recipe;
        widgets::row(ui, "Start from", "What the map is made from.", |ui| {
            let sources = [
                (Source::Flat, "Flat", "Level ground, to shape yourself."),
                (Source::Generated, "Generated", "A finished, fair map with bases, to play or to change."),
                (
                    Source::Heightmap,
                    "Heightmap",
                    "Ground from a grey picture, real elevations or raw samples.",
                ),
            ];
            ui.vertical(|ui| widgets::segments(ui, &mut recipe.source, &sources));
        });
        match recipe.source {
            Source::Flat => {}
            Source::Generated => {
                if controls::players_row(ui, &mut recipe.players) {
                    recipe.symmetry = None;
                }
                controls::style_row(ui, &mut recipe.style);
                controls::seed_row(ui, &mut recipe.seed);
            }
            Source::Heightmap => heightmap_rows::show(ui, recipe, session),
        }
    }

    fn ground_rows(&mut self, ui: &mut Ui, pack: &ContentPack) {
        let recipe = &mut self.recipe;
        let last = self.forecast.last().filter(|(last, _)| last.source == recipe.source);
        let drafted = last.and_then(|(_, draft)| draft.as_ref().ok()).map(|draft| &draft.map);
        let layout = drafted.map_or(recipe.layout(), |map| *map.layout());
        let mut size = recipe.size.unwrap_or([layout.width, layout.height]);
        if controls::size_rows(ui, &mut size) {
            recipe.size = Some(size);
        }
        let tip = "What you do on one part of the map is repeated on the others, which keeps it fair.";
        widgets::row(ui, "Symmetry", tip, |ui| {
            let shown = recipe.wanted_symmetry().or(drafted.map(|map| map.info().symmetry));
            let mut symmetry = shown.unwrap_or(Symmetry::Rotate2);
            ui.vertical(|ui| tool_panel::symmetry_picker(ui, &mut symmetry));
            if symmetry != shown.unwrap_or(Symmetry::Rotate2) {
                recipe.symmetry = Some(symmetry);
            }
        });
        widgets::row(ui, "Tileset", "The look of the ground and cliffs. It can be swapped later.", |ui| {
            let mut tileset = recipe.tileset_in(pack);
            if controls::tileset_tiles(ui, pack, &mut tileset) {
                recipe.tileset = Some(tileset);
            }
        });
        widgets::row(ui, "Scale", "These two cannot be changed later.", |ui| {
            let range = MIN_CELL_SIZE.to_f64()..=MAX_CELL_SIZE.to_f64();
            let mut side = recipe.layout.cell_size.to_f64();
            let field = ui.add(widgets::number(&mut side, range.clone()).suffix(" m"));
            if field.on_hover_text("The side of a cell. It cannot be changed later.").changed() {
                recipe.layout.cell_size = side.into();
            }
            ui.colored_label(theme::FAINT, "a cell");
            ui.add_space(8.0);
            let mut height = recipe.layout().level_height.to_f64();
            let field = ui.add(widgets::number(&mut height, range).suffix(" m"));
            if field.on_hover_text("The height of one cliff level. It cannot be changed later.").changed() {
                recipe.level_height = Some(height);
            }
            ui.colored_label(theme::FAINT, "a cliff level");
        });
    }
}

fn layout_rows(ui: &mut Ui, layout: &mut Layout) {
    let top = layout.top_level.0;
    let rows = [
        ("Base level", "The cliff level that the ground starts at.", &mut layout.base_level.0, 0..=top),
        ("Top level", "The highest cliff level.", &mut layout.top_level.0, 1..=u8::MAX),
        ("Paint", "Spots of ground paint along a cell's side.", &mut layout.weight_resolution, 1..=8),
        ("Grass", "Spots of grass density along a cell's side.", &mut layout.detail_resolution, 1..=8),
        ("Pathing", "Pathing cells along a cell's side.", &mut layout.pathing_resolution, 1..=4),
    ];
    for (label, tip, value, range) in rows {
        widgets::row(ui, label, tip, |ui| {
            ui.add(widgets::number(value, range));
            ui.colored_label(theme::FAINT, tip);
        });
    }
}
