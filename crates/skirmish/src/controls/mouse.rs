//! Selecting, ordering and placing.

use bevy::prelude::*;
use bevy_egui::egui::{Order, pos2};
use highground::map::ObjectId;
use highground::nav::{Sight, UnitId};

use super::Controls;
use crate::rules::Choosing;

impl Controls<'_> {
    /// The pointer's pixel, unless it is over the HUD or any other panel.
    pub(super) fn pixel_in_view(&self) -> Option<Vec2> {
        let pixel = self.pointer.pixel?;
        let layer = self.hud.as_ref().and_then(|hud| hud.layer_id_at(pos2(pixel.x, pixel.y)));
        layer.is_none_or(|layer| layer.order == Order::Background).then_some(pixel)
    }

    /// The point of the map under the pointer, and any object in front of it that the player knows of.
    pub(super) fn aim(&self) -> Option<(Vec2, Option<ObjectId>)> {
        let ray = self.camera.ray(self.pixel_in_view()?, self.size);
        let (first, pathing) = (self.terrain.raycast(ray)?, self.terrain.pathing());
        let in_map = |hit: bevy_highground::TerrainHit| self.terrain.to_map(hit.position.xz());
        let Some(object) = first.object.and_then(|id| pathing.map().objects().get(id)) else {
            // A wall is aimed at from its foot.
            return Some((self.terrain.to_map((first.position + first.normal * 0.01).xz()), None));
        };
        let prototype = object.prototype().and_then(|id| pathing.pack().prototype(id));
        let is_bridge = prototype.is_some_and(|(_, prototype)| prototype.deck.is_some());
        let ground = self.terrain.raycast_ground(ray).filter(|_| !is_bridge).unwrap_or(first);
        let is_known = self.fog.shown_sight(object.position.to_vec2()) != Sight::Unexplored;
        Some((in_map(ground), first.object.filter(|_| is_known)))
    }

    pub(super) fn move_pointer(&mut self, to: Vec2) {
        if let Some(from) = self.pointer.pixel.replace(to).filter(|_| self.pointer.is_panning) {
            self.drag_view(from, to);
        }
    }

    pub(super) fn press(&mut self, button: MouseButton) {
        let (Some(pixel), pathing) = (self.pixel_in_view(), self.terrain.pathing()) else { return };
        match (button, self.player.placing, self.aim()) {
            (MouseButton::Left, None, _) => self.pointer.anchor = Some(pixel),
            (MouseButton::Left, Some(_), Some((at, _))) => {
                self.player.place(self.game, pathing, at, self.pointer.has_shift());
            }
            (MouseButton::Right, Some(_), _) => self.player.placing = None,
            (MouseButton::Right, None, Some((at, object))) => {
                self.player.order(self.game, pathing, at, object)
            }
            (MouseButton::Middle, ..) => self.pointer.is_panning = true,
            _ => {}
        }
    }

    pub(super) fn release(&mut self, button: MouseButton) {
        self.pointer.is_panning &= button != MouseButton::Middle;
        let area = self.pointer.selection_box();
        let Some(anchor) = self.pointer.anchor.take_if(|_| button == MouseButton::Left) else { return };
        let shown = self.units.iter().filter_map(|&(id, at)| Some((id, self.on_screen(id, at)?)));
        let (chosen, with_shift): (Vec<_>, _) = match area {
            Some(area) => {
                let inside =
                    shown.filter(|(_, (middle, radius))| area.inflate(radius / 2.0).contains(*middle));
                (inside.map(|(id, _)| id).collect(), Choosing::Also)
            }
            None => {
                let gaps = shown.map(|(id, (middle, radius))| (id, middle.distance(anchor) / radius));
                let nearest =
                    gaps.filter(|(_, gap)| *gap <= 1.0).min_by(|one, other| one.1.total_cmp(&other.1));
                (nearest.map(|(id, _)| id).into_iter().collect(), Choosing::Toggle)
            }
        };
        self.player.select(
            self.game,
            chosen,
            if self.pointer.has_shift() { with_shift } else { Choosing::Instead },
        );
    }

    /// The middle and radius, in pixels, of one of the player's own units.
    fn on_screen(&self, id: UnitId, foot: Vec3) -> Option<(Vec2, f32)> {
        let (_, state) = self.game.unit(id).filter(|(troop, _)| troop.team == self.player.team)?;
        let middle = foot + Vec3::Y;
        let side = middle + self.camera.transform().right() * (state.radius + 0.6);
        let [middle, side] = [middle, side].map(|point| self.camera.pixel(point, self.size));
        Some((middle?, middle?.distance(side?).max(6.0)))
    }
}
