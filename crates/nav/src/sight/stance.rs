//! All that a viewer's sight depends on but the ground around it: its cells, its level and where it looks from.
//!
//! A cell blocks sight as a whole, though a unit can stand in the part of it that a tree or a cliff leaves free.
//! Such a unit looks from the nearest open cell that it could step to. From its own it would see through the
//! wall beside it, and not along it.

use glam::{DVec2, Vec2};
use highground_map::surface::InCell;
use highground_map::{Cell, Fixed, Level, Point, Rect, Site, Texel};

use super::Viewer;
use super::bits::{has, locate};
use super::ground::Ground;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stance {
    /// The cells that it touches: one, or on a boundary two or four.
    pub(super) cells: Rect,
    /// The square of its radius, in cells.
    pub(super) radius_squared: i32,
    /// `None` for a flyer.
    pub(super) level: Option<Level>,
    /// For each of `cells`.
    pub(super) eyes: [Eyes; 4],
}

/// Which of the nine cells around one, itself included, a viewer in it looks from.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Eyes(u16);

impl Eyes {
    const OWN: Self = Self::at([0, 0]);

    const fn at([x, z]: [i32; 2]) -> Self {
        Self(1 << (3 * z + x + 4))
    }

    #[inline]
    pub(super) fn is_any_beside(self) -> bool {
        self.0 & !Self::OWN.0 != 0
    }

    #[inline]
    pub(super) fn around(mut self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let bit = (self.0 != 0).then(|| self.0.trailing_zeros() as i32)?;
            self.0 &= self.0 - 1;
            Some(Cell { x: cell.x + bit % 3 - 1, z: cell.z + bit / 3 - 1 })
        })
    }
}

/// A rectangle of the map in which a viewer can move with no change to its stance.
#[derive(Clone, Copy, Default)]
pub(super) struct Leeway {
    min: Vec2,
    max: Vec2,
}

impl Leeway {
    /// The inside of a square, `per_cell` to a cell's side, for a viewer that is in it. It errs on the small side.
    #[inline]
    fn inside([x, z]: [i32; 2], side: Fixed, per_cell: u8, viewer: &Viewer) -> Self {
        let step = side.to_f64() / f64::from(per_cell);
        let (corner, margin) = (DVec2::new(x.into(), z.into()) * step, 1.0 / 1024.0);
        let leeway = Self { min: (corner + margin).as_vec2(), max: (corner + step - margin).as_vec2() };
        if leeway.contains(viewer.at) { leeway } else { Self::default() }
    }

    #[inline]
    pub(super) fn contains(&self, at: Vec2) -> bool {
        (at.x > self.min.x) & (at.x < self.max.x) & (at.y > self.min.y) & (at.y < self.max.y)
    }
}

impl Stance {
    /// `None` for a viewer that sees nothing.
    pub(super) fn of(viewer: &Viewer, ground: &Ground) -> Option<(Self, Leeway)> {
        let (layout, at) = (ground.layout(), Point::from(viewer.at));
        let radius = u64::try_from(Fixed::from(f64::from(viewer.radius)).raw()).ok()?;
        if !layout.contains(at) {
            return None;
        }
        let radius_squared = radius.pow(2) / (layout.cell_size.raw() as u64).pow(2);
        let diagonal_squared = layout.width.pow(2) + layout.height.pow(2);
        let radius_squared = radius_squared.min(diagonal_squared.into()) as i32;
        let cells = layout.squares_touching(1, at).intersection(layout.cells());
        let mut stance = Self { cells, radius_squared, level: None, eyes: [Eyes::OWN; 4] };
        let in_cell = Leeway::inside(cells.min, layout.cell_size, 1, viewer);
        if viewer.flying {
            return Some((stance, in_cell));
        }

        let (tile, place) = locate(Cell::new(cells.min[0], cells.min[1]));
        let tile = ground.tile(tile);
        let is_even = cells.max == [cells.min[0] + 1, cells.min[1] + 1] && tile.is_even(place);
        let level = if is_even { tile.lowest(place) } else { ground.standing_level(at) };
        stance.level = Some(level);
        if is_even && !has(&tile.seen_from(level).blockers, place) {
            return Some((stance, in_cell));
        }
        let (squares, footing) = (ground.squares_touching(at), Footing { ground, level });
        stance.eyes = Default::default();
        for square in squares.sites() {
            stance.eyes[cells.index(ground.split(square).0)].0 |= footing.eyes(square).0;
        }
        let in_square = Leeway::inside(squares.min, layout.cell_size, layout.pathing_resolution, viewer);
        let is_level = is_even || is_on_one_level(ground, Texel::new(squares.min[0], squares.min[1]));
        Some((stance, if is_level { in_square } else { Leeway::default() }))
    }

    /// How many cells it needs to know each way. Even with no radius, it may look from a neighbouring cell.
    #[inline]
    pub(super) fn reach(&self) -> i32 {
        (f64::from(self.radius_squared).sqrt() as i32).max(1)
    }
}

/// Whether all points strictly inside a pathing cell have one level. Levels follow bilinear functions, which are
/// at their extremes in the corners.
fn is_on_one_level(ground: &Ground, square: Texel) -> bool {
    let (side, resolution) = (ground.layout().cell_size.raw(), i32::from(ground.layout().pathing_resolution));
    let (cell, [column, row]) = ground.split(square);
    let ends = |index: i32| (index * side / resolution + 1, ((index + 1) * side - 1) / resolution);
    let ((west, east), (north, south)) = (ends(column), ends(row));
    ground.map.surface().cell(cell).is_some_and(|shape| {
        let level = |x, z| shape.level_at(InCell::new(x, z, side));
        let first = level(west, north);
        [(east, north), (west, south), (east, south)].into_iter().all(|(x, z)| level(x, z) == first)
    })
}

/// The ground to a viewer on one level.
struct Footing<'a> {
    ground: &'a Ground,
    level: Level,
}

impl Footing<'_> {
    fn eyes(&self, square: Texel) -> Eyes {
        const STRAIGHT: [[i32; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];
        const DIAGONAL: [[i32; 2]; 4] = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
        let (cell, within) = self.ground.split(square);
        if self.is_open(cell) {
            return Eyes::OWN;
        }
        let nearest = |ways: [[i32; 2]; 4]| {
            let exits = ways.map(|way| self.way_out(cell, within, way));
            let fewest = exits.iter().flatten().map(|&(steps, _)| steps).min()?;
            let nearest = exits.iter().flatten().filter(|&&(steps, _)| steps == fewest);
            Some(nearest.fold(0, |all, (_, eyes)| all | eyes.0))
        };
        let Some(outside) = nearest(STRAIGHT).or_else(|| nearest(DIAGONAL)) else { return Eyes::OWN };
        Eyes(outside | if self.is_free(cell, within) { 0 } else { Eyes::OWN.0 })
    }

    /// How many pathing cells away an open cell is in one direction, and which, unless something is in the way.
    #[inline]
    fn way_out(&self, cell: Cell, mut within: [i32; 2], way: [i32; 2]) -> Option<(i32, Eyes)> {
        let resolution = i32::from(self.ground.layout().pathing_resolution);
        for steps in 1..=resolution {
            within = within.offset(way[0], way[1]);
            let beyond = within.map(|index| i32::from(index >= resolution) - i32::from(index < 0));
            if beyond != [0, 0] {
                return self.is_open(cell.offset(beyond[0], beyond[1])).then(|| (steps, Eyes::at(beyond)));
            }
            if !self.is_free(cell, within) {
                break;
            }
        }
        None
    }

    #[inline]
    fn is_open(&self, cell: Cell) -> bool {
        let (tile, place) = locate(cell);
        self.ground.layout().cells().contains(cell)
            && !has(&self.ground.tile(tile).seen_from(self.level).blockers, place)
    }

    /// Whether a pathing cell of a blocking cell is neither covered nor too high.
    #[inline]
    fn is_free(&self, cell: Cell, within: [i32; 2]) -> bool {
        let (tile, place) = locate(cell);
        let tile = self.ground.tile(tile);
        let is_low = || {
            let parts = 2 * i32::from(self.ground.layout().pathing_resolution);
            let center = InCell::new(2 * within[0] + 1, 2 * within[1] + 1, parts);
            self.ground.map.surface().cell(cell).is_some_and(|shape| shape.level_at(center) <= self.level)
        };
        !tile.is_covered(place, within) && (tile.is_even(place) || is_low())
    }
}
