//! The dimensions of a map, and how metres relate to its grids.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::error::check_range;
use crate::limits::{MAX_CELL_SIZE, MAX_HEIGHT, MAX_SIDE, MIN_CELL_SIZE, MIN_SIDE};
use crate::{Fixed, Lattice, Level, MapError, Point, Rect, Site};

/// The dimensions of a map.
///
/// ```
/// use highground_map::{Layout, Map};
///
/// let mut layout = Layout::new(96, 64);
/// layout.cell_size = 1.5.into();
/// assert_eq!(layout.extent(), [144.0, 96.0].into());
/// assert!(Map::new(layout).is_ok() && Map::new(Layout::new(5000, 64)).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Layout {
    /// Cells from west to east, 2 to 4096.
    pub width: u32,
    /// Cells from north to south, 2 to 4096.
    pub height: u32,
    /// The side of a cell, 0.25 to 64 m.
    pub cell_size: Fixed,
    /// The height of one cliff level, 0.25 to 64 m.
    pub level_height: Fixed,
    /// The highest cliff level.
    pub top_level: Level,
    /// The level of ground that nobody has touched.
    pub base_level: Level,
    /// Ground weight texels along a cell's side, 1 to 8.
    pub weight_resolution: u8,
    /// Detail density texels along a cell's side, 1 to 8.
    pub detail_resolution: u8,
    /// Pathing cells, and pathing overrides, along a cell's side, 1 to 4.
    pub pathing_resolution: u8,
}

impl Default for Layout {
    fn default() -> Self {
        Self::new(128, 128)
    }
}

impl Layout {
    /// Layers are stored, shared and compared in square tiles of this many cells a side.
    pub const TILE_CELLS: i32 = 16;

    /// So many cells of 2 m, with levels of 2 m.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            cell_size: Fixed::whole(2),
            level_height: Fixed::whole(2),
            top_level: Level(15),
            base_level: Level(2),
            weight_resolution: 4,
            detail_resolution: 2,
            pathing_resolution: 2,
        }
    }

    /// Refuses dimensions past the [limits](crate::limits).
    pub fn check(&self) -> Result<(), MapError> {
        check_range("the width", self.width, MIN_SIDE..=MAX_SIDE, " cells")?;
        check_range("the height", self.height, MIN_SIDE..=MAX_SIDE, " cells")?;
        check_range("the cell size", self.cell_size, MIN_CELL_SIZE..=MAX_CELL_SIZE, " m")?;
        check_range("the level height", self.level_height, MIN_CELL_SIZE..=MAX_CELL_SIZE, " m")?;
        check_range(
            "the height of the top level",
            self.height_of(self.top_level),
            Fixed::ZERO..=MAX_HEIGHT,
            " m",
        )?;
        check_range("the base level", self.base_level.0, 0..=self.top_level.0, "")?;
        check_range("the weight resolution", self.weight_resolution, 1..=8, "")?;
        check_range("the detail resolution", self.detail_resolution, 1..=8, "")?;
        check_range("the pathing resolution", self.pathing_resolution, 1..=4, "")
    }

    /// How high a level lies.
    pub fn height_of(&self, level: Level) -> Fixed {
        Fixed::from_raw(self.level_height.raw().saturating_mul(level.0.into()))
    }

    /// All cells.
    #[inline]
    pub fn cells(&self) -> Rect {
        Rect::new([0, 0], [self.width as i32, self.height as i32])
    }

    /// All sites of a lattice.
    pub fn sites(&self, lattice: Lattice) -> Rect {
        match lattice {
            Lattice::Vertices => Rect::new([0, 0], self.cells().max.map(|side| side.saturating_add(1))),
            Lattice::Texels(_) => self.cells().finer(lattice.per_cell()),
        }
    }

    /// The south-east corner: the map's size in metres.
    #[inline]
    pub fn extent(&self) -> Point {
        let [x, z] = self.cells().max.map(|side| Fixed::from_raw(side.saturating_mul(self.cell_size.raw())));
        Point { x, z }
    }

    /// Whether a point is on the map, its edge included.
    pub fn contains(&self, point: Point) -> bool {
        let extent = self.extent();
        (Fixed::ZERO..=extent.x).contains(&point.x) && (Fixed::ZERO..=extent.z).contains(&point.z)
    }

    /// Where a vertex, or the centre of a cell or texel, lies.
    pub fn position(&self, lattice: Lattice, site: impl Site) -> DVec2 {
        let [x, z] = site.xz().map(|index| f64::from(index) * 2.0 + f64::from(lattice.half_steps()));
        DVec2::new(x, z) * self.cell_size.to_f64() / f64::from(2 * lattice.per_cell())
    }

    /// The squares, `per_cell` to a cell's side, that a point touches: one, or on a boundary two or four.
    /// They can lie off the map.
    #[inline]
    #[doc(hidden)]
    pub fn squares_touching(&self, per_cell: u8, point: Point) -> Rect {
        let side = i64::from(self.cell_size.raw());
        let scaled = [point.x, point.z].map(|metres| i64::from(metres.raw()) * i64::from(per_cell));
        let [[west, east], [north, south]] = scaled.map(|at| {
            let square = at.div_euclid(side);
            [(square - i64::from(square * side == at)) as i32, square as i32 + 1]
        });
        Rect::new([west, north], [east, south])
    }

    /// The cells that come within `reach` of a point along both axes. They can lie off the map.
    #[doc(hidden)]
    pub fn cells_around(&self, point: Point, reach: Fixed) -> Rect {
        let corner = |reach| self.squares_touching(1, Point { x: point.x + reach, z: point.z + reach });
        Rect::new(corner(-reach).min, corner(reach).max)
    }
}
