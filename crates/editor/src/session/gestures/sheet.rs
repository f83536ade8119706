//! See-through surfaces that show the area which an action would change.

use std::collections::BTreeSet;

use bevy::math::{DVec2, IVec2, Vec2, Vec3};
use highground::edit::Gesture;
use highground::map::surface::CellKind;
use highground::map::{Cell, Lattice, LayerId, Map, Point, Rect, Vertex, layers};

use super::aim::setting;
use super::prospect::Change;
use super::stamps::{Orientation, stamp_cells};
use super::swatch::Swatch;
use super::words::layer_of;

/// A large area is sampled more coarsely, to keep to about so many squares.
const MOST_SQUARES: f32 = 12_000.0;
const WATER: [u8; 4] = [60, 160, 240, 140];
const DRAINED: [u8; 4] = [255, 150, 100, 100];
const NEUTRAL: [u8; 4] = [255, 255, 255, 80];
const RAMP_FOOT: [u8; 4] = [230, 150, 40, 150];
const RAMP_TOP: [u8; 4] = [255, 240, 190, 170];
const STAMP_ALPHA: u8 = 190;

#[derive(Default)]
pub(crate) struct Sheet {
    pub(crate) corners: Vec<[f32; 3]>,
    /// For each corner, in sRGB with alpha.
    pub(crate) colors: Vec<[u8; 4]>,
    pub(crate) indices: Vec<u32>,
    /// The short lines along its edge: the shore, for water.
    pub(crate) edge: Vec<[Vec3; 2]>,
    pub(super) square_metres: f32,
}

impl Sheet {
    pub(super) fn of(change: &Change, stamp: Option<&Swatch>) -> Option<Self> {
        let Change { action, before, after, .. } = *change;
        let height = |map: &Map, at: Vec2| map.surface().footing(at.into()).to_f32();
        let (wet, dry) = if action.invert { (before, after) } else { (after, before) };
        let sheet = match &*action.tool {
            "water.fill" | "water.paint" => {
                let surface = |map: &Map, at| map.surface().water(at).map(|water| water.height);
                let color = if action.invert { DRAINED } else { WATER };
                Self::traced(change, color, |at| {
                    surface(wet, at).filter(|&new| Some(new) != surface(dry, at))
                })
            }
            "cliff.stair" => {
                let is_new =
                    |at| is_on_ramp(wet, at) && is_changed(change, &[LayerId::Ramp, LayerId::Height], at);
                let color = if action.invert { DRAINED } else { RAMP_FOOT };
                let mut sheet = Self::traced(change, color, |at| is_new(at).then(|| height(wet, at)));
                if !action.invert {
                    sheet.lighten_upward();
                }
                sheet
            }
            "stamp.place" => Self::of_stamp(change, stamp?)?,
            "height.slope" | "road.draw" => return None,
            _ if change.gesture().is_none_or(Gesture::is_brushed) => return None,
            tool => {
                let layers: BTreeSet<_> =
                    change.patch.changed_cells().map(|(layer, _)| layer.clone()).collect();
                let layers = Vec::from_iter(layers);
                let paint = layer_of(change.document, setting(change.document.registry(), action, "layer"));
                let color = paint.filter(|_| tool == "paint.fill").map_or(NEUTRAL, |layer| {
                    let [red, green, blue] = layer.color;
                    [red, green, blue, 170]
                });
                Self::traced(change, color, |at| is_changed(change, &layers, at).then(|| height(after, at)))
            }
        };
        Some(sheet).filter(|sheet| !sheet.indices.is_empty())
    }

    /// Covers the places near the changed cells where `height` has an answer, by marching squares.
    fn traced(change: &Change, color: [u8; 4], height: impl Fn(Vec2) -> Option<f32>) -> Self {
        let layout = change.before.layout();
        let areas = Vec::from_iter(change.patch.changed_cells().map(|(_, cells)| cells.grown(1).finer(2)));
        let all: usize = areas.iter().map(|area| area.area()).sum();
        let coarseness = (all as f32 / MOST_SQUARES).sqrt().ceil().max(1.0) as i32;
        let squares: BTreeSet<[i32; 2]> =
            areas.iter().flat_map(|area| area.coarser(coarseness).sites()).collect();
        let (half_cell, extent) = (layout.cell_size.to_f32() / 2.0, layout.extent().to_vec2());
        // Samples lie off the grid's lines, where the ground has two answers.
        let place = |corner: IVec2| ((corner * coarseness).as_vec2() - 0.5) * half_cell;
        let sample = |at: Vec2| {
            let is_on_map = at.cmpge(Vec2::ZERO).all() && at.cmple(extent).all();
            Some(Vec3::new(at.x, is_on_map.then(|| height(at))??, at.y))
        };
        let mut sheet = Self::default();
        for square in squares {
            let places =
                [IVec2::ZERO, IVec2::Y, IVec2::ONE, IVec2::X].map(|step| place(IVec2::from(square) + step));
            sheet.add_square(places, color, &sample);
        }
        sheet
    }

    fn add_square(&mut self, places: [Vec2; 4], color: [u8; 4], sample: &impl Fn(Vec2) -> Option<Vec3>) {
        let crossing = |mut inside: Vec3, mut outside: Vec2| {
            for _ in 0..5 {
                let middle = Vec2::new(inside.x, inside.z).midpoint(outside);
                match sample(middle) {
                    Some(found) => inside = found,
                    None => outside = middle,
                }
            }
            inside
        };
        let samples = places.map(sample);
        // Each corner of what is covered, and whether the edge runs from it to the next.
        let mut outline = Vec::new();
        for (here, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            outline.extend(samples[here].map(|corner| (corner, false)));
            match (samples[here], samples[next]) {
                (Some(inside), None) => outline.push((crossing(inside, places[next]), true)),
                (None, Some(inside)) => outline.push((crossing(inside, places[here]), false)),
                _ => {}
            }
        }
        let first = self.corners.len() as u32;
        for (index, &(corner, leaves)) in outline.iter().enumerate() {
            let (next, _) = outline[(index + 1) % outline.len()];
            self.edge.extend(leaves.then_some([corner, next]));
            self.square_metres += (corner - outline[0].0).cross(next - outline[0].0).y.abs() / 2.0;
            self.corners.push(corner.into());
            self.colors.push(color);
        }
        self.indices
            .extend((2..outline.len() as u32).flat_map(|last| [first, first + last - 1, first + last]));
    }

    /// So that it shows which way a ramp climbs.
    fn lighten_upward(&mut self) {
        let heights = self.corners.iter().map(|corner| corner[1]);
        let (foot, top) = heights.fold((f32::MAX, f32::MIN), |(foot, top), y| (foot.min(y), top.max(y)));
        for (color, corner) in self.colors.iter_mut().zip(&self.corners) {
            let part = (corner[1] - foot) / (top - foot).max(0.01);
            *color = [0, 1, 2, 3]
                .map(|at| (f32::from(RAMP_FOOT[at]) * (1.0 - part) + f32::from(RAMP_TOP[at]) * part) as u8);
        }
    }

    /// The stamp's minimap, over the ground that it would make.
    fn of_stamp(change: &Change, swatch: &Swatch) -> Option<Self> {
        let Change { action, after, .. } = *change;
        let (layout, orientation) = (after.layout(), Orientation::of(&action.settings));
        let cells = stamp_cells(action.stamp.as_ref()?, orientation, layout, *action.at.first()?);
        let [min, max] = [cells.min, cells.max].map(|corner| layout.position(Lattice::Vertices, corner));
        let twins = action.symmetry.twins(layout, action.symmetry_center);
        let fineness = (MOST_SQUARES / (cells.area() * twins.len()) as f32).sqrt().min(4.0);
        let squares = Rect::new([0, 0], cells.size().map(|side| (side as f32 * fineness).ceil() as i32));
        let (grid, mut sheet) = (Rect::new([0, 0], squares.max.map(|count| count + 1)), Self::default());
        for twin in twins.iter().filter(|_| !change.patch.is_empty()) {
            let first = sheet.corners.len();
            for corner in grid.sites::<[i32; 2]>() {
                let part = DVec2::from(corner.map(f64::from)) / DVec2::from(squares.max.map(f64::from));
                let at = twin.point((min + (max - min) * part).into());
                let [red, green, blue, alpha] = swatch.at(orientation.source(part.as_vec2()));
                sheet.corners.push([at.x, after.surface().footing(at), at.z].map(|metres| metres.to_f32()));
                sheet.colors.push([
                    red,
                    green,
                    blue,
                    if layout.contains(at) { alpha.min(STAMP_ALPHA) } else { 0 },
                ]);
            }
            for [x, z] in squares.sites::<[i32; 2]>() {
                let corners = [[x, z], [x, z + 1], [x + 1, z + 1], [x, z], [x + 1, z + 1], [x + 1, z]];
                sheet.indices.extend(corners.map(|corner| (first + grid.index(corner)) as u32));
            }
        }
        Some(sheet)
    }
}

fn cell_at(map: &Map, at: Vec2) -> Cell {
    let cell = (at / map.layout().cell_size.to_f32()).floor().as_ivec2();
    Cell { x: cell.x, z: cell.y }
}

fn is_on_ramp(map: &Map, at: Vec2) -> bool {
    let cell = cell_at(map, at);
    let is_flagged = |vertex: Vertex| map.get(&layers::RAMP, vertex) == Some(true);
    (0..4).all(|corner| is_flagged(cell.corner(corner)))
        || map.surface().cell(cell).is_some_and(|shape| shape.kind == CellKind::Ramp)
}

/// Whether one of these layers would change at a place, or at a corner of its cell.
fn is_changed(change: &Change, layers: &[LayerId], at: Vec2) -> bool {
    let layout = change.before.layout();
    layers.iter().any(|layer| {
        let sites = match layer.lattice(layout) {
            Lattice::Texels(per_cell) => layout.squares_touching(per_cell, Point::from(at)),
            _ => {
                let cell = Rect::of(cell_at(change.before, at));
                Rect::new(cell.min, cell.max.map(|end| end + 1))
            }
        };
        sites.sites().any(|site| change.before.get_bits(layer, site) != change.after.get_bits(layer, site))
    })
}
