//! Areas: a core around each peak of openness that stands out, grown downhill until they meet.
//!
//! Squares that tie are decided together, from what was decided before them, so the order of scanning never shows.

use std::cmp::Reverse;

use super::frame::{Frame, hundredths};
use super::openness::{self, STEPS};
use super::results::Area;

/// The label of a square that no area reaches. Those of areas are their numbers plus one.
pub(super) const NONE: u32 = 0;
/// The label of a square that several areas reach at once.
pub(super) const SHARED: u32 = u32::MAX;
/// While working: a square that has been looked at, but has no label yet.
const PENDING: u32 = u32::MAX - 1;

/// The least openness of a peak, in metres.
const LEAST_PEAK: f64 = 4.5;

#[inline]
pub(super) fn is_area(label: u32) -> bool {
    label != NONE && label < PENDING
}

/// The label of each square, and the areas, most open first.
pub(super) fn find(frame: &Frame, openness: &[u16]) -> (Vec<u32>, Vec<Area>) {
    let mut labels = vec![NONE; frame.len()];
    let peaks = label_cores(frame, openness, &mut labels);
    grow(frame, openness, &mut labels, peaks.first().copied().unwrap_or(0));

    let mut sums = vec![([0i64; 2], 0); peaks.len()];
    for (z, row) in (frame.squares.min[1]..).zip(labels.chunks(frame.width)) {
        let mut x = i64::from(frame.squares.min[0]);
        for run in row.chunk_by(|one, other| one == other) {
            let length = run.len() as i64;
            if is_area(run[0]) {
                let (sum, count) = &mut sums[run[0] as usize - 1];
                *sum = [sum[0] + length * (2 * x + length - 1) / 2, sum[1] + length * i64::from(z)];
                *count += run.len();
            }
            x += length;
        }
    }
    let areas = peaks.into_iter().zip(sums).map(|(peak, (sum, count))| Area {
        center: frame.mean(sum, count).to_array().map(hundredths),
        area: frame.square_metres(count as f64),
        openness: frame.metres(openness::length(peak)),
    });
    (labels, areas.collect())
}

/// A core is what can be reached from a peak without narrowing by a quarter, if nothing in it is more open.
/// Returns the peak of each.
fn label_cores(frame: &Frame, openness: &[u16], labels: &mut [u32]) -> Vec<u16> {
    let least = frame.scaled(LEAST_PEAK).max(1);
    let is_peak = |&index: &usize| {
        openness::length(openness[index]) >= least
            && frame.beside(index).iter().all(|&near| openness[near] <= openness[index])
    };
    let mut tops: Vec<_> = (0..frame.len()).filter(is_peak).collect();
    tops.sort_by_key(|&index| Reverse(openness[index]));

    let (mut peaks, mut core) = (Vec::new(), Vec::new());
    for top in tops {
        if labels[top] != NONE {
            continue;
        }
        let (peak, label) = (openness[top], peaks.len() as u32 + 1);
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
            peaks.push(peak);
        } else {
            core.iter().for_each(|&index| labels[index as usize] = PENDING);
        }
    }
    labels.iter_mut().for_each(|label| *label = if *label == PENDING { NONE } else { *label });
    peaks
}

/// The most open squares beside any area go first, a ring at a time.
fn grow(frame: &Frame, openness: &[u16], labels: &mut [u32], highest: u16) {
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
            let decided = |index: u32| (index as usize, heir(frame, openness, labels, index as usize));
            ring.extend(waiting[usize::from(level)].drain(..).map(decided));
            for (index, label) in ring.drain(..) {
                labels[index] = label;
                offer_beside(index, level, labels, &mut waiting);
            }
        }
        waiting[usize::from(level)] = Vec::new();
    }
}

/// The area of the most open square beside this one that has any.
#[inline]
fn heir(frame: &Frame, openness: &[u16], labels: &[u32], index: usize) -> u32 {
    let beside = frame.beside(index);
    let claims = beside.map(|near| if is_area(labels[near]) { u64::from(openness[near]) << 32 } else { 0 });
    let best = |flip: u32| {
        (0..4).map(|side| claims[side] | u64::from(labels[beside[side]] ^ flip)).fold(0, u64::max)
    };
    // Among the most open, the greatest label and the least are the same only if there is no tie.
    let (greatest, least) = (best(0), best(u32::MAX));
    if greatest >> 32 != 0 && greatest as u32 == !(least as u32) { greatest as u32 } else { SHARED }
}
