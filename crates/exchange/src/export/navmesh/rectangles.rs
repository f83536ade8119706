//! Joining open pathing cells into rectangles that are each nearly a plane.

use highground_map::{Rect, Site};
use rayon::prelude::*;

use super::Floor;

/// The longest side, in pathing cells. Long thin triangles make for poor paths in most engines.
const BLOCK: i32 = 16;
/// Metres by which the ground may leave a rectangle's plane.
const TOLERANCE: f32 = 0.1;

pub(super) fn of(floor: &Floor) -> Vec<Rect> {
    let blocks: Vec<[i32; 2]> = floor.squares().coarser(BLOCK).sites().collect();
    blocks
        .par_iter()
        .flat_map_iter(|&at| in_block(floor, Rect::of(at).finer(BLOCK).intersection(floor.squares())))
        .collect()
}

fn in_block(floor: &Floor, block: Rect) -> Vec<Rect> {
    let mut is_free: Vec<bool> = block.sites().map(|square| floor.is_open(square)).collect();
    let corners = Rect::new(block.min, block.max.offset(1, 1));
    let height = |corner| {
        let square = Floor::around(corner).into_iter().find(|&square| floor.is_open(square));
        square.map_or(0.0, |square| floor.position(corner, square)[1])
    };
    let heights: Vec<f32> = corners.sites().map(height).collect();
    let height = |corner: [i32; 2]| heights[corners.index(corner)];

    let mut rectangles = Vec::new();
    for first @ [x, z] in block.sites::<[i32; 2]>() {
        if !is_free[block.index(first)] {
            continue;
        }
        let fits = |area: Rect| {
            if area.intersection(block) != area
                || !area.sites::<[i32; 2]>().all(|square| is_free[block.index(square)])
            {
                return false;
            }
            let [width, depth] = area.size().map(|side| side as f32);
            let across = (height([area.max[0], z]) - height(first)) / width;
            let down = (height([x, area.max[1]]) - height(first)) / depth;
            let is_near = |at: [i32; 2]| {
                (height(first) + across * (at[0] - x) as f32 + down * (at[1] - z) as f32 - height(at)).abs()
                    <= TOLERANCE
            };
            Rect::new(area.min, area.max.offset(1, 1)).sites().all(is_near)
        };
        // As square as it can be first, and then along whichever side has room.
        let mut area = Rect::of(first);
        for [east, south] in [[1, 1], [1, 0], [0, 1]] {
            while fits(Rect::new(area.min, area.max.offset(east, south))) {
                area.max = area.max.offset(east, south);
            }
        }
        area.sites::<[i32; 2]>().for_each(|square| is_free[block.index(square)] = false);
        rectangles.push(area);
    }
    rectangles
}
