//! The entity of each building. Its footprint and its sight come and go with it.

use bevy::prelude::*;
use bevy_highground::prelude::*;
use highground::nav::Team;

use super::models::{Model, Models};
use super::{Field, Happened, on_ground};
use crate::rules::{Happening, Site};

const SIGHT: f32 = 16.0;
const RISING_SECONDS: f32 = 0.8;

#[derive(Component)]
pub(super) struct Building(Team, Site);

/// On a building's model, until it has this height.
#[derive(Component)]
pub(super) struct Rising(f32);

pub(super) fn raise(
    mut commands: Commands,
    field: Res<Field>,
    terrains: Query<&Terrain>,
    mut happened: MessageReader<Happened>,
) {
    let Ok(terrain) = terrains.get(field.terrain) else { return };
    for happening in happened.read() {
        let Happening::Built(team, site) = **happening else { continue };
        commands.spawn((
            Building(team, site),
            Transform::from_translation(on_ground(terrain.pathing(), site.at)),
            TerrainFootprint::rectangle(site.half_size.x, site.half_size.y),
            FogViewer::new(team, SIGHT + site.half_size.max_element()),
            HideInFog::UnlessExplored,
            ChildOf(field.root),
        ));
    }
}

/// The model for a site, and its scale.
pub(super) fn fit(site: Site) -> (Model, Vec3) {
    let (half, model) =
        (site.half_size, if site.half_size.max_element() < 1.5 { Model::Tower } else { Model::Hall });
    (model, Vec3::new(half.x, half.min_element(), half.y))
}

pub(super) fn dress(
    mut commands: Commands,
    mut models: Models,
    new: Query<(Entity, &Building), Added<Building>>,
) {
    for (entity, &Building(team, site)) in &new {
        let (model, scale) = fit(site);
        let flat = Transform::from_scale(scale.with_y(0.05));
        commands.entity(entity).insert((
            GroundShape::rectangle(scale.x + 0.25, scale.z + 0.25, Color::BLACK.with_alpha(0.5)),
            children![(models.get(model, team), flat, Rising(scale.y))],
        ));
    }
}

pub(super) fn grow(
    mut commands: Commands,
    time: Res<Time>,
    mut rising: Query<(Entity, &Rising, &mut Transform)>,
) {
    for (entity, &Rising(height), mut transform) in &mut rising {
        transform.scale.y = (transform.scale.y + height * time.delta_secs() / RISING_SECONDS).min(height);
        if transform.scale.y == height {
            commands.entity(entity).try_remove::<Rising>();
        }
    }
}
