//! Units can walk from each start to every other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::survey::Seat;
use super::wording::{listed, ordinal};
use super::{Finding, Severity, Survey};

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    // A start that is hemmed in by objects is on no land, and so alone.
    let mut by_land = BTreeMap::<_, Vec<Seat>>::new();
    for &seat in &survey.starts {
        by_land.entry(seat.land.ok_or(seat.at)).or_default().push(seat);
    }
    let mut groups: Vec<_> = by_land.into_values().collect();
    groups.sort_by_cached_key(|seats| {
        let size = seats[0].land.map(|land| survey.lands.size(land));
        (Reverse((seats.len(), size)), seats[0])
    });
    let Some((main, others)) = groups.split_first() else { return Vec::new() };
    let findings = others.iter().map(|seats| {
        let message = format!("No unit can walk from the {} to the {}.", named(seats), named(main));
        Finding::new(Severity::Error, "start-cut-off", message).at(seats[0].at)
    });
    findings.collect()
}

fn named(seats: &[Seat]) -> String {
    let players: BTreeSet<_> = seats.iter().map(|seat| ordinal(seat.player)).collect();
    let noun = if players.len() == 1 { "start of player" } else { "starts of players" };
    format!("{noun} {}", listed(players))
}
