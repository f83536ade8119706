//! Finding what lies near a place, among many things.

use std::collections::HashMap;

use glam::DVec2;
use highground_map::Rect;

/// Things by their places, in squares as wide as the questions reach.
pub(crate) struct Nearby<T> {
    reach: f64,
    squares: HashMap<[i32; 2], Vec<T>>,
}

impl<T> Nearby<T> {
    pub(crate) fn new(reach: f64) -> Self {
        Self { reach, squares: HashMap::new() }
    }

    fn square(&self, at: DVec2) -> [i32; 2] {
        (at / self.reach).floor().as_ivec2().to_array()
    }

    pub(crate) fn add(&mut self, at: DVec2, thing: T) {
        let square = self.square(at);
        self.squares.entry(square).or_default().push(thing);
    }

    /// All that are within reach of a place, and some that are farther.
    pub(crate) fn around(&self, at: DVec2) -> impl Iterator<Item = &T> {
        let squares = Rect::of(self.square(at)).grown(1).sites::<[i32; 2]>();
        squares.filter_map(move |square| self.squares.get(&square)).flatten()
    }
}
