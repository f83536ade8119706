//! Rays against a terrain's ground and objects.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use bevy::camera::primitives::Aabb;
use bevy::math::Affine3A;
use bevy::math::bounding::{Aabb3d, RayCast3d};
use bevy::prelude::*;
use highground::map::pack::FootprintShape;
use highground::map::{Fixed, Object, ObjectId, ObjectKind};
use highground_content::Model;

use super::PlacedTerrain;
use crate::bake::Placer;

/// How far from its origin a model is looked for, in metres at a scale of 1.
const MODEL_REACH: f32 = 12.0;
/// How high a tree counts as where no model is drawn.
const TREE_HEIGHT: f32 = 5.0;

/// Where a ray meets a terrain, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainHit {
    /// The terrain's entity.
    pub terrain: Entity,
    /// The point.
    pub position: Vec3,
    /// The surface's normal there. On an object it points back along the ray.
    pub normal: Vec3,
    /// Metres from the ray's origin.
    pub distance: f32,
    /// Whether it is on a cliff's wall.
    pub is_wall: bool,
    /// The tree, decor, bridge or resource that it is on.
    pub object: Option<ObjectId>,
}

impl TerrainHit {
    pub(super) fn nearer(&self, other: &Self) -> Ordering {
        self.distance.total_cmp(&other.distance).then(self.terrain.cmp(&other.terrain))
    }
}

impl<'a> PlacedTerrain<'a> {
    /// The first ground or wall that a ray meets from outside. It passes through water, holes and objects.
    pub fn raycast_ground(self, ray: Ray3d) -> Option<TerrainHit> {
        let hit = self.in_world.raycast(ray.origin, *ray.direction, f32::INFINITY)?;
        let (position, normal, distance, is_wall) = (hit.position, hit.normal, hit.distance, hit.is_wall);
        Some(TerrainHit { terrain: self.entity(), position, normal, distance, is_wall, object: None })
    }

    /// The first ground, wall or object that a ray meets. An object is the closed shape that it has from afar; with
    /// no renderer, which opens no model, it is a box over its footprint. Removed and hidden objects are passed.
    pub fn raycast(self, ray: Ray3d) -> Option<TerrainHit> {
        let ground = self.raycast_ground(ray);
        let local = Ray3d::new(self.pose.to_map(ray.origin), self.pose.turn.inverse() * ray.direction);
        let range = ground.map_or(f32::INFINITY, |hit| hit.distance);
        let mut placer = self.drawing.and_then(|it| it.library()).map(|it| Placer::new(self.pathing(), it));
        let mut bounds = HashMap::new();
        let distances = self.objects_along(local, range).into_iter().filter_map(|(id, object)| {
            let distance = match &mut placer {
                Some(placer) => {
                    let placed = placer.place(id, object)?;
                    let known = bounds.entry(Arc::as_ptr(&placed.model));
                    let bounds = (*known.or_insert_with(|| Aabb::enclosing(body(&placed.model).flatten())))?;
                    let bounds = Aabb3d::new(bounds.center, bounds.half_extents);
                    cast(local, placed.transform, bounds, |ray, _| nearest_face(ray, &placed.model))
                }
                None => {
                    cast(local, self.pathing().placement(object), self.stand_in(object)?, |_, at| Some(at))
                }
            };
            Some((distance.filter(|&distance| distance < range)?, id))
        });
        let Some((distance, id)) = distances.min_by(|one, other| one.0.total_cmp(&other.0)) else {
            return ground;
        };
        let (terrain, position, normal) = (self.entity(), ray.get_point(distance), -*ray.direction);
        Some(TerrainHit { terrain, position, normal, distance, is_wall: false, object: Some(id) })
    }

    /// Those that stand near enough to a ray in map space for it to meet them.
    fn objects_along(self, ray: Ray3d, range: f32) -> BTreeMap<ObjectId, &'a Object> {
        let (map, mut found) = (self.terrain.map(), BTreeMap::new());
        let (from, along) = (ray.origin.xz(), ray.direction.xz().normalize_or_zero());
        let (middle, margin) =
            (map.layout().extent().to_vec2() / 2.0, MODEL_REACH * map.objects().scale_bound().to_f32());
        // Only the stretch that passes the map is followed, however far away the ray starts.
        let (abreast, half) = ((middle - from).dot(along), middle.length() + margin);
        let run = if along == Vec2::ZERO { 0.0 } else { range * ray.direction.xz().length() };
        let [start, end] = [abreast - half, abreast + half].map(|at| from + along * at.max(0.0).min(run));
        let pieces = (start.distance(end).min(2.0 * half) / (2.0 * margin).max(32.0)).ceil().max(1.0);
        for piece in 0..pieces as u32 {
            let [one, other] = [piece, piece + 1].map(|index| start.lerp(end, index as f32 / pieces));
            let near = map.objects().in_area(one.min(other) - margin, one.max(other) + margin);
            found.extend(near.filter(|&(id, object)| {
                let reach = MODEL_REACH * object.scale().map(Fixed::to_f32).into_iter().fold(0.0, f32::max);
                along.perp_dot(object.position.to_vec2() - from).abs() <= reach
                    && !self.pathing().is_removed(id)
                    && !self.terrain.hidden.as_ref().is_some_and(|is_hidden| is_hidden(object))
            }));
        }
        found
    }

    /// In the object's own space.
    fn stand_in(self, object: &Object) -> Option<Aabb3d> {
        let pack = self.pathing().pack();
        let upright = |half: Vec2, top: f32| Aabb3d::new(Vec3::Y * top / 2.0, half.extend(top / 2.0).xzy());
        if let Some(deck) = object.prototype().and_then(|id| pack.prototype(id)?.1.deck) {
            return Some(upright(
                deck.half_size.map(Fixed::to_f32).into(),
                (deck.height + deck.arch).to_f32(),
            ));
        }
        let half = match pack.footprint_of(object)?.shape {
            FootprintShape::Circle(radius) => Vec2::splat(radius.to_f32()),
            FootprintShape::Box(half) => half.map(Fixed::to_f32).into(),
        } / Vec3::from(object.scale().map(Fixed::to_f32)).xz();
        let is_tree = matches!(object.kind, ObjectKind::Tree(_));
        Some(upright(half, if is_tree { TREE_HEIGHT } else { 2.0 * half.min_element() }))
    }
}

/// How far a ray goes to a shape within `bounds`. `refine` gets the ray and its way to them in the shape's space.
fn cast(
    ray: Ray3d,
    placement: Affine3A,
    bounds: Aabb3d,
    refine: impl FnOnce(Ray3d, f32) -> Option<f32>,
) -> Option<f32> {
    let inward = placement.inverse();
    let (direction, stretch) = Dir3::new_and_length(inward.transform_vector3(*ray.direction)).ok()?;
    let ray = Ray3d::new(inward.transform_point3(ray.origin), direction);
    Some(refine(ray, RayCast3d::from_ray(ray, f32::MAX).aabb_intersection_at(&bounds)?)? / stretch)
}

/// What is too small to have a far shape has its middle one.
fn body(model: &Model) -> impl Iterator<Item = [Vec3; 3]> {
    let parts = model.middle.iter().filter(|_| model.far.is_empty()).map(|part| &part.mesh);
    parts.chain([&model.far]).flat_map(|mesh| mesh.triangles())
}

fn nearest_face(ray: Ray3d, model: &Model) -> Option<f32> {
    let distances = body(model).filter_map(|[a, b, c]| {
        let [a, b, c] = [a, b, c].map(|corner| corner - ray.origin);
        let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|edge| edge.dot(*ray.direction));
        let is_inside = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
        let distance = a.dot(b.cross(c)) / sides.iter().sum::<f32>();
        (is_inside && distance >= 0.0).then_some(distance)
    });
    distances.min_by(f32::total_cmp)
}
