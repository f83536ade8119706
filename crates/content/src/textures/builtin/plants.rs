//! Flowers, fallen leaves and crops.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::brushes::Stroke;
use super::color::{Ramp, lit, rgb};
use super::grass::{Tuft, paint_tuft};
use super::light::Light;
use super::soils::ground;
use crate::textures::dice::Dice;
use crate::textures::field::{Field, WIDTH, ease};
use crate::textures::sheet::Sheet;

/// Leaves or petals all around a centre.
fn rosette(sheet: &mut Sheet, dice: &mut Dice, center: Vec2, leaves: i32, length: f32, colors: [Vec3; 2]) {
    let (start, foot) = (dice.between(0.0, TAU), sheet.at(center).height + 1.0);
    for leaf in 0..leaves {
        let direction = Vec2::from_angle(start + (leaf as f32 + dice.within(0.2)) / leaves as f32 * TAU);
        let reach = direction * length * dice.between(0.85, 1.15);
        let stroke = Stroke { root: center, reach, width: 0.7 + 0.24 * length, bend: dice.within(0.15) };
        sheet.stroke(stroke, |at, cover, under| {
            let color = lit(colors[0].lerp(colors[1], at.x), 0.05 * at.y.signum() - 0.06 * direction.y);
            under.cover(color, foot + 0.2 * length * at.x, cover);
        });
    }
}

/// So many beds of broad leaves, each with a few flowers in one of the `petals`, if any are given.
pub(super) fn with_flowers(
    mut sheet: Sheet,
    dice: &mut Dice,
    beds: usize,
    leaf: Ramp,
    petals: &[u32],
) -> Sheet {
    for (bed, center) in dice.spread(beds).into_iter().enumerate() {
        for _ in 0..3 {
            let (at, length) = (center + dice.step(16.0), dice.between(7.0, 12.0));
            sheet.glaze(at + 2.0, Vec2::splat(1.5 * length), -0.16);
            rosette(&mut sheet, dice, at, 6, length, [leaf.at(-0.4), leaf.at(0.6)]);
        }
        let Some(petal) = petals.iter().cycle().nth(bed).map(|&code| rgb(code)) else { continue };
        for _ in 0..dice.pick(&[2, 3, 5, 6]) {
            let (at, length) = (center + dice.step(22.0), dice.between(3.6, 5.6));
            sheet.glaze(at + 2.0, Vec2::splat(1.6 * length), -0.2);
            rosette(&mut sheet, dice, at, 5, length, [lit(petal, -0.1), petal]);
            sheet.spot(at, 1.2, rgb(0xe8b440), 0.5);
        }
    }
    sheet
}

fn add_twigs(sheet: &mut Sheet, dice: &mut Dice, bark: Ramp, count: usize) {
    for at in dice.spread(count) {
        let (reach, foot) = (dice.direction() * dice.between(28.0, 60.0), sheet.at(at).height + 1.5);
        sheet.trail(dice, [at, reach], 2.2, |inside, width, under| {
            under.stack(bark.at(inside / width), foot + inside, inside.min(1.0));
        });
    }
}

/// Drifts of fallen leaves over mossy soil.
pub(super) fn leaves(dice: &mut Dice, soil: Ramp, moss: Ramp, kinds: &[Ramp]) -> Sheet {
    let mut sheet = ground(dice, soil).settle(dice, moss, -0.4);
    let (drifts, hues) = (Field::clouds(dice, [7, 7], 2), Field::clouds(dice, [8, 8], 1));
    for _ in 0..3400 {
        let (root, reach) = (dice.place(), dice.direction() * dice.between(14.0, 26.0));
        if !dice.chance(0.3 + ease(-0.5, 0.5, drifts.at(root))) {
            continue;
        }
        let kind = (0.5 + 0.4 * hues.at(root) + dice.within(0.35)) * kinds.len() as f32;
        let lift = dice.between(0.0, 1.0);
        let color = kinds[(kind as usize).min(kinds.len() - 1)].at(1.0 * lift - 0.6 + 0.6 * drifts.at(root));
        let foot = 2.0 + 2.5 * lift + 2.0 * drifts.at(root);
        let stroke = Stroke { root, reach, width: 0.27 * reach.length(), bend: dice.within(0.2) };
        sheet.stroke(stroke, |at, cover, under| {
            under.stack(
                lit(color, 0.06 * at.y.signum() + 0.12 * at.x - 0.06),
                foot + 0.6 * at.y.abs(),
                cover,
            );
        });
    }
    add_twigs(&mut sheet, dice, soil, 14);
    sheet.light(Light { planes: 0.12, edges: 0.08, hollows: 0.34 });
    with_flowers(sheet, dice, 7, moss, &[])
}

/// Fallen sprigs of fir, green and brown.
pub(super) fn needles(dice: &mut Dice, soil: Ramp, kinds: &[Ramp]) -> Sheet {
    let mut sheet = ground(dice, soil);
    for root in dice.spread_along(520, Vec2::ONE, 2) {
        let (reach, ramp, lift) =
            (dice.direction() * dice.between(22.0, 42.0), dice.pick(kinds), dice.within(1.0));
        for needle in 0..16 {
            let (along, side) = (needle as f32 / 16.0, if needle % 2 == 0 { 0.7 } else { -0.7 });
            let direction = Vec2::from_angle(side + dice.within(0.15)).rotate(reach.normalize());
            let reach_out = direction * (15.0 - 6.0 * along);
            let stroke = Stroke { root: root + reach * along, reach: reach_out, width: 1.8, bend: 0.0 };
            let [low, high] = [-0.4, 0.5].map(|tone| ramp.at(tone + 0.5 * lift));
            sheet.stroke(stroke, |at, cover, under| {
                under.stack(low.lerp(high, at.x), 3.0 + 1.5 * lift + at.x, cover)
            });
        }
    }
    add_twigs(&mut sheet, dice, soil, 16);
    sheet.light(Light { planes: 0.1, edges: 0.05, hollows: 0.4 });
    sheet
}

/// What grows along the ridges of a field.
#[derive(Clone, Copy)]
pub(super) enum Crop {
    Leafy,
    Stalks,
}

/// Furrows that run along the rows, with a line of plants on each ridge.
pub(super) fn field(dice: &mut Dice, soil: Ramp, leaf: Ramp, crop: Crop) -> Sheet {
    const ROWS: i32 = 8;
    const PLANTS: i32 = 15;
    let (mut sheet, sway) = (ground(dice, soil), Field::clouds(dice, [6, 8], 3));
    sheet.repaint(|at, paint| {
        let ridge = ((at.y + 3.0 * sway.at(at)) / WIDTH * ROWS as f32 * TAU / 2.0).sin().abs();
        paint.color = lit(paint.color, 0.3 * ridge - 0.2);
        paint.height = 0.7 * paint.height + 10.0 * ridge;
    });
    sheet.light(Light { planes: 0.6, edges: 0.2, hollows: 0.25 });
    sheet.brushwork(dice, 0.0, 9.0, 0.07);
    for plant in 0..ROWS * PLANTS {
        let (column, row) = ((plant % PLANTS) as f32, (plant / PLANTS) as f32);
        let grid = Vec2::new((column + 0.4 * row) / PLANTS as f32, (row + 0.5) / ROWS as f32);
        let (at, length, tone) = (grid * WIDTH + dice.step(4.5), dice.between(15.0, 23.0), dice.within(0.3));
        if dice.chance(0.02) {
            continue;
        }
        sheet.glaze(at + Vec2::new(2.0, 4.0), Vec2::splat(1.35 * length), -0.25);
        match crop {
            Crop::Leafy => {
                rosette(&mut sheet, dice, at, 7, length, [leaf.at(tone - 1.0), leaf.at(tone + 0.3)]);
                rosette(&mut sheet, dice, at, 5, 0.6 * length, [leaf.at(tone - 0.2), leaf.at(tone + 0.9)]);
            }
            Crop::Stalks => {
                let (root, foot, tones) =
                    (at + Vec2::Y * 7.0, sheet.at(at).height + 1.0, [tone - 0.6, tone + 0.9]);
                let tuft = Tuft { root, blades: 11, length: 1.6 * length, lean: 0.1, tones, foot };
                paint_tuft(&mut sheet, dice, leaf, tuft);
            }
        }
    }
    sheet
}
