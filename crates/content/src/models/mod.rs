//! The built-in trees, decor, grasses and resources.

mod decor;
mod details;
mod parts;
mod trees;

use std::sync::Arc;

use highground_mesh::Mesh;

use crate::{Matter, ModelDetail, Part, Texture};

type Model = Mesh<[f32; 3]>;

/// The one texture that all built-in models share.
pub(crate) fn atlas() -> Texture {
    Texture::with_mipmaps(1, [[255; 4]].into_iter())
}

/// One variant of the built-in prototype with this id.
pub(crate) fn builtin_model(id: &str, variant: u8, atlas: &Arc<Texture>) -> Option<crate::Model> {
    let model = trees::tree_model(id)
        .or_else(|| decor::decor_model(id, variant))
        .or_else(|| details::detail_model(id))?;
    Some(convert(model, Some(atlas.clone())))
}

/// A magenta post, which stands for a model that is missing or broken.
pub(crate) fn placeholder_model() -> crate::Model {
    convert(trees::placeholder_model(), None)
}

fn convert(model: Model, texture: Option<Arc<Texture>>) -> crate::Model {
    let mut mesh = Mesh::default();
    mesh.details = model
        .details
        .iter()
        .map(|&color| ModelDetail { uv: [0.0; 2], color, sway: 0.0, matter: Matter::Solid })
        .collect();
    (mesh.positions, mesh.normals, mesh.indices) = (model.positions, model.normals, model.indices);
    let parts = vec![Part { mesh: mesh.clone(), texture }];
    crate::Model { near: parts.clone(), middle: parts, far: mesh }
}
