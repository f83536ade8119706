//! The parts of a tract, made from a clone of the map on worker threads.

mod afar;
mod grass;
mod ground;
mod objects;
mod paint;
mod shade;

use std::sync::Arc;

pub(crate) use afar::Afar;
use bevy::camera::primitives::Aabb;
use bevy::prelude::*;
pub(crate) use grass::grass;
pub(crate) use ground::{ground, water};
use highground_content::Texture;
pub(crate) use objects::{Objects, Placed, Placer, objects};
pub(crate) use paint::{Paint, paint, pathing_overlay};
pub(crate) use shade::{SHADE_REACH, shade};

use crate::materials::ModelMesh;

/// Many models with one texture, as one mesh.
pub(crate) struct Batch {
    pub(crate) texture: Option<Arc<Texture>>,
    pub(crate) mesh: Mesh,
    pub(crate) bounds: Aabb,
}

#[derive(Default)]
struct Batches(Vec<(Option<Arc<Texture>>, ModelMesh)>);

impl Batches {
    fn with_texture(&mut self, texture: &Option<Arc<Texture>>) -> &mut ModelMesh {
        let address = |texture: &Option<Arc<Texture>>| texture.as_ref().map(Arc::as_ptr);
        let index =
            self.0.iter().position(|(known, _)| address(known) == address(texture)).unwrap_or_else(|| {
                self.0.push((texture.clone(), ModelMesh::default()));
                self.0.len() - 1
            });
        &mut self.0[index].1
    }

    fn finish(self) -> Vec<Batch> {
        let batch = |(texture, mesh): (_, ModelMesh)| {
            mesh.finish().map(|(mesh, bounds)| Batch { texture, mesh, bounds })
        };
        self.0.into_iter().filter_map(batch).collect()
    }
}
