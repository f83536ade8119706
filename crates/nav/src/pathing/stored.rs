//! A game's footprints and removed objects as bytes. `docs/paths.md` gives the layout, which every later release must
//! read.

use std::collections::BTreeSet;
use std::sync::Arc;

use highground_map::pack::{Effect, Footprint, FootprintShape};
use highground_map::{Angle, Fixed, MapError, ObjectId, Point};

use super::placed::{FootprintId, Placed, PlacedFootprints};
use crate::Pathing;
use crate::sealed::{Reader, Seal};

const SEAL: Seal = Seal { name: "footprint data", magic: "HGFP", version: 1 };

/// An effect is stored as its place here.
const EFFECTS: [Effect; 7] = {
    use Effect::*;
    [Unwalkable, Walkable, Unbuildable, Buildable, Unflyable, Flyable, BlocksSight]
};

/// Its shape, effect and two measures.
pub(super) fn footprint_bytes(footprint: Footprint) -> impl Iterator<Item = u8> {
    let (shape, size) = match footprint.shape {
        FootprintShape::Circle(radius) => (0, [radius, Fixed::ZERO]),
        FootprintShape::Box(half_size) => (1, half_size),
    };
    [shape, effect_byte(footprint.effect)]
        .into_iter()
        .chain(size.into_iter().flat_map(|it| it.raw().to_le_bytes()))
}

pub(super) fn effect_byte(effect: Effect) -> u8 {
    EFFECTS.iter().position(|&known| known == effect).unwrap_or(EFFECTS.len()) as u8
}

fn read_placed(reader: &mut Reader) -> Option<Placed> {
    let [shape, effect] = reader.take()?;
    let mut fixed = || reader.take().map(i32::from_le_bytes).map(Fixed::from_raw);
    let (size, position, yaw) = ([fixed()?, fixed()?], Point { x: fixed()?, z: fixed()? }, fixed()?);
    let shape = *[FootprintShape::Circle(size[0]), FootprintShape::Box(size)].get(usize::from(shape))?;
    let footprint = Footprint::new(shape, *EFFECTS.get(usize::from(effect))?);
    Some(Placed { footprint, position, yaw: Angle::from(yaw.to_f64()) })
}

impl Pathing {
    /// The footprints that the game has added and the objects that it has removed, for a saved game.
    pub fn save_footprints(&self) -> Vec<u8> {
        SEAL.around(|bytes| {
            bytes.extend(self.next_footprint.to_le_bytes());
            bytes.extend((self.placed.iter().count() as u64).to_le_bytes());
            for (id, Placed { footprint, position, yaw }) in self.placed.iter() {
                bytes.extend(id.0.to_le_bytes());
                bytes.extend(footprint_bytes(*footprint));
                let place = [position.x, position.z, Fixed::from(yaw.degrees())];
                bytes.extend(place.into_iter().flat_map(|part| part.raw().to_le_bytes()));
            }
            bytes.extend(self.removed.iter().flat_map(|&id| u64::from(id).to_le_bytes()));
        })
    }

    /// Replaces the game's footprints and removed objects with saved ones, which keep their ids. After an error
    /// nothing has changed.
    pub fn restore_footprints(&mut self, bytes: &[u8]) -> Result<(), MapError> {
        let mut reader = SEAL.open(bytes)?;
        let Some((next, placed, removed)) = self.read_footprints(&mut reader) else {
            return Err(SEAL.refusal(&format!("has a damaged entry before byte {}", reader.offset)));
        };
        let layout = self.map.layout();
        let objects =
            self.removed.symmetric_difference(&removed).filter_map(|&id| self.map.objects().get(id));
        let areas: Vec<_> = (objects.flat_map(|object| self.areas_under(object)))
            .chain(self.placed.differences(&placed).iter().map(|placed| placed.bounds(layout)))
            .collect();
        (self.next_footprint, self.placed, self.removed) = (next, placed, Arc::new(removed));
        self.take_out_removed();
        self.rebuild(areas);
        Ok(())
    }

    fn read_footprints(&self, reader: &mut Reader) -> Option<(u64, PlacedFootprints, BTreeSet<ObjectId>)> {
        let number = |reader: &mut Reader| reader.take().map(u64::from_le_bytes);
        let (next, count) = (number(reader)?, number(reader)?);
        let (mut placed, mut removed, mut least) = (PlacedFootprints::default(), BTreeSet::new(), 0);
        for _ in 0..count {
            let id = number(reader).filter(|id| (least..next).contains(id))?;
            placed.insert(self.map.layout(), FootprintId(id), read_placed(reader)?);
            least = id + 1;
        }
        while !reader.is_at_end() {
            removed.insert(ObjectId::try_from(number(reader)?).ok()?);
        }
        Some((next, placed, removed))
    }
}
