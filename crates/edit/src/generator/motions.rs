//! The turns and mirrors that carry one player's share of a map onto the others.
//!
//! There can be more of them than the map's symmetry has: five players get five turns, which no mode offers.

use glam::{DMat2, DVec2};
use highground_map::{Angle, Layout, Symmetry};

use crate::ground::direction;

/// A flip of X or none, and then a turn.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Motion {
    turn: Angle,
    is_mirror: bool,
    matrix: DMat2,
}

impl Motion {
    fn new(degrees: f64, is_mirror: bool) -> Self {
        let turn = Angle::from(degrees);
        let east = if is_mirror { -DVec2::X } else { DVec2::X };
        Self { turn, is_mirror, matrix: DMat2::from_cols(turn.turn(east), turn.turn(DVec2::Y)) }
    }

    #[inline]
    pub(super) fn place(&self, offset: DVec2) -> DVec2 {
        self.matrix * offset
    }

    #[inline]
    pub(super) fn back(&self, offset: DVec2) -> DVec2 {
        self.matrix.transpose() * offset
    }

    pub(super) fn yaw(&self, yaw: Angle) -> Angle {
        self.turn + if self.is_mirror { -yaw } else { yaw }
    }

    /// This after `first`.
    pub(super) fn after(&self, first: &Self) -> Self {
        Self::new(self.yaw(first.turn).degrees(), self.is_mirror != first.is_mirror)
    }

    /// The direction of a mirror's axis.
    pub(super) fn axis(&self) -> Option<DVec2> {
        self.is_mirror.then(|| heading(self.turn.degrees() / 2.0))
    }

    /// Whether it takes vertices onto vertices, about a centre that is given in cells.
    pub(super) fn follows_grid(&self, center: DVec2) -> bool {
        let corner = center - self.place(center);
        self.turn.degrees() % 90.0 == 0.0 && corner == corner.round()
    }
}

/// One step in the direction of a yaw.
pub(super) fn heading(degrees: f64) -> DVec2 {
    Angle::from(degrees).turn(DVec2::Y)
}

pub(super) fn yaw_of(offset: DVec2) -> Angle {
    direction(offset).into()
}

/// So many equal turns, and with a mirror as many mirrors.
#[derive(Clone, Copy)]
pub(super) struct Group {
    turns: u8,
    /// The turn that follows the flip in the first mirror.
    mirror: Option<f64>,
}

impl Group {
    /// The copies that a symmetry makes itself.
    pub(super) fn of(symmetry: Symmetry, layout: &Layout) -> Self {
        let twins = symmetry.twins(layout, None);
        let mirror = twins.iter().find(|twin| twin.is_mirror());
        Self {
            turns: twins.iter().filter(|twin| !twin.is_mirror()).count() as u8,
            mirror: mirror.map(|twin| twin.yaw(Angle::default()).degrees()),
        }
    }

    /// The groups that hold this one and give each of so many players the same share.
    pub(super) fn widened_for(self, players: u8) -> Vec<Self> {
        let wheel = Self { turns: players, mirror: self.mirror };
        let pairs = Self { turns: players / 2, mirror: self.mirror.or(Some(0.0)) };
        let holds_this = |group: &Self| group.turns.is_multiple_of(self.turns);
        // A wheel with mirrors has twice as many shares as players, who must then stand on its axes.
        let groups = match (players.is_multiple_of(2) && holds_this(&pairs), self.mirror) {
            (true, Some(_)) => vec![pairs],
            (true, None) => vec![wheel, pairs],
            (false, _) => vec![wheel],
        };
        groups.into_iter().filter(holds_this).collect()
    }

    /// Four turns with no mirror. Long shapes that meet at its centre can form a hooked cross, which no map should show.
    pub(super) fn is_pinwheel(self) -> bool {
        self.turns == 4 && self.mirror.is_none()
    }

    pub(super) fn with_mirrors(self) -> Self {
        Self { mirror: self.mirror.or(Some(0.0)), ..self }
    }

    /// The motion that changes nothing comes first.
    pub(super) fn motions(self) -> Vec<Motion> {
        let turns = (0..self.turns).map(|turn| 360.0 * f64::from(turn) / f64::from(self.turns));
        let mirrors = turns.clone().filter_map(|turn| Some(Motion::new(turn + self.mirror?, true)));
        turns.map(|turn| Motion::new(turn, false)).chain(mirrors).collect()
    }
}
