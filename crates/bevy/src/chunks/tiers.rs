//! How finely each chunk is drawn, by the size of a pixel there.

use bevy::prelude::*;
use highground::map::{Lattice, Map};
use highground::mesh::{Chunk, Fineness};

use crate::quality::Allowance;

/// A chunk keeps its tier this much beyond the border, so that a trembling camera rebuilds nothing.
const SLACK: f32 = 1.12;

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
    /// In map space, with Y above the ground there.
    position: Vec3,
    /// The size of a pixel in metres: at the camera, and what each metre of distance adds.
    pixel: [f32; 2],
}

impl Viewer {
    pub(super) fn new(camera: &Camera, projection: &Projection, position: Vec3, map: &Map) -> Option<Self> {
        let rows = camera.physical_target_size()?.y.max(1) as f32;
        let pixel = match projection {
            Projection::Orthographic(lens) => [lens.area.height() / rows, 0.0],
            _ => [0.0, 2.0 / projection.get_clip_from_view().y_axis.y / rows],
        };
        let ground = map.surface().footing(position.xz().into()).to_f32();
        // Rounded, so that chunks are looked over again only when it has moved a little.
        Some(Self { position: ((position - Vec3::Y * ground) / 2.0).round() * 2.0, pixel })
    }

    pub(super) fn distance(&self, map: &Map, chunk: Chunk) -> f32 {
        let (layout, cells) = (map.layout(), chunk.cells(map.layout()));
        let [from, to] =
            [cells.min, cells.max].map(|corner| layout.position(Lattice::Vertices, corner).as_vec2());
        let nearest = self.position.xz().clamp(from, to);
        self.position.distance(Vec3::new(nearest.x, 0.0, nearest.y))
    }

    pub(super) fn tier(&self, distance: f32, allowance: &Allowance, present: Option<Tier>) -> Tier {
        let at = |distance: f32| {
            let pixel = self.pixel[0] + self.pixel[1] * distance;
            let beyond = allowance.tier_pixels.iter().filter(|&&limit| pixel > limit).count();
            // Only entities cast into the shadow maps.
            let coarsest =
                if distance < allowance.shadow_reach().max(60.0) { Tier::Middle } else { Tier::Horizon };
            [Tier::Near, Tier::Middle, Tier::Far, Tier::Horizon][beyond].min(coarsest)
        };
        present.map_or(at(distance), |tier| tier.clamp(at(distance / SLACK), at(distance)))
    }
}
