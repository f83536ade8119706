//! The height query, which games make more often than any other. Floats answer it wherever rounding cannot
//! put a point on the wrong side of a wall; integers settle the rest.

use glam::Vec2;

use super::{CellKind, Surface};
use crate::Cell;

/// In cells: more than the 1/1024 m of a point in the smallest cell, plus an `f32`'s error on the largest map.
const DOUBT: f32 = 0.006;

impl Surface<'_> {
    /// The height of the ground.
    #[inline]
    pub fn height(self, at: impl Into<Vec2>) -> Option<f32> {
        let at = at.into();
        let (layout, shapes) = (self.map.layout(), &self.map.shapes);
        let [(x, east), (z, south)] =
            [split(at.x * shapes.cells_per_metre), split(at.y * shapes.cells_per_metre)];
        if x >= layout.width || z >= layout.height {
            return self.height_exactly(at);
        }
        let cell = Cell { x: x as i32, z: z as i32 };
        // A flat cell meets all its neighbours without a step, so its own answer is the only one.
        match shapes.plain_ground(self.map, cell) {
            Some(corners) => Some(mix_metres(corners, east, south)),
            None => self.height_near_walls(cell, [east, south], at),
        }
    }

    #[inline(never)]
    fn height_near_walls(self, cell: Cell, [east, south]: [f32; 2], at: Vec2) -> Option<f32> {
        let shape = self.map.shapes.shape(self.map, cell);
        let off_center = (Vec2::new(east, south) - 0.5).abs();
        let nearest_weight = (off_center + 0.5).element_product();
        let clearance = off_center.min(0.5 - off_center).min_element().min((nearest_weight - 0.5).abs());
        if shape.is_hole || clearance < DOUBT {
            return self.height_exactly(at);
        }
        let nearest = usize::from(east > 0.5) | usize::from(south > 0.5) << 1;
        let terrace = std::hint::select_unpredictable(
            nearest_weight > 0.5,
            shape.levels[nearest],
            shape.outer_level(nearest),
        );
        let levels = if shape.kind == CellKind::Ramp { shape.levels } else { [terrace; 4] };
        let height =
            |corner: usize| shape.fine[corner].raw() + i32::from(levels[corner].0) * shape.level_height.raw();
        Some(mix_metres([height(0), height(1), height(2), height(3)], east, south))
    }

    #[cold]
    fn height_exactly(self, at: Vec2) -> Option<f32> {
        Some(self.metres(self.exact_height(at.into())?))
    }
}

/// The cell that holds a coordinate, and how far across it that is. On a boundary it is either cell; off the
/// map, or for NaN, its number is huge.
///
/// An `f32` near 2²³ has no fraction, so adding rounds. That is much cheaper than Rust's saturating cast.
#[inline]
fn split(cells: f32) -> (u32, f32) {
    const ROUNDER: f32 = (3 << 22) as f32;
    let rounded = (cells - 0.5) + ROUNDER;
    (rounded.to_bits().wrapping_sub(ROUNDER.to_bits()), cells - (rounded - ROUNDER))
}

/// Written as a sum of terms that do not wait for each other.
#[inline]
fn mix_metres([a, b, c, d]: [i32; 4], east: f32, south: f32) -> f32 {
    const METRE: f32 = 1.0 / 1024.0;
    let (east_part, south_part) = (east * METRE, south * METRE);
    (a as f32 * METRE + (b - a) as f32 * east_part)
        + ((c - a) as f32 * south_part + (a - b - c + d) as f32 * (east * south_part))
}
