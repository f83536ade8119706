//! Units can walk from each start to every other.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use highground_map::Point;

use super::wording::listed;
use super::{Finding, Severity, Survey};

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let mut starts: Vec<_> =
        survey.map().objects().starts().map(|(player, _, start)| (player, start.position)).collect();
    starts.sort();
    let mut by_land = BTreeMap::<usize, Vec<(u8, Point)>>::new();
    for (player, at) in starts {
        // A start with no ground at all has a finding of its own.
        let lands = survey.lands_of_start(at).into_iter();
        if let Some(land) = lands.max_by_key(|&land| survey.lands.size(land)) {
            by_land.entry(land).or_default().push((player, at));
        }
    }
    let mut groups: Vec<_> = by_land.into_iter().collect();
    groups
        .sort_by_cached_key(|(land, starts)| (Reverse((starts.len(), survey.lands.size(*land))), starts[0]));
    let Some(((_, main), others)) = groups.split_first() else { return Vec::new() };
    let findings = others.iter().map(|(_, starts)| {
        let message = format!("No unit can walk from the {} to the {}.", named(starts), named(main));
        Finding::new(Severity::Error, "start-cut-off", message).at(starts[0].1)
    });
    findings.collect()
}

fn named(starts: &[(u8, Point)]) -> String {
    let players: BTreeSet<_> = starts.iter().map(|(player, _)| player).collect();
    let noun = if players.len() == 1 { "start of player" } else { "starts of players" };
    format!("{noun} {}", listed(players))
}
