//! `ground.block`.

use std::ops::RangeInclusive;

use glam::DVec2;
use highground_map::{Cell, Lattice, Layout, Map, ObjectKind, Point, Rect, Site, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::relocation::Relocation;
use crate::{EditError, Gesture, Note, Tool, WholeMap};

/// Adds a block of 32 × 32 cells beyond an edge, which it continues; the rest of the new strip is a hole until its
/// blocks are added too. Inverted, it removes a block, and the map shrinks once a whole strip is gone.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Block {}

const SIDE: i32 = 32;

impl Tool for Block {
    const ID: &str = "ground.block";
    const NAME: &str = "Block";
    const CATEGORY: &str = "Ground";
    const GESTURE: Gesture = Gesture::Click;
    const POINTS: RangeInclusive<usize> = 1..=256;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (layout, cells) = (*whole.map.layout(), Lattice::Texels(1));
        let copies = |point: &Point| {
            let at = point.to_dvec2();
            whole.twins.iter().map(move |twin| twin.rect(cells, block_at(&layout, twin.loosely_turned(at))))
        };
        // A copy that would not touch the map is skipped.
        let blocks = whole
            .action
            .at
            .iter()
            .flat_map(copies)
            .filter(|block| !block.intersection(layout.cells().grown(1)).is_empty());
        let blocks: Vec<_> = blocks.collect();
        let frame = if whole.action.invert {
            remove(whole.map, &blocks)?
        } else {
            blocks.iter().fold(layout.cells(), |all, &block| all.union(block))
        };
        let relocation = Relocation::by(&layout, frame.min.map(|low| -low));
        if frame != layout.cells() {
            let size = frame.size().map(|side| side as u32);
            *whole.map = relocation.whole_map(whole.map, size, true, whole.progress)?;
            let old = relocation.cells(layout.cells());
            whole.rewrite(&layers::HOLE, whole.progress, |cell, is_hole| is_hole || !old.contains(cell))?;
            let Point { x, z } = layout.position(Lattice::Vertices, old.min).into();
            let moved =
                if old.min == [0, 0] { String::new() } else { format!("; everything moved by {x},{z} m") };
            whole.notes.push(Note::status(format!("the map is {} × {} cells{moved}", size[0], size[1])));
        }
        for &block in blocks.iter().filter(|_| !whole.action.invert) {
            whole.map.update(&layers::HOLE, relocation.cells(block), |_, _| false)?;
        }
        Ok(())
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert { "there is no ground here" } else { "there is ground here already; click beyond an edge" }
    }
}

/// Blocks on the map are counted from the nearer edge, so that one that was added can be removed again.
fn block_at(layout: &Layout, at: DVec2) -> Rect {
    let min = [0, 1].map(|axis| {
        let (cell, side) = ((at[axis] / layout.cell_size.to_f64()).floor() as i32, layout.cells().max[axis]);
        let first = if 2 * cell < side { 0 } else { side };
        (first + (cell - first).div_euclid(SIDE) * SIDE).clamp(-SIDE, side)
    });
    let block = Rect::new(min, min.offset(SIDE, SIDE));
    // On a narrow map it is cut to the map's width, rather than making it wider unasked.
    let [x, z] = [0, 1].map(|axis| {
        let (side, ends) = (layout.cells().max[axis], [block.min[axis], block.max[axis]]);
        if ends[1] > 0 && ends[0] < side { ends.map(|end| end.clamp(0, side)) } else { ends }
    });
    Rect::new([x[0], z[0]], [x[1], z[1]])
}

/// Makes holes of the blocks, and returns the cells that are worth keeping.
fn remove(map: &mut Map, blocks: &[Rect]) -> Result<Rect, EditError> {
    let (layout, all) = (*map.layout(), map.layout().cells());
    for &block in blocks {
        map.update(&layers::HOLE, block, |_, _| true)?;
    }
    for &block in blocks {
        let [min, max] = [block.min, block.max].map(|corner| layout.position(Lattice::Vertices, corner));
        let over_nothing = map.objects().in_area(min, max).filter(|(_, object)| {
            !matches!(object.kind, ObjectKind::Road(_))
                && !has_ground(map, layout.squares_touching(1, object.position))
        });
        for id in over_nothing.map(|(id, _)| id).collect::<Vec<_>>() {
            map.remove_object(id);
        }
    }
    let ground = around_ground(map);
    if ground.size().iter().any(|&side| side < 2) {
        return Err(EditError::Invalid("that would remove the last of the ground".into()));
    }
    let max = [0, 1].map(|axis| all.max[axis] - (all.max[axis] - ground.max[axis]) / SIDE * SIDE);
    Ok(Rect::new(ground.min.map(|low| low / SIDE * SIDE), max))
}

fn has_ground(map: &Map, cells: Rect) -> bool {
    cells.sites::<Cell>().any(|cell| map.get(&layers::HOLE, cell) == Some(false))
}

/// The rectangle around all ground. It closes in from the edges, so it reads little more than it leaves out.
fn around_ground(map: &Map) -> Rect {
    let mut around = map.layout().cells();
    for axis in 0..2 {
        let is_bare = |mut cells: Rect, line: i32| {
            (cells.min[axis], cells.max[axis]) = (line, line + 1);
            !has_ground(map, cells)
        };
        while !around.is_empty() && is_bare(around, around.min[axis]) {
            around.min[axis] += 1;
        }
        while !around.is_empty() && is_bare(around, around.max[axis] - 1) {
            around.max[axis] -= 1;
        }
    }
    around
}
