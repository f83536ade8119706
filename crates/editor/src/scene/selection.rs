//! Giving the session the system's clipboard, and showing which objects the outline hides.

use bevy::prelude::*;
use bevy_highground::Terrain;

use super::{Edited, Showing};
use crate::session::Session;
use crate::session::selection::clipboard::Clipboard;
use crate::session::selection::kinds::Kinds;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut session: ResMut<Session>| {
        session.selection.clipboard = Clipboard::of_system()
    });
    app.add_systems(Update, hide_objects.in_set(Showing));
}

fn hide_objects(
    session: Res<Session>,
    mut terrain: Single<&mut Terrain, With<Edited>>,
    mut shown: Local<Kinds>,
) {
    let hidden = session.selection.hidden;
    if std::mem::replace(&mut *shown, hidden) != hidden {
        terrain.hide_objects(move |object| hidden.holds(object));
    }
}
