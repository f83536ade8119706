//! The shape of the land, whoever plays on it: its openness, its areas and the chokes between them.

use highground_map::Map;

use super::areas::{self, SHARED, is_area};
use super::economy::Economy;
use super::frame::Frame;
use super::grid::Grid;
use super::results::{Area, Choke};
use super::{gaps, obstacles, openness};

pub(super) struct Land {
    pub(super) openness: Vec<u16>,
    pub(super) labels: Vec<u32>,
    pub(super) areas: Vec<Area>,
    /// Narrowest first, each with the squares of the line that closes it.
    pub(super) chokes: Vec<(Choke, Vec<usize>)>,
}

impl Land {
    pub(super) fn of(map: &Map, grid: &Grid, economy: &Economy) -> Self {
        let frame = &grid.frame;
        let openness = openness::of(frame, &obstacles::solid(map, grid, economy));
        let (labels, areas) = areas::find(frame, &openness);
        let mut chokes = Vec::new();
        for border in borders(frame, &labels).chunk_by(|one, other| one.0 == other.0) {
            let squares: Vec<_> = border.iter().map(|&(_, index)| index).collect();
            for line in gaps::pieces(frame, &squares) {
                let areas = border[0].0.map(|label| label as usize - 1).into();
                chokes.extend(
                    gaps::narrowest(frame, &openness, &line).map(|gap| (Choke { areas, ..gap }, line)),
                );
            }
        }
        chokes.sort_by(|(one, _), (other, _)| one.order(other));
        // Where three areas meet in one gap, each pair of them finds it.
        chokes.dedup_by(|(other, other_line), (one, line)| {
            let is_same = one.order(other).is_eq();
            if is_same {
                line.append(other_line);
                one.areas.append(&mut other.areas);
                one.areas.sort_unstable();
                one.areas.dedup();
            }
            is_same
        });
        Self { openness, labels, areas, chokes }
    }

    #[inline]
    pub(super) fn is_solid(&self, index: usize) -> bool {
        self.openness[index] == 0
    }
}

/// The squares along which two areas meet, after the labels of those, in order.
fn borders(frame: &Frame, labels: &[u32]) -> Vec<([u32; 2], usize)> {
    let mut borders = Vec::new();
    for index in 0..frame.len() - frame.width {
        let label = labels[index];
        if label == SHARED {
            let near = || frame.around(index).into_iter().filter(|&near| is_area(labels[near]));
            for (one, other) in near().flat_map(|one| near().map(move |other| (one, other))) {
                if labels[one] < labels[other] {
                    borders.extend([index, one, other].map(|index| ([labels[one], labels[other]], index)));
                }
            }
        }
        for near in [index + 1, index + frame.width] {
            let other = labels[near];
            if (other != label) & is_area(label) & is_area(other) {
                borders.extend([index, near].map(|index| ([label.min(other), label.max(other)], index)));
            }
        }
    }
    borders.sort_unstable();
    borders.dedup();
    borders
}
