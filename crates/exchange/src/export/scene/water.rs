//! Water, with its depth as a place in a strip of colours, since not every engine shows vertex colours.

use highground_map::Map;
use highground_map::pack::WaterLook;
use highground_mesh::{Chunk, water_mesh};
use image::ExtendedColorType;
use serde_json::json;

use super::chunk_name;
use super::materials::{Wrap, add_texture, linear, matte, srgb};
use crate::error::Cause;
use crate::export::gltf::{Gltf, Primitive};
use crate::pictures::png;

const STRIP: [u32; 2] = [64, 4];

pub(super) fn add(gltf: &mut Gltf, map: &Map, look: &WaterLook) -> Result<Vec<usize>, Cause> {
    let (mut nodes, mut material) = (Vec::new(), None);
    let deepest = 1.5 * look.clarity.to_f32().max(0.1);
    for chunk in Chunk::over(map.layout(), map.layout().cells()) {
        let mesh = water_mesh(map, chunk);
        if mesh.is_empty() {
            continue;
        }
        if material.is_none() {
            material = Some(add_material(gltf, look)?);
        }
        let uvs = mesh.details.iter().map(|depth| [depth / deepest, 0.5]).collect();
        let sheet = Primitive {
            positions: mesh.positions,
            normals: mesh.normals,
            uvs,
            indices: mesh.indices,
            ..Primitive::default()
        };
        let name = chunk_name("Water", map, chunk);
        let mesh = gltf.add_mesh(&name, material.map(|material| (&sheet, material)));
        nodes.push(gltf.add("nodes", &json!({"name": name, "mesh": mesh})));
        gltf.check_size()?;
    }
    Ok(nodes)
}

fn add_material(gltf: &mut Gltf, look: &WaterLook) -> Result<usize, Cause> {
    let pixel = |index: u32| {
        let depth = (index % STRIP[0]) as f32 / (STRIP[0] - 1) as f32;
        let [red, green, blue] =
            srgb(linear(look.shallow_color).lerp(linear(look.deep_color), (1.6 * depth).min(1.0)));
        [red, green, blue, (255.0 * (0.96 - 0.66 * (-5.0 * depth).exp())) as u8]
    };
    let pixels: Vec<u8> = (0..STRIP[0] * STRIP[1]).flat_map(pixel).collect();
    let texture = add_texture(gltf, "Water", png(&pixels, STRIP, ExtendedColorType::Rgba8)?, Wrap::Clamp);
    let mut material = matte("Water", Some(texture));
    (material["alphaMode"], material["pbrMetallicRoughness"]["roughnessFactor"]) =
        (json!("BLEND"), json!(0.15));
    Ok(gltf.add("materials", &material))
}
