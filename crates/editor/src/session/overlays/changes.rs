//! What differs from the map as it was last opened or saved, worked out behind the frame.

use std::sync::Arc;

use bevy::math::Vec2;
use highground::map::Difference;
use highground::mesh::ChangeMarks;
use highground::prelude::{Cell, Map, Patch};

use crate::session::Session;
use crate::session::jobs::{Job, Notice};
use crate::session::review::watch::aside;

pub(crate) struct Changes {
    pub(crate) differences: Vec<Difference>,
    pub(super) marks: ChangeMarks,
    cell_size: f32,
}

impl Changes {
    pub(super) fn color(&self, at: Vec2) -> Option<[u8; 3]> {
        let cell = (at / self.cell_size).floor().as_ivec2();
        self.marks.color(Cell { x: cell.x, z: cell.y })
    }
}

#[derive(Default)]
pub(super) struct Comparison {
    /// The saved map and the present one.
    asked: Option<[Map; 2]>,
    job: Job,
}

impl Comparison {
    pub(super) fn cancel(self) {
        self.job.cancel();
    }
}

impl Session {
    pub(super) fn compare_with_saved(&mut self) {
        if !self.overlays.shows_changes {
            std::mem::take(&mut self.overlays.comparison).cancel();
            return self.overlays.tinting.show_changes(None);
        }
        let maps = [self.saved_map().clone(), self.document.settled_map().clone()];
        let comparison = &mut self.overlays.comparison;
        if comparison.job.is_running() || comparison.asked.replace(maps.clone()).as_ref() == Some(&maps) {
            return;
        }
        let compare = move || {
            let differences = Patch::between(&maps[0], &maps[1]).differences();
            Changes {
                marks: ChangeMarks::new(&differences),
                differences,
                cell_size: maps[1].layout().cell_size.to_f32(),
            }
        };
        self.overlays.comparison.job = self.start_job(
            Notice::Quiet,
            |_| aside(compare),
            |session, changes| session.overlays.tinting.show_changes(Some(Arc::new(changes))),
        );
    }
}
