//! Pulling a grid path straight, in integers.

use highground_map::{Layout, Point, Site, Texel};

use super::room::Room;

/// A place in 1/1024 m times twice the pathing resolution, so that both points and cell centres are whole.
pub(super) type Place = [i64; 2];

/// Converts to and from [`Place`]s.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    per_point: i64,
    /// The side of a pathing cell.
    square: i64,
}

impl Scale {
    pub(super) fn new(layout: &Layout) -> Self {
        Self {
            per_point: 2 * i64::from(layout.pathing_resolution),
            square: 2 * i64::from(layout.cell_size.raw()),
        }
    }

    pub(super) fn point(self, point: Point) -> Place {
        [point.x, point.z].map(|metres| i64::from(metres.raw()) * self.per_point)
    }

    pub(super) fn center(self, square: Texel) -> Place {
        square.xz().map(|index| i64::from(index) * self.square + self.square / 2)
    }

    pub(super) fn metres(self, place: Place) -> [f64; 2] {
        place.map(|part| part as f64 / (self.per_point * 1024) as f64)
    }

    /// The square of the distance from a cell's centre.
    pub(super) fn remoteness(self, square: Texel, from: Place) -> u128 {
        let center = self.center(square);
        (0..2).map(|axis| u128::from(center[axis].abs_diff(from[axis])).pow(2)).sum()
    }

    /// A lower bound of [`Scale::remoteness`] for cells `rings` cells away from the one that holds the place.
    pub(super) fn least_remoteness(self, rings: i32) -> u128 {
        u128::from((i64::from(rings - 1).max(0) * self.square).unsigned_abs()).pow(2)
    }

    /// Whether the unit fits every cell that a segment touches, even at a corner. Its two ends are left out:
    /// they may lie on the boundary of a blocked cell.
    fn is_clear(self, room: &mut Room, from: Place, to: Place) -> bool {
        let long = usize::from(from[1].abs_diff(to[1]) > from[0].abs_diff(to[0]));
        let (from, to) = if from[long] <= to[long] { (from, to) } else { (to, from) };
        let (run, rise) = (to[long] - from[long], to[1 - long] - from[1 - long]);
        if run == 0 {
            return true;
        }
        (from[long].div_euclid(self.square)..=(to[long] - 1).div_euclid(self.square)).all(|column| {
            // Where the segment enters and leaves this column, across it, times `run`. An end is moved a hair
            // along the segment.
            let [enter, leave] =
                [(column * self.square).max(from[long]), ((column + 1) * self.square).min(to[long])];
            let across = |along: i64| {
                i128::from(from[1 - long]) * i128::from(run)
                    + i128::from(rise) * i128::from(along - from[long])
            };
            let enter = across(enter) + i128::from(if enter == from[long] { rise.signum() } else { 0 });
            let leave = across(leave) - i128::from(if leave == to[long] { rise.signum() } else { 0 });
            let side = i128::from(self.square) * i128::from(run);
            ((enter.min(leave) - 1).div_euclid(side)..=enter.max(leave).div_euclid(side)).all(|row| {
                let [x, z] =
                    if long == 0 { [column as i32, row as i32] } else { [row as i32, column as i32] };
                room.fits(Texel { x, z })
            })
        })
    }

    /// Drops each place that the unit can pass by in a straight line. Neighbours in `places` are taken to be joined.
    pub(super) fn pull_straight(self, room: &mut Room, places: &[Place]) -> Vec<Place> {
        let mut kept = places[..places.len().min(1)].to_vec();
        let mut anchor = 0;
        while anchor + 1 < places.len() {
            // Galloping, then halving, finds a far visible place in a few tests; trying each would be quadratic.
            let mut is_visible = |index: usize| self.is_clear(room, places[anchor], places[index]);
            let (mut visible, mut hidden, mut stride) = (anchor + 1, places.len(), 1);
            if is_visible(places.len() - 1) {
                visible = places.len() - 1;
            }
            while visible + 1 < hidden {
                let probe = if hidden == places.len() {
                    (visible + stride).min(hidden - 1)
                } else {
                    (visible + hidden) / 2
                };
                if is_visible(probe) {
                    (visible, stride) = (probe, stride * 2);
                } else {
                    hidden = probe;
                }
            }
            anchor = visible;
            push_corner(&mut kept, places[anchor]);
        }
        kept
    }
}

/// Adds a place, in place of the last if that lies on the way to it.
fn push_corner(kept: &mut Vec<Place>, next: Place) {
    if let [.., before, last] = kept[..] {
        let [a, b] = [(before, last), (last, next)]
            .map(|(from, to)| [0, 1].map(|axis| i128::from(to[axis] - from[axis])));
        if a[0] * b[1] == a[1] * b[0] {
            kept.pop();
        }
    }
    if kept.last() != Some(&next) {
        kept.push(next);
    }
}
