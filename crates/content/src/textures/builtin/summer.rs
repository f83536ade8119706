//! The palette of the summer tileset: green country, warm earth and grey stone.

use super::color::Ramp;
use super::plants::Crop;
use super::{cliffs, drifts, grass, plants, soils, stones};
use crate::textures::dice::Dice;
use crate::textures::sheet::Sheet;

const GRASS: Ramp = Ramp([0x3c6838, 0x648e3c, 0x9eb650]);
const SUNNY_GRASS: Ramp = Ramp([0x4a6e34, 0x76963c, 0xacba56]);
const MEADOW: Ramp = Ramp([0x28522e, 0x487a34, 0x82a846]);
const CLOVER: Ramp = Ramp([0x285434, 0x447a3c, 0x78a650]);
const MOSS: Ramp = Ramp([0x40522e, 0x5c7036, 0x889a48]);
const DIRT: Ramp = Ramp([0x76563e, 0x9e7c50, 0xc2a46e]);
const LOAM: Ramp = Ramp([0x4c382c, 0x705436, 0x947448]);
const PEBBLE: Ramp = Ramp([0x8a765e, 0xa8926e, 0xc2b08c]);
const GREY_STONE: Ramp = Ramp([0x6e7276, 0x8e8e88, 0xaeaa9a]);
const WARM_STONE: Ramp = Ramp([0x787068, 0x9a9080, 0xb8ac92]);
const TAN_STONE: Ramp = Ramp([0x8e7658, 0xb09872, 0xccb88e]);
const PALE_STONE: Ramp = Ramp([0x9a9888, 0xb8b29a, 0xd0c8aa]);
const SLATE: Ramp = Ramp([0x606a7c, 0x7e8896, 0xa2a8ae]);
const LICHEN: Ramp = Ramp([0x546c3c, 0x788c48, 0xa4a860]);
const JOINT: Ramp = Ramp([0x4c5a30, 0x645840, 0x80684a]);
const FALLEN: [Ramp; 4] = [
    Ramp([0x44502a, 0x66702e, 0x909440]),
    Ramp([0x50482a, 0x746a30, 0x9c9040]),
    Ramp([0x5c4428, 0x86642e, 0xb08c40]),
    Ramp([0x563a28, 0x80542e, 0xa87438]),
];
const SANDSTONE: [Ramp; 3] = [
    Ramp([0x9a7050, 0xbe9464, 0xdab884]),
    Ramp([0x986244, 0xb88052, 0xd4a46c]),
    Ramp([0xa88058, 0xcaa470, 0xe4c890]),
];

pub(super) fn paint(name: &str, dice: &mut Dice) -> Option<Sheet> {
    Some(match name {
        "grass" => grass::turf(dice, [GRASS, SUNNY_GRASS], 17.0, 56),
        "dirt" => soils::dirt(dice, DIRT, PEBBLE),
        "rock" => stones::bedrock(
            dice,
            &[GREY_STONE, WARM_STONE, WARM_STONE],
            Ramp([0x605a52, 0x7c7262, 0x988c74]),
            LICHEN,
        ),
        "sand" => drifts::sand(dice, Ramp([0xb89a6c, 0xd8c08a, 0xeedca8]), 1.3, PALE_STONE, 22),
        "meadow" => {
            let turf = grass::turf(dice, [MEADOW, CLOVER], 19.0, 90);
            plants::with_flowers(turf, dice, 26, CLOVER, &[0xf0eedc, 0xf0d050, 0xa898e0, 0xf0eedc, 0xe08078])
        }
        "leaves" => plants::leaves(dice, LOAM, MOSS, &FALLEN),
        "cobbles" => stones::cobbles(dice, &[WARM_STONE, WARM_STONE, GREY_STONE, TAN_STONE], JOINT),
        "flagstones" => stones::flagstones(dice, &[PALE_STONE, PALE_STONE, WARM_STONE], JOINT, LICHEN)
            .settle(dice, MOSS, -2.2),
        "mud" => soils::mud(dice, Ramp([0x483a30, 0x68543c, 0x887050]), Ramp([0x40403c, 0x606a66, 0x849898])),
        "gravel" => stones::gravel(dice, &[WARM_STONE, GREY_STONE, TAN_STONE, PALE_STONE], PEBBLE),
        "field" => plants::field(dice, LOAM, Ramp([0x386c30, 0x68a03c, 0xb0cc60]), Crop::Leafy),
        "blight" => soils::blight(
            dice,
            Ramp([0x504858, 0x6e6470, 0x908688]),
            Ramp([0x3c3048, 0x3c2450, 0x70408c]),
            0xacc860,
        ),
        "stone" => cliffs::blocks(dice, &[WARM_STONE, WARM_STONE, GREY_STONE, TAN_STONE], LICHEN),
        "slate" => cliffs::columns(dice, &[SLATE, SLATE, GREY_STONE], Ramp([0x5c8060, 0x84a07c, 0xb0bc98])),
        "sandstone" => cliffs::strata(dice, &SANDSTONE, SANDSTONE[2]),
        "earth" => {
            let soil = Ramp([0x6a4e3a, 0x906e48, 0xb29060]);
            cliffs::earth(dice, soil, &[WARM_STONE, TAN_STONE], [Ramp([0x44342a, 0x6c543c, 0xa08862]), MOSS])
        }
        _ => return None,
    })
}
