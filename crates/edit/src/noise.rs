//! Fractal Perlin noise. It uses only arithmetic that IEEE 754 defines exactly.

use std::fmt;
use std::sync::Arc;

use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use glam::DVec2;
use highground_map::{Lattice, Layout, Seed, Site, Twin};

/// Values from -1 to 1, most of them within 0.5.
#[derive(Clone)]
pub(crate) struct Noise {
    source: Arc<FastNoiseLite>,
    /// Turns metres into waves, and off the grid's axes, along which Perlin noise has stripes.
    skew: DVec2,
}

impl Noise {
    /// `size` is the metres from one hill to the next; each further octave adds detail of half the size.
    pub(crate) fn new(seed: Seed, size: f64, octaves: u8) -> Self {
        Self::rough(seed, size, octaves, 0.5)
    }

    /// `roughness` is the strength of each octave beside the one before.
    pub(crate) fn rough(seed: Seed, size: f64, octaves: u8, roughness: f64) -> Self {
        // The library adds to its seed for each octave, which must not overflow.
        let mut source = FastNoiseLite::with_seed((seed.bits() >> 34) as i32);
        source.set_noise_type(Some(NoiseType::Perlin));
        source.set_frequency(Some(1.0));
        source.set_fractal_type(Some(FractalType::FBm));
        source.set_fractal_octaves(Some(octaves.into()));
        source.set_fractal_gain(Some(roughness as f32));
        Self { source: Arc::new(source), skew: DVec2::new(0.8, 0.6) / size.max(0.25) }
    }

    pub(crate) fn at(&self, place: DVec2) -> f64 {
        let waves = self.skew.rotate(place) + DVec2::new(0.37, 0.61);
        self.source.get_noise_2d(waves.x, waves.y).into()
    }

    /// The same value at a site and at all its twins, with no seam between them.
    pub(crate) fn symmetric(
        &self,
        twins: &[Twin],
        layout: &Layout,
        lattice: Lattice,
        site: impl Site,
    ) -> f64 {
        // Whole numbers, because their sum does not depend on which twin comes first.
        const UNIT: f64 = (1 << 20) as f64;
        let places =
            twins.iter().map(|twin| twin.loosely_turned(layout.position(lattice, twin.site(lattice, site))));
        let sum: i64 = places.map(|place| (self.at(place) * UNIT) as i64).sum();
        (sum as f64 / UNIT / (twins.len() as f64).sqrt()).clamp(-1.0, 1.0)
    }
}

impl fmt::Debug for Noise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Noise").finish_non_exhaustive()
    }
}
