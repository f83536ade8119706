//! What roads do to the ground. None of it is stored, so moving or deleting a road brings the ground back.
//!
//! Where roads meet, their effects are merged in a way that ignores their order. Twin roads have different
//! ids, and any order among them would break a map's symmetry where they cross.

mod course;
mod levelling;
mod paint;

use std::collections::BTreeSet;

pub use course::RoadPoint;
use glam::DVec2;
pub(crate) use levelling::level;
pub(crate) use paint::RoadPaint;

use crate::objects::Road;
use crate::{Lattice, Layout, Map, Object, ObjectKind, Point, Rect};

/// How far beyond its width, in cells, a road can change the ground.
const BEYOND_WIDTH: i32 = 2;

/// A road where it lies, with its measures in metres.
#[derive(Clone, Copy)]
struct Laid<'a> {
    road: &'a Road,
    position: Point,
    half_width: f64,
    cell: f64,
}

impl<'a> Laid<'a> {
    fn new(object: &'a Object, layout: &Layout) -> Option<Self> {
        let ObjectKind::Road(road) = &object.kind else { return None };
        let (half_width, cell) = (road.width.to_f64() / 2.0, layout.cell_size.to_f64());
        Some(Self { road, position: object.position, half_width, cell })
    }

    fn near(map: &'a Map, cells: Rect) -> impl Iterator<Item = Self> {
        let around = map.objects.landmarks_near(cells.grown(BEYOND_WIDTH + 1));
        around.filter_map(|(_, object)| Self::new(object, map.layout()))
    }

    /// The vertices on both sides of the road's edge must be level for the road to be.
    fn level_reach(self) -> f64 {
        self.half_width + 0.75 * self.cell
    }

    /// Where its shoulders meet the untouched ground.
    fn reach(self) -> f64 {
        self.level_reach() + self.half_width.max(1.25 * self.cell)
    }

    fn reach_in_cells(self) -> i32 {
        (self.reach() / self.cell).ceil() as i32 + 1
    }

    /// The points of its middle line that can affect these cells, so close that they stand for the line.
    fn points_near(self, cells: Rect) -> impl Iterator<Item = DVec2> + 'a {
        let cells = cells.grown(self.reach_in_cells());
        let corners = [cells.min, cells.max].map(|corner| DVec2::from(corner.map(f64::from)) * self.cell);
        let step = self.cell.max(self.half_width) / 4.0;
        self.road.course(self.position, step, corners).map(|point| point.at)
    }
}

/// Visits the sites of `sites` within `reach` of a point of a road, with their distances. Until the last
/// step the arithmetic is exact, so mirrored sites get the same distance.
fn around(
    layout: &Layout,
    (lattice, sites): (Lattice, Rect),
    point: DVec2,
    reach: f64,
    mut visit: impl FnMut([i32; 2], f64),
) {
    let (cell, parts) = (layout.cell_size.to_f64(), f64::from(2 * lattice.per_cell()));
    let corner = |at: DVec2| (at * parts / 2.0 / cell).floor().as_ivec2().to_array();
    let square = Rect::new(corner(point - reach), corner(point + reach).map(|high| high + 1));
    for site in square.intersection(sites).sites::<[i32; 2]>() {
        let place = DVec2::from(site.map(|index| f64::from(2 * index + lattice.half_steps()))) * cell;
        let distance = place.distance(point * parts) / parts;
        if distance < reach {
            visit(site, distance);
        }
    }
}

/// From 1 at `inner` to 0 at `outer`, smoothly.
fn fade(distance: f64, inner: f64, outer: f64) -> f64 {
    let left = ((outer - distance) / (outer - inner)).clamp(0.0, 1.0);
    left * left * (3.0 - 2.0 * left)
}

/// The cells of each tile whose ground or paint an object can change.
pub(crate) fn cells_under(object: &Object, layout: &Layout) -> Vec<Rect> {
    let Some(laid) = Laid::new(object, layout).filter(|laid| !laid.road.groundwork.is_none()) else {
        return Vec::new();
    };
    let mut tiles = BTreeSet::<[i32; 2]>::new();
    for point in laid.points_near(layout.cells()) {
        let cells = Rect::of((point / laid.cell).floor().as_ivec2().to_array()).grown(laid.reach_in_cells());
        tiles.extend(cells.intersection(layout.cells()).coarser(Layout::TILE_CELLS).sites::<[i32; 2]>());
    }
    tiles
        .into_iter()
        .map(|tile| Rect::of(tile).finer(Layout::TILE_CELLS).intersection(layout.cells()))
        .collect()
}

/// The cells whose ground can change when the stored ground of `cells` does: a road that runs there carries
/// the change out to its shoulders.
pub(crate) fn spread(map: &Map, cells: Rect) -> Rect {
    let levelling = Laid::near(map, cells).filter(|laid| laid.road.groundwork.levels);
    let crossing = levelling.filter(|laid| laid.points_near(cells).next().is_some());
    cells.grown(crossing.map(Laid::reach_in_cells).max().unwrap_or(0))
}

/// Visits the sites that lie on a road, most of them more than once.
pub(crate) fn sites_under(map: &Map, lattice: Lattice, sites: Rect, mut visit: impl FnMut([i32; 2])) {
    let cells = lattice.cells_touching(sites);
    for laid in Laid::near(map, cells) {
        for point in laid.points_near(cells) {
            around(map.layout(), (lattice, sites), point, laid.half_width, |site, _| visit(site));
        }
    }
}

/// Whether a point lies on a road.
pub(crate) fn is_under(map: &Map, at: Point) -> bool {
    let cells = map.layout().squares_touching(1, at);
    Laid::near(map, cells)
        .any(|laid| laid.points_near(cells).any(|point| point.distance(at.to_dvec2()) <= laid.half_width))
}
