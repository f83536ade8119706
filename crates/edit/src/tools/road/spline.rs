//! The joints of a road while it is being changed.

use glam::DVec2;
use highground_map::objects::{Joint, Road};
use highground_map::{Layout, Object, ObjectKind, Point};

use crate::EditError;

/// A tangent this near to what it would be by itself has not been set by hand. It allows for turned twins.
const SLACK: f64 = 0.01;
pub(super) const MAX_JOINTS: usize = 1024;
/// From joint to joint: four times across the largest map.
const MAX_LENGTH_CELLS: f64 = 16_384.0;

/// Each joint is a place, and its tangent if that was set by hand. The others follow their neighbours.
pub(super) struct Spline(Vec<(DVec2, Option<DVec2>)>);

impl Spline {
    pub(super) fn through(points: &[Point]) -> Self {
        Self(points.iter().map(|point| (point.to_dvec2(), None)).collect())
    }

    pub(super) fn of(position: Point, road: &Road) -> Self {
        let places = road.joints.iter().map(|joint| (position.to_dvec2() + joint.offset.to_dvec2(), None));
        let mut spline = Self(places.collect());
        for (index, joint) in road.joints.iter().enumerate() {
            let tangent = joint.tangent.to_dvec2();
            spline.0[index].1 = (tangent.distance(spline.smooth_tangent(index)) > SLACK).then_some(tangent);
        }
        spline
    }

    fn len(&self) -> usize {
        self.0.len()
    }

    /// Half way between the directions of the two legs, and short enough for the shorter not to loop.
    fn smooth_tangent(&self, index: usize) -> DVec2 {
        let here = self.0[index].0;
        let before = index.checked_sub(1).map(|before| here - self.0[before].0);
        match (before, self.0.get(index + 1).map(|after| after.0 - here)) {
            (Some(before), Some(after)) => {
                let (short, long) =
                    (before.length().min(after.length()), before.length().max(after.length()));
                let direction = (before.normalize_or_zero() + after.normalize_or_zero()).normalize_or_zero();
                direction * ((short + long) / 6.0).min(short / 2.0)
            }
            (before, after) => before.or(after).unwrap_or_default() / 3.0,
        }
    }

    fn nearest_joint(&self, to: Point) -> usize {
        let distance = |index: &usize| self.0[*index].0.distance(to.to_dvec2());
        (0..self.len()).min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap_or(0)
    }

    pub(super) fn extend(&mut self, to: Point) {
        let distance = |end: Option<&(DVec2, _)>| end.map(|(end, _)| end.distance(to.to_dvec2()));
        self.insert(if distance(self.0.first()) < distance(self.0.last()) { 0 } else { self.len() }, to);
    }

    pub(super) fn insert(&mut self, index: usize, at: Point) {
        self.0.insert(index, (at.to_dvec2(), None));
    }

    pub(super) fn move_joint(&mut self, near: Point, to: Point) {
        let index = self.nearest_joint(near);
        if let Some((place, _)) = self.0.get_mut(index) {
            *place = to.to_dvec2();
        }
    }

    /// A handle at the joint itself makes the tangent smooth again.
    pub(super) fn set_tangent(&mut self, near: Point, handle: Point) {
        let index = self.nearest_joint(near);
        let Some(&(place, _)) = self.0.get(index) else { return };
        // Either handle can be pulled; the road does not turn round.
        let tangent = handle.to_dvec2() - place;
        let tangent = if tangent.dot(self.smooth_tangent(index)) < 0.0 { -tangent } else { tangent };
        self.0[index].1 = (near != handle && tangent != DVec2::ZERO).then_some(tangent);
    }

    pub(super) fn delete_joint(&mut self, near: Point) {
        if !self.0.is_empty() {
            self.0.remove(self.nearest_joint(near));
        }
    }

    /// `road` along these joints, unless there are too few.
    pub(super) fn into_object(
        mut self,
        mut road: Road,
        layout: &Layout,
    ) -> Result<Option<Object>, EditError> {
        self.0.dedup_by_key(|(place, _)| *place);
        let [(origin, _), _, ..] = self.0[..] else { return Ok(None) };
        let length: f64 = self.0.windows(2).map(|leg| leg[0].0.distance(leg[1].0)).sum();
        if self.len() > MAX_JOINTS || length > MAX_LENGTH_CELLS * layout.cell_size.to_f64() {
            return Err(EditError::Invalid(format!(
                "the road would pass the limit of {MAX_JOINTS} joints and {MAX_LENGTH_CELLS} cells of length"
            )));
        }
        let joints = self.0.iter().enumerate().map(|(index, &(place, tangent))| {
            let mut joint = Joint::default();
            joint.offset = (place - origin).into();
            joint.tangent = tangent.unwrap_or_else(|| self.smooth_tangent(index)).into();
            joint
        });
        road.joints = joints.collect();
        Ok(Some(Object::new(origin, ObjectKind::Road(road))))
    }
}

/// How far the middle line of a road is from a point, and the joint before the place where it is nearest.
pub(super) fn nearest_point(position: Point, road: &Road, to: Point) -> Option<(f64, usize)> {
    let points = road.course(position, 0.5, [DVec2::MIN, DVec2::MAX]);
    points
        .map(|point| (point.at.distance(to.to_dvec2()), point.after_joint))
        .min_by(|one, other| one.0.total_cmp(&other.0))
}
