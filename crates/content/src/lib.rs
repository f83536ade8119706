//! The textures and models of Highground's content packs: the built-in ones, made by code, and a user's own.

mod library;
mod model;
mod models;
mod texture;
mod textures;

pub use library::{Library, Problem};
pub use model::{Matter, Model, ModelDetail, Part};
pub use texture::{Material, Texture};
pub use textures::noise_texture;
