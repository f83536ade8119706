//! Paints cool shade into the vertex colours of solid things, wherever little of the sky is in sight.

use glam::{IVec3, Vec3, vec3};
use highground_mesh::Mesh;

use super::samples::{bounds, spread};
use super::{toward, up};
use crate::models::chance::GOLDEN_ANGLE;
use crate::{Matter, ModelDetail};

/// Voxels along each side of the grid.
const SIDE: i32 = 48;
const RAYS: usize = 8;
/// What colours are multiplied by in the deepest corner.
const SHADE: Vec3 = vec3(0.36, 0.39, 0.5);

/// Foliage has shading of its own and casts none, as it may fall.
pub(super) fn darken(mesh: &mut Mesh<ModelDetail>, ground: f32) {
    let is_solid = |detail: &ModelDetail| matches!(detail.matter, Matter::Solid | Matter::Bark);
    let [low, high] = bounds(mesh.positions.iter().map(|&at| at.into()));
    let voxel = (high - low).max_element() / (SIDE - 2) as f32;
    let index = |at: Vec3| {
        let cell = ((at - low) / voxel + 1.0).as_ivec3();
        (cell.min_element() >= 0 && cell.max_element() < SIDE)
            .then(|| cell.dot(IVec3::new(1, SIDE, SIDE * SIDE)) as usize)
    };
    let mut is_filled = vec![false; SIDE.pow(3) as usize];
    for (corners, first) in mesh.triangles().zip(mesh.indices.iter().step_by(3)) {
        if is_solid(&mesh.details[*first as usize]) {
            let points = spread(corners, voxel * 0.8)
                .map(|of| corners[0] * of.x + corners[1] * of.y + corners[2] * of.z);
            points.filter_map(index).for_each(|index| is_filled[index] = true);
        }
    }
    let rays: [Vec3; RAYS] =
        std::array::from_fn(|ray| toward(ray as f32 * GOLDEN_ANGLE) * 0.7 + up(0.7 - ray as f32 * 0.12));
    let damp_height = ((high.y - ground) * 0.3).clamp(0.05, 0.7);
    for ((&at, &normal), detail) in mesh.positions.iter().zip(&mesh.normals).zip(&mut mesh.details) {
        if is_solid(detail) {
            let (at, normal) = (Vec3::from(at), Vec3::from(normal));
            let is_blocked = |ray: &&Vec3| {
                let (start, stride) = (at + normal * voxel * 1.6, (normal + **ray).normalize() * voxel);
                (1..11).filter_map(|step| index(start + stride * step as f32)).any(|index| is_filled[index])
            };
            let open = 1.0 - rays.iter().filter(is_blocked).count() as f32 / RAYS as f32;
            let dry = 0.5 + 0.5 * ((at.y - ground) / damp_height).clamp(0.0, 1.0);
            detail.color = (Vec3::from(detail.color) * SHADE.lerp(Vec3::ONE, open * dry)).into();
        }
    }
}
