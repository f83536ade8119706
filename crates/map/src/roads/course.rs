//! The middle line of a road. It is worked out in integers, so a mirrored or reversed road gives exactly the
//! mirrored points.

use glam::{DVec2, I64Vec2};

use crate::Point;
use crate::objects::{Joint, Road};

/// Keeps the arithmetic within 128 bits. It is enough for a span across the largest map.
const MOST_STEPS: i64 = 32_768;

/// A point on the middle line of a road.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoadPoint {
    /// Where it lies, in metres.
    pub at: DVec2,
    /// The number of the joint before it.
    pub after_joint: usize,
}

impl Road {
    /// The middle line of this road at `position`, as points at most `step` metres apart. Only those between
    /// two corners are given, and the rest of the road costs little.
    pub fn course(&self, position: Point, step: f64, within: [DVec2; 2]) -> impl Iterator<Item = RoadPoint> {
        self.joints.windows(2).enumerate().flat_map(move |(after_joint, joints)| {
            let span = Span::new(position, joints[0], joints[1], step);
            span.points(within).map(move |at| RoadPoint { at, after_joint })
        })
    }
}

/// A cubic Bézier curve between two joints.
struct Span {
    /// In 1/1024 m.
    controls: [I64Vec2; 4],
    steps: i64,
    /// No step is longer than this many metres.
    stride: f64,
}

impl Span {
    fn new(position: Point, from: Joint, to: Joint, step: f64) -> Self {
        let raw = |point: Point| I64Vec2::new(point.x.raw().into(), point.z.raw().into());
        let [first, last] = [from, to].map(|joint| raw(position) + raw(joint.offset));
        let controls = [first, first + raw(from.tangent), last - raw(to.tangent), last];
        let legs = controls.windows(2).map(|leg| (leg[1] - leg[0]).as_dvec2().length());
        let top_speed = 3.0 * legs.fold(1.0, f64::max) / 1024.0;
        let steps = ((top_speed / step).ceil() as i64).clamp(1, MOST_STEPS);
        Self { controls, steps, stride: top_speed / steps as f64 }
    }

    /// Rounded to 1/2048 m, toward the middle between the joints.
    fn point(&self, index: i64) -> DVec2 {
        let (done, left, whole) = (i128::from(index), i128::from(self.steps - index), i128::from(self.steps));
        let weights = [left.pow(3), 3 * left * left * done, 3 * left * done * done, done.pow(3)];
        DVec2::from([0, 1].map(|axis| {
            let middle = i128::from(self.controls[0][axis] + self.controls[3][axis]);
            let pulls = self.controls.iter().zip(weights);
            let pull: i128 =
                pulls.map(|(control, weight)| (2 * i128::from(control[axis]) - middle) * weight).sum();
            (middle + pull / whole.pow(3)) as f64 / 2048.0
        }))
    }

    fn points(self, [min, max]: [DVec2; 2]) -> impl Iterator<Item = DVec2> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while index <= self.steps {
                let at = self.point(index);
                let outside = (min - at).max(at - max).max_element();
                // So many steps cannot bring it inside; the centimetre allows for rounding.
                index += (((outside - 0.01) / self.stride) as i64).clamp(1, self.steps + 1);
                if outside <= 0.0 {
                    return Some(at);
                }
            }
            None
        })
    }
}
