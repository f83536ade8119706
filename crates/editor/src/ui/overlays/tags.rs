//! Words in the view that keep out of each other's way. Those that come first get the room.

use bevy::math::DVec2;
use bevy_egui::egui::{Color32, FontId, Pos2, Rect, Vec2, vec2};

use crate::ui::ground::Ground;

const HEIGHT: f32 = 18.0;
const LONGEST_NAME: usize = 28;
/// More could not be read, and each is tried against all before it.
const MOST_TAGS: usize = 120;

/// That of a marker or a region.
pub(super) struct Name<'a> {
    pub(super) at: DVec2,
    pub(super) icon: &'a str,
    pub(super) text: &'a str,
    pub(super) color: Color32,
}

pub(super) struct Tags<'a> {
    ground: &'a Ground<'a>,
    taken: Vec<Rect>,
}

impl<'a> Tags<'a> {
    pub(super) fn new(ground: &'a Ground<'a>) -> Self {
        Self { ground, taken: Vec::new() }
    }

    /// Keeps tags off a badge or a pin.
    pub(super) fn avoid(&mut self, at: DVec2) {
        self.taken.extend(self.pixel(at).map(|pixel| Rect::from_center_size(pixel, Vec2::splat(20.0))));
    }

    /// On its place, or else as near above or below as there is room.
    pub(super) fn note(&mut self, at: DVec2, text: &str, color: Color32) {
        if let Some(pixel) = self.pixel(at) {
            self.place(pixel, text.into(), color, &[0.0, -1.0, 1.0, -2.0, 2.0, -3.0, 3.0, 4.0]);
        }
    }

    /// Below its place, which it would hide. Where there is no room for the name its icon stands alone, if there is room for that.
    pub(super) fn name(&mut self, Name { at, icon, text, color }: Name) {
        let Some(pixel) = self.pixel(at).filter(|_| self.taken.len() < MOST_TAGS) else { return };
        let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
        let shown: String = letters.by_ref().take(LONGEST_NAME).collect();
        let whole = format!("{icon}  {shown}{}", letters.next().map_or("", |_| "…"));
        if !self.place(pixel, whole.trim_end().into(), color, &[1.0, -1.0, 0.0]) {
            self.place(pixel, icon.into(), color, &[0.0]);
        }
    }

    fn pixel(&self, at: DVec2) -> Option<Pos2> {
        self.ground.pixel(at.into()).filter(|&pixel| self.ground.painter.clip_rect().contains(pixel))
    }

    /// Tries it so many lines below the pixel, and says whether any had room.
    fn place(&mut self, pixel: Pos2, text: String, color: Color32, lines: &[f32]) -> bool {
        let painter = self.ground.painter;
        let text = painter.layout_no_wrap(text, FontId::proportional(11.0), color);
        let size = vec2(text.size().x + 9.0, HEIGHT);
        let inside = painter.clip_rect().shrink2(size / 2.0 + Vec2::splat(2.0));
        let middles =
            lines.iter().map(|line| (pixel + vec2(0.0, line * 21.0)).max(inside.min).min(inside.max));
        let mut areas = middles.map(|middle| Rect::from_center_size(middle, size));
        let Some(area) = areas.find(|area| !self.taken.iter().any(|taken| taken.intersects(*area))) else {
            return false;
        };
        painter.rect_filled(area, HEIGHT / 2.0, Color32::from_black_alpha(228));
        painter.galley(area.center() - text.size() / 2.0, text, color);
        self.taken.push(area);
        true
    }
}
