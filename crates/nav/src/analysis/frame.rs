//! The grid that an analysis works on: where its squares lie, and how long things are on it.

use glam::{DVec2, Vec2};
use highground_map::{Lattice, Layout, Map, Point, Rect};

/// Lengths are whole numbers, so many to the side of a square.
pub(super) const SQUARE: u32 = 128;
/// Blocked squares around the playable ones, so that no step needs a bounds test of its own.
pub(super) const BORDER: i32 = 2;
/// A map with more pathing cells than this is read by whole cells, which bounds the memory.
const MOST_SQUARES: usize = 1 << 24;

/// A place, in steps so fine that both any [`Point`] and the centre of any square are whole.
pub(super) type Spot = [i64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Frame {
    layout: Layout,
    /// Squares along a cell's side.
    pub(super) per_cell: u8,
    /// All squares, the border included. They are numbered row by row.
    pub(super) squares: Rect,
    pub(super) width: usize,
}

impl Frame {
    pub(super) fn of(map: &Map) -> Self {
        let (layout, resolution) = (*map.layout(), map.layout().pathing_resolution);
        let is_huge = map.playable().finer(resolution.into()).area() > MOST_SQUARES;
        let per_cell = if is_huge { 1 } else { resolution };
        Self { layout, per_cell, squares: Rect::default(), width: 0 }
            .over(map.playable().finer(per_cell.into()))
    }

    /// The same grid, over other squares.
    pub(super) fn over(self, inner: Rect) -> Self {
        let squares = inner.grown(BORDER);
        Self { squares, width: squares.size()[0], ..self }
    }

    pub(super) fn inner(&self) -> Rect {
        self.squares.grown(-BORDER)
    }

    pub(super) fn len(&self) -> usize {
        self.squares.area()
    }

    pub(super) fn index(&self, square: [i32; 2]) -> usize {
        self.squares.index(square)
    }

    pub(super) fn square(&self, index: usize) -> [i32; 2] {
        [self.squares.min[0] + (index % self.width) as i32, self.squares.min[1] + (index / self.width) as i32]
    }

    /// The four squares that share a side with an inner one.
    #[inline]
    pub(super) fn beside(&self, index: usize) -> [usize; 4] {
        [index - self.width, index - 1, index + 1, index + self.width]
    }

    /// The four that share only a corner.
    #[inline]
    pub(super) fn across(&self, index: usize) -> [usize; 4] {
        [index - self.width - 1, index - self.width + 1, index + self.width - 1, index + self.width + 1]
    }

    #[inline]
    pub(super) fn around(&self, index: usize) -> [usize; 8] {
        let ([a, b, c, d], [e, f, g, h]) = (self.beside(index), self.across(index));
        [a, b, c, d, e, f, g, h]
    }

    /// The inner squares that a point touches.
    pub(super) fn touching(&self, at: Point) -> impl Iterator<Item = usize> + use<> {
        let (all, touched) = (self.squares, self.layout.squares_touching(self.per_cell, at));
        touched.intersection(self.inner()).sites().map(move |square: [i32; 2]| all.index(square))
    }

    pub(super) fn under(&self, at: impl Into<Vec2>) -> impl Iterator<Item = usize> {
        self.touching(at.into().into())
    }

    /// Inner squares, among which are all whose centres are within `reach` of a spot.
    pub(super) fn near(&self, spot: Spot, reach: u32) -> Rect {
        let square = spot.map(|at| at.div_euclid(2 * self.half_square()) as i32);
        Rect::of(square).grown((reach / SQUARE) as i32 + 1).intersection(self.inner())
    }

    /// The inner squares whose centres are within `reach` of a spot, and how far each is.
    pub(super) fn within(&self, spot: Spot, reach: u32) -> impl Iterator<Item = (usize, u32)> {
        let measured = move |square| (self.index(square), self.between(spot, self.center(square)));
        self.near(spot, reach).sites().map(measured).filter(move |&(_, length)| length <= reach)
    }

    fn half_square(&self) -> i64 {
        self.layout.cell_size.raw().into()
    }

    pub(super) fn center(&self, square: [i32; 2]) -> Spot {
        square.map(|at| (2 * i64::from(at) + 1) * self.half_square())
    }

    pub(super) fn spot(&self, at: Point) -> Spot {
        self.spot_at(at.to_dvec2())
    }

    pub(super) fn spot_at(&self, metres: DVec2) -> Spot {
        (metres * self.steps_in_a_metre()).round().to_array().map(|at| at as i64)
    }

    pub(super) fn position(&self, spot: Spot) -> [f64; 2] {
        spot.map(|at| hundredths(at as f64 / self.steps_in_a_metre()))
    }

    fn steps_in_a_metre(&self) -> f64 {
        2048.0 * f64::from(self.per_cell)
    }

    /// The mean of the centres of `count` squares whose columns and rows add up to `sum`, in metres.
    pub(super) fn mean(&self, sum: [i64; 2], count: usize) -> DVec2 {
        let first = self.layout.position(Lattice::Texels(self.per_cell), [0, 0]);
        first + DVec2::from(sum.map(|sum| sum as f64)) / count.max(1) as f64 * self.side()
    }

    /// The straight length. It is the same for every mirror image, since only the order of one sum can differ.
    pub(super) fn between(&self, one: Spot, other: Spot) -> u32 {
        let [x, z] = [0, 1].map(|axis| (one[axis] - other[axis]) as f64);
        ((x * x + z * z).sqrt() * f64::from(SQUARE / 2) / self.half_square() as f64 + 0.5) as u32
    }

    /// Of a square, in metres.
    pub(super) fn side(&self) -> f64 {
        self.layout.cell_size.to_f64() / f64::from(self.per_cell)
    }

    /// What the analysis's own sizes are multiplied by, so that they still span a few cells where those are huge.
    pub(super) fn scale(&self) -> f64 {
        (self.layout.cell_size.to_f64() / 4.0).max(1.0)
    }

    pub(super) fn length(&self, metres: f64) -> u32 {
        (metres / self.side() * f64::from(SQUARE)).round() as u32
    }

    /// One of the analysis's own sizes as a length.
    pub(super) fn scaled(&self, metres: f64) -> u32 {
        self.length(metres * self.scale())
    }

    /// One of its own areas as a number of squares.
    pub(super) fn scaled_squares(&self, square_metres: f64) -> usize {
        let across = self.scale() / self.side();
        (square_metres * across * across) as usize
    }

    pub(super) fn metres(&self, length: u32) -> f64 {
        hundredths(f64::from(length) / f64::from(SQUARE) * self.side())
    }

    pub(super) fn square_metres(&self, squares: f64) -> f64 {
        hundredths(squares * self.side() * self.side())
    }
}

pub(super) fn hundredths(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}
