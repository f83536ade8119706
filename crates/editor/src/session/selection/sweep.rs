//! Selecting by a box, and the dots that stand for many objects at once.

use std::collections::HashSet;
use std::sync::Arc;

use bevy::math::{Rect, Vec2, Vec3, Vec3Swizzles};
use bevy_highground::RtsCamera;
use highground::map::limits::MAX_COORDINATE;
use highground::prelude::{Map, Object, ObjectId, ObjectKind};

use super::bodies::{anchors, foot, on_ground};
use super::chosen::Chosen;
use super::pointing::{CLICK_PIXELS, Click};
use crate::session::Session;
use crate::session::jobs::Job;
use crate::session::pointer::Drag;

/// More could not be told apart, and would slow the frame.
const MOST_DOTS: usize = 3000;
/// How far below the lowest ground that shows in a box it is searched, in metres: for hollows that hills hide.
const DEPTH: f32 = 64.0;

pub(crate) struct Sweep {
    pressed: Vec2,
    /// In pixels, once the press has become a drag.
    pub(crate) area: Option<Rect>,
    click: Click,
}

impl Sweep {
    pub(super) fn new(pressed: Vec2, click: Click) -> Self {
        Self { pressed, area: None, click }
    }
}

impl Drag for Sweep {
    fn update(&mut self, session: &mut Session) {
        let is_away = |pixel: &Vec2| self.area.is_some() || pixel.distance(self.pressed) > CLICK_PIXELS;
        if let Some(pixel) = session.pointer.pixel.filter(is_away) {
            self.area = Some(Rect::from_corners(self.pressed, pixel));
        }
    }

    fn end(self: Box<Self>, session: &mut Session) {
        let Some(area) = self.area else { return self.click.act(session) };
        let (count, find) =
            (session.document.map().objects().len(), session.search_of(session.sight_of(area)));
        session.select_found(count, self.click.toggles, || find().into_iter().map(|(id, _)| id).collect());
        session.introduce_properties();
    }
}

/// A part of the window, and the camera behind it.
#[derive(Clone, Copy, PartialEq)]
struct Sight {
    camera: RtsCamera,
    size: Vec2,
    area: Rect,
}

impl Sight {
    fn pixel(&self, point: Vec3) -> Option<Vec2> {
        self.camera.pixel(point, self.size).filter(|&pixel| self.area.contains(pixel))
    }

    /// The part of the map over which the points in sight lie, from the camera outward.
    fn ground(&self, map: &Map) -> Rect {
        let parts = [0.0, 0.5, 1.0];
        let pixels = parts.map(|x| parts.map(|y| self.area.min + self.area.size() * Vec2::new(x, y)));
        let rays =
            Vec::from_iter(pixels.as_flattened().iter().map(|&pixel| self.camera.ray(pixel, self.size)));
        let everywhere = Rect::from_center_half_size(Vec2::ZERO, Vec2::splat(MAX_COORDINATE.to_f32()));
        if rays.iter().any(|ray| ray.direction.y >= 0.0) {
            return everywhere;
        }
        let hits =
            rays.iter().filter_map(|ray| map.surface().raycast(ray.origin, *ray.direction, f32::INFINITY));
        let floor = hits.map(|hit| hit.position.y).fold(self.camera.focus.y, f32::min) - DEPTH;
        let ends = rays.iter().map(|ray| ray.get_point((floor - ray.origin.y) / ray.direction.y).xz());
        let eye = rays[0].origin.xz();
        ends.fold(Rect::from_corners(eye, eye), |ground, end| ground.union_point(end)).intersect(everywhere)
    }

    /// Those in sight; of too many, one for each square of the screen.
    fn thin_out(&self, points: impl Iterator<Item = Vec3>) -> Vec<Vec3> {
        let mut seen: Vec<_> = points.filter_map(|point| Some((point, self.pixel(point)?))).collect();
        let mut side = 4.0;
        while seen.len() > MOST_DOTS {
            let mut taken = HashSet::new();
            seen.retain(|(_, pixel)| taken.insert((*pixel / side).as_ivec2()));
            side *= 1.5;
        }
        seen.into_iter().map(|(point, _)| point).collect()
    }
}

#[derive(Default)]
pub(crate) struct Dots {
    /// For a selection that is too large to mark each object in full.
    pub(crate) selected: Vec<Vec3>,
    /// What the box under way holds, and how many that is.
    pub(crate) swept: (Vec<Vec3>, usize),
    selected_for: Option<(Sight, Arc<Chosen>)>,
    swept_for: Option<Sight>,
    job: Job,
}

impl Session {
    fn sight_of(&self, area: Rect) -> Sight {
        Sight { camera: self.navigation.camera, size: self.navigation.size, area }
    }

    /// Work that finds the objects whose foot or middle shows in a box, and roads by their joints.
    fn search_of(&self, sight: Sight) -> impl FnOnce() -> Vec<(ObjectId, Vec3)> + Send + use<> {
        let (map, out_of_reach) = (self.document.map().clone(), self.out_of_reach());
        let bodies = self.selection.measuring.bodies.clone();
        move || {
            let objects = map.objects();
            let ground = sight.ground(&map).inflate(bodies.reach() * objects.scale_bound().to_f32());
            // A road's joints can lie far from its position.
            let is_road = |(_, object): &(ObjectId, &Object)| matches!(object.kind, ObjectKind::Road(_));
            let near = objects.in_area(ground.min, ground.max).filter(|entry| !is_road(entry));
            let in_reach = near
                .chain(objects.landmarks().filter(is_road))
                .filter(|(_, object)| !out_of_reach.holds(object));
            let is_inside = |point: &Vec3| sight.pixel(*point).is_some();
            let found = in_reach.filter_map(|(id, object)| {
                if let ObjectKind::Road(_) = object.kind {
                    return Some((id, anchors(object).map(|at| on_ground(&map, at)).find(is_inside)?));
                }
                let middle = || Some(bodies.box_of(&map, object)?.translation.into()).filter(is_inside);
                Some((id, Some(foot(&map, object)).filter(is_inside).or_else(middle)?))
            });
            found.collect()
        }
    }

    pub(super) fn update_dots(&mut self) {
        let swept = self.pointer.drag::<Sweep>().and_then(|sweep| sweep.area).map(|area| self.sight_of(area));
        let (view, chosen) = (self.sight_of(self.navigation.view), self.selection.chosen.clone());
        let dots = &mut self.selection.dots;
        if swept.is_none() {
            (dots.swept, dots.swept_for) = Default::default();
        }
        if chosen.ids.is_empty() {
            (dots.selected, dots.selected_for) = Default::default();
        }
        if dots.job.is_running() {
            return;
        }
        let is_known = |(sight, of): &(Sight, Arc<Chosen>)| *sight == view && Arc::ptr_eq(of, &chosen);
        if let Some(sight) = swept.filter(|_| swept != dots.swept_for) {
            dots.swept_for = swept;
            let find = self.search_of(sight);
            let work = move || {
                let found = find();
                (sight.thin_out(found.iter().map(|&(_, point)| point)), found.len())
            };
            let count = self.document.map().objects().len();
            self.selection.dots.job =
                self.soon(count, work, |session, swept| session.selection.dots.swept = swept);
        } else if !chosen.ids.is_empty() && !dots.selected_for.as_ref().is_some_and(is_known) {
            dots.selected_for = Some((view, chosen.clone()));
            self.selection.dots.job = self.soon(
                chosen.ids.len(),
                move || view.thin_out(chosen.feet.iter().copied()),
                |session, selected| session.selection.dots.selected = selected,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use highground::prelude::Action;

    use super::*;
    use crate::testing::made_by;

    #[test]
    fn a_box_is_searched_wherever_its_ground_shows_and_not_all_over_the_map() {
        let (map, size) = (made_by(256, [Action::new("map.noise")]), Vec2::new(1280.0, 720.0));
        let places = (0..128 * 128).map(|index| [index % 128, index / 128].map(|step| f64::from(step) * 4.0));
        let feet = Vec::from_iter(places.map(|at| on_ground(&map, at.into())));
        for (pitch, yaw) in [(90.0, 0.0), (55.0, 0.0), (55.0, 130.0), (12.0, 250.0)] {
            let mut camera = RtsCamera::default();
            (camera.focus, camera.distance) = (on_ground(&map, [256.0, 256.0].into()), 80.0);
            (camera.pitch, camera.yaw) = (pitch, yaw);
            let sight = Sight { camera, size, area: Rect::new(440.0, 200.0, 840.0, 520.0) };
            let ground = sight.ground(&map);
            let shown = Vec::from_iter(feet.iter().filter(|&&foot| sight.pixel(foot).is_some()));
            assert!(
                !shown.is_empty() && shown.iter().all(|foot| ground.contains(foot.xz())),
                "{pitch}, {yaw}"
            );
            assert!(pitch < 30.0 || ground.size().max_element() < 256.0, "{ground:?}");
        }
    }
}
