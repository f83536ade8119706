//! One number that tells whether two machines will find the same paths.

use highground_map::pack::{Prototype, Tileset};
use highground_map::{ContentPack, Fixed, Map, Seed};

use super::stored::{effect_byte, footprint_bytes};
use crate::Pathing;
use crate::sealed::hash_of;

impl Pathing {
    /// A hash of the map, the pack's gameplay data, and the game's footprints and removed objects. It is the same on
    /// every platform. Nothing in it depends on how the pack looks.
    ///
    /// The first call after a change to the map takes as long as saving it. Later ones read only what the game added.
    pub fn lockstep_hash(&self) -> u64 {
        let fixed = self.map_hash.get().copied().unwrap_or_else(|| {
            let hash = with_pack(hash_of(&self.map.to_bytes()), self.pack(), &self.map);
            *self.map_hash.get_or_init(|| hash)
        });
        self.save_footprints().into_iter().fold(fixed, Seed::with).bits()
    }
}

fn with_lengths(hash: Seed, lengths: impl IntoIterator<Item = Option<Fixed>>) -> Seed {
    lengths.into_iter().fold(hash, |hash, it| hash.with(it.map_or(i64::MIN, |it| it.raw().into())))
}

fn with_pack(mut hash: Seed, pack: &ContentPack, map: &Map) -> Seed {
    hash = with_tileset(hash, pack.tileset_of(map));
    for (id, prototype) in &pack.prototypes {
        hash = with_prototype(hash.with_text("prototype").with_text(id), prototype);
    }
    for (old, new) in &pack.redirects {
        hash = hash.with_text("redirect").with_text(old).with_text(new);
    }
    for (id, unit) in &pack.units {
        hash = hash.with_text("unit").with_text(id).with(unit.radius.raw()).with(unit.flies);
    }
    for (id, size) in &pack.buildings {
        hash = with_lengths(hash.with_text("building").with_text(id), size.map(Some));
    }
    hash
}

fn with_tileset(hash: Seed, tileset: &Tileset) -> Seed {
    let hash = with_lengths(
        hash,
        [Some(tileset.shallow_depth), tileset.shallow_travel_cost, tileset.road_travel_cost],
    );
    tileset.layers.iter().fold(hash, |hash, layer| {
        with_lengths(hash.with(layer.effect.map_or(u8::MAX, effect_byte)), [layer.travel_cost])
    })
}

fn with_prototype(hash: Seed, prototype: &Prototype) -> Seed {
    let hash = hash.with(prototype.kind as u8).with(prototype.blocks_sight);
    let hash = prototype.footprint.into_iter().flat_map(footprint_bytes).fold(hash, Seed::with);
    let deck = prototype.deck.map(|deck| [deck.half_size[0], deck.half_size[1], deck.height, deck.arch]);
    with_lengths(hash, deck.map_or([None; 4], |deck| deck.map(Some)))
}
