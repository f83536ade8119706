//! Where dabs land along a stroke. Only the points decide, never the frame rate.

use glam::DVec2;
use highground_map::{Angle, Seed};

use crate::{Action, Gesture};

/// Where the dab before was, for those that sweep, and where this one is.
pub(super) type Sweep = [DVec2; 2];

pub(super) struct Spacing {
    gesture: Gesture,
    /// Metres between dabs; infinite where only the points themselves get one.
    pub(super) step: f64,
    /// In metres.
    jitter: f64,
    last_point: Option<DVec2>,
    /// Metres since the last dab.
    travelled: f64,
}

impl Spacing {
    pub(super) fn new(gesture: Gesture, action: &Action, cell_size: f64) -> Self {
        let brush = &action.brush;
        // Only a brush that is the same all along the stroke can be swept.
        let varies = brush.jitter > 0.0 || brush.random_rotation > 0.0 || action.brush_image.is_some();
        let gesture = if gesture == Gesture::Select && varies { Gesture::Paint } else { gesture };
        let step = match gesture {
            // Sweeps leave no gaps; they are cut up only to keep the rectangle around each one small.
            Gesture::Select => (2.0 * brush.radius).max(4.0 * cell_size),
            // No layer is fine enough to show dabs any closer.
            Gesture::Paint => (brush.radius * brush.spacing).max(cell_size / 16.0),
            _ => f64::INFINITY,
        };
        let jitter = if gesture.is_brushed() { brush.jitter * brush.radius } else { 0.0 };
        Self { gesture, step, jitter, last_point: None, travelled: 0.0 }
    }

    /// Moved to anywhere in a disc, evenly.
    pub(super) fn jittered(&self, sweep: Sweep, seed: Seed) -> Sweep {
        if self.jitter == 0.0 {
            return sweep;
        }
        let seed = seed.with_text("jitter");
        let distance = self.jitter * seed.with(0).fraction().sqrt();
        sweep.map(|end| end + Angle::from(seed.with(1).between(0.0, 360.0)).turn(DVec2::X * distance))
    }

    /// The dabs on the way to the next point.
    pub(super) fn advance(&mut self, to: DVec2) -> Vec<Sweep> {
        let from = self.last_point.replace(to).unwrap_or(to);
        let length = from.distance(to);
        if length == 0.0 || !self.gesture.is_brushed() {
            self.travelled = 0.0;
            return vec![[to, to]];
        }
        let along =
            |distance: f64| if distance >= length { to } else { from + (to - from) * (distance / length) };
        if self.gesture == Gesture::Select {
            let pieces = 0..(length / self.step).ceil() as usize;
            return pieces.map(|piece| [piece, piece + 1].map(|end| along(end as f64 * self.step))).collect();
        }
        let first = self.step - self.travelled;
        let count = ((self.travelled + length) / self.step + 1e-9).floor();
        self.travelled = (self.travelled + length - count * self.step).max(0.0);
        (0..count as usize).map(|index| [along(first + index as f64 * self.step); 2]).collect()
    }

    /// A last dab, if the stroke would otherwise stop noticeably short of its last point.
    pub(super) fn finish(&self) -> Option<Sweep> {
        self.last_point.filter(|_| self.travelled > self.step / 4.0).map(|point| [point, point])
    }
}
