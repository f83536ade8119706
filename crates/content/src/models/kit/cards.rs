//! Cut-out cards. They are bent, so that none is ever seen wholly edge-on.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2};

use super::{Kit, Paint};
use crate::Matter;
use crate::models::atlas::Swatch;
use crate::models::chance::Chance;

/// What cards show, and how they are lit whichever way they face.
#[derive(Clone, Copy)]
pub(in crate::models) struct Shading<'a> {
    pub(in crate::models) swatch: Swatch,
    pub(in crate::models) matter: Matter,
    /// The normal and linear colour at a point, given the share of the way from the card's root to its edge.
    pub(in crate::models) at: &'a dyn Fn(Vec3, f32) -> (Vec3, Vec3),
}

/// A station along a frond.
#[derive(Clone, Copy)]
pub(in crate::models) struct Rib {
    pub(in crate::models) at: Vec3,
    /// The share of the swatch's length.
    pub(in crate::models) along: f32,
    /// The share of the frond's width, and of the swatch's.
    pub(in crate::models) spread: f32,
}

impl Rib {
    /// A root, the widest place and a tip, for a swatch in the shape of a kite.
    pub(in crate::models) fn kite(points: [Vec3; 3]) -> [Self; 3] {
        [0, 1, 2].map(|index| Self {
            at: points[index],
            along: [0.0, 0.6, 1.0][index],
            spread: [0.0, 1.0, 0.0][index],
        })
    }
}

impl Kit {
    fn card_vertex(&mut self, at: Vec3, out: f32, uv: Vec2, shading: Shading) -> u32 {
        let (normal, color) = (shading.at)(at, out);
        self.vertex(at, normal, uv, Paint { swatch: shading.swatch, color, matter: shading.matter })
    }

    /// A low cone with a round swatch, whose tip is `rise` from the middle of its rim.
    pub(in crate::models) fn parasol(
        &mut self,
        center: Vec3,
        rise: Vec3,
        radius: f32,
        sides: usize,
        shading: Shading,
    ) {
        /// How far from its middle a round swatch is painted.
        const PAINTED: f32 = 0.43;
        let (seed, (across, along)) = (self.seed_at(center), rise.normalize().any_orthonormal_pair());
        let tip = self.card_vertex(center + rise, 0.0, Vec2::splat(0.5), shading);
        let (spin, corner) = (Vec2::from_angle(seed.unit(0) * TAU), 1.0 / (PI / sides as f32).cos());
        for side in 0..sides as u32 {
            let outward = Vec2::from_angle(side as f32 * TAU / sides as f32) * corner;
            let turned = spin.rotate(outward) * radius;
            let at = center + across * turned.x + along * turned.y - rise * (corner - 1.0);
            self.card_vertex(at, 1.0, 0.5 + outward * PAINTED, shading);
            self.mesh.indices.extend([tip, tip + 1 + side, tip + 1 + (side + 1) % sides as u32]);
        }
    }

    /// A flat square that reaches `radius` each way.
    pub(in crate::models) fn card(&mut self, center: Vec3, facing: Vec3, radius: f32, shading: Shading) {
        let (across, along) = facing.normalize().any_orthonormal_pair();
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|uv| {
            let offset = (uv * 2.0 - 1.0) * radius;
            self.card_vertex(center + across * offset.x + along * offset.y, 1.0, uv, shading)
        });
        self.fill(&corners);
    }

    /// A strip that reaches `across` to each side. If near, it is creased along its middle, and its edges hang
    /// by `droop`.
    pub(in crate::models) fn frond(&mut self, ribs: &[Rib], across: Vec3, droop: f32, shading: Shading) {
        let is_creased = self.is_near && droop != 0.0;
        let columns: &[f32] = if is_creased { &[-1.0, 0.0, 1.0] } else { &[-1.0, 1.0] };
        let (first, sag) =
            (self.mesh.positions.len(), Vec3::NEG_Y * droop * if is_creased { 1.0 } else { 0.5 });
        for rib in ribs {
            for side in columns.iter().map(|column| column * rib.spread) {
                let at = rib.at + across * side + sag * side.abs();
                self.card_vertex(at, rib.along, vec2(0.5 + 0.5 * side, rib.along), shading);
            }
        }
        let width = columns.len();
        for corner in (0..(ribs.len() - 1) * width).filter(|corner| corner % width != width - 1) {
            self.fill(&[0, width, width + 1, 1].map(|step| (first + corner + step) as u32));
        }
    }

    /// One triangle that widens from `root`, to reach `across` to each side of `tip`.
    pub(in crate::models) fn fan(&mut self, root: Vec3, tip: Vec3, across: Vec3, shading: Shading) {
        let ribs = [Rib { at: root, along: 0.0, spread: 0.0 }, Rib { at: tip, along: 1.0, spread: 1.0 }];
        self.frond(&ribs, across, 0.0, shading);
    }
}
