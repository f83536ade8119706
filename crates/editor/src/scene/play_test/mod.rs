//! Lending the terrain to a game, and taking it back as it was.

mod messages;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use bevy_highground::{FogLook, FogOfWar, GroundMarks, MapLock, Overlay, RtsCamera, Terrain, TimeOfYear};

pub use self::messages::{PlayTestEnded, PlayTestStarted};
use super::aside::Aside;
use super::frame::BeforeUpdate;
use super::panels::{Drawing, let_go};
use super::selection::Hiding;
use super::{Edited, EditorSystems, ghosts, in_game, screenshot, studio};
use crate::options::Options;
use crate::session::Session;
use crate::session::play_test::PlayTest;
use crate::ui::play_bar;

/// Puts a game's bundle on an entity, and takes it off.
#[derive(Clone)]
pub(crate) struct PlayTestBundle {
    insert: Arc<dyn Fn(&mut EntityWorldMut) + Send + Sync>,
    remove: fn(&mut EntityWorldMut),
}

impl PlayTestBundle {
    pub(crate) fn new<B: Bundle + Clone>(bundle: B) -> Self {
        Self {
            insert: Arc::new(move |entity| _ = entity.insert(bundle.clone())),
            remove: |entity| _ = entity.remove::<B>(),
        }
    }
}

/// An editor in a game takes the window back after the first of these, and steps aside before the second.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stopping;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Starting;

type PutBack = Box<dyn FnOnce(&mut EntityWorldMut) + Send + Sync>;

#[derive(Resource)]
struct Loan {
    terrain: (Entity, PutBack),
    camera: (Entity, PutBack),
    /// Until it has been used.
    remove_bundle: Option<fn(&mut EntityWorldMut)>,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PlayTestStarted>().add_message::<PlayTestEnded>();
    app.configure_sets(BeforeUpdate, (Stopping, Starting).chain());
    if app.world().resource::<Options>().play_test.is_none() {
        return;
    }
    let is = |phase| move |session: Option<Res<Session>>| session.is_some_and(|it| it.play_test == phase);
    app.add_systems(BeforeUpdate, stop.run_if(is(PlayTest::Stopping)).in_set(Stopping));
    app.add_systems(BeforeUpdate, start.run_if(is(PlayTest::Starting)).in_set(Starting));
    let bar = draw_bar.run_if(resource_exists::<Loan>).after(Drawing).in_set(EditorSystems);
    app.add_systems(EguiPrimaryContextPass, bar);
}

fn start(world: &mut World) {
    let has_started = lend(world).is_some();
    world.resource_mut::<Session>().play_test = if has_started { PlayTest::Running } else { PlayTest::Ready };
}

fn terrain_and_camera(world: &mut World) -> Option<(Entity, Entity)> {
    let host = &world.resource::<Session>().host;
    if host.is_game {
        return host.terrain.zip(in_game::game_camera(world));
    }
    let terrain = world.query_filtered::<Entity, (With<Edited>, With<Terrain>)>().single(world).ok();
    terrain.zip(world.query_filtered::<Entity, (With<Edited>, With<Camera>)>().single(world).ok())
}

fn lend(world: &mut World) -> Option<()> {
    let (terrain, camera) = terrain_and_camera(world)?;
    let bundle = world.resource::<Options>().play_test.clone()?;
    let session = world.resource::<Session>();
    // An editor in a game has taken its preview off already.
    let map = (!session.host.is_game).then(|| session.document.map().clone());
    let mut shown = world.get::<Terrain>(terrain)?.clone();
    screenshot::clear(world);
    ghosts::clear(world);
    let lent_camera = (camera, lend_camera(&mut world.entity_mut(camera)));
    let mut entity = world.entity_mut(terrain);
    let lent_terrain = (terrain, lend_terrain(&mut entity));
    map.inspect(|map| shown.set_map(map));
    if entity.contains::<Hiding>() {
        shown.hide_objects(|_| false);
    }
    *entity.get_mut()? = shown;
    (bundle.insert)(entity.insert(Overlay::None));
    world.insert_resource(Loan {
        terrain: lent_terrain,
        camera: lent_camera,
        remove_bundle: Some(bundle.remove),
    });
    world.write_message(PlayTestStarted { terrain, camera });
    Some(())
}

fn lend_terrain(entity: &mut EntityWorldMut) -> PutBack {
    let (terrain, overlay) = (Aside::<Terrain>::copied_from(entity), Aside::<Overlay>::copied_from(entity));
    let (place, season) = (Aside::<Transform>::copied_from(entity), Aside::<TimeOfYear>::copied_from(entity));
    let (marks, fog) = (Aside::<GroundMarks>::taken_from(entity), Aside::<FogOfWar>::taken_from(entity));
    let (fog_look, lock) = (Aside::<FogLook>::copied_from(entity), Aside::<MapLock>::copied_from(entity));
    Box::new(|entity| {
        terrain.put_back(entity);
        overlay.put_back(entity);
        place.put_back(entity);
        season.put_back(entity);
        marks.put_back(entity);
        fog.put_back(entity);
        fog_look.put_back(entity);
        lock.put_back(entity);
    })
}

fn lend_camera(entity: &mut EntityWorldMut) -> PutBack {
    let (view, lens) = (Aside::<RtsCamera>::copied_from(entity), Aside::<Projection>::copied_from(entity));
    let place = Aside::<Transform>::copied_from(entity);
    let_go(entity);
    Box::new(|entity| {
        view.put_back(entity);
        lens.put_back(entity);
        place.put_back(entity);
        entity.get_mut::<Camera>().into_iter().for_each(|mut camera| camera.is_active = true);
        let_go(entity);
    })
}

/// The game has a frame to clear up in, so that nothing it does then lands on the terrain that is put back.
fn stop(world: &mut World) {
    let mut loan = world.resource_mut::<Loan>();
    let (terrain, camera) = (loan.terrain.0, loan.camera.0);
    match loan.remove_bundle.take() {
        Some(remove) => {
            world.get_entity_mut(terrain).iter_mut().for_each(remove);
            world.write_message(PlayTestEnded { terrain, camera });
        }
        None => take_back(world),
    }
}

fn take_back(world: &mut World) {
    let Some(Loan { mut terrain, camera, .. }) = world.remove_resource() else { return };
    // A game may despawn a terrain of its own, but not the editor's.
    if world.get_entity(terrain.0).is_err() && !world.resource::<Session>().host.is_game {
        terrain.0 = world.spawn(studio::beside_terrain()).id();
    }
    for (entity, put_back) in [terrain, camera] {
        if let Ok(mut entity) = world.get_entity_mut(entity) {
            put_back(&mut entity);
        }
    }
    world.resource_mut::<Session>().play_test = PlayTest::Ready;
}

fn draw_bar(mut contexts: EguiContexts, mut session: ResMut<Session>) {
    if let Ok(context) = contexts.ctx_mut() {
        play_bar::show(context, &mut session);
    }
}
