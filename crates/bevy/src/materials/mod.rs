//! The materials of ground, water and trees, and the textures and models that they share.

mod library;

use bevy::asset::embedded_asset;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::{ShaderRef, load_shader_library};
pub(crate) use library::{GROUND_LAYERS, Library, TilesetLook, texel_image};

/// Lights terrain by one sun, ambient light and linear haze alone, which a software rasteriser can afford.
/// Insert it before the app runs.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct SimpleLighting;

/// Both files define `highground::lighting`.
pub(crate) fn load_lighting(app: &mut App) {
    if app.world().contains_resource::<SimpleLighting>() {
        load_shader_library!(app, "simple_lighting.wgsl");
    } else {
        load_shader_library!(app, "full_lighting.wgsl");
    }
}

pub(crate) fn plugin(app: &mut App) {
    load_shader_library!(app, "map_space.wgsl");
    embedded_asset!(app, "ground.wgsl");
    embedded_asset!(app, "water.wgsl");
    embedded_asset!(app, "foliage.wgsl");
    app.add_plugins((
        MaterialPlugin::<GroundMaterial>::default(),
        MaterialPlugin::<WaterMaterial>::default(),
        MaterialPlugin::<FoliageMaterial>::default(),
    ));
    app.init_resource::<library::Cache>();
}

/// The ground of one chunk. A rectangle is where a texture starts in map space, then one over its size.
#[derive(Asset, TypePath, AsBindGroup, Clone, Default)]
pub(crate) struct GroundMaterial {
    #[uniform(0)]
    pub(crate) weights_rectangle: Vec4,
    /// Zero while there is no overlay.
    #[uniform(0)]
    pub(crate) overlay_rectangle: Vec4,
    /// The ground layers, then the cliff's.
    #[texture(1, dimension = "2d_array")]
    #[sampler(2)]
    pub(crate) colors: Handle<Image>,
    #[texture(3, dimension = "2d_array")]
    pub(crate) normals: Handle<Image>,
    #[texture(4)]
    pub(crate) noise: Handle<Image>,
    #[texture(5)]
    #[sampler(6)]
    pub(crate) weights: Option<Handle<Image>>,
    #[texture(7)]
    pub(crate) overlay: Option<Handle<Image>>,
}

impl Material for GroundMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_highground/materials/ground.wgsl".into()
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(crate) struct WaterMaterial {
    /// The depth that can be waded, and how opaque the water is drawn; the rest is padding.
    #[uniform(0)]
    pub(crate) settings: Vec4,
    #[texture(1)]
    #[sampler(2)]
    pub(crate) noise: Handle<Image>,
}

impl Material for WaterMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_highground/materials/water.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    fn enable_shadows() -> bool {
        false
    }
}

/// Vertex colours times the tint in each entity's mesh tag, so that all trees of a kind are one batch.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(crate) struct FoliageMaterial {}

impl Material for FoliageMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_highground/materials/foliage.wgsl".into()
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        Ok(())
    }
}
