//! What an analysis says about each point, for drawing it.

use std::fmt;

use glam::Vec2;

use super::frame::Frame;
use super::{Analysis, labels, openness};

#[derive(Clone, PartialEq)]
pub(super) struct Overlay {
    pub(super) frame: Frame,
    pub(super) openness: Vec<u16>,
    pub(super) labels: Vec<u32>,
    pub(super) claimants: Vec<u16>,
    /// The squares of each main, in order.
    pub(super) mains: Vec<Vec<usize>>,
    /// Those that overlook any resource, in order.
    pub(super) overlooks: Vec<usize>,
}

impl fmt::Debug for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Overlay").finish_non_exhaustive()
    }
}

impl Analysis {
    /// The distance in metres to the nearest obstacle that is not a lone one. It is 0 on one, and out of bounds.
    pub fn openness_at(&self, at: impl Into<Vec2>) -> f64 {
        let Overlay { frame, openness, .. } = &self.overlay;
        frame.metres(openness::length(frame.under(at).map(|index| openness[index]).max().unwrap_or(0)))
    }

    /// Which of the [`areas`](Self::areas) a point lies in. On the line between two it lies in neither.
    pub fn area_at(&self, at: impl Into<Vec2>) -> Option<usize> {
        let labels = self.overlay.frame.under(at).map(|index| self.overlay.labels[index]);
        let mut labels = labels.filter(|&label| labels::is_area(label));
        let first = labels.next()?;
        labels.all(|label| label == first).then_some(first as usize - 1)
    }

    /// Which of the [`players`](Self::players) reach a point first, or nearly so. Several contest it.
    pub fn territory_at(&self, at: impl Into<Vec2>) -> impl Iterator<Item = usize> {
        let bits = self.overlay.frame.under(at).fold(0, |bits, index| bits | self.overlay.claimants[index]);
        (0..self.players.len()).filter(move |player| bits >> player & 1 != 0)
    }

    /// Whether a point lies in the main of one of the [`players`](Self::players).
    pub fn is_in_main(&self, player: usize, at: impl Into<Vec2>) -> bool {
        let main = self.overlay.mains.get(player).map_or(&[][..], Vec::as_slice);
        self.overlay.frame.under(at).any(|index| main.binary_search(&index).is_ok())
    }

    /// Whether a point is walkable, and has in range a resource that lies on a lower level.
    pub fn overlooks_resources(&self, at: impl Into<Vec2>) -> bool {
        self.overlay.frame.under(at).any(|index| self.overlay.overlooks.binary_search(&index).is_ok())
    }
}
