//! Departures from the symmetry that a map declares. There is no fix, since only its maker knows which part is right.

pub(super) mod ground;
mod likeness;
pub(super) mod objects;

use highground_map::{Angle, Cell, Lattice, Map, Rect, Twin};

use super::survey::{Mask, Patches};
use crate::whole_map::site_at;

/// Each departure is given a border of so many cells, and those that then touch are one.
const NEARNESS: i32 = 2;

/// The copies other than the original: those that the grid follows exactly, and the rest.
fn twins(map: &Map) -> (Vec<Twin>, Vec<Twin>) {
    let twins = map.info().symmetry.twins(map.layout(), map.info().symmetry_center);
    twins.into_iter().skip(1).partition(|twin| twin.loose_turn() == Angle::default())
}

/// Cells that depart, gathered into faults. A difference shows in every copy, and is one fault in all of them.
struct Faults {
    patches: Patches,
    /// For each patch, the first of those that are its twins.
    leaders: Vec<usize>,
}

impl Faults {
    fn new(map: &Map, mut cells: Mask, twins: &[Twin]) -> Self {
        let (layout, lattice) = (map.layout(), Lattice::Texels(1));
        let copies = |cell: Cell| {
            twins.iter().map(move |twin| {
                let turned: Cell =
                    site_at(layout, lattice, twin.loosely_turned(layout.position(lattice, cell)));
                twin.site(lattice, turned)
            })
        };
        cells.clone().iter().flat_map(copies).for_each(|copy| cells.add(Rect::of(copy)));
        let patches = Patches::of(&cells.spread(1, NEARNESS));
        let leader = |patch: usize| {
            let marked = patches.sites(patch).filter(|&cell| cells.has(cell));
            marked.flat_map(copies).filter_map(|copy| patches.at(copy)).fold(patch, usize::min)
        };
        Self { leaders: (0..patches.count()).map(leader).collect(), patches }
    }

    /// The number of the fault that a cell belongs to.
    fn at(&self, cell: Cell) -> Option<usize> {
        Some(self.leaders[self.patches.at(cell)?])
    }
}
