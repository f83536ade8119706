//! When the plugin's systems run.

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;

use crate::FogOfWarSystems;

/// [`TerrainSystems::Track`] and [`TerrainSystems::Draw`], in `PostUpdate` before transforms are propagated. A map
/// set before them starts being rebuilt in the same frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct HighgroundSystems;

/// The steps of a frame, in order. None is in `Update` or `FixedUpdate`, so a game's systems there need no ordering.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_highground::prelude::*;
/// fn rebuild_colliders(mut changes: MessageReader<CollisionChanged>) {
///     changes.read().for_each(|change| println!("{} chunks", change.chunks.len()));
/// }
///
/// App::new()
///     .add_plugins((MinimalPlugins, HighgroundPlugin))
///     .add_systems(PostUpdate, rebuild_colliders.after(TerrainSystems::Track))
///     .update();
/// ```
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TerrainSystems {
    /// In `PreUpdate`: maps that have loaded become terrains.
    Load,
    /// In `PostUpdate`: changes are announced, and object entities and collision follow them.
    Track,
    /// Cameras are placed, and chunks, light, ground shapes and minimaps are brought up to date.
    Draw,
    /// After transforms have been propagated: footprints follow their entities. [`FogOfWarSystems`] comes next.
    Footprints,
    /// Shaders are told where each terrain stands, and setup problems are reported.
    Finish,
}

pub(crate) fn plugin(app: &mut App) {
    use TerrainSystems::*;
    let early = HighgroundSystems.before(TransformSystems::Propagate).before(CameraUpdateSystems);
    app.configure_sets(PostUpdate, (Track, Draw).chain().in_set(HighgroundSystems));
    app.configure_sets(
        PostUpdate,
        (early.before(AssetEventSystems), Footprints, FogOfWarSystems, Finish).chain(),
    );
    app.configure_sets(PostUpdate, Footprints.after(TransformSystems::Propagate));
}
