//! Trees, decor and resources: a node for each, and one mesh for all that look alike.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use highground_content::{Library, Model, ModelDetail, Part, Texture};
use highground_map::ObjectKind;
use highground_mesh::{Appearance, Mesh};
use highground_nav::Pathing;
use image::ExtendedColorType;
use serde_json::json;

use super::landmarks;
use super::materials::{Wrap, add_texture, matte};
use crate::error::Cause;
use crate::export::gltf::{Gltf, Primitive};
use crate::pictures::png;

/// The material of each texture, or of none.
#[derive(Default)]
struct Materials(Vec<(Option<Arc<Texture>>, usize)>);

/// The nodes of the trees, the decor and the markers that have a model.
pub(super) fn add(gltf: &mut Gltf, pathing: &Pathing, library: &Library) -> Result<[Vec<usize>; 3], Cause> {
    let (mut groups, mut meshes, mut materials) =
        (<[Vec<usize>; 3]>::default(), HashMap::new(), Materials::default());
    let mut objects: Vec<_> = pathing.map().objects().iter().collect();
    objects.sort_unstable_by_key(|(id, _)| *id);
    for (id, object) in objects {
        let Some(Appearance { prototype, variant, lean, .. }) = Appearance::of(pathing.pack(), id, object)
        else {
            continue;
        };
        let placement = pathing.placement(object) * Affine3A::from_rotation_x(lean);
        let mut add_mesh = |gltf: &mut Gltf, shape| {
            materials.add_mesh(
                gltf,
                &format!("{prototype}_{variant}"),
                &library.model(prototype, variant),
                shape,
            )
        };
        let mut node = landmarks::node(id, object);
        node["translation"] = json!(placement.translation.to_array());
        // A bridge between banks of two heights is sheared, which no node can be.
        let mesh = if placement.y_axis.normalize().dot(placement.z_axis.normalize()).abs() > 0.001 {
            add_mesh(gltf, Affine3A { translation: Vec3::ZERO.into(), ..placement })?
        } else {
            let (scale, rotation, _) = placement.to_scale_rotation_translation();
            (node["rotation"], node["scale"]) =
                (json!(rotation.normalize().to_array()), json!(scale.to_array()));
            let known = meshes.get(&(prototype, variant)).copied();
            let mesh = known.map_or_else(|| add_mesh(gltf, Affine3A::IDENTITY), Ok)?;
            *meshes.entry((prototype, variant)).or_insert(mesh)
        };
        mesh.inspect(|mesh| node["mesh"] = json!(mesh));
        let group = match object.kind {
            ObjectKind::Tree(_) => 0,
            ObjectKind::Decor(_) => 1,
            _ => 2,
        };
        groups[group].push(gltf.add("nodes", &node));
    }
    Ok(groups)
}

impl Materials {
    fn add_mesh(
        &mut self,
        gltf: &mut Gltf,
        name: &str,
        model: &Model,
        shape: Affine3A,
    ) -> Result<Option<usize>, Cause> {
        let mut primitives = Vec::new();
        for part in &model.near {
            primitives.push((primitive(part, shape), self.of(gltf, part.texture.as_ref())?));
        }
        Ok(gltf.add_mesh(name, primitives.iter().map(|(primitive, material)| (primitive, *material))))
    }

    fn of(&mut self, gltf: &mut Gltf, texture: Option<&Arc<Texture>>) -> Result<usize, Cause> {
        let address = |texture: Option<&Arc<Texture>>| texture.map(Arc::as_ptr);
        if let Some((_, material)) =
            self.0.iter().find(|(known, _)| address(known.as_ref()) == address(texture))
        {
            return Ok(*material);
        }
        let name = format!("Models_{}", self.0.len() + 1);
        let file = texture.map(|texture| {
            let largest = &texture.pixels[..texture.side.pow(2) as usize];
            png(largest.as_flattened(), [texture.side; 2], ExtendedColorType::Rgba8)
        });
        let mut material =
            matte(&name, file.transpose()?.map(|file| add_texture(gltf, &name, file, Wrap::Repeat)));
        (material["alphaMode"], material["doubleSided"]) = (json!("MASK"), json!(true));
        let material = gltf.add("materials", &material);
        self.0.push((texture.cloned(), material));
        Ok(material)
    }
}

fn primitive(Part { mesh, texture, .. }: &Part, shape: Affine3A) -> Primitive {
    let for_normals = shape.matrix3.inverse().transpose();
    Primitive {
        positions: mesh.positions.iter().map(|&at| shape.transform_point3(at.into()).into()).collect(),
        normals: mesh.normals.iter().map(|&normal| (for_normals * Vec3::from(normal)).into()).collect(),
        uvs: mesh.details.iter().filter(|_| texture.is_some()).map(|detail| detail.uv).collect(),
        colors: mesh.details.iter().map(|detail| detail.color).collect(),
        indices: wound_by_normals(mesh),
        ..Primitive::default()
    }
}

/// Our leaves have one normal for both sides, however they are wound. glTF turns the normal over on the back, so
/// the front must be the side that it points from, or they come out black.
fn wound_by_normals(mesh: &Mesh<ModelDetail>) -> Vec<u32> {
    let wound = |([a, b, c], &[first, second, third]): ([Vec3; 3], &[u32; 3])| {
        let normal: Vec3 =
            [first, second, third].map(|index| Vec3::from(mesh.normals[index as usize])).iter().sum();
        if (b - a).cross(c - a).dot(normal) < 0.0 { [first, third, second] } else { [first, second, third] }
    };
    mesh.triangles().zip(mesh.indices.as_chunks().0).flat_map(wound).collect()
}
