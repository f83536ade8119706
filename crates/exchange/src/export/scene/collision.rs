//! The ground as plain triangles for physics, in a material that draws nothing.

use highground_map::Map;
use highground_mesh::{ChunkCollider, ChunkSize, Collision};
use serde_json::json;

use super::chunk_name;
use crate::error::Cause;
use crate::export::gltf::{Gltf, Primitive};

/// Metres that it lies below the ground. A ray tracer that meets both at one place skips the ground too.
const SINK: f64 = 0.005;

pub(super) fn add(gltf: &mut Gltf, map: &Map) -> Result<Vec<usize>, Cause> {
    let clear = json!({"baseColorFactor": [1.0, 1.0, 1.0, 0.0], "metallicFactor": 0.0});
    let material = gltf
        .add("materials", &json!({"name": "Collision", "alphaMode": "MASK", "pbrMetallicRoughness": clear}));
    let mut nodes = Vec::new();
    for (chunk, collider) in Collision::new(map, ChunkSize::Usual).iter() {
        let name = chunk_name("Collision", map, chunk);
        let mesh = gltf.add_mesh(&name, [(&triangles(collider), material)]);
        // Godot makes a static body, and no picture, of a node whose name ends so.
        let node = json!({"name": name + "-colonly", "mesh": mesh, "translation": [0.0, -SINK, 0.0]});
        nodes.extend(mesh.map(|_| gltf.add("nodes", &node)));
        gltf.check_size()?;
    }
    Ok(nodes)
}

fn triangles(collider: &ChunkCollider) -> Primitive {
    let (field, first) = (&collider.height_field, collider.positions.len());
    let (mut positions, mut indices) = (collider.positions.clone(), collider.indices.as_flattened().to_vec());
    positions.extend(field.heights.iter().enumerate().map(|(index, &height)| {
        let [x, z] = [index % field.columns, index / field.columns].map(|steps| steps as f32 * field.spacing);
        [field.origin.x + x, height, field.origin.y + z]
    }));
    for cell in (0..field.is_left_out.len()).filter(|&cell| !field.is_left_out[cell]) {
        let (corner, row) = (first + cell + cell / (field.columns - 1), field.columns);
        indices.extend([0, row, row + 1, 0, row + 1, 1].map(|step| (corner + step) as u32));
    }
    Primitive { positions, indices, ..Primitive::default() }
}
