//! A flat copy of the playable part of a pathing map, with the level of each square.

use highground_map::surface::{CellKind, InCell};
use highground_map::{Cell, Point, Rect, Texel};
use rayon::prelude::*;

use super::frame::{BORDER, Frame, Spot};
use crate::pathing::tile::{SIDE, locate};
use crate::{Flags, Pathing};

pub(super) struct Grid {
    pub(super) frame: Frame,
    pub(super) flags: Vec<Flags>,
    pub(super) levels: Vec<u8>,
}

/// Where a walk begins or ends.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub(super) spot: Spot,
    /// The open squares from which it is reached, and the straight rest of the way from each.
    pub(super) doors: Vec<(usize, u32)>,
}

impl Grid {
    pub(super) fn of(pathing: &Pathing) -> Self {
        let frame = Frame::of(pathing.map());
        let (mut flags, mut levels) = (vec![Flags::default(); frame.len()], vec![0; frame.len()]);
        let inner = frame.inner();
        let columns = BORDER as usize..frame.width - BORDER as usize;
        let map = pathing.map();
        pathing.build_tiles_under(map.playable().finer(map.layout().pathing_resolution.into()));
        let rows = flags.par_chunks_mut(frame.width).zip(levels.par_chunks_mut(frame.width));
        rows.enumerate().with_min_len(SIDE as usize).for_each(|(row, (flags, levels))| {
            let first = Texel { x: inner.min[0], z: frame.squares.min[1] + row as i32 };
            if inner.contains(first) {
                read_flags(pathing, frame.per_cell, first, &mut flags[columns.clone()]);
                read_levels(pathing, frame.per_cell, first, &mut levels[columns.clone()]);
            }
        });
        Self { frame, flags, levels }
    }

    /// A copy of some inner squares, as if there were no others.
    pub(super) fn window(&self, inner: Rect) -> Self {
        let frame = self.frame.over(inner);
        let (mut flags, mut levels) = (vec![Flags::default(); frame.len()], vec![0; frame.len()]);
        for square in inner.sites() {
            let (from, to) = (self.frame.index(square), frame.index(square));
            (flags[to], levels[to]) = (self.flags[from], self.levels[from]);
        }
        Self { frame, flags, levels }
    }

    #[inline]
    pub(super) fn is_walkable(&self, index: usize) -> bool {
        self.flags[index].has(Flags::WALKABLE)
    }

    /// Whether something that stands on the ground blocks a square, and not a wall, a slope or water.
    #[inline]
    pub(super) fn is_occupied(&self, index: usize) -> bool {
        self.flags[index].bits() & (Flags::WALKABLE | Flags::CLIFF | Flags::STEEP | Flags::DEEP).bits() == 0
    }

    pub(super) fn level_at(&self, at: Point) -> Option<u8> {
        self.frame.touching(at).map(|index| self.levels[index]).max()
    }

    /// A point that a unit must stand on.
    pub(super) fn place_on(&self, at: Point, open: Flags) -> Place {
        let (frame, spot) = (&self.frame, self.frame.spot(at));
        let doors = frame.touching(at).filter(|&index| self.flags[index].has(open));
        let doors = doors.map(|index| (index, frame.between(spot, frame.center(frame.square(index)))));
        Place { spot, doors: doors.collect() }
    }

    /// A point that a unit need only come within `reach` of, on the same level.
    pub(super) fn place_near(&self, at: Point, reach: u32) -> Place {
        let (spot, level) = (self.frame.spot(at), self.level_at(at));
        let is_door =
            |&(index, _): &(usize, u32)| self.is_walkable(index) && Some(self.levels[index]) == level;
        Place { spot, doors: self.frame.within(spot, reach).filter(is_door).collect() }
    }
}

fn read_flags(pathing: &Pathing, per_cell: u8, first: Texel, mut row: &mut [Flags]) {
    let resolution = pathing.map().layout().pathing_resolution;
    if per_cell != resolution {
        // A whole cell allows only what all of it does, so that no wall is lost.
        let allowing = Flags::WALKABLE | Flags::BUILDABLE | Flags::FLYABLE;
        for (x, flags) in (first.x..).zip(row) {
            let squares = Rect::of([x, first.z]).finer(resolution.into()).sites();
            let (any, lacking) = squares
                .map(|square| pathing.flags(square))
                .fold((Flags::default(), Flags::default()), |(any, lacking), flags| {
                    (any | flags, lacking | allowing.without(flags))
                });
            *flags = any.without(lacking);
        }
        return;
    }
    let mut x = first.x;
    while !row.is_empty() {
        let (tile, index) = locate(Texel { x, ..first });
        let (part, rest) = row.split_at_mut(((SIDE - x % SIDE) as usize).min(row.len()));
        part.copy_from_slice(&pathing.tile(tile).flags[index..][..part.len()]);
        (x, row) = (x + part.len() as i32, rest);
    }
}

fn read_levels(pathing: &Pathing, per_cell: u8, first: Texel, row: &mut [u8]) {
    let (surface, parts) = (pathing.map().surface(), i32::from(per_cell));
    for (x, squares) in (first.x / parts..).zip(row.chunks_mut(per_cell.into())) {
        let Some(shape) = surface.cell(Cell { x, z: first.z / parts }) else { continue };
        for (east, level) in (0..).zip(squares) {
            let center = || InCell::new(2 * east + 1, 2 * (first.z % parts) + 1, 2 * parts);
            *level =
                if shape.kind == CellKind::Flat { shape.levels[0].0 } else { shape.level_at(center()).0 };
        }
    }
}
