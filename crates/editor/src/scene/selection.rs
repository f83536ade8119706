//! Showing which objects the outline hides.

use bevy::prelude::*;
use bevy_highground::Terrain;

use super::Edited;
use crate::session::Session;
use crate::session::selection::kinds::Kinds;

/// On a terrain on which the outline has hidden something.
#[derive(Component)]
pub(super) struct Hiding {
    kinds: Kinds,
    /// From before that. Only a terrain can tell which objects its game had hidden.
    earlier: Terrain,
}

pub(super) fn hide_objects(
    mut commands: Commands,
    session: Res<Session>,
    terrain: Single<(Entity, &mut Terrain, Option<&mut Hiding>), With<Edited>>,
) {
    let ((entity, mut terrain, hiding), kinds) = (terrain.into_inner(), session.selection.hidden);
    if hiding.as_ref().map_or(Kinds::default(), |hiding| hiding.kinds) == kinds {
        return;
    }
    match hiding {
        Some(mut hiding) => hiding.kinds = kinds,
        None => _ = commands.entity(entity).try_insert(Hiding { kinds, earlier: terrain.clone() }),
    }
    terrain.hide_objects(move |object| kinds.holds(object));
}

/// The terrain hides what its game had hidden, and is otherwise as it is now.
pub(super) fn give_back(entity: &mut EntityWorldMut) {
    let Some(Hiding { mut earlier, .. }) = entity.take() else { return };
    let Some(mut terrain) = entity.get_mut::<Terrain>() else { return };
    earlier.set_map(terrain.map());
    earlier.set_pack(terrain.pathing().pack().clone());
    match earlier.restore_footprints(&terrain.save_footprints()) {
        Ok(()) => *terrain = earlier,
        Err(_) => terrain.hide_objects(|_| false),
    }
}
