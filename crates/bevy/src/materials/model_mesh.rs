//! Models as compact Bevy meshes, one at a time or many merged, as `model_vertex.wgsl` reads them.

use bevy::asset::RenderAssetUsages;
use bevy::camera::primitives::Aabb;
use bevy::math::Affine3A;
use bevy::mesh::{
    Indices, MeshVertexAttribute, PrimitiveTopology, VertexAttributeDescriptor, VertexAttributeValues,
    VertexFormat,
};
use bevy::prelude::*;
use highground_content::{Matter, ModelDetail};

const NORMAL: MeshVertexAttribute =
    MeshVertexAttribute::new("NormalAndMatter", 0x4847_0001, VertexFormat::Snorm8x4);
const UV: MeshVertexAttribute = MeshVertexAttribute::new("SkinUv", 0x4847_0002, VertexFormat::Float32x2);
const COLOR: MeshVertexAttribute =
    MeshVertexAttribute::new("ColorAndSway", 0x4847_0003, VertexFormat::Unorm8x4);
const ROOT: MeshVertexAttribute =
    MeshVertexAttribute::new("RootAndRank", 0x4847_0004, VertexFormat::Snorm8x4);

/// Metres that the wind may carry a vertex beyond the mesh's bounds.
const SWAY_ROOM: f32 = 0.5;

#[derive(Default)]
pub(crate) struct ModelMesh {
    positions: Vec<[f32; 3]>,
    normals: Vec<[i8; 4]>,
    uvs: Vec<[f32; 2]>,
    colors: Vec<[u8; 4]>,
    roots: Vec<[i8; 4]>,
    indices: Vec<u32>,
}

/// How one copy of a model goes into a [`ModelMesh`].
#[derive(Clone, Copy)]
pub(crate) struct Placing {
    pub(crate) transform: Affine3A,
    /// A linear colour for its foliage, and one for what is solid.
    pub(crate) tints: [Vec3; 2],
    /// From 0 to 1.
    pub(crate) rank: f32,
}

impl Placing {
    pub(crate) const AS_IT_IS: Self =
        Self { transform: Affine3A::IDENTITY, tints: [Vec3::ONE; 2], rank: 0.0 };
}

impl ModelMesh {
    pub(super) fn attributes() -> [VertexAttributeDescriptor; 5] {
        let attributes = [Mesh::ATTRIBUTE_POSITION, NORMAL, UV, COLOR, ROOT];
        std::array::from_fn(|location| attributes[location].at_shader_location(location as u32))
    }

    pub(crate) fn add(&mut self, mesh: &highground::mesh::Mesh<ModelDetail>, placing: Placing) {
        let (first, Placing { transform, tints: [foliage, solid], rank }) =
            (self.positions.len() as u32, placing);
        // A model that is widened faces up the more.
        let for_normals = transform.matrix3.inverse().transpose();
        let signed = |parts: Vec4| (parts * 127.0).round().to_array().map(|part| part as i8);
        for ((&position, &normal), detail) in mesh.positions.iter().zip(&mesh.normals).zip(&mesh.details) {
            let (matter, tint) = match detail.matter {
                Matter::Bark => (1.0, Vec3::ONE),
                Matter::Evergreen => (2.0, foliage),
                Matter::Leaves => (3.0, foliage),
                Matter::Glow => (4.0, solid),
                _ => (0.0, solid),
            };
            let from_root = transform.transform_vector3(position.into());
            let normal = for_normals.mul_vec3(normal.into()).normalize_or(Vec3::Y);
            let color = (Vec3::from(detail.color) * tint / 2.0).map(f32::sqrt).extend(detail.sway);
            self.positions.push((from_root + Vec3::from(transform.translation)).into());
            self.normals.push(signed(normal.extend(matter / 127.0)));
            self.uvs.push(detail.uv);
            self.colors.push((color * 255.0 + 0.5).to_array().map(|part| part as u8));
            self.roots.push(signed((from_root / -4.0).extend(rank)));
        }
        self.indices.extend(mesh.indices.iter().map(|index| first + index));
    }

    /// With its bounds; None if it is empty.
    pub(crate) fn finish(self) -> Option<(Mesh, Aabb)> {
        let mut bounds = Aabb::enclosing(self.positions.iter().map(|&at| Vec3::from(at)))
            .filter(|_| !self.indices.is_empty())?;
        bounds.half_extents += SWAY_ROOM;
        let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(NORMAL, VertexAttributeValues::Snorm8x4(self.normals))
            .with_inserted_attribute(UV, self.uvs)
            .with_inserted_attribute(COLOR, VertexAttributeValues::Unorm8x4(self.colors))
            .with_inserted_attribute(ROOT, VertexAttributeValues::Snorm8x4(self.roots))
            .with_inserted_indices(Indices::U32(self.indices));
        Some((mesh, bounds))
    }
}
