//! The small picture in a file's header.

use rayon::prelude::*;

use super::bytes::Reader;
use crate::surface::{CellKind, InCell};
use crate::{Cell, Fixed, Map, ObjectKind, Point, Rect};

const MAX_SIDE: u32 = 64;
const WATER: u8 = 16;
const CLIFF: u8 = 17;
const TREE: u8 = 18;
const HOLE: u8 = 19;

/// A picture of a map, at most 64 pixels a side.
///
/// It holds kinds of ground rather than colours, so that a file's bytes do not depend on a content pack.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preview {
    size: [u8; 2],
    /// A kind and a shade for each pixel, row by row.
    pixels: Vec<[u8; 2]>,
}

/// What a pixel of a [`Preview`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PreviewKind {
    /// The ground layer with this number.
    Ground(u8),
    /// Water.
    Water,
    /// A wall.
    Cliff,
    /// A tree.
    Tree,
    /// No ground.
    Hole,
}

impl Preview {
    /// Pixels across and down.
    pub fn size(&self) -> [u32; 2] {
        self.size.map(u32::from)
    }

    /// Row by row, what each pixel shows and how light it is; 128 is flat ground at the base level.
    pub fn pixels(&self) -> impl Iterator<Item = (PreviewKind, u8)> {
        self.pixels.iter().map(|&[kind, shade]| {
            let kind = match kind {
                ..WATER => PreviewKind::Ground(kind),
                WATER => PreviewKind::Water,
                CLIFF => PreviewKind::Cliff,
                TREE => PreviewKind::Tree,
                _ => PreviewKind::Hole,
            };
            (kind, shade)
        })
    }

    pub(super) fn of(map: &Map) -> Self {
        let cells = [map.layout().width, map.layout().height];
        let longest = cells[0].max(cells[1]);
        let size = cells.map(|side| (side * longest.min(MAX_SIDE) / longest).max(1));
        let places: Vec<[i32; 2]> = Rect::new([0, 0], size.map(|side| side as i32)).sites().collect();
        let pixels = places.into_par_iter().with_min_len(1024).map(|pixel| {
            let [x, z] =
                [0, 1].map(|axis| (2 * pixel[axis] + 1) * cells[axis] as i32 / (2 * size[axis] as i32));
            pixel_of(map, Cell { x, z }).unwrap_or([HOLE, 0])
        });
        Self { size: size.map(|side| side as u8), pixels: pixels.collect() }
    }

    pub(super) fn encode(&self) -> Vec<u8> {
        [&self.size, self.pixels.as_flattened()].concat()
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let mut reader = Reader::new(bytes);
        let size: [u8; 2] = reader.array()?;
        let pixels = reader.take(usize::from(size[0]) * usize::from(size[1]) * 2)?;
        Ok(Self { size, pixels: pixels.as_chunks().0.to_vec() })
    }
}

fn pixel_of(map: &Map, cell: Cell) -> Option<[u8; 2]> {
    let (surface, layout) = (map.surface(), map.layout());
    let shape = surface.cell(cell).filter(|shape| !shape.is_hole)?;
    let side = layout.cell_size.raw();
    let [x, z] = [cell.x, cell.z].map(|index| Fixed::from_raw(index * side + side / 2));
    let center = Point { x, z };
    let kind = if map
        .objects()
        .within(layout.cell_size, center)
        .any(|(_, at)| matches!(at.kind, ObjectKind::Tree(_)))
    {
        TREE
    } else if shape.kind == CellKind::Cliff {
        CLIFF
    } else if surface.water(center).is_some() {
        WATER
    } else {
        surface.dominant_layer(center)? as u8
    };
    let middle = InCell::new(1, 1, 2);
    let [east, south] = shape.exact_rise(middle);
    let light = (east + south) * 48 / (middle.scale() * i64::from(side));
    let levels = i64::from(shape.level_at(middle).0) - i64::from(layout.base_level.0);
    Some([kind, (128 + light + 12 * levels).clamp(0, 255) as u8])
}
