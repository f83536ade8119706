//! The map as one unit meets it.
//!
//! A unit's centre is always in a pathing cell where it has room, and goes from one to the next only as a path could.
//! That alone keeps it off blocked ground and on its side of every wall.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use highground_map::{Level, Site, Texel};

use super::member::Member;
use crate::passage::Passage;
use crate::paths::{Ruler, Scale};
use crate::search::Target;
use crate::{FlowField, FlowRequest, Movement, Path, PathRequest, Pathing};

/// In pathing cells. The least outlasts rounding a position to `f32`, and the most lets a unit through a gap of one.
const MARGINS: [f64; 2] = [1.0 / 32.0, 0.48];
/// In pathing cells. With less of a margin, a unit would catch on corners and not slide round them.
const SMOOTH_MARGIN: f64 = 0.25;
/// In pathing cells, the farthest that a unit moves before walls are looked at again.
const STRIDE: f64 = 0.4;
const LARGE_BAND: usize = 24;
/// How many times dearer a path may be if it is wider, or keeps an army together.
const WORTH_A_DETOUR: f32 = 1.15;

#[derive(Clone)]
pub(super) struct Ground<'a> {
    pub(super) pathing: &'a Pathing,
    pub(super) passage: Arc<Passage>,
    pub(super) radius: f64,
    pub(super) movement: Movement,
    /// Of a pathing cell, in metres.
    pub(super) side: f64,
    /// How many metres the unit's centre keeps from the cells where it has no room.
    margin: f64,
    scale: Scale,
}

impl<'a> Ground<'a> {
    /// None if the unit is too large for the map.
    pub(super) fn new(pathing: &'a Pathing, radius: f32, movement: Movement) -> Option<Self> {
        let (passage, side, radius) =
            (pathing.passage(radius, movement)?, pathing.square_side(), radius.into());
        let cells: f64 = radius / side;
        let margin = (cells - f64::from(passage.size.reach())).max(cells.min(SMOOTH_MARGIN));
        let (margin, scale) =
            (margin.clamp(MARGINS[0], MARGINS[1]) * side, Scale::new(pathing.map().layout()));
        Some(Self { pathing, passage, radius, movement, side, margin, scale })
    }

    pub(super) fn of(pathing: &'a Pathing, member: &Member) -> Option<Self> {
        Self::new(pathing, member.radius as f32, member.movement)
    }

    pub(super) fn of_each(pathing: &'a Pathing, members: &[Member]) -> Vec<Option<Self>> {
        let mut known = BTreeMap::new();
        let grounds = members.iter().map(|member| {
            let kind = (member.radius.to_bits(), member.movement as u8);
            known.entry(kind).or_insert_with(|| Self::of(pathing, member)).clone()
        });
        grounds.collect()
    }

    /// A point off the map gives a cell next to it.
    #[inline]
    pub(super) fn square_at(&self, at: DVec2) -> Texel {
        let [columns, rows] = self.passage.squares.max;
        let index =
            |metres: f64, count| if metres < 0.0 { -1 } else { ((metres / self.side) as i32).min(count) };
        Texel { x: index(at.x, columns), z: index(at.y, rows) }
    }

    #[inline]
    pub(super) fn center(&self, square: Texel) -> DVec2 {
        (DVec2::new(square.x.into(), square.z.into()) + 0.5) * self.side
    }

    /// Two points with room have the same number exactly when there is a way between them.
    pub(super) fn component(&self, at: DVec2) -> Option<u32> {
        self.passage.component(self.square_at(at))
    }

    /// Where the unit would stand in the cell at a point, if it has room there.
    pub(super) fn footing(&self, at: DVec2) -> Option<DVec2> {
        let square = self.square_at(at);
        self.passage.is_open(square).then(|| self.kept_from_walls(at, square))
    }

    /// The same at the end of a path. On a boundary, that may have come through any of the cells that it touches.
    pub(super) fn footing_at_end(&self, end: DVec2, component: Option<u32>) -> Option<DVec2> {
        let nudges = [[0.0, 0.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [1.0, 1.0]];
        let mut near = nudges.into_iter().map(|nudge| end + DVec2::from(nudge) * (self.side / 1024.0));
        self.footing(near.find(|&at| self.component(at) == component)?)
    }

    /// None for a unit that cliffs mean nothing to.
    pub(super) fn level(&self, at: DVec2) -> Option<Level> {
        self.movement.walks().then(|| self.pathing.map().surface().level(at.as_vec2())).flatten()
    }

    /// Whether the unit can go straight from one point on the map to another.
    pub(super) fn sees(&self, from: DVec2, to: DVec2) -> bool {
        self.ruler().is_clear(self.scale.point(from.into()), self.scale.point(to.into()))
    }

    /// The same, over no ground that is dearer than at both ends.
    pub(super) fn has_short_cut(&self, from: DVec2, to: DVec2) -> bool {
        let costs = &self.passage.costs;
        self.sees(from, to)
            && (!costs.vary() || {
                let cost = |at| costs.at(self.passage.squares.clamp(self.square_at(at)));
                let most = cost(from).max(cost(to));
                self.ruler().costs_at_most(self.scale.point(from.into()), self.scale.point(to.into()), most)
            })
    }

    pub(super) fn path(&self, from: DVec2, target: Target) -> Path {
        let mut request = PathRequest::new(from.as_vec2(), target.at);
        request.target = target;
        self.pathing.find_path(&request.radius(self.radius as f32).movement(self.movement))
    }

    /// For so many units together. A large band goes round cracks that it would pass in single file, if that costs little.
    pub(super) fn path_for(&self, count: usize, from: DVec2, target: Target) -> Path {
        let own = self.path(from, target.clone());
        let is_large = count >= LARGE_BAND && self.radius <= self.side / 2.0 && own.corners().count() > 2;
        let wider =
            is_large.then(|| Self::new(self.pathing, (0.9 * self.side) as f32, self.movement)).flatten();
        let wider = wider.map(|ground| ground.path(from, target)).filter(|path| path.status == own.status);
        wider.filter(|path| is_about_as_good(path, &own)).unwrap_or(own)
    }

    /// The ways to a point that cost at most so many metres.
    pub(super) fn ways_to(&self, at: DVec2, most: f64) -> FlowField {
        let request = FlowRequest::new(at.as_vec2()).radius(self.radius as f32).movement(self.movement);
        self.pathing.flow_field(&request.max_cost(most as f32))
    }

    /// Where a unit that has room ends up when it tries to move by so much, sliding along what is in the way.
    #[inline]
    pub(super) fn slide(&self, mut at: DVec2, by: DVec2) -> DVec2 {
        let strides = (by.abs().max_element() / (STRIDE * self.side)) as u32 + 1;
        let (by, mut square) = (by / f64::from(strides), self.square_at(at));
        for _ in 0..strides {
            // One axis at a time, so that no corner is cut.
            for part in [DVec2::new(by.x, 0.0), DVec2::new(0.0, by.y)] {
                let next = self.square_at(at + part);
                if self.passage.is_open(next) {
                    (at, square) = (at + part, next);
                }
            }
            at = self.kept_from_walls(at, square);
        }
        at
    }

    /// Moves a point of an open cell within it, to keep the margin.
    #[inline]
    fn kept_from_walls(&self, at: DVec2, square: Texel) -> DVec2 {
        let center = self.center(square);
        let [x, z] = (at - center).to_array().map(|offset| if offset < 0.0 { -1 } else { 1 });
        let is_shut = |x, z| !self.passage.is_open(square.offset(x, z));
        // From the nearest corner of the cell, inward.
        let gap = (self.side / 2.0 - (at - center).abs()).max(DVec2::ZERO);
        let kept = match [is_shut(x, 0), is_shut(0, z)] {
            [false, false] if is_shut(x, z) && gap.length_squared() < self.margin * self.margin => {
                gap.try_normalize().unwrap_or(DVec2::ONE.normalize()) * self.margin
            }
            shut => gap.max(DVec2::from(shut.map(|is_shut| if is_shut { self.margin } else { 0.0 }))),
        };
        // What is left by rounding is let be, so that a unit that was moved once stays.
        let is_near_enough = (kept - gap).max_element() < self.margin * 1e-6;
        if is_near_enough { at } else { at - (kept - gap) * DVec2::new(x.into(), z.into()) }
    }

    fn ruler(&self) -> Ruler<'_> {
        Ruler { passage: &self.passage, scale: self.scale, is_wide: false }
    }
}

pub(super) fn is_about_as_good(path: &Path, best: &Path) -> bool {
    path.cost <= WORTH_A_DETOUR * best.cost && path.corners().next_back() == best.corners().next_back()
}
