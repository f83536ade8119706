//! The outlines of what a click would do. Its models and sheets are drawn by `scene::ghosts`.

use bevy::math::{DVec2, Vec3};
use bevy_egui::egui::{Color32, Stroke, vec2};
use highground::map::objects::{Region, RegionShape};
use highground::map::pack::FootprintShape;
use highground::map::{Fixed, Object, ObjectKind};
use highground::mesh::player_color;

use super::pen::{Pen, directions};
use super::roads;
use crate::session::gestures::prospect::{Landmark, Prospect};
use crate::ui::ground::Fade;
use crate::ui::theme;

/// A longer edge is dotted.
const MOST_EDGE_LINES: usize = 2500;
const SHORE: Color32 = Color32::from_rgb(200, 236, 255);

pub(super) fn show(pen: &Pen, prospect: &Prospect) {
    if let Some(sheet) = &prospect.sheet {
        let color = match prospect.action.tool.starts_with("water.") {
            _ if prospect.action.invert => theme::WARNING,
            true => SHORE,
            false => Color32::WHITE,
        };
        for ends in sheet.edge.iter().step_by(sheet.edge.len().div_ceil(MOST_EDGE_LINES).max(1)) {
            if let [Some(from), Some(to)] = ends.map(|end| pen.lens.pixel(end)) {
                pen.painter.line_segment([from, to], Stroke::new(1.8, color));
            }
        }
    }
    for landmark in &prospect.landmarks {
        self::landmark(pen, landmark, prospect.is_refused || !landmark.fits);
    }
    for pixel in prospect.doomed.iter().filter_map(|at| pen.at(at.to_dvec2())) {
        for stroke in [Stroke::new(4.0, Color32::from_black_alpha(110)), Stroke::new(2.0, theme::ERROR)] {
            for arm in [vec2(4.0, 4.0), vec2(4.0, -4.0)] {
                pen.painter.line_segment([pixel - arm, pixel + arm], stroke);
            }
        }
    }
}

fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn square(center: DVec2, half_size: DVec2, yaw: highground::map::Angle) -> [DVec2; 5] {
    let signs = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
    signs.map(|signs| center + yaw.turn(half_size * DVec2::from(signs)))
}

fn landmark(pen: &Pen, Landmark { object, footprint, .. }: &Landmark, is_refused: bool) {
    let (at, color) = (object.position.to_dvec2(), if is_refused { theme::ERROR } else { theme::GOOD });
    match (footprint, &object.kind) {
        (Some(FootprintShape::Box(half)), _) => {
            pen.path(&square(at, half.map(Fixed::to_f64).into(), Default::default()), 1.6, color);
        }
        (Some(FootprintShape::Circle(radius)), _) => pen.ring(at, radius.to_f64(), 1.6, color),
        (None, ObjectKind::Marker(marker)) => {
            pen.ring(at, marker.radius.to_f64(), 1.4, Color32::WHITE);
            let ahead = object.yaw.turn(DVec2::Y) * marker.radius.to_f64().max(1.0) * 1.5;
            pen.path(&[at, at + ahead], 1.4, Color32::WHITE);
        }
        (None, ObjectKind::Region(of)) => region(pen, object, of),
        (None, ObjectKind::Road(road)) => roads::band(pen, object.position, road),
        _ => {}
    }
    if let ObjectKind::Start(start) = &object.kind {
        pen.badge(at, start.player.saturating_add(1), rgb(player_color(start.player)));
    }
}

fn region(pen: &Pen, object: &Object, region: &Region) {
    let (at, color) = (object.position.to_dvec2(), rgb(region.color));
    let height = (pen.map.surface().footing(object.position) + object.lift).to_f32();
    let pixel =
        |place: DVec2, up: f32| pen.lens.pixel(Vec3::new(place.x as f32, height + up, place.y as f32));
    let fill = |place: &dyn Fn(DVec2) -> DVec2| {
        pen.drape([16, 6], Default::default(), |part| (place(part), color.faded(0.16)));
    };
    let floor = |half: DVec2| fill(&|part| at + object.yaw.turn(half * (part * 2.0 - 1.0)));
    match region.shape {
        RegionShape::Rectangle { half_size } => {
            let half = half_size.map(Fixed::to_f64).into();
            floor(half);
            pen.path(&square(at, half, object.yaw), 1.8, color);
        }
        RegionShape::Box { half_size: [x, y, z] } => {
            let half = [x, z].map(Fixed::to_f64).into();
            let (corners, ups) = (square(at, half, object.yaw), [-y.to_f32(), y.to_f32()]);
            floor(half);
            ups.into_iter()
                .for_each(|up| pen.trace(corners.iter().map(|&corner| pixel(corner, up)), 1.8, color));
            corners[1..]
                .iter()
                .for_each(|&corner| pen.trace(ups.iter().map(|&up| pixel(corner, up)), 1.8, color));
        }
        RegionShape::Sphere { radius } => {
            let radius = radius.to_f64();
            fill(&|part| at + DVec2::from_angle(part.x * std::f64::consts::TAU) * radius * part.y);
            pen.ring(at, radius, 1.8, color);
            // Only the half that stands above the ground.
            for way in directions(8).take(4) {
                let arc =
                    directions(48).take(25).map(|on| pixel(at + way * on.x * radius, (on.y * radius) as f32));
                pen.trace(arc, 1.1, color.faded(0.8));
            }
        }
        _ => {}
    }
}
