//! Which object the pointer is on.

use bevy::math::bounding::{Aabb3d, BoundingSphere, RayCast3d};
use bevy::math::{Affine3A, DVec2, Dir3, Ray3d, Vec2, Vec3, Vec3Swizzles};
use highground::map::Rect;
use highground::map::objects::RegionShape;
use highground::prelude::{Map, Object, ObjectId, ObjectKind};

use super::bodies::{START_RADIUS, foot, half_size, on_ground};
use crate::session::Session;

/// How near the pointer must come to a badge or a name, in pixels.
const BADGE_PIXELS: f32 = 11.0;
/// The same for the foot of a model, so that one can be picked from however far.
const FOOT_PIXELS: f32 = 7.0;
/// How much of a flat ray is searched, back from where it meets the ground, in metres.
const LONGEST_SEARCH: f32 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    pub(crate) id: ObjectId,
    /// An area is not: a drag that starts in one draws a box, unless it is selected.
    pub(crate) is_solid: bool,
    /// Another badge in the same spot, as a base's is under its start location's.
    pub(crate) next: Option<ObjectId>,
}

fn least(candidates: impl Iterator<Item = (f32, ObjectId)>) -> Option<ObjectId> {
    candidates.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(_, id)| id)
}

/// It floats on water.
fn badge_of(map: &Map, object: &Object) -> Vec3 {
    let ground = on_ground(map, object.position.to_dvec2());
    map.surface().water(object.position).map_or(ground, |wet| ground.with_y(wet.height))
}

/// Metres along a ray to a box, or to the ball inside it.
fn distance_to(body: Affine3A, is_round: bool, ray: Ray3d) -> Option<f32> {
    let inverse = body.inverse();
    let (direction, stretch) = Dir3::new_and_length(inverse.transform_vector3(*ray.direction)).ok()?;
    let cast = RayCast3d::new(inverse.transform_point3(ray.origin), direction, f32::MAX);
    let distance = match is_round {
        true => cast.sphere_intersection_at(&BoundingSphere::new(Vec3::ZERO, 1.0)),
        false => cast.aabb_intersection_at(&Aabb3d::new(Vec3::ZERO, Vec3::ONE)),
    };
    Some(distance? / stretch)
}

impl Session {
    /// What is drawn on top comes first: badges, then models, then whatever lies flat on the ground.
    pub(super) fn pick_object(&self) -> Option<Hit> {
        let (map, pixel, ray) = (self.document.map(), self.pointer.pixel?, self.pointer_ray()?);
        let end =
            self.pointer.hover.map_or(ray.get_point(LONGEST_SEARCH), |at| on_ground(map, at.as_dvec2()));
        let (bodies, out_of_reach) = (&self.selection.measuring.bodies, self.out_of_reach());
        let (depth, reach) = (ray.origin.distance(end), bodies.reach());
        let widest = (reach * map.objects().scale_bound().to_f32()).min(LONGEST_SEARCH);
        let start = ray.get_point(depth - (widest / ray.direction.y.abs()).min(LONGEST_SEARCH).min(depth));
        let [min, max] = [start.xz().min(end.xz()) - widest, start.xz().max(end.xz()) + widest];
        let [low, high] = [min, max].map(|at| (at / map.layout().cell_size.to_f32()).floor().as_ivec2());
        let cells = Rect::new(low.to_array(), high.to_array()).grown(1);
        let is_in_reach = |(_, object): &(ObjectId, &Object)| !out_of_reach.holds(object);
        let landmarks: Vec<_> = map.objects().landmarks_near(cells).filter(is_in_reach).collect();
        let across = ray.direction.xz().normalize_or_zero().perp();
        let is_near_ray = |(_, object): &(ObjectId, &Object)| {
            let scale = object.scale().into_iter().max().unwrap_or_default().to_f32();
            across.dot(object.position.to_vec2() - end.xz()).abs() <= reach * scale.max(1.0)
        };
        let near = map.objects().in_area(min, max).filter(is_in_reach).filter(is_near_ray);
        let models: Vec<_> = near.filter_map(|(id, of)| Some((id, of, bodies.box_of(map, of)?))).collect();

        let within = |pixels: f32, point: Vec3| {
            self.navigation.pixel(point).map(|at| at.distance(pixel)).filter(|&away| away <= pixels)
        };
        let badges = landmarks.iter().filter(|(_, object)| !matches!(object.kind, ObjectKind::Road(_)));
        let badges = badges.filter(|(_, object)| bodies.box_of(map, object).is_none());
        let badges = badges.filter_map(|&(id, of)| Some((within(BADGE_PIXELS, badge_of(map, of))?, id)));
        if let Some(hit) = self.among_badges(badges.collect()) {
            return Some(hit);
        }
        let struck = models.iter().filter_map(|&(id, object, body)| {
            let distance = distance_to(body, matches!(object.kind, ObjectKind::Tree(_)), ray)?;
            (distance <= depth + 0.5).then_some((distance, id))
        });
        let feet = models.iter().filter_map(|&(id, of, _)| Some((within(FOOT_PIXELS, foot(map, of))?, id)));
        if let Some(id) = least(struck).or_else(|| least(feet)) {
            return Some(Hit { id, is_solid: true, next: None });
        }
        let at = self.pointer.hover?;
        let areas =
            landmarks.iter().filter_map(|&(id, object)| Some((self.area_under(object, at, ray)?, id)));
        least(areas).map(|id| Hit { id, is_solid: false, next: None })
    }

    /// Each with its distance from the pointer. One that is selected lies on top.
    fn among_badges(&self, mut badges: Vec<(f32, ObjectId)>) -> Option<Hit> {
        badges.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let top = badges.iter().position(|&(_, id)| self.is_selected(id)).unwrap_or(0);
        let next = (badges.len() > 1).then(|| badges[(top + 1) % badges.len()].1);
        Some(Hit { id: badges.get(top)?.1, is_solid: true, next })
    }

    /// How wide an object is, if it covers this place. Of several, the narrowest is meant.
    fn area_under(&self, object: &Object, at: Vec2, ray: Ray3d) -> Option<f32> {
        let (map, at) = (self.document.map(), at.as_dvec2());
        let offset = (-object.yaw).turn(at - object.position.to_dvec2());
        let (covers, reach) = match &object.kind {
            ObjectKind::Start(_) => (offset.length() <= START_RADIUS, START_RADIUS),
            ObjectKind::Marker(marker) => (offset.length() <= marker.radius.to_f64(), marker.radius.to_f64()),
            ObjectKind::Region(region) => {
                let (half, is_round) =
                    (half_size(region.shape), matches!(region.shape, RegionShape::Sphere { .. }));
                let is_over =
                    if is_round { offset.length() <= half.x } else { offset.abs().cmple(half.xz()).all() };
                let volume = Affine3A::from_translation(foot(map, object))
                    * Affine3A::from_rotation_y(object.yaw.radians())
                    * Affine3A::from_scale(half.as_vec3());
                let is_through = half.min_element() > 0.0
                    && distance_to(volume, is_round, ray).is_some_and(|far| far > 0.0);
                (is_over || is_through, half.xz().max_element())
            }
            ObjectKind::Road(road) => {
                let reach = (road.width.to_f64() / 2.0).max(0.5);
                let mut course =
                    road.course(object.position, reach / 2.0, [at - DVec2::splat(reach), at + reach]);
                (course.any(|point| point.at.distance(at) <= reach), reach)
            }
            _ => return None,
        };
        covers.then_some(reach as f32)
    }
}
