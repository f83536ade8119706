//! A run of random numbers and places from one seed. Places are in pixels.

use std::f32::consts::TAU;

use glam::Vec2;
use highground_map::Seed;

use super::field::{WIDTH, shortest};

pub(super) struct Dice(pub(super) Seed);

impl Dice {
    pub(super) fn seed(&mut self) -> Seed {
        self.0 = self.0.with(1);
        self.0.with(2)
    }

    pub(super) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.seed().fraction() as f32
    }

    /// From `-reach` to `reach`.
    pub(super) fn within(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    /// Mostly near `low`, as the sizes of stones are.
    pub(super) fn size(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.between(0.0, 1.0).powi(3)
    }

    pub(super) fn chance(&mut self, of: f32) -> bool {
        self.between(0.0, 1.0) < of
    }

    pub(super) fn pick<T: Copy>(&mut self, from: &[T]) -> T {
        from[(self.seed().bits() % from.len() as u64) as usize]
    }

    pub(super) fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU))
    }

    /// A step of at most `reach`.
    pub(super) fn step(&mut self, reach: f32) -> Vec2 {
        self.direction() * reach * self.between(0.0, 1.0).sqrt()
    }

    pub(super) fn place(&mut self) -> Vec2 {
        Vec2::new(self.between(0.0, WIDTH), self.between(0.0, WIDTH))
    }

    /// Places that keep apart without lining up. The time grows with the square of `count`.
    pub(super) fn spread(&mut self, count: usize) -> Vec<Vec2> {
        self.spread_along(count, Vec2::ONE, 6)
    }

    /// Each place is the loneliest of so many `tries`, with distances divided by `stretch`.
    pub(super) fn spread_along(&mut self, count: usize, stretch: Vec2, tries: usize) -> Vec<Vec2> {
        let mut places: Vec<Vec2> = Vec::new();
        for _ in 0..count {
            let room = |at: Vec2| {
                let distances = places.iter().map(|&other| (shortest(other - at) / stretch).length_squared());
                (distances.fold(f32::MAX, f32::min), at)
            };
            let best = (0..tries).map(|_| room(self.place())).max_by(|a, b| a.0.total_cmp(&b.0));
            places.extend(best.map(|(_, at)| at));
        }
        places
    }
}
