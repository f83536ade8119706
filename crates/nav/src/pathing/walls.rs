//! Which pathing cells a wall blocks.
//!
//! Every wall is made of twelve kinds of piece, so the cells that each blocks are worked out once, in
//! integers, for one piece of each family. The others are its mirror images, which keeps symmetry exact.

use highground_map::surface::{CellKind, CellShape};
use highground_map::{Cell, LayerId, Map, Rect, Site, Texel};

/// Pieces are laid out in a cell of this side, which every pathing resolution halves evenly.
const CELL: i64 = 24 << 10;
const ARC_SEGMENTS: i32 = 32;

/// Pathing cells, from the north-west one of the cell that holds the piece.
type Stamp = Vec<[i32; 2]>;

pub(super) struct Walls {
    resolution: i32,
    /// Around each corner.
    arcs: [Stamp; 4],
    /// From the middle of each side to the centre.
    spokes: [Stamp; 4],
    /// Along each side.
    sides: [Stamp; 4],
    /// How many cells away a wall can block.
    pub(super) reach: i32,
}

impl Walls {
    pub(super) fn new(map: &Map) -> Self {
        let layout = map.layout();
        let resolution = i32::from(layout.pathing_resolution);
        let margin = i64::from(map.rules().cliff_margin.raw()) * CELL / i64::from(layout.cell_size.raw());
        let reach = (margin / CELL) as i32 + 1;
        let square = CELL / i64::from(resolution);
        let stamp = |line: &[[i64; 2]], enters: &dyn Fn([i64; 2], [i64; 2]) -> bool| -> Stamp {
            let candidates = Rect::new([0, 0], [1, 1]).grown(reach).finer(resolution).sites::<[i32; 2]>();
            let blocked = candidates.filter(|at| {
                let low = at.map(|index| i64::from(index) * square);
                let center = low.map(|low| low + square / 2);
                enters(low, low.map(|low| low + square))
                    || line.windows(2).any(|ends| is_near_segment(center, ends[0], ends[1], margin))
            });
            blocked.collect()
        };

        let arc: Vec<[i64; 2]> = (0..=ARC_SEGMENTS)
            .map(|step| CellShape::arc_point(f64::from(2 * step - ARC_SEGMENTS) / f64::from(ARC_SEGMENTS)))
            .map(|point| point.to_array().map(|part| (part * CELL as f64).round() as i64))
            .collect();
        // The corner's weight falls steadily across the cell, so two opposite corners of a square tell.
        let doubled_weight = |[x, z]: [i64; 2]| 2 * (CELL - x) * (CELL - z);
        let arc = stamp(&arc, &|low, high| {
            let inside_cell = low.iter().all(|&low| low >= 0) && high.iter().all(|&high| high <= CELL);
            inside_cell && doubled_weight(low) > CELL * CELL && doubled_weight(high) < CELL * CELL
        });
        let spoke = stamp(&[[CELL / 2, 0], [CELL / 2, CELL / 2]], &|low, high| {
            low[0] <= CELL / 2 && high[0] >= CELL / 2 && high[1] > 0 && low[1] < CELL / 2
        });
        let side = stamp(&[[0, 0], [CELL, 0]], &|low, high| {
            low[1] <= 0 && high[1] >= 0 && high[0] > 0 && low[0] < CELL
        });

        let last = resolution - 1;
        let mirrored = |corner: usize| -> Stamp {
            let flip = |at: i32, bit: usize| if corner & bit != 0 { last - at } else { at };
            arc.iter().map(|&[x, z]| [flip(x, 1), flip(z, 2)]).collect()
        };
        let turned = |stamp: &Stamp, quarters: usize| -> Stamp {
            stamp.iter().map(|&at| (0..quarters).fold(at, |[x, z], _| [last - z, x])).collect()
        };
        Self {
            resolution,
            arcs: [0, 1, 2, 3].map(mirrored),
            spokes: [0, 1, 2, 3].map(|quarters| turned(&spoke, quarters)),
            sides: [0, 1, 2, 3].map(|quarters| turned(&side, quarters)),
            reach,
        }
    }

    /// Visits each pathing cell of `area` that a wall blocks, with the wall's cell, some more than once.
    pub(super) fn blocked(&self, map: &Map, area: Rect, mut visit: impl FnMut(Texel, Cell)) {
        let (surface, cells) = (map.surface(), area.coarser(self.resolution).grown(self.reach));
        if map.is_untouched(&LayerId::Level, cells.grown(1)) {
            return;
        }
        for cell in cells.sites::<Cell>() {
            let Some(shape) =
                surface.cell(cell).filter(|shape| shape.kind == CellKind::Cliff && !shape.is_hole)
            else {
                continue;
            };
            let origin = Texel { x: cell.x * self.resolution, z: cell.z * self.resolution };
            let mut apply = |stamp: &Stamp| {
                stamp
                    .iter()
                    .map(|&[x, z]| origin.offset(x, z))
                    .filter(|&at| area.contains(at))
                    .for_each(|square| visit(square, cell));
            };
            let outer = [0, 1, 2, 3].map(|corner| shape.outer_level(corner));
            for corner in (0..4).filter(|&corner| outer[corner] != shape.levels[corner]) {
                apply(&self.arcs[corner]);
            }
            for (side, ([from, to], [x, z])) in
                CellShape::SIDES.into_iter().zip(CellShape::BEYOND).enumerate()
            {
                if outer[from] != outer[to] {
                    apply(&self.spokes[side]);
                }
                if surface.cell(cell.offset(x, z)).is_some_and(|beyond| shape.has_side_wall(side, &beyond)) {
                    apply(&self.sides[side]);
                }
            }
        }
    }
}

fn is_near_segment(point: [i64; 2], from: [i64; 2], to: [i64; 2], margin: i64) -> bool {
    let minus = |a: [i64; 2], b: [i64; 2]| [i128::from(a[0] - b[0]), i128::from(a[1] - b[1])];
    let dot = |a: [i128; 2], b: [i128; 2]| a[0] * b[0] + a[1] * b[1];
    let (along, offset, beyond) = (minus(to, from), minus(point, from), minus(point, to));
    let limit = i128::from(margin).pow(2);
    if dot(offset, along) <= 0 {
        dot(offset, offset) <= limit
    } else if dot(beyond, along) >= 0 {
        dot(beyond, beyond) <= limit
    } else {
        (along[0] * offset[1] - along[1] * offset[0]).pow(2) <= limit * dot(along, along)
    }
}
