//! Keeping the terrain on the document's content pack.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_highground::{PackProblems, Terrain};

use super::{Edited, Showing};
use crate::session::Session;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_pack.in_set(Showing));
}

fn follow_pack(
    mut session: ResMut<Session>,
    terrain: Single<(&mut Terrain, Ref<PackProblems>), With<Edited>>,
) {
    let (mut terrain, problems) = terrain.into_inner();
    if terrain.is_added() {
        // The session watches the files, since it must tell its own writing from that of others.
        *terrain = terrain.clone().without_pack_watching();
    }
    if !Arc::ptr_eq(terrain.pathing().pack(), session.document.pack()) {
        terrain.set_pack(session.document.pack().clone());
    }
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
