//! Which ground the players set out from.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use highground_map::{Fixed, Point, Texel};

use super::{Patches, Survey};

/// Metres from a blocked start within which its units would still come out. So a tree on a start is one fault.
const START_REACH: Fixed = Fixed::whole(4);

/// A start, and the land that its units come out on if there is any.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seat {
    pub(crate) player: u8,
    pub(crate) at: Point,
    pub(crate) land: Option<usize>,
}

/// Leaves out the starts in walls, lakes and holes, which have findings of their own.
pub(super) fn seats(survey: &Survey) -> Vec<Seat> {
    let terrains = LazyCell::new(|| Patches::of(&survey.terrain));
    let seats = survey.map().objects().starts().filter_map(|(player, _, start)| {
        let (at, size) = (start.position, |&land: &usize| survey.lands.size(land));
        let under =
            survey.squares_around(at, Fixed::ZERO).sites::<Texel>().filter(|&it| survey.terrain.has(it));
        under.clone().next()?;
        let land = survey.lands_at(at).max_by_key(size).or_else(|| {
            let is_joined =
                |&square: &Texel| under.clone().any(|own| terrains.at(own) == terrains.at(square));
            let beside = survey.squares_around(at, START_REACH).sites().filter(is_joined);
            let lands: BTreeSet<_> = beside.filter_map(|square| survey.lands.at(square)).collect();
            lands.into_iter().max_by_key(size)
        });
        Some(Seat { player, at, land })
    });
    let mut seats: Vec<_> = seats.collect();
    seats.sort();
    seats
}

/// For each land, whether a start is on it. Where none has one, or a start has yet to be put on open ground, the
/// largest counts too.
pub(super) fn of_lands(survey: &Survey) -> Vec<bool> {
    let homes: Vec<_> = survey.starts.iter().filter_map(|seat| seat.land).collect();
    let is_unsettled = homes.is_empty() || survey.starts.len() < survey.map().objects().starts().count();
    let sizes: Vec<_> = (0..survey.lands.count()).map(|land| survey.lands.size(land)).collect();
    let largest = sizes.iter().max().filter(|_| is_unsettled);
    let mut is_home: Vec<_> = sizes.iter().map(|size| Some(size) == largest).collect();
    homes.into_iter().for_each(|land| is_home[land] = true);
    is_home
}
