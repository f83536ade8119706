//! The trees of dry land.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};
use highground_map::Seed;

use super::{Greens, SWAY, bark, trunk, twigs};
use crate::Matter;
use crate::models::atlas::Swatch;
use crate::models::chance::{Chance, GOLDEN_ANGLE};
use crate::models::kit::{Kit, Paint, Rib, Shading, rgb, toward, up};

pub(super) fn palm(kit: &mut Kit) {
    const FRONDS: i32 = 15;
    let top = kit.by_variant([vec3(0.9, 5.6, 0.2), vec3(-1.2, 4.7, 0.6)]);
    let spine = |share: f32| top * vec3(share * share, share, share * share) - up(0.3 * (1.0 - share));
    let (joints, paint) = (kit.by_level(9, 3), bark(0xc0_9868));
    for joint in 0..joints {
        let [from, to] = [0.0, 1.05].map(|step| (joint as f32 + step) / joints as f32);
        let radius = |share: f32| 0.2 + 0.36 * (1.0 - share).powi(4);
        // Each joint flares over the foot of the next.
        let flare = kit.by_level(0.045, 0.0);
        let path = [(spine(from), radius(from) - flare), (spine(to), radius(to) + flare)];
        kit.tube(&path, 7, paint.times(1.0 - 0.15 * (joint % 2) as f32));
    }
    let greens = Greens([0x24_582c, 0x54_9c30, 0xb4_d050]);
    for index in 0..FRONDS {
        let (seed, age) = (kit.seed.with(index), index as f32 / (FRONDS - 1) as f32);
        let (outward, reach) =
            (toward(index as f32 * GOLDEN_ANGLE), 1.7 + 1.2 * age.sqrt() + 0.2 * seed.signed(0));
        let steps = kit.by_level(5, 3);
        let rib = |step: i32| {
            let along = step as f32 / steps as f32;
            let height = (3.0 - 2.5 * age) * along - 1.9 * along * along;
            Rib {
                at: top + outward * reach * along + up(height),
                along,
                spread: if step == 0 { 0.3 } else { 1.0 },
            }
        };
        let light =
            |at: Vec3, along: f32| ((at - top) * 0.3 + Vec3::Y, greens.at(0.42 - 0.3 * age + 0.5 * along));
        let shading = Shading { swatch: Swatch::FROND, matter: Matter::Evergreen, at: &light };
        kit.frond(&(0..=steps).map(rib).collect::<Vec<_>>(), outward.cross(Vec3::Y) * 0.6, 0.25, shading);
    }
    for index in 0..kit.by_level(4, 0) {
        let nut = [[0.0, -0.2], [0.17, -0.1], [0.17, 0.1], [0.0, 0.2]];
        kit.lathe(top + toward(index as f32 * 1.6) * 0.32 - up(0.3), &nut, 5, bark(0x70_4c2c));
    }
    kit.sway(SWAY);
    // A star, as a lump would look like a broadleaf tree.
    let corner = |side: i32| {
        top + toward(side as f32 * TAU / 14.0) * [2.4, 1.15][side as usize % 2]
            + up([-0.6, 0.3][side as usize % 2])
    };
    kit.far_loft(
        vec![vec![top - up(0.4)], (0..14).map(corner).collect(), vec![top + up(0.9)]],
        Matter::Evergreen,
    );
    kit.far_tube(&[(up(-0.3), 0.4), (top, 0.25)], Matter::Bark);
}

/// A crooked limb that forks `forks` more times.
fn limb(kit: &mut Kit, seed: Seed, from: Vec3, reach: Vec3, radius: f32, forks: i32, paint: Paint) {
    let (elbow, tip) =
        (from + reach * vec3(0.62, 0.38, 0.62) + seed.offset(0) * reach.length() * 0.12, from + reach);
    if kit.is_near || forks > 1 {
        kit.tube(&[(from, radius), (elbow, radius * 0.7), (tip, 0.0)], 3 + forks as usize, paint);
    } else if forks == 1 {
        kit.tube(&[(from, radius * 1.1), (tip, 0.0)], 3, paint);
    }
    if forks == 1 && !kit.is_near {
        twigs(kit, from, tip, reach.cross(Vec3::Y) * 0.6, paint);
    }
    for index in (0..2).filter(|_| forks > 0) {
        let aside = reach.cross(Vec3::Y).normalize_or(Vec3::X) * (index * 2 - 1) as f32;
        let way = (reach.normalize() + aside * 0.85 + seed.offset(index + 1) * 0.4).normalize();
        let root = elbow.lerp(tip, 0.3 * index as f32);
        limb(kit, seed.with(index), root, way * reach.length() * 0.55, radius * 0.52, forks - 1, paint);
    }
}

pub(super) fn dead_tree(kit: &mut Kit) {
    let (lean, color) =
        kit.by_variant([(vec3(0.35, 0.0, 0.1), 0xb0_9878), (vec3(-0.6, 0.0, 0.3), 0x9c_8064)]);
    let (low, high) = (up(1.7) - lean * 0.3, lean + up(3.3));
    trunk(kit, &[(up(0.8), 0.42), (low, 0.36), (high, 0.25), (high + up(0.9), 0.0)], 5, bark(color));
    kit.far_tube(&[(up(-0.3), 0.7), (high, 0.3)], Matter::Bark);
    for index in 0..5 {
        let (seed, share) = (kit.seed.with(index), index as f32 / 4.0);
        let reach = toward(index as f32 * GOLDEN_ANGLE + lean.x) * (2.3 - 1.5 * share * share)
            + up(1.3 + 1.2 * share);
        let from = low.lerp(high, 0.15 + 0.85 * share);
        limb(kit, seed, from, reach, 0.24, 2, bark(color));
        kit.far_tube(&[(from, 0.36), (from + reach, 0.0)], Matter::Bark);
    }
    kit.sway(SWAY * 0.5);
}

pub(super) fn cactus(kit: &mut Kit) {
    let skin = Paint::new(Swatch::RIBS, 0x74_b060).of(Matter::Bark);
    let stem = |kit: &mut Kit, path: &[Vec3], radius: f32| {
        let top = path[path.len() - 1];
        let mut rings: Vec<_> = path.iter().map(|&at| (at, radius * 0.85)).collect();
        rings[path.len() - 1].1 = radius;
        rings.extend(kit.is_near.then_some((top + up(radius * 0.65), radius * 0.72)));
        rings.push((top + up(radius), 0.0));
        kit.tube(&rings, 8, skin);
        if kit.is_near {
            let shading = Shading {
                swatch: Swatch::DAISY,
                matter: Matter::Solid,
                at: &|_, _| (Vec3::Y, rgb(0xff_90a8)),
            };
            kit.card(top + vec3(0.1, radius * 1.05, 0.05), vec3(0.3, 1.0, 0.1), 0.17, shading);
        }
    };
    let (height, arms) = kit.by_variant::<(f32, &[[f32; 3]]), 2>([
        (4.9, &[[1.5, 1.7, 3.5], [4.6, 2.4, 4.1]]),
        (4.7, &[[0.8, 1.3, 2.8], [2.9, 2.3, 3.9], [5.0, 1.8, 3.3]]),
    ]);
    let grow = |kit: &mut Kit| {
        stem(kit, &[up(-0.3), up(height * 0.5), up(height)], 0.52);
        kit.far_tube(&[(up(-0.3), 0.6), (up(height + 0.3), 0.6)], Matter::Bark);
        for &[angle, from, to] in arms {
            let out = toward(angle);
            let path =
                [up(from), out * 0.85 + up(from + 0.05), out * 1.25 + up(from + 0.55), out * 1.3 + up(to)];
            stem(
                kit,
                &kit.by_level(path.to_vec(), vec![path[0], out * 1.15 + up(from + 0.2), path[3]]),
                0.36,
            );
            kit.far_tube(
                &[
                    (up(from - 0.3), 0.0),
                    (out * 1.15 + up(from + 0.3), 0.45),
                    (out * 1.3 + up(to + 0.6), 0.0),
                ],
                Matter::Bark,
            );
        }
    };
    kit.retouch(grow, |at, _, detail| {
        detail.color =
            (Vec3::from(detail.color) * (0.75 + vec3(0.2, 0.11, 0.04) * at.y)).min(Vec3::ONE).into();
    });
    kit.sway(SWAY * 0.2);
}
