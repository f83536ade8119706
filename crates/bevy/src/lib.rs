//! Highground terrain in Bevy.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_highground::{HighgroundPlugin, RtsCamera, Sun, Terrain, highground::map::Map};
//!
//! fn main() {
//!     App::new().add_plugins((DefaultPlugins, HighgroundPlugin)).add_systems(Startup, show_map).run();
//! }
//!
//! fn show_map(mut commands: Commands) -> Result {
//!     let map = Map::load("valley.rtsmap")?;
//!     commands.spawn(RtsCamera::framing(&map, 16.0 / 9.0));
//!     commands.spawn(Terrain::new(&map));
//!     commands.spawn(Sun);
//!     Ok(())
//! }
//! ```

mod camera;
mod chunks;
mod lighting;
mod materials;
mod terrain;

use bevy::prelude::*;
use bevy::render::RenderApp;
pub use camera::RtsCamera;
pub use highground;
pub use lighting::Sun;
pub use materials::SimpleLighting;
pub use terrain::{Overlay, Terrain, TerrainProgress};

/// Draws every [`Terrain`], and drives every [`RtsCamera`] and [`Sun`]. Add it after `DefaultPlugins`.
///
/// With no renderer it draws nothing, and terrains still answer queries.
pub struct HighgroundPlugin;

/// The plugin's systems, in `PostUpdate`. A map set before them starts being rebuilt in the same frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct HighgroundSystems;

impl Plugin for HighgroundPlugin {
    fn build(&self, app: &mut App) {
        let systems =
            HighgroundSystems.before(TransformSystems::Propagate).before(bevy::camera::CameraUpdateSystems);
        app.configure_sets(PostUpdate, systems.before(bevy::asset::AssetEventSystems));
        app.add_systems(PostUpdate, camera::place_cameras.in_set(HighgroundSystems));
        if app.get_sub_app(RenderApp).is_some() {
            app.add_plugins(materials::plugin);
            app.add_systems(
                PostUpdate,
                (lighting::follow_environment, chunks::follow_maps).in_set(HighgroundSystems),
            );
        }
    }

    fn finish(&self, app: &mut App) {
        if app.get_sub_app(RenderApp).is_some() {
            materials::load_lighting(app);
        }
    }
}
