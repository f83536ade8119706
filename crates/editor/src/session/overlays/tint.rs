//! The colours that the terrain lays on its ground for the editor: room for a unit, territories, sight and changes.

use std::sync::Arc;

use bevy::math::Vec2;
use highground::map::Rect;
use highground::mesh::{ChangeMarks, player_color};
use highground::prelude::{Map, Movement, Pathing};

use super::changes::Changes;
use super::sight::View;
use super::units::Unit;
use crate::session::review::Report;
use crate::srgb::linear;

/// Linear red, green and blue, and opacity. The first is that of the terrain's own pathing overlay.
pub(crate) const CLOSED: [u8; 4] = [170, 8, 10, 165];
pub(crate) const TOO_NARROW: [u8; 4] = [110, 20, 200, 160];
pub(crate) const SEEN: [u8; 4] = [255, 235, 120, 70];
pub(crate) const UNSEEN: [u8; 4] = [2, 3, 12, 215];
pub(crate) const CONTESTED: [u8; 4] = [220, 220, 220, TERRITORY_OPACITY];
const TERRITORY_OPACITY: u8 = 105;
const CHANGE_OPACITY: u8 = 130;

/// Where a unit can be.
#[derive(Clone)]
pub(super) struct Room {
    pathing: Arc<Pathing>,
    unit: Unit,
}

impl Room {
    pub(super) fn new(pathing: &Pathing, unit: Unit) -> Self {
        // Before cloning, so that the work is kept for the next version of the map.
        [0.0, unit.radius].into_iter().for_each(|radius| pathing.prepare(radius, unit.movement));
        Self { pathing: Arc::new(pathing.clone()), unit }
    }

    fn color(&self, at: Vec2) -> Option<[u8; 4]> {
        let Unit { radius, movement } = self.unit;
        match self.pathing.has_room(at, radius, movement) {
            true => None,
            false if self.pathing.has_room(at, 0.0, movement) => Some(TOO_NARROW),
            // For walkers the terrain draws this itself.
            false => (movement != Movement::Ground).then_some(CLOSED),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Tint {
    room: Option<Room>,
    territories: Option<Arc<Report>>,
    view: Option<Arc<View>>,
    pub(crate) changes: Option<Arc<Changes>>,
}

impl Tint {
    pub(crate) fn is_empty(&self) -> bool {
        self.room.is_none() && self.territories.is_none() && self.view.is_none() && self.changes.is_none()
    }

    pub(crate) fn color(&self, at: Vec2) -> [u8; 4] {
        let layers = [
            self.territories.as_ref().and_then(|report| territory_color(report, at)),
            self.changes
                .as_ref()
                .and_then(|changes| changes.color(at))
                .map(|color| see_through(color, CHANGE_OPACITY)),
            self.room.as_ref().and_then(|room| room.color(at)),
            self.view
                .as_ref()
                .and_then(|view| view.sees(at))
                .map(|is_seen| if is_seen { SEEN } else { UNSEEN }),
        ];
        layers.into_iter().flatten().reduce(laid_over).unwrap_or_default()
    }
}

fn territory_color(report: &Report, at: Vec2) -> Option<[u8; 4]> {
    let mut claimants = report.analysis.territory_at(at);
    let color = player_color(report.analysis.players[claimants.next()?].player);
    Some(claimants.next().map_or(see_through(color, TERRITORY_OPACITY), |_| CONTESTED))
}

fn see_through(color: [u8; 3], opacity: u8) -> [u8; 4] {
    let [red, green, blue] = linear(color).to_array().map(|part| (part * 255.0) as u8);
    [red, green, blue, opacity]
}

fn laid_over(below: [u8; 4], above: [u8; 4]) -> [u8; 4] {
    let upper = u32::from(above[3]);
    let lower = u32::from(below[3]) * (255 - upper) / 255;
    let mixed = |part: usize| {
        (u32::from(above[part]) * upper + u32::from(below[part]) * lower) / (upper + lower).max(1)
    };
    [mixed(0), mixed(1), mixed(2), upper + lower].map(|part| part as u8)
}

/// The tint, and where it differs from the one that the terrain has.
#[derive(Default)]
pub(crate) struct Tinting {
    pub(crate) tint: Tint,
    /// In cells. Whoever shows the tint takes them.
    pub(crate) changed: Vec<Rect>,
}

impl Tinting {
    pub(super) fn clear(&mut self) {
        if !std::mem::take(&mut self.tint).is_empty() {
            self.changed.push(Rect::new([0, 0], [i32::MAX; 2]));
        }
    }

    pub(super) fn show_territories(&mut self, report: Option<Arc<Report>>, map: &Map) {
        if report.as_ref().map(Arc::as_ptr) != self.tint.territories.as_ref().map(Arc::as_ptr) {
            self.changed.push(map.layout().cells());
            self.tint.territories = report;
        }
    }

    pub(super) fn show_changes(&mut self, changes: Option<Arc<Changes>>) {
        let (old, none) = (std::mem::replace(&mut self.tint.changes, changes), ChangeMarks::default());
        let [old, new] =
            [&old, &self.tint.changes].map(|changes| changes.as_ref().map_or(&none, |of| &of.marks));
        self.changed.extend(new.differing_from(old));
    }

    /// `repathed` are the cells whose pathing has changed since the last call.
    pub(super) fn show(&mut self, room: Option<Room>, view: Option<Arc<View>>, repathed: &[Rect], map: &Map) {
        let [old, new] = [&self.tint.room, &room].map(|room| room.as_ref().map(|room| room.unit));
        if old != new {
            self.changed.push(map.layout().cells());
        } else if let Some(unit) = new {
            let reach = (unit.radius / map.layout().cell_size.to_f32()).ceil() as i32;
            self.changed.extend(repathed.iter().map(|cells| cells.grown(reach)));
        }
        self.changed.extend(self.tint.view.iter().chain(&view).map(|view| view.cells));
        (self.tint.room, self.tint.view) = (room, view);
    }
}
