//! Whole-number places on a map's grids, and rectangles of them.

use serde::{Deserialize, Serialize};

/// A place on one of a map's grids.
pub trait Site: Copy {
    /// The site in this column and row.
    fn new(x: i32, z: i32) -> Self;
    /// Its column and row.
    fn xz(self) -> [i32; 2];

    /// The site so many columns and rows away.
    fn offset(self, dx: i32, dz: i32) -> Self {
        let [x, z] = self.xz();
        Self::new(x.saturating_add(dx), z.saturating_add(dz))
    }
}

macro_rules! site {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            /// The column, from the west.
            pub x: i32,
            /// The row, from the north.
            pub z: i32,
        }

        impl Site for $name {
            #[inline]
            fn new(x: i32, z: i32) -> Self {
                Self { x, z }
            }

            #[inline]
            fn xz(self) -> [i32; 2] {
                [self.x, self.z]
            }
        }
    };
}

site! {
    /// A corner of the cells. A map of W × H cells has (W + 1) × (H + 1).
    Vertex
}
site! {
    /// A square of the map, numbered like its north-west vertex.
    Cell
}
site! {
    /// A square of a grid that divides each cell, such as the ground weights or the pathing map.
    Texel
}

impl Cell {
    /// Corner 0 is north-west, 1 north-east, 2 south-west and 3 south-east.
    #[inline]
    pub fn corner(self, corner: usize) -> Vertex {
        Vertex { x: self.x, z: self.z }.offset((corner & 1) as i32, (corner >> 1 & 1) as i32)
    }
}

/// Where a layer keeps its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lattice {
    /// One on each vertex.
    Vertices,
    /// So many squares along each side of a cell; 1 is the cells themselves.
    Texels(u8),
}

impl Lattice {
    /// Sites along the side of a cell.
    pub fn per_cell(self) -> i32 {
        match self {
            Self::Vertices => 1,
            Self::Texels(count) => i32::from(count.max(1)),
        }
    }

    /// How far site 0 lies from the origin, in half steps.
    #[doc(hidden)]
    pub fn half_steps(self) -> i32 {
        i32::from(self != Self::Vertices)
    }

    /// The cells that touch these sites.
    pub fn cells_touching(self, sites: Rect) -> Rect {
        match self {
            Self::Vertices => Rect::new(sites.min.map(|low| low.saturating_sub(1)), sites.max),
            Self::Texels(_) => sites.coarser(self.per_cell()),
        }
    }
}

/// A rectangle of sites, from `min` up to but not including `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rect {
    /// The first column and row.
    pub min: [i32; 2],
    /// One past the last column and row.
    pub max: [i32; 2],
}

impl Rect {
    /// From `min` up to but not including `max`.
    pub const fn new(min: [i32; 2], max: [i32; 2]) -> Self {
        Self { min, max }
    }

    /// Just this site.
    pub fn of(site: impl Site) -> Self {
        Self::new(site.xz(), site.offset(1, 1).xz())
    }

    /// Columns and rows.
    #[inline]
    pub fn size(self) -> [usize; 2] {
        [0, 1].map(|axis| self.max[axis].saturating_sub(self.min[axis]).max(0) as usize)
    }

    /// How many sites it holds.
    pub fn area(self) -> usize {
        let [columns, rows] = self.size();
        columns.saturating_mul(rows)
    }

    /// Whether it holds no site.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.min[0] >= self.max[0] || self.min[1] >= self.max[1]
    }

    /// Whether it holds this site.
    #[inline]
    pub fn contains(self, site: impl Site) -> bool {
        let [x, z] = site.xz();
        x >= self.min[0] && x < self.max[0] && z >= self.min[1] && z < self.max[1]
    }

    /// The position of a site that it holds, counted row by row.
    #[inline]
    pub fn index(self, site: impl Site) -> usize {
        let [x, z] = site.xz();
        (z - self.min[1]) as usize * (self.max[0] - self.min[0]) as usize + (x - self.min[0]) as usize
    }

    /// The site in it that is nearest to this one.
    pub fn clamp<S: Site>(self, site: S) -> S {
        let [x, z] =
            [0, 1].map(|axis| site.xz()[axis].min(self.max[axis].saturating_sub(1)).max(self.min[axis]));
        S::new(x, z)
    }

    /// What both hold.
    #[must_use]
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self::new(
            [0, 1].map(|a| self.min[a].max(other.min[a])),
            [0, 1].map(|a| self.max[a].min(other.max[a])),
        )
    }

    /// The smallest rectangle around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { other } else { self };
        }
        Self::new(
            [0, 1].map(|a| self.min[a].min(other.min[a])),
            [0, 1].map(|a| self.max[a].max(other.max[a])),
        )
    }

    /// With a border of `margin` sites.
    #[must_use]
    #[inline]
    pub fn grown(self, margin: i32) -> Self {
        Self::new(
            self.min.map(|low| low.saturating_sub(margin)),
            self.max.map(|high| high.saturating_add(margin)),
        )
    }

    /// The same ground on a grid `factor` times finer.
    #[must_use]
    #[inline]
    pub fn finer(self, factor: i32) -> Self {
        Self::new(
            self.min.map(|low| low.saturating_mul(factor)),
            self.max.map(|high| high.saturating_mul(factor)),
        )
    }

    /// The squares of a grid `factor` times coarser that cover it.
    #[must_use]
    #[inline]
    pub fn coarser(self, factor: i32) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        Self::new(
            self.min.map(|low| low.div_euclid(factor)),
            self.max.map(|high| (high - 1).div_euclid(factor) + 1),
        )
    }

    /// Its sites, row by row.
    pub fn sites<S: Site>(self) -> impl Iterator<Item = S> + Clone {
        let Self { min, max } = if self.is_empty() { Self::default() } else { self };
        let [mut x, mut z] = min;
        std::iter::from_fn(move || {
            let site = (z < max[1]).then(|| S::new(x, z))?;
            x += 1;
            if x == max[0] {
                (x, z) = (min[0], z + 1);
            }
            Some(site)
        })
    }
}

/// A bare column and row, for grids that have no type of their own.
impl Site for [i32; 2] {
    #[inline]
    fn new(x: i32, z: i32) -> Self {
        [x, z]
    }

    #[inline]
    fn xz(self) -> [i32; 2] {
        self
    }
}
