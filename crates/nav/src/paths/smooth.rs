//! Pulling a grid path straight.

use highground_map::{Site, Texel};

use super::line::Ruler;
use super::scale::Place;
use crate::search::towards;

/// Gives `kept` the places at which a path still turns once it is straight. `turns` are those of the grid path, and
/// `ends` lie in its first and last cells. `cells` is only memory to work in.
pub(super) fn pull_straight(
    ruler: Ruler,
    turns: &[Texel],
    ends: [Place; 2],
    cells: &mut Vec<Texel>,
    kept: &mut Vec<Place>,
) {
    let costs = &ruler.passage.costs;
    kept.push(ends[0]);
    if !costs.vary() && ruler.is_clear(ends[0], ends[1]) {
        return add_corner(ruler, kept, ends[1]);
    }
    cells.clear();
    cells.push(turns[0]);
    for &[from, to] in turns.array_windows() {
        let ([x, z], count) = (towards(from, to), (to.x - from.x).abs().max((to.z - from.z).abs()));
        cells.extend((1..=count).map(|step| from.offset(x * step, z * step)));
    }

    // A short cut stays within a stretch of one cost and crosses nothing dearer, so it never costs more.
    let mut left = &cells[..];
    while let Some(&first) = left.first() {
        let cost = costs.vary().then(|| costs.at(first));
        let count = cost.and_then(|cost| left.iter().position(|&square| costs.at(square) != cost));
        let (stretch, rest) = left.split_at(count.unwrap_or(left.len()));
        let (has_start, has_end) = (left.len() == cells.len(), rest.is_empty());
        let place = |index: usize| match index.checked_sub(has_start.into()) {
            Some(index) => stretch.get(index).map_or(ends[1], |&square| ruler.scale.center(square)),
            None => ends[0],
        };
        let is_joined = |from, to| {
            ruler.is_clear(from, to) && cost.is_none_or(|cost| ruler.costs_at_most(from, to, cost))
        };
        let (mut anchor, last) = (0, stretch.len() + usize::from(has_start) + usize::from(has_end) - 1);
        add_corner(ruler, kept, place(0));
        while anchor < last {
            anchor = farthest(anchor + 1, last, |index| is_joined(place(anchor), place(index)));
            add_corner(ruler, kept, place(anchor));
        }
        left = rest;
    }
}

/// A far index up to `last` that is visible, as `visible` is. Galloping, then halving, takes a few tests; trying each
/// would be quadratic.
fn farthest(mut visible: usize, last: usize, is_visible: impl Fn(usize) -> bool) -> usize {
    if visible == last || is_visible(last) {
        return last;
    }
    let (mut hidden, mut stride) = (last, 4);
    while visible + 1 < hidden {
        let probe =
            if hidden == last { (visible + stride).min(hidden - 1) } else { visible.midpoint(hidden) };
        if is_visible(probe) {
            (visible, stride) = (probe, stride * 2);
        } else {
            hidden = probe;
        }
    }
    visible
}

/// Adds a place, in place of the last if that lies on the way to it.
fn add_corner(ruler: Ruler, kept: &mut Vec<Place>, next: Place) {
    if kept.last() == Some(&next) {
        return;
    }
    if let [.., before, last] = kept[..] {
        let [a, b] =
            [(before, last), (last, next)].map(|(from, to)| [0, 1].map(|axis| to[axis] - from[axis]));
        if a[0] * b[1] == a[1] * b[0] && ruler.is_clear(before, next) {
            kept.pop();
        }
    }
    kept.push(next);
}
