//! Which of a pack's tilesets, ground layers and cliffs are nearest to the game's.

use highground_map::ContentPack;
use highground_map::pack::Tileset;

use super::files::Id;

/// Names of layers, the nearest first. They cover the built-in climates, and the words that a user's pack may have.
type Nearest = &'static str;

const GRASS: Nearest = "grass tundra oasis meadow";
const DIRT: Nearest = "dirt earth soil mud";
const SNOW: Nearest = "snow salt sand";
pub(super) const BLIGHT: Nearest = "blight mud dirt";

/// The first row that has an id counts. One with two kinds is half of each.
const GROUNDS: [(&str, &[Nearest]); 16] = [
    ("Dgrs Ggrs ?rok ?rck Bflr ?rds ?dkr Olgb Ofsl Kfst", &["rock stone gravel"]),
    ("Ofst Bdsd", &["scrub sand dirt"]),
    ("?drt Odtr Kfsl", &[DIRT]),
    ("?dro ?drd ?drr ?dtr Bdrh Osmb", &["gravel rock dirt"]),
    ("?drg", &[GRASS, DIRT]),
    ("Wsng", &[SNOW, GRASS]),
    ("Nsnr", &[SNOW, "rock stone"]),
    ("?grs ?gsb Bgrr", &[GRASS]),
    ("?grd ?grt ?hdg ?vin", &["meadow tundra oasis grass"]),
    ("Alvd Clvg", &["leaves needles scrub grass"]),
    ("Bdsr Zsan", &["sand dirt"]),
    ("?snw", &[SNOW]),
    ("?ice Idki", &["ice salt snow flagstones"]),
    ("?crp", &["field stubble dirt"]),
    ("?cbp ?btl ?brk ?rtl Zbks Ztil Ksmb Ibkb", &["cobbles flagstones rock"]),
    ("?sqd ?stp ?blm ?wmb Zbkl Irbk Itbk Ibsq Klgb Ksqt Kdkt", &["flagstones cobbles rock"]),
];
/// Poison, lava and the abyss.
const TAINTED: &str = "Cpos ?lvc ?lav Oaby";

pub(super) fn tileset(pack: &ContentPack, letter: u8) -> Option<&Tileset> {
    pack.tileset(match letter {
        b'W' | b'N' | b'I' => "winter",
        b'B' | b'O' | b'K' => "desert",
        _ => "summer",
    })
}

pub(super) fn is_autumn(letter: u8) -> bool {
    matches!(letter, b'F' | b'Q')
}

pub(super) fn layer(tileset: &Tileset, nearest: Nearest) -> Option<usize> {
    nearest.split(' ').find_map(|name| tileset.layer_named(name))
}

/// The layers that a tile is mixed from, in equal parts; none if the tileset has nothing like it.
pub(super) fn layers(tileset: &Tileset, tile: Id) -> Vec<usize> {
    let row = GROUNDS.iter().find(|(ids, _)| tile.is_in(ids)).map(|(_, kinds)| *kinds);
    let kinds = row.or(tile.is_in(TAINTED).then_some(&[BLIGHT])).unwrap_or_default();
    kinds.iter().filter_map(|nearest| layer(tileset, nearest)).collect()
}

/// A cliff's id ends in the ground that tops it. Those of dirt are our earth, and those of grass or snow our stone.
pub(super) fn cliff_type(tileset: &Tileset, cliff: Id) -> u8 {
    let wanted = match &cliff.0[2..] {
        b"di" | b"rd" => 3,
        b"gr" | b"sn" => 0,
        b"de" => 2,
        _ => 1,
    };
    if usize::from(wanted) < tileset.cliffs.len() { wanted } else { 0 }
}
