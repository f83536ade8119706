//! The cells at which a search starts and may end. Components settle both before it begins.

use highground_map::{Layout, Rect, Site, Texel};

use super::outline::{Outline, Target};
use super::steps::octile;
use crate::passage::{BLOCK, NeedsMore, Passage};

/// The open cells among the four at most that a point touches.
pub(crate) struct Starts {
    squares: [Texel; 4],
    count: usize,
}

impl Starts {
    #[inline]
    pub(crate) fn new(passage: &Passage, touched: Rect) -> Option<Self> {
        let mut starts = Self { squares: [Texel { x: 0, z: 0 }; 4], count: 0 };
        for square in touched.intersection(passage.squares).sites().filter(|&square| passage.is_open(square))
        {
            starts.squares[starts.count] = square;
            starts.count += 1;
        }
        (starts.count > 0).then_some(starts)
    }

    #[inline]
    pub(super) fn squares(&self) -> &[Texel] {
        &self.squares[..self.count]
    }

    #[inline]
    fn components(&self, passage: &Passage) -> [Option<u32>; 4] {
        let mut components = [None; 4];
        for (component, &square) in components.iter_mut().zip(self.squares()) {
            *component = passage.component(square);
        }
        components
    }
}

/// The cells of `bounds`, or those of them that have at most some gap to an outline.
#[derive(PartialEq)]
pub(crate) struct Goal {
    pub(crate) bounds: Rect,
    near: Option<(Outline, f64)>,
    /// Whether it stands in for a target that is out of reach.
    pub(crate) is_partial: bool,
}

impl Goal {
    /// As [`Goal::new`] on the whole map, for a unit at `starts`, or with none, for one anywhere. A window must hold
    /// the starts and the target's [bounds](Target::bounds).
    #[inline]
    pub(crate) fn reached_from(
        starts: Option<&Starts>,
        ground @ (passage, _): (&Passage, &Layout),
        aim @ (target, touched): (&Target, Rect),
        radius: f32,
        allows_partial: bool,
    ) -> Result<Option<Self>, NeedsMore> {
        if target.is_a_point() && starts.is_some_and(|it| passage.is_joined_nearby(it.squares[0], touched)) {
            return Ok(Some(Self::point(passage, touched)));
        }
        let reached = starts.map(|starts| starts.components(passage));
        let is_reached = |component: u32| reached.is_none_or(|reached| reached.contains(&Some(component)));
        let goal = Self::new(ground, aim, radius, allows_partial, is_reached);
        if passage.is_whole() || goal.as_ref().is_some_and(|goal| !goal.is_partial) {
            return Ok(goal);
        }
        // Nothing nearer may lie outside the window, or in a part of it that is reached from outside.
        match goal.as_ref().and_then(|goal| goal.near) {
            Some((outline, gap)) => passage.require(outline.bounds(gap))?,
            None if allows_partial => return Err(NeedsMore::default()),
            None => {}
        }
        let exits = passage.components_leading_out();
        let leads_out = exits.iter().copied().any(is_reached);
        let may_be_reached =
            |component: u32| is_reached(component) || leads_out && exits.contains(&component);
        let at_best = Self::new(ground, aim, radius, allows_partial, may_be_reached);
        if goal == at_best { Ok(goal) } else { Err(NeedsMore::default()) }
    }

    #[inline]
    fn point(passage: &Passage, touched: Rect) -> Self {
        Self { bounds: touched.intersection(passage.squares), near: None, is_partial: false }
    }

    /// None if the target is no place, or is out of reach and nothing less will do. `touched` are the cells at its
    /// point, and `radius` is the unit's.
    #[inline]
    pub(crate) fn new(
        (passage, layout): (&Passage, &Layout),
        (target, touched): (&Target, Rect),
        radius: f32,
        allows_partial: bool,
        is_reachable: impl Fn(u32) -> bool,
    ) -> Option<Self> {
        if !target.at.is_finite() || target.range.is_some_and(f32::is_nan) {
            return None;
        }
        if target.is_a_point() {
            let goal = Self::point(passage, touched);
            if goal.bounds.sites().any(|square| passage.component(square).is_some_and(&is_reachable)) {
                return Some(goal);
            } else if !allows_partial {
                return None;
            }
        }
        let outline = Outline::new(layout, target);
        let enough = if target.is_a_point() { -1.0 } else { target.range_for(radius) * outline.per_metre };
        let most = if allows_partial { f64::INFINITY } else { enough };
        let mut nearest = Nearest { passage, outline, enough, gap: most, bounds: Rect::default() };
        nearest.search(passage.squares.clamp(touched.min), &is_reachable);
        let Nearest { gap, bounds, .. } = nearest;
        (!bounds.is_empty()).then(|| match gap <= enough {
            true => Self {
                bounds: outline.bounds(enough).intersection(passage.squares),
                near: Some((outline, enough)),
                is_partial: false,
            },
            false => Self { bounds, near: Some((outline, gap)), is_partial: true },
        })
    }

    #[inline]
    pub(crate) fn contains(&self, square: Texel) -> bool {
        self.bounds.contains(square)
            && self.near.as_ref().is_none_or(|(outline, gap)| outline.gap(square) <= *gap)
    }

    /// No way from a cell to the goal is shorter.
    #[inline]
    pub(super) fn least_length(&self, Texel { x, z }: Texel) -> u64 {
        let Rect { min, max } = self.bounds;
        octile((min[0] - x).max(x + 1 - max[0]).max(0) as u32, (min[1] - z).max(z + 1 - max[1]).max(0) as u32)
    }
}

/// The reachable cells that are nearest to an outline, so far.
struct Nearest<'a> {
    passage: &'a Passage,
    outline: Outline,
    /// The search stops at a cell that is this near.
    enough: f64,
    gap: f64,
    /// Around all cells that have that gap.
    bounds: Rect,
}

impl Nearest<'_> {
    /// Looks at blocks in growing rings.
    fn search(&mut self, middle: [i32; 2], is_reachable: &dyn Fn(u32) -> bool) {
        let (blocks, middle) = (self.passage.squares.coarser(BLOCK), Rect::of(middle).coarser(BLOCK));
        for rings in 0.. {
            for block in ring(middle.grown(rings), blocks) {
                self.search_block(block, is_reachable);
                if self.gap <= self.enough && !self.bounds.is_empty() {
                    return;
                }
            }
            let left = self.outline.bounds(self.gap).coarser(BLOCK).intersection(blocks);
            if left.is_empty() || middle.grown(rings).intersection(left) == left {
                return;
            }
        }
    }

    /// How many cells from one with this gap none can be as near as the nearest.
    fn lead(&self, gap: f64) -> i32 {
        ((gap - self.gap) / self.outline.square * (1.0 - 1e-6)) as i32
    }

    fn search_block(&mut self, block: [i32; 2], is_reachable: &dyn Fn(u32) -> bool) {
        let corner = Texel { x: block[0] * BLOCK, z: block[1] * BLOCK };
        if self.lead(self.outline.gap(corner.offset(BLOCK / 2, BLOCK / 2))) > BLOCK * 3 / 4 {
            return;
        }
        let Some(rows) = self.passage.components.cells_in(&self.passage.rows, block, is_reachable) else {
            return;
        };
        // A coarse look first, so that most cells can then be skipped.
        let coarse = (0..BLOCK).step_by(8).map(|z| (z, 0x0101_0101_0101_0101));
        for (z, columns) in coarse.chain((0..BLOCK).map(|z| (z, u64::MAX))) {
            let mut row = rows[z as usize] & columns;
            while row != 0 {
                let x = row.trailing_zeros();
                let square = corner.offset(x as i32, z);
                let gap = self.outline.gap(square);
                if gap <= self.gap {
                    let others = if gap == self.gap { self.bounds } else { Rect::default() };
                    (self.gap, self.bounds) = (gap, others.union(Rect::of(square)));
                    if gap <= self.enough {
                        return;
                    }
                }
                row &= u64::MAX.unbounded_shl(x + self.lead(gap).clamp(1, BLOCK) as u32);
            }
        }
    }
}

/// The sites along the inside of a rectangle's edge that lie `within` another.
fn ring(Rect { min, max }: Rect, within: Rect) -> impl Iterator<Item = [i32; 2]> {
    let north = Rect::new(min, [max[0], min[1] + 1]);
    let south = Rect::new([min[0], (max[1] - 1).max(min[1] + 1)], max);
    let [west, east] = [min[0], max[0] - 1].map(|x| Rect::new([x, min[1] + 1], [x + 1, max[1] - 1]));
    [north, south, west, east].into_iter().flat_map(move |side| side.intersection(within).sites())
}
