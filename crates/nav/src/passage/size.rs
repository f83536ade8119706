//! Radii, sorted into the sizes that the pathing grid can tell apart.

/// A unit centred on a pathing cell overlaps each cell whose nearest point is less than its radius away. Its size is
/// the square of the greatest such distance, in half cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size(u64);

/// From the centre of one cell to the near side of another so many cells along, in half cells, squared.
pub(super) fn squared_gap(cells: u64) -> u64 {
    (2 * cells).saturating_sub(1).pow(2)
}

/// The most cells whose [`squared_gap`] is at most this.
fn cells_within(squared_gap: u64) -> u64 {
    squared_gap.isqrt().div_ceil(2)
}

impl Size {
    /// `radius` is in pathing cells, and no greater than a map.
    #[inline]
    pub(crate) fn new(radius: f64) -> Self {
        if radius <= 0.5 {
            return Self(0);
        }
        let most = (4.0 * radius * radius).ceil() as u64 - 1;
        let rows = (0..=cells_within(most)).map(squared_gap);
        Self(rows.map(|row| row + squared_gap(cells_within(most - row))).max().unwrap_or(0))
    }

    /// How many cells it overlaps on each side of its own.
    pub(crate) fn reach(self) -> i32 {
        self.half_width(0)
    }

    /// The same in a row at most [`Size::reach`] from its own.
    pub(super) fn half_width(self, row: i32) -> i32 {
        cells_within(self.0 - squared_gap(row as u64)) as i32
    }
}
