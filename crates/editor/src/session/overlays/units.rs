//! The unit that overlays and probes ask about.

use highground::prelude::{ContentPack, Movement};

use crate::session::Session;

/// Each with its name and its tip.
pub(crate) const MOVEMENTS: [(Movement, &str, &str); 4] = [
    (Movement::Ground, "Walks", "Over land and through shallows."),
    (Movement::Amphibious, "Swims", "Over land and through water of any depth."),
    (Movement::Naval, "Sails", "In deep water only."),
    (Movement::Air, "Flies", "Over all but what is marked as closed to flyers."),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Unit {
    pub(crate) radius: f32,
    pub(crate) movement: Movement,
}

#[derive(Default)]
pub(crate) struct UnitChoice {
    /// One that the pack lacks stands for its first.
    name: String,
    pub(crate) movement: Movement,
}

/// The pack's units from the smallest up, and flyers last. A pack with none gets one that takes no room.
pub(crate) fn units_of(pack: &ContentPack) -> Vec<(&str, Unit)> {
    let mut sizes: Vec<_> = pack.units.iter().collect();
    sizes.sort_by_key(|(_, size)| (size.flies, size.radius));
    let units = sizes.into_iter().map(|(name, size)| {
        let movement = if size.flies { Movement::Air } else { Movement::Ground };
        (name.as_str(), Unit { radius: size.radius.to_f32(), movement })
    });
    units.chain(pack.units.is_empty().then(|| ("smallest", Unit::default()))).collect()
}

impl Session {
    /// With its name.
    pub(crate) fn chosen_unit(&self) -> (&str, Unit) {
        let (units, choice) = (units_of(self.document.pack()), &self.overlays.unit);
        let (name, unit) = *units.iter().find(|(name, _)| *name == choice.name).unwrap_or(&units[0]);
        (name, Unit { movement: choice.movement, ..unit })
    }

    /// It moves in its own way, until another is chosen.
    pub(crate) fn choose_unit(&mut self, name: &str, unit: Unit) {
        self.overlays.unit = UnitChoice { name: name.into(), movement: unit.movement };
    }

    pub(crate) fn choose_next_unit(&mut self) {
        let pack = self.document.pack().clone();
        let units = units_of(&pack);
        let present = units.iter().position(|(name, _)| *name == self.chosen_unit().0).unwrap_or(0);
        let (name, unit) = units[(present + 1) % units.len()];
        self.choose_unit(name, unit);
        self.say(format!("Overlays are for this unit: {name}"));
    }

    pub(crate) fn choose_next_movement(&mut self) {
        let present = MOVEMENTS.iter().position(|(way, ..)| *way == self.overlays.unit.movement).unwrap_or(0);
        let (movement, name, _) = MOVEMENTS[(present + 1) % MOVEMENTS.len()];
        self.overlays.unit.movement = movement;
        self.say(format!("Overlays are for a unit that {}", name.to_lowercase()));
    }
}
