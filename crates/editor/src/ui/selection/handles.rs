//! The handles of the selection, the box that is being drawn, and what a drag has come to.

use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};

use crate::session::Session;
use crate::session::selection::bodies::on_ground;
use crate::session::selection::handles::{Grip, Handle};
use crate::session::selection::pull::Pull;
use crate::session::selection::sweep::Sweep;
use crate::ui::ground::{Fade, Ground};
use crate::ui::theme;
use crate::wording::counted;

/// X, Y and Z, as in most programs for 3D.
pub(super) const AXIS_COLORS: [Color32; 3] =
    [Color32::from_rgb(255, 96, 88), Color32::from_rgb(150, 240, 96), Color32::from_rgb(88, 166, 255)];
const EDGE: Stroke = Stroke { width: 1.2, color: Color32::from_black_alpha(200) };

fn pos(pixel: Vec2) -> Pos2 {
    Pos2::new(pixel.x, pixel.y)
}

pub(super) fn show(ground: &Ground, session: &Session) {
    let painter = ground.painter;
    if let Some(area) = session.pointer.drag::<Sweep>().and_then(|sweep| sweep.area) {
        let (area, edge) =
            (Rect::from_min_max(pos(area.min), pos(area.max)), Stroke::new(1.2, theme::ACCENT));
        painter.rect(area, 0, theme::ACCENT.faded(0.12), edge, StrokeKind::Middle);
        return readout(painter, session, counted(session.selection.dots.swept.1, "object"));
    }
    if let Some(pull) = session.pointer.drag::<Pull>().filter(|pull| !pull.readout.is_empty()) {
        guide(ground, pull);
        return readout(painter, session, pull.readout.clone());
    }
    if !session.is_rehearsing() {
        for handle in session.handles() {
            paint(painter, &handle, session.selection.hover.grip == Some(handle.grip));
        }
    }
}

fn paint(painter: &Painter, handle: &Handle, is_hovered: bool) {
    let color = match handle.grip {
        _ if is_hovered => Color32::WHITE,
        Grip::Along(axis) | Grip::Stretch(axis) => AXIS_COLORS[axis],
        Grip::Turn => AXIS_COLORS[1],
        _ => theme::ACCENT,
    };
    let (knob, line) = (pos(handle.knob), Vec::from_iter(handle.line.iter().copied().map(pos)));
    let (width, grown) = if is_hovered { (3.5, 1.5) } else { (2.5, 0.0) };
    if line.len() > 1 {
        painter.line(line.clone(), Stroke::new(width + 2.0, Color32::from_black_alpha(130)));
        painter.line(line.clone(), Stroke::new(width, color));
    }
    let square = |half: f32| Rect::from_center_size(knob, egui::Vec2::splat(2.0 * (half + grown)));
    match (handle.grip, line.first()) {
        (Grip::Along(_), Some(&from)) => {
            let way = (knob - from).normalized() * (7.0 + grown);
            let corners =
                vec![knob + way * 1.3, knob - way + way.rot90() * 0.9, knob - way - way.rot90() * 0.9];
            painter.add(Shape::convex_polygon(corners, color, EDGE));
        }
        (Grip::Slide | Grip::Turn, _) => _ = painter.circle(knob, 6.0 + grown, color, EDGE),
        (Grip::Scale, _) => _ = painter.rect(square(7.0), 2, color, EDGE, StrokeKind::Middle),
        _ => _ = painter.rect(square(4.5), 1, color, EDGE, StrokeKind::Middle),
    }
}

/// The way that the drag has gone.
fn guide(ground: &Ground, pull: &Pull) {
    let (lens, axes) = (ground.lens(), pull.axes);
    let line =
        |points: &[Vec3], width, color| ground.trace(points.iter().map(|&at| lens.pixel(at)), width, color);
    let dot = |point, color| lens.pixel(point).map(|pixel| ground.painter.circle(pixel, 4.0, color, EDGE));
    let footing = |point: Vec3| on_ground(ground.map, [point.x.into(), point.z.into()].into()).y;
    if let Grip::Along(axis) | Grip::Stretch(axis) = pull.grip {
        let points = (-20..=20).map(|step| axes.origin + axes.direction(axis) * axes.arm * step as f32);
        line(&Vec::from_iter(points), 1.2, AXIS_COLORS[axis]);
    }
    match pull.grip {
        Grip::Slide | Grip::Along(_) => {
            let mut end = pull.motion.carry(axes.origin, axes.origin);
            end.y += footing(end) - footing(axes.origin);
            line(&[axes.origin, end], 1.5, Color32::WHITE);
            dot(axes.origin, theme::FAINT);
            dot(end, Color32::WHITE);
        }
        Grip::Turn => {
            let arc = |radians: f32| {
                Vec::from_iter(
                    (0..=48).map(|step| axes.on_ring(pull.bearing() + radians * step as f32 / 48.0)),
                )
            };
            line(&arc(std::f32::consts::TAU), 1.2, AXIS_COLORS[1]);
            let swept = [vec![axes.origin], arc(pull.motion.turn.to_radians() as f32), vec![axes.origin]];
            line(&swept.concat(), 2.5, Color32::WHITE);
        }
        _ => {}
    }
}

/// Beside the pointer, and inside the view.
fn readout(painter: &Painter, session: &Session, text: String) {
    let Some(pointer) = session.pointer.pixel else { return };
    let text = painter.layout_no_wrap(text, FontId::proportional(12.5), theme::TEXT);
    let area =
        Align2::LEFT_TOP.anchor_size(pos(pointer) + vec2(22.0, 20.0), text.size()).expand2(vec2(7.0, 3.0));
    let area = area.translate((painter.clip_rect().max - area.max).min(egui::Vec2::ZERO));
    painter.rect_filled(area, 4, theme::PANEL);
    painter.galley(area.center() - text.size() / 2.0, text, theme::TEXT);
}
