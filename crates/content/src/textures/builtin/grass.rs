//! Grass, painted a tuft at a time.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::brushes::Stroke;
use super::color::Ramp;
use super::light::Light;
use crate::textures::dice::Dice;
use crate::textures::field::{Field, ease, soften};
use crate::textures::sheet::Sheet;

/// A fan of blades that point up the picture.
#[derive(Clone, Copy)]
pub(super) struct Tuft {
    pub(super) root: Vec2,
    pub(super) blades: i32,
    pub(super) length: f32,
    pub(super) lean: f32,
    /// The tones of its roots and its tips.
    pub(super) tones: [f32; 2],
    /// The height of its roots.
    pub(super) foot: f32,
}

pub(super) fn paint_tuft(sheet: &mut Sheet, dice: &mut Dice, leaf: Ramp, tuft: Tuft) {
    let Tuft { root, blades, length, lean, tones, foot } = tuft;
    for blade in 0..blades {
        let side = (blade as f32 + dice.between(0.1, 0.9)) / blades as f32 * 2.0 - 1.0;
        let reach = length * dice.between(0.7, 1.15) * (1.0 - 0.25 * side * side);
        let stroke = Stroke {
            root: root + Vec2::new(side * 0.25, dice.within(0.14)) * length,
            reach: Vec2::from_angle(lean + 0.8 * side - FRAC_PI_2) * reach,
            width: 1.0 + 0.075 * reach,
            bend: 0.3 * (side + lean) + dice.within(0.12),
        };
        let shift = dice.within(0.12);
        let [low, high] = tones.map(|tone| leaf.at(tone + shift));
        sheet.stroke(stroke, |at, cover, under| {
            under.stack(
                low.lerp(high, ease(0.0, 0.85, at.x)),
                foot + 0.22 * reach * at.x,
                cover * ease(0.0, 0.3, at.x),
            );
        });
    }
}

/// Stands so many clumps of long grass on a sheet, each over its own shadow.
pub(super) fn add_clumps(sheet: &mut Sheet, dice: &mut Dice, leaf: Ramp, count: usize, length: f32) {
    let (wind, feet) = (Field::clouds(dice, [4, 4], 1), sheet.heights().blurred(5));
    for center in dice.spread_along(count, Vec2::ONE, 3) {
        let (length, tone) = (length * dice.between(0.7, 1.2), dice.within(0.25));
        let roots: Vec<Vec2> =
            (0..dice.pick(&[1, 2, 3, 5])).map(|_| center + dice.step(length) * Vec2::new(1.1, 0.7)).collect();
        for &root in &roots {
            sheet.glaze(root + Vec2::new(2.0, -1.0), Vec2::new(0.95, 0.7) * length, -0.15);
        }
        for root in roots {
            let (lean, foot) = (0.15 + 0.4 * wind.at(root), feet.at(root) + 0.6);
            let tuft = Tuft { root, blades: 7, length, lean, tones: [tone - 0.6, tone + 0.7], foot };
            paint_tuft(sheet, dice, leaf, tuft);
        }
    }
}

/// Grass in low swells, with blades of about `length` pixels. A second ramp, `other`, shows in patches.
pub(super) fn turf(dice: &mut Dice, [leaf, other]: [Ramp; 2], length: f32, clumps: usize) -> Sheet {
    let (swells, patches) = (Field::clouds(dice, [8, 9], 2), Field::clouds(dice, [7, 7], 2));
    let wind = Field::clouds(dice, [5, 5], 2);
    // The crown of a swell is light, and the side that faces down the picture lies in its shade.
    let tone = |at: Vec2| {
        let light =
            0.7 * swells.at(at) + 0.5 * (swells.at(at + Vec2::Y * 8.0) - swells.at(at - Vec2::Y * 8.0));
        0.36 * soften(2.2 * light)
    };
    let mut sheet = Sheet::new(|at| {
        let tone = tone(at) - 0.2;
        (leaf.at(tone).lerp(other.at(tone), ease(-0.2, 0.7, patches.at(at))), 2.0 * swells.at(at))
    });
    for _ in 0..(640_000.0 / (length * length)) as usize {
        let root = dice.place();
        let ramp = if dice.chance(ease(-0.2, 0.7, patches.at(root))) { other } else { leaf };
        let tone = tone(root - Vec2::Y * length / 2.0) + dice.within(0.14);
        let tuft = Tuft {
            root,
            blades: 4,
            length: length * dice.between(0.7, 1.2),
            lean: 0.15 + 0.5 * wind.at(root),
            tones: [tone - 0.3, tone + 0.28],
            foot: 2.0 * swells.at(root) + dice.between(0.0, 0.6),
        };
        paint_tuft(&mut sheet, dice, ramp, tuft);
    }
    add_clumps(&mut sheet, dice, leaf, clumps, 1.45 * length);
    sheet.light(Light { planes: 0.0, edges: 0.0, hollows: 0.16 });
    sheet
}
