//! Drawing the fog: a pass over the whole screen for each terrain, which finds each pixel's cell from its depth.

use std::sync::Arc;

use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::{Core3d, Core3dSystems, FullscreenShader};
use bevy::math::{DMat4, DVec2};
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::binding_types::{
    sampler, texture_2d, texture_2d_multisampled, uniform_buffer,
};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::texture::GpuImage;
use bevy::render::view::{ExtractedView, ViewDepthTexture, ViewTarget};
use bevy::render::{Extract, Render, RenderStartup, RenderSystems};
use bevy::shader::ShaderDefVal;

use super::picture::{Cover, FogFrame};
use super::softening::Repaint;
use crate::Quality;

/// As `fog.wgsl` declares it.
#[derive(ShaderType)]
struct Values {
    cells_from_pixel: Mat4,
    viewport: Vec4,
    bounds: Vec4,
    unexplored: Vec4,
    explored: Vec4,
    sky_clearness: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Form {
    format: TextureFormat,
    samples: u32,
    is_low: bool,
}

impl Form {
    fn layout(self) -> BindGroupLayoutDescriptor {
        // Read as plain numbers, which OpenGL allows too.
        let exact = TextureSampleType::Float { filterable: false };
        let entries = (
            uniform_buffer::<Values>(true),
            texture_2d(exact),
            if self.samples > 1 { texture_2d_multisampled(exact) } else { texture_2d(exact) },
            texture_2d(TextureSampleType::Float { filterable: true }),
            sampler(SamplerBindingType::Filtering),
        );
        let entries = BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries);
        BindGroupLayoutDescriptor::new("fog of war", &entries)
    }
}

#[derive(Resource)]
struct FogPipeline {
    vertex: VertexState,
    shader: Handle<Shader>,
}

impl SpecializedRenderPipeline for FogPipeline {
    type Key = Form;

    fn specialize(&self, form: Form) -> RenderPipelineDescriptor {
        let mut shader_defs = vec![ShaderDefVal::UInt("SAMPLES".into(), form.samples)];
        shader_defs.extend(form.is_low.then(|| "LOW_QUALITY".into()));
        RenderPipelineDescriptor {
            label: Some("fog of war".into()),
            layout: vec![form.layout()],
            vertex: self.vertex.clone(),
            fragment: Some(FragmentState {
                shader: self.shader.clone(),
                shader_defs,
                targets: vec![Some(form.format.into())],
                ..default()
            }),
            ..default()
        }
    }
}

struct Pass {
    view: Entity,
    form: Form,
    pipeline: CachedRenderPipelineId,
    /// Into the buffer of values.
    offset: u32,
    image: AssetId<Image>,
}

#[derive(Resource, Default)]
struct Passes {
    covers: Vec<Cover>,
    is_low: bool,
    /// Oldest first. They wait here while their texture is not on the GPU.
    repaints: Vec<(AssetId<Image>, Arc<[Repaint]>)>,
    values: DynamicUniformBuffer<Values>,
    passes: Vec<Pass>,
}

pub(super) fn add_pass(renderer: &mut SubApp) {
    let has_fog = |passes: Res<Passes>| !passes.covers.is_empty();
    let drawing = draw.after(Core3dSystems::EarlyPostProcess).before(Core3dSystems::PostProcess);
    renderer
        .init_resource::<Passes>()
        .init_resource::<SpecializedRenderPipelines<FogPipeline>>()
        .add_systems(RenderStartup, load_shader)
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, prepare.run_if(has_fog).in_set(RenderSystems::PrepareViews))
        .add_systems(Render, upload.run_if(has_fog).in_set(RenderSystems::PrepareResources))
        .add_systems(Core3d, drawing.run_if(has_fog));
}

fn load_shader(mut commands: Commands, assets: Res<AssetServer>, fullscreen: Res<FullscreenShader>) {
    let shader = assets.load("embedded://bevy_highground/shaders/fog.wgsl");
    commands.insert_resource(FogPipeline { vertex: fullscreen.to_vertex_state(), shader });
}

fn extract(mut passes: ResMut<Passes>, frame: Extract<Res<FogFrame>>, quality: Extract<Res<Quality>>) {
    passes.covers.clone_from(&frame.covers);
    passes.is_low = **quality == Quality::Low;
    passes.repaints.retain(|(image, _)| frame.covers.iter().any(|cover| cover.image == *image));
    let repainted = frame.covers.iter().filter(|cover| !cover.repaints.is_empty());
    passes.repaints.extend(repainted.map(|cover| (cover.image, cover.repaints.clone())));
}

fn upload(mut passes: ResMut<Passes>, queue: Res<RenderQueue>, images: Res<RenderAssets<GpuImage>>) {
    passes.repaints.retain(|(image, repaints)| {
        let Some(image) = images.get(*image) else { return true };
        for Repaint { cells, pixels } in repaints.iter() {
            let ([x, y], [width, height]) =
                (cells.min.map(|at| at as u32), cells.size().map(|side| side as u32));
            queue.write_texture(
                TexelCopyTextureInfo { origin: Origin3d { x, y, z: 0 }, ..image.texture.as_image_copy() },
                pixels.as_flattened(),
                TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..default() },
                Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
        false
    });
}

fn prepare(
    passes: ResMut<Passes>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
    mut cache: ResMut<PipelineCache>,
    pipeline: Res<FogPipeline>,
    mut pipelines: ResMut<SpecializedRenderPipelines<FogPipeline>>,
    mut views: Query<(Entity, &ExtractedView, &Msaa, &mut Camera3d, Option<&RenderLayers>)>,
) {
    let Passes { covers, is_low, values, passes, .. } = passes.into_inner();
    values.clear();
    passes.clear();
    for (entity, view, msaa, mut camera, layers) in &mut views {
        // Terrain is on the default layer. A camera that cannot see it shows something else, such as a portrait.
        if layers.is_some_and(|layers| !layers.intersects(&RenderLayers::default())) {
            continue;
        }
        // Asked for while an observer looks on as well, so that it is ready when a team is shown.
        let form = Form { format: view.target_format, samples: msaa.samples(), is_low: *is_low };
        let pipeline = pipelines.specialize(&cache, &pipeline, form);
        for cover in covers.iter().filter(|cover| cover.is_drawn) {
            // A frame that went without it would show the whole map.
            cache.block_on_render_pipeline(pipeline);
            camera.depth_texture_usages.0 |= TextureUsages::TEXTURE_BINDING.bits();
            let offset = values.push(&Values::new(view, cover));
            passes.push(Pass { view: entity, form, pipeline, offset, image: cover.image });
        }
    }
    values.write_buffer(&device, &queue);
}

impl Values {
    fn new(view: &ExtractedView, cover: &Cover) -> Self {
        let (corner, size) = (view.viewport.xy().as_dvec2(), view.viewport.zw().as_dvec2());
        let clip_from_pixel = DMat4::from_scale((DVec2::new(2.0, -2.0) / size).extend(1.0))
            * DMat4::from_translation(-(corner + size / 2.0).extend(0.0));
        let cells_from_view = cover.cells_from_world * view.world_from_view.to_matrix().as_dmat4();
        Self {
            cells_from_pixel: (cells_from_view * view.clip_from_view.as_dmat4().inverse() * clip_from_pixel)
                .as_mat4(),
            viewport: (view.viewport.xyxy() + view.viewport.zwzw() * UVec4::new(0, 0, 1, 1)).as_vec4(),
            bounds: cover.bounds.min.extend(cover.bounds.max.x).extend(cover.bounds.max.y),
            unexplored: cover.look.unexplored.to_linear().to_vec4(),
            explored: cover.look.explored.to_linear().to_vec3().extend(cover.look.saturation),
            sky_clearness: f32::from(!cover.look.covers_sky),
        }
    }
}

fn draw(
    view: ViewQuery<(&ViewTarget, &ViewDepthTexture)>,
    passes: Res<Passes>,
    cache: Res<PipelineCache>,
    images: Res<RenderAssets<GpuImage>>,
    mut context: RenderContext,
) {
    let entity = view.entity();
    let (target, depth) = view.into_inner();
    for pass in passes.passes.iter().filter(|pass| pass.view == entity) {
        let (Some(pipeline), Some(values), Some(fog)) =
            (cache.get_render_pipeline(pass.pipeline), passes.values.binding(), images.get(pass.image))
        else {
            continue;
        };
        let screen = target.post_process_write();
        let bindings = context.render_device().create_bind_group(
            "fog of war",
            &cache.get_bind_group_layout(&pass.form.layout()),
            &BindGroupEntries::sequential((
                values,
                screen.source,
                depth.view(),
                &fog.texture_view,
                &fog.sampler,
            )),
        );
        let attachment = RenderPassColorAttachment {
            view: screen.destination,
            depth_slice: None,
            resolve_target: None,
            ops: default(),
        };
        let mut drawing = context.command_encoder().begin_render_pass(&RenderPassDescriptor {
            label: Some("fog of war"),
            color_attachments: &[Some(attachment)],
            ..default()
        });
        drawing.set_pipeline(pipeline);
        drawing.set_bind_group(0, &bindings, &[pass.offset]);
        drawing.draw(0..3, 0..1);
    }
}
