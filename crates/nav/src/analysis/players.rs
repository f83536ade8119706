//! Gathers what has been measured into each player's figures.

use super::economy::Economy;
use super::frame::hundredths;
use super::grid::Grid;
use super::mains::Main;
use super::results::{Player, Rush};
use super::territory::{Territories, WHOLE, shares};
use super::walks::Walks;
use crate::Flags;

pub(super) struct Measured<'a> {
    pub(super) grid: &'a Grid,
    pub(super) economy: &'a Economy,
    pub(super) walks: &'a Walks,
    pub(super) flights: &'a [Vec<Option<u32>>],
    pub(super) territories: &'a Territories,
    pub(super) mains: &'a [Main],
    /// For each base, the squares that overlook it.
    pub(super) overlooks: &'a [Vec<usize>],
}

impl Measured<'_> {
    pub(super) fn players(&self) -> Vec<Player> {
        let Self { grid, economy, walks, .. } = *self;
        let frame = &grid.frame;
        let of_resource =
            |resource| shares(frame, walks.from.iter().map(move |it| it.to_resources[resource]));
        let resource_shares: Vec<_> = (0..economy.resources.len()).map(of_resource).collect();
        let of_base = |base| shares(frame, walks.from.iter().map(move |it| it.to_bases[base]));
        let base_shares: Vec<_> = (0..economy.bases.len()).map(of_base).collect();
        let metres = |length: &Option<u32>| length.map(|length| frame.metres(length));

        let players = economy.starts.iter().zip(&walks.from).zip(self.mains).enumerate();
        let players = players.map(|(own, ((start, from), main))| {
            let others = (0..economy.starts.len()).filter(|&other| other != own);
            let share_of = |shares: &[Vec<u64>], value: &dyn Fn(usize) -> u64| {
                let parts = shares
                    .iter()
                    .enumerate()
                    .map(|(nth, shares)| u128::from(shares[own]) * u128::from(value(nth)));
                parts.sum::<u128>() as f64 / WHOLE as f64
            };
            let mut expansions: Vec<_> = (0..economy.bases.len())
                .filter(|&base| !economy.bases[base].is_start && has_claim(&base_shares[base], own))
                .collect();
            expansions.sort_by_key(|&base| from.to_bases[base]);
            let is_buildable =
                |&&index: &&usize| grid.flags[index].has(Flags::BUILDABLE) && walks.nearest.reaches(index);
            let [ground, high_ground] =
                self.territories.ground[own].map(|parts| frame.square_metres(parts as f64 / WHOLE as f64));
            Player {
                player: start.player,
                start: frame.position(from.place.spot),
                can_walk: !from.place.doors.is_empty(),
                distances: others
                    .clone()
                    .map(|other| metres(&walks.between(own, other).map(|it| it.length)))
                    .collect(),
                air_distances: others.map(|other| self.flight(own, other)).collect(),
                center_distance: metres(&from.to_center),
                resource_distances: from.to_resources.iter().map(metres).collect(),
                base_distances: from.to_bases.iter().map(metres).collect(),
                main_area: frame.square_metres(main.squares.iter().filter(is_buildable).count() as f64),
                main_is_enclosed: main.is_enclosed,
                entrances: main.entrances.clone(),
                main: start.bases[0],
                natural: expansions.first().copied(),
                third: expansions.get(1).copied(),
                ground,
                high_ground,
                resources: hundredths(share_of(&resource_shares, &|_| 1)),
                resource_amount: share_of(&resource_shares, &|nth| economy.resources[nth].amount.into())
                    .round(),
                overlooking_ground: frame
                    .square_metres(share_of(&base_shares, &|nth| self.overlooks[nth].len() as u64)),
            }
        });
        players.collect()
    }

    pub(super) fn rushes(&self) -> Vec<Rush> {
        let (frame, starts) = (&self.grid.frame, &self.economy.starts);
        let pairs = (0..starts.len()).flat_map(|one| (one + 1..starts.len()).map(move |other| (one, other)));
        let rushes = pairs.map(|(one, other)| {
            let route = self.walks.between(one, other);
            Rush {
                players: [starts[one].player, starts[other].player],
                ground: route.as_ref().map(|route| frame.metres(route.length)),
                air: self.flight(one, other),
                route: route
                    .into_iter()
                    .flat_map(|route| route.turns)
                    .map(|turn| frame.position(turn))
                    .collect(),
            }
        });
        rushes.collect()
    }

    fn flight(&self, one: usize, other: usize) -> Option<f64> {
        self.flights[one][other].min(self.flights[other][one]).map(|length| self.grid.frame.metres(length))
    }
}

/// Whether a player's share is more than half of any other's.
fn has_claim(shares: &[u64], player: usize) -> bool {
    shares.iter().all(|&other| 2 * shares[player] > other)
}
