//! Textures and materials in a glTF file, and the colours that go in them.

use std::sync::LazyLock;

use glam::Vec3;
use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageResult};
use serde_json::{Value, json};

use crate::export::gltf::Gltf;

const JPEG_QUALITY: u8 = 90;
const LINEAR: u32 = 9729;
const TRILINEAR: u32 = 9987;

/// What lies beyond a texture's edge.
#[derive(Clone, Copy)]
pub(super) enum Wrap {
    Repeat = 10_497,
    Clamp = 33_071,
}

pub(super) fn jpeg(pixels: &[[u8; 3]], [width, height]: [u32; 2]) -> ImageResult<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY);
    encoder.encode(pixels.as_flattened(), width, height, ExtendedColorType::Rgb8).map(|()| file)
}

/// Takes a PNG or JPEG file, and gives what a material names the texture by.
pub(super) fn add_texture(gltf: &mut Gltf, name: &str, file: Vec<u8>, wrap: Wrap) -> Value {
    let kind = if file.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" };
    let view = gltf.add_view(file, None);
    let image = gltf.add("images", &json!({"name": name, "bufferView": view, "mimeType": kind}));
    let sampler =
        json!({"magFilter": LINEAR, "minFilter": TRILINEAR, "wrapS": wrap as u32, "wrapT": wrap as u32});
    let sampler = gltf.add("samplers", &sampler);
    json!({"index": gltf.add("textures", &json!({"source": image, "sampler": sampler}))})
}

/// Dull, and not metal, which is glTF's own default.
pub(super) fn matte(name: &str, texture: Option<Value>) -> Value {
    let mut surface = json!({"metallicFactor": 0.0, "roughnessFactor": 1.0});
    if let Some(texture) = texture {
        surface["baseColorTexture"] = texture;
    }
    json!({"name": name, "pbrMetallicRoughness": surface})
}

pub(super) fn linear(color: [u8; 3]) -> Vec3 {
    static TABLE: LazyLock<[f32; 256]> = LazyLock::new(|| {
        let decode =
            |part: f32| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) };
        std::array::from_fn(|byte| decode(byte as f32 / 255.0))
    });
    color.map(|part| TABLE[usize::from(part)]).into()
}

pub(super) fn srgb(color: Vec3) -> [u8; 3] {
    const STEPS: usize = 4096;
    static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let encode =
            |part: f32| if part <= 0.003_130_8 { part * 12.92 } else { 1.055 * part.powf(1.0 / 2.4) - 0.055 };
        (0..=STEPS).map(|step| (encode(step as f32 / STEPS as f32) * 255.0).round() as u8).collect()
    });
    color.to_array().map(|part| TABLE[((part * STEPS as f32 + 0.5) as usize).min(STEPS)])
}
