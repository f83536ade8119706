//! Which player a start location belongs to.

use std::collections::BTreeSet;

use highground_map::limits::MAX_PLAYERS;
use highground_map::{Map, MapError, Object, ObjectKind};

use super::Twinning;

/// With every player taken this is one too many, which the map refuses by naming the limit.
pub(crate) fn first_free_player(map: &Map) -> u8 {
    let taken: Vec<_> = map.objects().starts().map(|(player, ..)| player).collect();
    (0..MAX_PLAYERS).find(|free| !taken.contains(free)).unwrap_or(MAX_PLAYERS)
}

pub(super) fn give_a_free_one(map: &Map, object: &mut Object) -> Result<(), MapError> {
    if let ObjectKind::Start(start) = &mut object.kind {
        start.player =
            Some(first_free_player(map)).filter(|&free| free < MAX_PLAYERS).ok_or_else(too_many)?;
    }
    Ok(())
}

fn too_many() -> MapError {
    MapError::PastLimit(format!("the start locations would pass the limit of {MAX_PLAYERS} players"))
}

/// Gives the first copy to `player`. If that moves a start, its twins move too and keep their players; any
/// other copies go to the next players who have none.
pub(super) fn hand_out(
    map: &mut Map,
    twinning: &Twinning,
    player: u8,
    copies: &mut [Object],
) -> Result<(), MapError> {
    let starts: Vec<_> = map.objects().starts().map(|(player, id, _)| (player, id)).collect();
    let mut players = vec![player];
    for &(_, id) in starts.iter().filter(|(owner, _)| *owner == player) {
        for twin in twinning.twins_of(map, id, &BTreeSet::new()).into_iter().flatten() {
            map.remove_object(twin);
            let owner = starts.iter().find(|(owner, id)| *id == twin && !players.contains(owner));
            players.extend(owner.map(|&(owner, _)| owner));
        }
    }
    let following = (1..MAX_PLAYERS).map(|step| (player % MAX_PLAYERS + step) % MAX_PLAYERS);
    players.extend(following.filter(|next| starts.iter().all(|(owner, ..)| owner != next)));
    if players.len() < copies.len() {
        return Err(too_many());
    }
    for (copy, player) in copies.iter_mut().zip(players) {
        if let ObjectKind::Start(start) = &mut copy.kind {
            start.player = player;
        }
    }
    Ok(())
}
