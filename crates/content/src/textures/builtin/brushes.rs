//! The marks that materials are painted with. Lengths are in pixels.

use glam::{Vec2, Vec3};

use super::color::{Ramp, lit};
use crate::textures::dice::Dice;
use crate::textures::field::{Field, WIDTH, ease};
use crate::textures::noise::warp;
use crate::textures::sheet::{Paint, Sheet};

/// A curved mark that ends in a point.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) root: Vec2,
    /// From the root to where the tip would be with no bend.
    pub(super) reach: Vec2,
    /// How far it spreads each way at its widest.
    pub(super) width: f32,
    /// How far the tip swings aside, as a share of the length.
    pub(super) bend: f32,
}

impl Sheet {
    /// An ellipse. `paint` is given a place in the unit disc, with X along `direction`.
    pub(super) fn dab(
        &mut self,
        center: Vec2,
        direction: Vec2,
        radii: Vec2,
        paint: impl Fn(Vec2, &mut Paint),
    ) {
        let extent = Vec2::new((direction * radii).length(), (direction.perp() * radii).length());
        let (along, across) = (direction / radii.x, direction.perp() / radii.y);
        self.repaint_box(center - extent, center + extent, |at, under| {
            let local = Vec2::new((at - center).dot(along), (at - center).dot(across));
            if local.length_squared() < 1.0 {
                paint(local, under);
            }
        });
    }

    /// A round spot of colour that stands `rise` above what lies at its centre.
    pub(super) fn spot(&mut self, center: Vec2, radius: f32, color: Vec3, rise: f32) {
        let height = self.at(center).height + rise;
        self.dab(center, Vec2::X, Vec2::splat(radius + 0.5), |local, under| {
            under.cover(color, height, ((1.0 - local.length()) * (radius + 0.5)).min(1.0));
        });
    }

    /// A soft patch of light, or of shade where `light` is below 0.
    pub(super) fn glaze(&mut self, center: Vec2, radii: Vec2, light: f32) {
        self.dab(center, Vec2::X, radii, |local, under| {
            under.color = lit(under.color, light * ease(1.0, 0.0, local.length_squared()));
        });
    }

    /// `paint` is given a place (X from 0 at the root to 1, Y from -1 to 1 across) and how much it is covered.
    pub(super) fn stroke(&mut self, stroke: Stroke, paint: impl Fn(Vec2, f32, &mut Paint)) {
        let Stroke { root, reach, width, bend } = stroke;
        let (length, direction) = (reach.length(), reach.normalize());
        let (middle, tip) = (root + reach / 2.0, root + reach + reach.perp() * bend);
        let (low, high) = (root.min(middle).min(tip) - width, root.max(middle).max(tip) + width);
        let onward = direction / length;
        self.repaint_box(low, high, |at, under| {
            let along = (at - root).dot(onward);
            let aside = direction.perp_dot(at - root) - bend * length * along * along;
            let spread = width * 3.1 * along * (1.0 - along) * (1.5 - 0.6 * along);
            if spread > 0.0 && along < 1.0 && aside.abs() < spread + 0.5 {
                let cover = (spread + 0.5 - aside.abs()).min(2.0 * spread).min(1.0);
                paint(Vec2::new(along, aside / (spread + 0.5)), cover, under);
            }
        });
    }

    /// A line that wanders in straight runs and thins to both ends. `paint` is given how far a place lies
    /// inside it, and its width there.
    pub(super) fn trail(
        &mut self,
        dice: &mut Dice,
        [mut from, reach]: [Vec2; 2],
        width: f32,
        paint: impl Fn(f32, f32, &mut Paint),
    ) {
        let runs = (reach.length() / 11.0).ceil();
        for run in 0..runs as i32 {
            let step = Vec2::from_angle(dice.within(0.7)).rotate(reach / runs) * dice.between(0.6, 1.4);
            let to = from + step;
            self.repaint_box(from.min(to) - width - 1.0, from.max(to) + width + 1.0, |at, under| {
                let along = ((at - from).dot(step) / step.length_squared()).clamp(0.0, 1.0);
                let part = (run as f32 + along) / runs;
                let spread = width * (4.0 * part * (1.0 - part)).max(0.0).sqrt();
                let inside = spread + 0.4 - at.distance(from + step * along);
                if inside > 0.0 {
                    paint(inside, spread + 0.4, under);
                }
            });
            from = to;
        }
    }

    /// A winding root that thins to its tip and forks. It lies on `bed`.
    pub(super) fn tendril(
        &mut self,
        dice: &mut Dice,
        [mut at, reach]: [Vec2; 2],
        width: f32,
        bark: Ramp,
        bed: &Field,
    ) {
        let (steps, phase, rate) = (reach.length(), dice.within(3.0), dice.between(0.05, 0.1));
        for step in (0..steps as i32).map(|step| step as f32) {
            let sway = 0.45 * (phase + 0.6 * rate * step).sin() + 0.3 * (2.3 * rate * step).sin().signum();
            let heading = Vec2::from_angle(sway).rotate(reach / steps);
            let radius = 0.9 + width * (1.0 - step / steps);
            // It comes up out of the ground, so it has no blunt end.
            let emerged = ease(0.0, 22.0, step);
            let foot = bed.at(at) + 1.0 - (radius + 2.0) * (1.0 - emerged);
            self.dab(at, Vec2::X, Vec2::splat(radius), |local, under| {
                let dome = (1.0 - local.length_squared()).sqrt();
                under.stack(
                    bark.at(dome - 0.7 - 0.5 * (local.x + local.y)),
                    foot + 0.8 * dome * radius,
                    0.5 * emerged,
                );
            });
            if radius > 2.4 && dice.chance(0.028) {
                let fork = Vec2::from_angle(dice.pick(&[-0.7, 0.7])).rotate(heading) * 0.6 * (steps - step);
                self.tendril(dice, [at, fork], 0.6 * (radius - 0.9), bark, bed);
            }
            at += heading;
        }
    }

    /// A dark groove.
    pub(super) fn crack(&mut self, dice: &mut Dice, line: [Vec2; 2], width: f32) {
        self.trail(dice, line, width, |inside, _, under| {
            under.color = lit(under.color, -0.1 * inside.min(1.5));
            under.height -= 1.1 * inside;
        });
    }

    /// Goes over everything in flat strokes of the colour beneath, which turns gradients into brush marks and
    /// spares sharp edges. They lie roughly at `angle`, and differ in light by up to `variety`.
    pub(super) fn brushwork(&mut self, dice: &mut Dice, angle: f32, length: f32, variety: f32) {
        let flow = dice.seed();
        for _ in 0..(380_000.0 / (length * length)) as usize {
            let center = dice.place();
            let direction =
                Vec2::from_angle(angle + 1.5 * warp(flow, center / WIDTH, 4).x + dice.within(0.3));
            let radii = Vec2::new(dice.between(0.7, 1.4), dice.between(0.25, 0.5)) * length;
            let (sample, light) = (self.at(center).color, dice.within(variety));
            let color = lit(sample, light);
            self.dab(center, direction, radii, |local, under| {
                let likeness = (1.0 - under.color.distance_squared(sample) / 900.0).max(0.0);
                under.tint(color, 0.7 * likeness * (3.5 - 3.5 * local.length_squared()).min(1.0));
            });
        }
    }
}
