//! Connected components of walkable ground. Each tile labels its own; they are joined only when asked for.
//!
//! A diagonal step needs both cells beside it open, so cells that connect at all connect by their sides.

use highground_map::{Site, Texel};

use crate::pathing::tile::{AREA, SIDE, Tile, locate};
use crate::{Flags, Pathing};

/// The components within one tile.
pub(crate) struct Labels {
    count: u32,
    /// The component of each walkable cell; empty where there is at most one.
    cells: Box<[u16]>,
}

impl Labels {
    fn new(flags: &[Flags; AREA]) -> Self {
        const UNSEEN: u16 = u16::MAX;
        let is_open = |index: usize| flags[index].has(Flags::WALKABLE);
        if (0..AREA).all(is_open) {
            return Self { count: 1, cells: Box::default() };
        }
        let side = SIDE as usize;
        let (mut cells, mut count, mut pending) = (vec![UNSEEN; AREA], 0, Vec::new());
        for seed in 0..AREA {
            if !is_open(seed) || cells[seed] != UNSEEN {
                continue;
            }
            cells[seed] = count;
            pending.push(seed);
            while let Some(at) = pending.pop() {
                let west = (at % side > 0).then(|| at - 1);
                let east = (at % side < side - 1).then_some(at + 1);
                let south = (at + side < AREA).then_some(at + side);
                for next in [west, east, at.checked_sub(side), south].into_iter().flatten() {
                    if is_open(next) && cells[next] == UNSEEN {
                        cells[next] = count;
                        pending.push(next);
                    }
                }
            }
            count += 1;
        }
        Self { count: count.into(), cells: if count > 1 { cells.into() } else { Box::default() } }
    }

    fn of(tile: &Tile) -> &Self {
        tile.labels.get_or_init(|| Self::new(&tile.flags))
    }
}

/// The components of all tiles, joined across their borders.
pub(crate) struct Components {
    /// Where each tile's labels begin in `parents`.
    first: Vec<u32>,
    /// A union-find forest; once joined, each entry is its root.
    parents: Vec<u32>,
}

impl Components {
    pub(crate) fn join(pathing: &Pathing) -> Self {
        let mut total = 0;
        let counts = pathing.tiles().sites().map(|tile| Labels::of(pathing.tile(tile)).count);
        let first = counts.map(|count| (total, total += count).0).collect();
        let mut components = Self { first, parents: (0..total).collect() };
        for [x, z] in pathing.tiles().sites::<[i32; 2]>() {
            let corner = Texel { x: x * SIDE, z: z * SIDE };
            for along in 0..SIDE {
                components.link(pathing, corner.offset(along, 0), corner.offset(along, -1));
                components.link(pathing, corner.offset(0, along), corner.offset(-1, along));
            }
        }
        for label in 0..total {
            components.parents[label as usize] = components.root(label);
        }
        components
    }

    /// The component of a walkable cell.
    pub(crate) fn of(&self, pathing: &Pathing, square: Texel) -> u32 {
        self.parents[self.label(pathing, square) as usize]
    }

    fn label(&self, pathing: &Pathing, square: Texel) -> u32 {
        let (tile, index) = locate(square);
        let within = Labels::of(pathing.tile(tile)).cells.get(index).copied().unwrap_or(0);
        self.first[pathing.tiles().index(tile)] + u32::from(within)
    }

    fn link(&mut self, pathing: &Pathing, one: Texel, other: Texel) {
        if [one, other].iter().all(|&square| pathing.flags(square).has(Flags::WALKABLE)) {
            let [one, other] = [one, other].map(|square| self.root(self.label(pathing, square)));
            self.parents[one.max(other) as usize] = one.min(other);
        }
    }

    fn root(&mut self, mut label: u32) -> u32 {
        while self.parents[label as usize] != label {
            let grandparent = self.parents[self.parents[label as usize] as usize];
            self.parents[label as usize] = grandparent;
            label = grandparent;
        }
        label
    }
}
