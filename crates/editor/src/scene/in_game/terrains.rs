//! Borrowing one of a game's terrains, and lifting the fog from all of them.

use std::path::PathBuf;

use bevy::asset::io::AssetSourceId;
use bevy::asset::io::file::FileAssetReader;
use bevy::prelude::*;
use bevy_highground::{FogOfWar, MapHandle, RtsCamera, Terrain};
use highground::prelude::{Map, Team};

use crate::scene::overlays::{self, GameMarks};
use crate::scene::{Edited, selection};
use crate::session::Session;
use crate::session::navigation::placing::{moved, view_from};

/// Whose sight a fog showed. The fog itself stays, so that the game's goes on being explored.
#[derive(Component)]
struct LiftedFog(Team);

/// Where the game's asset files are.
#[derive(Resource)]
struct AssetFolder(PathBuf);

pub(super) fn plugin(app: &mut App) {
    if let Some(assets) = app.get_added_plugins::<AssetPlugin>().first() {
        let folder = FileAssetReader::get_base_path().join(&assets.file_path);
        app.insert_resource(AssetFolder(folder));
    }
}

fn file_of(world: &World, terrain: Entity) -> Option<PathBuf> {
    let path = world.get::<MapHandle>(terrain)?.handle().path()?;
    let folder = world.get_resource::<AssetFolder>().filter(|_| *path.source() == AssetSourceId::Default)?;
    Some(folder.0.join(path.path()))
}

/// Each with its name, in an order that lasts.
fn list(world: &mut World) -> Vec<(Entity, String)> {
    let mut terrains = world.query::<(Entity, &Terrain, Option<&Name>)>();
    let named = terrains.iter(world).map(|(entity, terrain, name)| {
        (entity, name.map_or_else(|| terrain.map().info().name.clone(), Name::to_string))
    });
    let mut named: Vec<_> = named.collect();
    named.sort_by_key(|(entity, _)| entity.index_u32());
    named
}

pub(super) fn first_map(world: &mut World) -> Option<Map> {
    let &(first, _) = list(world).first()?;
    Some(world.get::<Terrain>(first)?.map().clone())
}

pub(super) fn follow_choice(world: &mut World) {
    let (terrains, borrowed) = (list(world), borrowed(world));
    let mut session = world.resource_mut::<Session>();
    session.see_terrains(terrains);
    let chosen = session.host.terrain;
    world.resource_mut::<Session>().host.terrain_file = chosen.and_then(|chosen| file_of(world, chosen));
    if chosen != borrowed {
        give_terrain_back(world);
        if let Some(mut terrain) = chosen.map(|chosen| world.entity_mut(chosen)) {
            terrain.insert((Edited, GameMarks::of(&terrain)));
        }
    }
}

fn borrowed(world: &mut World) -> Option<Entity> {
    world.query_filtered::<Entity, With<GameMarks>>().single(world).ok()
}

fn give_terrain_back(world: &mut World) {
    if let Some(mut terrain) = borrowed(world).map(|borrowed| world.entity_mut(borrowed)) {
        overlays::give_back(&mut terrain);
        selection::give_back(&mut terrain);
        terrain.remove::<Edited>();
    }
}

/// In every frame, since the game may show another team's sight meanwhile.
pub(super) fn lift_fog(world: &mut World) {
    let mut fogs = world.query::<(Entity, &mut FogOfWar)>();
    let shown = fogs.iter_mut(world).filter(|(_, fog)| fog.shown.is_some());
    let lifted: Vec<_> =
        shown.filter_map(|(entity, mut fog)| Some((entity, LiftedFog(fog.shown.take()?)))).collect();
    world.insert_batch(lifted);
}

pub(super) fn give_all_back(world: &mut World) {
    give_terrain_back(world);
    let lifted: Vec<_> = world.query_filtered::<Entity, With<LiftedFog>>().iter(world).collect();
    for entity in lifted {
        let mut entity = world.entity_mut(entity);
        if let Some((LiftedFog(team), mut fog)) = entity.take().zip(entity.get_mut::<FogOfWar>()) {
            fog.shown.get_or_insert(team);
        }
    }
}

/// With no terrain, or from a flat camera, the map is framed instead.
pub(super) fn start_from_view_of(world: &mut World, camera: Entity) -> Option<()> {
    let (session, camera) = (world.resource::<Session>(), world.entity(camera));
    let to_map = world.get::<GlobalTransform>(session.host.terrain?)?.affine().inverse();
    let view = match camera.get::<RtsCamera>() {
        Some(&view) => moved(view, to_map),
        None => {
            let eye = camera.get::<GlobalTransform>().filter(|_| camera.contains::<Camera3d>())?;
            view_from(session.document.map(), Transform::from_matrix((to_map * eye.affine()).into()))
        }
    };
    world.resource_mut::<Session>().navigation.start_from(view);
    Some(())
}
