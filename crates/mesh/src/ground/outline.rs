//! The cliff levels as smooth fields, which tell a wall which way it faces and where its outline would be round.

use glam::{DVec2, DVec3};
use highground_map::{Map, Rect, Site, Vertex, layers};

/// How many cells away a change of level can move a carved wall.
pub(crate) const OUTLINE_REACH: i32 = 2;

pub(super) struct Outline {
    vertices: Rect,
    levels: Vec<f64>,
    blurred: Vec<f64>,
}

/// A field at a place.
pub(super) struct Slope {
    pub(super) level: f64,
    /// In levels for each cell.
    pub(super) gradient: DVec2,
}

impl Outline {
    pub(super) fn new(map: &Map, cells: Rect) -> Self {
        let vertices = Rect::new(cells.min, cells.max.offset(1, 1)).grown(OUTLINE_REACH);
        let on_map = vertices.intersection(Rect::new([0, 0], map.layout().cells().max.offset(1, 1)));
        let mut stored = vec![0.0; on_map.area()];
        map.read(&layers::LEVEL, on_map, |vertex, level| stored[on_map.index(vertex)] = level.0.into());
        let levels: Vec<f64> =
            vertices.sites::<Vertex>().map(|at| stored[on_map.index(on_map.clamp(at))]).collect();
        let blur = |field: &[f64], [x, z]: [i32; 2]| -> Vec<f64> {
            let beside =
                |at: Vertex, sign| field[vertices.index(vertices.clamp(at.offset(sign * x, sign * z)))];
            vertices
                .sites()
                .map(|at| (beside(at, -1) + beside(at, 1)) * 0.3125 + beside(at, 0) * 0.375)
                .collect()
        };
        let blurred = blur(&blur(&levels, [1, 0]), [0, 1]);
        Self { vertices, levels, blurred }
    }

    /// What the nearest vertices say, and what those a little farther away do. `at` is in cells.
    pub(super) fn at(&self, at: DVec2) -> [Slope; 2] {
        let nearest = (at + 0.5).floor();
        // A quadratic B-spline, and its derivative.
        let [(east, by_east), (south, by_south)] = (at - nearest).to_array().map(|off| {
            let weights = DVec3::new((0.5 - off).powi(2) / 2.0, 0.75 - off * off, (0.5 + off).powi(2) / 2.0);
            (weights, DVec3::new(off - 0.5, -2.0 * off, off + 0.5))
        });
        [&self.levels, &self.blurred].map(|field| {
            let rows = [-1, 0, 1].map(|z| {
                DVec3::from_slice(&field[self.vertices.index(nearest.as_ivec2().to_array().offset(-1, z))..])
            });
            let across = |weights: DVec3| DVec3::from(rows.map(|row| row.dot(weights)));
            let gradient = DVec2::new(across(by_east).dot(south), across(east).dot(by_south));
            Slope { level: across(east).dot(south), gradient }
        })
    }
}
