//! The block of ground that `ground.block` adds or removes.

use bevy::math::DVec2;
use highground::map::{Layout, Rect};

const SIDE: i32 = 32;

/// Its cells, which may lie beyond the map. Blocks are counted from the nearer edge, and cut to a narrow map.
pub(crate) fn block_under(layout: &Layout, at: DVec2) -> Rect {
    let [x, z] = [0, 1].map(|axis| {
        let (cell, side) = ((at[axis] / layout.cell_size.to_f64()).floor() as i32, layout.cells().max[axis]);
        let edge = if cell < (side + 1) / 2 { 0 } else { side };
        let first = (edge + (cell - edge).div_euclid(SIDE) * SIDE).clamp(-SIDE, side);
        let ends = [first, first + SIDE];
        if ends[1] > 0 && ends[0] < side { ends.map(|end| end.clamp(0, side)) } else { ends }
    });
    Rect::new([x[0], z[0]], [x[1], z[1]])
}
