//! What is drawn over the ground to explain it, and the probes that ask about it.

pub(crate) mod changes;
mod inquiry;
pub(crate) mod ruler;
pub(crate) mod sight;
#[cfg(test)]
mod tests;
pub(crate) mod tint;
pub(crate) mod units;
pub(crate) mod wall_off;

use bevy::math::Vec2;
use highground::prelude::Movement;

use self::changes::Comparison;
use self::inquiry::Inquiry;
use self::ruler::Ruler;
use self::sight::Eye;
use self::tint::Tinting;
use self::units::UnitChoice;
use self::wall_off::WallOff;
use super::Session;
use super::palette::Mode;
use super::pointer::Drag;

/// How near a press must be to a pin to take hold of it, in pixels.
const GRIP: f32 = 12.0;

/// A use of the pointer that changes nothing in the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Probe {
    Ruler,
    WallOff,
}

#[derive(Default)]
pub(crate) struct Overlays {
    pub(crate) shows_pathing: bool,
    pub(crate) shows_grid: bool,
    pub(crate) shows_levels: bool,
    pub(crate) shows_slope: bool,
    pub(crate) hides_markers: bool,
    pub(crate) shows_sight: bool,
    pub(crate) shows_territories: bool,
    pub(crate) shows_chokes: bool,
    pub(crate) shows_changes: bool,
    /// Whom pathing, sight and the ruler are for.
    pub(crate) unit: UnitChoice,
    pub(crate) eye: Eye,
    pub(crate) ruler: Ruler,
    pub(crate) wall_off: WallOff,
    pub(crate) tinting: Tinting,
    inquiry: Inquiry,
    comparison: Comparison,
}

impl Overlays {
    pub(super) fn needs_analysis(&self) -> bool {
        self.shows_territories || self.shows_chokes
    }
}

impl Session {
    pub(super) fn update_overlays(&mut self) {
        self.aim_eye();
        self.stretch_ruler();
        self.inquire();
        self.compare_with_saved();
    }

    /// Whether the terrain shows where units walk and build. Where other units can go is in the tint.
    pub(crate) fn shows_ground_pathing(&self) -> bool {
        if self.overlays.shows_pathing {
            return self.overlays.unit.movement == Movement::Ground;
        }
        // Their work would otherwise not show at all.
        self.palette.mode() == Mode::Tool && self.palette.tool.starts_with("pathing.")
    }

    /// The switches stay as they are.
    pub(super) fn forget_overlays(&mut self) {
        let overlays = &mut self.overlays;
        std::mem::take(&mut overlays.inquiry).cancel();
        std::mem::take(&mut overlays.comparison).cancel();
        (overlays.ruler, overlays.eye.at) = Default::default();
        overlays.wall_off.clear();
        overlays.tinting.clear();
    }

    /// Takes up a probe, or goes back to the tool if it is in use.
    pub(crate) fn toggle_probe(&mut self, probe: Probe) {
        self.end_drag();
        self.palette.probe = Some(probe).filter(|_| self.palette.probe != Some(probe));
    }

    pub(super) fn press_probe(&mut self, probe: Probe) -> Option<Box<dyn Drag>> {
        let at = self.probed_place()?;
        match probe {
            Probe::Ruler => Some(self.press_ruler(at)),
            Probe::WallOff => self.press_wall_off(at),
        }
    }

    /// Says whether Esc had a probe to clear or leave. A wall is too much work to lose by a key, so it is kept.
    pub(super) fn escape_probe(&mut self) -> bool {
        let is_measuring = self.palette.probe == Some(Probe::Ruler);
        is_measuring && std::mem::take(&mut self.overlays.ruler).ends.is_some()
            || self.palette.probe.take().is_some()
    }

    /// What a press would do now, for the status bar.
    pub(crate) fn probe_hint(&self) -> Option<String> {
        Some(match self.palette.probe? {
            Probe::Ruler => self.overlays.ruler.hint().into(),
            Probe::WallOff => self.wall_off_hint(),
        })
    }

    /// The point of the map that is nearest to the pointer.
    pub(crate) fn probed_place(&self) -> Option<Vec2> {
        let extent = self.document.map().layout().extent().to_vec2();
        self.pointer.hover.map(|at| at.clamp(Vec2::ZERO, extent))
    }

    /// Which of some places on the ground the pointer is on.
    fn pin_under_pointer(&self, places: [Vec2; 2]) -> Option<usize> {
        places.iter().rposition(|at| self.pixels_to(at.as_dvec2()).is_some_and(|pixels| pixels < GRIP))
    }
}
