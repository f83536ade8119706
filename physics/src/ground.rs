//! A map's ground as parry shapes.

use std::collections::BTreeMap;

use highground::map::Map;
use highground::mesh::{Chunk, ChunkCollider, ChunkSize, Collision};
use parry3d::math::{Pose, Vector};
use parry3d::shape::{HeightField, HeightFieldCellStatus, SharedShape};
use parry3d::utils::Array2;

pub struct Ground {
    collision: Collision,
    shapes: BTreeMap<Chunk, Vec<(Pose, SharedShape)>>,
}

impl Ground {
    pub fn new(map: &Map) -> Self {
        let collision = Collision::new(map, ChunkSize::Usual);
        let shapes = collision.iter().map(|(chunk, collider)| (chunk, shapes_of(collider))).collect();
        Self { collision, shapes }
    }

    /// Replaces the shapes of the chunks that have changed.
    pub fn update(&mut self, map: &Map) {
        for chunk in self.collision.update(map) {
            match self.collision.get(chunk) {
                Some(collider) => self.shapes.insert(chunk, shapes_of(collider)),
                None => self.shapes.remove(&chunk),
            };
        }
    }

    /// In an engine, each of these is a fixed collider.
    pub fn shapes(&self) -> impl Iterator<Item = &(Pose, SharedShape)> {
        self.shapes.values().flatten()
    }
}

fn shapes_of(collider: &ChunkCollider) -> Vec<(Pose, SharedShape)> {
    // Parry's field is stored by column, is scaled to its whole size, and has its centre at the origin.
    let field = &collider.height_field;
    let heights =
        Array2::from_fn(field.rows, field.columns, |row, column| field.heights[row * field.columns + column]);
    let [width, depth] = [field.columns, field.rows].map(|count| (count - 1) as f32 * field.spacing);
    let mut shape = HeightField::new(heights, Vector::new(width, 1.0, depth));
    for (cell, _) in field.is_left_out.iter().enumerate().filter(|(_, is_left_out)| **is_left_out) {
        let (row, column) = (cell / (field.columns - 1), cell % (field.columns - 1));
        shape.set_cell_status(row, column, HeightFieldCellStatus::CELL_REMOVED);
    }
    let center = Pose::translation(field.origin.x + width / 2.0, 0.0, field.origin.y + depth / 2.0);
    let mut shapes = vec![(center, SharedShape::new(shape))];

    // Parry refuses a mesh with no triangles.
    let positions = collider.positions.iter().map(|&position| position.into()).collect();
    if let Ok(mesh) = SharedShape::trimesh(positions, collider.indices.clone()) {
        shapes.push((Pose::IDENTITY, mesh));
    }
    shapes
}
