//! Randomness by hashing: the same inputs give the same bits on every platform and in any order.

/// A hash to which numbers and text can be added, and from which random values are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed(u64);

impl Seed {
    /// Starts from a number.
    pub fn new(seed: u64) -> Self {
        Self(0).with(seed as i64)
    }

    /// This seed with a number mixed in, by the SplitMix64 finaliser.
    #[must_use]
    pub fn with(self, value: impl Into<i64>) -> Self {
        let mut bits = (self.0 ^ value.into() as u64).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// This seed with text mixed in.
    #[must_use]
    pub fn with_text(self, text: &str) -> Self {
        text.bytes().fold(self.with(text.len() as i64), Self::with)
    }

    /// 64 random bits.
    pub fn bits(self) -> u64 {
        self.0
    }

    /// A number from 0 up to, but not including, 1.
    pub fn fraction(self) -> f64 {
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A number between `low` and `high`.
    pub fn between(self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.fraction()
    }
}
