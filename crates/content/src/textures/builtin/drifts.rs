//! What wind and frost shape: sand, snow and ice.

use std::f32::consts::TAU;

use glam::Vec2;

use super::brushes::Stroke;
use super::chisel::{Chisel, Cut};
use super::color::{Ramp, rgb};
use super::light::{Light, facing};
use super::outline::Outline;
use crate::textures::dice::Dice;
use crate::textures::field::{Field, WIDTH, ease, soften};
use crate::textures::sheet::Sheet;

/// Ridges from about -1 to 1 that fork and fade, with so many `crests` across and down. Each has a long side
/// that faces up the picture and a short, steep one.
fn ripples(dice: &mut Dice, crests: [f32; 2], period: [i32; 2]) -> Field {
    let [real, imaginary, sway] = [1, 1, 2].map(|octaves| Field::clouds(dice, period, octaves));
    Field::new(|at| {
        // The angle of a smooth complex field gains a whole turn around each zero, which forks a ridge there.
        let shift = Vec2::new(real.at(at) + 0.45, imaginary.at(at));
        let phase = at.dot(crests.into()) / WIDTH + shift.to_angle() / TAU + 0.45 * sway.at(at);
        let part = (phase + 4.0).fract();
        let ridge = (part / 0.7).min((1.0 - part) / 0.3);
        (2.0 * ridge * (0.35 + 0.65 * ridge) - 0.8) * ease(0.0, 0.65, shift.length())
    })
    .blurred(1)
}

/// Sand in wind ripples that stand `depth` pixels high, with so many groups of `pebbles`.
pub(super) fn sand(dice: &mut Dice, sand: Ramp, depth: f32, stone: Ramp, pebbles: usize) -> Sheet {
    let (ridges, swells) = (ripples(dice, [7.0, 13.0], [3, 4]), Field::clouds(dice, [5, 7], 2));
    let calm = Field::clouds(dice, [5, 5], 2);
    let heights = Field::new(|at| {
        depth * ridges.at(at) * (0.35 + 0.8 * ease(0.7, -0.5, calm.at(at))) + 1.8 * swells.at(at)
    });
    let mut sheet = Sheet::new(|at| {
        let tone = 0.7 * soften(0.19 * heights.at(at) + 3.0 * facing(heights.slope(at)));
        (sand.at(tone), heights.at(at))
    });
    sheet.brushwork(dice, -0.5, 10.0, 0.03);
    for _ in 0..700 {
        let (at, light) = (dice.place(), dice.within(0.11));
        sheet.glaze(at, Vec2::new(2.4, 1.8), light);
    }
    Chisel::new(dice, 1.0).strew(&mut sheet, dice, pebbles, 6.0, stone);
    sheet.light(Light { planes: 0.12, edges: 0.1, hollows: 0.04 });
    sheet
}

/// Soft drifts with sharp, blue-shadowed lips, and a little glitter.
pub(super) fn snow(dice: &mut Dice, snow: Ramp) -> Sheet {
    let (drifts, fine) = (ripples(dice, [3.0, 5.0], [4, 4]).blurred(1), ripples(dice, [10.0, 17.0], [7, 7]));
    let (pillows, scoured) = (Field::clouds(dice, [8, 10], 2), Field::clouds(dice, [5, 6], 2));
    let mut sheet = Sheet::new(|at| {
        let wind = ease(0.0, 0.7, scoured.at(at));
        (
            snow.at(0.0),
            4.2 * drifts.at(at) * (1.0 - 0.6 * wind) + 1.0 * fine.at(at) * wind + 2.2 * pillows.at(at),
        )
    });
    for center in dice.spread(26) {
        for _ in 0..dice.pick(&[1, 2, 4]) {
            let (at, radius) = (center + dice.step(20.0), dice.size(4.0, 13.0));
            sheet.dab(at, Vec2::X, Vec2::new(1.25, 1.0) * radius, |local, under| {
                under.height += 0.2 * radius * ease(1.0, 0.0, local.length_squared());
            });
        }
    }
    let heights = sheet.heights();
    sheet.repaint(|at, paint| {
        paint.color = snow.at(0.62 * soften(0.16 * paint.height + 4.5 * facing(heights.slope(at))) - 0.03)
    });
    sheet.brushwork(dice, -0.5, 12.0, 0.018);
    for _ in 0..420 {
        let (at, radius) = (dice.place(), dice.size(0.6, 1.5));
        sheet.spot(at, radius, snow.at(1.2), 0.1);
    }
    sheet
}

/// Clear plates of ice with pale seams, glints and bubbles.
pub(super) fn ice(dice: &mut Dice, ice: Ramp, frost: u32) -> Sheet {
    let (chisel, depths, frost) = (Chisel::new(dice, 3.0), Field::clouds(dice, [8, 8], 3), rgb(frost));
    let mut sheet = Sheet::new(|_| (ice.at(1.0).lerp(frost, 0.6), 0.0));
    for outline in Outline::cells(dice, 36, Vec2::new(1.5, 1.0), 1) {
        let cut = Cut { gap: dice.between(-1.2, 0.9), rise: 2.0, steepness: 1.0, facets: 0.0, wear: 0.5 };
        let color = ice.at(dice.within(0.6));
        chisel.carve(&mut sheet, dice, &outline, cut, (color, 0.0));
    }
    let seams = sheet.heights().blurred(3);
    let halo = seams.blurred(9).blurred(6);
    sheet.repaint(|at, paint| {
        paint.tint(ice.at(depths.at(at)), 0.4);
        paint.tint(ice.at(1.0), 0.5 * ease(2.1, 1.5, halo.at(at)));
        // A seam goes down into the ice, and shows there as a darker band.
        paint.tint(ice.at(-1.0), 0.4 * ease(2.0, 1.0, seams.at(at - Vec2::new(3.0, 6.0))));
        paint.height = 1.5 * depths.at(at) + 0.4 * paint.height;
    });
    for at in dice.spread(46) {
        let reach = dice.direction() * dice.between(30.0, 90.0);
        sheet.trail(dice, [at, reach], 0.6, |inside, _, under| under.tint(frost, 0.6 * inside.min(1.0)));
        for _ in 0..3 {
            let (at, radius) = (at + dice.step(14.0), dice.size(0.9, 2.6));
            sheet.spot(at, radius, ice.at(1.0), 0.0);
        }
    }
    for root in dice.spread(70) {
        let reach = Vec2::new(0.8, -0.6) * dice.between(30.0, 80.0);
        let stroke = Stroke { root, reach, width: dice.size(1.5, 5.0), bend: 0.0 };
        sheet.stroke(stroke, |_, cover, under| under.tint(frost, 0.17 * cover));
    }
    sheet
}
