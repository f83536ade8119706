//! The brush on the ground, with its copies. It is drawn in every frame of a stroke, so only the pointer's own
//! copy gets every detail.

use bevy::math::DVec2;
use bevy_egui::egui::epaint::{Vertex, WHITE_UV};
use bevy_egui::egui::{Color32, Mesh, Rect, TextureId, vec2};
use highground::edit::{Brush, BrushShape, Gesture};
use highground::map::{self, Angle, Lattice, Layout, Point, Twin};

use super::color_of;
use super::pen::{Pen, directions, texture_of};
use crate::session::Session;
use crate::ui::ground::Fade;

/// Multiples of eight, so that the corners of squares and diamonds are among them.
const OUTLINE_POINTS: [u32; 2] = [64, 32];
const FADE_RINGS: [u32; 2] = [4, 1];
/// Sites that lie closer on the screen, or are more, would only blur into a patch.
const LEAST_SITE_PIXELS: f64 = 9.0;
const MOST_SITES: usize = 700;

pub(super) fn show(pen: &Pen, session: &Session, at: Point, twins: &[Twin]) {
    let (mut brush, is_hard) = (session.palette.brush, session.gesture() != Gesture::Paint);
    if session.is_placing_one() {
        let dot = |(copy, twin): (usize, &Twin)| pen.dot(twin.point(at), 3.0, color_of(session, copy));
        return twins.iter().enumerate().for_each(dot);
    }
    if is_hard || (session.is_inverting() && matches!(session.palette.tool, "tree.place" | "decor.place")) {
        brush.hardness = 1.0;
    }
    for (copy, &twin) in twins.iter().enumerate() {
        let (color, detail) = (color_of(session, copy), copy.min(1));
        let center = twin.point(at).to_dvec2();
        let axes = [DVec2::X, DVec2::Y].map(|axis| {
            twin.point((at.to_dvec2() + Angle::from(brush.rotation).turn(axis * brush.radius)).into())
                .to_dvec2()
                - center
        });
        // From an offset in radii, along the brush's own axes.
        let place = |offset: DVec2| center + axes[0] * offset.x + axes[1] * offset.y;
        if let Some(swatch) = session.brush_swatch() {
            let texture = texture_of(pen.painter.ctx(), "brush", swatch);
            pen.drape([[12, 4][detail]; 2], texture, |part| (place(part * 2.0 - 1.0), color.faded(0.5)));
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
            pen.path(&corners.map(|corner| place(corner.into())), 1.0, color.faded(0.6));
        } else {
            shape(pen, &brush, place, detail, color);
        }
    }
    if let Some(lattice) = selected_lattice(session.palette.tool, pen.map.layout()) {
        sites(pen, session, at.to_dvec2(), lattice);
    }
}

fn shape(pen: &Pen, brush: &Brush, place: impl Fn(DVec2) -> DVec2, detail: usize, color: Color32) {
    let (points, fades) = (OUTLINE_POINTS[detail], if brush.hardness < 1.0 { FADE_RINGS[detail] } else { 0 });
    let rim = Vec::from_iter(directions(points).map(|way| way / brush.shape.radius_through(way)));
    let middle = pen.at(place(DVec2::ZERO));
    let (mut pixels, mut parts) = (vec![middle; rim.len()], vec![0.0]);
    for ring in 0..=fades {
        let part = brush.hardness + (1.0 - brush.hardness) * f64::from(ring) / f64::from(fades.max(1));
        pixels.extend(rim.iter().map(|&offset| pen.at(place(offset * part))));
        parts.push(part);
    }
    let opacity = if fades == 0 { 0.06 } else { 0.05 + 0.2 * brush.strength };
    let rings = pixels.chunks(rim.len()).zip(parts).flat_map(|(ring, part)| {
        let color = color.faded((opacity * brush.falloff(part)) as f32);
        ring.iter().map(move |pixel| pixel.map(|pos| Vertex { pos, uv: WHITE_UV, color }))
    });
    pen.cloth(points + 1, TextureId::default(), rings);
    let outline = pixels[pixels.len() - rim.len()..].iter().enumerate();
    // A patchy brush has no sharp outline.
    let is_gap = |index: usize| brush.shape == BrushShape::Noise && index % 4 == 3;
    pen.trace(outline.map(|(index, pixel)| pixel.filter(|_| !is_gap(index))), 1.6, color);
    if detail == 0 && fades > 0 {
        pen.trace(pixels[rim.len()..2 * rim.len()].iter().copied(), 1.0, color.faded(0.45));
    }
}

/// The grid on which a tool selects hard, if it does so.
fn selected_lattice(tool: &str, layout: &Layout) -> Option<Lattice> {
    match tool {
        "ground.hole" | "paint.tile" => Some(Lattice::Texels(1)),
        "pathing.paint" | "pathing.clear" => Some(Lattice::Texels(layout.pathing_resolution)),
        _ if tool.starts_with("cliff.") || tool.starts_with("water.") => Some(Lattice::Vertices),
        _ => None,
    }
}

/// The vertices or squares that the brush takes.
fn sites(pen: &Pen, session: &Session, center: DVec2, lattice: Lattice) {
    let (brush, layout, swatch) = (&session.palette.brush, pen.map.layout(), session.brush_swatch());
    let step = layout.cell_size.to_f64() / f64::from(lattice.per_cell());
    let is_round = swatch.is_none() && brush.shape == BrushShape::Circle;
    let reach = brush.radius * if is_round { 1.0 } else { std::f64::consts::SQRT_2 };
    let [min, max] = [-reach, reach + step].map(|way| ((center + way) / step).floor().as_ivec2().into());
    let all = map::Rect::new(min, max).intersection(layout.sites(lattice));
    let is_random = brush.jitter > 0.0
        || (brush.random_rotation > 0.0 && !is_round)
        || (brush.shape == BrushShape::Noise && swatch.is_none());
    if is_random || all.area() > MOST_SITES || pen.zoom(center) * step < LEAST_SITE_PIXELS {
        return;
    }
    let [x, z] = [DVec2::X, DVec2::Y].map(|axis| Angle::from(brush.rotation).turn(axis) / brush.radius);
    let is_taken = |place: &DVec2| {
        let offset = DVec2::new((*place - center).dot(x), (*place - center).dot(z));
        match swatch {
            Some(swatch) => {
                offset.abs().max_element() <= 1.0 && swatch.at(offset.as_vec2() / 2.0 + 0.5)[3] >= 128
            }
            None => brush.shape.radius_through(offset) <= 1.0 + 1e-7,
        }
    };
    let (mut mesh, color) = (Mesh::default(), color_of(session, 0));
    for place in all.sites::<[i32; 2]>().map(|site| layout.position(lattice, site)).filter(is_taken) {
        let middle = pen.point(place.into());
        if lattice == Lattice::Vertices {
            for (side, color) in [(5.5, Color32::from_black_alpha(190)), (3.5, color)] {
                let square =
                    pen.lens.pixel(middle).map(|pixel| Rect::from_center_size(pixel, vec2(side, side)));
                square.into_iter().for_each(|square| mesh.add_colored_rect(square, color));
            }
            continue;
        }
        let half = 0.44 * step as f32;
        let corners = [[-half, -half], [half, -half], [-half, half], [half, half]];
        if let [Some(a), Some(b), Some(c), Some(d)] =
            corners.map(|[x, z]| pen.lens.pixel(middle + bevy::math::vec3(x, 0.0, z)))
        {
            let first = mesh.vertices.len() as u32;
            [a, b, c, d].into_iter().for_each(|corner| mesh.colored_vertex(corner, color.faded(0.28)));
            mesh.indices.extend([0, 1, 2, 1, 3, 2].map(|index| first + index));
        }
    }
    pen.painter.add(mesh);
}
