//! The materials of ground, water and models. Their bindings are declared in `../shaders`.

mod images;
mod model_mesh;
mod shared;

use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, ShaderType};
pub(crate) use images::{Field, square_image, tiling_image};
pub(crate) use model_mesh::{ModelMesh, Placing};
pub(crate) use shared::Form;

use self::shared::{Bindings, TerrainMaterial};

pub(crate) type GroundMaterial = TerrainMaterial<GroundBindings>;
pub(crate) type WaterMaterial = TerrainMaterial<WaterBindings>;
pub(crate) type ModelMaterial = TerrainMaterial<ModelBindings>;

/// Where a chunk's paint lies. A rectangle is where a texture starts in map space, then one over its size.
#[derive(ShaderType, Clone, Default)]
pub(crate) struct PaintLayout {
    pub(crate) rectangle: Vec4,
    pub(crate) cells_rectangle: Vec4,
    pub(crate) overlay_rectangle: Vec4,
    pub(crate) tint_rectangle: Vec4,
    pub(crate) palette: [UVec4; 4],
    pub(crate) slices: u32,
}

/// The ground of one chunk.
#[derive(TypePath, AsBindGroup, Clone, Default)]
pub(crate) struct GroundBindings {
    #[texture(1)]
    #[sampler(2)]
    pub(crate) noise: Handle<Image>,
    #[uniform(3)]
    pub(crate) shade_rectangle: Vec4,
    #[texture(4)]
    #[sampler(5)]
    pub(crate) shade: Option<Handle<Image>>,
    #[uniform(6)]
    pub(crate) paint: PaintLayout,
    #[texture(7, dimension = "2d_array")]
    pub(crate) weights: Option<Handle<Image>>,
    #[texture(8, dimension = "2d_array")]
    pub(crate) colors: Option<Handle<Image>>,
    #[texture(9, dimension = "2d_array")]
    pub(crate) normals: Option<Handle<Image>>,
    #[texture(10)]
    pub(crate) cells: Option<Handle<Image>>,
    #[texture(11)]
    pub(crate) transitions: Option<Handle<Image>>,
    #[texture(12)]
    pub(crate) overlay: Option<Handle<Image>>,
    #[texture(13)]
    pub(crate) tint: Option<Handle<Image>>,
    pub(crate) has_guides: bool,
}

/// The water of one chunk.
#[derive(TypePath, AsBindGroup, Clone, Default)]
pub(crate) struct WaterBindings {
    #[texture(1)]
    #[sampler(2)]
    noise: Handle<Image>,
    #[uniform(3)]
    shade_rectangle: Vec4,
    #[texture(4)]
    #[sampler(5)]
    shade: Option<Handle<Image>>,
}

/// All models with one texture. Tints are in mesh tags, so that all trees of a kind are one batch.
#[derive(TypePath, AsBindGroup, Clone, Default)]
pub(crate) struct ModelBindings {
    #[texture(1)]
    #[sampler(2)]
    noise: Handle<Image>,
    #[texture(3)]
    skin: Option<Handle<Image>>,
}

impl Bindings for GroundBindings {
    const SHADER: &str = "embedded://bevy_highground/shaders/ground.wgsl";

    fn marks(&self) -> [bool; 2] {
        [self.has_guides, self.tint.is_some()]
    }
}

impl Bindings for WaterBindings {
    const SHADER: &str = "embedded://bevy_highground/shaders/water.wgsl";
    const IS_TRANSPARENT: bool = true;
}

impl Bindings for ModelBindings {
    const SHADER: &str = "embedded://bevy_highground/shaders/model.wgsl";
    const PREPASS_SHADER: Option<&str> = Some("embedded://bevy_highground/shaders/model_prepass.wgsl");
}

impl GroundMaterial {
    /// For the water over this ground.
    pub(crate) fn water(&self) -> WaterMaterial {
        let GroundBindings { noise, shade_rectangle, shade, .. } = self.own.clone();
        WaterMaterial {
            form: Form { has_overlay: false, ..self.form },
            look: self.look.clone(),
            own: WaterBindings { noise, shade_rectangle, shade },
        }
    }

    /// For models that stand on this ground.
    pub(crate) fn models(&self, skin: Option<Handle<Image>>, is_grass: bool) -> ModelMaterial {
        let form = Form { is_textured: skin.is_some(), is_grass, ..self.form };
        ModelMaterial {
            form,
            look: self.look.clone(),
            own: ModelBindings { noise: self.own.noise.clone(), skin },
        }
    }
}
