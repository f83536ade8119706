//! Fog of war: entities that see, entities that hide, and the drawing of what a team cannot see.

mod hiding;
mod pass;
mod picture;
mod softening;
mod state;
mod viewers;
mod water;

use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::render::RenderApp;
pub use hiding::{HiddenByFog, HideInFog};
pub use picture::{FogLook, FogTexture};
pub use state::FogOfWar;
pub use viewers::FogViewer;

use crate::TerrainSystems;
use crate::overlay::Marking;

/// In `PostUpdate`, after transforms have been propagated and before visibility is checked: viewers move, each
/// [`FogOfWar`] is updated, and [`HiddenByFog`] comes and goes. What a game changes before them shows in the same
/// frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FogOfWarSystems;

/// What needs no renderer.
pub(crate) fn add_sight(app: &mut App) {
    app.configure_sets(PostUpdate, FogOfWarSystems.before(VisibilitySystems::CheckVisibility));
    let (has_fog, has_hidden) = (any_with_component::<FogOfWar>, any_with_component::<HiddenByFog>);
    let systems = (
        viewers::follow_viewers.run_if(has_fog),
        hiding::mark_hidden
            .run_if(has_fog.or_else(has_hidden))
            .before(VisibilitySystems::VisibilityPropagate),
        hiding::conceal.run_if(has_hidden).after(VisibilitySystems::VisibilityPropagate),
    );
    app.add_systems(PostUpdate, systems.chain().in_set(FogOfWarSystems));
    app.add_observer(hiding::reveal);
}

pub(crate) fn add_drawing(app: &mut App) {
    app.add_plugins(MaterialPlugin::<water::DepthMaterial>::default()).init_resource::<picture::FogFrame>();
    let is_in_use = any_with_component::<FogOfWar>.or_else(any_with_component::<picture::Painting>);
    // New assets and meshes come before transforms, or they would be drawn a frame late.
    let providing = (picture::provide_images, water::surface_water).chain().run_if(is_in_use);
    app.add_systems(PostUpdate, providing.after(Marking).in_set(TerrainSystems::Draw));
    app.add_systems(PostUpdate, picture::paint.after(hiding::conceal).in_set(FogOfWarSystems));
    pass::add_pass(app.sub_app_mut(RenderApp));
}
