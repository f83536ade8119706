//! Letting the fog lie on the water and not on its bed.
//!
//! Water writes no depth, or it would hide whatever translucent thing is drawn after it. So under fog each piece
//! has a child that is drawn last of all, and writes nothing but depth.

use bevy::camera::primitives::Aabb;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, ColorWrites, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;

use super::FogOfWar;
use crate::materials::WaterMaterial;

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(super) struct DepthMaterial {}

impl Material for DepthMaterial {
    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_highground/shaders/depth.wgsl".into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Blend
    }

    /// It only orders the drawing.
    fn depth_bias(&self) -> f32 {
        f32::MAX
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
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.depth_stencil.iter_mut().for_each(|depth| depth.depth_write_enabled = Some(true));
        for target in descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets).flatten() {
            (target.blend, target.write_mask) = (None, ColorWrites::empty());
        }
        Ok(())
    }
}

/// On a piece of water, its child.
#[derive(Component)]
pub(super) struct Surfaced(Entity);

type Water<'a> = (Entity, &'a ChildOf, &'a Mesh3d, &'a Aabb, Option<&'a Surfaced>);

pub(super) fn surface_water(
    mut commands: Commands,
    fogs: Query<&FogOfWar>,
    waters: Query<Water, With<MeshMaterial3d<WaterMaterial>>>,
    mut materials: ResMut<Assets<DepthMaterial>>,
    mut material: Local<Option<Handle<DepthMaterial>>>,
) {
    for (water, terrain, mesh, &bounds, surfaced) in &waters {
        match (fogs.get(terrain.parent()).is_ok_and(|fog| fog.shown.is_some()), surfaced) {
            (true, None) => {
                let material = material.get_or_insert_with(|| materials.add(DepthMaterial {})).clone();
                let child =
                    commands.spawn((mesh.clone(), bounds, MeshMaterial3d(material), ChildOf(water))).id();
                commands.entity(water).insert(Surfaced(child));
            }
            (false, Some(child)) => {
                commands.entity(child.0).try_despawn();
                commands.entity(water).remove::<Surfaced>();
            }
            _ => {}
        }
    }
}
