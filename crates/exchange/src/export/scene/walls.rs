//! Cliffs and the map's cut sides, in the repeating rock of their cliff type.

use std::collections::{BTreeMap, HashMap};

use glam::Vec3;
use highground_content::{Library, Texture};
use highground_map::Layout;
use highground_map::pack::{CliffLayer, Style, Tileset};
use highground_mesh::{GroundDetail, Mesh};
use serde_json::json;

use super::bake::smoothstep;
use super::materials::{Wrap, add_texture, jpeg, linear, matte};
use crate::error::Cause;
use crate::export::gltf::{Gltf, Primitive};

/// The cliff type of the cut sides.
const EARTH: u8 = 3;

fn layer(tileset: &Tileset, cliff_type: u8) -> Option<&CliffLayer> {
    tileset.cliffs.get(usize::from(cliff_type)).or(tileset.cliffs.first())
}

/// By cliff type. Each triangle takes its texture along the axis that it faces most, so that nothing stretches it.
pub(super) fn of(mesh: &Mesh<GroundDetail>, tileset: &Tileset, layout: &Layout) -> BTreeMap<u8, Primitive> {
    let (mut walls, mut places) = (BTreeMap::<u8, Primitive>::new(), HashMap::new());
    let base = layout.height_of(layout.base_level).to_f32();
    for indices in mesh.indices.chunks(3) {
        let cliff_type = indices.iter().find_map(|&index| match mesh.details[index as usize] {
            GroundDetail::Top { .. } => None,
            GroundDetail::Wall { cliff_type, .. } => Some(cliff_type),
            _ => Some(EARTH),
        });
        let Some(cliff_type) = cliff_type else { continue };
        let metres = layer(tileset, cliff_type).map_or(8.0, |layer| layer.look.scale.to_f32().max(0.01));
        // By the smooth normals, or neighbouring triangles of rough rock would keep changing axis.
        let facing = indices.iter().map(|&index| Vec3::from(mesh.normals[index as usize])).sum::<Vec3>();
        let axis = (facing.abs() * Vec3::new(1.0, 0.7, 1.0)).max_position();
        let [across, down] = [[Vec3::Z, Vec3::NEG_Y], [Vec3::X, Vec3::Z], [Vec3::X, Vec3::NEG_Y]][axis];
        let wall = walls.entry(cliff_type).or_default();
        for &index in indices {
            let place = *places.entry((index, cliff_type, axis)).or_insert_with(|| {
                let position = Vec3::from(mesh.positions[index as usize]);
                let normal = Vec3::from(mesh.normals[index as usize]).normalize_or(Vec3::Y);
                let tangent =
                    across.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector());
                wall.positions.push(position.into());
                wall.normals.push(normal.into());
                wall.colors.push(shade(mesh.details[index as usize], position.y - base).into());
                if tileset.style != Style::Facets {
                    // glTF's bitangent points up the picture.
                    wall.tangents.push(tangent.extend(-normal.cross(tangent).dot(down).signum()).into());
                    wall.uvs.push([across, down].map(|along| position.dot(along) / metres));
                }
                wall.positions.len() as u32 - 1
            });
            wall.indices.push(place);
        }
    }
    walls
}

/// Crevices and feet are dark, as the renderer has them.
fn shade(detail: GroundDetail, above_base: f32) -> Vec3 {
    match detail {
        GroundDetail::Top { .. } => Vec3::ONE,
        GroundDetail::Wall { above_foot, hollow, .. } => {
            Vec3::ONE.lerp(Vec3::new(0.45, 0.48, 0.58), hollow * hollow)
                * (0.6 + 0.4 * smoothstep(-0.2, 1.6, above_foot))
        }
        _ => Vec3::new(0.95, 0.85, 0.75) * (0.4 + 0.55 * smoothstep(-7.0, 1.0, above_base)),
    }
}

pub(super) fn add_material(
    gltf: &mut Gltf,
    library: &Library,
    tileset: &Tileset,
    cliff_type: u8,
) -> Result<usize, Cause> {
    let layer = layer(tileset, cliff_type).cloned().unwrap_or_default();
    let name = format!("Cliff_{}", layer.name);
    let (mut material, color) = if tileset.style == Style::Facets {
        (matte(&name, None), layer.color)
    } else {
        let textures = library.material(&layer.look, layer.color);
        let mut add = |name: &str, texture: &Texture, pixel: fn(&[u8; 4]) -> [u8; 3]| {
            let pixels: Vec<_> =
                texture.pixels.iter().take(texture.side.pow(2) as usize).map(pixel).collect();
            jpeg(&pixels, [texture.side; 2]).map(|file| add_texture(gltf, name, file, Wrap::Repeat))
        };
        let mut material =
            matte(&name, Some(add(&name, &textures.color, |&[red, green, blue, _]| [red, green, blue])?));
        material["normalTexture"] = add(&format!("{name}_normal"), &textures.normal, gltf_normal)?;
        (material, layer.look.tint)
    };
    material["pbrMetallicRoughness"]["baseColorFactor"] = json!(linear(color).extend(1.0).to_array());
    Ok(gltf.add("materials", &material))
}

/// Ours has two parts, with green down the picture. glTF's has three, with green up.
fn gltf_normal(&[red, green, ..]: &[u8; 4]) -> [u8; 3] {
    let [x, y] = [red, 255 - green].map(|part| f32::from(part) / 127.5 - 1.0);
    [red, 255 - green, ((1.0 - x * x - y * y).max(0.0).sqrt() * 127.5 + 127.5) as u8]
}
