//! Bare earth: trodden, wet or dried into plates.

use glam::Vec2;

use super::chisel::{Chisel, Cut};
use super::color::{Ramp, lit, rgb};
use super::light::{Light, facing};
use super::outline::Outline;
use crate::textures::dice::Dice;
use crate::textures::field::{Field, WIDTH, ease, soften};
use crate::textures::noise;
use crate::textures::sheet::Sheet;

/// Unlit soil in shallow terraces, with clods.
pub(super) fn ground(dice: &mut Dice, soil: Ramp) -> Sheet {
    let (swells, crumbs) = (Field::clouds(dice, [8, 10], 3), Field::clouds(dice, [20, 26], 2));
    let breaks = Field::clouds(dice, [9, 9], 1);
    let mut sheet = Sheet::new(|at| {
        let level = swells.at(at) + 0.16 * crumbs.at(at);
        // A terrace's rim comes and goes, or it would read as a contour line.
        let soft = 0.04 + 0.4 * ease(-0.3, 0.6, breaks.at(at));
        let steps = ease(-0.3 - soft, -0.3 + soft, level) + ease(0.2, 0.72 - soft, level) - 1.0;
        (soil.at(0.2 * steps + 0.2 * level + 0.12 * crumbs.at(at)), 1.3 * steps + 0.9 * level)
    });
    for _ in 0..520 {
        let (at, direction, radius) =
            (dice.place(), Vec2::from_angle(dice.within(0.7)), dice.size(3.0, 11.0));
        let rise = dice.between(-0.1, 0.2) * radius * ease(-0.6, 0.4, breaks.at(at));
        sheet.dab(at, direction, Vec2::new(1.3, 0.85) * radius, |local, under| {
            let rise = rise * ease(1.0, 0.25, local.length_squared());
            (under.color, under.height) = (lit(under.color, 0.035 * rise), under.height + rise);
        });
    }
    sheet
}

/// Packed earth with stones trodden into it.
pub(super) fn dirt(dice: &mut Dice, soil: Ramp, stone: Ramp) -> Sheet {
    let mut sheet = ground(dice, soil);
    let (clods, dry) = (dice.seed(), Field::clouds(dice, [6, 6], 2));
    let bend = Field::clouds(dice, [14, 14], 2);
    sheet.repaint(|at, paint| {
        let dryness = ease(0.0, 0.55, dry.at(at));
        if dryness > 0.0 {
            let clod = noise::stone(clods, (at + 4.0 * bend.at(at)) / WIDTH, [17, 21]);
            let (rise, kind) = (ease(0.0, 0.16, clod.inset), clod.seed.fraction() as f32);
            paint.height += dryness * rise * (0.5 + 1.8 * kind);
            paint.color = lit(paint.color, dryness * (rise * (0.07 + 0.12 * kind) - 0.1));
        }
    });
    sheet.brushwork(dice, -0.2, 11.0, 0.055);
    for at in dice.spread(8) {
        let reach = dice.direction() * dice.between(25.0, 55.0);
        sheet.crack(dice, [at, reach], 0.9);
    }
    Chisel::new(dice, 1.0).strew(&mut sheet, dice, 44, 14.0, stone);
    sheet.light(Light { planes: 0.62, edges: 0.16, hollows: 0.32 });
    sheet
}

/// Churned, shining mud with puddles that mirror the sky.
pub(super) fn mud(dice: &mut Dice, soil: Ramp, water: Ramp) -> Sheet {
    const LEVEL: f32 = -1.9;
    let (pools, lumps) = (Field::clouds(dice, [6, 8], 2), Field::clouds(dice, [9, 14], 2));
    // Folding noise about zero makes plump lumps with creases between them.
    let folds = Field::new(|at| 4.8 * pools.at(at) + 3.0 * soften(2.0 * lumps.at(at).abs()) - 1.4).blurred(1);
    let mut sheet =
        Sheet::new(|at| (soil.at(1.6 * soften((folds.at(at) - LEVEL) / 4.0) - 0.8), folds.at(at)));
    Chisel::new(dice, 1.0).strew(&mut sheet, dice, 26, 10.0, soil);
    sheet.light(Light { planes: 0.65, edges: 0.3, hollows: 0.14 });
    sheet.brushwork(dice, 0.0, 9.0, 0.075);
    sheet.repaint(|at, paint| paint.tint(water.at(1.2), 0.28 * ease(0.13, 0.17, facing(folds.slope(at)))));
    let beds = sheet.heights();
    sheet.repaint(|at, paint| {
        let depth = LEVEL - paint.height;
        let open = ease(-0.8, 1.6, LEVEL - beds.at(at - Vec2::new(3.0, 5.0)));
        let color = water.at(1.25 * open - 0.9 + 0.25 * lumps.at(at));
        paint.tint(color, 0.55 * ease(0.0, 0.35, depth) + 0.35 * ease(0.3, 2.0, depth));
        paint.height += 0.9 * depth.max(0.0);
    });
    sheet
}

/// About so many dried `plates` that curl at their rims. The cracks open and close, and show `beneath`.
pub(super) fn crust(dice: &mut Dice, plate: Ramp, beneath: Ramp, plates: usize) -> Sheet {
    let (chisel, opening) = (Chisel::new(dice, 4.5), Field::clouds(dice, [5, 5], 2));
    let mut sheet = Sheet::new(|at| (beneath.at(1.2 * opening.at(at)), 0.0));
    for outline in Outline::cells(dice, plates, Vec2::new(1.15, 1.0), 2) {
        let open = ease(-0.6, 0.6, opening.at(outline.center));
        let cut = Cut { gap: 1.6 * open - 0.6, rise: 3.5, steepness: 1.3, facets: 0.07, wear: 2.5 };
        let color = plate.at(dice.within(0.6));
        chisel.carve(&mut sheet, dice, &outline, cut, (color, 0.0));
        let reach = dice.direction() * dice.between(14.0, 34.0);
        sheet.crack(dice, [outline.center, reach], 0.6);
    }
    let (inland, swells) = (sheet.heights().blurred(6), Field::clouds(dice, [8, 8], 3));
    sheet.repaint(|at, paint| {
        paint.color = lit(paint.color, 0.06 * swells.at(at));
        paint.height += 1.2 * swells.at(at) - 0.5 * inland.at(at);
        let silted = 0.85 * ease(-0.15, -0.75, opening.at(at));
        paint.cover(plate.at(0.4 * swells.at(at) - 0.1), 1.2 * swells.at(at) + 1.3, silted);
    });
    sheet.light(Light { planes: 0.36, edges: 0.15, hollows: 0.14 });
    sheet.brushwork(dice, 0.0, 9.0, 0.035);
    sheet
}

/// Heaved and broken ground, overrun by creepers and blisters of a sickly `glow`.
pub(super) fn blight(dice: &mut Dice, plate: Ramp, beneath: Ramp, glow: u32) -> Sheet {
    let (chisel, rot) = (Chisel::new(dice, 6.0), Field::clouds(dice, [6, 6], 3));
    let mut sheet = Sheet::new(|at| (beneath.at(1.3 * rot.at(at)), 0.0));
    for outline in Outline::cells(dice, 105, Vec2::new(1.2, 1.0), 1) {
        let gap = 4.0 * ease(-0.5, 0.6, rot.at(outline.center)) - 2.0;
        let cut = Cut { gap, rise: dice.between(3.5, 6.0), steepness: 0.9, facets: 0.1, wear: 2.0 };
        let color = plate.at(dice.within(0.3) - 0.6 * rot.at(outline.center));
        chisel.carve(&mut sheet, dice, &outline, cut, (color, 0.0));
    }
    let mut sheet = sheet.settle(dice, plate, -1.8);
    let bed = sheet.heights().blurred(6);
    for at in dice.spread(15) {
        let reach = dice.direction() * dice.between(100.0, 190.0);
        sheet.tendril(dice, [at, reach], 5.0, Ramp([beneath.0[0], plate.0[0], plate.0[1]]), &bed);
    }
    sheet.light(Light { planes: 0.55, edges: 0.24, hollows: 0.24 });
    sheet.brushwork(dice, 0.0, 9.0, 0.05);
    for center in dice.spread(9) {
        sheet.dab(center, Vec2::X, Vec2::splat(30.0), |local, under| {
            under.tint(lit(rgb(glow), -0.3), 0.25 * ease(1.0, 0.0, local.length()));
        });
        for _ in 0..dice.pick(&[2, 3, 5]) {
            let (at, radius) = (center + dice.step(16.0), dice.size(2.0, 5.5));
            sheet.spot(at + 0.8, radius + 1.0, plate.at(-1.0), 0.5);
            sheet.spot(at, radius, lit(rgb(glow), -0.3), 1.0);
            sheet.spot(at - 0.25 * radius, 0.5 * radius, rgb(glow), 0.6);
        }
    }
    sheet
}
