//! Trees whose crowns are clumps of leaves, each at the end of a branch.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::{Greens, SWAY, bark, trunk, twigs};
use crate::Matter;
use crate::models::atlas::Swatch;
use crate::models::chance::Chance;
use crate::models::kit::{Kit, Paint, Rib, Shading, toward, up};

#[derive(Clone, Copy)]
pub(in crate::models) struct Clump {
    pub(in crate::models) center: Vec3,
    pub(in crate::models) radius: f32,
}

/// A crown as a whole, which its clumps are shaded by so that it reads as one soft mass.
pub(in crate::models) struct Crown {
    pub(in crate::models) center: Vec3,
    /// How far it reaches each way.
    pub(in crate::models) size: Vec3,
    pub(in crate::models) greens: Greens,
    /// For a whole clump, and for a sprig on it.
    pub(in crate::models) swatches: [Swatch; 2],
    pub(in crate::models) matter: Matter,
    /// The height of a clump as a share of its width.
    pub(in crate::models) plumpness: f32,
}

impl Crown {
    pub(in crate::models) const BROAD: [Swatch; 2] = [Swatch::BROAD_CLUMP, Swatch::BROAD_SPRIG];
    pub(in crate::models) const FINE: [Swatch; 2] = [Swatch::FINE_CLUMP, Swatch::FINE_SPRIG];

    /// A dome of leaves. If near, the dome is the dark inside, and sprigs stand out from it.
    pub(in crate::models) fn grow(&self, kit: &mut Kit, Clump { center, radius }: Clump) {
        const SPRIGS: i32 = 6;
        let (seed, squash) = (kit.seed_at(center), vec3(1.0, self.plumpness, 1.0));
        let outward = (center - self.center) / self.size;
        let axis = (outward.with_y(0.0) * 0.75 * self.plumpness + Vec3::Y).normalize();
        let light = |at: Vec3, lift: f32| {
            let (in_clump, in_crown) = ((at - center) / squash / radius, (at - self.center) / self.size);
            let exposure =
                0.33 + 0.33 * in_clump.dot(axis) + 0.29 * in_crown.y + 0.09 * seed.signed(-1) + lift;
            (in_clump * 0.65 + in_crown * 0.75 + up(0.35), self.greens.at(exposure))
        };
        let (rise, foot) = (axis * radius * self.plumpness, center - axis * radius * self.plumpness * 0.15);
        let shading = Shading { swatch: self.swatches[0], matter: self.matter, at: &|at, _| light(at, 0.15) };
        if !kit.is_near {
            return kit.parasol(foot, rise * 0.85, radius * 1.24, 6, shading);
        }
        kit.parasol(
            foot - rise * 0.2,
            rise * 0.8,
            radius * 1.05,
            6,
            Shading { at: &|at, _| light(at, -0.06), ..shading },
        );
        let (across, along) = axis.any_orthonormal_pair();
        for index in 0..SPRIGS {
            let angle =
                (index as f32 + 0.2 * seed.signed(index)) * TAU / (SPRIGS - 1) as f32 + seed.unit(-2) * TAU;
            let aside = (across * angle.cos() + along * angle.sin()) * if index == 0 { 0.1 } else { 1.0 };
            let height = if index == 0 { 0.56 } else { 0.14 + 0.12 * seed.signed(index + 10) };
            let facing = (axis + aside * 0.65 * self.plumpness + up(0.15)).normalize();
            let size = radius * (0.6 + 0.07 * seed.signed(index + 20));
            let lift = 0.15 + 0.06 * seed.signed(index + 30);
            let shading =
                Shading { swatch: self.swatches[1], at: &|at, out| light(at, lift - 0.14 * out), ..shading };
            kit.parasol(
                center + aside * radius * (0.66 + 0.14 * seed.signed(index + 40)) + rise * height,
                facing * size * 0.42 * self.plumpness,
                size,
                5,
                shading,
            );
        }
    }
}

/// Rings of clumps about `axis`, each with a count, a height, a distance out and a radius.
fn clumps(kit: &Kit, axis: Vec3, rings: &[(i32, f32, f32, f32)]) -> Vec<Clump> {
    let ring = |&(count, height, out, radius): &(i32, f32, f32, f32)| {
        let seed = kit.seed_at(up(height));
        (0..count).map(move |index| {
            let angle = (index as f32 + 0.14 * seed.signed(index)) * TAU / count as f32 + height * 2.0;
            let center = axis
                + up(height)
                + toward(angle) * out
                + seed.offset(index) * vec3(0.16, 0.28, 0.16) * radius;
            Clump { center, radius: radius * (1.02 + 0.2 * seed.signed(index + 10)) }
        })
    };
    rings.iter().flat_map(ring).collect()
}

/// A bowed branch that forks into twigs inside its clump.
fn branch(kit: &mut Kit, from: Vec3, clump: Clump, thickness: f32, paint: Paint) {
    let (seed, reach) = (kit.seed_at(clump.center), clump.center - from);
    let elbow = from + reach * vec3(0.6, 0.42, 0.6) + seed.offset(0) * 0.16;
    let outward = reach.with_y(0.0).normalize_or(Vec3::X);
    let across = outward.cross(Vec3::Y) * clump.radius;
    if !kit.is_near {
        kit.tube(&[(from, thickness), (clump.center, 0.0)], 3, paint);
        let tip = clump.center + outward * clump.radius * 0.6 - up(clump.radius * 0.2);
        return twigs(kit, from + reach * 0.55, tip, across, paint);
    }
    kit.tube(&[(from, thickness), (elbow, thickness * 0.55), (clump.center, 0.0)], 4, paint);
    for side in [-1.0, 0.0, 1.0_f32] {
        let aside = across * side * 0.6 + outward * clump.radius * (0.65 - 0.5 * side.abs());
        let wide = (across - outward * clump.radius * side * 0.7) * 0.6;
        twigs(kit, elbow.lerp(clump.center, 0.3 - 0.25 * side.abs()), clump.center + aside, wide, paint);
    }
}

/// Grows each clump on a branch that leaves the upper part of the trunk.
fn tree(kit: &mut Kit, path: &[(Vec3, f32)], paint: Paint, crown: &Crown, clumps: &[Clump]) {
    let (top, radius) = path[path.len() - 1];
    let pointed: Vec<_> = path.iter().copied().chain(kit.is_near.then_some((top + up(0.5), 0.0))).collect();
    trunk(kit, &pointed, if path[0].1 > 0.3 { 5 } else { 4 }, paint);
    let (low, low_radius) = path[path.len() - 2];
    for &clump in clumps {
        let height = clump.center.y - 0.5 - (clump.center - top).with_y(0.0).length() * 0.6;
        let share = ((height - low.y) / (top.y - low.y)).clamp(0.2, 0.97);
        branch(kit, low.lerp(top, share), clump, 0.56 * (low_radius + (radius - low_radius) * share), paint);
        crown.grow(kit, clump);
    }
    kit.far_lump(crown.matter);
    kit.far_tube(&[(up(-0.3), path[0].1 * 2.0), (crown.center + up(crown.size.y * 0.4), 0.0)], Matter::Bark);
}

pub(super) fn oak(kit: &mut Kit) {
    let lean = kit.by_variant([vec3(0.15, 0.0, 0.0), vec3(-0.3, 0.0, 0.2)]);
    let rings = kit.by_variant([
        [(6, 4.1, 1.9, 0.98), (4, 5.35, 1.2, 1.05), (1, 6.45, 0.1, 1.0)],
        [(5, 4.0, 1.75, 1.08), (4, 5.4, 1.35, 0.95), (2, 6.5, 0.6, 0.88)],
    ]);
    let crown = Crown {
        center: lean + up(4.9),
        size: vec3(2.8, 2.2, 2.8),
        greens: Greens(
            kit.by_variant([[0x1c_4a30, 0x4c_8c2c, 0xa8_c845], [0x1a_4630, 0x44_8630, 0x98_c048]]),
        ),
        swatches: Crown::BROAD,
        matter: Matter::Leaves,
        plumpness: 0.9,
    };
    let clumps = clumps(kit, lean, &rings);
    tree(kit, &[(up(1.0) - lean * 0.2, 0.42), (lean + up(3.3), 0.33)], bark(0xa4_7850), &crown, &clumps);
    kit.sway(SWAY);
}

pub(super) fn birch(kit: &mut Kit) {
    let lean = kit.by_variant([vec3(0.25, 0.0, 0.1), vec3(-0.35, 0.0, -0.2)]);
    let rings = kit.by_variant([
        [(4, 4.1, 1.2, 0.85), (4, 5.2, 1.0, 0.82), (2, 6.1, 0.55, 0.78), (1, 6.8, 0.0, 0.68)],
        [(3, 3.8, 1.15, 0.88), (4, 4.8, 1.15, 0.82), (3, 5.8, 0.7, 0.78), (1, 6.6, 0.1, 0.72)],
    ]);
    let crown = Crown {
        center: lean + up(5.0),
        size: vec3(1.9, 2.3, 1.9),
        greens: Greens([0x34_6c34, 0x7c_b038, 0xd0_e060]),
        swatches: Crown::FINE,
        matter: Matter::Leaves,
        plumpness: 1.05,
    };
    let (clumps, paint) = (clumps(kit, lean, &rings), bark(0xf4_eedc).on(Swatch::BIRCH_BARK));
    let path = [(up(0.7), 0.22), (up(2.2) - lean * 0.3, 0.18), (lean + up(5.2), 0.09)];
    tree(kit, &path, paint, &crown, &clumps);
    kit.sway(SWAY);
}

pub(super) fn acacia(kit: &mut Kit) {
    let lean = kit.by_variant([vec3(0.4, 0.0, 0.1), vec3(-0.6, 0.0, 0.3)]);
    let rings = kit
        .by_variant([[(6, 4.4, 2.1, 1.15), (3, 5.1, 0.9, 1.2)], [(4, 4.0, 2.2, 1.2), (4, 5.3, 1.1, 1.15)]]);
    let crown = Crown {
        center: lean + up(4.5),
        size: vec3(3.2, 1.3, 3.2),
        greens: Greens([0x38_602c, 0x7c_a034, 0xc4_d058]),
        swatches: Crown::FINE,
        matter: Matter::Evergreen,
        plumpness: 0.42,
    };
    let clumps = clumps(kit, lean, &rings);
    tree(
        kit,
        &[(up(0.8) - lean * 0.2, 0.28), (lean * 0.7 + up(2.3), 0.22)],
        bark(0x96_7250),
        &crown,
        &clumps,
    );
    kit.sway(SWAY);
}

pub(super) fn willow(kit: &mut Kit) {
    const CURTAINS: i32 = 14;
    let (lean, top) = kit.by_variant([(vec3(0.3, 0.0, 0.0), 5.3), (vec3(-0.5, 0.0, 0.3), 5.9)]);
    let crown = Crown {
        center: lean + up(top - 1.4),
        size: vec3(2.7, 2.3, 2.7),
        greens: Greens([0x22_5434, 0x5c_9838, 0xb4_d058]),
        swatches: Crown::FINE,
        matter: Matter::Leaves,
        plumpness: 0.85,
    };
    let clumps = clumps(kit, lean, &[(5, top - 0.9, 1.35, 1.05), (1, top, 0.0, 1.15)]);
    tree(kit, &[(up(0.9), 0.42), (lean + up(3.0), 0.3)], bark(0x98_7c58), &crown, &clumps);
    for index in 0..kit.by_level(2 * CURTAINS, CURTAINS) {
        let (seed, is_inner) = (kit.seed.with(index), index >= CURTAINS);
        let outward = toward((index as f32 + if is_inner { 0.5 } else { 0.0 }) * TAU / CURTAINS as f32);
        let reach = (if is_inner { 2.15 } else { 2.6 }) + 0.3 * seed.signed(0);
        let start = top - (if is_inner { 0.3 } else { 0.95 }) + 0.25 * seed.signed(1);
        let rib = |(along, out, down, spread): (f32, f32, f32, f32)| Rib {
            at: lean + outward * reach * out + up(start - down * (2.9 + 0.5 * seed.signed(2))),
            along,
            spread,
        };
        let ribs =
            [(0.0, 0.42, 0.0, 0.5), (0.3, 0.86, 0.16, 1.0), (0.6, 1.02, 0.52, 1.0), (1.0, 1.06, 1.0, 1.0)]
                .map(rib);
        let light = |at: Vec3, along: f32| {
            let exposure = 0.4 + 0.55 * along.sqrt() - 0.35 * along + 0.16 * seed.signed(3);
            ((at - crown.center).with_y(0.0) * 0.3 + up(1.0 - 0.5 * along), crown.greens.at(exposure))
        };
        let shading = Shading { swatch: Swatch::STRANDS, matter: Matter::Leaves, at: &light };
        let ribs = kit.by_level(ribs.to_vec(), vec![ribs[0], ribs[1], ribs[3]]);
        // A twist keeps those at the sides from being seen edge-on.
        let across = outward.cross(Vec3::Y) + outward * if index % 2 == 0 { 0.45 } else { -0.45 };
        kit.frond(&ribs, across * 0.55, 0.0, shading);
    }
    kit.sway(SWAY);
}
