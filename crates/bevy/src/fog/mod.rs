//! Fog of war: entities that see, entities that hide, and the drawing of what a team cannot see.

mod hiding;
mod pass;
mod picture;
mod softening;
mod state;
mod viewers;
mod water;

use bevy::asset::AssetEventSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::render::RenderApp;
pub use hiding::{HiddenByFog, HideInFog};
pub use picture::{FogLook, FogTexture};
pub use state::FogOfWar;
pub use viewers::FogViewer;

use crate::{HighgroundSystems, chunks};

/// In `PostUpdate`, after transforms have been propagated: viewers move, each [`FogOfWar`] is updated, and
/// [`HiddenByFog`] comes and goes. What a game changes before them shows in the same frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct FogOfWarSystems;

/// What needs no renderer.
pub(crate) fn add_sight(app: &mut App) {
    let set = FogOfWarSystems.after(HighgroundSystems).after(TransformSystems::Propagate);
    app.configure_sets(
        PostUpdate,
        set.before(VisibilitySystems::VisibilityPropagate).before(AssetEventSystems),
    );
    let following = viewers::follow_viewers.run_if(any_with_component::<FogOfWar>);
    app.add_systems(PostUpdate, (following, hiding::mark_hidden).chain().in_set(FogOfWarSystems));
    let concealing = hiding::conceal
        .after(VisibilitySystems::VisibilityPropagate)
        .before(VisibilitySystems::CheckVisibility);
    app.add_systems(PostUpdate, concealing.after(FogOfWarSystems).run_if(any_with_component::<HiddenByFog>));
    app.add_observer(hiding::reveal);
}

pub(crate) fn add_drawing(app: &mut App) {
    app.add_plugins(MaterialPlugin::<water::DepthMaterial>::default()).init_resource::<picture::FogFrame>();
    let surfacing = water::surface_water
        .run_if(any_with_component::<FogOfWar>.or_else(any_with_component::<water::Surfaced>));
    app.add_systems(PostUpdate, surfacing.after(chunks::follow_maps).in_set(HighgroundSystems));
    app.add_systems(PostUpdate, picture::paint.after(hiding::mark_hidden).in_set(FogOfWarSystems));
    pass::add_pass(app.sub_app_mut(RenderApp));
}
