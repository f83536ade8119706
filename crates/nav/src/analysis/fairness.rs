//! Compares the players, measure by measure.

use super::difference::{Difference, Measure};
use super::economy::Economy;
use super::results::{Player, Resource};

/// For each measure in which any two players differ, the two that differ most.
pub(super) fn differences(
    players: &[Player],
    resources: &[Resource],
    economy: &Economy,
    scale: f64,
) -> Vec<Difference> {
    let mean_ground = players.iter().map(|player| player.ground).sum::<f64>() / players.len().max(1) as f64;
    let richest = resources.iter().map(|resource| resource.amount).max().unwrap_or(0);
    let mut differences = Vec::new();
    for measure in Measure::ALL {
        // Below its floor, a measure is mostly the grid's rounding.
        let floor = match measure {
            Measure::RushDistance
            | Measure::AirDistance
            | Measure::CenterDistance
            | Measure::ResourceDistance
            | Measure::ExpansionDistance => 20.0 * scale,
            Measure::HarvestDistance | Measure::EntranceWidth => 8.0 * scale,
            Measure::MainArea | Measure::Ground => 600.0 * scale * scale,
            Measure::HighGround => (600.0 * scale * scale).max(mean_ground / 4.0),
            Measure::OverlookingGround => 800.0 * scale * scale,
            Measure::Entrances | Measure::Resources => 1.0,
            Measure::ResourceAmount => richest.max(1).into(),
        };
        let values: Vec<_> = players.iter().map(|player| values(measure, player, economy, scale)).collect();
        let mut worst: Option<Difference> = None;
        for (one, other) in
            (0..players.len()).flat_map(|one| (0..players.len()).map(move |other| (one, other)))
        {
            // An open main has sides, which cannot be counted.
            if measure == Measure::Entrances
                && !(players[one].main_is_enclosed && players[other].main_is_enclosed)
            {
                continue;
            }
            // An entrance that only one of them has is told by their number.
            let counts = [values[one].len(), values[other].len()];
            let ranks = if measure == Measure::EntranceWidth {
                counts[0].min(counts[1])
            } else {
                counts[0].max(counts[1])
            };
            for rank in 0..ranks {
                let [less, more] =
                    [one, other].map(|player| values[player].get(rank).copied().unwrap_or(0.0));
                let ratio = ratio(less, more, floor);
                if less < more && worst.as_ref().is_none_or(|worst| ratio < worst.ratio) {
                    worst = Some(Difference {
                        measure,
                        ratio,
                        players: [players[one].player, players[other].player],
                        values: [less, more].map(|value| value.is_finite().then_some(value)),
                        rank: (counts[0].max(counts[1]) > 1).then_some(rank),
                        without_destructibles: false,
                    });
                }
            }
        }
        differences.extend(worst);
    }
    differences
}

/// The smaller over the larger. Where the larger is below the floor, both are raised by as much as it lacks.
fn ratio(less: f64, more: f64, floor: f64) -> f64 {
    let lift = (floor - more).max(0.0);
    (less + lift) / (more + lift)
}

/// Sorted, where there are several. A walk that cannot be made is endless.
fn values(measure: Measure, player: &Player, economy: &Economy, scale: f64) -> Vec<f64> {
    let nearest = |most: usize, walks: &[Option<f64>]| {
        let mut walks: Vec<_> = walks.iter().map(|walk| walk.unwrap_or(f64::INFINITY)).collect();
        walks.sort_by(f64::total_cmp);
        walks.truncate(most);
        walks
    };
    let widths = player.entrances.iter().map(|entrance| entrance.width);
    match measure {
        Measure::RushDistance => nearest(usize::MAX, &player.distances),
        Measure::AirDistance => nearest(usize::MAX, &player.air_distances),
        Measure::CenterDistance => nearest(1, &[player.center_distance]),
        Measure::ResourceDistance => nearest(usize::MAX, &player.resource_distances),
        Measure::HarvestDistance => nearest(1, &player.resource_distances),
        Measure::ExpansionDistance => {
            let bases = player.base_distances.iter().zip(&economy.bases);
            nearest(2, &Vec::from_iter(bases.filter(|(_, base)| !base.is_start).map(|(&walk, _)| walk)))
        }
        Measure::MainArea => vec![player.main_area],
        // A crack of 1 m is no entrance, and one of 3.5 m a whole one.
        Measure::Entrances => {
            vec![widths.map(|width| ((width / scale - 1.0) / 2.5).clamp(0.0, 1.0)).sum::<f64>() + 0.0]
        }
        Measure::EntranceWidth if player.main_is_enclosed => widths.collect(),
        Measure::EntranceWidth => vec![widths.sum::<f64>() + 0.0],
        Measure::Ground => vec![player.ground],
        Measure::HighGround => vec![player.high_ground],
        Measure::Resources => vec![player.resources],
        Measure::ResourceAmount => vec![player.resource_amount],
        Measure::OverlookingGround => vec![player.overlooking_ground],
    }
}
