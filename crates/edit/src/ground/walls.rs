//! How far places are from the nearest wall, along its rounded outline.

use highground_map::surface::{CellKind, CellShape};
use highground_map::{Cell, Lattice, Map, Rect};

use crate::field::Field;

/// The side of a cell, in the units of the points below.
const SIDE: i32 = 64;
/// Points of [`CellShape::arc_point`].
const ARC: [[i32; 2]; 5] = [[32, 0], [26, 10], [19, 19], [10, 26], [0, 32]];

/// The nearest wall to each site, within a reach. All is decided in integers, so it is exactly symmetric.
pub(super) struct NearestWalls {
    /// The square of the distance times four, plus 3 less the cliff type, so that the least is the nearest.
    keys: Field<u32>,
    metres_per_unit: f64,
}

impl NearestWalls {
    /// `reach` is in metres, and at most 32 cells.
    pub(super) fn new(map: &Map, lattice: Lattice, sites: Rect, reach: f64) -> Self {
        let (per_cell, cell_size) = (lattice.per_cell(), map.layout().cell_size.to_f64());
        let metres_per_unit = cell_size / f64::from(SIDE * per_cell);
        let (units, first) = ((reach / metres_per_unit).ceil() as i32, lattice.half_steps() * SIDE / 2);
        let mut keys = Field::filled(sites, u32::MAX);
        for cell in lattice.cells_touching(sites).grown((reach / cell_size).ceil() as i32).sites::<Cell>() {
            let Some(shape) = map.surface().cell(cell).filter(|shape| shape.kind == CellKind::Cliff) else {
                continue;
            };
            for [x, z] in wall_points(&shape) {
                // Measured from site 0, with the sites `SIDE` apart.
                let at = [cell.x * SIDE + x, cell.z * SIDE + z].map(|at| at * per_cell - first);
                let square = Rect::new(
                    at.map(|at| (at - units + SIDE - 1).div_euclid(SIDE)),
                    at.map(|at| (at + units).div_euclid(SIDE) + 1),
                );
                for site in square.intersection(sites).sites::<[i32; 2]>() {
                    let squared = (site[0] * SIDE - at[0]).pow(2) + (site[1] * SIDE - at[1]).pow(2);
                    keys[site] = keys[site].min(squared as u32 * 4 + 3 - u32::from(shape.cliff_type));
                }
            }
        }
        Self { keys, metres_per_unit }
    }

    /// A quick check, which can say yes a little beyond the reach.
    #[inline]
    pub(super) fn is_near(&self, site: [i32; 2]) -> bool {
        self.keys[site] != u32::MAX
    }

    /// The distance in metres and the cliff type of the nearest wall, if one is within `reach`.
    #[inline]
    pub(super) fn within(&self, reach: f64, site: [i32; 2]) -> Option<(f64, u8)> {
        let key = Some(self.keys[site]).filter(|&key| key != u32::MAX)?;
        let distance = f64::from(key / 4).sqrt() * self.metres_per_unit;
        (distance < reach).then_some((distance, 3 - (key % 4) as u8))
    }
}

/// Points along the walls of a cliff cell, a quarter of a cell apart.
fn wall_points(shape: &CellShape) -> impl Iterator<Item = [i32; 2]> {
    let outer = [0, 1, 2, 3].map(|corner| shape.outer_level(corner));
    let arcs = (0..4).filter(move |&corner| shape.levels[corner] != outer[corner]).flat_map(|corner| {
        ARC.map(|[x, z]| {
            [if corner & 1 == 0 { x } else { SIDE - x }, if corner & 2 == 0 { z } else { SIDE - z }]
        })
    });
    let divided =
        CellShape::SIDES.into_iter().zip(CellShape::BEYOND).filter(move |([a, b], _)| outer[*a] != outer[*b]);
    arcs.chain(
        divided.flat_map(|(_, outward)| {
            [0, 1, 2].map(|step| outward.map(|axis| SIDE / 2 + axis * step * SIDE / 4))
        }),
    )
}
