//! Exact places on the map.

use glam::DVec2;
use highground_map::{Layout, Point, Site, Texel};

/// A place in 1/1024 m times twice the pathing resolution, so that both points and cell centres are whole.
pub(crate) type Place = [i64; 2];

/// Converts to and from [`Place`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scale {
    per_point: i64,
    /// The side of a pathing cell.
    pub(super) square: i64,
}

impl Scale {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self {
            per_point: 2 * i64::from(layout.pathing_resolution),
            square: 2 * i64::from(layout.cell_size.raw()),
        }
    }

    pub(crate) fn point(self, point: Point) -> Place {
        [point.x, point.z].map(|metres| i64::from(metres.raw()) * self.per_point)
    }

    pub(super) fn center(self, square: Texel) -> Place {
        square.xz().map(|index| i64::from(index) * self.square + self.square / 2)
    }

    pub(super) fn square_at(self, place: Place) -> [i32; 2] {
        place.map(|part| part.div_euclid(self.square) as i32)
    }

    pub(super) fn metres(self, place: Place) -> DVec2 {
        DVec2::from(place.map(|part| part as f64)) / (self.per_point * 1024) as f64
    }
}
