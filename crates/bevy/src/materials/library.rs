//! The built-in textures and models as Bevy assets, each made once.

use std::collections::HashMap;

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use highground::map::Rect;
use highground::map::pack::Tileset;
use highground_content::{Texture, decor_model, material, noise_texture, placeholder_model, tree_model};

use super::{FoliageMaterial, GroundMaterial, WaterMaterial};
use crate::chunks::to_bevy_mesh;

/// How many ground layers the shader blends. Any others are drawn as layer 0.
pub(crate) const GROUND_LAYERS: usize = 4;

/// What all chunks of a tileset share.
#[derive(Clone)]
pub(crate) struct TilesetLook {
    /// With no weights and no overlay yet.
    pub(crate) ground: GroundMaterial,
    pub(crate) water: Handle<WaterMaterial>,
    /// Nearly transparent, so that an overlay shows through.
    pub(crate) faint_water: Handle<WaterMaterial>,
}

#[derive(Resource, Default)]
pub(crate) struct Cache {
    tilesets: Vec<(Tileset, TilesetLook)>,
    models: HashMap<(String, u8), Handle<Mesh>>,
    foliage: Option<Handle<FoliageMaterial>>,
}

const CLIFF_TYPES: usize = 4;

#[derive(SystemParam)]
pub(crate) struct Library<'w> {
    pub(crate) meshes: ResMut<'w, Assets<Mesh>>,
    pub(crate) images: ResMut<'w, Assets<Image>>,
    pub(crate) grounds: ResMut<'w, Assets<GroundMaterial>>,
    waters: ResMut<'w, Assets<WaterMaterial>>,
    foliages: ResMut<'w, Assets<FoliageMaterial>>,
    cache: ResMut<'w, Cache>,
}

impl Library<'_> {
    pub(crate) fn look(&mut self, tileset: &Tileset) -> TilesetLook {
        if let Some((_, look)) = self.cache.tilesets.iter().find(|(known, _)| known == tileset) {
            return look.clone();
        }
        let ground = (0..GROUND_LAYERS).map(|layer| tileset.layers.get(layer).or(tileset.layers.first()));
        let layers = ground.map(|layer| layer.map(|layer| (layer.name.as_str(), layer.color)));
        let cliffs = (0..CLIFF_TYPES).map(|cliff| tileset.cliffs.get(cliff).or(tileset.cliffs.first()));
        let cliffs = cliffs.map(|cliff| cliff.map(|cliff| (cliff.name.as_str(), cliff.color)));
        // Spare slots repeat the first material, which is slow to make.
        let mut known = HashMap::new();
        let made = layers.chain(cliffs).map(|layer| {
            let (name, color) = layer.unwrap_or(("", [128; 3]));
            known.entry((name, color)).or_insert_with(|| material(name, color)).clone()
        });
        let (colors, normals): (Vec<_>, Vec<_>) =
            made.map(|material| (material.color, material.normal)).unzip();
        let noise = self.images.add(tiling_image(&[noise_texture()], TextureFormat::Rgba8Unorm));
        let [water, faint_water] = [1.0, 0.3].map(|opacity| {
            let settings = Vec4::new(tileset.shallow_depth.to_f32(), opacity, 0.0, 0.0);
            self.waters.add(WaterMaterial { settings, noise: noise.clone() })
        });
        let colors = self.images.add(tiling_image(&colors, TextureFormat::Rgba8UnormSrgb));
        let normals = self.images.add(tiling_image(&normals, TextureFormat::Rgba8Unorm));
        let look = TilesetLook {
            ground: GroundMaterial { colors, normals, noise, ..default() },
            water,
            faint_water,
        };
        self.cache.tilesets.push((tileset.clone(), look.clone()));
        look
    }

    /// The model of a prototype, or a placeholder.
    pub(crate) fn model(
        &mut self,
        prototype: &str,
        variant: u8,
    ) -> (Mesh3d, MeshMaterial3d<FoliageMaterial>) {
        let mesh = self.cache.models.entry((prototype.into(), variant)).or_insert_with(|| {
            let model = tree_model(prototype)
                .or_else(|| decor_model(prototype, variant))
                .unwrap_or_else(placeholder_model);
            self.meshes.add(to_bevy_mesh(model, |[red, green, blue]| [red, green, blue, 1.0]))
        });
        (Mesh3d(mesh.clone()), self.foliage())
    }

    pub(crate) fn foliage(&mut self) -> MeshMaterial3d<FoliageMaterial> {
        MeshMaterial3d(
            self.cache.foliage.get_or_insert_with(|| self.foliages.add(FoliageMaterial {})).clone(),
        )
    }
}

/// One texture, or an array of several of the same size.
fn tiling_image(layers: &[Texture], format: TextureFormat) -> Image {
    let size = Extent3d {
        width: layers[0].side,
        height: layers[0].side,
        depth_or_array_layers: layers.len() as u32,
    };
    let mut image = Image::new_uninit(size, TextureDimension::D2, format, RenderAssetUsages::RENDER_WORLD);
    image.data = Some(layers.iter().flat_map(|layer| layer.pixels.as_flattened()).copied().collect());
    image.texture_descriptor.mip_level_count = layers[0].mipmap_count();
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    image.sampler = ImageSampler::Descriptor(sampler);
    image
}

/// A linear texture with a pixel for each of `texels`, and its rectangle for [`GroundMaterial`].
pub(crate) fn texel_image(texels: Rect, texel_size: f32, pixels: Vec<[u8; 4]>) -> (Image, Vec4) {
    let [width, height] = texels.size().map(|side| side as u32);
    let (size, usage) =
        (Extent3d { width, height, depth_or_array_layers: 1 }, RenderAssetUsages::RENDER_WORLD);
    let mut image =
        Image::new(size, TextureDimension::D2, pixels.into_flattened(), TextureFormat::Rgba8Unorm, usage);
    image.sampler = ImageSampler::linear();
    let (origin, extent) =
        (IVec2::from(texels.min).as_vec2() * texel_size, UVec2::new(width, height).as_vec2() * texel_size);
    (image, Vec4::new(origin.x, origin.y, 1.0 / extent.x, 1.0 / extent.y))
}
