//! Triangles in plain vectors.

use glam::Vec3;

/// Indexed triangles, counter-clockwise seen from the front, with a `T` of detail at each vertex.
///
/// ```
/// use highground_map::{Layout, Map};
/// use highground_mesh::{Chunk, ground_mesh};
///
/// let map = Map::new(Layout::new(8, 8))?;
/// let mesh = ground_mesh(&map, Chunk::holding(map.layout(), [1.0, 1.0].into()));
/// let area_from_above: f32 = mesh.triangles().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum();
/// assert_eq!(area_from_above, 16.0 * 16.0);
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh<T> {
    /// In metres.
    pub positions: Vec<[f32; 3]>,
    /// Of unit length.
    pub normals: Vec<[f32; 3]>,
    /// What a shader needs beside those.
    pub details: Vec<T>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

impl<T> Default for Mesh<T> {
    fn default() -> Self {
        Self { positions: Vec::new(), normals: Vec::new(), details: Vec::new(), indices: Vec::new() }
    }
}

impl<T> Mesh<T> {
    pub(crate) fn with_room_for(vertices: usize) -> Self {
        let (positions, normals) = (Vec::with_capacity(vertices), Vec::with_capacity(vertices));
        Self {
            positions,
            normals,
            details: Vec::with_capacity(vertices),
            indices: Vec::with_capacity(5 * vertices),
        }
    }

    /// Adds a vertex and returns its index.
    #[inline]
    #[doc(hidden)]
    pub fn add_vertex(&mut self, position: Vec3, normal: Vec3, detail: T) -> u32 {
        self.positions.push(position.into());
        self.normals.push(normal.into());
        self.details.push(detail);
        self.positions.len() as u32 - 1
    }

    /// Adds two triangles, from four corners in counter-clockwise order.
    #[inline]
    #[doc(hidden)]
    pub fn add_quad(&mut self, [a, b, c, d]: [u32; 4]) {
        self.indices.extend([a, b, c, a, c, d]);
    }

    /// Whether it has no triangles.
    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// The corners of each triangle.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.indices
            .as_chunks()
            .0
            .iter()
            .map(|corners| corners.map(|index| self.positions[index as usize].into()))
    }
}
