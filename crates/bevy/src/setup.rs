//! Finding what a game has left out, and saying how to mend it.

use std::collections::BTreeSet;
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

use crate::{
    FogOfWar, FogViewer, GroundMarks, GroundShape, MapHandle, MinimapTexture, Terrain, TerrainCollision,
    TerrainFootprint,
};

/// A problem is reported when two looks this far apart both find it, so that a scene has time to be spawned.
const INTERVAL: Duration = Duration::from_secs(1);

/// Something that keeps a terrain from working has lasted for a second: a missing camera, light, terrain or plugin.
/// It is logged as a warning too, once.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct SetupProblem {
    /// What is wrong, and its fix.
    pub message: String,
}

type IsTerrain = Or<(With<Terrain>, With<MapHandle>)>;
type Companion = Or<(With<FogOfWar>, With<GroundMarks>, With<MinimapTexture>, With<TerrainCollision>)>;
type Dependent = Or<(With<FogViewer>, With<TerrainFootprint>, With<GroundShape>)>;

#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    terrains: Query<'w, 's, (Entity, &'static Terrain, &'static Transform, &'static GlobalTransform)>,
    coming: Query<'w, 's, (), IsTerrain>,
    handles: Query<'w, 's, (), With<MapHandle>>,
    strays: Query<'w, 's, Entity, (Companion, Without<Terrain>, Without<MapHandle>)>,
    dependents: Query<'w, 's, (), Dependent>,
    cameras: Query<'w, 's, (), With<Camera3d>>,
    lights: Query<'w, 's, (), With<DirectionalLight>>,
    adapter: Option<Res<'w, RenderAdapterInfo>>,
    assets: Option<Res<'w, Assets<crate::MapAsset>>>,
}

impl Scene<'_, '_> {
    fn problems(&self) -> BTreeSet<String> {
        let is_drawn = self.adapter.is_some() && !self.terrains.is_empty();
        let general = [
            (
                is_drawn && self.cameras.is_empty(),
                "no camera shows the terrain; spawn an RtsCamera or a Camera3d",
            ),
            (
                is_drawn && self.lights.is_empty(),
                "nothing lights the terrain; spawn a Sun or a DirectionalLight",
            ),
            (
                !self.dependents.is_empty() && self.coming.is_empty(),
                "there is no terrain for a FogViewer, TerrainFootprint or GroundShape; spawn a MapHandle or a Terrain",
            ),
            (
                !self.handles.is_empty() && self.assets.is_none(),
                "a MapHandle cannot load; add AssetPlugin or DefaultPlugins before HighgroundPlugin",
            ),
        ];
        let mut found: BTreeSet<_> =
            general.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect();
        found.extend(self.strays.iter().map(|entity| {
            format!(
                "entity {entity} has no terrain for its FogOfWar, GroundMarks, MinimapTexture or TerrainCollision; \
                 put that on the entity with the MapHandle or Terrain"
            )
        }));
        for (entity, terrain, transform, placed) in &self.terrains {
            let (matrix, (wanted, used)) =
                (placed.affine().matrix3, (&terrain.map().info().pack, &terrain.pathing().pack().id));
            let faults = [
                (*transform != Transform::IDENTITY && *placed == GlobalTransform::IDENTITY)
                    .then(|| "is not where its Transform says; add TransformPlugin".to_owned()),
                (!matrix.y_axis.abs_diff_eq(Vec3A::Y, 1e-3) || (matrix.determinant() - 1.0).abs() > 1e-3)
                    .then(|| "is scaled or tilted, which queries ignore; give it only a position and a yaw".into()),
                (!wanted.eq_ignore_ascii_case(used)).then(|| {
                    format!("has the content pack {used:?}, but its map is for {wanted:?}; give it that with `with_pack`")
                }),
            ];
            found.extend(
                faults.into_iter().flatten().map(|fault| format!("the terrain on entity {entity} {fault}")),
            );
        }
        found
    }
}

#[derive(Default)]
pub(crate) struct Findings {
    looked_at: Duration,
    suspected: BTreeSet<String>,
    reported: BTreeSet<String>,
}

pub(crate) fn report(
    scene: Scene,
    time: Option<Res<Time<Real>>>,
    mut problems: MessageWriter<SetupProblem>,
    mut findings: Local<Findings>,
) {
    let Some(now) = time.map(|time| time.elapsed()).filter(|&now| now >= findings.looked_at + INTERVAL)
    else {
        return;
    };
    let found = scene.problems();
    let lasting: BTreeSet<_> = found.intersection(&findings.suspected).cloned().collect();
    for message in lasting.difference(&findings.reported) {
        warn!("{message}");
        problems.write(SetupProblem { message: message.clone() });
    }
    *findings = Findings { looked_at: now, suspected: found, reported: lasting };
}
