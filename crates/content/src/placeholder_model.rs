//! What is drawn for a model that is missing or broken.

use glam::{Vec3, vec3};
use highground_mesh::Mesh;

use crate::{Matter, Model, ModelDetail, Part};

/// A magenta post, sunk a little so that it stands on a slope.
pub(crate) fn placeholder_model() -> Model {
    let (center, half_size) = (vec3(0.0, 0.9, 0.0), vec3(0.3, 1.1, 0.3));
    let detail = ModelDetail { uv: [0.5; 2], color: [1.0, 0.0, 1.0], sway: 0.0, matter: Matter::Solid };
    let mut mesh = Mesh::default();
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let across = vec3(normal.y, normal.z, normal.x);
        let up = normal.cross(across);
        let corners = [-across - up, across - up, across + up, up - across]
            .map(|corner| mesh.add_vertex(center + (normal + corner) * half_size, normal, detail));
        mesh.add_quad(corners);
    }
    let parts = vec![Part { mesh: mesh.clone(), texture: None }];
    Model { near: parts.clone(), middle: parts, far: mesh }
}
