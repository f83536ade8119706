//! One touch of the brush.

use glam::DVec2;
use highground_map::{Angle, Seed, Twin};

use super::{Brush, BrushImage, BrushShape};
use crate::Action;
use crate::noise::Noise;

/// One touch of the brush.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Dab {
    /// Where it lands, in metres.
    pub center: DVec2,
    /// The brush.
    pub brush: Brush,
    /// Whether the tool should do its opposite.
    pub invert: bool,
    /// Different for each dab, and the same for all its symmetric copies.
    pub seed: Seed,
    /// Where the dab before it landed. A hard selection sweeps from there, so that its edges are not scalloped.
    swept_from: DVec2,
    /// The brush's own X axis.
    axis: DVec2,
    pattern: Pattern,
}

#[derive(Clone, Debug)]
enum Pattern {
    Plain,
    Image(BrushImage),
    /// The noise lies still on the map, or the dabs of a stroke would average it away. `origin` is where the
    /// original of this dab lands in it.
    Noise {
        noise: Noise,
        origin: DVec2,
    },
}

impl Dab {
    /// The dab of an action that sweeps between two places, as the loose turn of `twin` moves it.
    pub(crate) fn new(action: &Action, seed: Seed, sweep: [DVec2; 2], twin: Twin) -> Self {
        let brush = action.brush;
        let pattern = match (&action.brush_image, brush.shape) {
            (Some(image), _) => Pattern::Image(image.clone()),
            (None, BrushShape::Noise) => Pattern::Noise {
                noise: Noise::new(Seed::new(action.seed), 0.8 * brush.radius, 3),
                origin: sweep[1],
            },
            _ => Pattern::Plain,
        };
        let spin = brush.random_rotation * seed.with_text("spin").between(-0.5, 0.5);
        let turn = match (&pattern, brush.shape) {
            (Pattern::Plain, BrushShape::Circle) => Angle::default(),
            (Pattern::Noise { .. }, _) => twin.loose_turn(),
            _ => twin.loose_turn() + (brush.rotation + spin).into(),
        };
        let [swept_from, center] = sweep.map(|end| twin.loosely_turned(end));
        Self { center, brush, invert: action.invert, seed, swept_from, axis: turn.turn(DVec2::X), pattern }
    }

    fn local(&self, at: DVec2) -> DVec2 {
        let offset = at - self.center;
        DVec2::new(offset.dot(self.axis), self.axis.perp_dot(offset))
    }

    /// How strongly it acts at a place: the strength times the falloff.
    pub fn weight(&self, at: DVec2) -> f64 {
        let (brush, at) = (&self.brush, self.local(at));
        let falloff = || brush.falloff(brush.shape.radius_through(at) / brush.radius);
        brush.strength
            * match &self.pattern {
                Pattern::Plain => falloff(),
                Pattern::Image(image) => image.sample(at / brush.radius),
                Pattern::Noise { .. } if at.length() > brush.radius => 0.0,
                Pattern::Noise { noise, origin } => {
                    falloff() * (0.4 + 2.5 * noise.at(origin + at)).clamp(0.0, 1.0)
                }
            }
    }

    /// Whether a place lies within the radius, anywhere along the way from the dab before.
    pub fn selects(&self, at: DVec2) -> bool {
        let (at, sweep, shape) = (self.local(at), self.local(self.swept_from), self.brush.shape);
        let part = match &self.pattern {
            Pattern::Plain => 1.0,
            Pattern::Image(image) => return image.sample(at / self.brush.radius) >= 0.5,
            Pattern::Noise { noise, origin } => (0.8 + 0.6 * noise.at(origin + at)).clamp(0.5, 1.0),
        };
        // Far below the 1/1024 m of a point, and above the rounding of a sweep.
        let radius = self.brush.radius * part + 1e-7;
        if sweep == DVec2::ZERO {
            return shape.radius_through(at) <= radius;
        }
        if shape.is_round() {
            return at.distance(sweep * (at.dot(sweep) / sweep.length_squared()).clamp(0.0, 1.0)) <= radius;
        }
        let (at, sweep) = (shape.boxed(at), shape.boxed(sweep));
        let (mut first, mut last) = (0.0f64, 1.0f64);
        for axis in 0..2 {
            if sweep[axis] == 0.0 && at[axis].abs() > radius {
                return false;
            } else if sweep[axis] != 0.0 {
                let [a, b] = [-radius, radius].map(|edge| (at[axis] + edge) / sweep[axis]);
                (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
            }
        }
        first <= last
    }

    /// The north-west and south-east corners of a rectangle around all that it can touch.
    pub fn bounds(&self) -> [DVec2; 2] {
        let is_square = self.brush.shape == BrushShape::Square || matches!(self.pattern, Pattern::Image(_));
        let reach = self.brush.radius * if is_square { self.axis.abs().element_sum() } else { 1.0 };
        [self.center.min(self.swept_from) - reach, self.center.max(self.swept_from) + reach]
    }
}
