//! The layers of a tileset as `layers.wgsl` knows them: 16 of ground, 4 of cliffs, then snow.

use bevy::prelude::*;
use highground::map::pack::{ContentPack, LayerLook, TextureSource, Tileset};
use highground::mesh::RoadLayers;

const GROUND: usize = 16;
const CLIFFS: usize = 4;

pub(crate) struct Layers {
    /// Numbers that the tileset does not use repeat its first layer.
    pub(super) all: [Layer; GROUND + CLIFFS + 1],
    codes: [u32; GROUND + CLIFFS + 1],
    pub(crate) roads: RoadLayers,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Layer {
    pub(super) look: LayerLook,
    pub(super) color: [u8; 3],
    surface_kind: String,
}

impl Layer {
    fn code(&self, number: usize) -> u32 {
        let flags = [self.look.is_regular, self.surface_kind == "grass", self.surface_kind == "stone"];
        let flags: u32 = flags.into_iter().zip(5..).map(|(flag, bit)| u32::from(flag) << bit).sum();
        let scale = (128.0 + 16.0 * self.look.scale.to_f32().log2()).round() as u8;
        number as u32 | flags | u32::from(scale) << 8
    }
}

pub(crate) fn linear(color: [u8; 3]) -> Vec3 {
    LinearRgba::from(Srgba::from_u8_array_no_alpha(color)).to_vec3()
}

impl Layers {
    pub(super) fn new(pack: &ContentPack, tileset: &Tileset) -> Self {
        let plain = Layer { color: [128; 3], ..default() };
        let all: [Layer; _] = std::array::from_fn(|number| {
            let layer =
                match number.checked_sub(GROUND) {
                    None => tileset.layers.get(number).or(tileset.layers.first()).map(|layer| Layer {
                        look: layer.look.clone(),
                        color: layer.color,
                        surface_kind: layer.surface_kind.clone(),
                    }),
                    Some(CLIFFS) => {
                        let mut snow = plain.clone();
                        snow.look.source = TextureSource::Builtin("winter/snow".into());
                        Some(snow)
                    }
                    Some(cliff) => (tileset.cliffs.get(cliff).or(tileset.cliffs.first()))
                        .map(|cliff| Layer { look: cliff.look.clone(), color: cliff.color, ..default() }),
                };
            layer.unwrap_or_else(|| plain.clone())
        });
        let codes = std::array::from_fn(|number| all[number].code(number));
        Self { all, codes, roads: RoadLayers::new(pack, tileset) }
    }

    /// A layer's number, three flags and, in the second byte, the logarithm of its scale.
    pub(crate) fn code(&self, number: usize) -> u32 {
        self.codes[number]
    }

    pub(super) fn worn_code(&self) -> u32 {
        self.code(self.roads.worn())
    }

    /// Its plain colour, linear.
    pub(crate) fn color(&self, number: usize) -> Vec3 {
        linear(self.all[number].color)
    }
}
