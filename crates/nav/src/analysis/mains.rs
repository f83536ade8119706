//! A player's main: the plateau that it starts on, or the space behind its chokes, or else the ground around it.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_8};

use super::economy::Economy;
use super::frame::{SQUARE, hundredths};
use super::gaps::{Gap, pieces};
use super::grid::Grid;
use super::land::Land;
use super::results::Choke;
use super::territory::FIRST;
use super::walks::Walks;

/// The widths up to which chokes are closed, in metres, one after another until a main is enclosed.
const CLOSED_WIDTHS: [f64; 3] = [0.0, 14.0, 32.0];
/// How many more bases a main may hold: none if that can be had.
const OTHER_BASES: [usize; 2] = [0, 2];
/// In square metres.
const LARGEST: f64 = 16_000.0;
/// The walk to the edge of a main that nothing encloses, in metres.
const OPEN_RADIUS: f64 = 32.0;

pub(super) struct Main {
    /// In order.
    pub(super) squares: Vec<usize>,
    pub(super) is_enclosed: bool,
    /// Widest first.
    pub(super) entrances: Vec<Choke>,
}

/// Finds the mains of all players.
pub(super) struct Surveyor<'a> {
    grid: &'a Grid,
    land: &'a Land,
    economy: &'a Economy,
    walks: &'a Walks,
    /// For each square, how many of the [`CLOSED_WIDTHS`] close it.
    gates: Vec<u8>,
    /// The squares that have been flooded for the player in hand.
    is_taken: Vec<bool>,
    /// The squares that each base stands on.
    bases: Vec<Vec<usize>>,
}

impl<'a> Surveyor<'a> {
    pub(super) fn new(grid: &'a Grid, land: &'a Land, economy: &'a Economy, walks: &'a Walks) -> Self {
        let (frame, mut gates) = (&grid.frame, vec![0; grid.frame.len()]);
        for (choke, line) in &land.chokes {
            let closing = CLOSED_WIDTHS.iter().filter(|&&width| choke.width <= width * frame.scale()).count();
            line.iter().for_each(|&index| gates[index] = gates[index].max(closing as u8));
        }
        let bases = economy.bases.iter().map(|base| match base.hall {
            Some(hall) => frame.touching(hall).collect(),
            None => {
                let resources = base.resources.iter().map(|&resource| &economy.resources[resource]);
                resources.flat_map(|it| grid.place_near(it.at, it.reach).doors).map(|door| door.0).collect()
            }
        });
        Self { grid, land, economy, walks, gates, is_taken: vec![false; frame.len()], bases: bases.collect() }
    }

    pub(super) fn main_of(&mut self, player: usize) -> Main {
        let (grid, walks, frame) = (self.grid, self.walks, &self.grid.frame);
        let seeds: Vec<_> = walks.from[player].place.doors.iter().map(|door| door.0).collect();
        let level = seeds.iter().map(|&index| grid.levels[index]).max().unwrap_or(0);
        let stays_in = |this: &Self, index: usize, stage: usize| {
            grid.levels[index] == level && usize::from(this.gates[index]) + stage < CLOSED_WIDTHS.len()
        };

        let (largest, mut tried) = (frame.scaled_squares(LARGEST), Vec::new());
        for stage in 0..CLOSED_WIDTHS.len() {
            let (squares, is_whole) = self.flood(&seeds, largest, |this, index| stays_in(this, index, stage));
            let others = self.others_taken(player).filter(|_| is_whole);
            self.release(&squares);
            tried.extend(others.map(|others| (others, squares)));
            if others == Some(0) {
                break;
            }
        }
        let enclosed =
            OTHER_BASES.iter().find_map(|&most| tried.iter().position(|&(others, _)| others <= most));
        let mut squares = match enclosed {
            Some(stage) => tried.swap_remove(stage).1,
            None => {
                let (radius, claim) = (frame.scaled(OPEN_RADIUS), &walks.from[player].claim);
                // A lone obstacle has no walk of its own, and goes with the ground around it.
                let is_near = |index| {
                    !grid.is_walkable(index)
                        || walks.nearest.0[index] <= radius && claim.at(frame, index) == FIRST
                };
                self.flood(&seeds, usize::MAX, |this, index| stays_in(this, index, 1) && is_near(index)).0
            }
        };
        squares.iter().for_each(|&index| self.is_taken[index] = true);
        self.take_dead_ends(player, &mut squares);
        let entrances = self.entrances(&squares, enclosed.is_some());
        self.release(&squares);
        squares.sort_unstable();
        Main { squares, is_enclosed: enclosed.is_some() && !seeds.is_empty(), entrances }
    }

    /// Takes the free squares that hang together with the seeds, and says whether those were no more than `most`.
    fn flood(
        &mut self,
        seeds: &[usize],
        most: usize,
        admits: impl Fn(&Self, usize) -> bool,
    ) -> (Vec<usize>, bool) {
        let (mut squares, mut next) = (seeds.to_vec(), 0);
        seeds.iter().for_each(|&index| self.is_taken[index] = true);
        while next < squares.len() && squares.len() <= most {
            for near in self.grid.frame.beside(squares[next]) {
                if self.is_free(near) && admits(self, near) {
                    self.is_taken[near] = true;
                    squares.push(near);
                }
            }
            next += 1;
        }
        let is_whole = squares.len() <= most;
        (squares, is_whole)
    }

    #[inline]
    fn is_free(&self, index: usize) -> bool {
        !self.is_taken[index] && !self.land.is_solid(index)
    }

    fn release(&mut self, squares: &[usize]) {
        squares.iter().for_each(|&index| self.is_taken[index] = false);
    }

    /// How many bases beside the player's own are taken; none if another start is.
    fn others_taken(&self, player: usize) -> Option<usize> {
        let mut starts = self.walks.from.iter().enumerate().filter(|&(other, _)| other != player);
        if starts.any(|(_, other)| other.place.doors.iter().any(|door| self.is_taken[door.0])) {
            return None;
        }
        let own = &self.economy.starts[player].bases;
        let others = self.bases.iter().enumerate().filter(|(base, _)| !own.contains(base));
        Some(others.filter(|(_, squares)| squares.iter().any(|&index| self.is_taken[index])).count())
    }

    /// A nook or a knoll that leads nowhere and holds no base is part of the main, not a way into it.
    fn take_dead_ends(&mut self, player: usize, main: &mut Vec<usize>) {
        let (before, most, mut leads_out) = (self.others_taken(player), main.len(), Vec::new());
        for seed in self.beyond(main) {
            if self.is_taken[seed] || leads_out.binary_search(&seed).is_ok() {
                continue;
            }
            let (squares, is_whole) = self.flood(&[seed], most, |_, _| true);
            if is_whole && before.is_some() && self.others_taken(player) == before {
                main.extend(squares);
            } else {
                self.release(&squares);
                leads_out.extend(squares);
                leads_out.sort();
            }
        }
    }

    /// The free squares beside these, in order.
    fn beyond(&self, squares: &[usize]) -> Vec<usize> {
        let beside = squares.iter().flat_map(|&index| self.grid.frame.beside(index));
        let mut beyond: Vec<_> = beside.filter(|&near| self.is_free(near)).collect();
        beyond.sort_unstable();
        beyond.dedup();
        beyond
    }

    fn entrances(&self, main: &[usize], is_enclosed: bool) -> Vec<Choke> {
        let frame = &self.grid.frame;
        let measure = |line: &Vec<usize>| {
            let gap = is_enclosed.then(|| Gap::across(frame, &self.land.openness, line, f64::MAX));
            gap.flatten().map_or_else(|| self.open_side(line), |gap| gap.choke(frame, Vec::new()))
        };
        let mut entrances: Vec<_> = pieces(frame, &self.beyond(main)).iter().map(measure).collect();
        entrances.sort_by(|one, other| other.order(one));
        entrances
    }

    /// A side with no walls to measure between is as wide as it is long. Counting the rows, columns and diagonals that
    /// cross it gives that length, whichever way it runs.
    fn open_side(&self, line: &[usize]) -> Choke {
        let frame = &self.grid.frame;
        let taken = |near: [usize; 4]| near.iter().filter(|&&near| self.is_taken[near]).count();
        let straight: usize = line.iter().map(|&index| taken(frame.beside(index))).sum();
        // On a diagonal side, half of the diagonals cross from the row behind the line.
        let mut slanting: Vec<_> =
            line.iter().flat_map(|&index| frame.beside(index)).chain(line.iter().copied()).collect();
        slanting.sort_unstable();
        slanting.dedup();
        let slanting: usize =
            slanting.iter().filter(|&&it| self.is_free(it)).map(|&it| taken(frame.across(it))).sum();
        let squares = FRAC_PI_8 * (straight as f64 + slanting as f64 * FRAC_1_SQRT_2);
        let sum = [0, 1].map(|axis| line.iter().map(|&index| i64::from(frame.square(index)[axis])).sum());
        Choke {
            at: frame.mean(sum, line.len()).to_array().map(hundredths),
            width: frame.metres((squares * f64::from(SQUARE)) as u32),
            ends: None,
            areas: Vec::new(),
        }
    }
}
