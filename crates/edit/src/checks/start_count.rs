//! Each player has one start location, and nobody else has any.

use std::collections::BTreeSet;

use highground_map::objects::Start;
use highground_map::{ObjectId, ObjectKind};

use super::wording::{listed, ordinal};
use super::{Finding, Fix, Severity, Survey};
use crate::text::counted;

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let players = survey.map().info().players;
    let mut starts: Vec<_> =
        survey.map().objects().starts().map(|(player, id, start)| (player, start.position, id)).collect();
    starts.sort();
    let (count, mut owners) = (starts.len(), BTreeSet::new());
    starts.retain(|&(player, ..)| !owners.insert(player) || player >= players);
    let (surplus, mut missing) = (starts, (0..players).filter(|player| !owners.contains(player)));
    let is_numbered_in_order =
        owners.len() == count && owners.iter().map(|&owner| usize::from(owner)).eq(0..count);

    let mut findings = Vec::new();
    for (owner, at, id) in surplus {
        let fault = match owner < players {
            true => format!("Player {} has more than one start", ordinal(owner)),
            false => format!(
                "This start is for player {}, on a map for {}",
                ordinal(owner),
                counted(players.into(), "player")
            ),
        };
        let finding = match missing.next() {
            Some(player) => Finding::new(
                Severity::Error,
                "start-missing",
                format!("{fault}, while player {} has none.", ordinal(player)),
            )
            .with_fix(give_to(player, id)),
            None => Finding::new(Severity::Warning, "start-surplus", fault + ".")
                .with_fix(is_numbered_in_order.then(|| set_players(count as u8))),
        };
        findings.push(finding.at(at));
    }
    let missing: Vec<_> = missing.map(ordinal).collect();
    if !missing.is_empty() {
        let who = match missing[..] {
            [player] => format!("player {player} has"),
            _ => format!("players {} have", listed(missing)),
        };
        let message = format!("The map is for {}, but {who} no start.", counted(players.into(), "player"));
        findings.push(Finding::new(Severity::Error, "start-missing", message));
    }
    findings
}

fn give_to(player: u8, id: ObjectId) -> Fix {
    Fix::new(format!("Give this start to player {}", ordinal(player)), move |map| {
        let Some(mut start) = map.objects().get(id).cloned() else { return Ok(()) };
        start.kind = ObjectKind::Start(Start::new(player));
        map.set_object(id, start)
    })
}

fn set_players(count: u8) -> Fix {
    let description = format!("Make it a map for {}", counted(count.into(), "player"));
    Fix::new(description, move |map| map.edit_info(|info| info.players = count))
}
