//! How the playable ground lies on a picture, and the points at which it is sampled.

use highground_map::{Map, Rect};

/// A picture's longer side, in its own units.
const SIDE: f64 = 1000.0;
/// The most samples along it.
const MOST_SAMPLES: usize = 640;

pub(super) struct View {
    /// The north-west corner, in metres.
    origin: [f64; 2],
    units_per_metre: f64,
    /// In the picture's units.
    pub(super) size: [f64; 2],
    /// One for each pathing cell, unless those are too many.
    pub(super) samples: Rect,
}

impl View {
    pub(super) fn of(map: &Map) -> Self {
        let (cells, cell_size) = (map.playable(), map.layout().cell_size.to_f64());
        let squares = cells.finer(map.layout().pathing_resolution.into()).size();
        let longer = squares[0].max(squares[1]);
        let samples = squares.map(|side| (side * longer.min(MOST_SAMPLES) / longer).max(1) as i32);
        let extent = cells.size().map(|side| side as f64 * cell_size);
        let units_per_metre = SIDE / extent[0].max(extent[1]);
        Self {
            origin: cells.min.map(|cell| f64::from(cell) * cell_size),
            units_per_metre,
            size: extent.map(|side| side * units_per_metre),
            samples: Rect::new([0, 0], samples),
        }
    }

    pub(super) fn place(&self, metres: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| ((metres[axis] - self.origin[axis]) * self.units_per_metre * 10.0).round() / 10.0)
    }

    /// The units from one sample to the next.
    pub(super) fn pitch(&self) -> [f64; 2] {
        [0, 1].map(|axis| self.size[axis] / f64::from(self.samples.max[axis]))
    }

    /// A value for each sample, row by row, from its place in metres.
    pub(super) fn sample<T>(&self, value: impl Fn([f32; 2]) -> T) -> Vec<T> {
        let pitch = self.pitch().map(|units| units / self.units_per_metre);
        let metres = |at: [i32; 2]| {
            [0, 1].map(|axis| (self.origin[axis] + (f64::from(at[axis]) + 0.5) * pitch[axis]) as f32)
        };
        self.samples.sites().map(metres).map(value).collect()
    }
}
