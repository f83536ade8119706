//! Trees with tiers of drooping boughs.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::{Greens, SWAY, bark, trunk};
use crate::Matter;
use crate::models::atlas::Swatch;
use crate::models::chance::{Chance, GOLDEN_ANGLE};
use crate::models::kit::{Kit, Rib, Shading, toward, up};

struct Conifer {
    height: f32,
    /// Where the lowest boughs leave the trunk.
    skirt: f32,
    radius: f32,
    /// How far a bough falls for each metre that it reaches.
    droop: f32,
    /// The boughs of each tier, from the lowest.
    tiers: &'static [i32],
    greens: Greens,
}

impl Conifer {
    fn grow(&self, kit: &mut Kit, bark_color: u32) {
        let lean = kit.seed.offset(0).with_y(0.0) * 0.25;
        let axis = |height: f32| up(height) + lean * (height / self.height).powi(2);
        trunk(kit, &[(up(0.8), 0.3), (axis(self.height - 0.6), 0.0)], 4, bark(bark_color));
        for (tier, &boughs) in (0..).zip(self.tiers) {
            let share = tier as f32 / (self.tiers.len() - 1) as f32;
            let root = axis(self.skirt + (self.height - self.skirt) * share.powf(0.95));
            for index in 0..boughs {
                let seed = kit.seed.with(tier).with(index);
                let angle =
                    (index as f32 + 0.15 * seed.signed(0)) * TAU / boughs as f32 + tier as f32 * GOLDEN_ANGLE;
                let reach = (self.radius + (0.62 - self.radius) * share) * (1.0 + 0.11 * seed.signed(1));
                let fall = reach * (self.droop + 0.1 * seed.signed(2) + 1.1 * share.powi(3));
                let width = (reach * kit.by_level(3.5, 3.9) / boughs as f32).max(0.42);
                let lift = 0.1 * share + 0.3 * share * share + 0.07 * seed.signed(3);
                self.bough(kit, root, angle, [reach, fall, width], lift);
                if kit.is_near {
                    // A shorter, darker bough hangs under each gap.
                    let between = angle + TAU / 2.0 / boughs as f32;
                    self.bough(
                        kit,
                        root - up(0.1),
                        between,
                        [reach * 0.85, fall * 0.92, width * 0.7],
                        lift - 0.14,
                    );
                }
            }
        }
        for across in [Vec3::X, Vec3::Z] {
            let light = |_, along: f32| (Vec3::Y, self.greens.at(0.45 + 0.5 * along));
            let leader = Rib::kite([-0.7, -0.2, 0.6].map(|rise| axis(self.height + rise)));
            kit.frond(
                &leader,
                across * 0.3,
                0.0,
                Shading { swatch: Swatch::BOUGH, matter: Matter::Evergreen, at: &light },
            );
        }
        kit.sway(SWAY);
        let hem = self.skirt - self.radius * self.droop * 0.85;
        let profile =
            [(hem, 0.98), (hem + (self.height - hem) * 0.36, 0.66), (hem + (self.height - hem) * 0.7, 0.36)];
        let ring = |(tier, (height, width)): (i32, (f32, f32))| {
            let corner = |side: i32| {
                let lump = kit.seed.with(tier).offset(side) * vec3(0.12, 0.3, 0.12);
                axis(height)
                    + toward((side as f32 + 0.5 * tier as f32) * TAU / 6.0) * self.radius * width
                    + lump
            };
            (0..6).map(corner).collect()
        };
        let rings =
            [vec![up(-0.3)]].into_iter().chain((0..).zip(profile).map(ring)).chain([vec![axis(self.height)]]);
        kit.far_loft(rings.collect(), Matter::Evergreen);
    }

    /// It falls steeply from the trunk, and lifts again toward its tip.
    fn bough(&self, kit: &mut Kit, root: Vec3, angle: f32, [reach, fall, width]: [f32; 3], lift: f32) {
        let outward = toward(angle);
        let light = |at: Vec3, along: f32| {
            let normal = (at - root).with_y(0.0).normalize_or(outward) * 0.85 + up(0.8);
            (normal, self.greens.at(lift - 0.08 + 0.9 * along * along.sqrt()))
        };
        let ribs = Rib::kite([
            root,
            root + outward * reach * 0.6 - up(fall * 0.66),
            root + outward * reach * 1.05 - up(fall),
        ]);
        let shading = Shading { swatch: Swatch::BOUGH, matter: Matter::Evergreen, at: &light };
        kit.frond(&ribs, outward.cross(Vec3::Y) * width, width * 0.3, shading);
    }
}

pub(super) fn pine(kit: &mut Kit) {
    let (height, radius, tiers) = kit.by_variant::<(_, _, &[i32]), 2>([
        (7.1, 2.45, &[10, 10, 9, 8, 7, 5]),
        (6.6, 2.55, &[11, 10, 9, 7, 6]),
    ]);
    let greens = Greens([0x14_3c2c, 0x34_7838, 0x88_b84c]);
    Conifer { height, skirt: 2.9, radius, droop: 0.55, tiers, greens }.grow(kit, 0x8c_5c3c);
}

pub(super) fn spruce(kit: &mut Kit) {
    let (height, radius, tiers) = kit.by_variant::<(_, _, &[i32]), 2>([
        (7.4, 2.0, &[9, 9, 8, 8, 7, 6, 5, 5]),
        (6.9, 2.1, &[10, 9, 9, 8, 7, 6, 5]),
    ]);
    let greens = Greens([0x12_3834, 0x30_7250, 0x84_b878]);
    Conifer { height, skirt: 2.4, radius, droop: 0.75, tiers, greens }.grow(kit, 0x70_503c);
}
