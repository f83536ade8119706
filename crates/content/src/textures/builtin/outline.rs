//! The convex outlines of stones, and ways to fill a sheet with them.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::textures::dice::Dice;
use crate::textures::field::{WIDTH, shortest};

pub(super) struct Outline {
    pub(super) center: Vec2,
    /// In order around it, from the centre.
    pub(super) corners: Vec<Vec2>,
}

impl Outline {
    pub(super) fn rectangle(center: Vec2, half: Vec2) -> Self {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        Self { center, corners: corners.map(|corner| Vec2::from(corner) * half).into() }
    }

    /// An uneven shape of five to seven sides, with X along `direction`.
    pub(super) fn lump(dice: &mut Dice, center: Vec2, direction: Vec2, radii: Vec2) -> Self {
        let (sides, start) = (dice.pick(&[5, 6, 7]), dice.between(0.0, TAU));
        let corner = |side: i32| {
            let angle = start + (side as f32 + dice.within(0.3)) / sides as f32 * TAU;
            direction.rotate(Vec2::from_angle(angle) * radii)
        };
        Self { center, corners: (0..sides).map(corner).collect() }
    }

    /// `count` cells that fill the sheet, drawn out by `stretch`. More `tries` make them more alike in size.
    pub(super) fn cells(dice: &mut Dice, count: usize, stretch: Vec2, tries: usize) -> Vec<Self> {
        let sites = dice.spread_along(count, stretch, tries);
        let cell = |&site: &Vec2| {
            let mut cell = Self::rectangle(site, Vec2::splat(WIDTH / 2.0));
            for step in sites.iter().filter(|&&other| other != site).map(|&other| shortest(other - site)) {
                let normal = (step / (stretch * stretch)).normalize();
                cell.cut(normal, normal.dot(step) / 2.0);
            }
            let middle = cell.corners.iter().sum::<Vec2>() / cell.corners.len() as f32;
            Self {
                center: site + middle,
                corners: cell.corners.iter().map(|&corner| corner - middle).collect(),
            }
        };
        sites.iter().map(cell).collect()
    }

    /// Takes off whatever lies more than `distance` along `normal`.
    fn cut(&mut self, normal: Vec2, distance: f32) {
        let beyond = |corner: Vec2| corner.dot(normal) - distance;
        if self.corners.iter().any(|&corner| beyond(corner) > 0.0) {
            let kept = self.sides().flat_map(|[from, to]| {
                let (a, b) = (beyond(from), beyond(to));
                [(a <= 0.0).then_some(from), (a * b < 0.0).then(|| from.lerp(to, a / (a - b)))]
            });
            self.corners = kept.flatten().collect();
        }
    }

    /// Knocks up to `depth` pixels off some corners.
    pub(super) fn chipped(mut self, dice: &mut Dice, depth: f32) -> Self {
        for corner in self.corners.clone() {
            let normal = Vec2::from_angle(dice.within(0.5)).rotate(corner.signum().normalize());
            let farthest = corner.dot(normal);
            self.cut(normal, (farthest - dice.size(0.1, 1.0) * depth).max(0.5 * corner.min_element().abs()));
        }
        self
    }

    fn sides(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    /// The outward normal of each side, and its distance from the centre.
    pub(super) fn edges(&self) -> impl Iterator<Item = (Vec2, f32)> {
        self.sides().filter(|[from, to]| from.distance(*to) > 0.1).map(|[from, to]| {
            let normal = (from - to).perp().normalize();
            (normal, normal.dot(from))
        })
    }

    /// How far it reaches from its centre along a direction.
    pub(super) fn reach(&self, direction: Vec2) -> f32 {
        self.corners.iter().map(|corner| corner.dot(direction)).fold(0.0, f32::max)
    }
}

/// The middles and lengths of `count` uneven parts of the sheet's side, from a random start.
pub(super) fn partition(dice: &mut Dice, count: usize) -> Vec<(f32, f32)> {
    let shares: Vec<f32> = (0..count).map(|_| dice.between(0.5, 1.5)).collect();
    let (unit, mut end) = (WIDTH / shares.iter().sum::<f32>(), dice.between(0.0, WIDTH));
    let part = |share: f32| {
        end += share * unit;
        (end - share * unit / 2.0, share * unit)
    };
    shares.into_iter().map(part).collect()
}
