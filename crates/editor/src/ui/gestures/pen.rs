//! The strokes that the marks of all tools are made of.

use std::f64::consts::TAU;
use std::ops::Deref;
use std::sync::Arc;

use bevy::math::DVec2;
use bevy_egui::egui::{
    self, Align2, Color32, ColorImage, Context, FontId, Mesh, Pos2, TextureHandle, TextureId, vec2,
};
use highground::map::Twin;

use crate::session::Session;
use crate::session::gestures::swatch::Swatch;
use crate::ui::ground::{Fade, Ground, Lens};
use crate::ui::theme;

/// The ground, with its projection worked out.
pub(in crate::ui) struct Pen<'a> {
    ground: &'a Ground<'a>,
    pub(super) lens: Lens,
}

impl<'a> Deref for Pen<'a> {
    type Target = Ground<'a>;

    fn deref(&self) -> &Ground<'a> {
        self.ground
    }
}

/// Once around, and back to the first.
pub(super) fn directions(count: u32) -> impl Iterator<Item = DVec2> + Clone {
    let step = DVec2::from_angle(TAU / f64::from(count));
    std::iter::successors(Some(DVec2::X), move |&direction| Some(step.rotate(direction)))
        .take(count as usize + 1)
}

impl<'a> Pen<'a> {
    pub(in crate::ui) fn new(ground: &'a Ground<'a>) -> Self {
        Self { ground, lens: ground.lens() }
    }

    pub(in crate::ui) fn at(&self, place: DVec2) -> Option<Pos2> {
        self.lens.pixel(self.point(place.into()))
    }

    /// How many pixels a metre spans at a place.
    pub(super) fn zoom(&self, place: DVec2) -> f64 {
        self.lens.pixels_per_metre(self.point(place.into())).into()
    }

    pub(in crate::ui) fn ring(&self, center: DVec2, radius: f64, width: f32, color: Color32) {
        self.trace(directions(48).map(|direction| self.at(center + direction * radius)), width, color);
    }

    /// Straight from corner to corner, over the ground between them.
    pub(super) fn path(&self, corners: &[DVec2], width: f32, color: Color32) {
        let cell = self.map.layout().cell_size.to_f64();
        let sides = corners.windows(2).flat_map(|side| {
            let steps = (2.0 * side[0].distance(side[1]) / cell).clamp(1.0, 48.0) as u32;
            (0..steps).map(move |step| side[0].lerp(side[1], f64::from(step) / f64::from(steps)))
        });
        self.trace(sides.chain(corners.last().copied()).map(|place| self.at(place)), width, color);
    }

    /// A copy of the rectangle between two corners, filled with this share of its colour.
    pub(super) fn area(&self, [a, b]: [DVec2; 2], twin: Twin, color: Color32, fill: f32) {
        let place = |part: DVec2| twin.point((a + (b - a) * part).into()).to_dvec2();
        if fill > 0.0 {
            let steps = (a.distance(b) / self.map.layout().cell_size.to_f64()).clamp(1.0, 10.0) as u32;
            self.drape([steps; 2], TextureId::default(), |part| (place(part), color.faded(fill)));
        }
        self.path(&[DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y, DVec2::ZERO].map(place), 1.6, color);
    }

    /// A cloth of so many squares. `corner` gives a place and a colour for each part of it, from 0 to 1.
    pub(super) fn drape(
        &self,
        [across, down]: [u32; 2],
        texture: TextureId,
        corner: impl Fn(DVec2) -> (DVec2, Color32),
    ) {
        let corners =
            (0..=down).flat_map(|row| (0..=across).map(move |column| [column, row])).map(|[column, row]| {
                let part =
                    DVec2::new(f64::from(column) / f64::from(across), f64::from(row) / f64::from(down));
                let (place, color) = corner(part);
                let is_plain = texture == TextureId::default();
                let uv =
                    if is_plain { egui::epaint::WHITE_UV } else { Pos2::new(part.x as f32, part.y as f32) };
                self.at(place).map(|pos| egui::epaint::Vertex { pos, uv, color })
            });
        self.cloth(across + 1, texture, corners);
    }

    /// From rows of so many corners. Squares with a corner behind the camera are left out.
    pub(super) fn cloth(
        &self,
        row: u32,
        texture: TextureId,
        corners: impl Iterator<Item = Option<egui::epaint::Vertex>>,
    ) {
        let corners = Vec::from_iter(corners);
        let mut mesh = Mesh::with_texture(texture);
        mesh.vertices = corners.iter().map(|corner| corner.unwrap_or_default()).collect();
        for last in (row..corners.len() as u32).filter(|index| index % row > 0) {
            let [a, b, c, d] = [last - row - 1, last - row, last - 1, last];
            if [a, b, c, d].iter().all(|&index| corners[index as usize].is_some()) {
                mesh.indices.extend([a, b, c, b, d, c]);
            }
        }
        self.painter.add(mesh);
    }

    /// A few words above a pixel, kept inside the view.
    pub(in crate::ui) fn tag(&self, pixel: Option<Pos2>, text: impl ToString, color: Color32) {
        let view = self.painter.clip_rect();
        let Some(pixel) = pixel.filter(|&pixel| view.expand(40.0).contains(pixel)) else { return };
        let text = self.painter.layout_no_wrap(text.to_string(), FontId::proportional(12.5), color);
        let area =
            Align2::CENTER_BOTTOM.anchor_size(pixel - vec2(0.0, 12.0), text.size()).expand2(vec2(6.0, 2.0));
        let area = area.translate(
            (view.min - area.min).max(egui::Vec2::ZERO) + (view.max - area.max).min(egui::Vec2::ZERO),
        );
        self.painter.rect_filled(area, 4.0, theme::PANEL.faded(0.94));
        self.painter.galley(area.center() - text.size() / 2.0, text, color);
    }

    /// A sign of what a held key makes of a click.
    pub(super) fn beside_pointer(&self, session: &Session, icon: &str, color: Color32) {
        if let Some(pointer) = session.pointer.pixel {
            let middle = Pos2::new(pointer.x + 17.0, pointer.y - 13.0);
            self.painter.circle_filled(middle, 10.0, theme::PANEL.faded(0.94));
            self.painter.text(middle, Align2::CENTER_CENTER, icon, FontId::proportional(14.0), color);
        }
    }
}

/// The texture of a swatch. It is kept under `name` until another swatch takes its place.
pub(super) fn texture_of(context: &Context, name: &'static str, swatch: &Arc<Swatch>) -> TextureId {
    let id = egui::Id::new(name);
    let kept = context.data(|data| data.get_temp::<(Arc<Swatch>, TextureHandle)>(id));
    if let Some((_, texture)) = kept.filter(|(kept, _)| Arc::ptr_eq(kept, swatch)) {
        return texture.id();
    }
    let image = ColorImage::from_rgba_unmultiplied(swatch.size, swatch.pixels.as_flattened());
    let texture = context.load_texture(name, image, egui::TextureOptions::LINEAR);
    context.data_mut(|data| data.insert_temp(id, (swatch.clone(), texture.clone())));
    texture.id()
}
