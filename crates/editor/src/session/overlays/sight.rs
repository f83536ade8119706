//! What a unit would see from the pointer.

use bevy::math::Vec2;
use highground::map::Rect;
use highground::prelude::{Fog, Movement, Pathing, Team, Viewer};

use super::units::Unit;
use crate::session::Session;

pub(crate) struct Eye {
    /// Where the pointer last was on the map, so that the picture stays while the range is being set.
    pub(crate) at: Option<Vec2>,
    /// In metres.
    pub(crate) range: f32,
}

impl Default for Eye {
    fn default() -> Self {
        Self { at: None, range: 24.0 }
    }
}

impl Eye {
    pub(super) fn gaze(&self, unit: Unit) -> Option<Gaze> {
        Some(Gaze { at: self.at?, range: self.range, flies: unit.movement == Movement::Air })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Gaze {
    at: Vec2,
    range: f32,
    flies: bool,
}

/// What comes of a gaze.
pub(super) struct View {
    /// Those that it can reach.
    pub(super) cells: Rect,
    /// The first team sees what the unit does, and the second all that is in its range.
    fog: Fog,
}

impl View {
    pub(super) fn new(pathing: &Pathing, Gaze { at, range, flies }: Gaze) -> Self {
        let mut fog = Fog::new(pathing);
        for (team, flies) in Team::all().zip([flies, true]) {
            fog.add_viewer(Viewer::new(team, at, range).flying(flies));
        }
        fog.update(pathing);
        Self { cells: pathing.map().layout().cells_around(at.into(), f64::from(range).into()).grown(1), fog }
    }

    /// Whether a point is seen, if it is in range.
    pub(super) fn sees(&self, at: Vec2) -> Option<bool> {
        let mut by_team = Team::all().map(|team| self.fog.is_visible(team, at));
        let is_seen = by_team.next()?;
        (is_seen || by_team.next()?).then_some(is_seen)
    }
}

impl Session {
    pub(super) fn aim_eye(&mut self) {
        let layout = self.document.map().layout();
        let pointed = self.pointer.hover.filter(|&at| layout.contains(at.into()));
        self.overlays.eye.at = pointed.or(self.overlays.eye.at).filter(|_| self.overlays.shows_sight);
    }
}
