//! What follows a terrain's changes with or without a renderer.

mod changes;
mod collision;
mod objects;

use bevy::prelude::*;
pub use changes::TerrainChanged;
pub use collision::{CollisionChanged, TerrainCollision};
pub use objects::TerrainObject;
pub(crate) use objects::{ObjectEntities, is_any_wanted, wants_entity};

use crate::TerrainSystems;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<TerrainChanged>().add_message::<CollisionChanged>();
    let systems = (changes::announce, objects::follow_objects, collision::follow_maps);
    app.add_systems(PostUpdate, systems.chain().in_set(TerrainSystems::Track));
}
