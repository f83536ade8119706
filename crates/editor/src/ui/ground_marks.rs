//! What the editor draws on the ground: the brush with its copies, the axes of symmetry and start locations.

use std::f64::consts::TAU;

use bevy::math::{DVec2, Vec3};
use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Shape, Stroke};
use highground::edit::{Brush, Gesture};
use highground::map::{Angle, Map, Point, Twin};
use highground::mesh::player_color;

use super::theme;
use crate::navigation::Navigation;
use crate::session::Session;

/// A multiple of eight, so that the corners of squares and diamonds are among them.
const OUTLINE_POINTS: u32 = 96;
const FILL_RINGS: u32 = 8;
const START_RADIUS: f64 = 4.0;

struct Ground<'a> {
    painter: &'a Painter,
    map: &'a Map,
    navigation: &'a Navigation,
}

pub(super) fn show(painter: &Painter, session: &Session, navigation: &Navigation) {
    let map = session.document.map();
    let ground = Ground { painter, map, navigation };
    let twins = session.palette.symmetry.twins(map.layout(), map.info().symmetry_center);
    ground.symmetry(&twins);
    for (player, _, start) in map.objects().starts() {
        ground.start(player, start.position.to_dvec2());
    }
    if let Some(at) = session.hover() {
        let mut brush = session.palette.brush;
        if session.gesture() != Gesture::Paint {
            brush.hardness = 1.0;
        }
        for (index, &twin) in twins.iter().enumerate() {
            ground.brush(
                &brush,
                at.as_dvec2(),
                twin,
                if index == 0 { Color32::WHITE } else { theme::ACCENT },
            );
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
    fn line(&self, places: impl Iterator<Item = Point>, width: f32, color: Color32) {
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

    fn start(&self, player: u8, at: DVec2) {
        let [red, green, blue] = player_color(player);
        let color = Color32::from_rgb(red, green, blue);
        self.line((0..=OUTLINE_POINTS).map(|step| (at + around(step) * START_RADIUS).into()), 2.2, color);
        if let Some(pixel) = self.pixel(at.into()) {
            self.painter.circle(pixel, 9.0, Color32::from_black_alpha(190), Stroke::new(1.5, color));
            self.painter.text(
                pixel,
                Align2::CENTER_CENTER,
                player,
                FontId::proportional(12.0),
                Color32::WHITE,
            );
        }
    }
}
