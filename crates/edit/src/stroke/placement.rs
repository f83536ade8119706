//! Placing an object together with its twins.

use std::mem::discriminant;

use highground_map::limits::MAX_PLAYERS;
use highground_map::{Fixed, Map, MapError, Object, ObjectKind, Point, Seed, Twin};

/// An object that a tool wants on the map, if there is room for it and for every twin.
pub(crate) struct Placement {
    pub(crate) object: Object,
    pub(crate) spacing: Fixed,
    pub(crate) is_allowed: fn(&Map, Point) -> bool,
}

impl Placement {
    pub(super) fn carry_out(self, map: &mut Map, twins: &[Twin], seed: Seed) -> Result<(), MapError> {
        let mut copies: Vec<Object> = Vec::new();
        for copy in twins.iter().map(|twin| twin.object(&self.object)) {
            // A copy off the map is skipped, and one on an axis is already there.
            if map.layout().contains(copy.position)
                && copies.iter().all(|other| other.position != copy.position)
            {
                copies.push(copy);
            }
        }
        if copies.is_empty()
            || !copies.iter().enumerate().all(|(index, copy)| self.has_room(map, copy, &copies[..index]))
        {
            return Ok(());
        }
        if let ObjectKind::Start(start) = &self.object.kind {
            hand_out_players(map, twins, start.player, &mut copies)?;
        }
        copies.into_iter().try_for_each(|copy| map.add_object(seed, copy).map(drop))
    }

    fn has_room(&self, map: &Map, copy: &Object, earlier_twins: &[Object]) -> bool {
        let too_near = self.spacing - Fixed::from_raw(1);
        let crowds = |other: &Object| {
            discriminant(&other.kind) == discriminant(&copy.kind)
                && copy.position.is_within(too_near, other.position)
        };
        !earlier_twins.iter().any(crowds)
            && !map.objects().within(self.spacing, copy.position).any(|(_, other)| crowds(other))
            && (self.is_allowed)(map, copy.position)
    }
}

/// Gives the first copy to `player`. If that moves a start, its twins move too and keep their players; any
/// other copies go to the next players who have none.
fn hand_out_players(
    map: &mut Map,
    twins: &[Twin],
    player: u8,
    copies: &mut [Object],
) -> Result<(), MapError> {
    let starts: Vec<_> =
        map.objects().starts().map(|(player, id, object)| (player, id, object.position)).collect();
    let mut players = vec![player];
    for &(_, id, old_position) in starts.iter().filter(|(owner, ..)| *owner == player) {
        map.remove_object(id);
        for twin_position in twins.iter().skip(1).map(|twin| twin.point(old_position)) {
            // Turns that the grid cannot follow land a rounding or two apart.
            for &(owner, id, _) in
                starts.iter().filter(|(.., at)| at.is_within(Fixed::from_raw(4), twin_position))
            {
                if map.remove_object(id) && !players.contains(&owner) {
                    players.push(owner);
                }
            }
        }
    }
    let following = (1..MAX_PLAYERS).map(|step| (player % MAX_PLAYERS + step) % MAX_PLAYERS);
    players.extend(following.filter(|next| starts.iter().all(|(owner, ..)| owner != next)));
    if players.len() < copies.len() {
        return Err(MapError::PastLimit(format!(
            "the start locations would pass the limit of {MAX_PLAYERS} players"
        )));
    }
    for (copy, player) in copies.iter_mut().zip(players) {
        if let ObjectKind::Start(start) = &mut copy.kind {
            start.player = player;
        }
    }
    Ok(())
}
