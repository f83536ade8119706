//! The minimap: the map from above with the view's outline on it. A click or a drag moves the view.

use std::sync::Arc;
use std::time::Duration;

use bevy::math::{Vec2, Vec3Swizzles};
use bevy_egui::egui::{
    Align2, Color32, ColorImage, FontId, Pos2, Rect, Sense, Stroke, TextureHandle, TextureId, TextureOptions,
    Ui, pos2, vec2,
};

use super::{look_of, paint_player};
use crate::session::Session;
use crate::session::navigation::Navigation;
use crate::session::settings::SideTab;
use crate::ui::{theme, widgets};

/// The share of the panel's height that it may take.
const HEIGHT_SHARE: f32 = 0.29;
const MOST_PIXELS: f32 = 512.0;
const MOST_STARTS: usize = 32;

pub(super) fn show(ui: &mut Ui, session: &mut Session) {
    let map = session.document.map();
    let cell_size = map.layout().cell_size.to_f32();
    let [origin, end] =
        [map.playable().min, map.playable().max].map(|at| Vec2::from(at.map(|cell| cell as f32)) * cell_size);
    let extent = end - origin;
    let height = (ui.available_height() * HEIGHT_SHARE).min(ui.available_width()).max(60.0).round();
    let (well, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
    let scale = (well.width() / extent.x).min(well.height() / extent.y);
    let area = Rect::from_center_size(well.center(), vec2(extent.x, extent.y) * scale);
    let pixel_of = |at: Vec2| area.min + vec2(at.x - origin.x, at.y - origin.y) * scale;
    if let Some(pointer) = response.interact_pointer_pos() {
        let offset = (area.clamp(pointer) - area.min) / scale;
        session.navigation.center_on(map, origin + Vec2::new(offset.x, offset.y));
    }

    let (painter, review) = (ui.painter_at(well), &session.review);
    painter.rect_filled(well, 6.0, theme::WELL);
    if let Some(image) = &review.minimap.image {
        painter.image(
            texture(ui, image),
            area,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }
    let outline = cut_to(area.shrink(1.0), view_outline(&session.navigation).map(pixel_of).collect());
    painter.line(outline.clone(), Stroke::new(3.0, Color32::from_black_alpha(190)));
    painter.line(outline, Stroke::new(1.2, Color32::WHITE));
    let report = review.report.iter().filter(|_| session.settings.layout.side_tab == SideTab::Findings);
    for finding in report.flat_map(|report| report.findings.iter().rev()) {
        if let Some(at) = finding.at {
            // A sign, since a dot would pass for a resource.
            let place = well.shrink(7.0).clamp(pixel_of(at.to_vec2()));
            painter.circle(place, 6.0, look_of(finding.severity).1, Stroke::new(1.0, theme::WELL));
            painter.text(place, Align2::CENTER_CENTER, "!", FontId::proportional(11.0), Color32::BLACK);
        }
    }
    for &(player, at) in review.minimap.starts.iter().take(MOST_STARTS) {
        paint_player(&painter, well.shrink(8.0).clamp(pixel_of(at)), player);
    }
    widgets::tooltip(response, ("Minimap", ""), "Click or drag to move the view.", None);

    let size = (area.size().max_elem() * ui.pixels_per_point()).clamp(1.0, MOST_PIXELS).round() as u32;
    if std::mem::replace(&mut session.review.minimap.size, size) != size {
        session.wake_within(Duration::ZERO);
    }
}

/// The part of a closed line's inside that lies in an area, so that a wide view still has a whole outline.
fn cut_to(area: Rect, outline: Vec<Pos2>) -> Vec<Pos2> {
    let edges = [(0, area.min, 1.0), (1, area.min, 1.0), (0, area.max, -1.0), (1, area.max, -1.0)];
    edges.into_iter().fold(outline, |outline, (axis, corner, inward)| {
        let mut kept = Vec::new();
        for side in outline.windows(2) {
            let [from, to] = [side[0], side[1]].map(|end| (end[axis] - corner[axis]) * inward);
            kept.extend((from >= 0.0).then_some(side[0]));
            kept.extend(((from < 0.0) != (to < 0.0)).then(|| side[0].lerp(side[1], from / (from - to))));
        }
        kept.extend(kept.first().copied());
        kept.dedup();
        kept
    })
}

/// Uploads each image once.
fn texture(ui: &Ui, image: &Arc<ColorImage>) -> TextureId {
    let id = ui.id().with("minimap");
    let handle = match ui.data(|data| data.get_temp::<(Arc<ColorImage>, TextureHandle)>(id)) {
        Some((shown, handle)) if Arc::ptr_eq(&shown, image) => return handle.id(),
        Some((_, mut handle)) => {
            handle.set(image.clone(), TextureOptions::LINEAR);
            handle
        }
        None => ui.ctx().load_texture("minimap", image.clone(), TextureOptions::LINEAR),
    };
    let texture = handle.id();
    ui.data_mut(|data| data.insert_temp(id, (image.clone(), handle)));
    texture
}

/// The ground under the corners of the view, as a closed line. A corner in the sky counts as far away.
pub(in crate::ui) fn view_outline(navigation: &Navigation) -> impl Iterator<Item = Vec2> {
    let (bevy::math::Rect { min, max }, camera) = (navigation.view, navigation.camera);
    let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min];
    corners.into_iter().filter(|corner| corner.is_finite()).map(move |corner| {
        let (ray, far) = (navigation.ray(corner), 8.0 * camera.distance + 100.0);
        let distance = (camera.focus.y - ray.origin.y) / ray.direction.y;
        ray.get_point(if distance > 0.0 { distance.min(far) } else { far }).xz()
    })
}
