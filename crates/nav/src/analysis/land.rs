//! The shape of the land, whoever plays on it: its openness, its areas and the chokes between them.

use highground_map::Map;

use super::economy::Economy;
use super::frame::Frame;
use super::gaps::{Gap, pieces};
use super::grid::Grid;
use super::labels::{NONE, Shares};
use super::results::{Area, Choke};
use super::{areas, obstacles, openness};

/// In metres. Areas that meet more widely have no choke between them.
const WIDEST_CHOKE: f64 = 40.0;

pub(super) struct Land {
    pub(super) openness: Vec<u16>,
    pub(super) labels: Vec<u32>,
    pub(super) areas: Vec<Area>,
    /// Narrowest first, each with the squares of the line that closes it.
    pub(super) chokes: Vec<(Choke, Vec<usize>)>,
}

/// Where areas meet between two walls.
struct Meeting {
    gap: Gap,
    areas: Vec<usize>,
    line: Vec<usize>,
}

impl Land {
    pub(super) fn of(map: &Map, grid: &Grid, economy: &Economy) -> Self {
        let frame = &grid.frame;
        let openness = openness::of(frame, &obstacles::solid(map, grid, economy));
        let (labels, shares) = areas::label(frame, &openness);
        let (widest, mut meetings) = (WIDEST_CHOKE * frame.scale() / frame.side(), Vec::new());
        for border in borders(frame, &labels, &shares).chunk_by(|one, other| one.0 == other.0) {
            let squares: Vec<_> = border.iter().map(|&(_, index)| index).collect();
            for line in pieces(frame, &squares) {
                let areas = border[0].0.map(|label| label as usize - 1).into();
                let gap = Gap::across(frame, &openness, &line, widest);
                meetings.extend(gap.map(|gap| Meeting { gap, areas, line }));
            }
        }
        let chokes = merged(meetings).map(|it| (it.gap.choke(frame, it.areas), it.line));
        let mut chokes: Vec<_> = chokes.collect();
        chokes.sort_by(|(one, _), (other, _)| one.order(other));
        Self { areas: areas::describe(frame, &openness, &labels), openness, labels, chokes }
    }

    #[inline]
    pub(super) fn is_solid(&self, index: usize) -> bool {
        self.openness[index] == 0
    }
}

/// The squares along which two areas meet, after the labels of those, in order.
fn borders(frame: &Frame, labels: &[u32], shares: &Shares) -> Vec<([u32; 2], usize)> {
    let mut borders = Vec::new();
    for stride in [1, frame.width] {
        for (index, (one, other)) in labels.iter().zip(&labels[stride..]).enumerate() {
            if (one == other) | (*one == NONE) | (*other == NONE) {
                continue;
            }
            for &one in shares.areas(one) {
                for &other in shares.areas(other).iter().filter(|&&other| other != one) {
                    borders.extend(
                        [index, index + stride].map(|index| ([one.min(other), one.max(other)], index)),
                    );
                }
            }
        }
    }
    borders.sort_unstable();
    borders.dedup();
    borders
}

/// Where three areas meet in one gap, each pair of them finds it.
fn merged(mut meetings: Vec<Meeting>) -> impl Iterator<Item = Meeting> {
    meetings.sort_by(|one, other| one.gap.middle()[0].total_cmp(&other.gap.middle()[0]));
    let middles: Vec<_> = meetings.iter().map(|meeting| meeting.gap.middle()).collect();
    // Each points to an earlier one of its group, and the first to itself.
    let mut leaders: Vec<_> = (0..meetings.len()).collect();
    for (one, Meeting { gap, .. }) in meetings.iter().enumerate() {
        let width = gap.width();
        let is_near = |other: usize, axis: usize| (middles[other][axis] - middles[one][axis]).abs() <= width;
        let near = (one + 1..meetings.len())
            .take_while(|&other| is_near(other, 0))
            .filter(|&other| is_near(other, 1));
        for other in near.filter(|&other| gap.is_same_place(&meetings[other].gap)) {
            let [one, other] = [one, other].map(|mut member| {
                while leaders[member] != member {
                    member = leaders[member];
                }
                member
            });
            leaders[one.max(other)] = one.min(other);
        }
    }
    let mut groups = Vec::new();
    while let Some(mut meeting) = meetings.pop() {
        let leader = leaders[meetings.len()];
        match meetings.get_mut(leader) {
            Some(leader) => {
                leader.gap.merge(&meeting.gap);
                leader.areas.append(&mut meeting.areas);
                leader.line.append(&mut meeting.line);
            }
            None => {
                meeting.areas.sort_unstable();
                meeting.areas.dedup();
                groups.push(meeting);
            }
        }
    }
    groups.into_iter()
}
