//! Fewer triangles by vertex clustering: all corners in one cell of a grid become one.

use std::collections::{BTreeMap, HashMap};

use glam::{Vec3, Vec4};
use highground_mesh::Mesh;

use crate::{Matter, ModelDetail};

/// Cells along the longest side of the finest grid that is tried.
const FINEST: f32 = 256.0;

/// A triangle with its texture baked into one linear colour.
pub(super) struct Facet {
    pub(super) corners: [Vec3; 3],
    pub(super) color: Vec3,
    /// The share of it that is not cut out.
    pub(super) cover: f32,
    pub(super) matter: Matter,
    /// Whether it needs a back as well as a front.
    pub(super) is_sheet: bool,
}

struct Grid {
    low: Vec3,
    size: Vec3,
    cells: Vec3,
}

impl Grid {
    fn cell(&self, point: Vec3) -> u32 {
        let cell = ((point - self.low) / self.size * self.cells).min(self.cells - 1.0).as_uvec3();
        cell.x << 20 | cell.y << 10 | cell.z
    }

    /// The triangles whose corners lie in three cells, each once; `None` if there are more than `most`.
    fn survivors(&self, facets: &[Facet], most: usize) -> Option<BTreeMap<[u32; 3], Matter>> {
        let mut kept = BTreeMap::new();
        for facet in facets {
            let mut cells = facet.corners.map(|corner| self.cell(corner));
            let first = (0..3).min_by_key(|&corner| cells[corner]).unwrap_or(0);
            cells.rotate_left(first);
            let [a, b, c] = cells;
            if a != b && b != c && c != a {
                kept.entry(cells).or_insert(facet.matter);
                if facet.is_sheet {
                    kept.entry([a, c, b]).or_insert(facet.matter);
                }
                if kept.len() > most {
                    return None;
                }
            }
        }
        Some(kept)
    }
}

fn bounds(points: impl Iterator<Item = Vec3>) -> (Vec3, Vec3) {
    let [low, high] = points.fold([Vec3::MAX, Vec3::MIN], |[low, high], at| [low.min(at), high.max(at)]);
    (low, (high - low).max(Vec3::splat(1e-9)))
}

/// Which of six ways a normal mostly points. Colours are kept apart by it, so that a roof does not stain its walls.
fn side_of(normal: Vec3) -> usize {
    let axis = (normal.abs() * Vec3::new(1.0, 1.5, 1.0)).max_position();
    2 * axis + usize::from(normal[axis] < 0.0)
}

/// The corners in one cell. Sums have their weight in `w`.
#[derive(Default)]
struct Cluster {
    position: Vec4,
    colors: [Vec4; 6],
}

/// At most `most` triangles, in vertex colours.
pub(super) fn simplified(facets: &[Facet], most: usize) -> Mesh<ModelDetail> {
    let (low, size) = bounds(facets.iter().flat_map(|facet| facet.corners));
    let grid = |along: f32| Grid {
        low,
        size,
        cells: (size / size.max_element() * along).round().max(Vec3::splat(2.0)),
    };
    // The count only roughly follows the grid, so every step is tried; one that is too fine stops early.
    let grids = std::iter::successors(Some(FINEST), |along| Some(along / 1.15).filter(|&along| along > 1.8))
        .map(grid);
    let fitting = grids.filter_map(|grid| Some((grid.survivors(facets, most)?, grid))).take(4);
    let Some((triangles, grid)) = fitting.min_by_key(|(triangles, _)| most - triangles.len()) else {
        return Mesh::default();
    };
    let mut clusters: HashMap<u32, Cluster> =
        triangles.keys().flatten().map(|&cell| (cell, Cluster::default())).collect();
    for facet in facets {
        let [a, b, c] = facet.corners;
        let normal = (b - a).cross(c - a) / size.length_squared();
        let weight = (normal.length() * facet.cover.max(0.01)).max(1e-12);
        for corner in facet.corners {
            if let Some(cluster) = clusters.get_mut(&grid.cell(corner)) {
                cluster.position += corner.extend(1.0) * weight;
                cluster.colors[side_of(normal)] += facet.color.extend(1.0) * weight;
            }
        }
    }
    // Means lie inside the shape, so it is stretched back towards its old bounds.
    let mean = |sum: Vec4| sum.truncate() / sum.w;
    let (new_low, new_size) = bounds(clusters.values().map(|cluster| mean(cluster.position)));
    let stretch = (size / new_size).min(Vec3::splat(1.5));
    let half = new_size * stretch / 2.0;
    let center = (new_low + new_size / 2.0).max(low + half).min(low + size - half);
    let place = |cell: u32| center + (mean(clusters[&cell].position) - new_low) * stretch - half;
    let mut mesh = Mesh::default();
    for (cells, matter) in triangles {
        let [a, b, c] = cells.map(place);
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        for (cell, position) in cells.into_iter().zip([a, b, c]) {
            let colors = &clusters[&cell].colors;
            let color = mean(colors[side_of(normal)] + colors.iter().sum::<Vec4>() * 0.02).into();
            let corner =
                mesh.add_vertex(position, normal, ModelDetail { uv: [0.0; 2], color, sway: 0.0, matter });
            mesh.indices.push(corner);
        }
    }
    mesh
}
