//! Lending the terrain to a game, and taking it back as it was.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiContexts, EguiPrimaryContextPass};
use bevy_highground::{FogLook, FogOfWar, GroundMarks, Overlay, RtsCamera, Terrain, TimeOfYear};

use super::aside::Aside;
use super::frame::BeforeUpdate;
use super::{Edited, ghosts, screenshot};
use crate::session::Session;
use crate::session::play_test::PlayTest;
use crate::session::selection::kinds::Kinds;
use crate::ui::play_bar;

/// A play test has started: the bundle of [`EditorPlugin::with_play_test`](crate::EditorPlugin::with_play_test)
/// is on the terrain. It is written before `Update`.
///
/// ```
/// use bevy::prelude::*;
/// use highground_editor::PlayTestStarted;
///
/// fn spawn_hero(mut commands: Commands, mut tests: MessageReader<PlayTestStarted>) {
///     for test in tests.read() {
///         commands.spawn((Name::new("Hero"), Transform::from_xyz(20.0, 4.0, 20.0), ChildOf(test.terrain)));
///     }
/// }
/// # bevy::ecs::system::assert_is_system(spawn_hero);
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayTestStarted {
    /// The entity with the [`Terrain`].
    pub terrain: Entity,
    /// The camera that shows it, which is the game's to move until the test ends.
    pub camera: Entity,
}

/// A play test has ended: its bundle is off the terrain. It is written before `Update`, and the game has that
/// frame to despawn what it spawned. The editor then puts the terrain and the camera back as they were.
///
/// ```
/// use bevy::prelude::*;
/// use highground_editor::PlayTestEnded;
///
/// #[derive(Component)]
/// struct Unit;
///
/// fn despawn_units(mut commands: Commands, units: Query<Entity, With<Unit>>) {
///     units.iter().for_each(|unit| commands.entity(unit).despawn());
/// }
///
/// App::new().add_systems(Update, despawn_units.run_if(on_message::<PlayTestEnded>));
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayTestEnded {
    /// The entity with the [`Terrain`].
    pub terrain: Entity,
    /// The camera that showed it.
    pub camera: Entity,
}

/// Puts a game's bundle on an entity, and takes it off.
#[derive(Resource, Clone)]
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

type PutBack = Box<dyn FnOnce(&mut EntityWorldMut) + Send + Sync>;

#[derive(Resource)]
struct Loan {
    terrain: (Entity, PutBack),
    camera: (Entity, PutBack),
    has_ended: bool,
}

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PlayTestStarted>().add_message::<PlayTestEnded>();
    if app.world().contains_resource::<PlayTestBundle>() {
        app.add_systems(BeforeUpdate, follow_session);
        app.add_systems(EguiPrimaryContextPass, draw_bar.after(super::draw).run_if(resource_exists::<Loan>));
    }
}

fn follow_session(world: &mut World) {
    let next = match world.resource::<Session>().play_test {
        // It has the marks off the terrain, until the next frame.
        PlayTest::Starting if screenshot::is_under_way(world) => return,
        PlayTest::Starting => start(world).map_or(PlayTest::Ready, |()| PlayTest::Running),
        PlayTest::Stopping if !world.resource::<Loan>().has_ended => return end(world),
        PlayTest::Stopping => {
            take_back(world);
            PlayTest::Ready
        }
        _ => return,
    };
    world.resource_mut::<Session>().play_test = next;
}

fn start(world: &mut World) -> Option<()> {
    let terrain = world.query_filtered::<Entity, (With<Edited>, With<Terrain>)>().single(world).ok()?;
    let camera = world.query_filtered::<Entity, (With<Edited>, With<Camera>)>().single(world).ok()?;
    let session = world.resource::<Session>();
    let (map, hides_objects) = (session.document.map().clone(), session.selection.hidden != Kinds::default());
    ghosts::clear(world);
    let lent_camera = lend_camera(&mut world.entity_mut(camera));
    let bundle = world.resource::<PlayTestBundle>().clone();
    let mut entity = world.entity_mut(terrain);
    let lent_terrain = lend_terrain(&mut entity);
    entity.insert(Overlay::None);
    let mut shown = entity.get_mut::<Terrain>()?;
    shown.set_map(&map);
    if hides_objects {
        shown.hide_objects(|_| false);
    }
    (bundle.insert)(&mut entity);
    world.insert_resource(Loan {
        terrain: (terrain, lent_terrain),
        camera: (camera, lent_camera),
        has_ended: false,
    });
    world.write_message(PlayTestStarted { terrain, camera });
    Some(())
}

fn lend_terrain(entity: &mut EntityWorldMut) -> PutBack {
    let (terrain, overlay) = (Aside::<Terrain>::copied_from(entity), Aside::<Overlay>::copied_from(entity));
    let (place, season) = (Aside::<Transform>::copied_from(entity), Aside::<TimeOfYear>::copied_from(entity));
    let (marks, fog) = (Aside::<GroundMarks>::taken_from(entity), Aside::<FogOfWar>::taken_from(entity));
    let fog_look = Aside::<FogLook>::copied_from(entity);
    Box::new(|entity| {
        terrain.put_back(entity);
        overlay.put_back(entity);
        place.put_back(entity);
        season.put_back(entity);
        marks.put_back(entity);
        fog.put_back(entity);
        fog_look.put_back(entity);
    })
}

fn lend_camera(entity: &mut EntityWorldMut) -> PutBack {
    let (view, lens) = (Aside::<RtsCamera>::copied_from(entity), Aside::<Projection>::copied_from(entity));
    let_go(entity);
    Box::new(|entity| {
        view.put_back(entity);
        lens.put_back(entity);
        entity.get_mut::<Camera>().into_iter().for_each(|mut camera| camera.is_active = true);
        let_go(entity);
    })
}

/// Egui forgets what is held down, since whoever feeds it next may never report the release.
fn let_go(camera: &mut EntityWorldMut) {
    if let Some(mut context) = camera.get_mut::<EguiContext>() {
        crate::ui::let_go(context.get_mut());
    }
}

fn end(world: &mut World) {
    let mut loan = world.resource_mut::<Loan>();
    loan.has_ended = true;
    let (terrain, camera) = (loan.terrain.0, loan.camera.0);
    let remove = world.resource::<PlayTestBundle>().remove;
    world.get_entity_mut(terrain).iter_mut().for_each(remove);
    world.write_message(PlayTestEnded { terrain, camera });
}

fn take_back(world: &mut World) {
    let Some(Loan { terrain, camera, .. }) = world.remove_resource() else { return };
    for (entity, put_back) in [terrain, camera] {
        // Even one that the game has despawned.
        let entity = if world.get_entity(entity).is_ok() { entity } else { world.spawn(Edited).id() };
        put_back(&mut world.entity_mut(entity));
    }
}

fn draw_bar(mut contexts: EguiContexts, mut session: ResMut<Session>) {
    if let Ok(context) = contexts.ctx_mut() {
        play_bar::show(context, &mut session);
    }
}
