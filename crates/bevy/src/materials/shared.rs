//! What all of a terrain's materials have in common: the form of their shader, and the buffer of shared values.

use bevy::ecs::system::SystemParamItem;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::uniform_buffer_sized;
use bevy::render::render_resource::{
    AsBindGroup, AsBindGroupError, BindGroupLayout, BindGroupLayoutEntry, Buffer, OwnedBindingResource,
    RenderPipelineDescriptor, ShaderStages, SpecializedMeshPipelineError, UnpreparedBindGroup,
};
use bevy::render::renderer::RenderDevice;
use bevy::shader::ShaderRef;
use highground::map::pack::Style;

use super::ModelMesh;
use crate::Quality;

/// Which of its forms a shader takes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Form {
    pub(crate) quality: Quality,
    pub(crate) style: Style,
    pub(crate) has_simple_lighting: bool,
    pub(crate) is_textured: bool,
    pub(crate) is_grass: bool,
    /// Whether far crowns are cut into boughs. That costs time, so it waits for leaves to fall.
    pub(crate) has_bare_crowns: bool,
    pub(crate) has_overlay: bool,
}

impl Form {
    fn define(self, [has_guides, has_tint]: [bool; 2], descriptor: &mut RenderPipelineDescriptor) {
        let names = [
            ("LOW_QUALITY", self.quality == Quality::Low),
            ("SIMPLE_LIGHTING", self.quality == Quality::Low || self.has_simple_lighting),
            ("BLENDED", self.style == Style::Blended),
            ("TILES", self.style == Style::Tiles),
            ("FACETS", self.style == Style::Facets),
            ("TEXTURED", self.is_textured),
            ("GRASS", self.is_grass),
            ("BARE_CROWNS", self.has_bare_crowns),
            ("OVERLAY", self.has_overlay),
            ("GUIDES", has_guides),
            ("TINT", has_tint),
        ];
        let fragment = descriptor.fragment.as_mut().map(|fragment| &mut fragment.shader_defs);
        for definitions in fragment.into_iter().chain([&mut descriptor.vertex.shader_defs]) {
            definitions.extend(names.iter().filter(|(_, holds)| *holds).map(|&(name, _)| name.into()));
        }
    }
}

/// The bindings of one kind of material, from 1 on.
pub(crate) trait Bindings: AsBindGroup + TypePath + Clone + Send + Sync {
    const SHADER: &str;
    /// Models have vertices of their own kind, which the prepass must know too.
    const PREPASS_SHADER: Option<&str> = None;
    const IS_TRANSPARENT: bool = false;

    /// Whether it has guides, and whether a tint.
    fn marks(&self) -> [bool; 2] {
        [false; 2]
    }
}

#[derive(Asset, TypePath, Clone)]
pub(crate) struct TerrainMaterial<B: Bindings> {
    pub(crate) form: Form,
    /// Binding 0. It is a uniform buffer, which a software rasteriser reads several times faster than storage.
    pub(crate) look: Buffer,
    pub(crate) own: B,
}

impl<B: Bindings> AsBindGroup for TerrainMaterial<B> {
    type Data = (Form, [bool; 2]);
    type Param = B::Param;

    fn label() -> &'static str {
        B::label()
    }

    fn bind_group_data(&self) -> Self::Data {
        (self.form, self.own.marks())
    }

    fn unprepared_bind_group(
        &self,
        layout: &BindGroupLayout,
        device: &RenderDevice,
        param: &mut SystemParamItem<'_, '_, B::Param>,
        force_no_bindless: bool,
    ) -> Result<UnpreparedBindGroup, AsBindGroupError> {
        let mut group = self.own.unprepared_bind_group(layout, device, param, force_no_bindless)?;
        group.bindings.0.push((0, OwnedBindingResource::Buffer(self.look.clone())));
        Ok(group)
    }

    fn bind_group_layout_entries(
        device: &RenderDevice,
        force_no_bindless: bool,
    ) -> Vec<BindGroupLayoutEntry> {
        let mut entries = B::bind_group_layout_entries(device, force_no_bindless);
        entries.push(uniform_buffer_sized(false, None).build(0, ShaderStages::VERTEX_FRAGMENT));
        entries
    }
}

impl<B: Bindings> Material for TerrainMaterial<B> {
    fn vertex_shader() -> ShaderRef {
        B::PREPASS_SHADER.map_or(ShaderRef::Default, |_| B::SHADER.into())
    }

    fn fragment_shader() -> ShaderRef {
        B::SHADER.into()
    }

    fn prepass_vertex_shader() -> ShaderRef {
        Self::prepass_fragment_shader()
    }

    fn prepass_fragment_shader() -> ShaderRef {
        B::PREPASS_SHADER.map_or(ShaderRef::Default, ShaderRef::from)
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.form.is_textured {
            _ if B::IS_TRANSPARENT => AlphaMode::Blend,
            true => AlphaMode::AlphaToCoverage,
            false if self.form.has_bare_crowns => AlphaMode::Mask(0.5),
            false => AlphaMode::Opaque,
        }
    }

    fn enable_shadows() -> bool {
        !B::IS_TRANSPARENT
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let (form, marks) = key.bind_group_data;
        form.define(marks, descriptor);
        if B::PREPASS_SHADER.is_some() {
            descriptor.vertex.buffers = vec![layout.0.get_layout(&ModelMesh::attributes())?];
            descriptor.primitive.cull_mode = None;
        }
        Ok(())
    }
}
