//! The faces of walls. Rows run from the top of a wall down.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use super::chisel::{Chisel, Cut};
use super::color::{Ramp, lit};
use super::light::Light;
use super::outline::{Outline, partition};
use super::soils::ground;
use super::stones::{add_lichen, stone_color};
use crate::textures::dice::Dice;
use crate::textures::field::{Field, ease};
use crate::textures::sheet::Sheet;

/// Dark rock for the gaps between blocks to show.
fn backing(kinds: &[Ramp]) -> Sheet {
    let color = lit(kinds[0].at(-1.0), -0.1);
    Sheet::new(|_| (color, -6.0))
}

/// Adds cracks, rain streaks and `lichen` (or snow, or dust), and lights it.
/// Brush marks follow the `grain`, an angle.
fn weather(mut sheet: Sheet, dice: &mut Dice, lichen: Ramp, grain: f32) -> Sheet {
    for at in dice.spread(14) {
        let reach = Vec2::from_angle(FRAC_PI_2 + dice.within(0.7)) * dice.between(35.0, 90.0);
        sheet.crack(dice, [at, reach], 1.3);
    }
    let (streaks, wet) = (Field::clouds(dice, [26, 3], 2), Field::clouds(dice, [5, 5], 2));
    sheet.repaint(|at, paint| {
        paint.color = lit(paint.color, 0.08 * streaks.at(at) * ease(-0.4, 0.5, wet.at(at)));
    });
    add_lichen(&mut sheet, dice, lichen, 12);
    sheet.light(Light { planes: 0.8, edges: 0.3, hollows: 0.3 });
    sheet.wash(dice, 0.055);
    sheet.ledges(dice, lichen);
    sheet.brushwork(dice, grain, 11.0, 0.045);
    sheet
}

/// Great interlocking blocks with broad chiselled planes.
pub(super) fn blocks(dice: &mut Dice, kinds: &[Ramp], lichen: Ramp) -> Sheet {
    let (mut sheet, chisel) = (backing(kinds), Chisel::new(dice, 3.5));
    for outline in Outline::cells(dice, 17, Vec2::new(1.0, 1.2), 3) {
        let cut = Cut { gap: -10.0, rise: dice.between(20.0, 31.0), steepness: 1.2, facets: 0.42, wear: 0.8 };
        let paint = (stone_color(dice, kinds, 0.35), dice.within(3.0));
        chisel.carve(&mut sheet, dice, &outline, cut, paint);
    }
    for center in dice.spread(20) {
        let (direction, radius) = (Vec2::from_angle(dice.within(0.4)), dice.between(30.0, 56.0));
        let outline = Outline::lump(dice, center, direction, Vec2::new(1.1, 0.85) * radius);
        let cut = Cut { gap: 0.0, rise: 13.0, steepness: 1.0, facets: 0.38, wear: 0.8 };
        let under = sheet.at(center);
        let color = under.color.lerp(stone_color(dice, kinds, 0.5), 0.6);
        chisel.carve(&mut sheet, dice, &outline, cut, (color, under.height.min(19.0) - 6.0));
    }
    weather(sheet, dice, lichen, 1.0)
}

/// Upright columns, broken at slants.
pub(super) fn columns(dice: &mut Dice, kinds: &[Ramp], lichen: Ramp) -> Sheet {
    let (mut sheet, chisel) = (backing(kinds), Chisel::new(dice, 2.5));
    for (x, width) in partition(dice, 8) {
        for (y, length) in partition(dice, 3) {
            let (center, half) =
                (Vec2::new(x + dice.within(4.0), y), Vec2::new(width + 12.0, length + 44.0) / 2.0);
            let mut outline = Outline::rectangle(center, half);
            let lean = dice.within(0.09);
            for corner in &mut outline.corners {
                *corner += Vec2::new(lean * corner.y, dice.within(20.0));
            }
            let cut = Cut { gap: 0.0, rise: 0.36 * width + 2.0, steepness: 0.95, facets: 0.17, wear: 0.6 };
            let paint = (stone_color(dice, kinds, 0.4), dice.between(-3.0, 6.0));
            chisel.carve(&mut sheet, dice, &outline, cut, paint);
        }
    }
    for center in dice.spread(22) {
        let radii = Vec2::new(dice.between(35.0, 70.0), dice.between(16.0, 26.0));
        let outline = Outline::lump(dice, center, Vec2::Y, radii);
        let cut = Cut { gap: 0.0, rise: 12.0, steepness: 1.0, facets: 0.2, wear: 0.6 };
        let paint = (stone_color(dice, kinds, 0.4), 14.0);
        chisel.carve(&mut sheet, dice, &outline, cut, paint);
    }
    weather(sheet, dice, lichen, FRAC_PI_2)
}

/// Thin level beds, broken into shelves, the hard ones standing proud of the soft.
pub(super) fn strata(dice: &mut Dice, kinds: &[Ramp], lichen: Ramp) -> Sheet {
    let chisel = Chisel::new(dice, 5.0);
    let mut sheet = Sheet::new(|_| (kinds[0].at(-0.8), -4.0));
    for (bed, (y, thickness)) in partition(dice, 15).into_iter().enumerate() {
        let hardness = [0.7, -0.6, 0.2, -0.2][bed % 4] + dice.within(0.3);
        let color = kinds[bed % kinds.len()].at(0.5 * hardness).lerp(kinds[0].at(0.0), 0.35);
        let pieces = dice.pick(&[2, 3, 4]);
        for (x, length) in partition(dice, pieces) {
            let half = Vec2::new(length + 60.0, thickness + dice.between(10.0, 24.0)) / 2.0;
            let mut outline = Outline::rectangle(Vec2::new(x, y + dice.within(4.0)), half);
            for corner in &mut outline.corners {
                *corner += Vec2::new(dice.within(22.0), dice.within(7.0));
            }
            let cut = Cut { gap: 0.0, rise: 13.0, steepness: 1.1, facets: 0.12, wear: 1.5 };
            let paint = (lit(color, dice.within(0.03)), 6.0 * hardness + dice.within(3.5));
            let outline = outline.chipped(dice, 14.0);
            chisel.carve(&mut sheet, dice, &outline, cut, paint);
        }
    }
    let layers = Field::clouds(dice, [5, 40], 2);
    sheet.repaint(|at, paint| paint.height += 0.5 * ease(-0.1, 0.1, layers.at(at)));
    weather(sheet, dice, lichen, 0.0)
}

/// A bank of lumpy soil that holds rounded boulders, with roots hanging down it.
pub(super) fn earth(dice: &mut Dice, soil: Ramp, kinds: &[Ramp], [root, moss]: [Ramp; 2]) -> Sheet {
    let (mut sheet, chisel) = (backing(&[soil]), Chisel::new(dice, 6.0));
    for outline in Outline::cells(dice, 56, Vec2::new(1.5, 1.0), 2) {
        let cut = Cut { gap: -9.0, rise: dice.between(8.0, 15.0), steepness: 0.75, facets: 0.25, wear: 4.0 };
        let paint = (soil.at(dice.within(0.3)), dice.within(2.0));
        chisel.carve(&mut sheet, dice, &outline, cut, paint);
    }
    let crumbs = ground(dice, soil);
    sheet.repaint(|at, paint| {
        paint.tint(crumbs.at(at).color, 0.5);
        paint.height += 0.6 * crumbs.at(at).height;
    });
    let (chisel, bank) = (Chisel::new(dice, 2.0), sheet.heights().blurred(8));
    for (number, at) in dice.spread(60).into_iter().enumerate() {
        let radius = if number < 17 { dice.between(24.0, 44.0) } else { dice.size(7.0, 22.0) };
        let paint = (stone_color(dice, kinds, 0.6).lerp(soil.at(0.5), 0.2), bank.at(at) - 0.12 * radius);
        chisel.boulder(&mut sheet, dice, at, radius, paint);
    }
    let bed = sheet.heights().blurred(3);
    for at in dice.spread(11) {
        let reach = Vec2::from_angle(FRAC_PI_2 + dice.within(0.5)) * dice.between(90.0, 170.0);
        sheet.tendril(dice, [at, reach], 5.0, root, &bed);
    }
    sheet.light(Light { planes: 0.7, edges: 0.18, hollows: 0.3 });
    sheet.ledges(dice, moss);
    sheet.brushwork(dice, 0.2, 9.0, 0.05);
    sheet
}
