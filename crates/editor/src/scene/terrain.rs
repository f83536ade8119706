//! Keeping the terrain on the session's map and content pack, and the camera on its view.

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy_highground::{MapLock, PackProblems, RtsCamera, Terrain};

use super::Edited;
use crate::session::Session;
use crate::session::navigation::placing::moved;

type EditedTerrain<'w, 's> = Option<Single<'w, 's, (&'static mut Terrain, Has<MapLock>), With<Edited>>>;

/// Where the terrain stands. The session knows only map space.
#[derive(SystemParam)]
pub(super) struct Placement<'w, 's>(Query<'w, 's, &'static GlobalTransform, (With<Edited>, With<Terrain>)>);

impl Placement<'_, '_> {
    pub(super) fn to_world(&self) -> Affine3A {
        self.0.single().map_or(Affine3A::IDENTITY, GlobalTransform::affine)
    }
}

pub(super) fn follow(mut session: ResMut<Session>, mut terrain: EditedTerrain) {
    session.set_locked(terrain.as_ref().is_some_and(|terrain| terrain.1));
    if let Some(terrain) = &mut terrain {
        bring_in_step(&mut session, &mut terrain.0);
    }
}

pub(super) fn update_session(mut session: ResMut<Session>, terrain: EditedTerrain) {
    let Some((mut terrain, _)) = terrain.map(Single::into_inner) else {
        return session.update_without_terrain();
    };
    bring_in_step(&mut session, &mut terrain);
    session.update();
    bring_in_step(&mut session, &mut terrain);
}

fn bring_in_step(session: &mut Session, terrain: &mut Mut<Terrain>) {
    if let Some(pack) = session.pack_for_terrain(terrain.pathing().pack()) {
        terrain.set_pack(pack);
    }
    if let Some(map) = session.map_for_terrain(terrain.map()) {
        terrain.set_map(&map);
    } else if terrain.is_changed() && terrain.map() == session.shown_map() {
        // A map that was loaded again shares nothing with the document's, and would be slow to compare in every frame.
        terrain.bypass_change_detection().set_map(session.shown_map());
    }
}

pub(super) fn report_problems(
    mut session: ResMut<Session>,
    problems: Single<Ref<PackProblems>, With<Edited>>,
) {
    // The panel lists them all.
    if problems.is_changed() && !session.pack_editing.is_open {
        match Vec::from_iter(problems.messages())[..] {
            [] => {}
            [only] => session.warn(format!("Content pack: {only}")),
            [first, ref others @ ..] => {
                session.warn(format!("Content pack: {first} (and {} more)", others.len()))
            }
        }
    }
}

pub(super) fn place_camera(
    session: Res<Session>,
    placement: Placement,
    mut camera: Single<&mut RtsCamera, With<Edited>>,
) {
    camera.set_if_neq(moved(session.navigation.camera, placement.to_world()));
}
