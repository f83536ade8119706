//! The minimap: the terrain's picture, its fog over that, then what the player can see of the armies.

use bevy::math::primitives::InfinitePlane3d;
use bevy::math::{Rect, Vec2, Vec3, Vec3Swizzles};
use bevy_egui::egui::{
    self, Color32, PointerButton, Sense, Shape, Stroke, StrokeKind, TextureId, Ui, pos2, vec2,
};
use bevy_highground::RtsCamera;
use highground::nav::Sight;

use super::{Hud, SELECTED, color_of};

/// The land shows through a little, so that there is something to aim an order at.
const SHADE: Color32 = Color32::from_black_alpha(235);

impl Hud<'_> {
    /// `area` is what the picture covers, in the map's metres.
    pub(super) fn minimap(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        [picture, shade]: [Option<TextureId>; 2],
        camera: Option<RtsCamera>,
    ) {
        let window = ui.ctx().content_rect().size();
        let scale = (window.y * 0.26).clamp(100.0, 280.0) / area.size().max_element();
        let (frame, response) =
            ui.allocate_exact_size(vec2(area.width(), area.height()) * scale, Sense::CLICK | Sense::DRAG);
        let pixel_of = |at: Vec2| frame.min + vec2(at.x - area.min.x, at.y - area.min.y) * scale;
        if let Some(pointer) = response.interact_pointer_pos() {
            let offset = (frame.clamp(pointer) - frame.min) / scale;
            let at = area.min + Vec2::new(offset.x, offset.y);
            if response.secondary_clicked() {
                self.player.order(self.game, self.terrain.pathing(), at, None);
            } else if response.clicked() || response.dragged_by(PointerButton::Primary) {
                self.player.wants_to_see = Some(at);
            }
        }

        let painter = ui.painter_at(frame);
        let extent = self.terrain.pathing().map().layout().extent().to_vec2();
        // The fog's image covers the scenery too.
        let layers = [
            (picture, Rect::new(0.0, 0.0, 1.0, 1.0), Color32::WHITE),
            (shade, Rect { min: area.min / extent, max: area.max / extent }, SHADE),
        ];
        for (texture, part, tint) in
            layers.into_iter().filter_map(|(texture, part, tint)| Some((texture?, part, tint)))
        {
            painter.image(
                texture,
                frame,
                egui::Rect::from_min_max(pos2(part.min.x, part.min.y), pos2(part.max.x, part.max.y)),
                tint,
            );
        }
        for &(team, site) in
            self.game.buildings.iter().filter(|(_, site)| self.fog.shown_sight(site.at) != Sight::Unexplored)
        {
            let outline = egui::Rect::from_two_pos(
                pixel_of(site.at - site.half_size),
                pixel_of(site.at + site.half_size),
            );
            painter.rect(
                outline.expand(1.0),
                0.0,
                color_of(team),
                Stroke::new(1.0, Color32::BLACK),
                StrokeKind::Outside,
            );
        }
        for (id, troop, state) in
            self.game.units().filter(|(.., state)| self.fog.shown_sight(state.position) == Sight::Visible)
        {
            let color = if self.player.selection.contains(&id) { SELECTED } else { color_of(troop.team) };
            painter.circle_filled(pixel_of(state.position), (state.radius * scale).max(1.6), color);
        }
        if let Some(corners) =
            camera.and_then(|camera| self.view_corners(camera, Vec2::new(window.x, window.y)))
        {
            painter.add(Shape::closed_line(
                corners.into_iter().map(pixel_of).collect(),
                Stroke::new(1.0, Color32::WHITE),
            ));
        }
    }

    /// In map space.
    fn view_corners(&self, camera: RtsCamera, size: Vec2) -> Option<Vec<Vec2>> {
        let corner = |share: Vec2| {
            let point = camera
                .ray(share * size, size)
                .plane_intersection_point(camera.focus, InfinitePlane3d::new(Vec3::Y));
            Some(self.terrain.to_map(point?.xz()))
        };
        [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].into_iter().map(corner).collect()
    }
}
