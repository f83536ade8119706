//! The grass and flowers of a patch, merged.

use std::collections::HashMap;

use bevy::math::Affine3A;
use bevy::prelude::*;
use highground::map::{Map, Texel, Weights};
use highground::mesh::{Chunk, scatter};
use highground::nav::Pathing;

use super::{Batch, Batches};
use crate::look::Workshop;
use crate::materials::Placing;

/// Blades keep their own colour on ground of this one.
const USUAL_GROUND: Vec3 = Vec3::new(0.12, 0.26, 0.04);

pub(crate) fn grass(pathing: &Pathing, workshop: &Workshop, patch: Chunk) -> Vec<Batch> {
    let (map, share) = (pathing.map(), workshop.quality.allowance().grass_share);
    let (mut batches, mut models) = (Batches::default(), HashMap::new());
    for tuft in scatter(map, pathing.pack(), patch).into_iter().filter(|tuft| tuft.rank < share) {
        let model = models.entry(tuft.prototype).or_insert_with(|| workshop.library.model(tuft.prototype, 0));
        let transform = Affine3A::from_scale_rotation_translation(
            Vec3::splat(tuft.scale),
            Quat::from_rotation_y(tuft.yaw),
            tuft.position,
        );
        let toward_ground = (ground_color(map, workshop, tuft.position.xz()) / USUAL_GROUND).powf(0.55);
        let blades =
            toward_ground.clamp(Vec3::splat(0.6), Vec3::new(2.2, 1.1, 2.2)) * (0.88 + 0.04 * tuft.yaw);
        let placing = Placing { transform, tints: [blades, Vec3::ONE], rank: tuft.rank / share };
        model.near.iter().for_each(|part| batches.with_texture(&part.texture).add(&part.mesh, placing));
    }
    batches.finish()
}

fn ground_color(map: &Map, workshop: &Workshop, at: Vec2) -> Vec3 {
    let texel = (at / map.layout().cell_size.to_f32() * f32::from(map.layout().weight_resolution)).as_ivec2();
    let weights = map.surface().weights(Texel { x: texel.x, z: texel.y });
    let amounts = weights.map_or([0; Weights::LAYERS], Weights::amounts).into_iter().enumerate();
    amounts
        .filter(|&(_, amount)| amount > 0)
        .map(|(layer, amount)| workshop.layers.color(layer) * f32::from(amount) / 255.0)
        .sum()
}
