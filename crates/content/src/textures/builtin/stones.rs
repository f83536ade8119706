//! Stony ground: bedrock, gravel and paving.

use glam::{Vec2, Vec3};

use super::chisel::{Chisel, Cut};
use super::color::{Ramp, lit};
use super::light::Light;
use super::outline::Outline;
use super::soils::ground;
use crate::textures::dice::Dice;
use crate::textures::field::{Field, WIDTH};
use crate::textures::sheet::Sheet;

/// The colour of one stone. With little `variety` it keeps near the mean of its `kinds`, as parts of one rock do.
pub(super) fn stone_color(dice: &mut Dice, kinds: &[Ramp], variety: f32) -> Vec3 {
    let tone = dice.within(variety);
    let mean = kinds.iter().map(|kind| kind.at(tone)).sum::<Vec3>() / kinds.len() as f32;
    mean.lerp(dice.pick(kinds).at(tone), variety * dice.between(0.3, 1.0))
}

/// So many colonies of flat spots.
pub(super) fn add_lichen(sheet: &mut Sheet, dice: &mut Dice, lichen: Ramp, colonies: usize) {
    for center in dice.spread(colonies) {
        let (reach, height) = (dice.between(8.0, 20.0), sheet.at(center).height);
        for _ in 0..reach as i32 {
            let (at, radius) = (center + dice.step(reach), dice.size(1.8, 6.0));
            let color = lichen.at(dice.within(0.7));
            sheet.dab(at, Vec2::X, Vec2::new(1.2, 1.0) * radius, |local, under| {
                let on_face = (1.5 - (under.height - height).abs() / 3.0).clamp(0.0, 1.0);
                under.tint(color, 0.42 * on_face * (3.0 - 3.0 * local.length_squared()).min(1.0));
            });
        }
    }
}

/// Tilted shelves of rock that overlap, with scree between them.
pub(super) fn bedrock(dice: &mut Dice, kinds: &[Ramp], grit: Ramp, lichen: Ramp) -> Sheet {
    let (mut sheet, chisel) = (ground(dice, grit), Chisel::new(dice, 4.0));
    for (count, radius, rise) in [(28, 72.0, 10.0), (40, 34.0, 9.0)] {
        for center in dice.spread(count) {
            let direction = Vec2::from_angle(dice.within(0.35) - 0.4);
            let radii = Vec2::new(dice.between(0.9, 1.35), dice.between(0.6, 0.85)) * radius;
            let outline = Outline::lump(dice, center, direction, radii);
            let cut =
                Cut { gap: 0.0, rise: rise * dice.between(0.7, 1.5), steepness: 1.1, facets: 0.3, wear: 1.0 };
            let paint = (stone_color(dice, kinds, 0.38), dice.between(0.0, 3.0));
            chisel.carve(&mut sheet, dice, &outline, cut, paint);
        }
    }
    for at in dice.spread(26) {
        let reach = dice.direction() * dice.between(25.0, 70.0);
        sheet.crack(dice, [at, reach], 1.1);
    }
    for _ in 0..900 {
        let (at, radius, color) = (dice.place(), dice.size(3.5, 11.0), stone_color(dice, kinds, 0.7));
        if sheet.at(at).height < 3.5 {
            chisel.pebble(&mut sheet, dice, at, radius, color);
        }
    }
    add_lichen(&mut sheet, dice, lichen, 20);
    sheet.light(Light { planes: 0.8, edges: 0.3, hollows: 0.3 });
    sheet.wash(dice, 0.08);
    sheet.brushwork(dice, -0.4, 10.0, 0.045);
    sheet
}

/// Loose, worn stones of many sizes.
pub(super) fn gravel(dice: &mut Dice, kinds: &[Ramp], grit: Ramp) -> Sheet {
    let (mut sheet, chisel) = (ground(dice, grit), Chisel::new(dice, 1.0));
    let (feet, banks) = (sheet.heights(), Field::clouds(dice, [8, 8], 1));
    let small: Vec<Vec2> = (0..2000).map(|_| dice.place()).collect();
    for (places, [least, most], lift) in [(small, [4.5, 9.0], 0.0), (dice.spread(200), [8.5, 17.0], 1.5)] {
        for at in places {
            let radius = dice.size(least, most) * (1.0 + 0.3 * banks.at(at));
            let paint = (stone_color(dice, kinds, 0.8), feet.at(at) + lift + dice.between(0.0, 1.0));
            chisel.boulder(&mut sheet, dice, at, radius, paint);
        }
    }
    sheet.light(Light { planes: 0.45, edges: 0.1, hollows: 0.16 });
    sheet
}

/// Rounded stones set close in earth.
pub(super) fn cobbles(dice: &mut Dice, kinds: &[Ramp], joint: Ramp) -> Sheet {
    let (chisel, damp) = (Chisel::new(dice, 2.0), Field::clouds(dice, [10, 10], 3));
    let mut sheet = Sheet::new(|at| (joint.at(damp.at(at)), 0.6 * damp.at(at)));
    for outline in Outline::cells(dice, 190, Vec2::new(1.2, 1.0), 14) {
        let (gap, rise) = (dice.between(0.4, 1.4), dice.between(5.5, 8.5));
        let cut = Cut { gap, rise, steepness: 1.2, facets: 0.17, wear: 6.0 };
        let color = stone_color(dice, kinds, 0.65);
        chisel.carve(&mut sheet, dice, &outline, cut, (color, 0.8));
    }
    sheet.light(Light { planes: 0.56, edges: 0.2, hollows: 0.26 });
    sheet.brushwork(dice, -0.4, 7.0, 0.04);
    sheet
}

/// Slabs of one, two or four squares of a grid, which fill it.
fn slabs(dice: &mut Dice) -> Vec<Outline> {
    const GRID: usize = 8;
    let (mut taken, mut slabs) = ([[false; GRID]; GRID], Vec::new());
    for (x, y) in (0..GRID * GRID).map(|index| (index % GRID, index / GRID)) {
        let squares = |[wide, tall]: [usize; 2]| {
            (0..wide * tall).map(move |index| ((x + index % wide) % GRID, (y + index / wide) % GRID))
        };
        let sizes = [dice.pick(&[[2, 2], [2, 2], [2, 1], [1, 2], [1, 1]]), [2, 1], [1, 1]];
        if let Some(size) = sizes.into_iter().find(|&size| squares(size).all(|(x, y)| !taken[y][x])) {
            squares(size).for_each(|(x, y)| taken[y][x] = true);
            let [corner, size] =
                [[x, y], size].map(|[x, y]| Vec2::new(x as f32, y as f32) * WIDTH / GRID as f32);
            slabs.push(Outline::rectangle(corner + size / 2.0, size / 2.0));
        }
    }
    slabs
}

/// Old squared paving, chipped and cracked, with a sign cut into some of the largest slabs.
pub(super) fn flagstones(dice: &mut Dice, kinds: &[Ramp], joint: Ramp, lichen: Ramp) -> Sheet {
    let (chisel, damp) = (Chisel::new(dice, 1.4), Field::clouds(dice, [9, 9], 3));
    let mut sheet = Sheet::new(|at| (joint.at(damp.at(at)), 0.6 * damp.at(at)));
    for slab in slabs(dice) {
        let (center, is_large) = (slab.center, slab.reach(Vec2::X).min(slab.reach(Vec2::Y)) > 50.0);
        let cut = Cut { gap: 1.5, rise: dice.between(4.0, 6.0), steepness: 1.0, facets: 0.035, wear: 2.0 };
        let (outline, color) = (slab.chipped(dice, 13.0), stone_color(dice, kinds, 0.5));
        chisel.carve(&mut sheet, dice, &outline, cut, (color, 0.8));
        if is_large && dice.chance(0.3) {
            sheet.repaint_box(center - 50.0, center + 50.0, |at, under| {
                let offset = (at - center).abs();
                let lines =
                    [offset.length() - 42.0, (offset.element_sum() - 32.0) * 0.7, offset.length() - 8.0];
                let groove = lines.iter().map(|line| (2.6 - line.abs()).clamp(0.0, 1.6)).fold(0.0, f32::max);
                let groove = groove * (0.7 + 0.6 * damp.at(at)).clamp(0.0, 1.0);
                (under.color, under.height) = (lit(under.color, -0.07 * groove), under.height - groove);
            });
        } else if dice.chance(0.55) {
            let across = dice.direction();
            let edge = across * outline.reach(across);
            sheet.crack(dice, [center + edge, -edge * 1.3], 1.1);
        }
    }
    sheet.repaint(|at, paint| paint.color = lit(paint.color, 0.05 * damp.at(at)));
    add_lichen(&mut sheet, dice, lichen, 14);
    sheet.light(Light { planes: 0.55, edges: 0.22, hollows: 0.3 });
    sheet.wash(dice, 0.04);
    sheet.brushwork(dice, -0.6, 11.0, 0.035);
    sheet
}
