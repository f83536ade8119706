//! Small pictures of maps, made off the frame and uploaded when they are first shown.

use std::sync::{Arc, OnceLock};

use bevy::math::Vec2;
use bevy_egui::egui::{Color32, ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use highground::map::{ContentPack, Header, Map, PreviewKind};
use highground::mesh::minimap;

const WATER: [u8; 3] = [52, 116, 150];
const TREE: [u8; 3] = [38, 84, 44];
const UNKNOWN: [u8; 3] = [128; 3];

pub(crate) struct Thumbnail {
    pub(super) image: Arc<ColorImage>,
    texture: OnceLock<TextureHandle>,
}

impl Thumbnail {
    /// With `side` pixels along its longer side.
    pub(super) fn of_map(map: &Map, pack: &ContentPack, side: u32) -> Self {
        let picture = minimap(map, pack, side);
        let size = [picture.width, picture.height].map(|side| side as usize);
        Self::new(ColorImage::from_rgba_unmultiplied(size, picture.pixels.as_flattened()))
    }

    /// Coarse, but there as soon as the start of a file is read. Not every file has one.
    pub(super) fn of_header(header: &Header, pack: &ContentPack) -> Option<Self> {
        let tileset = pack.tileset(&header.tileset).or(pack.tilesets.first());
        let ground = |number: u8| tileset?.layers.get(usize::from(number)).map(|layer| layer.color);
        let wall = tileset.and_then(|tileset| tileset.cliffs.first()).map_or(UNKNOWN, |cliff| cliff.color);
        let pixels = header.preview.pixels().map(|(kind, shade)| {
            let color = match kind {
                PreviewKind::Ground(number) => ground(number).unwrap_or(UNKNOWN),
                PreviewKind::Water => WATER,
                PreviewKind::Cliff => wall.map(|part| part / 2),
                PreviewKind::Tree => TREE,
                _ => return Color32::TRANSPARENT,
            };
            let [red, green, blue] = color.map(|part| (f32::from(part) * f32::from(shade) / 128.0) as u8);
            Color32::from_rgb(red, green, blue)
        });
        let size = header.preview.size().map(|side| side as usize);
        (!size.contains(&0)).then(|| Self::new(ColorImage::new(size, pixels.collect())))
    }

    fn new(image: ColorImage) -> Self {
        Self { image: image.into(), texture: OnceLock::new() }
    }

    pub(crate) fn size(&self) -> Vec2 {
        Vec2::from(self.image.size.map(|side| side as f32))
    }

    pub(crate) fn texture(&self, context: &Context) -> TextureId {
        self.texture
            .get_or_init(|| context.load_texture("map", self.image.clone(), TextureOptions::LINEAR))
            .id()
    }
}
