//! Choosing where ramps go, so that all terraces of a map can be reached.
//!
//! Each terrace grows out over the walls around it. Wherever two meet there is a way between them, and the
//! shortest and straightest ways are taken first.

use std::collections::{BTreeMap, VecDeque};

use glam::IVec2;
use highground_map::{Cell, Lattice, Level, Rect, Seed, Site, Twin};

use crate::field::Field;
use crate::{EditError, Progress};

const AROUND: [[i32; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const NOBODY: u32 = u32::MAX;

/// The cells that ramps must cover, one list for each ramp. No cell of `levels` may span more than one level.
/// Two terraces get a further ramp wherever they have none within `spacing` cells.
pub(crate) fn choose(
    levels: &Field<Level>,
    holes: &Field<bool>,
    (spacing, seed): (i32, Seed),
    twins: &[Twin],
    progress: &Progress,
) -> Result<Vec<Vec<Cell>>, EditError> {
    let terraces = Terraces::new(levels, holes, progress)?;
    let mut joined = Joined((0..terraces.count).collect());
    let mut placed = BTreeMap::<([u32; 2], [i32; 2]), Vec<IVec2>>::new();
    let mut ramps = Vec::new();
    for (walls, [one, other]) in terraces.meetings(levels, seed) {
        let key = |at: IVec2, [a, b]: [u32; 2]| ([a.min(b), a.max(b)], (at / spacing).to_array());
        let (at, owners) = (IVec2::from(one.xz()), [one, other].map(|cell| terraces.owners[cell]));
        let (pair, square) = key(at, owners);
        let mut nearby =
            Rect::of(square).grown(1).sites().filter_map(|square| placed.get(&(pair, square))).flatten();
        let is_welcome = walls <= 2 && !nearby.any(|ramp| ramp.distance_squared(at) < spacing * spacing);
        if !is_welcome && joined.root(owners[0]) == joined.root(owners[1]) {
            continue;
        }
        let mut way: Vec<_> = terraces.way_home(one).collect();
        way.reverse();
        way.extend(terraces.way_home(other));
        for twin in twins {
            let copy: Vec<_> = way.iter().map(|&cell| twin.site(Lattice::Texels(1), cell)).collect();
            // On a map that is not symmetric, a copy may have nothing to join.
            let terrace = |cell: Cell| (terraces.steps.get(cell)? == 0).then(|| terraces.owners[cell]);
            if let [Some(from), Some(to)] = [copy[0], copy[copy.len() - 1]].map(terrace)
                && copy.iter().all(|&cell| !holes[cell])
            {
                joined.join(from, to);
                let at = IVec2::from(copy[copy.len() / 2].xz());
                placed.entry(key(at, [from, to])).or_default().push(at);
                ramps.push(copy[1..copy.len() - 1].to_vec());
            }
        }
    }
    Ok(ramps)
}

struct Terraces {
    /// The terrace that each cell belongs to, or is nearest to.
    owners: Field<u32>,
    /// How many cells of wall that is away.
    steps: Field<u16>,
    count: u32,
}

fn corners(levels: &Field<Level>, cell: Cell) -> [Level; 4] {
    [0, 1, 2, 3].map(|corner| levels.nearest(cell.corner(corner)))
}

impl Terraces {
    fn new(levels: &Field<Level>, holes: &Field<bool>, progress: &Progress) -> Result<Self, EditError> {
        let cells = holes.sites;
        let mut steps = Field::par_from_fn(cells, |[x, z]| {
            let [first, rest @ ..] = corners(levels, Cell { x, z });
            if rest == [first; 3] && !holes[[x, z]] { 0 } else { u16::MAX }
        });
        let (mut owners, mut count, mut shores) = (Field::filled(cells, NOBODY), 0, VecDeque::new());
        for first in cells.sites::<Cell>() {
            if first.x == 0 {
                progress.report(f64::from(first.z) / f64::from(cells.max[1]))?;
            }
            if steps[first] != 0 || owners[first] != NOBODY {
                continue;
            }
            owners[first] = count;
            let mut open = VecDeque::from([first]);
            while let Some(cell) = open.pop_front() {
                for next in neighbors(cells, cell) {
                    if steps[next] != 0 {
                        shores.push_back(cell);
                    } else if std::mem::replace(&mut owners[next], count) == NOBODY {
                        open.push_back(next);
                    }
                }
            }
            count += 1;
        }
        while let Some(cell) = shores.pop_front() {
            for next in neighbors(cells, cell) {
                if owners[next] == NOBODY && !holes[next] {
                    (owners[next], steps[next]) = (owners[cell], steps[cell].saturating_add(1));
                    shores.push_back(next);
                }
            }
        }
        Ok(Self { owners, steps, count })
    }

    /// The pairs of cells where two terraces meet, with the cells of wall between those, best first.
    fn meetings(&self, levels: &Field<Level>, seed: Seed) -> impl Iterator<Item = (u16, [Cell; 2])> + use<> {
        let mut meetings = Vec::new();
        for cell in self.owners.sites.sites::<Cell>().filter(|&cell| self.owners[cell] != NOBODY) {
            for [x, z] in [[1, 0], [0, 1]] {
                let next = cell.offset(x, z);
                if self.owners.get(next).is_none_or(|owner| owner == NOBODY || owner == self.owners[cell]) {
                    continue;
                }
                let wall = if self.steps[cell] > 0 { cell } else { next };
                let beside = [-2, -1, 1, 2].map(|step| wall.offset(z * step, x * step));
                let is_bent = |&&other: &&Cell| {
                    !self.owners.sites.contains(other) || corners(levels, other) != corners(levels, wall)
                };
                let (walls, bends) = (
                    self.steps[cell].saturating_add(self.steps[next]),
                    beside.iter().filter(is_bent).count(),
                );
                meetings.push((walls, bends, seed.with(cell.x).with(cell.z).bits(), [cell, next]));
            }
        }
        meetings.sort_unstable();
        meetings.into_iter().map(|(walls, _, _, cells)| (walls, cells))
    }

    /// From a cell to the nearest on its terrace, both included.
    fn way_home(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |&cell| {
            let is_nearer =
                |&next: &Cell| self.owners[next] == self.owners[cell] && self.steps[next] < self.steps[cell];
            neighbors(self.owners.sites, cell).find(is_nearer)
        })
    }
}

fn neighbors(cells: Rect, cell: Cell) -> impl Iterator<Item = Cell> {
    AROUND.into_iter().map(move |[x, z]| cell.offset(x, z)).filter(move |&next| cells.contains(next))
}

/// Which terraces can be reached from which, as a union-find.
struct Joined(Vec<u32>);

impl Joined {
    fn root(&mut self, mut terrace: u32) -> u32 {
        while self.0[terrace as usize] != terrace {
            self.0[terrace as usize] = self.0[self.0[terrace as usize] as usize];
            terrace = self.0[terrace as usize];
        }
        terrace
    }

    fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.root(one), self.root(other));
        self.0[one as usize] = other;
    }
}
