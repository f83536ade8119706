//! Highground terrain in Bevy: drawing, queries, paths and fog of war. `docs/games.md` is the guide.
//!
//! ```no_run
#![doc = include_str!("../examples/show_map.rs")]
//! ```

mod asset;
mod background;
mod bake;
mod camera;
mod chunks;
mod fog;
mod footprint;
mod lighting;
mod look;
mod materials;
mod minimap;
mod overlay;
mod quality;
mod query;
mod reload;
#[cfg(feature = "replicon")]
pub mod replicon;
mod schedule;
mod setup;
mod sky;
mod terrain;
mod tracking;

pub use asset::{MapAsset, MapHandle, MapLoadFailed};
use bevy::asset::embedded_asset;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::shader::load_shader_library;
pub use camera::RtsCamera;
pub use fog::{FogLook, FogOfWar, FogOfWarSystems, FogTexture, FogViewer, HiddenByFog, HideInFog};
pub use footprint::TerrainFootprint;
pub use highground;
pub use lighting::Sun;
pub use minimap::MinimapTexture;
pub use overlay::{GroundMarks, GroundShape, Overlay};
pub use quality::{Quality, SimpleLighting};
pub use query::{PlacedTerrain, TerrainHit, Terrains};
pub use schedule::{HighgroundSystems, TerrainSystems};
pub use setup::SetupProblem;
pub use terrain::{MapLock, PackProblems, Terrain, TerrainProgress, TerrainRebuilt, TimeOfYear};
pub use tracking::{CollisionChanged, TerrainChanged, TerrainCollision, TerrainObject};

/// What most games need. It can be imported beside Bevy's prelude and [`highground::prelude`].
pub mod prelude {
    pub use crate::{
        CollisionChanged, FogOfWar, FogViewer, GroundShape, HideInFog, HighgroundPlugin, MapAsset, MapHandle,
        MapLoadFailed, MapLock, MinimapTexture, RtsCamera, Sun, Terrain, TerrainChanged, TerrainCollision,
        TerrainFootprint, TerrainObject, TerrainRebuilt, TerrainSystems, Terrains, highground,
    };
}

/// Loads, draws and keeps up every [`Terrain`], and drives every [`RtsCamera`] and [`Sun`]. Add it after
/// `DefaultPlugins`.
///
/// With no renderer it draws nothing, and does all else:
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_highground::prelude::*;
/// let mut server = App::new();
/// server.add_plugins((MinimalPlugins, AssetPlugin::default(), TransformPlugin, HighgroundPlugin)).update();
/// ```
pub struct HighgroundPlugin;

impl Plugin for HighgroundPlugin {
    fn build(&self, app: &mut App) {
        use TerrainSystems::*;
        app.add_plugins((schedule::plugin, asset::plugin, tracking::plugin, fog::add_sight));
        app.add_message::<TerrainRebuilt>().add_message::<SetupProblem>();
        app.add_systems(PostUpdate, camera::place_cameras.in_set(Draw));
        app.add_systems(
            PostUpdate,
            (footprint::lay_footprints.in_set(Footprints), setup::report.in_set(Finish)),
        );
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
            (quality::apply_quality, sky::add_skies, sky::show_skies, lighting::follow_environment);
        let drawing = (lighting.chain(), minimap::draw_minimaps, chunks::follow_maps).chain();
        app.add_systems(PostUpdate, reload::watch_packs.before(Track).in_set(HighgroundSystems));
        app.add_systems(PostUpdate, drawing.after(camera::place_cameras).in_set(Draw));
        app.add_systems(PostUpdate, chunks::show_moment.in_set(Finish));
        app.add_plugins((fog::add_drawing, overlay::plugin));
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
