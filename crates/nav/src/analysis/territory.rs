//! Who reaches what first. What several reach at nearly the same time is shared, the more evenly the closer they are.

use super::field::{Field, UNREACHED};
use super::frame::Frame;
use super::grid::Grid;

/// The weight of whoever comes first.
pub(super) const FIRST: u8 = 255;
/// Shares are counted in so many parts.
pub(super) const WHOLE: u64 = 1 << 16;
/// Whoever comes later by this many metres, and an eighth of the way, has no share.
const MARGIN: f64 = 10.0;

#[inline]
fn weight(margin: u32, own: u32, nearest: u32) -> u8 {
    let (band, late) = (margin + nearest / 8, own - nearest);
    if own == UNREACHED || late >= band {
        0
    } else if late == 0 {
        FIRST
    } else {
        (u64::from(band - late) * u64::from(FIRST) / u64::from(band)) as u8
    }
}

/// Each player's share of one thing, from the length of its walk there.
pub(super) fn shares(frame: &Frame, walks: impl Iterator<Item = Option<u32>> + Clone) -> Vec<u64> {
    let (margin, nearest) = (frame.scaled(MARGIN), walks.clone().flatten().min().unwrap_or(0));
    let weights = walks.map(|walk| u64::from(weight(margin, walk.unwrap_or(UNREACHED), nearest)));
    let total = weights.clone().sum::<u64>().max(1);
    weights.map(|weight| weight * WHOLE / total).collect()
}

/// One player's weight on each square. For each row, the first column that has any, and those up to the last.
pub(super) struct Claim(Vec<(usize, Vec<u8>)>);

impl Claim {
    pub(super) fn new(frame: &Frame, own: &Field, nearest: &Field) -> Self {
        let margin = frame.scaled(MARGIN);
        let rows = own.0.chunks(frame.width).zip(nearest.0.chunks(frame.width)).map(|(own, nearest)| {
            let weights = || own.iter().zip(nearest).map(|(&own, &nearest)| weight(margin, own, nearest));
            let first = weights().position(|weight| weight > 0).unwrap_or(own.len());
            let end = weights().skip(first).rposition(|weight| weight > 0).map_or(0, |last| last + 1);
            (first, (first..first + end).map(|column| weight(margin, own[column], nearest[column])).collect())
        });
        Self(rows.collect())
    }

    pub(super) fn at(&self, frame: &Frame, index: usize) -> u8 {
        let (first, weights) = &self.0[index / frame.width];
        weights.get((index % frame.width).wrapping_sub(*first)).copied().unwrap_or(0)
    }
}

pub(super) struct Territories {
    /// For each square, a bit for each player that has at least half the weight of the first.
    pub(super) claimants: Vec<u16>,
    /// For each player, its shares of all squares and of the high ones.
    pub(super) ground: Vec<[u64; 2]>,
}

impl Territories {
    pub(super) fn of(grid: &Grid, nearest: &Field, claims: &[&Claim]) -> Self {
        let (width, lowland) = (grid.frame.width, lowland(grid, nearest));
        let (mut claimants, mut ground) = (vec![0; grid.frame.len()], vec![[0; 2]; claims.len()]);
        let mut totals = vec![0u32; width];
        for (row, (claimants, levels)) in
            claimants.chunks_mut(width).zip(grid.levels.chunks(width)).enumerate()
        {
            totals.fill(0);
            for (player, (first, weights)) in claims.iter().map(|claim| &claim.0[row]).enumerate() {
                let squares = totals[*first..].iter_mut().zip(&mut claimants[*first..]);
                for ((total, claimants), &weight) in squares.zip(weights) {
                    *total += u32::from(weight);
                    *claimants |= u16::from(weight > FIRST / 2) << player;
                }
            }
            for ([all, high], (first, weights)) in
                ground.iter_mut().zip(claims.iter().map(|claim| &claim.0[row]))
            {
                for ((total, &level), &weight) in totals[*first..].iter().zip(&levels[*first..]).zip(weights)
                {
                    let share = u64::from(u32::from(weight) * WHOLE as u32 / total.max(&1));
                    *all += share;
                    *high += share * u64::from(level > lowland);
                }
            }
        }
        Self { claimants, ground }
    }
}

/// The level above which ground is high: the lowest that, with those below, holds a fifth of what is reached.
fn lowland(grid: &Grid, nearest: &Field) -> u8 {
    let mut counts = [0usize; 256];
    for (&level, &length) in grid.levels.iter().zip(&nearest.0) {
        counts[usize::from(level)] += usize::from(length != UNREACHED);
    }
    let (all, mut below) = (counts.iter().sum::<usize>(), 0);
    let is_enough = |&level: &u8| {
        below += counts[usize::from(level)];
        below * 5 >= all
    };
    (0..=u8::MAX).find(is_enough).unwrap_or(u8::MAX)
}
