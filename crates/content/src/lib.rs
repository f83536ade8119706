//! The textures and models of Highground's built-in content pack, made by code.
//!
//! Names and ids match those of [`ContentPack::builtin`](highground_map::ContentPack::builtin).

mod decor;
mod details;
mod textures;
mod trees;

pub use decor::decor_model;
pub use details::detail_model;
pub use textures::{Material, Texture, material, noise_texture};
pub use trees::{Model, placeholder_model, tree_model};
