//! Models of grass and flowers: one tuft each, of a few triangles.

use glam::{Vec3, vec3};

use super::Model;
use super::parts::{linear, on_circle};

/// One tuft of the built-in grass or flower with this id.
pub(super) fn detail_model(id: &str) -> Option<Model> {
    let mut model = Model::default();
    let root = vec3(58.0, 96.0, 34.0);
    match id {
        "tall-grass" => {
            for blade in 0..4u8 {
                let (outward, height) =
                    (on_circle(f32::from(blade) * 2.4, 1.0), 0.55 + 0.1 * f32::from(blade));
                let (foot, across) = (outward * 0.08, outward.cross(Vec3::Y) * 0.07);
                let tip = (outward * 0.32 + Vec3::Y * height, vec3(170.0, 190.0, 88.0));
                triangle(&mut model, [(foot - across, root), (foot + across, root), tip]);
            }
        }
        "clover" => rosette(&mut model, Vec3::Y * 0.07, 0.24, [root, vec3(84.0, 158.0, 86.0)]),
        "poppy" => {
            let head = vec3(0.08, 0.45, 0.0);
            triangle(&mut model, [(Vec3::X * -0.04, root), (Vec3::X * 0.04, root), (head, root)]);
            rosette(&mut model, head, 0.12, [vec3(120.0, 20.0, 20.0), vec3(236.0, 52.0, 36.0)]);
        }
        _ => return None,
    }
    Some(model)
}

/// Three leaves or petals around a centre.
fn rosette(model: &mut Model, center: Vec3, radius: f32, [inner, outer]: [Vec3; 2]) {
    for leaf in [0.0, 2.1, 4.2] {
        let rim = |turn: f32| (center + on_circle(leaf + turn, radius) + Vec3::Y * 0.04, outer);
        triangle(model, [(center, inner), rim(-0.8), rim(0.8)]);
    }
}

/// Lit like the ground that it grows from.
fn triangle(model: &mut Model, corners: [(Vec3, Vec3); 3]) {
    let corners = corners.map(|(at, color)| model.add_vertex(at, Vec3::Y, linear(color)));
    model.indices.extend(corners);
}
