//! The textures and models of Highground's content packs: the built-in ones, made by code, and a user's own.
//!
//! The default cargo feature `builtin-pack` is the code that makes the built-in ones. Without it a [`Library`] gives a
//! flat colour for a built-in material and a placeholder for a built-in model, and tells each as a [`Problem`].

mod authoring;
mod cache;
mod cliff_kit;
mod files;
mod gltf_file;
mod library;
mod model;
#[cfg(feature = "builtin-pack")]
mod models;
mod once_map;
mod pictures;
mod placeholder_model;
mod texture;
mod textures;
mod user_model;
mod watch;

pub use authoring::{
    AddOptions, Added, Addition, Role, add_to_pack, check_pack, copy_into_pack, copy_set_into_pack, new_pack,
};
pub use cache::cache_folder;
pub use library::{Library, Problem};
pub use model::{Matter, Model, ModelDetail, Part};
pub use texture::{Material, Texture};
pub use textures::noise_texture;
pub use watch::PackWatch;
