//! The material of ghosts. It takes no light from the scene, so a ghost looks the same at any hour and preset.

use bevy::asset::embedded_asset;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, CompareFunction, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

pub(in crate::scene) fn plugin(app: &mut App) {
    embedded_asset!(app, "ghost.wgsl");
    app.add_plugins(MaterialPlugin::<GhostMaterial>::default());
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finish {
    Ghost,
    Refused,
    /// Plain, and in front of the ground, into which much of what it shows is still to be cut.
    Sheet,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Key)]
pub(super) struct GhostMaterial {
    /// A linear colour, and how much of it is mixed into the model's own.
    #[uniform(0)]
    wash: Vec4,
    #[texture(1)]
    #[sampler(2)]
    skin: Option<Handle<Image>>,
    finish: Finish,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    is_sheet: bool,
}

impl From<&GhostMaterial> for Key {
    fn from(material: &GhostMaterial) -> Self {
        Self { is_sheet: material.finish == Finish::Sheet }
    }
}

impl GhostMaterial {
    pub(super) fn new(finish: Finish, skin: Option<Handle<Image>>) -> Self {
        let wash = if finish == Finish::Refused {
            Vec4::new(1.0, 0.06, 0.05, 0.8)
        } else {
            Vec4::new(0.75, 0.9, 1.0, 0.06)
        };
        Self { wash, skin, finish }
    }
}

impl Material for GhostMaterial {
    fn fragment_shader() -> ShaderRef {
        bevy::asset::AssetPath::from(bevy::asset::embedded_path!("ghost.wgsl")).with_source("embedded").into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode = None;
        if key.bind_group_data.is_sheet {
            descriptor
                .depth_stencil
                .iter_mut()
                .for_each(|depth| depth.depth_compare = Some(CompareFunction::Always));
            descriptor.fragment.iter_mut().for_each(|fragment| fragment.shader_defs.push("SHEET".into()));
        }
        Ok(())
    }

    /// A lake of the map is see-through too, and would otherwise be drawn over a ghost as often as under it.
    fn depth_bias(&self) -> f32 {
        if self.finish == Finish::Sheet { 1e6 } else { 1e6 + 1e5 }
    }
}
