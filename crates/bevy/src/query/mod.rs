//! Asking about terrains in world space.

mod placed;
mod ray;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
pub use placed::PlacedTerrain;
pub(crate) use placed::Pose;
pub use ray::TerrainHit;

use crate::Terrain;
use crate::chunks::Drawing;

type Parts = (Entity, &'static Terrain, &'static GlobalTransform, Option<&'static Drawing>);

/// Answers questions about every [`Terrain`], in world space. A point on the ground is `(x, z)`. It needs no
/// renderer.
///
/// A terrain stands where its `GlobalTransform` says, so one that has been spawned or moved is there from the next
/// frame.
///
/// ```
/// # use bevy::{ecs::system::RunSystemOnce, prelude::*};
/// # use bevy_highground::{highground::prelude::{Layout, Map}, prelude::*};
/// # let mut app = App::new();
/// # app.add_plugins((MinimalPlugins, TransformPlugin, HighgroundPlugin));
/// let terrain = Terrain::new(&Map::new(Layout::new(32, 32))?);
/// app.world_mut().spawn((terrain, Transform::from_xyz(100.0, 10.0, 0.0)));
/// app.update();
///
/// fn look(terrains: Terrains) {
///     assert_eq!(terrains.height([120.0, 20.0]), Some(14.0));
///     assert!(terrains.under([120.0, 20.0]).unwrap().is_walkable([120.0, 20.0]));
///     let hit = terrains.raycast(Ray3d::new(Vec3::new(120.0, 50.0, 20.0), Dir3::NEG_Y)).unwrap();
///     assert_eq!((hit.distance, hit.object), (36.0, None));
/// }
/// app.world_mut().run_system_once(look).unwrap();
/// # Ok::<(), BevyError>(())
/// ```
#[derive(SystemParam)]
pub struct Terrains<'w, 's> {
    terrains: Query<'w, 's, Parts>,
}

impl Terrains<'_, '_> {
    /// The terrain on this entity.
    pub fn get(&self, entity: Entity) -> Option<PlacedTerrain<'_>> {
        self.terrains.get(entity).ok().map(PlacedTerrain::new)
    }

    /// All of them, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = PlacedTerrain<'_>> {
        self.terrains.iter().map(PlacedTerrain::new)
    }

    /// The terrain that has ground or a bridge at a point; of several, the highest there.
    pub fn under(&self, at: impl Into<Vec2>) -> Option<PlacedTerrain<'_>> {
        self.highest(at.into()).map(|(terrain, _)| terrain)
    }

    /// The height at which a unit stands on that terrain.
    pub fn height(&self, at: impl Into<Vec2>) -> Option<f32> {
        self.highest(at.into()).map(|(_, height)| height)
    }

    /// The first ground, wall or object that a ray meets on any terrain. See [`PlacedTerrain::raycast`].
    pub fn raycast(&self, ray: Ray3d) -> Option<TerrainHit> {
        self.iter().filter_map(|terrain| terrain.raycast(ray)).min_by(TerrainHit::nearer)
    }

    /// The first ground or wall that a ray meets on any terrain, through all objects.
    pub fn raycast_ground(&self, ray: Ray3d) -> Option<TerrainHit> {
        self.iter().filter_map(|terrain| terrain.raycast_ground(ray)).min_by(TerrainHit::nearer)
    }

    fn highest(&self, at: Vec2) -> Option<(PlacedTerrain<'_>, f32)> {
        let heights = self.iter().filter_map(|terrain| Some((terrain, terrain.walking_height(at)?)));
        heights.max_by(|one, other| one.1.total_cmp(&other.1).then(one.0.entity().cmp(&other.0.entity())))
    }
}
