//! Which of a pack's layers and prototypes the generator uses. It asks for them by the built-in names; a pack
//! without those gets its default mixes.

use std::sync::Arc;

use highground_map::pack::{PrototypeKind, Tileset};
use highground_map::{ContentPack, Seed, Weights};

use super::Style;

/// Prototypes to choose among; one that is listed twice comes twice as often.
#[derive(Clone)]
pub(super) struct Kinds(Vec<Arc<str>>);

impl Kinds {
    /// By a number from 0 to 1.
    pub(super) fn at(&self, part: f64) -> Option<Arc<str>> {
        self.0.get(((part * self.0.len() as f64) as usize).min(self.0.len().checked_sub(1)?)).cloned()
    }

    pub(super) fn any(&self, seed: Seed) -> Option<Arc<str>> {
        self.at(seed.fraction())
    }

    pub(super) fn all(&self) -> &[Arc<str>] {
        &self.0
    }
}

pub(super) struct Palette {
    pub(super) is_arid: bool,
    pub(super) woods: Kinds,
    pub(super) heights: Kinds,
    pub(super) shores: Kinds,
    pub(super) rocks: Kinds,
    /// For heights on which few trees grow.
    pub(super) boulder: Option<Arc<str>>,
    pub(super) undergrowth: Kinds,
    pub(super) grasses: Kinds,
    pub(super) flowers: Kinds,
    pub(super) ferns: Kinds,
    pub(super) reeds: Kinds,
    pub(super) patches: Option<usize>,
    pub(super) litter: Option<usize>,
    pub(super) soil: Option<usize>,
    pub(super) rock: Option<usize>,
    pub(super) cobbles: Option<usize>,
    pub(super) flagstones: Option<usize>,
    /// The cliff types of plateaus and of crags.
    pub(super) cliffs: [u8; 2],
}

impl Palette {
    pub(super) fn new(pack: &ContentPack, tileset: &Tileset, style: Style) -> Self {
        use PrototypeKind::{Decor, Detail, Tree};
        let layer = |names: &[&str]| {
            names.iter().find_map(|name| tileset.layer_named(name)).filter(|&layer| layer < Weights::LAYERS)
        };
        let (is_arid, is_snowy) = (layer(&["sand"]) == Some(0), layer(&["snow"]) == Some(0));
        let kinds = |kind, [mild, snowy, arid]: [&str; 3]| {
            let wanted = if is_arid {
                arid
            } else if is_snowy {
                snowy
            } else {
                mild
            };
            let known = wanted.split_whitespace().filter_map(|id| pack.prototype(id));
            let mut ids: Vec<_> = known.filter(|(_, of)| of.kind == kind).map(|(id, _)| id.into()).collect();
            if ids.is_empty() && !wanted.is_empty() {
                let all = pack.prototypes.iter().filter(|(_, of)| of.kind == kind && of.deck.is_none());
                let has_mix = all.clone().any(|(_, of)| of.is_in_default_mix);
                ids = all
                    .filter(|(_, of)| of.is_in_default_mix || !has_mix)
                    .map(|(id, _)| id.as_str().into())
                    .collect();
            }
            Kinds(ids)
        };
        let [woods, shores] = match style {
            Style::Islands => ["oak oak palm palm", "palm"],
            Style::Highlands | Style::Canyon => ["birch oak pine pine spruce", "birch willow"],
            _ => ["birch oak oak oak pine", "willow birch willow"],
        };
        let cliffs = match style {
            Style::Canyon if is_arid => [2, 0],
            Style::Canyon | Style::Islands => [2, 2],
            Style::Forest => [3, 0],
            _ => [0, 1],
        };
        Self {
            is_arid,
            woods: kinds(Tree, [woods, "pine spruce spruce", "acacia acacia palm"]),
            heights: kinds(Tree, ["pine spruce", "spruce pine", "cactus cactus dead-tree acacia"]),
            shores: kinds(Tree, [shores, "birch pine", "palm"]),
            rocks: kinds(Decor, ["boulder boulder pebbles pebbles"; 3]),
            boulder: pack
                .prototype("boulder")
                .filter(|(_, of)| is_arid && of.footprint.is_some())
                .map(|(id, _)| id.into()),
            undergrowth: kinds(
                Decor,
                [
                    "bush bush bush bush mushrooms stump log",
                    "stump old-stump log pebbles",
                    "bush bones pebbles",
                ],
            ),
            grasses: kinds(Detail, ["tall-grass", "dry-grass", "dry-grass"]),
            flowers: kinds(Detail, ["poppy daisy bluebell buttercup", "", ""]),
            ferns: kinds(Detail, ["fern", "", ""]),
            reeds: kinds(Detail, ["reeds", "", "reeds"]),
            patches: layer(&["meadow", "tundra", "scrub"]),
            litter: layer(&["leaves", "needles", "scrub"]),
            soil: layer(&["dirt", "soil", "earth", "mud"]),
            rock: layer(&["rock", "stone"]),
            cobbles: layer(&["cobbles", "flagstones", "gravel"]),
            flagstones: layer(&["flagstones", "cobbles", "rock"]),
            cliffs: cliffs.map(|kind: u8| if usize::from(kind) < tileset.cliffs.len() { kind } else { 0 }),
        }
    }
}
