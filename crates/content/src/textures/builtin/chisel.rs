//! Carves outlines into stones with bevelled sides and flat facets.

use glam::{Vec2, Vec3};

use super::color::{Ramp, lit};
use super::outline::Outline;
use crate::textures::dice::Dice;
use crate::textures::field::{Field, ease, index};
use crate::textures::sheet::Sheet;

/// How a stone is shaped. Lengths are in pixels.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// How far it keeps inside its outline; below 0 it overlaps its neighbours.
    pub(super) gap: f32,
    /// How far its top stands above its foot.
    pub(super) rise: f32,
    /// The usual slope of its sides.
    pub(super) steepness: f32,
    /// How steeply the facets of its top slope.
    pub(super) facets: f32,
    /// How much its corners and rim are worn round.
    pub(super) wear: f32,
}

/// Holds the unevenness that all the stones of a sheet share.
pub(super) struct Chisel {
    wobble: Vec<Vec2>,
    waver: f32,
    mottle: Field,
}

/// The lesser of two numbers, rounded off where they are within `reach`.
fn rounded_min(a: f32, b: f32, reach: f32) -> f32 {
    let overlap = (reach - (a - b).abs()).max(0.0);
    (if a < b { a } else { b }) - overlap * overlap * (0.25 / reach)
}

impl Chisel {
    /// Straight edges stray by about `waver` pixels.
    pub(super) fn new(dice: &mut Dice, waver: f32) -> Self {
        let [across, down] = [(); 2].map(|()| Field::clouds(dice, [9, 9], 3));
        let wobble = across.0.iter().zip(&down.0).map(|(&x, &y)| Vec2::new(x, y) * waver).collect();
        Self { wobble, waver, mottle: Field::clouds(dice, [16, 16], 2) }
    }

    /// Sets a stone with its foot at the height `foot`. Whatever is higher stays over it.
    pub(super) fn carve(
        &self,
        sheet: &mut Sheet,
        dice: &mut Dice,
        outline: &Outline,
        cut: Cut,
        (color, foot): (Vec3, f32),
    ) {
        let side = |(normal, distance): (Vec2, f32)| {
            let slope = cut.steepness * dice.between(0.6, 1.5);
            (normal * -slope).extend((distance - cut.gap) * slope)
        };
        let sides: Vec<Vec3> = outline.edges().map(side).collect();
        let tilt = dice.step(0.45 * cut.facets);
        let first = dice.direction();
        let facets = [0.0, 1.6, 3.1, 4.7].map(|turn: f32| {
            let direction = Vec2::from_angle(turn + dice.within(0.6)).rotate(first);
            let (slope, start) = (cut.facets * dice.between(0.5, 1.3), dice.between(0.05, 0.65));
            (direction * -slope).extend(outline.reach(direction) * start * slope)
        });
        let margin = 1.5 * self.waver + (-2.0 * cut.gap).max(0.0) + 1.0;
        let corner = |sign: f32| {
            let reach = Vec2::new(outline.reach(Vec2::X * sign), outline.reach(Vec2::Y * sign));
            outline.center + (reach + margin) * sign
        };
        let (shift, wear) = (dice.place().floor(), cut.wear.max(0.01));
        let straight = self.wobble[index(outline.center)] * ease(16.0, 8.0, outline.reach(first));
        sheet.repaint_box(corner(-1.0), corner(1.0), |at, under| {
            let offset = at - outline.center + self.wobble[index(at)] - straight;
            let plane = |plane: &Vec3| plane.x * offset.x + plane.y * offset.y + plane.z;
            let flank = sides.iter().map(plane).fold(1e4, |least, next| rounded_min(least, next, wear));
            if flank > 0.0 {
                let mottle = self.mottle.at(at + shift);
                let drop = facets.iter().map(plane).fold(0.0, f32::min);
                let top = cut.rise + tilt.dot(offset) + drop + 0.35 * ease(0.1, 0.3, mottle);
                let height = foot + rounded_min(flank, top, wear);
                under.stack(lit(color, 0.05 * mottle), height, (flank / cut.steepness).min(1.0));
            }
        });
    }

    /// A loose stone with its shadow, on whatever lies there.
    pub(super) fn pebble(&self, sheet: &mut Sheet, dice: &mut Dice, at: Vec2, radius: f32, color: Vec3) {
        let foot = sheet.at(at).height;
        self.boulder(sheet, dice, at, radius, (color, foot));
    }

    /// A worn stone with its foot at a given height.
    pub(super) fn boulder(
        &self,
        sheet: &mut Sheet,
        dice: &mut Dice,
        at: Vec2,
        radius: f32,
        paint: (Vec3, f32),
    ) {
        let (direction, squat) = (Vec2::from_angle(dice.within(0.9)), dice.between(0.7, 0.95));
        let outline = Outline::lump(dice, at, direction, Vec2::new(1.2, 1.2 * squat) * radius);
        let cut = Cut { gap: 0.0, rise: 0.5 * radius, steepness: 1.3, facets: 0.4, wear: 0.25 * radius };
        sheet.glaze(at + Vec2::new(0.15, 0.3) * radius, Vec2::new(1.5, 1.3) * radius, -0.14);
        self.carve(sheet, dice, &outline, cut, paint);
    }

    /// So many groups of pebbles, each a stone of up to `largest` pixels in radius with a few small ones.
    pub(super) fn strew(&self, sheet: &mut Sheet, dice: &mut Dice, groups: usize, largest: f32, stone: Ramp) {
        for center in dice.spread(groups) {
            let radius = dice.size(0.35, 1.0) * largest;
            for _ in 0..dice.pick(&[0, 1, 2, 4]) {
                let at = center + dice.direction() * (radius + dice.between(3.0, 13.0));
                let (radius, color) = (dice.between(2.2, 4.0), stone.at(dice.within(0.8)));
                self.pebble(sheet, dice, at, radius, color);
            }
            let color = stone.at(dice.within(0.8));
            self.pebble(sheet, dice, center, radius, color);
        }
    }
}
