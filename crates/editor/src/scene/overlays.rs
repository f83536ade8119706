//! The overlays that the terrain itself draws.

use bevy::prelude::*;
use bevy_highground::{GroundMarks, Overlay};

use super::Edited;
use crate::session::Session;

/// What the terrain showed before the editor had it.
#[derive(Component, Default)]
pub(super) struct GameMarks {
    overlay: Overlay,
    /// None if it had no marks at all.
    guides: Option<[bool; 3]>,
    /// A terrain has one tint, so the game's marks wait here for as long as the editor needs that.
    tinted: Option<GroundMarks>,
}

impl GameMarks {
    pub(super) fn of(terrain: &EntityWorldMut) -> Self {
        let guides = terrain.get::<GroundMarks>().map(|marks| [marks.grid, marks.levels, marks.slope]);
        Self { overlay: terrain.get().copied().unwrap_or_default(), guides, tinted: None }
    }
}

pub(super) fn give_back(entity: &mut EntityWorldMut) {
    let Some(GameMarks { overlay, guides, tinted }) = entity.take() else { return };
    entity.get_mut::<Overlay>().into_iter().for_each(|mut shown| _ = shown.set_if_neq(overlay));
    match guides.zip(entity.get_mut::<GroundMarks>()) {
        Some((guides, mut marks)) => {
            tinted.into_iter().for_each(|tinted| *marks = tinted);
            [marks.grid, marks.levels, marks.slope] = guides;
        }
        None => _ = entity.remove::<GroundMarks>(),
    }
}

type Marked<'a> = (Entity, &'a mut Overlay, Option<&'a mut GroundMarks>, &'a mut GameMarks);

pub(super) fn show_overlays(
    mut commands: Commands,
    mut session: ResMut<Session>,
    terrain: Single<Marked, With<Edited>>,
) {
    let (shows_pathing, all_cells) = (session.shows_ground_pathing(), session.shown_map().layout().cells());
    let ((entity, mut overlay, marks, mut game_s), overlays) = (terrain.into_inner(), &mut session.overlays);
    overlay.set_if_neq(if shows_pathing { Overlay::Pathing } else { Overlay::None });
    let Some(mut marks) = marks else {
        commands.entity(entity).try_insert(GroundMarks::default());
        return;
    };
    let (tint, mut changed) = (overlays.tinting.tint.clone(), std::mem::take(&mut overlays.tinting.changed));
    if !tint.is_empty() && game_s.tinted.is_none() {
        (game_s.tinted, changed) = (Some(std::mem::take(&mut *marks)), vec![all_cells]);
    }
    let has_news = !changed.is_empty();
    if let Some(tinted) = game_s.tinted.take_if(|_| tint.is_empty()) {
        *marks = tinted;
    } else if has_news && !tint.is_empty() {
        marks.set_tint(changed, move |at| tint.color(at));
    }
    let guides = [overlays.shows_grid, overlays.shows_levels, overlays.shows_slope];
    if [marks.grid, marks.levels, marks.slope] != guides {
        [marks.grid, marks.levels, marks.slope] = guides;
    }
    if has_news {
        // The terrain shows it a frame or two from now.
        session.wake_within(std::time::Duration::ZERO);
    }
}
