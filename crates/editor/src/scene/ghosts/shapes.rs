//! The meshes and textures of ghosts.

use std::f32::consts::{FRAC_PI_4, PI};
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use highground_content::{Library, Part, Texture};

use crate::session::gestures::figures::Look;
use crate::session::gestures::sheet::Sheet;
use crate::srgb::linear;

const STONE: [u8; 3] = [226, 222, 210];
const ROOF: [u8; 3] = [240, 190, 90];

pub(super) struct Piece {
    pub(super) mesh: Mesh,
    pub(super) texture: Option<Arc<Texture>>,
}

/// It can take a while, since a pack's model may have to be read or made.
pub(super) fn of_look(look: &Look, library: &Library) -> Vec<Piece> {
    let at = |x, y| Transform::from_xyz(x, y, 0.0);
    match look {
        Look::Model(prototype, variant) => {
            let model = library.model(prototype, *variant);
            model.near.iter().filter(|part| !part.mesh.is_empty()).map(of_part).collect()
        }
        Look::Hall => {
            let roof = Cone::new(1.35, 0.7).mesh().resolution(4).build().with_duplicated_vertices();
            let askew = at(0.0, 1.15).with_rotation(Quat::from_rotation_y(FRAC_PI_4));
            vec![
                plain(Cuboid::new(1.7, 0.8, 1.7), at(0.0, 0.4), STONE),
                plain(roof.with_computed_flat_normals(), askew, ROOF),
            ]
        }
        Look::Flag(color) => vec![
            plain(Cylinder::new(0.14, 8.0), at(0.0, 4.0), STONE),
            plain(Cuboid::new(3.2, 2.0, 0.08), at(1.7, 6.9), *color),
        ],
        Look::Pin => vec![
            plain(Cone::new(0.5, 1.8), at(0.0, 0.9).with_rotation(Quat::from_rotation_x(PI)), ROOF),
            plain(Sphere::new(0.65).mesh().uv(16, 10), at(0.0, 2.1), ROOF),
        ],
    }
}

fn plain(shape: impl Into<Mesh>, transform: Transform, color: [u8; 3]) -> Piece {
    let mesh = shape.into().transformed_by(transform);
    let colors = vec![linear(color).extend(1.0).to_array(); mesh.count_vertices()];
    Piece { mesh: mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors), texture: None }
}

fn triangles(corners: &[[f32; 3]], colors: impl Iterator<Item = [f32; 4]>, indices: &[u32]) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.to_vec())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(colors))
        .with_inserted_indices(Indices::U32(indices.to_vec()))
}

fn of_part(Part { mesh, texture, .. }: &Part) -> Piece {
    let colors = mesh.details.iter().map(|detail| Vec3::from(detail.color).extend(1.0).into());
    let mesh = triangles(&mesh.positions, colors, &mesh.indices)
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, mesh.normals.clone())
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_UV_0,
            Vec::from_iter(mesh.details.iter().map(|detail| detail.uv)),
        );
    Piece { mesh, texture: texture.clone() }
}

pub(super) fn of_sheet(sheet: &Sheet) -> Mesh {
    let colors = sheet
        .colors
        .iter()
        .map(|&[color @ .., alpha]| linear(color).extend(f32::from(alpha) / 255.0).to_array());
    triangles(&sheet.corners, colors, &sheet.indices)
}

pub(super) fn image(texture: &Texture) -> Image {
    let size = Extent3d { width: texture.side, height: texture.side, depth_or_array_layers: 1 };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    image.texture_descriptor.mip_level_count = texture.mipmap_count();
    (image.data, image.sampler) =
        (Some(texture.pixels.as_flattened().to_vec()), ImageSampler::Descriptor(sampler));
    image
}
