//! The app that the editor is in: which terrain is edited, and what may be done to it.

mod following;
pub(crate) mod rules;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use bevy::ecs::entity::Entity;

use self::following::{Link, Ruling};
use super::Session;
use super::files::Leave;

#[derive(Default)]
pub(crate) struct Host {
    /// Otherwise the window and the terrain are the editor's own.
    pub(crate) is_game: bool,
    /// A game's terrains, each with its name.
    pub(crate) terrains: Vec<(Entity, String)>,
    /// The one of them that is edited.
    pub(crate) terrain: Option<Entity>,
    /// The file that the game says it came from.
    pub(crate) terrain_file: Option<PathBuf>,
    pub(crate) wants_to_hide: bool,
    /// The one that the user has left it for.
    pub(super) wanted: Option<Entity>,
    is_locked: bool,
    link: Link,
}

impl Session {
    pub(crate) fn lacks_terrain(&self) -> bool {
        self.host.is_game && self.host.terrain.is_none()
    }

    /// Goes on with the same one for as long as it is there and the user has picked no other.
    pub(crate) fn see_terrains(&mut self, terrains: Vec<(Entity, String)>) {
        let host = &mut self.host;
        let is_there = |entity: &Entity| terrains.iter().any(|(other, _)| other == entity);
        let wanted = host.wanted.take().filter(is_there);
        let terrain = wanted.or(host.terrain.filter(is_there)).or(terrains.first().map(|(first, _)| *first));
        host.terrains = terrains;
        if std::mem::replace(&mut host.terrain, terrain) != terrain {
            // Whoever picked it has been asked about unsaved changes already.
            host.link.start_over(wanted.map(|_| Ruling::Theirs));
            self.put_down();
        }
    }

    pub(crate) fn pick_terrain(&mut self, terrain: Entity) {
        if self.host.terrain != Some(terrain) {
            self.leave(Leave::Terrain(terrain));
        }
    }

    /// For as long as the editor is hidden, when nothing updates the session.
    pub(crate) fn pause(&mut self) {
        self.put_down();
        self.wait_for_brief_action();
        self.pause_pack();
        self.pause_files();
        self.host.link.awaits_echo = false;
        (self.preview, self.maps.screenshots.order, self.maps.hovered_file) = (None, None, None);
        (self.pointer.modifiers, self.host.wants_to_hide) = Default::default();
    }

    /// A stroke has shown already, so it stands. Any other drag has changed nothing yet, and never will.
    pub(super) fn put_down(&mut self) {
        if self.document.is_stroking() {
            self.end_drag();
        }
        self.cancel_drag();
    }
}
