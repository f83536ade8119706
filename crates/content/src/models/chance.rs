//! Random numbers in the forms that modelling needs.

use glam::{Vec3, vec3};
use highground_map::Seed;

/// The turn from one thing to the next that spreads any number of them evenly.
pub(super) const GOLDEN_ANGLE: f32 = 2.399_963;

/// Independent draws from one seed, told apart by an index.
pub(super) trait Chance: Copy {
    /// From 0 to 1.
    fn unit(self, index: i32) -> f32;

    /// From -1 to 1.
    fn signed(self, index: i32) -> f32 {
        self.unit(index) * 2.0 - 1.0
    }

    /// From -1 to 1 along each axis.
    fn offset(self, index: i32) -> Vec3 {
        vec3(self.signed(index + 1000), self.signed(index + 2000), self.signed(index + 3000))
    }
}

impl Chance for Seed {
    fn unit(self, index: i32) -> f32 {
        self.with(index).fraction() as f32
    }
}
