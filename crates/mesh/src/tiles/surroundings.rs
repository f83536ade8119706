//! What meshing a chunk needs to know of its cells and of the ring around them, read once.

use glam::{Vec2, Vec3, Vec4};
use highground_map::surface::{CellKind, CellShape};
use highground_map::{Cell, Map, Rect, Site, layers};

use super::kit::weights;
use super::stairs::{MOST_STEPS, STEPS_IN_LEVEL};

/// Flagged ground that climbs by more than this for each metre is part of a long ramp.
const APPROACH_SLOPE: f32 = 0.3;

/// A cell that has ground.
#[derive(Clone, Copy)]
pub(super) struct Plot {
    pub cell: Cell,
    pub shape: CellShape,
    /// Whether it is cut into steps when it is seen from near by.
    pub is_stairs: bool,
    pub size: f32,
    pub level_height: f32,
    pub levels: Vec4,
    pub fine: Vec4,
}

impl Plot {
    /// The height of each corner.
    pub fn heights(&self) -> Vec4 {
        self.levels * self.level_height + self.fine
    }

    /// The point at this height over a place in the unit cell.
    pub fn point(&self, at: Vec2, height: f32) -> Vec3 {
        Vec3::new((self.cell.x as f32 + at.x) * self.size, height, (self.cell.z as f32 + at.y) * self.size)
    }

    /// The point on a level, which may have a fraction, and on the fine height.
    pub fn point_on_level(&self, at: Vec2, level: f32) -> Vec3 {
        self.point(at, level * self.level_height + self.fine.dot(weights(at)))
    }

    /// Metres of rise for each metre east and south, if it has no walls.
    pub fn gradient(&self, at: Vec2) -> Vec2 {
        let [a, b, c, d] = self.heights().to_array();
        Vec2::new((b - a) * (1.0 - at.y) + (d - c) * at.y, (c - a) * (1.0 - at.x) + (d - b) * at.x)
            / self.size
    }

    pub fn is_ramp(&self) -> bool {
        self.is_stairs || self.shape.kind == CellKind::Ramp
    }
}

/// How far four corners are from lying in one plane.
pub(super) fn twist(heights: Vec4) -> f32 {
    heights.dot(Vec4::new(1.0, -1.0, -1.0, 1.0)).abs()
}

/// What makes the shading of the cells around a vertex agree.
#[derive(Clone, Copy, Default)]
struct Shading {
    /// The sum of the rises of their fine height, eastward and southward. Whole, so that chunks agree.
    rise: [i64; 2],
    cells: u8,
    touches_ramp: bool,
}

/// The shading of a cell's corners.
#[derive(Clone, Copy)]
pub(super) struct CornerShading {
    gradients: [Vec4; 2],
    pub wear: Vec4,
}

impl CornerShading {
    pub fn gradient(&self, weights: Vec4) -> Vec2 {
        self.gradients.map(|corners| corners.dot(weights)).into()
    }
}

pub(super) struct Surroundings {
    /// The chunk's own cells.
    pub cells: Rect,
    pub vertices: Rect,
    plots: Vec<Option<Plot>>,
    shading: Vec<Shading>,
}

impl Surroundings {
    pub fn new(map: &Map, cells: Rect) -> Self {
        let corners_of = |cells: Rect| Rect::new(cells.min, cells.max.offset(1, 1));
        let (vertices, ring) = (corners_of(cells), corners_of(cells.grown(1)));
        let mut is_flagged = vec![false; ring.area()];
        map.read(&layers::RAMP, ring, |vertex, flag| is_flagged[ring.index(vertex)] = flag);
        let plot = |cell: Cell| {
            let shape = map.surface().cell(cell).filter(|shape| !shape.is_hole)?;
            let mut plot = Plot {
                cell,
                shape,
                is_stairs: false,
                size: map.layout().cell_size.to_f64() as f32,
                level_height: shape.level_height.to_f64() as f32,
                levels: shape.levels.map(|level| f32::from(level.0)).into(),
                fine: shape.fine.map(|height| height.to_f64() as f32).into(),
            };
            let climb = plot.heights().max_element() - plot.heights().min_element();
            plot.is_stairs = (0..4).all(|corner| is_flagged[ring.index(cell.corner(corner))])
                && (shape.kind == CellKind::Ramp
                    || plot.gradient(Vec2::splat(0.5)).length() > APPROACH_SLOPE)
                && climb * STEPS_IN_LEVEL <= MOST_STEPS * plot.level_height;
            Some(plot)
        };
        let plots: Vec<_> = cells.grown(1).sites().map(plot).collect();
        let mut shading = vec![Shading::default(); vertices.area()];
        for plot in plots.iter().flatten() {
            let fine = |corner: usize| i64::from(plot.shape.fine[corner].raw());
            for corner in (0..4).filter(|&corner| vertices.contains(plot.cell.corner(corner))) {
                let shading = &mut shading[vertices.index(plot.cell.corner(corner))];
                if plot.is_ramp() {
                    shading.touches_ramp = true;
                } else {
                    shading.rise[0] += fine(corner | 1) - fine(corner & 2);
                    shading.rise[1] += fine(corner | 2) - fine(corner & 1);
                    shading.cells += 1;
                }
            }
        }
        Self { cells, vertices, plots, shading }
    }

    /// A cell of the chunk or of the ring, unless it is a hole or off the map.
    pub fn plot(&self, cell: Cell) -> Option<&Plot> {
        self.plots[self.cells.grown(1).index(cell)].as_ref()
    }

    pub fn shading(&self, plot: &Plot) -> CornerShading {
        let corners = [0, 1, 2, 3].map(|corner| self.shading[self.vertices.index(plot.cell.corner(corner))]);
        let gradient = |corner: Shading, axis: usize| {
            corner.rise[axis] as f32 / (f32::from(corner.cells.max(1)) * 1024.0 * plot.size)
        };
        CornerShading {
            gradients: [0, 1].map(|axis| corners.map(|corner| gradient(corner, axis)).into()),
            wear: corners.map(|corner| f32::from(corner.touches_ramp)).into(),
        }
    }
}
