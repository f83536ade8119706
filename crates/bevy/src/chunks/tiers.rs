//! What each camera sees of a terrain, and how finely that is drawn, by the size of a pixel there.

use bevy::math::Affine3A;
use bevy::prelude::*;
use highground::map::{Lattice, Layout, Map, Rect};
use highground::mesh::Fineness;

use crate::quality::Allowance;

/// A chunk keeps its tier this much beyond the border, so that a trembling camera rebuilds nothing.
const SLACK: f32 = 1.12;
/// A picture with more rows than this merges chunks as one of this height would, which bounds its memory.
const MOST_ROWS: f32 = 1440.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    Near,
    Middle,
    /// Objects are merged, and cast baked shadows alone.
    Far,
    Horizon,
}

impl Tier {
    pub(super) fn fineness(self) -> Fineness {
        match self {
            Self::Near => Fineness::Near,
            Self::Middle => Fineness::Middle,
            Self::Far | Self::Horizon => Fineness::Far,
        }
    }

    /// Texels along a cell's side: of paint at most, and of shade.
    pub(super) fn texels(self) -> [u8; 2] {
        match self {
            Self::Near | Self::Middle => [8, 4],
            Self::Far => [4, 2],
            Self::Horizon => [1, 1],
        }
    }
}

/// A camera, as one terrain sees it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Viewer {
    /// In map space.
    eye: Vec3,
    /// Metres above the ground under it.
    height: f32,
    /// What gives the clip space's X, Y and W for a point of the map.
    clip: [Vec4; 3],
    /// The size of a pixel in metres: at the camera, and what each metre of distance adds.
    pixel: [f32; 2],
    rows: f32,
}

impl Viewer {
    /// `placed` is where the camera stands in map space.
    pub(super) fn new(camera: &Camera, projection: &Projection, placed: Affine3A, map: &Map) -> Option<Self> {
        let (rows, lens) = (camera.physical_target_size()?.y.max(1) as f32, projection.get_clip_from_view());
        let pixel = match projection {
            Projection::Orthographic(lens) => [lens.area.height() / rows, 0.0],
            _ => [0.0, 2.0 / lens.y_axis.y / rows],
        };
        // Rounded, so that the terrain is looked over again only when it has moved a little.
        let (exact, rounded) = (Vec3::from(placed.translation), |at: f32| (at / 2.0).round() * 2.0);
        let (eye, ground) = (exact.map(rounded), map.surface().footing(exact.xz().into()).to_f32());
        let clip = lens * Mat4::from(Affine3A { translation: eye.into(), ..placed }.inverse());
        let clip = [0, 1, 3].map(|row| clip.row(row));
        Some(Self { eye, height: rounded(exact.y - ground), clip, pixel, rows })
    }

    pub(super) fn distance(&self, layout: &Layout, cells: Rect) -> f32 {
        let [from, to] =
            [cells.min, cells.max].map(|corner| layout.position(Lattice::Vertices, corner).as_vec2());
        self.eye.xz().distance(self.eye.xz().clamp(from, to)).hypot(self.height)
    }

    /// Whether a box is within `surroundings` metres of it, or in its view; with both made `margin` times as wide.
    pub(super) fn sees(&self, [low, high]: [Vec3; 2], surroundings: f32, margin: f32) -> bool {
        // A peak between the heights that were read can rise into the view from below it.
        let (high, [x, y, w]) = (high.with_y(high.y.max(self.eye.y)), self.clip);
        let is_inside = |side: Vec4| {
            let plane = w * margin + side;
            plane.dot(Vec3::select(plane.xyz().cmpge(Vec3::ZERO), high, low).extend(1.0)) >= 0.0
        };
        self.eye.xz().distance(self.eye.xz().clamp(low.xz(), high.xz())) < surroundings * margin
            || [x, -x, y, -y, Vec4::ZERO].into_iter().all(is_inside)
    }

    /// Whether ground with a vertex every `side` metres will do at this distance.
    pub(super) fn merges(&self, distance: f32, side: f32, allowance: &Allowance, is_present: bool) -> bool {
        let distance = if is_present { distance * SLACK } else { distance };
        let pixel = self.pixel_at(distance) * (self.rows / MOST_ROWS).max(1.0);
        distance > SLACK * allowance.shadow_reach().max(allowance.grass_reach)
            && side <= pixel * allowance.square_pixels
    }

    pub(super) fn tier(&self, distance: f32, allowance: &Allowance, present: Option<Tier>) -> Tier {
        let at = |distance: f32| {
            let beyond =
                allowance.tier_pixels.iter().filter(|&&limit| self.pixel_at(distance) > limit).count();
            // Only entities cast into the shadow maps.
            let coarsest =
                if distance < allowance.shadow_reach().max(60.0) { Tier::Middle } else { Tier::Horizon };
            [Tier::Near, Tier::Middle, Tier::Far, Tier::Horizon][beyond].min(coarsest)
        };
        present.map_or(at(distance), |tier| tier.clamp(at(distance / SLACK), at(distance)))
    }

    fn pixel_at(&self, distance: f32) -> f32 {
        self.pixel[0] + self.pixel[1] * distance
    }
}
