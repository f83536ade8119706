//! The viewers, and which of them have to look again.

use std::collections::BTreeMap;
use std::hint::black_box;

use glam::Vec2;
use highground_map::Rect;

use super::bits::SIDE;
use super::far::Far;
use super::field::Field;
use super::ground::Ground;
use super::stance::{Leeway, Stance};
use super::teams::Teams;
use super::{Team, Viewer, ViewerId};

/// How many viewers are fetched from memory at a time.
const BATCH: usize = 32;

/// All that a move touches, kept apart from the rest so that thousands fit the cache.
#[derive(Clone)]
struct Place {
    at: Vec2,
    leeway: Leeway,
    generation: u32,
    is_waiting: bool,
}

#[derive(Clone, Default)]
struct Slot {
    /// As the game last set it, but for its position. `None` once it is removed.
    viewer: Option<Viewer>,
    /// What is counted for it, for whom, and from what that was worked out unless the ground has changed since.
    field: Field,
    team: Team,
    stance: Option<Stance>,
}

#[derive(Clone, Default)]
pub(super) struct Roster {
    places: Vec<Place>,
    slots: Vec<Slot>,
    /// The cells whose ground each viewer's sight depends on, as [`corners`].
    surroundings: Vec<u64>,
    free: Vec<u32>,
    waiting: Vec<u32>,
    far: Far,
    spare: Field,
}

/// A rectangle of cells in four 16-bit lanes, such that one subtraction tells whether two overlap.
fn corners(min: [i32; 2], max: [i32; 2]) -> u64 {
    const FAR: i32 = 1 << 14;
    [min[0], min[1], FAR - max[0], FAR - max[1]].into_iter().fold(0, |lanes, lane| lanes << 16 | lane as u64)
}

impl Roster {
    pub(super) fn add(&mut self, viewer: Viewer) -> ViewerId {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.places.push(Place {
                at: viewer.at,
                leeway: Leeway::default(),
                generation: 0,
                is_waiting: false,
            });
            self.slots.push(Slot::default());
            self.surroundings.push(corners([0; 2], [0; 2]));
            self.slots.len() as u32 - 1
        });
        self.put(slot, Some(viewer));
        ViewerId { slot, generation: self.places[slot as usize].generation }
    }

    pub(super) fn get(&self, id: ViewerId) -> Option<Viewer> {
        let place = self.places.get(id.slot as usize).filter(|place| place.generation == id.generation)?;
        Some(Viewer { at: place.at, ..self.slots[id.slot as usize].viewer? })
    }

    #[inline]
    pub(super) fn move_to(&mut self, id: ViewerId, at: Vec2) {
        if let Some(place) = self.places.get_mut(id.slot as usize)
            && place.generation == id.generation
            && std::mem::replace(&mut place.at, at) != at
            && !place.leeway.contains(at)
        {
            self.wake(id.slot);
        }
    }

    pub(super) fn set(&mut self, id: ViewerId, viewer: Viewer) {
        match self.get(id) {
            Some(old) if Viewer { at: viewer.at, ..old } == viewer => self.move_to(id, viewer.at),
            Some(_) => self.put(id.slot, Some(viewer)),
            None => {}
        }
    }

    pub(super) fn remove(&mut self, id: ViewerId) {
        if self.get(id).is_some() {
            self.put(id.slot, None);
            self.places[id.slot as usize].generation += 1;
            // A slot that has run out of ids is not used again.
            self.free.extend((id.generation < u32::MAX - 1).then_some(id.slot));
        }
    }

    fn put(&mut self, slot: u32, viewer: Option<Viewer>) {
        self.slots[slot as usize].viewer = viewer;
        self.places[slot as usize].at = viewer.map_or(Vec2::ZERO, |viewer| viewer.at);
        self.wake(slot);
    }

    #[inline]
    fn wake(&mut self, slot: u32) {
        if !std::mem::replace(&mut self.places[slot as usize].is_waiting, true) {
            self.waiting.push(slot);
        }
    }

    fn disturb(&mut self, slot: usize) {
        self.slots[slot].stance = None;
        self.wake(slot as u32);
    }

    /// Makes every viewer look again; if the counts are gone, as one that has not been counted.
    pub(super) fn disturb_all(&mut self, are_counts_gone: bool) {
        for slot in 0..self.slots.len() {
            self.disturb(slot);
            if are_counts_gone {
                self.slots[slot].field.clear();
            }
        }
    }

    /// Makes the viewers whose surroundings hold any of these cells look again.
    pub(super) fn disturb_near(&mut self, changes: &[Rect]) {
        const SIGNS: u64 = 0x8000_8000_8000_8000;
        let Some(bounds) = changes.iter().copied().reduce(Rect::union) else { return };
        // The changes by tile, so that many changes and many viewers do not multiply.
        let tiles = bounds.coarser(SIDE);
        let mut by_tile = BTreeMap::<usize, Rect>::new();
        for (change, tile) in
            changes.iter().flat_map(|it| it.coarser(SIDE).sites::<[i32; 2]>().map(move |tile| (it, tile)))
        {
            let cells = by_tile.entry(tiles.index(tile)).or_default();
            *cells = cells.union(change.intersection(Rect::of(tile).finer(SIDE)));
        }
        let limits =
            |cells: Rect| corners(cells.max.map(|high| high - 1), cells.min.map(|low| low + 1)) | SIGNS;
        let overlap = |limits: u64, surroundings: u64| (limits - surroundings) & SIGNS == SIGNS;
        let outer = limits(bounds);
        for slot in 0..self.surroundings.len() {
            let surroundings = self.surroundings[slot];
            if overlap(outer, surroundings) {
                let mut near = self.slots[slot].field.tiles.intersection(tiles).sites::<[i32; 2]>();
                let is_changed = |cells: &Rect| overlap(limits(*cells), surroundings);
                if near.any(|tile| by_tile.get(&tiles.index(tile)).is_some_and(is_changed)) {
                    self.disturb(slot);
                }
            }
        }
    }

    /// Counts anew what each waiting viewer sees. The time goes into waiting for memory, so neighbours, which share
    /// tiles, look one after another.
    pub(super) fn look(&mut self, ground: &Ground, teams: &mut Teams) {
        let tiles_per_metre = 1.0 / (SIDE as f32 * ground.layout().cell_size.to_f32());
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.sort_by_cached_key(|&slot| {
            let tile = self.places[slot as usize].at * tiles_per_metre;
            u16::from_be_bytes([tile.y as u8, tile.x as u8])
        });
        for batch in waiting.chunks(BATCH) {
            self.fetch(batch, teams);
            batch.iter().for_each(|&slot| self.look_again(slot as usize, ground, teams));
        }
        waiting.clear();
        self.waiting = waiting;
    }

    /// Reads some viewers' memory all at once, so that their cache misses overlap.
    fn fetch(&self, batch: &[u32], teams: &Teams) {
        let slots = batch.iter().map(|&slot| &self.slots[slot as usize]);
        slots.clone().for_each(|slot| _ = black_box((slot.viewer, slot.stance, slot.field.seen.len())));
        slots.clone().for_each(|slot| teams.fetch(slot.team, &slot.field));
        black_box(slots.flat_map(|slot| &slot.field.seen).fold(0, |any, seen| any | seen.whole[0]));
    }

    fn look_again(&mut self, index: usize, ground: &Ground, teams: &mut Teams) {
        let (place, slot) = (&mut self.places[index], &mut self.slots[index]);
        let viewer = slot.viewer.map(|viewer| Viewer { at: place.at, ..viewer });
        let (stance, leeway) = viewer.and_then(|viewer| Stance::of(&viewer, ground)).unzip();
        (place.leeway, place.is_waiting) = (leeway.unwrap_or_default(), false);
        let team = viewer.map_or(slot.team, |viewer| viewer.team);
        if stance.is_some() && (stance, team) == (slot.stance, slot.team) {
            return;
        }
        self.spare.clear();
        if team != slot.team {
            teams.exchange(slot.team, &slot.field, &self.spare);
            slot.field.clear();
        }
        let cells = stance.map(|stance| self.spare.survey(&stance, ground, &mut self.far));
        let cells = cells.unwrap_or_default();
        teams.exchange(team, &slot.field, &self.spare);
        (slot.team, slot.stance, self.surroundings[index]) = (team, stance, corners(cells.min, cells.max));
        slot.field.clear();
        slot.field.tiles = self.spare.tiles;
        slot.field.seen.shrink_to(4 * self.spare.seen.len());
        slot.field.seen.reserve_exact(self.spare.seen.len());
        slot.field.seen.extend_from_slice(&self.spare.seen);
    }
}

#[cfg(test)]
mod tests {
    use highground_map::{ContentPack, Layout, Level, Map, Vertex, layers};

    use crate::{Fog, Pathing, Team, Viewer};

    #[test]
    fn only_viewers_that_change_cell_or_are_near_an_edit_look_again() {
        let mut map = Map::new(Layout::new(128, 32)).unwrap();
        let mut pathing = Pathing::new(&map, ContentPack::builtin());
        let mut fog = Fog::new(&pathing);
        let [fidget, walker, witness, _] =
            [21.0, 81.0, 141.0, 201.0].map(|x| fog.add_viewer(Viewer::new(Team::default(), [x, 21.0], 12.0)));
        fog.update(&pathing);

        fog.move_viewer(fidget, [21.5, 20.5]);
        fog.move_viewer(walker, [83.0, 21.0]);
        map.set(&layers::LEVEL, Vertex { x: 73, z: 10 }, Level(3)).unwrap();
        pathing.update(&map);
        let changes = fog.ground.follow(&pathing).unwrap();
        fog.roster.disturb_near(&changes);
        assert_eq!(fog.roster.waiting, [walker.slot, witness.slot]);
    }
}
