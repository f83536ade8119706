//! The copies of a place or an object.

use glam::DVec2;
use highground_map::Object;

use super::{Arena, LEAD};
use crate::generator::motions::Motion;

/// Copies of a place that are nearer than this are one place, on an axis.
const SAME_PLACE: f64 = 0.5;

impl Arena {
    /// One motion for each different copy of a place.
    pub(in crate::generator) fn copies(&self, at: DVec2) -> Vec<Motion> {
        self.distinct(at, &self.motions[..1])
    }

    /// The fewest motions whose exact copies give all copies of a place.
    pub(in crate::generator) fn loose_copies(&self, at: DVec2) -> Vec<Motion> {
        self.distinct(at, &self.exact)
    }

    fn distinct(&self, at: DVec2, repeats: &[Motion]) -> Vec<Motion> {
        let mut kept: Vec<Motion> = Vec::new();
        for motion in &self.motions {
            let mut covered =
                kept.iter().flat_map(|kept| repeats.iter().map(|again| again.place(kept.place(at))));
            if covered.all(|other| other.distance(motion.place(at)) > SAME_PLACE) {
                kept.push(*motion);
            }
        }
        kept
    }

    /// The one that takes a place to this copy of it.
    pub(in crate::generator) fn motion_between(&self, from: DVec2, to: DVec2) -> Motion {
        *self
            .motions
            .iter()
            .find(|motion| motion.place(from).distance(to) <= SAME_PLACE)
            .unwrap_or(&self.motions[0])
    }

    /// The distance from a place to the nearest of its other copies.
    pub(in crate::generator) fn gap_to_twins(&self, at: DVec2) -> f64 {
        self.copies(at)[1..].iter().map(|motion| motion.place(at).distance(at)).fold(f64::MAX, f64::min)
    }

    /// Whether a place is the one among its copies under these motions that stands for them all.
    pub(in crate::generator) fn leads(&self, at: DVec2, motions: &[Motion]) -> bool {
        let rank = |at: DVec2| at.dot(LEAD);
        let on_map = |copy: &DVec2| self.layout.contains(self.on_map(*copy).into());
        let mut copies = motions.iter().map(|motion| motion.place(at)).filter(on_map);
        copies.all(|copy| rank(copy) <= rank(at) + 1e-6)
    }

    /// An object and its exact copies, as far as they are on the map. One on an axis comes once.
    pub(in crate::generator) fn exact_twins(&self, object: &Object) -> Vec<Object> {
        let mut twins: Vec<Object> = Vec::new();
        for motion in &self.exact {
            let mut twin = object.clone();
            twin.position = (self.center + motion.place(object.position.to_dvec2() - self.center)).into();
            twin.yaw = motion.yaw(object.yaw);
            if self.layout.contains(twin.position)
                && twins.iter().all(|other| other.position != twin.position)
            {
                twins.push(twin);
            }
        }
        twins
    }
}
