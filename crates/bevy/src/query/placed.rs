//! One terrain, asked in world space.

use bevy::prelude::*;
use highground::map::pack::FootprintShape;
use highground::map::surface::{Wet, WorldSurface};
use highground::map::{Level, Object, ObjectId, Surface};
use highground::nav::{Flags, Movement, Path, PathRequest, Pathing};

use crate::Terrain;
use crate::chunks::Drawing;

/// The position and yaw of a transform.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    origin: Vec3,
    pub(crate) turn: Quat,
    /// In degrees.
    pub(crate) yaw: f32,
}

impl Pose {
    pub(crate) fn of(placed: &GlobalTransform) -> Self {
        let forward = placed.affine().z_axis;
        let yaw = forward.x.atan2(forward.z);
        Self { origin: placed.translation(), turn: Quat::from_rotation_y(yaw), yaw: yaw.to_degrees() }
    }

    pub(crate) fn to_map(self, point: Vec3) -> Vec3 {
        self.turn.inverse() * (point - self.origin)
    }
}

/// A terrain where it stands in the world, from [`Terrains`](crate::Terrains). Points, heights, directions and yaws
/// are the world's. Off the map and over a hole, answers are `None` or `false`.
///
/// For anything else, ask [`pathing`](Self::pathing) or its map at [`to_map`](Self::to_map).
#[derive(Clone, Copy)]
pub struct PlacedTerrain<'a> {
    entity: Entity,
    pub(super) terrain: &'a Terrain,
    pub(super) pose: Pose,
    pub(super) in_world: WorldSurface<'a>,
    pub(super) drawing: Option<&'a Drawing>,
}

impl<'a> PlacedTerrain<'a> {
    pub(super) fn new(
        (entity, terrain, placed, drawing): (Entity, &'a Terrain, &GlobalTransform, Option<&'a Drawing>),
    ) -> Self {
        let pose = Pose::of(placed);
        let in_world = terrain.map().surface().in_world(pose.origin, pose.yaw);
        Self { entity, terrain, pose, in_world, drawing }
    }

    /// Its entity.
    pub fn entity(self) -> Entity {
        self.entity
    }

    /// Its pathing, map and pack, in map space.
    pub fn pathing(self) -> &'a Pathing {
        self.terrain.pathing()
    }

    /// The point of the map that lies at this `(x, z)` of the world.
    pub fn to_map(self, at: impl Into<Vec2>) -> Vec2 {
        self.in_world.to_map(at)
    }

    /// Where a point of the map lies in the world.
    pub fn to_world(self, point: Vec3) -> Vec3 {
        self.in_world.to_world(point)
    }

    /// The height of the ground.
    pub fn height(self, at: impl Into<Vec2>) -> Option<f32> {
        self.in_world.height(at)
    }

    /// The height at which a unit stands: on a bridge where there is one, and else on the ground.
    pub fn walking_height(self, at: impl Into<Vec2>) -> Option<f32> {
        Some(self.pathing().walking_height(self.to_map(at))? + self.pose.origin.y)
    }

    /// The upward normal of the ground.
    pub fn normal(self, at: impl Into<Vec2>) -> Option<Vec3> {
        self.in_world.normal(at)
    }

    /// The slope of the ground, in degrees.
    pub fn slope(self, at: impl Into<Vec2>) -> Option<f32> {
        self.surface().slope(self.to_map(at))
    }

    /// The cliff level.
    pub fn level(self, at: impl Into<Vec2>) -> Option<Level> {
        self.surface().level(self.to_map(at))
    }

    /// The water's height and depth, where the point is wet.
    pub fn water(self, at: impl Into<Vec2>) -> Option<Wet> {
        self.in_world.water(at)
    }

    /// The number of the ground layer with the most weight.
    pub fn dominant_layer(self, at: impl Into<Vec2>) -> Option<usize> {
        self.surface().dominant_layer(self.to_map(at))
    }

    /// What a footstep falls on: `"bridge"`, `"water"`, or else the dominant layer's surface kind.
    pub fn surface_kind(self, at: impl Into<Vec2>) -> Option<&'a str> {
        let at = self.to_map(at);
        if self.pathing().walking_height(at) > self.surface().height(at) {
            return Some("bridge");
        }
        self.surface().surface_kind(self.pathing().pack(), at)
    }

    /// The pathing flags, with the game's footprints.
    pub fn flags(self, at: impl Into<Vec2>) -> Flags {
        self.pathing().flags_at(self.to_map(at))
    }

    /// Whether a ground unit can stand at a point.
    pub fn is_walkable(self, at: impl Into<Vec2>) -> bool {
        self.flags(at).has(Flags::WALKABLE)
    }

    /// Whether a point can be built on.
    pub fn is_buildable(self, at: impl Into<Vec2>) -> bool {
        self.flags(at).has(Flags::BUILDABLE)
    }

    /// Whether all that a footprint would cover, at a point and a yaw in degrees, is buildable.
    pub fn fits(self, shape: FootprintShape, at: impl Into<Vec2>, yaw: f32) -> bool {
        self.pathing().fits(shape, self.to_map(at), yaw - self.pose.yaw)
    }

    /// The regions whose outline holds a point. An object's own position is in map space.
    pub fn regions_at(self, at: impl Into<Vec2>) -> impl Iterator<Item = (ObjectId, &'a Object)> {
        self.terrain.map().objects().regions_at(self.to_map(at))
    }

    /// The objects at most `radius` from a point, without those that the game has removed.
    pub fn objects_within(
        self,
        at: impl Into<Vec2>,
        radius: f32,
    ) -> impl Iterator<Item = (ObjectId, &'a Object)> {
        let near = self.terrain.map().objects().within(f64::from(radius).into(), self.to_map(at));
        near.filter(move |&(id, _)| !self.pathing().is_removed(id))
    }

    /// The nearest tree that still stands, if one is within `range` metres, and where it stands.
    pub fn nearest_tree(self, at: impl Into<Vec2>, range: f32) -> Option<(ObjectId, Vec3)> {
        let (objects, is_standing) = (self.terrain.map().objects(), |id| !self.pathing().is_removed(id));
        let (id, tree) = objects.nearest_tree_where(self.to_map(at), range, is_standing)?;
        Some((id, self.to_world(self.pathing().placement(tree).translation.into())))
    }

    /// The cheapest way across this terrain for a unit of a radius, with its waypoints in world space.
    pub fn find_path(
        self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        radius: f32,
        movement: Movement,
    ) -> Path {
        let request = PathRequest::new(self.to_map(from), self.to_map(to)).radius(radius).movement(movement);
        let mut path = self.pathing().find_path(&request);
        path.waypoints.iter_mut().for_each(|point| *point = self.to_world(*point));
        path
    }

    fn surface(self) -> Surface<'a> {
        self.terrain.map().surface()
    }
}
