//! The overlays that the terrain itself draws.

use bevy::prelude::*;
use bevy_highground::{GroundMarks, Overlay};

use super::{Edited, Showing};
use crate::session::Session;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_overlays.in_set(Showing));
}

fn show_overlays(
    mut commands: Commands,
    mut session: ResMut<Session>,
    terrain: Single<(Entity, &mut Overlay, Option<&mut GroundMarks>), With<Edited>>,
) {
    let shows_pathing = session.shows_ground_pathing();
    let ((entity, mut overlay, marks), overlays) = (terrain.into_inner(), &mut session.overlays);
    overlay.set_if_neq(if shows_pathing { Overlay::Pathing } else { Overlay::None });
    let Some(mut marks) = marks else {
        commands.entity(entity).insert(GroundMarks::default());
        return;
    };
    let guides = [overlays.shows_grid, overlays.shows_levels, overlays.shows_slope];
    if [marks.grid, marks.levels, marks.slope] != guides {
        [marks.grid, marks.levels, marks.slope] = guides;
    }
    let changed = std::mem::take(&mut overlays.tinting.changed);
    if changed.is_empty() {
        return;
    }
    match overlays.tinting.tint.clone() {
        tint if tint.is_empty() => marks.clear_tint(),
        tint => marks.set_tint(changed, move |at| tint.color(at)),
    }
    // The terrain shows it a frame or two from now.
    session.wake_within(std::time::Duration::ZERO);
}
