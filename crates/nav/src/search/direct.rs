//! The commonest order needs no search: nothing is in the way.

use highground_map::Texel;

use super::steps::stepped;
use super::{Goal, Starts, extend_way, towards};
use crate::passage::{Lines, Passage};

/// The length of a way with one bend, if one is open that no other can beat. `turns` gets it backwards.
#[inline]
pub(super) fn find(passage: &Passage, starts: &Starts, goal: &Goal, turns: &mut Vec<Texel>) -> Option<u64> {
    let start = *starts.squares().iter().min_by_key(|&&start| goal.least_length(start))?;
    let end = Some(goal.bounds.clamp(start)).filter(|&end| goal.contains(end) && passage.is_open(end))?;
    let bend = bend(passage, start, end).or_else(|| bend(passage, end, start))?;
    [end, bend, start].into_iter().for_each(|square| extend_way(turns, square));
    Some(goal.least_length(start))
}

/// Where the way that takes all its diagonal steps first turns straight, if it is open.
#[inline]
fn bend(passage: &Passage, from: Texel, to: Texel) -> Option<Texel> {
    let ([x, z], count) = (towards(from, to), (to.x - from.x).abs().min((to.z - from.z).abs()));
    let bend = stepped(from, [x * count, z * count]);
    let (lines, line, ends) = match bend.z == to.z {
        true => (&passage.rows, to.z, [bend.x, to.x]),
        false => (&passage.columns, to.x, [bend.z, to.z]),
    };
    let is_open = lines
        .open
        .are_all_set(lines.index(line, ends[0].min(ends[1])), ends[0].abs_diff(ends[1]) as usize + 1)
        && is_open_diagonal(&passage.rows, from, [x, z], count);
    is_open.then_some(bend)
}

/// Cutting no corner takes three open cells in each row that it passes, and two in the first and the last.
#[inline]
fn is_open_diagonal(rows: &Lines, from: Texel, [x, z]: [i32; 2], count: i32) -> bool {
    if count == 0 {
        return true;
    }
    let (first, stride) = (rows.index(from.z, from.x - 1), rows.stride as isize * z as isize + x as isize);
    let has = |row: i32, cells: u64| {
        rows.open.from(first.wrapping_add_signed(stride * row as isize)) & cells == cells
    };
    let [ahead, behind] = if x > 0 { [0b110, 0b011] } else { [0b011, 0b110] };
    has(0, ahead) && has(count, behind) && (1..count).all(|row| has(row, 0b111))
}
