//! What one viewer sees.

use highground_map::{Cell, Rect, Site};

use super::bits::{SIDE, Seen, locate};
use super::ground::Ground;
use super::shadows;
use super::stance::Stance;
use super::sweep::Sweep;
use super::window::{Window, span};

/// A field of view, by tile.
#[derive(Clone, Default)]
pub(super) struct Field {
    pub(super) tiles: Rect,
    /// Row by row.
    pub(super) seen: Vec<Seen>,
}

impl Field {
    pub(super) fn clear(&mut self) {
        self.tiles = Rect::default();
        self.seen.clear();
    }
}

/// Works out fields of view, in memory that it keeps for the next.
#[derive(Clone, Default)]
pub(super) struct Surveyor {
    /// For each row from a viewer's own outward, how many columns its radius reaches each way.
    half_widths: Vec<i32>,
    radius_squared: Option<i32>,
    sweep: Sweep,
    blockers: Window,
    in_range: Window,
    lit: Window,
    swept: Window,
    seen: Window,
}

impl Surveyor {
    /// Fills in a field. Returns the cells on whose ground it depends.
    pub(super) fn survey(&mut self, stance: &Stance, ground: &Ground, field: &mut Field) -> Rect {
        if self.radius_squared.replace(stance.radius_squared) != Some(stance.radius_squared) {
            let rows = 0..=stance.radius_squared.isqrt();
            self.half_widths.clear();
            self.half_widths.extend(rows.map(|row| (stance.radius_squared - row * row).isqrt()));
        }
        // Even with no radius, it may look from a neighbouring cell.
        let reach = self.half_widths[0].max(1);
        let area = stance.cells.grown(reach).intersection(ground.layout().cells());
        let tiles = area.coarser(SIDE);
        let tile_in_window = |[x, z]: [i32; 2]| [x - tiles.min[0], z - tiles.min[1]];
        let in_window = |[x, z]: [i32; 2]| [x - tiles.min[0] * SIDE, z - tiles.min[1] * SIDE];
        let around = |cell: Cell| {
            let cells = Rect::of(cell).grown(reach).intersection(area);
            Rect::new(in_window(cells.min), in_window(cells.max))
        };
        field.tiles = tiles;
        field.seen.clear();
        self.seen.reset(tiles);

        let Some(level) = stance.level else {
            for cell in stance.cells.sites() {
                add_disc(&mut self.seen, &self.half_widths, in_window(Cell::xz(cell)), around(cell));
            }
            let planes = tiles.sites().map(|tile| self.seen.tile(tile_in_window(tile)));
            field.seen.extend(planes.map(|plane| Seen { foot: plane, whole: plane }));
            return Rect::default();
        };

        self.blockers.reset(tiles);
        for tile in tiles.sites() {
            let from_level = ground.tile(tile).seen_from(level);
            self.blockers.add_tile(tile_in_window(tile), &from_level.blockers);
            field.seen.push(from_level.low_enough);
        }
        for (cell, eyes) in stance.cells.sites().zip(stance.eyes) {
            let area = around(cell);
            self.lit.reset(tiles);
            for eye in eyes.around(cell) {
                if reach + i32::from(eye != cell) <= shadows::REACH {
                    shadows::light(&self.blockers, area, in_window(eye.xz()), &mut self.lit);
                } else {
                    self.swept.reset(tiles);
                    self.sweep.light(&self.blockers, area, in_window(eye.xz()), &mut self.swept);
                    self.lit.add(&self.swept);
                }
            }
            self.in_range.reset(tiles);
            add_disc(&mut self.in_range, &self.half_widths, in_window(cell.xz()), area);
            self.add_seen(area);
        }
        for (tile, seen) in tiles.sites().zip(&mut field.seen) {
            let plane = self.seen.tile(tile_in_window(tile));
            *seen = *seen & Seen { foot: plane, whole: plane };
        }
        // It sees the spot where it stands, also in a cell of three levels whose top is above it.
        for cell in stance.cells.sites() {
            let (tile, place @ [column, row]) = locate(cell);
            let seen = &mut field.seen[tiles.index(tile)];
            let is_above_foot = level > ground.tile(tile).lowest(place);
            seen.foot[row] |= 1 << column;
            seen.whole[row] |= u16::from(is_above_foot | ground.tile(tile).is_even(place)) << column;
        }
        area
    }

    /// Adds what is lit and in range, and the blockers in range that border on an open cell of that. Seen at a
    /// slant, the cells of a wall would otherwise hide one another.
    #[inline]
    fn add_seen(&mut self, area: Rect) {
        let (top, count) = (area.min[1], area.size()[1]);
        let strips = area.min[0] as usize / 64..(area.max[0] as usize).div_ceil(64);
        for strip in strips.clone() {
            let [blockers, in_range] = [&self.blockers, &self.in_range].map(|it| it.rows(strip, top, count));
            let (lit, seen) = (self.lit.rows_mut(strip, top, count), self.seen.rows_mut(strip, top, count));
            for row in 0..count {
                seen[row] |= lit[row] & in_range[row];
                lit[row] &= in_range[row] & !blockers[row];
            }
        }
        for strip in strips.clone() {
            let [blockers, in_range] = [&self.blockers, &self.in_range].map(|it| it.rows(strip, top, count));
            let (open, seen) =
                (self.lit.rows(strip, top - 1, count + 2), self.seen.rows_mut(strip, top, count));
            for row in 0..count {
                let beside = open[row] | open[row + 1] << 1 | open[row + 1] >> 1 | open[row + 2];
                seen[row] |= beside & blockers[row] & in_range[row];
            }
            for (neighbour, left, right) in [(strip.wrapping_sub(1), 0, 63), (strip + 1, 63, 0)] {
                if strips.contains(&neighbour) {
                    for (row, open) in self.lit.rows(neighbour, top, count).iter().enumerate() {
                        seen[row] |= open << left >> right & blockers[row] & in_range[row];
                    }
                }
            }
        }
    }
}

/// Sets the cells of an area that are within a radius of one.
#[inline]
fn add_disc(window: &mut Window, half_widths: &[i32], [x, z]: [i32; 2], area: Rect) {
    let rows = area.min[1].max(z - half_widths[0])..area.max[1].min(z + half_widths[0] + 1);
    for strip in area.min[0] >> 6..(area.max[0] + 63) >> 6 {
        let (x, columns) = (x - strip * 64, span(area.min[0] - strip * 64, area.max[0] - strip * 64));
        for (word, row) in
            window.rows_mut(strip as usize, rows.start, rows.len()).iter_mut().zip(rows.clone())
        {
            let half_width = half_widths[row.abs_diff(z) as usize];
            *word |= span(x - half_width, x + half_width + 1) & columns;
        }
    }
}
