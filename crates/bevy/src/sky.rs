//! The sky: one triangle that covers whatever else has not.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use highground_content::noise_texture;

use crate::materials::tiling_image;
use crate::{Quality, Sun};

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub(crate) struct SkyMaterial {
    #[uniform(0)]
    pub(crate) haze: LinearRgba,
    #[texture(1)]
    #[sampler(2)]
    noise: Handle<Image>,
}

impl Material for SkyMaterial {
    fn vertex_shader() -> ShaderRef {
        Self::fragment_shader()
    }

    fn fragment_shader() -> ShaderRef {
        "embedded://bevy_highground/shaders/sky.wgsl".into()
    }

    /// Masked things are drawn after opaque ones, so the ground's pixels are not shaded twice.
    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Mask(0.5)
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }
}

/// The low preset goes without.
pub(crate) fn show_skies(
    quality: Res<Quality>,
    mut skies: Query<&mut Visibility, With<MeshMaterial3d<SkyMaterial>>>,
) {
    for mut visibility in &mut skies {
        visibility.set_if_neq(if *quality == Quality::Low {
            Visibility::Hidden
        } else {
            Visibility::Inherited
        });
    }
}

pub(crate) fn add_skies(
    mut commands: Commands,
    suns: Query<Entity, Added<Sun>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut images: ResMut<Assets<Image>>,
    mut skies: ResMut<Assets<SkyMaterial>>,
) {
    for sun in &suns {
        let triangle = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(
                Mesh::ATTRIBUTE_POSITION,
                vec![[-1.0, -1.0, 0.0], [3.0, -1.0, 0.0], [-1.0, 3.0, 0.0]],
            );
        let noise = images.add(tiling_image(&[&noise_texture()], Quality::Low));
        let material = skies.add(SkyMaterial { haze: LinearRgba::BLACK, noise });
        commands.spawn((
            Mesh3d(meshes.add(triangle)),
            MeshMaterial3d(material),
            NoFrustumCulling,
            ChildOf(sun),
        ));
    }
}
