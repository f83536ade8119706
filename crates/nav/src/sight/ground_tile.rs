//! One tile of the ground, with what it hides from a viewer on each level.

use highground_map::pack::{Effect, FootprintShape};
use highground_map::{Cell, LayerId, Level, Rect, Texel, layers};

use super::bits::{Plane, ROWS, SIDE, Seen, has, locate};
use super::decks;
use super::ground::Ground;
use crate::pathing::footprints;
use crate::pathing::tile::dominant_layer;

const AREA: usize = ROWS * ROWS;
/// The most pathing cells along a cell's side.
const SQUARES: i32 = 4;

/// A tile as it is to the viewers on one level.
#[derive(Clone, Copy)]
pub(super) struct FromLevel {
    /// The cells that hide what lies behind them.
    pub(super) blockers: Plane,
    /// What is not too high to be seen.
    pub(super) low_enough: Seen,
}

pub(super) struct GroundTile {
    /// The level of the first of `from_levels`. The last stands for all above it too.
    base: Level,
    from_levels: Vec<FromLevel>,
    lowest: [Level; AREA],
    /// For each cell, which of its pathing cells have something on them that blocks sight. Empty if none has.
    cover: Vec<u16>,
    /// The pathing cells under decks, by [`square_number`], in order and each with its highest deck last.
    decks: Vec<(u16, Level)>,
}

fn cell_number([column, row]: [usize; 2]) -> usize {
    row * ROWS + column
}

fn square_bit([column, row]: [i32; 2]) -> i32 {
    row * SQUARES + column
}

fn square_number(place: [usize; 2], within: [i32; 2]) -> u16 {
    (cell_number(place) as i32 * SQUARES * SQUARES + square_bit(within)) as u16
}

impl GroundTile {
    pub(super) fn build(ground: &Ground, tile: [i32; 2]) -> Self {
        let cells = Rect::of(tile).finer(SIDE).intersection(ground.layout().cells());
        let vertices = Rect::new(cells.min, cells.max.map(|high| high + 1));
        let mut corners = [Level(0); (ROWS + 1) * (ROWS + 1)];
        ground.map.read(&layers::LEVEL, vertices, |at, level| corners[vertices.index(at)] = level);
        let (mut lowest, mut highest) = ([corners[0]; AREA], [corners[0]; AREA]);
        for cell in cells.sites::<Cell>() {
            let [a, b, c, d] = [0, 1, 2, 3].map(|corner| corners[vertices.index(cell.corner(corner))]);
            let number = cell_number(locate(cell).1);
            (lowest[number], highest[number]) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
        }

        let (mut tops, mut decks) = (highest, Vec::new());
        decks::read(ground, cells, |square, level| {
            let (cell, within) = ground.split(square);
            let place = locate(cell).1;
            tops[cell_number(place)] = tops[cell_number(place)].max(level);
            decks.push((square_number(place, within), level));
        });
        decks.sort_unstable();

        let mut cover = [0; AREA];
        read_cover(ground, cells, |square| {
            let (cell, within) = ground.split(square);
            cover[cell_number(locate(cell).1)] |= 1 << square_bit(within);
        });

        let base = lowest.into_iter().fold(corners[0], Level::min);
        let top = tops.into_iter().fold(base, Level::max);
        let from_levels = (base.0..=top.0).map(Level).map(|level| FromLevel {
            blockers: plane(|at| (highest[at] > level) | (cover[at] != 0)),
            low_enough: Seen { foot: plane(|at| lowest[at] <= level), whole: plane(|at| tops[at] <= level) },
        });
        let from_levels = from_levels.collect();
        let cover = if cover == [0; AREA] { Vec::new() } else { cover.into() };
        Self { base, from_levels, lowest, cover, decks }
    }

    #[inline]
    pub(super) fn seen_from(&self, level: Level) -> &FromLevel {
        const BELOW_ALL: FromLevel = FromLevel { blockers: [!0; ROWS], low_enough: Seen::NOTHING };
        let Some(above_base) = level.0.checked_sub(self.base.0) else { return &BELOW_ALL };
        &self.from_levels[usize::from(above_base).min(self.from_levels.len() - 1)]
    }

    #[inline]
    pub(super) fn lowest(&self, place: [usize; 2]) -> Level {
        self.lowest[cell_number(place)]
    }

    /// Whether all that stands in a cell is on one level.
    #[inline]
    pub(super) fn is_even(&self, place: [usize; 2]) -> bool {
        has(&self.seen_from(self.lowest(place)).low_enough.whole, place)
    }

    pub(super) fn is_covered(&self, place: [usize; 2], within: [i32; 2]) -> bool {
        self.cover.get(cell_number(place)).is_some_and(|cover| cover >> square_bit(within) & 1 == 1)
    }

    pub(super) fn deck(&self, place: [usize; 2], within: [i32; 2]) -> Option<Level> {
        let wanted = square_number(place, within);
        let &(number, level) = self.decks[..self.decks.partition_point(|deck| deck.0 <= wanted)].last()?;
        (number == wanted).then_some(level)
    }
}

fn plane(is_set: impl Fn(usize) -> bool) -> Plane {
    std::array::from_fn(|row| {
        (0..ROWS).fold(0, |bits, column| bits | u16::from(is_set(row * ROWS + column)) << column)
    })
}

/// Visits the pathing cells of these cells on which something blocks sight, some more than once.
fn read_cover(ground: &Ground, cells: Rect, mut visit: impl FnMut(Texel)) {
    let (map, layout) = (&ground.map, ground.layout());
    let squares = cells.finer(layout.pathing_resolution.into());
    for object in ground.objects_near(cells.grown(1), ground.pack.footprint_reach(map)) {
        let Some(shape) = ground.blocking_shape(object) else { continue };
        let cover = |yaw| footprints::covered(layout, shape, object.position, yaw, squares);
        match shape {
            FootprintShape::Circle(_) => cover(object.yaw).for_each(&mut visit),
            FootprintShape::Box(_) => ground.yaws_of(object).flat_map(cover).for_each(&mut visit),
        }
    }
    for placed in ground.placed.near(squares).filter(|placed| placed.footprint.effect == Effect::BlocksSight)
    {
        placed.covered(layout, squares).for_each(&mut visit);
    }
    if !map.is_untouched(&LayerId::Overrides, squares) {
        map.read(&layers::OVERRIDES, squares, |square, overrides| {
            if overrides.has(Effect::BlocksSight) {
                visit(square);
            }
        });
    }
    if !ground.blocking_layers.is_empty() {
        let is_blocking =
            |&square: &Texel| ground.blocking_layers.get(dominant_layer(map, square)) == Some(&true);
        squares.sites().filter(is_blocking).for_each(visit);
    }
}
