//! What a user's model does not say itself: how it sways, what it is made of, and how it looks from afar.

mod clustering;

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};
use highground_map::pack::PrototypeKind;
use highground_mesh::Mesh;

use self::clustering::{Facet, simplified};
use crate::pictures::linear_color;
use crate::{Matter, Model, ModelDetail, Part, Texture};

const FAR_TRIANGLES: usize = 80;
/// A model with no more than the first is its own middle; another gets a quarter, up to the second.
const MIDDLE_TRIANGLES: [usize; 2] = [400, 2000];
const EVERGREENS: [&str; 8] = ["pine", "fir", "spruce", "conifer", "cedar", "cypress", "palm", "evergreen"];

/// The least and the greatest corner of a box around all triangles.
pub(crate) fn bounds(parts: &[Part]) -> [Vec3; 2] {
    let corners = parts.iter().flat_map(|part| part.mesh.triangles()).flatten();
    corners.fold([Vec3::MAX, Vec3::MIN], |[low, high], corner| [low.min(corner), high.max(corner)])
}

/// Three cards that cross, a metre tall and lit like the ground under them.
pub(crate) fn crossed_cards(texture: Arc<Texture>, width: f32) -> Part {
    // Half a pixel in, or the bottom of the picture would wrap round to the top.
    let (mut mesh, margin) = (Mesh::default(), 0.5 / texture.side as f32);
    for card in 0..3 {
        let along = Vec2::from_angle(card as f32 * std::f32::consts::FRAC_PI_3) * width;
        let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[u, up]: [f32; 2]| {
            let uv = [u, 1.0 - up].map(|part| part.clamp(margin, 1.0 - margin));
            let detail = ModelDetail { uv, color: [1.0; 3], sway: 0.0, matter: Matter::Solid };
            mesh.add_vertex(Vec3::new(along.x * (u - 0.5), up, along.y * (u - 0.5)), Vec3::Y, detail)
        });
        mesh.add_quad(corners);
    }
    Part { mesh, texture: Some(texture) }
}

/// A whole model from its nearest parts, which must have a triangle.
pub(crate) fn finished(parts: Vec<Part>, id: &str, kind: PrototypeKind) -> Model {
    let top = bounds(&parts)[1].y.max(1e-6);
    let bend = match kind {
        PrototypeKind::Tree => 0.02,
        PrototypeKind::Detail => 0.12,
        _ => 0.0,
    };
    let id = id.to_lowercase();
    let is_evergreen = EVERGREENS.iter().any(|word| id.contains(word));
    let (mut near, mut facets) = (Vec::new(), Vec::new());
    for Part { mesh: plain, texture } in parts {
        let is_cut_out = is_cut_out(texture.as_deref());
        // A vertex is copied for each matter that meets at it.
        let (mut mesh, mut copies) = (Mesh::default(), HashMap::new());
        let mut own = Vec::with_capacity(plain.indices.len() / 3);
        for (corners, positions) in plain.indices.as_chunks::<3>().0.iter().zip(plain.triangles()) {
            let details = corners.map(|corner| plain.details[corner as usize]);
            let seen = seen_color(details, texture.as_deref());
            let is_green = seen.y > seen.x * 1.05 && seen.y > seen.z * 1.05;
            let matter = match kind {
                _ if details[0].matter == Matter::Glow => Matter::Glow,
                PrototypeKind::Detail => Matter::Evergreen,
                // A solid crown stays, since there are no branches inside it.
                PrototypeKind::Tree if is_cut_out && !is_evergreen && (is_green || seen.w < 1.0) => {
                    Matter::Leaves
                }
                PrototypeKind::Tree if is_green || seen.w < 1.0 => Matter::Evergreen,
                PrototypeKind::Tree => Matter::Bark,
                _ if is_green && is_cut_out => Matter::Evergreen,
                _ => Matter::Solid,
            };
            for ((&corner, position), detail) in corners.iter().zip(positions).zip(details) {
                let copy = *copies.entry((corner, matter)).or_insert_with(|| {
                    let detail = ModelDetail { matter, sway: sway(position, top, bend), ..detail };
                    mesh.add_vertex(position, plain.normals[corner as usize].into(), detail)
                });
                mesh.indices.push(copy);
            }
            own.push(Facet {
                corners: positions,
                color: seen.truncate(),
                cover: seen.w,
                matter,
                is_sheet: is_cut_out,
            });
        }
        near.push(Part { mesh, texture });
        facets.append(&mut own);
    }
    let coarse = |facets: &[Facet], most| {
        let mut mesh = simplified(facets, most);
        mesh.details
            .iter_mut()
            .zip(&mesh.positions)
            .for_each(|(detail, &at)| detail.sway = sway(at.into(), top, bend));
        mesh
    };
    let far = if kind == PrototypeKind::Detail { Mesh::default() } else { coarse(&facets, FAR_TRIANGLES) };
    Model { middle: middle(&near, facets, coarse), near, far }
}

fn middle(
    near: &[Part],
    mut facets: Vec<Facet>,
    coarse: impl Fn(&[Facet], usize) -> Mesh<ModelDetail>,
) -> Vec<Part> {
    let ([least, most], mut parts) = (MIDDLE_TRIANGLES, Vec::new());
    // Leaves on cards lose their outline when merged, so they are kept unless there are very many.
    if facets.iter().filter(|facet| facet.is_sheet).count() <= most {
        facets.retain(|facet| !facet.is_sheet);
        parts.extend(near.iter().filter(|part| is_cut_out(part.texture.as_deref())).cloned());
    }
    if facets.len() <= least {
        return near.to_vec();
    }
    // Parts are drawn from both sides anyway.
    facets.iter_mut().for_each(|facet| facet.is_sheet = false);
    parts.push(Part { mesh: coarse(&facets, (facets.len() / 4).clamp(least, most)), texture: None });
    parts.retain(|part| !part.mesh.is_empty());
    if parts.is_empty() { near.to_vec() } else { parts }
}

fn sway(position: Vec3, top: f32, bend: f32) -> f32 {
    bend * top * (position.y / top).clamp(0.0, 1.0).powi(2)
}

fn is_cut_out(texture: Option<&Texture>) -> bool {
    texture.is_some_and(|texture| texture.pixels.iter().any(|pixel| pixel[3] < 128))
}

/// The linear colour of a triangle, and in `w` the share of it that is not cut out.
fn seen_color(corners: [ModelDetail; 3], texture: Option<&Texture>) -> Vec4 {
    const PLACES: [[f32; 3]; 7] = [
        [4., 4., 4.],
        [8., 2., 2.],
        [2., 8., 2.],
        [2., 2., 8.],
        [5.5, 5.5, 1.],
        [1., 5.5, 5.5],
        [5.5, 1., 5.5],
    ];
    let tint = corners.iter().map(|corner| Vec3::from(corner.color)).sum::<Vec3>() / 3.0;
    let Some(texture) = texture else { return tint.extend(1.0) };
    let pixels = PLACES.map(|weights| {
        let uv: Vec2 =
            corners.iter().zip(weights).map(|(corner, weight)| Vec2::from(corner.uv) * (weight / 12.0)).sum();
        let [x, y] = uv
            .to_array()
            .map(|part| ((part.rem_euclid(1.0) * texture.side as f32) as u32).min(texture.side - 1));
        texture.pixels[(y * texture.side + x) as usize]
    });
    let color: Vec3 = pixels.iter().map(|&[red, green, blue, _]| linear_color([red, green, blue])).sum();
    (tint * color).extend(pixels.iter().filter(|pixel| pixel[3] >= 128).count() as f32) / PLACES.len() as f32
}
