//! Ramps as stairs: the slope is cut along its contours into level treads and steep risers.
//!
//! The steps lie at whole eighths of a level in the map's own heights, so those of neighbouring cells meet,
//! whichever way each climbs, and a ramp that the fine height draws out over several cells is one flight.

use glam::{Vec2, Vec3, Vec3Swizzles};
use highground_map::surface::CellShape;
use highground_map::{Cell, Seed, Site};

use super::Builder;
use super::flats::normal_of;
use super::kit::{CORNERS, weights};
use super::surroundings::{Plot, twist};
use crate::GroundDetail;

pub(super) const STEPS_IN_LEVEL: f32 = 8.0;
/// A cell that would have more steps than this is a plain slope.
pub(super) const MOST_STEPS: f32 = 64.0;
/// The part of a step's length that its riser takes.
const RISER: f32 = 0.3;
/// The steps by which wear raises or lowers a tread.
const WEAR: f32 = 0.18;
/// What a riser gives as its depth below the rim, in metres: no ground hangs over it.
pub(super) const FAR_BELOW_RIM: f32 = 9.0;

/// Where a band starts, in steps of the smooth slope. Even bands are treads, and odd ones risers.
fn start_of(band: i32) -> f32 {
    band.div_euclid(2) as f32 + if band & 1 == 0 { RISER / 2.0 - 0.5 } else { 0.5 - RISER / 2.0 }
}

/// The bands that a slope passes through between two heights, in steps.
fn bands(low: f32, high: f32) -> impl DoubleEndedIterator<Item = i32> {
    (2 * low.floor() as i32..=2 * high.ceil() as i32)
        .filter(move |&band| start_of(band) <= high && start_of(band + 1) > low)
}

/// The height of the stairs where the smooth slope has this height, in steps.
fn stepped(height: f32) -> f32 {
    height.floor() + ((height - height.floor() - 0.5) / RISER + 0.5).clamp(0.0, 1.0)
}

/// A place in the cell, with the height of the smooth slope there, in steps, as its `y`.
fn on_slope(plot: &Plot, at: Vec2) -> Vec3 {
    Vec3::new(at.x, plot.heights().dot(weights(at)) * STEPS_IN_LEVEL / plot.level_height, at.y)
}

/// From -1 to 1, smooth across the map and different for each step. Those on whole levels, which meet the
/// ground, are even.
fn unevenness(plot: &Plot, at: Vec2, step: f32) -> f32 {
    if step % STEPS_IN_LEVEL == 0.0 {
        return 0.0;
    }
    let (square, seed) = ((2.0 * at).floor(), Seed::new(0).with(step as i32));
    let first = Cell::new(2 * plot.cell.x + square.x as i32, 2 * plot.cell.z + square.y as i32);
    let corners = [0, 1, 2, 3].map(|corner| first.corner(corner));
    weights(2.0 * at - square)
        .dot(corners.map(|at| seed.with(at.x).with(at.z).between(-1.0, 1.0) as f32).into())
}

fn on_stairs(plot: &Plot, at: Vec3) -> Vec3 {
    let height = stepped(at.y);
    let [below, above] = [0.0, 1.0].map(|step| unevenness(plot, at.xz(), height.floor() + step));
    let wear = WEAR * (below + (above - below) * (height - height.floor()));
    plot.point(at.xz(), (height + wear) * plot.level_height / STEPS_IN_LEVEL)
}

/// Where an edge passes a height. It is the same point from either end.
fn crossing(from: Vec3, to: Vec3, height: f32) -> Option<Vec3> {
    let (low, high) = if from.y < to.y { (from, to) } else { (to, from) };
    (low.y < height && height < high.y)
        .then(|| (low + (high - low) * ((height - low.y) / (high.y - low.y))).with_y(height))
}

/// The outline of the stairs from one corner to the next, in map space.
pub(super) fn outline(plot: &Plot, corners: [usize; 2]) -> Vec<Vec3> {
    let [from, to] = corners.map(|corner| on_slope(plot, CORNERS[corner]));
    let cuts =
        bands(from.y.min(to.y), from.y.max(to.y)).filter_map(|band| crossing(from, to, start_of(band)));
    let mut points: Vec<_> = cuts.collect();
    if from.y > to.y {
        points.reverse();
    }
    [from].into_iter().chain(points).chain([to]).map(|at| on_stairs(plot, at)).collect()
}

/// Triangles that follow a cell's slope. None has a corner within a side, where the neighbour would have none.
fn facets(plot: &Plot) -> Vec<[Vec2; 3]> {
    if twist(plot.heights()) * STEPS_IN_LEVEL < 2.0 * plot.level_height {
        return CellShape::SIDES.map(|[from, to]| [CORNERS[to], CORNERS[from], Vec2::splat(0.5)]).into();
    }
    let [corner, next, near, middle, far, center] =
        [[0.0, 0.0], [1.0, 0.0], [0.25, 0.25], [0.5, 0.25], [0.75, 0.25], [0.5, 0.5]].map(Vec2::from);
    let north = [
        [corner, middle, next],
        [corner, near, middle],
        [middle, far, next],
        [near, Vec2::new(0.25, 0.5), middle],
        [middle, Vec2::new(0.25, 0.5), center],
    ];
    let turn =
        |facets: &[[Vec2; 3]; 5]| Some(facets.map(|facet| facet.map(|at| Vec2::new(1.0 - at.y, at.x))));
    std::iter::successors(Some(north), turn).take(4).flatten().collect()
}

impl Builder<'_> {
    pub(super) fn stairs(&mut self, plot: &Plot) {
        for facet in facets(plot) {
            let [a, b, c] = facet.map(|at| on_slope(plot, at));
            for band in bands(a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)) {
                let (low, high, first) =
                    (start_of(band), start_of(band + 1), self.mesh.positions.len() as u32);
                for [from, to] in [[a, b], [b, c], [c, a]] {
                    let cuts = if from.y < to.y { [low, high] } else { [high, low] };
                    let corner = (low..=high).contains(&from.y).then_some(from);
                    for at in corner.into_iter().chain(cuts.into_iter().filter_map(|y| crossing(from, to, y)))
                    {
                        self.stair_vertex(plot, at, band);
                    }
                }
                for last in first + 2..self.mesh.positions.len() as u32 {
                    self.mesh.indices.extend([first, last - 1, last]);
                }
            }
        }
    }

    fn stair_vertex(&mut self, plot: &Plot, at: Vec3, band: i32) {
        let (gradient, weights) = (plot.gradient(at.xz()), weights(at.xz()));
        let part = (at.y - start_of(band)) / (start_of(band + 1) - start_of(band));
        let (normal, detail) = if band & 1 == 0 {
            // A tread is shaded as if its nose were worn round, and lies in the shelter of the next riser.
            let level = plot.levels.dot(weights);
            let normal = normal_of(gradient.normalize_or_zero() * 0.35 * (1.0 - part));
            (normal, GroundDetail::Top { shelter: 0.5 * part, wear: 1.0, level })
        } else {
            let detail = GroundDetail::Wall {
                above_foot: part * plot.level_height / STEPS_IN_LEVEL,
                below_rim: FAR_BELOW_RIM,
                hollow: (0.55 - 0.3 * part - 0.4 * unevenness(plot, at.xz(), at.y.ceil())).max(0.0),
                cliff_type: plot.shape.cliff_type,
            };
            (normal_of(gradient / RISER), detail)
        };
        self.mesh.add_vertex(on_stairs(plot, at), normal, detail);
    }
}
