//! Turning a team's sight, cell by cell, into a picture that is blurred in space and eased in time.

use std::collections::BTreeMap;
use std::sync::Arc;

use highground::map::Rect;
use highground::nav::Sight;

/// Cells along the side of a tile.
const SIDE: i32 = 64;
const AREA: usize = (SIDE * SIDE) as usize;
/// Along each axis in turn. Its sum squared is 256.
const BLUR: [u16; 5] = [1, 4, 6, 4, 1];
const REACH: i32 = BLUR.len() as i32 / 2;

/// How visible and how explored each cell of a tile is.
type Shares<T> = Box<[[T; 2]]>;

/// New pixels for some cells, row by row. There may be more than they need.
pub(super) struct Repaint {
    pub(super) cells: Rect,
    pub(super) pixels: Arc<[[u8; 4]]>,
}

pub(super) fn pixel([visible, explored]: [u8; 2]) -> [u8; 4] {
    [visible, explored, 0, 255 - visible.midpoint(explored)]
}

/// It starts all unexplored.
pub(super) struct SoftFog {
    cells: Rect,
    /// Where the picture is heading. A tile that has never been seen has none.
    targets: BTreeMap<[i32; 2], Shares<u8>>,
    /// The tiles that have not got there, with 8 bits of fraction.
    fading: BTreeMap<[i32; 2], Shares<u16>>,
    /// Whether all is shown, as to an observer. Then no tile has a target.
    is_clear: bool,
}

fn cells_of(tile: [i32; 2]) -> Rect {
    Rect::of(tile).finer(SIDE)
}

impl SoftFog {
    pub(super) fn new(cells: Rect) -> Self {
        Self { cells, targets: BTreeMap::new(), fading: BTreeMap::new(), is_clear: false }
    }

    pub(super) fn cells(&self) -> Rect {
        self.cells
    }

    /// Makes it all clear or all unexplored at once, and gives the tiles that were otherwise.
    pub(super) fn restart(&mut self, is_clear: bool) -> Vec<Repaint> {
        let old = std::mem::replace(self, Self { is_clear, ..Self::new(self.cells) });
        let tiles: Vec<_> = match is_clear != old.is_clear {
            true => self.cells.coarser(SIDE).sites().collect(),
            false => old.targets.into_keys().collect(),
        };
        let pixels: Arc<[_]> = vec![pixel([if is_clear { 255 } else { 0 }; 2]); AREA].into();
        let repaint =
            |tile| Repaint { cells: cells_of(tile).intersection(self.cells), pixels: pixels.clone() };
        tiles.into_iter().map(repaint).collect()
    }

    /// Heads for what `read` gives, row by row, in these areas.
    pub(super) fn follow(
        &mut self,
        changed: impl IntoIterator<Item = Rect>,
        read: impl Fn(Rect) -> Vec<Sight>,
    ) {
        let mut stale: BTreeMap<[i32; 2], Rect> = BTreeMap::new();
        for area in changed.into_iter().map(|area| area.grown(REACH).intersection(self.cells)) {
            for tile in area.coarser(SIDE).sites().filter(|_| !area.is_empty()) {
                let part = area.intersection(cells_of(tile));
                stale.entry(tile).and_modify(|known| *known = known.union(part)).or_insert(part);
            }
        }
        for (tile, area) in stale {
            let known = area.grown(REACH).intersection(self.cells);
            let sights = read(known);
            if self.targets.contains_key(&tile) || sights.iter().any(|&sight| sight != Sight::Unexplored) {
                self.aim(tile, area, &blurred(area, known, &sights));
            }
        }
    }

    fn aim(&mut self, tile: [i32; 2], area: Rect, shares: &[[u8; 2]]) {
        let target = self.targets.entry(tile).or_insert_with(|| vec![[0; 2]; AREA].into());
        for (z, row) in (area.min[1]..).zip(shares.chunks(area.size()[0])) {
            let start = cells_of(tile).index([area.min[0], z]);
            if target[start..][..row.len()] != *row {
                let settled = || target.iter().map(|cell| cell.map(|share| u16::from(share) << 8)).collect();
                self.fading.entry(tile).or_insert_with(settled);
                target[start..][..row.len()].copy_from_slice(row);
            }
        }
    }

    /// Moves on by this part of a whole fade, and gives the tiles that were fading.
    pub(super) fn fade(&mut self, progress: f32) -> Vec<Repaint> {
        if progress <= 0.0 {
            return Vec::new();
        }
        // Easing out makes an edge glide from cell to cell. It aims past the target by just enough to arrive on time.
        const RATE: f32 = 3.0;
        let (part, overshoot) = (1.0 - (-RATE * progress).exp(), 65536.0 / RATE.exp_m1());
        let (part, least) = ((part * 65535.0) as u32, (part * overshoot).ceil() as u16);
        let mut repaints = Vec::new();
        self.fading.retain(|tile, shown| {
            let mut farthest = 0;
            for (shown, &target) in shown.as_flattened_mut().iter_mut().zip(self.targets[tile].as_flattened())
            {
                let target = u16::from(target) << 8;
                let gap = shown.abs_diff(target);
                let left = (gap - ((u32::from(gap) * part) >> 16) as u16).saturating_sub(least);
                *shown = if *shown > target { target + left } else { target - left };
                farthest = farthest.max(left);
            }
            let cells = cells_of(*tile).intersection(self.cells);
            let ([width, height], mut pixels) = (cells.size(), Vec::with_capacity(cells.area()));
            for row in shown.chunks(SIDE as usize).take(height) {
                pixels.extend(row[..width].iter().map(|cell| pixel(cell.map(|share| (share >> 8) as u8))));
            }
            repaints.push(Repaint { cells, pixels: pixels.into() });
            farthest > 0
        });
        repaints
    }
}

/// The shares in `area`, from the sights in `known`, whose edge stands in for what lies off the map.
fn blurred(area: Rect, known: Rect, sights: &[Sight]) -> Vec<[u8; 2]> {
    let ([width, height], wide) = (area.size(), area.grown(REACH));
    let mut line = Vec::with_capacity(wide.size()[0]);
    let mut across = vec![[0; 2]; width * wide.size()[1]];
    for (z, sums) in (wide.min[1]..).zip(across.chunks_mut(width)) {
        let row = &sights[known.index(known.clamp([known.min[0], z]))..][..known.size()[0]];
        let shares = |&sight: &Sight| [sight == Sight::Visible, sight != Sight::Unexplored].map(u16::from);
        line.clear();
        line.resize((known.min[0] - wide.min[0]) as usize, shares(&row[0]));
        line.extend(row.iter().map(shares));
        line.resize(wide.size()[0], shares(&row[row.len() - 1]));
        add_blur(sums, &line, 1);
    }
    let mut sums = vec![[0; 2]; width * height];
    add_blur(&mut sums, &across, width);
    sums.into_iter().map(|cell| cell.map(|sum| sum.min(255) as u8)).collect()
}

fn add_blur(sums: &mut [[u16; 2]], values: &[[u16; 2]], stride: usize) {
    for (step, weight) in BLUR.into_iter().enumerate() {
        for (sum, value) in sums.as_flattened_mut().iter_mut().zip(values[step * stride..].as_flattened()) {
            // No sum passes 256, and with no check the loop is vectorised.
            *sum = sum.wrapping_add(value.wrapping_mul(weight));
        }
    }
}
