//! What shapes a map as a player sees it: woods count as a whole, and lone obstacles not at all.

use highground_map::{Map, ObjectKind};

use super::economy::Economy;
use super::frame::{Frame, SQUARE};
use super::grid::Grid;

/// Half of the widest gap between trees that is still part of a wood, in metres.
const WOOD_REACH: f64 = 2.0;
/// The most that a lone obstacle covers, in square metres, and measures across, in metres.
const LONE_AREA: f64 = 64.0;
const LONE_SPAN: f64 = 12.0;

/// For each square, whether it is part of an obstacle that matters.
pub(super) fn solid(map: &Map, grid: &Grid, economy: &Economy) -> Vec<bool> {
    let frame = &grid.frame;
    let mut solid: Vec<_> = grid.flags.iter().map(|flags| !flags.has(crate::Flags::WALKABLE)).collect();
    // A base's resources can stand in a long row, or against a wall, and still divide nothing.
    for resource in economy.resources.iter().filter(|resource| resource.has_hall) {
        let covered = frame.within(frame.spot(resource.at), resource.reach);
        covered.filter(|&(index, _)| grid.is_occupied(index)).for_each(|(index, _)| solid[index] = false);
    }
    let steps = (frame.length(WOOD_REACH) / SQUARE).min(8);
    let Some(trees) = trees(map, grid).filter(|_| steps > 0) else {
        drop_lone(frame, &mut solid);
        return solid;
    };
    let mut woods = closed(frame, trees, steps);
    solid.iter_mut().zip(&woods).for_each(|(solid, wood)| *solid |= wood);
    drop_lone(frame, &mut solid);

    // Trees keep off walls and shores, which leaves a crack along them.
    woods.iter_mut().zip(&solid).for_each(|(wood, solid)| *wood &= solid);
    let (by_woods, filled) = (grown(frame, woods, steps + 1), closed(frame, solid.clone(), steps));
    for ((solid, by_woods), filled) in solid.iter_mut().zip(by_woods).zip(filled) {
        *solid |= by_woods & filled;
    }
    solid
}

/// The squares that trunks block, if there are any.
fn trees(map: &Map, grid: &Grid) -> Option<Vec<bool>> {
    let mut trees = None;
    for (_, tree) in map.objects().iter().filter(|(_, object)| matches!(object.kind, ObjectKind::Tree(_))) {
        let trees = trees.get_or_insert_with(|| vec![false; grid.frame.len()]);
        for index in grid.frame.touching(tree.position).filter(|&index| !grid.is_walkable(index)) {
            trees[index] = true;
            grid.frame.around(index).into_iter().for_each(|near| trees[near] |= grid.is_occupied(near));
        }
    }
    trees
}

/// With every gap filled that a disc with a radius of so many squares does not fit in.
fn closed(frame: &Frame, plane: Vec<bool>, steps: u32) -> Vec<bool> {
    let inverted = |mut plane: Vec<bool>| {
        plane.iter_mut().for_each(|value| *value = !*value);
        plane
    };
    inverted(grown(frame, inverted(grown(frame, plane, steps)), steps))
}

/// By a cross and a box in turn, which add up to nearly a disc.
fn grown(frame: &Frame, mut plane: Vec<bool>, steps: u32) -> Vec<bool> {
    let add = |to: &mut [bool], from: &[bool]| to.iter_mut().zip(from).for_each(|(to, from)| *to |= from);
    let (width, mut before) = (frame.width, plane.clone());
    for step in 0..steps {
        before.copy_from_slice(&plane);
        for (row, old) in plane.chunks_mut(width).zip(before.chunks(width)) {
            add(row, &old[1..]);
            add(&mut row[1..], old);
        }
        if step % 2 == 1 {
            before.copy_from_slice(&plane);
        }
        add(&mut plane, &before[width..]);
        add(&mut plane[width..], &before);
    }
    plane
}

fn drop_lone(frame: &Frame, solid: &mut [bool]) {
    const UNSEEN: u8 = 0;
    const IN_HAND: u8 = 1;
    const KEPT: u8 = 2;
    let (most, span) = (frame.scaled_squares(LONE_AREA), f64::from(frame.scaled(LONE_SPAN) / SQUARE));
    let (inner, mut marks, mut piece) = (frame.inner(), vec![KEPT; frame.len()], Vec::new());
    let rows = (inner.min[1]..inner.max[1]).map(|z| frame.index([inner.min[0], z]));
    let rows = rows.map(|first| first..first + inner.size()[0]);
    rows.clone().for_each(|row| marks[row].fill(UNSEEN));
    for first in rows.flatten() {
        if !solid[first] || marks[first] != UNSEEN {
            continue;
        }
        piece.clear();
        piece.push(first);
        marks[first] = IN_HAND;
        // It is enough to find that a piece is large, or joins one that is.
        let (mut next, mut is_lone) = (0, true);
        while is_lone && next < piece.len() {
            for near in frame.around(piece[next]).into_iter().filter(|&near| solid[near]) {
                if marks[near] == KEPT || piece.len() > most {
                    is_lone = false;
                    break;
                } else if marks[near] == UNSEEN {
                    marks[near] = IN_HAND;
                    piece.push(near);
                }
            }
            next += 1;
        }
        let is_kept = !is_lone || piece.len() > most || span_of(frame, &piece) > span;
        piece.iter().for_each(|&index| (solid[index], marks[index]) = (is_kept, KEPT));
    }
}

/// In squares, along the axis or diagonal on which it is longest.
fn span_of(frame: &Frame, piece: &[usize]) -> f64 {
    let (mut least, mut most) = ([i32::MAX; 4], [i32::MIN; 4]);
    for [x, z] in piece.iter().map(|&index| frame.square(index)) {
        for (line, along) in [x, z, x + z, x - z].into_iter().enumerate() {
            (least[line], most[line]) = (least[line].min(along), most[line].max(along));
        }
    }
    let [x, z, down, up] = [0, 1, 2, 3].map(|line| f64::from(most[line] - least[line]));
    x.max(z).max(down.max(up) * std::f64::consts::FRAC_1_SQRT_2) + 1.0
}
