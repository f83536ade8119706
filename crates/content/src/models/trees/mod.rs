//! Trees.

mod broadleaf;
mod conifers;
mod desert;

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::atlas::Swatch;
use super::chance::Chance;
use super::kit::{Kit, Paint, Recipe, Shading, rgb, toward, up};
use crate::Matter;
pub(super) use broadleaf::{Clump, Crown};

pub(super) const RECIPES: &[(&str, Recipe)] = &[
    ("oak", broadleaf::oak),
    ("birch", broadleaf::birch),
    ("willow", broadleaf::willow),
    ("acacia", broadleaf::acacia),
    ("pine", conifers::pine),
    ("spruce", conifers::spruce),
    ("palm", desert::palm),
    ("dead-tree", desert::dead_tree),
    ("cactus", desert::cactus),
];

/// Metres that the wind moves the top of a tree.
const SWAY: f32 = 0.12;

/// The colours of foliage in deep shade, in the open, and at its sunniest tips, as `0xRRGGBB`.
#[derive(Clone, Copy)]
pub(super) struct Greens(pub(super) [u32; 3]);

impl Greens {
    /// The linear colour at an exposure from 0 to 1.
    pub(super) fn at(self, exposure: f32) -> Vec3 {
        let place = exposure.clamp(0.0, 1.0) * 2.0;
        let step = usize::from(place > 1.0);
        // Mixing the roots spaces the tones evenly to the eye.
        let [from, to] = [step, step + 1].map(|step| rgb(self.0[step]).map(f32::sqrt));
        from.lerp(to, place - step as f32).map(|root| root * root)
    }
}

pub(super) fn bark(color: u32) -> Paint {
    Paint::new(Swatch::BARK, color).of(Matter::Bark)
}

/// A flat spray of bare twigs in the colour of this bark.
fn twigs(kit: &mut Kit, root: Vec3, tip: Vec3, across: Vec3, bark: Paint) {
    let light = |_, _| (Vec3::Y, bark.color.min(Vec3::splat(0.5)));
    kit.fan(root, tip, across, Shading { swatch: Swatch::TWIGS, matter: Matter::Bark, at: &light });
}

/// A trunk through centres and radii, which spreads into roots below the first. Returns its last ring.
pub(super) fn trunk(kit: &mut Kit, path: &[(Vec3, f32)], roots: usize, paint: Paint) -> Vec<Vec3> {
    let (sides, (knee, radius), seed) = (kit.by_level(roots * 2, roots), path[0], kit.seed);
    let ring = |center: Vec3, radius: f32, flare: f32| -> Vec<Vec3> {
        let corner = |side: usize| {
            let root = if kit.is_near { (1 - side % 2) as f32 } else { 0.3 };
            let angle = side as f32 * TAU / sides as f32 + center.y * 0.15;
            center
                + toward(angle)
                    * radius
                    * (1.0 + flare * root * (1.0 + 0.3 * seed.signed((side * roots / sides) as i32)))
        };
        (0..sides).map(corner).collect()
    };
    let mut rings = vec![ring(vec3(0.0, -0.3, 0.0), radius * 1.2, 1.7)];
    if kit.is_near {
        rings.push(ring(up(knee.y * 0.25), radius * 1.1, 0.55));
    }
    rings.extend(path.iter().map(|&(center, radius)| ring(center, radius, 0.08)));
    kit.loft(&rings, paint);
    rings.pop().unwrap_or_default()
}
