//! What lies over the view. It shows the match and calls the player's methods.

mod minimap;
mod orders;
mod selection;
mod sides;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, RichText, Sense, Stroke, Ui, pos2};
use bevy_egui::{EguiContexts, EguiTextureHandle};
use bevy_highground::prelude::*;
use bevy_highground::{FogTexture, PlacedTerrain};
use highground::nav::Team;

use crate::controls::Pointer;
use crate::rules::{Match, Player};
use crate::scene::{Field, team_color};

const FAINT: Color32 = Color32::from_rgb(156, 165, 178);
const SELECTED: Color32 = Color32::from_rgb(120, 255, 110);

/// All that a panel can read or change.
struct Hud<'a> {
    game: &'a mut Match,
    player: &'a mut Player,
    pointer: &'a Pointer,
    terrain: PlacedTerrain<'a>,
    fog: &'a FogOfWar,
}

pub(crate) fn show(
    mut contexts: EguiContexts,
    (field, pointer, mut game, mut player): (Res<Field>, Res<Pointer>, ResMut<Match>, ResMut<Player>),
    terrains: Terrains,
    pictures: Query<(&FogOfWar, &MinimapTexture, Option<&FogTexture>)>,
    cameras: Query<(&RtsCamera, &Camera)>,
) {
    let (Some(terrain), Ok((fog, minimap, shade))) =
        (terrains.get(field.terrain), pictures.get(field.terrain))
    else {
        return;
    };
    let textures = [minimap.image(), shade.map(FogTexture::image)]
        .map(|image| image.map(|image| contexts.add_image(EguiTextureHandle::Weak(image.id()))));
    let Ok(context) = contexts.ctx_mut() else { return };
    let mut hud = Hud { game: &mut game, player: &mut player, pointer: &pointer, terrain, fog };
    let camera = cameras.iter().find(|(_, camera)| camera.is_active).map(|(&view, _)| view);

    panel(context, Align2::LEFT_TOP, |ui| hud.sides(ui));
    panel(context, Align2::RIGHT_TOP, |ui| hud.survey(ui));
    panel(context, Align2::CENTER_BOTTOM, |ui| hud.selection(ui));
    panel(context, Align2::RIGHT_BOTTOM, |ui| hud.orders(ui));
    if !minimap.area().is_empty() {
        panel(context, Align2::LEFT_BOTTOM, |ui| hud.minimap(ui, minimap.area(), textures, camera));
    }
    if let Some(area) = pointer.selection_box() {
        let area = egui::Rect::from_min_max(pos2(area.min.x, area.min.y), pos2(area.max.x, area.max.y));
        let painter = context.layer_painter(egui::LayerId::background());
        painter.rect(
            area,
            0.0,
            SELECTED.gamma_multiply(0.1),
            Stroke::new(1.0, SELECTED),
            egui::StrokeKind::Inside,
        );
    }
}

fn panel(context: &egui::Context, corner: Align2, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new()
        .fill(Color32::from_rgba_unmultiplied(20, 24, 31, 235))
        .stroke(Stroke::new(1.0, Color32::from_rgb(54, 61, 74)))
        .corner_radius(6)
        .inner_margin(7);
    let area = egui::Area::new(egui::Id::new(("skirmish", corner))).anchor(corner, corner.to_sign() * -8.0);
    area.fade_in(false).show(context, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        frame.show(ui, contents);
    });
}

/// It takes no focus, or Tab and Space would work it.
fn button<'a>(text: impl Into<RichText>) -> egui::Button<'a> {
    egui::Button::new(text.into()).sense(Sense::CLICK)
}

fn faint(text: impl Into<String>) -> RichText {
    RichText::new(text).color(FAINT)
}

fn color_of(team: Team) -> Color32 {
    let [red, green, blue] = team_color(team);
    Color32::from_rgb(red, green, blue)
}
