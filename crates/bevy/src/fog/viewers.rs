//! Entities that see.

use bevy::prelude::*;
use highground::nav::{Team, Viewer};

use super::FogOfWar;
use crate::Terrain;

/// Makes its entity see for a team, from its `GlobalTransform`, on whichever terrain with a [`FogOfWar`] it is
/// over. Its height is not used: it stands on the ground there, or flies.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct FogViewer {
    /// Who it sees for.
    pub team: Team,
    /// How far it sees, in the map's metres.
    pub radius: f32,
    /// Whether it sees over high ground, trees and all else.
    pub flying: bool,
}

impl FogViewer {
    /// A viewer on the ground.
    pub fn new(team: Team, radius: f32) -> Self {
        Self { team, radius, flying: false }
    }

    /// Whether it sees over high ground, trees and all else.
    #[must_use]
    pub fn flying(self, flying: bool) -> Self {
        Self { flying, ..self }
    }
}

type Looking<'a> = (Entity, Ref<'a, FogViewer>, Ref<'a, GlobalTransform>);

pub(super) fn follow_viewers(
    mut terrains: Query<(&mut FogOfWar, Ref<Terrain>, Ref<GlobalTransform>)>,
    viewers: Query<Looking>,
    mut removed: RemovedComponents<FogViewer>,
) {
    let gone: Vec<_> = removed.read().filter(|&entity| !viewers.contains(entity)).collect();
    for (mut fog_of_war, terrain, placed) in &mut terrains {
        let FogOfWar { fog, viewers: Some(ids), .. } = fog_of_war.bypass_change_detection() else { continue };
        gone.iter().filter_map(|entity| ids.remove(entity)).for_each(|id| fog.remove_viewer(id));
        let to_map = placed.affine().inverse();
        let is_all_stale = placed.is_changed() || ids.is_empty();
        for only_changed in [!is_all_stale, false] {
            for (entity, viewer, at) in &viewers {
                if only_changed && !viewer.is_changed() && !at.is_changed() {
                    continue;
                }
                let at = to_map.transform_point3(at.translation()).xz();
                let viewer = Viewer::new(viewer.team, at, viewer.radius).flying(viewer.flying);
                ids.entry(entity)
                    .and_modify(|id| fog.set_viewer(*id, viewer))
                    .or_insert_with(|| fog.add_viewer(viewer));
            }
            if ids.len() == viewers.count() {
                break;
            }
            // Disabling or enabling an entity is no change and no removal, so only the count tells of it.
            ids.extract_if(|&entity, _| !viewers.contains(entity)).for_each(|(_, id)| fog.remove_viewer(id));
        }
        let revision = fog.revision();
        fog.update(terrain.pathing());
        if fog.revision() != revision || terrain.is_changed() {
            fog_of_war.set_changed();
        }
    }
}
