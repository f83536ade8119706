//! The light that is painted into a material, so that its forms read under any sun and in shadow.

use glam::{Vec2, Vec3, vec3};

use super::color::{Ramp, lit};
use crate::textures::dice::Dice;
use crate::textures::field::{Field, ease, soften};
use crate::textures::sheet::Sheet;

/// How strongly each kind of light is painted.
#[derive(Clone, Copy)]
pub(super) struct Light {
    /// Lightens what faces the top left, and shades what faces away.
    pub(super) planes: f32,
    /// Picks out sharp ridges and rims.
    pub(super) edges: f32,
    /// Shades whatever lies below its surroundings.
    pub(super) hollows: f32,
}

const TOWARDS_LIGHT: Vec3 = vec3(-0.5, -0.51, 0.7);

/// How much more light a slope catches than level ground.
pub(super) fn facing(slope: Vec2) -> f32 {
    (-slope).extend(1.0).normalize().dot(TOWARDS_LIGHT) - TOWARDS_LIGHT.z
}

impl Sheet {
    pub(super) fn light(&mut self, light: Light) {
        let heights = self.heights();
        let near = heights.blurred(2);
        let far = near.blurred(6);
        self.repaint(|at, paint| {
            let plane = facing(heights.slope(at));
            let edge = soften((paint.height - near.at(at)).max(0.0) * 1.6) * ease(-0.6, 0.1, plane);
            // Looking towards the light for what overshadows a place makes shadows fall away from it.
            let hollow = soften((far.at(at - Vec2::new(2.0, 3.0)) - paint.height).max(0.0) / 3.0);
            let plane = if plane < 0.0 { 0.6 * plane } else { plane };
            paint.color =
                lit(paint.color, light.planes * plane + light.edges * edge - light.hollows * hollow);
        });
    }

    /// Washes it warm in some places and cool in others, across the edges of its forms.
    pub(super) fn wash(&mut self, dice: &mut Dice, strength: f32) {
        let warmth = Field::clouds(dice, [6, 7], 3);
        self.repaint(|at, paint| paint.color *= 1.0 + vec3(1.0, 0.45, -0.6) * strength * warmth.at(at));
    }

    /// For a wall: shades what lies under an overhang, and lays moss, snow or dust on some of the ledges.
    pub(super) fn ledges(&mut self, dice: &mut Dice, matter: Ramp) {
        let (heights, patches) = (self.heights().blurred(1), Field::clouds(dice, [7, 9], 2));
        let tufts = Field::clouds(dice, [56, 48], 1);
        self.repaint(|at, paint| {
            let height = heights.at(at);
            let overhang =
                |up: f32| ease(0.3 * up, 0.9 * up, heights.at(at - Vec2::new(0.3, 1.0) * up) - height);
            paint.color = lit(paint.color, -0.08 * (overhang(4.0) + overhang(8.0) + overhang(13.0)));
            let (ledge, patch) = (heights.slope(at).y.min(0.9), patches.at(at) + 0.4 * tufts.at(at));
            let amount = ease(0.45, 0.65, ledge + 0.5 * patch) * ease(0.1, 0.3, ledge);
            paint.tint(matter.at(1.2 * ledge - 0.6 + 0.6 * tufts.at(at)), 0.85 * amount);
        });
    }

    /// Lets snow, sand or moss settle in the hollows. It stands `level` pixels above the mean height nearby.
    pub(super) fn settle(mut self, dice: &mut Dice, matter: Ramp, level: f32) -> Self {
        let (drifts, around) = (Field::clouds(dice, [6, 7], 4), self.heights().blurred(10).blurred(6));
        let surface = Field::new(|at| around.at(at) + level + 1.7 * soften(1.6 * drifts.at(at)));
        self.repaint(|at, paint| {
            let depth = surface.at(at) - paint.height;
            let tone = 1.4 * facing(surface.slope(at)) - 0.6 + 0.7 * ease(0.0, 3.0, depth);
            paint.tint(matter.at(tone), 0.2 * ease(-1.4, 0.0, depth) + 0.75 * ease(0.0, 1.0, depth));
            paint.height += 0.7 * depth.max(0.0);
        });
        self
    }
}
