//! One step of a tileset's auto-paint profile.

/// One layer, and where it goes: wherever all of its ranges hold.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PaintRule {
    /// The layer's number.
    pub layer: u8,
    /// How thickly it is painted, from 0 to 1.
    pub weight: f64,
    /// From and to, in degrees.
    pub slope: Option<[f64; 2]>,
    /// From and to, in metres.
    pub height: Option<[f64; 2]>,
    /// From and to, both included.
    pub level: Option<[u8; 2]>,
    /// From and to, in metres; 64 or more has no end.
    pub cliff_distance: Option<[f64; 2]>,
    /// From and to, as for cliffs. Ground under water is at 0.
    pub water_distance: Option<[f64; 2]>,
    /// Roughly the part of the ground that it covers, in patches.
    pub noise: f64,
    /// The metres from one patch to the next.
    pub noise_size: f64,
}

/// A manifest cannot give NaN.
impl Eq for PaintRule {}

impl PaintRule {
    /// Covers all the ground with this layer.
    pub fn everywhere(layer: u8) -> Self {
        Self {
            layer,
            weight: 1.0,
            slope: None,
            height: None,
            level: None,
            cliff_distance: None,
            water_distance: None,
            noise: 1.0,
            noise_size: 24.0,
        }
    }
}
