//! What a unit would see from the pointer.

use bevy::math::{IVec2, Vec2};
use highground::map::Rect;
use highground::prelude::{Fog, Movement, Pathing, Team, Viewer, ViewerId};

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

/// It is kept from one gaze to the next, since a new fog costs as much as the map is large.
pub(super) struct Lookout {
    /// The first team sees what the unit does, and the second all that is in its range.
    fog: Fog,
    viewers: Vec<ViewerId>,
}

impl Lookout {
    pub(super) fn new(pathing: &Pathing) -> Self {
        Self { fog: Fog::new(pathing), viewers: Vec::new() }
    }

    pub(super) fn view(&mut self, pathing: &Pathing, Gaze { at, range, flies }: Gaze) -> View {
        for (index, (team, flies)) in Team::all().zip([flies, true]).enumerate() {
            let viewer = Viewer::new(team, at, range).flying(flies);
            match self.viewers.get(index) {
                Some(&id) => self.fog.set_viewer(id, viewer),
                None => self.viewers.push(self.fog.add_viewer(viewer)),
            }
        }
        self.fog.update(pathing);
        let layout = pathing.map().layout();
        let cells = layout.cells_around(at.into(), f64::from(range).into()).grown(1);
        let squares = cells.intersection(layout.cells()).finer(layout.pathing_resolution.into());
        let side = layout.cell_size.to_f32() / f32::from(layout.pathing_resolution);
        let seen =
            squares.sites::<[i32; 2]>().map(|square| self.sees((IVec2::from(square).as_vec2() + 0.5) * side));
        View { cells, squares, side, seen: seen.collect() }
    }

    fn sees(&self, at: Vec2) -> Option<bool> {
        let mut by_team = Team::all().map(|team| self.fog.is_visible(team, at));
        let is_seen = by_team.next()?;
        (is_seen || by_team.next()?).then_some(is_seen)
    }
}

/// What comes of a gaze.
pub(super) struct View {
    /// Those that it can reach.
    pub(super) cells: Rect,
    /// Their pathing cells, and the side of one in metres.
    squares: Rect,
    side: f32,
    seen: Vec<Option<bool>>,
}

impl View {
    /// Whether a point is seen, if it is in range.
    pub(super) fn sees(&self, at: Vec2) -> Option<bool> {
        let square = (at / self.side).floor().as_ivec2().to_array();
        if self.squares.contains(square) { self.seen[self.squares.index(square)] } else { None }
    }
}

impl Session {
    pub(super) fn aim_eye(&mut self) {
        let layout = self.document.map().layout();
        let pointed = self.pointer.hover.filter(|&at| layout.contains(at.into()));
        self.overlays.eye.at = pointed.or(self.overlays.eye.at).filter(|_| self.overlays.shows_sight);
    }
}
