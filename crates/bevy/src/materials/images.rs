//! Pixels as Bevy images.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{
    Extent3d, TextureDimension, TextureFormat, TextureViewDescriptor, TextureViewDimension,
};
use highground::map::Rect;
use highground_content::Texture;

use crate::Quality;

/// An image that lies on the map.
pub(crate) struct Field {
    pub(crate) image: Image,
    /// Where it starts in map space, then one over its size.
    pub(crate) rectangle: Vec4,
}

impl Field {
    /// With a pixel for each of `texels`, row by row.
    pub(crate) fn new(texels: Rect, texel_size: f32, pixels: Vec<[u8; 4]>) -> Self {
        let size = UVec2::from(texels.size().map(|side| side as u32));
        let (origin, extent) = (IVec2::from(texels.min).as_vec2() * texel_size, size.as_vec2() * texel_size);
        let image = image(size, (pixels.len() / texels.area()) as u32, pixels);
        Self { image, rectangle: Vec4::new(origin.x, origin.y, 1.0 / extent.x, 1.0 / extent.y) }
    }

    /// As [`Field::new`], for one slice after another.
    pub(crate) fn array(texels: Rect, texel_size: f32, pixels: Vec<[u8; 4]>) -> Self {
        let mut field = Self::new(texels, texel_size, pixels);
        field.image.texture_view_descriptor =
            Some(TextureViewDescriptor { dimension: Some(TextureViewDimension::D2Array), ..default() });
        field
    }
}

fn image(size: UVec2, layers: u32, pixels: Vec<[u8; 4]>) -> Image {
    let size = Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8Unorm,
        RenderAssetUsages::RENDER_WORLD,
    );
    (image.data, image.sampler) = (Some(pixels.into_flattened()), ImageSampler::linear());
    image
}

pub(crate) fn square_image(side: u32, pixels: &[[u8; 4]]) -> Image {
    image(UVec2::splat(side), 1, pixels.to_vec())
}

/// One texture, or an array of several of the same size.
pub(crate) fn tiling_image(layers: &[&Texture], quality: Quality) -> Image {
    let pixels = layers.iter().map(|layer| &layer.pixels[..]).collect::<Vec<_>>().concat();
    let mut image = image(UVec2::splat(layers[0].side), layers.len() as u32, pixels);
    image.texture_descriptor.mip_level_count = layers[0].mipmap_count();
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    if quality == Quality::Low {
        sampler.mipmap_filter = ImageFilterMode::Nearest;
    }
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}
