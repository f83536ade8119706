//! What stands for each thing of a pack: its picture, its name and a line of facts.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Color32, FontId, Rect, Ui, Vec2, vec2};
use egui_phosphor::regular as icons;
use highground::map::pack::{BaseLayout, Effect, Kind, Prototype, Tileset};
use highground::prelude::ContentPack;

use super::thumbnails::{self, Subject};
use crate::ui::theme;
use crate::wording::{capitalized, counted, in_words};

/// Light enough for dark trees to stand out on.
const BACKDROP: Color32 = Color32::from_rgb(58, 66, 80);
pub(super) const CORNERS: u8 = 4;

#[derive(Clone, Copy)]
pub(in crate::ui) enum Face<'a> {
    Layer(&'a Tileset, usize),
    Cliff(&'a Tileset, usize),
    Model(&'a str, &'a Prototype),
    Tileset(&'a Tileset),
    Base(&'a BaseLayout),
    /// Of marker or region, with its icon.
    Kind(&'a str, &'a Kind),
    /// An icon and a name.
    Sign(&'a str, &'a str),
}

fn effect_words(effect: Effect) -> &'static str {
    match effect {
        Effect::Unwalkable => "blocks the way",
        Effect::Unbuildable => "cannot be built on",
        Effect::Unflyable => "stops flyers",
        Effect::BlocksSight => "hides what is behind",
        _ => "changes the pathing",
    }
}

impl Face<'_> {
    pub(in crate::ui) fn name(self) -> String {
        match self {
            Self::Layer(tileset, number) => in_words(&tileset.layers[number].name),
            Self::Cliff(tileset, number) => in_words(&tileset.cliffs[number].name),
            Self::Model(_, prototype) => prototype.name.clone(),
            Self::Tileset(Tileset { id, .. }) | Self::Base(BaseLayout { id, .. }) => in_words(id),
            Self::Kind(_, kind) => kind.name.clone(),
            Self::Sign(_, name) => in_words(name),
        }
    }

    pub(super) fn facts(self) -> String {
        let facts = match self {
            Self::Layer(tileset, number) => {
                let effect = tileset.layers[number].effect.map(|effect| effect_words(effect).into());
                vec![Some(format!("layer {number}")), effect]
            }
            Self::Cliff(tileset, number) => {
                let edge =
                    tileset.cliffs[number].edge_layer.and_then(|edge| tileset.layers.get(usize::from(edge)));
                vec![
                    Some(format!("cliff type {number}")),
                    edge.map(|edge| format!("edged with {}", edge.name)),
                ]
            }
            Self::Model(_, prototype) => vec![
                Some(prototype.category.clone()).filter(|category| !category.is_empty()),
                (prototype.variants > 1).then(|| counted(prototype.variants.into(), "variant")),
                prototype.footprint.map(|footprint| effect_words(footprint.effect).into()),
                prototype.blocks_sight.then(|| "blocks sight".into()),
            ],
            Self::Tileset(tileset) => {
                vec![
                    Some(counted(tileset.layers.len(), "layer")),
                    Some(counted(tileset.cliffs.len(), "cliff type")),
                ]
            }
            Self::Base(layout) => {
                vec![Some(format!("a town hall with {}", counted(layout.resources.len(), "resource")))]
            }
            Self::Kind(_, kind) => kind.properties.keys().cloned().map(Some).collect(),
            Self::Sign(..) => Vec::new(),
        };
        capitalized(&facts.into_iter().flatten().collect::<Vec<String>>().join(", "))
    }

    pub(in crate::ui) fn paint(self, ui: &Ui, area: Rect, pack: &Arc<ContentPack>) {
        let swatch = |subject, [red, green, blue]: [u8; 3]| {
            if !thumbnails::paint(ui, area, CORNERS, pack, subject) {
                ui.painter().rect_filled(area, CORNERS, Color32::from_rgb(red, green, blue));
            }
        };
        ui.painter().rect_filled(area, CORNERS, BACKDROP);
        match self {
            Self::Layer(of, number) => swatch(Subject::Layer(of.id.clone(), number), of.layers[number].color),
            Self::Cliff(of, number) => swatch(Subject::Cliff(of.id.clone(), number), of.cliffs[number].color),
            Self::Model(id, _) => {
                if !thumbnails::paint(ui, area, 0, pack, Subject::Model(id.into())) {
                    sign(ui, area, icons::CUBE, theme::FAINT.gamma_multiply(0.4));
                }
            }
            Self::Tileset(tileset) => sampler(ui, area, pack, tileset),
            Self::Base(layout) => plan(ui, area, pack, layout),
            Self::Kind(icon, _) | Self::Sign(icon, _) => sign(ui, area, icon, theme::TEXT),
        }
    }
}

fn sign(ui: &Ui, area: Rect, icon: &str, color: Color32) {
    let font = FontId::proportional((area.height() * 0.55).round());
    ui.painter().text(area.center(), Align2::CENTER_CENTER, icon, font, color);
}

/// Its first ground at the left, and beside it a cliff and the next layer.
fn sampler(ui: &Ui, area: Rect, pack: &Arc<ContentPack>, tileset: &Tileset) {
    let (left, right) = area.split_left_right_at_fraction(0.58);
    let (upper, lower) = right.with_min_x(right.min.x + 1.0).split_top_bottom_at_fraction(0.5);
    let layer = |number: usize| (number < tileset.layers.len()).then_some(Face::Layer(tileset, number));
    let cliff = (!tileset.cliffs.is_empty()).then_some(Face::Cliff(tileset, 0));
    for (face, area) in [(layer(0), left), (cliff, upper), (layer(1), lower.with_min_y(lower.min.y + 1.0))] {
        face.or(layer(0)).inspect(|face| face.paint(ui, area, pack));
    }
}

/// From above, with the hall facing down.
fn plan(ui: &Ui, area: Rect, pack: &Arc<ContentPack>, layout: &BaseLayout) {
    let hall =
        Rect::from_center_size([0.0, 0.0].into(), Vec2::from(layout.hall.map(|half| half.to_f32() * 2.0)));
    let resources = layout.resources.iter().map(|resource| {
        let footprint = pack.prototype(&resource.prototype).and_then(|(_, prototype)| prototype.footprint);
        let side = footprint.map_or(0.0, |footprint| footprint.shape.reach().to_f32()).max(2.5) * 1.8;
        let at = [resource.offset.x.to_f32(), resource.offset.z.to_f32()];
        (Rect::from_center_size(at.into(), vec2(side, side)), &resource.prototype)
    });
    let bounds = resources.clone().fold(hall, |bounds, (place, _)| bounds.union(place));
    let zoom = (area.size() * 0.92 / bounds.size().max(Vec2::splat(0.1))).min_elem();
    let shown = |place: Rect| {
        Rect::from_center_size(area.center() + (place.center() - bounds.center()) * zoom, place.size() * zoom)
    };
    ui.painter().rect_filled(shown(hall), 2, theme::FAINT);
    sign(ui, shown(hall).expand(hall.height() * zoom * 0.2), icons::CASTLE_TURRET, theme::WELL);
    for (place, id) in resources {
        thumbnails::paint(ui, shown(place), 0, pack, Subject::Model(id.clone()));
    }
}
