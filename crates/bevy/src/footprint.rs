//! Entities that take up ground.

use std::collections::BTreeMap;

use bevy::prelude::*;
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::map::{Angle, Point};
use highground::nav::FootprintId;

use crate::Terrain;
use crate::query::Pose;

/// Gives its entity a footprint on whichever terrains it is over, at the place and yaw of its `GlobalTransform`.
/// Paths and sight follow in `PostUpdate` when it is spawned, moved or despawned. Scale is not used.
///
/// A lockstep game calls [`Terrain::add_footprint`] on its own tick instead.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_highground::{highground::prelude::{Layout, Map}, prelude::*};
/// # let mut app = App::new();
/// # app.add_plugins((MinimalPlugins, TransformPlugin, HighgroundPlugin));
/// let terrain = app.world_mut().spawn(Terrain::new(&Map::new(Layout::new(32, 32))?)).id();
/// app.world_mut().spawn((TerrainFootprint::rectangle(3.0, 2.0), Transform::from_xyz(20.0, 4.0, 20.0)));
/// app.update();
/// assert!(!app.world().get::<Terrain>(terrain).unwrap().pathing().is_walkable([22.0, 21.0]));
/// # Ok::<(), BevyError>(())
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[require(Transform)]
#[non_exhaustive]
pub struct TerrainFootprint {
    /// Its outline, and what it does to paths.
    pub footprint: Footprint,
    /// Whether units cannot see past it.
    pub blocks_sight: bool,
}

impl TerrainFootprint {
    /// With any effect.
    pub fn new(footprint: Footprint) -> Self {
        Self { footprint, blocks_sight: false }
    }

    /// Unwalkable within a radius.
    pub fn circle(radius: f32) -> Self {
        Self::new(Footprint::new(FootprintShape::Circle(f64::from(radius).into()), Effect::Unwalkable))
    }

    /// Unwalkable this far each way along its own X and Z.
    pub fn rectangle(half_x: f32, half_z: f32) -> Self {
        let shape = FootprintShape::Box([half_x, half_z].map(|half| f64::from(half).into()));
        Self::new(Footprint::new(shape, Effect::Unwalkable))
    }

    /// Also hides what lies behind it.
    #[must_use]
    pub fn blocking_sight(self) -> Self {
        Self { blocks_sight: true, ..self }
    }
}

/// In map space, and rounded as the pathing rounds it, so that a building which moves with its terrain stays laid.
type Site = (TerrainFootprint, Point, Angle);

/// The footprints that entities have laid on one terrain.
pub(crate) type Laid = BTreeMap<Entity, (Site, Vec<FootprintId>)>;

pub(crate) fn lay_footprints(
    mut terrains: Query<(&mut Terrain, Ref<GlobalTransform>)>,
    owners: Query<(Entity, Ref<TerrainFootprint>, Ref<GlobalTransform>)>,
    mut known: Local<usize>,
) {
    // The count tells of those that are despawned, and of those that are disabled or enabled.
    let has_news = std::mem::replace(&mut *known, owners.count()) != *known
        || owners.iter().any(|(_, footprint, at)| footprint.is_changed() || at.is_changed());
    for (mut terrain, placed) in &mut terrains {
        if !has_news && !terrain.is_changed() && !placed.is_changed() {
            continue;
        }
        let (pose, extent) = (Pose::of(&placed), terrain.map().layout().extent().to_vec2());
        let sites = owners.iter().filter_map(|(entity, footprint, at)| {
            let (point, yaw) = (pose.to_map(at.translation()).xz(), Pose::of(&at).yaw - pose.yaw);
            let reach = footprint.footprint.shape.reach().to_f32();
            let is_over = Rect::from_corners(Vec2::ZERO, extent).inflate(reach).contains(point);
            is_over.then(|| (entity, (*footprint, point.into(), f64::from(yaw).into())))
        });
        let sites: BTreeMap<Entity, Site> = sites.collect();
        if !sites.iter().eq(terrain.laid.iter().map(|(entity, (site, _))| (entity, site))) {
            lay(&mut terrain, sites);
        }
    }
}

fn lay(terrain: &mut Terrain, sites: BTreeMap<Entity, Site>) {
    let mut laid = Laid::clone(&terrain.laid);
    for (_, (_, ids)) in laid.extract_if(.., |entity, (site, _)| sites.get(entity) != Some(site)) {
        ids.into_iter().for_each(|id| _ = terrain.remove_footprint(id));
    }
    for (entity, site @ (TerrainFootprint { footprint, blocks_sight }, at, yaw)) in sites {
        laid.entry(entity).or_insert_with(|| {
            let screen = blocks_sight.then(|| Footprint::new(footprint.shape, Effect::BlocksSight));
            let add = |footprint| terrain.add_footprint(footprint, at.to_vec2(), yaw.radians().to_degrees());
            (site, [footprint].into_iter().chain(screen).map(add).collect())
        });
    }
    terrain.laid = laid.into();
}
