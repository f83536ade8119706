//! What the editor draws on the ground: the brush with its copies, drags, and the axes of symmetry.

use std::f64::consts::TAU;

use bevy::math::{DVec2, Vec3};
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Shape, Stroke};
use highground::edit::{Action, Brush, BrushShape, Gesture};
use highground::map::{Angle, Lattice, Map, Point, Twin};

use super::{landmarks, theme};
use crate::navigation::Navigation;
use crate::session::Session;

/// A multiple of eight, so that the corners of squares and diamonds are among them.
const OUTLINE_POINTS: u32 = 96;
const FILL_RINGS: u32 = 8;
const SHORE: Color32 = Color32::from_rgb(120, 210, 255);
/// Any other drag of two points spans an area.
const LINE_TOOLS: [&str; 2] = ["height.slope", "road.draw"];

pub(super) struct Ground<'a> {
    painter: &'a Painter,
    pub(super) map: &'a Map,
    navigation: &'a Navigation,
}

pub(super) fn show(painter: &Painter, session: &Session, navigation: &Navigation) {
    let map = session.document.map();
    let ground = Ground { painter, map, navigation };
    let twins = session.palette.symmetry.twins(map.layout(), map.info().symmetry_center);
    ground.symmetry(&twins);
    landmarks::show(&ground, session.document.pack(), session.gesture() == Gesture::Joints);
    for &vertex in session.prospect().iter().flat_map(|prospect| &prospect.shore) {
        ground.dot(map.layout().position(Lattice::Vertices, vertex).into(), 2.2, SHORE);
    }
    let (mut brush, gesture) = (session.palette.brush, session.gesture());
    if gesture != Gesture::Paint {
        brush.hardness = 1.0;
    }
    if session.palette.brush_image.is_some() {
        (brush.shape, brush.hardness) = (BrushShape::Square, 1.0);
    }
    for (index, &twin) in twins.iter().enumerate() {
        let color = if index == 0 { Color32::WHITE } else { theme::ACCENT };
        match (session.sketch(), session.hover()) {
            (Some(action), _) => ground.sketch(action, twin, color),
            (_, Some(at)) if gesture.is_brushed() => ground.brush(&brush, at.as_dvec2(), twin, color),
            (_, Some(at)) if gesture != Gesture::WholeMap => ground.dot(twin.point(at.into()), 4.0, color),
            _ => {}
        }
    }
}

fn around(step: u32) -> DVec2 {
    DVec2::from_angle(TAU * f64::from(step) / f64::from(OUTLINE_POINTS))
}

impl Ground<'_> {
    /// Where the ground at a place, or the water over it, shows.
    fn pixel(&self, at: Point) -> Option<Pos2> {
        let surface = self.map.surface();
        let height = surface.water(at).map_or_else(|| surface.footing(at).to_f32(), |wet| wet.height);
        let pixel = self
            .navigation
            .camera
            .pixel(Vec3::new(at.x.to_f32(), height, at.z.to_f32()), self.navigation.size)?;
        Some(Pos2::new(pixel.x, pixel.y))
    }

    /// With a dark edge, so that it shows on sand as well as on grass.
    pub(super) fn line(&self, places: impl Iterator<Item = Point>, width: f32, color: Color32) {
        let pixels: Vec<_> = places.filter_map(|at| self.pixel(at)).collect();
        self.painter.line(pixels.clone(), Stroke::new(width + 2.0, Color32::from_black_alpha(color.a() / 4)));
        self.painter.line(pixels, Stroke::new(width, color));
    }

    fn brush(&self, brush: &Brush, center: DVec2, twin: Twin, color: Color32) {
        let place = |step: u32, part: f64| {
            let offset = around(step) / brush.shape.radius_through(around(step)) * brush.radius * part;
            twin.point((center + Angle::from(brush.rotation).turn(offset)).into())
        };
        let mut fill = egui::Mesh::default();
        for (ring, step) in
            (0..=FILL_RINGS).flat_map(|ring| (0..=OUTLINE_POINTS).map(move |step| (ring, step)))
        {
            let part = f64::from(ring) / f64::from(FILL_RINGS);
            let Some(pixel) = self.pixel(place(step, part)) else { return };
            let here = fill.vertices.len() as u32;
            fill.colored_vertex(pixel, color.gamma_multiply(0.16 * brush.falloff(part) as f32));
            if ring > 0 && step > 0 {
                let inner = here - OUTLINE_POINTS - 1;
                fill.indices.extend([here, here - 1, inner, inner, here - 1, inner - 1]);
            }
        }
        self.painter.add(Shape::mesh(fill));
        self.line((0..=OUTLINE_POINTS).map(|step| place(step, 1.0)), 1.6, color);
        if brush.hardness < 1.0 {
            self.line(
                (0..=OUTLINE_POINTS).map(|step| place(step, brush.hardness)),
                1.0,
                color.gamma_multiply(0.5),
            );
        }
    }

    /// The line of each mirror, or for a rotation a ring at its centre.
    fn symmetry(&self, twins: &[Twin]) {
        let [_, twin, ..] = twins else { return };
        let (center, layout, color) = (twin.center(), self.map.layout(), theme::ACCENT.gamma_multiply(0.7));
        self.line(
            (0..=OUTLINE_POINTS).map(|step| (center + around(step) * layout.cell_size.to_f64() / 2.0).into()),
            1.2,
            color,
        );
        let reach = layout.extent().to_dvec2().length();
        for mirror in twins.iter().filter(|twin| twin.is_mirror()) {
            // A mirror's line runs half way between any direction and its image.
            let direction = Angle::from(mirror.yaw(Angle::default()).degrees() / 2.0).turn(DVec2::Y);
            let places =
                (-400..=400).map(|step| Point::from(center + direction * reach * f64::from(step) / 400.0));
            self.line(places.filter(|&at| layout.contains(at)), 1.2, color);
        }
    }

    /// A drag under way: the corners of an area, or else a line.
    fn sketch(&self, action: &Action, twin: Twin, color: Color32) {
        let points: Vec<_> = action.at.iter().map(|point| point.to_dvec2()).collect();
        let corners = match points[..] {
            [a, b] if !LINE_TOOLS.contains(&&*action.tool) => vec![a, a.with_x(b.x), b, b.with_x(a.x), a],
            _ => points,
        };
        self.draped(corners.into_iter().map(|corner| twin.point(corner.into()).to_dvec2()).collect(), color);
        action.at.iter().for_each(|&point| self.dot(twin.point(point), 3.5, color));
    }

    /// Straight lines between corners, which follow the ground.
    fn draped(&self, corners: Vec<DVec2>, color: Color32) {
        let along = |side: &[DVec2]| {
            (0..=16).map(|step| side[0].lerp(side[1], f64::from(step) / 16.0).into()).collect::<Vec<_>>()
        };
        self.line(corners.windows(2).flat_map(along), 1.8, color);
    }

    pub(super) fn rectangle(&self, center: DVec2, half_size: DVec2, yaw: Angle, color: Color32) {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        self.draped(corners.map(|signs| center + yaw.turn(half_size * DVec2::from(signs))).into(), color);
    }

    pub(super) fn circle(&self, center: DVec2, radius: f64, color: Color32) {
        self.line((0..=OUTLINE_POINTS).map(|step| (center + around(step) * radius).into()), 2.0, color);
    }

    pub(super) fn dot(&self, at: Point, pixels: f32, color: Color32) {
        if let Some(pixel) = self.pixel(at) {
            self.painter.circle(pixel, pixels, color, Stroke::new(1.0, Color32::from_black_alpha(110)));
        }
    }

    pub(super) fn badge(&self, at: DVec2, number: u8, color: Color32) {
        if let Some(pixel) = self.pixel(at.into()) {
            self.painter.circle(pixel, 9.0, Color32::from_black_alpha(190), Stroke::new(1.5, color));
            self.painter.text(
                pixel,
                Align2::CENTER_CENTER,
                number,
                FontId::proportional(12.0),
                Color32::WHITE,
            );
        }
    }

    pub(super) fn label(&self, at: DVec2, text: &str, color: Color32) {
        let Some(pixel) = self.pixel(at.into()) else { return };
        let text =
            self.painter.layout_no_wrap(text.chars().take(32).collect(), FontId::proportional(11.0), color);
        let area = Align2::CENTER_CENTER.anchor_size(pixel, text.size());
        self.painter.rect_filled(area.expand(2.0), 3.0, Color32::from_black_alpha(150));
        self.painter.galley(area.min, text, color);
    }
}
