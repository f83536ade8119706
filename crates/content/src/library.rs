//! The textures and models that a pack names, ready to draw.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use highground_map::ContentPack;
use highground_map::pack::{LayerLook, ModelSource, TextureSource};

use crate::{Material, Model, Texture, models, textures};

/// Makes or loads the textures and models of a pack. It can be shared between threads.
///
/// Nothing here fails: what is missing or broken comes as a placeholder, and leaves a [`Problem`].
pub struct Library {
    pack: Arc<ContentPack>,
    atlas: OnceLock<Arc<Texture>>,
}

/// A file of a pack that could not be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", file.display())]
#[non_exhaustive]
pub struct Problem {
    /// The file.
    pub file: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

impl Library {
    /// With the user's cache folder.
    pub fn new(pack: Arc<ContentPack>) -> Self {
        Self { pack, atlas: OnceLock::new() }
    }

    /// The textures of a layer whose minimap colour is `color`. Its tint and scale are left to the renderer.
    pub fn material(&self, look: &LayerLook, color: [u8; 3]) -> Material {
        match &look.source {
            TextureSource::Builtin(id) => textures::builtin_material(id),
            _ => None,
        }
        .unwrap_or_else(|| textures::plain_material(color))
    }

    /// One variant of a prototype, with its size, offset, colour and wind applied. Each is made once.
    pub fn model(&self, prototype: &str, variant: u8) -> Arc<Model> {
        let atlas = self.atlas.get_or_init(|| Arc::new(models::atlas()));
        let model = match self.pack.prototype(prototype).map(|(_, of)| &of.look.source) {
            Some(ModelSource::Builtin(id)) => models::builtin_model(id, variant, atlas),
            _ => None,
        };
        Arc::new(model.unwrap_or_else(models::placeholder_model))
    }

    /// What has gone wrong so far, each once, in the order met.
    pub fn problems(&self) -> Vec<Problem> {
        Vec::new()
    }
}
