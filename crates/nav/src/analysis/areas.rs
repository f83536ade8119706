//! Areas: a core around each peak of openness that stands out, grown downhill until they meet.
//!
//! Squares that tie are decided together, from what was decided before them, so the order of scanning never shows.

use std::cmp::Reverse;

use super::frame::{Frame, hundredths};
use super::labels::{NONE, PENDING, Shares, is_area};
use super::openness::{self, STEPS};
use super::results::Area;

/// The least openness of a peak, in metres.
const LEAST_PEAK: f64 = 4.5;

/// The label of each square, the most open area's first.
pub(super) fn label(frame: &Frame, openness: &[u16]) -> (Vec<u32>, Shares) {
    let mut labels = vec![NONE; frame.len()];
    label_cores(frame, openness, &mut labels);
    let shares = grow(frame, openness, &mut labels);
    (labels, shares)
}

/// What areas share counts for none of them.
pub(super) fn describe(frame: &Frame, openness: &[u16], labels: &[u32]) -> Vec<Area> {
    let (mut sums, mut index) = (Vec::new(), 0);
    // The border ends a run at the end of each row.
    for run in labels.chunk_by(|one, other| one == other) {
        if is_area(run[0]) {
            sums.resize(sums.len().max(run[0] as usize), ([0i64; 2], 0, 0));
            let ([x, z], length) = (frame.square(index).map(i64::from), run.len() as i64);
            let (sum, count, peak) = &mut sums[run[0] as usize - 1];
            *sum = [sum[0] + length * (2 * x + length - 1) / 2, sum[1] + length * z];
            *count += run.len();
            *peak = openness[index..][..run.len()].iter().fold(*peak, |peak, &other| other.max(peak));
        }
        index += run.len();
    }
    let areas = sums.into_iter().map(|(sum, count, peak)| Area {
        center: frame.mean(sum, count).to_array().map(hundredths),
        area: frame.square_metres(count as f64),
        openness: frame.metres(openness::length(peak)),
    });
    areas.collect()
}

/// A core is what can be reached from a peak without narrowing by a quarter, if nothing in it is more open.
fn label_cores(frame: &Frame, openness: &[u16], labels: &mut [u32]) {
    let least = frame.scaled(LEAST_PEAK).max(1);
    let is_peak = |&index: &usize| {
        openness::length(openness[index]) >= least
            && frame.beside(index).iter().all(|&near| openness[near] <= openness[index])
    };
    let mut tops: Vec<_> = (0..frame.len()).filter(is_peak).collect();
    tops.sort_by_key(|&index| Reverse(openness[index]));

    let (mut label, mut core) = (1, Vec::new());
    for top in tops {
        if labels[top] != NONE {
            continue;
        }
        let peak = openness[top];
        let floor = (peak - (peak / 4).max(STEPS).min(peak)).max(1);
        core.clear();
        core.push(top as u32);
        labels[top] = label;
        let (mut next, mut stands_out) = (0, true);
        while stands_out && next < core.len() {
            for near in frame.beside(core[next] as usize) {
                if labels[near] == label || openness[near] < floor {
                    continue;
                }
                // What an earlier search has seen leads to a peak that is at least as high.
                if labels[near] != NONE || openness[near] > peak {
                    stands_out = false;
                } else {
                    labels[near] = label;
                    core.push(near as u32);
                }
            }
            next += 1;
        }
        if stands_out {
            label += 1;
        } else {
            core.iter().for_each(|&index| labels[index as usize] = PENDING);
        }
    }
    labels.iter_mut().for_each(|label| *label = if *label == PENDING { NONE } else { *label });
}

/// The most open squares beside any area go first, a ring at a time.
fn grow(frame: &Frame, openness: &[u16], labels: &mut [u32]) -> Shares {
    let (highest, mut shares) = (openness.iter().copied().max().unwrap_or(0), Shares::default());
    let mut waiting = vec![Vec::new(); usize::from(highest) + 1];
    let offer_beside = |index: usize, level: u16, labels: &mut [u32], waiting: &mut [Vec<u32>]| {
        for near in frame.beside(index) {
            if (labels[near] == NONE) & (openness[near] > 0) {
                labels[near] = PENDING;
                waiting[usize::from(openness[near].min(level))].push(near as u32);
            }
        }
    };
    for index in 0..frame.len() {
        if is_area(labels[index]) {
            offer_beside(index, highest, labels, &mut waiting);
        }
    }
    let mut ring = Vec::new();
    for level in (1..=highest).rev() {
        while !waiting[usize::from(level)].is_empty() {
            let decided = |index: u32| {
                (index as usize, heir(frame.beside(index as usize), openness, labels, &mut shares))
            };
            ring.extend(waiting[usize::from(level)].drain(..).map(decided));
            for (index, label) in ring.drain(..) {
                labels[index] = label;
                offer_beside(index, level, labels, &mut waiting);
            }
        }
        waiting[usize::from(level)] = Vec::new();
    }
    shares
}

/// The label of the most open of these squares that lie in one area, or failing those, of all.
#[inline]
fn heir(beside: [usize; 4], openness: &[u16], labels: &[u32], shares: &mut Shares) -> u32 {
    let claim = |near: usize| openness[near] * u16::from(is_area(labels[near]));
    let best = beside.iter().fold(0, |best, &near| best.max(claim(near)));
    let heir = |side: usize| labels[beside[side]] * u32::from(claim(beside[side]) == best);
    let heirs = [heir(0), heir(1), heir(2), heir(3)];
    let first = heirs.iter().fold(NONE, |first, &other| first.max(other));
    let is_rival = |&other: &u32| (other != first) & (other != NONE) & (other != PENDING);
    if heirs.iter().any(is_rival) { shares.union(&heirs) } else { first }
}
