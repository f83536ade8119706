//! `war3map.w3e`: the heights, levels, water and tiles at each vertex.

use highground_map::Vertex;
use highground_map::limits::{MAX_SIDE, MIN_SIDE};

use super::Id;
use super::bytes::Bytes;
use crate::error::Cause;

/// What heights are stored above, in quarters of a unit.
const ZERO: f64 = 8192.0;
/// Units that the water's surface lies below its stored height. A few tilesets differ a little.
const WATER_OFFSET: f64 = 89.6;

pub(crate) struct Terrain {
    /// The letter of its tileset.
    pub tileset: u8,
    pub grounds: Vec<Id>,
    pub cliffs: Vec<Id>,
    /// Vertices from west to east, and from south to north.
    size: [usize; 2],
    /// Where the south-west vertex lies; +Y is north.
    pub origin: [f64; 2],
    /// The south row first.
    corners: Vec<Corner>,
}

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    height: u16,
    water: u16,
    /// From the lowest bit: ramp, blight, water, boundary.
    flags: u8,
    /// An index of the terrain's grounds, or past them.
    pub ground: u8,
    pub cliff: u8,
    pub level: u8,
}

impl Terrain {
    pub(crate) fn parse(bytes: &[u8]) -> Result<Self, Cause> {
        let mut bytes = Bytes::signed(bytes, "W3E!")?;
        let (ground_bits, corner_bytes) = match bytes.clone().u32()? {
            11 => (4, 7),
            12 => (6, 8),
            version => {
                return Err(bytes.error(format!("this is version {version}; only 11 and 12 can be read")));
            }
        };
        let (_version, tileset, _has_custom_tiles) = (bytes.u32()?, bytes.u8()?, bytes.u32()?);
        let mut ids = || bytes.list().map(|ids| ids.iter().take(256).copied().map(Id).collect());
        let (grounds, cliffs, at_size) = (ids()?, ids()?, bytes.clone());
        let [columns, rows] = [bytes.u32()?, bytes.u32()?];
        let (fewest, most) = (MIN_SIDE + 1, MAX_SIDE + 1);
        if ![columns, rows].iter().all(|side| (fewest..=most).contains(side)) {
            let limit = format!("the limit of {fewest} to {most} a side");
            return Err(at_size.error(format!("{columns} × {rows} vertices is outside {limit}")));
        }
        let (size, origin) = ([columns as usize, rows as usize], bytes.floats()?);
        if !origin.iter().all(|part| part.is_finite()) {
            return Err(bytes.error("the place of the first vertex is not a number"));
        }
        let corner = |stored: &[u8]| {
            let word = |at: usize| u16::from_le_bytes([stored[at], stored[at + 1]]);
            let last = stored[corner_bytes - 1];
            let (ground, flags) = (stored[4] & ((1 << ground_bits) - 1), (word(4) >> ground_bits) as u8 & 15);
            Corner { height: word(0), water: word(2), flags, ground, cliff: last >> 4, level: last & 15 }
        };
        let corners =
            bytes.take(size[0] * size[1] * corner_bytes)?.chunks(corner_bytes).map(corner).collect();
        Ok(Self { tileset, grounds, cliffs, size, origin, corners })
    }

    pub(crate) fn cells(&self) -> [u32; 2] {
        self.size.map(|side| side as u32 - 1)
    }

    pub(crate) fn corners(&self) -> &[Corner] {
        &self.corners
    }

    /// At one of our vertices, whose rows run from the north.
    pub(crate) fn corner(&self, vertex: Vertex) -> Corner {
        self.corners[(self.size[1] - 1 - vertex.z as usize) * self.size[0] + vertex.x as usize]
    }
}

impl Corner {
    /// Units above its level.
    pub(crate) fn fine_height(self) -> f64 {
        (f64::from(self.height) - ZERO) / 4.0
    }

    /// Units above the game's zero, which is level 2.
    pub(crate) fn water(self) -> Option<f64> {
        (self.flags & 4 != 0).then(|| (f64::from(self.water & 0x3fff) - ZERO) / 4.0 - WATER_OFFSET)
    }

    pub(crate) fn is_ramp(self) -> bool {
        self.flags & 1 != 0
    }

    pub(crate) fn is_blighted(self) -> bool {
        self.flags & 2 != 0
    }

    /// Whether the cell to its north-east is in the border around the playable area.
    pub(crate) fn is_edge(self) -> bool {
        self.water & 0x4000 != 0
    }

    /// Whether that cell is out of bounds, there or where the map's maker has painted a boundary.
    pub(crate) fn is_out_of_bounds(self) -> bool {
        self.is_edge() || self.flags & 8 != 0
    }
}
