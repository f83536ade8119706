//! Slopes that are too steep slide.

use std::f32::consts::SQRT_2;

use highground_map::Site;

use crate::field::Field;

/// Any more, and a spike among eight neighbours would overshoot into a pit.
const SHARE: f32 = 0.1;

/// One round. Each vertex gains from a neighbour exactly what that one loses, so no ground goes missing.
pub(super) fn slid(heights: &Field<f32>, talus: f32) -> Field<f32> {
    Field::par_from_fn(heights.sites, |site| {
        let mut gain = 0.0;
        for [x, z] in [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]] {
            let stable = if x * z == 0 { talus } else { talus * SQRT_2 };
            let rise = heights.get(site.offset(x, z)).map_or(0.0, |other| other - heights[site]);
            gain += rise - rise.clamp(-stable, stable);
        }
        heights[site] + SHARE * gain
    })
}
