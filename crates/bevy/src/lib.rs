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

mod bake;
mod camera;
mod chunks;
mod fog;
mod lighting;
mod look;
mod materials;
mod overlay;
mod quality;
mod reload;
mod sky;
mod terrain;

use bevy::asset::{AssetEventSystems, embedded_asset};
use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::shader::load_shader_library;
pub use camera::RtsCamera;
pub use fog::{FogLook, FogOfWar, FogOfWarSystems, FogTexture, FogViewer, HiddenByFog, HideInFog};
pub use highground;
pub use lighting::Sun;
pub use overlay::{GroundMarks, Overlay};
pub use quality::{Quality, SimpleLighting};
pub use terrain::{MapLock, PackProblems, Terrain, TerrainObject, TerrainProgress, TimeOfYear};

/// Draws every [`Terrain`], and drives every [`RtsCamera`] and [`Sun`]. Add it after `DefaultPlugins`.
///
/// With no renderer it draws nothing, and terrains still answer queries and keep their [`FogOfWar`].
pub struct HighgroundPlugin;

/// The plugin's systems, in `PostUpdate`. A map set before them starts being rebuilt in the same frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct HighgroundSystems;

impl Plugin for HighgroundPlugin {
    fn build(&self, app: &mut App) {
        let systems = HighgroundSystems.before(TransformSystems::Propagate).before(CameraUpdateSystems);
        app.configure_sets(PostUpdate, systems.before(AssetEventSystems));
        app.add_systems(PostUpdate, camera::place_cameras.in_set(HighgroundSystems));
        fog::add_sight(app);
        if app.get_sub_app(RenderApp).is_none() {
            return;
        }
        add_shaders(app);
        app.add_plugins((
            MaterialPlugin::<materials::GroundMaterial>::default(),
            MaterialPlugin::<materials::WaterMaterial>::default(),
            MaterialPlugin::<materials::ModelMaterial>::default(),
            MaterialPlugin::<sky::SkyMaterial>::default(),
        ));
        let lighting =
            (quality::apply_quality, sky::add_skies, sky::show_skies, lighting::follow_environment).chain();
        let terrains = (reload::watch_packs, chunks::follow_maps).chain();
        app.add_systems(PostUpdate, (lighting, terrains).in_set(HighgroundSystems));
        app.add_systems(PostUpdate, chunks::show_moment.after(TransformSystems::Propagate));
        fog::add_drawing(app);
        overlay::plugin(app);
    }

    /// The adapter is known only once the renderer has finished.
    fn cleanup(&self, app: &mut App) {
        let suiting = app.world().get_resource::<RenderAdapterInfo>().map(Quality::suiting);
        if let Some(quality) = suiting.filter(|_| !app.world().contains_resource::<Quality>()) {
            app.insert_resource(quality);
        }
    }
}

fn add_shaders(app: &mut App) {
    load_shader_library!(app, "shaders/ground_fine.wgsl");
    load_shader_library!(app, "shaders/ground_quick.wgsl");
    load_shader_library!(app, "shaders/layers.wgsl");
    load_shader_library!(app, "shaders/lighting.wgsl");
    load_shader_library!(app, "shaders/look.wgsl");
    load_shader_library!(app, "shaders/model_vertex.wgsl");
    load_shader_library!(app, "shaders/shade.wgsl");
    embedded_asset!(app, "shaders/depth.wgsl");
    embedded_asset!(app, "shaders/fog.wgsl");
    embedded_asset!(app, "shaders/ground.wgsl");
    embedded_asset!(app, "shaders/model.wgsl");
    embedded_asset!(app, "shaders/model_prepass.wgsl");
    embedded_asset!(app, "shaders/sky.wgsl");
    embedded_asset!(app, "shaders/water.wgsl");
}
