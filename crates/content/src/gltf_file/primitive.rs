//! One primitive of a glTF mesh, with its material.

use glam::{Affine2, Mat3, Mat4, Vec2, Vec3};
use gltf::json::material::AlphaMode;
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::texture::MagFilter;
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use highground_mesh::Mesh;

use super::GltfFile;
use crate::pictures::Sampling;
use crate::{Matter, ModelDetail, Problem};

/// Keeps all later arithmetic finite.
const MAX_COORDINATE: f32 = 1e7;

/// Triangles with one material. Its base colour and texture transform are in their vertices.
pub(crate) struct Primitive {
    pub(crate) mesh: Mesh<ModelDetail>,
    pub(crate) paint: Option<Paint>,
}

/// A base colour texture.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Paint {
    pub(crate) image: Index<json::Image>,
    pub(crate) sampling: Sampling,
}

impl GltfFile<'_> {
    /// Its vertices and its corners; none for points and lines.
    pub(super) fn counts(&self, primitive: &json::mesh::Primitive) -> Result<[u64; 2], Problem> {
        let is_solid =
            matches!(primitive.mode, Valid(Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan));
        let Some(&positions) = primitive.attributes.get(&Valid(Semantic::Positions)).filter(|_| is_solid)
        else {
            return Ok([0; 2]);
        };
        Ok([self.count(positions)?, self.count(primitive.indices.unwrap_or(positions))?])
    }

    pub(super) fn primitive(
        &self,
        primitive: &json::mesh::Primitive,
        to_scene: Mat4,
    ) -> Result<Option<Primitive>, Problem> {
        let [count, corners] = self.counts(primitive)?;
        // Exporters hide a node by scaling it to nothing.
        let linear = Mat3::from_mat4(to_scene);
        if corners < 3 || linear == Mat3::ZERO {
            return Ok(None);
        }
        let attribute = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
        let vectors =
            |semantic| attribute(semantic).map_or(Ok(Vec::new()), |index| self.elements::<3>(index, count));
        let (positions, normals, colors) =
            (vectors(Semantic::Positions)?, vectors(Semantic::Normals)?, vectors(Semantic::Colors(0))?);
        let plain = json::Material::default();
        let material = primitive.material.map_or(Ok(&plain), |index| self.get("material", index))?;
        let base = &material.pbr_metallic_roughness;
        let (set, to_texture) =
            base.base_color_texture.as_ref().map_or((0, Affine2::IDENTITY), texture_space);
        let uvs = attribute(Semantic::TexCoords(set))
            .map_or(Ok(Vec::new()), |index| self.elements::<2>(index, count))?;
        let emitted = Vec3::from(material.emissive_factor.0);
        let glows = material.emissive_texture.is_none() && emitted.max_element() >= 0.5;
        let factor = if glows { emitted } else { Vec3::from_slice(&base.base_color_factor.0) };

        let (mut mesh, turn) = (Mesh::default(), linear.inverse().transpose());
        for (index, &position) in positions.iter().enumerate() {
            let position = to_scene.transform_point3(position.into());
            let uv = to_texture.transform_point2(uvs.get(index).map_or(Vec2::ZERO, |&uv| uv.into()));
            if !position.abs().cmple(Vec3::splat(MAX_COORDINATE)).all() || !uv.is_finite() {
                return Err(self.problem(format!("a vertex lies more than {MAX_COORDINATE} units away")));
            }
            let normal = normals
                .get(index)
                .map_or(Vec3::ZERO, |&normal| (turn * Vec3::from(normal)).normalize_or_zero());
            let color = factor * colors.get(index).map_or(Vec3::ONE, |&color| color.into());
            let (color, matter) =
                (color.max(Vec3::ZERO).min(Vec3::ONE), if glows { Matter::Glow } else { Matter::Solid });
            mesh.add_vertex(
                position,
                normal,
                ModelDetail { uv: uv.into(), color: color.into(), sway: 0.0, matter },
            );
        }
        let order: Vec<u32> = match primitive.indices {
            Some(index) => self.elements(index, corners)?.into_iter().map(|[corner]| corner as u32).collect(),
            None => (0..count as u32).collect(),
        };
        if let Some(stray) = order.iter().find(|&&corner| u64::from(corner) >= count) {
            return Err(self.problem(format!("a triangle uses vertex {stray} of a mesh that has {count}")));
        }
        let is_mirrored = linear.determinant() < 0.0;
        for [a, b, c] in triangles(&order, primitive.mode.unwrap()) {
            add_triangle(&mut mesh, if is_mirrored { [a, c, b] } else { [a, b, c] });
        }
        Ok(Some(Primitive { mesh, paint: self.paint(material)? }))
    }

    fn paint(&self, material: &json::Material) -> Result<Option<Paint>, Problem> {
        let base = &material.pbr_metallic_roughness;
        let Some(info) = &base.base_color_texture else { return Ok(None) };
        let texture = self.get("texture", info.index)?;
        let sampler = texture.sampler.map(|index| self.get("sampler", index)).transpose()?;
        let cutoff = match material.alpha_mode {
            Valid(AlphaMode::Mask) => {
                material.alpha_cutoff.unwrap_or_default().0 / base.base_color_factor.0[3]
            }
            Valid(AlphaMode::Blend) => 0.5,
            _ => 0.0,
        };
        let is_pixel_art =
            sampler.is_some_and(|sampler| sampler.mag_filter == Some(Valid(MagFilter::Nearest)));
        Ok(Some(Paint {
            image: texture.source,
            sampling: Sampling { cutoff: (cutoff * 255.0).ceil() as u8, is_pixel_art },
        }))
    }
}

/// Which coordinates a texture is read by, and what is done to them first.
fn texture_space(info: &json::texture::Info) -> (u32, Affine2) {
    match info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref()) {
        Some(by) => (
            by.tex_coord.unwrap_or(info.tex_coord),
            Affine2::from_scale_angle_translation(by.scale.0.into(), -by.rotation.0, by.offset.0.into()),
        ),
        None => (info.tex_coord, Affine2::IDENTITY),
    }
}

fn triangles(order: &[u32], mode: Mode) -> Vec<[u32; 3]> {
    let starts = 0..order.len().saturating_sub(2);
    match mode {
        Mode::TriangleStrip => {
            starts.map(|at| [order[at], order[at + 1 + at % 2], order[at + 2 - at % 2]]).collect()
        }
        Mode::TriangleFan => starts.map(|at| [order[0], order[at + 1], order[at + 2]]).collect(),
        _ => order.as_chunks().0.to_vec(),
    }
}

/// Leaves out a triangle with no area. A corner with no normal is copied and given the triangle's.
fn add_triangle(mesh: &mut Mesh<ModelDetail>, corners: [u32; 3]) {
    let [a, b, c] = corners.map(|corner| Vec3::from(mesh.positions[corner as usize]));
    let Some(facing) = (b - a).cross(c - a).try_normalize() else { return };
    for (corner, position) in corners.into_iter().zip([a, b, c]) {
        let corner = match mesh.normals[corner as usize] {
            [0.0, 0.0, 0.0] => mesh.add_vertex(position, facing, mesh.details[corner as usize]),
            _ => corner,
        };
        mesh.indices.push(corner);
    }
}
