//! Sight at any range, worked out in windows as large as the view.

use highground_map::{Cell, Rect, Site};

use super::bits::{SIDE, Seen};
use super::field::{Field, tiles_around};
use super::ground::Ground;
use super::stance::Stance;
use super::sweep::Sweep;
use super::window::{Window, span};

/// Memory that is kept from one view to the next.
#[derive(Clone, Default)]
pub(super) struct Far {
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

impl Far {
    /// Adds to a field what a viewer sees.
    pub(super) fn look(&mut self, stance: &Stance, ground: &Ground, field: &mut Field) {
        if self.radius_squared.replace(stance.radius_squared) != Some(stance.radius_squared) {
            let rows = 0..=stance.radius_squared.isqrt();
            self.half_widths.clear();
            self.half_widths.extend(rows.map(|row| (stance.radius_squared - row * row).isqrt()));
        }
        let tiles = field.tiles;
        let tile_in_window = |[x, z]: [i32; 2]| [x - tiles.min[0], z - tiles.min[1]];
        let in_window = |[x, z]: [i32; 2]| [x - tiles.min[0] * SIDE, z - tiles.min[1] * SIDE];
        self.seen.reset(tiles);
        self.blockers.reset(tiles);
        if let Some(level) = stance.level {
            for tile in tiles.sites() {
                self.blockers.add_tile(tile_in_window(tile), &ground.tile(tile).seen_from(level).blockers);
            }
        }
        for (cell, eyes) in stance.cells.sites::<Cell>().zip(stance.eyes) {
            let cells = tiles_around(Rect::of(cell), stance.reach(), ground.layout().cells()).0;
            let area = Rect::new(in_window(cells.min), in_window(cells.max));
            if stance.level.is_none() {
                add_disc(&mut self.seen, &self.half_widths, in_window(cell.xz()), area);
                continue;
            }
            self.lit.reset(tiles);
            for eye in eyes.around(cell) {
                self.swept.reset(tiles);
                self.sweep.light(&self.blockers, area, in_window(eye.xz()), &mut self.swept);
                self.lit.add(&self.swept);
            }
            self.in_range.reset(tiles);
            add_disc(&mut self.in_range, &self.half_widths, in_window(cell.xz()), area);
            self.add_seen(area);
        }
        for tile in tiles.sites() {
            let seen = Seen::all(self.seen.tile(tile_in_window(tile)));
            field.add(
                tile,
                stance.level.map_or(seen, |level| seen & ground.tile(tile).seen_from(level).low_enough),
            );
        }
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
