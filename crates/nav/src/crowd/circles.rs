//! Finding the circles near a point, in time and memory that do not depend on the size of the map.

use glam::DVec2;

const NONE: u32 = u32::MAX;
/// The side of a bucket, in the radii of those who will ask.
const BUCKET: f64 = 5.0;

struct Circle {
    at: DVec2,
    radius: f64,
    /// The one before it in its bucket.
    next: u32,
}

/// A square of buckets that repeats all over the map.
pub(super) struct Circles {
    per_metre: f64,
    /// Buckets along a side, a power of two.
    side: usize,
    last_in_bucket: Vec<u32>,
    circles: Vec<Circle>,
    largest: f64,
}

impl Circles {
    /// For questions about units of about this radius, with space for so many more circles.
    pub(super) fn new(circles: impl Iterator<Item = (DVec2, f64)> + Clone, radius: f64, more: usize) -> Self {
        let count = circles.clone().count() + more;
        let side = (2 * count.isqrt()).next_power_of_two();
        let mut all = Self {
            per_metre: 1.0 / (BUCKET * radius).max(0.01),
            side,
            last_in_bucket: vec![NONE; side * side],
            circles: Vec::with_capacity(count),
            largest: 0.0,
        };
        circles.for_each(|(at, radius)| all.insert(at, radius));
        all
    }

    pub(super) fn insert(&mut self, at: DVec2, radius: f64) {
        let [x, z] = self.bucket_at(at).map(|index| index & (self.side - 1));
        let next = std::mem::replace(&mut self.last_in_bucket[z * self.side + x], self.circles.len() as u32);
        self.circles.push(Circle { at, radius, next });
        self.largest = self.largest.max(radius);
    }

    /// Whether a circle would overlap none of them.
    pub(super) fn leave_room(&self, at: DVec2, radius: f64) -> bool {
        self.all_near(at, radius + self.largest, |_, offset, other| {
            offset.length_squared() >= (radius + other) * (radius + other)
        })
    }

    /// Tests the circles whose centres are in range until one fails. Each is given as its number in order of
    /// insertion, the way to its centre and its radius.
    #[inline]
    pub(super) fn all_near(
        &self,
        at: DVec2,
        range: f64,
        mut test: impl FnMut(usize, DVec2, f64) -> bool,
    ) -> bool {
        let ([west, north], [east, south]) = (self.bucket_at(at - range), self.bucket_at(at + range));
        let wrap = self.side - 1;
        for z in north..south.min(north + wrap) + 1 {
            for x in west..east.min(west + wrap) + 1 {
                let mut number = self.last_in_bucket[(z & wrap) * self.side + (x & wrap)];
                while let Some(circle) = self.circles.get(number as usize) {
                    let offset = circle.at - at;
                    if offset.length_squared() < range * range
                        && !test(number as usize, offset, circle.radius)
                    {
                        return false;
                    }
                    number = circle.next;
                }
            }
        }
        true
    }

    #[inline]
    fn bucket_at(&self, at: DVec2) -> [usize; 2] {
        (at * self.per_metre).to_array().map(|index| (index as i32).max(0) as usize)
    }
}
