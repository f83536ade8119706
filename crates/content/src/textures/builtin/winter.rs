//! The palette of the winter tileset: blue snow, dark stone and straw.

use super::color::Ramp;
use super::plants::Crop;
use super::{cliffs, drifts, grass, plants, soils, stones};
use crate::textures::dice::Dice;
use crate::textures::sheet::Sheet;

const SNOW: Ramp = Ramp([0xa4badc, 0xd6e1ee, 0xeef0f2]);
const DIRT: Ramp = Ramp([0x5e5254, 0x807068, 0xa29486]);
const PEAT: Ramp = Ramp([0x4c4850, 0x6a605c, 0x887c72]);
const STRAW: Ramp = Ramp([0x5c6452, 0x8a9068, 0xc0bc92]);
const STUBBLE: Ramp = Ramp([0x746444, 0xac9860, 0xdcc88c]);
const SEDGE: Ramp = Ramp([0x52625a, 0x7a8670, 0xb0b69c]);
const BLUE_STONE: Ramp = Ramp([0x606c84, 0x808ca0, 0xa4aeba]);
const DARK_STONE: Ramp = Ramp([0x4a5468, 0x646e84, 0x8892a2]);
const GREY_STONE: Ramp = Ramp([0x6e727e, 0x8e9096, 0xb0b0ae]);
const BROWN_STONE: Ramp = Ramp([0x686064, 0x8a807c, 0xaaa094]);
const PALE_STONE: Ramp = Ramp([0x7c8ca0, 0x9aa8b6, 0xb8c2c8]);
const GRIT: Ramp = Ramp([0x585a68, 0x76767e, 0x949294]);
const RIME: Ramp = Ramp([0xa0b8cc, 0xc4d4e0, 0xe0e8ee]);
const LICHEN: Ramp = Ramp([0x6c8c80, 0x94ac98, 0xc0c4a0]);
const GLACIER: [Ramp; 2] = [Ramp([0x6088bc, 0x84a8d0, 0xacc8e4]), Ramp([0x7498c4, 0x98b6d8, 0xbcd0e8])];
const FIR: [Ramp; 3] = [
    Ramp([0x344a44, 0x4a6454, 0x748c70]),
    Ramp([0x564a42, 0x78644e, 0x9c8668]),
    Ramp([0x483a30, 0x6a543c, 0x947c54]),
];

pub(super) fn paint(name: &str, dice: &mut Dice) -> Option<Sheet> {
    Some(match name {
        "snow" => drifts::snow(dice, SNOW),
        "dirt" => soils::dirt(dice, DIRT, BROWN_STONE).settle(dice, RIME, -1.35),
        "rock" => stones::bedrock(dice, &[DARK_STONE, BLUE_STONE], GRIT, LICHEN).settle(dice, SNOW, -1.4),
        "ice" => drifts::ice(dice, Ramp([0x5484b0, 0x80acca, 0xb4d4e4]), 0xe0f0f6),
        "tundra" => grass::turf(dice, [STRAW, SEDGE], 16.0, 90).settle(dice, RIME, -2.1),
        "needles" => plants::needles(dice, PEAT, &FIR).settle(dice, RIME, -2.2),
        "cobbles" => {
            stones::cobbles(dice, &[GREY_STONE, BROWN_STONE, BROWN_STONE], GRIT).settle(dice, SNOW, -2.3)
        }
        "flagstones" => stones::flagstones(dice, &[PALE_STONE], GRIT, RIME).settle(dice, SNOW, -1.7),
        "slush" => {
            soils::mud(dice, Ramp([0x6c7080, 0x9ca4b4, 0xc8d2e0]), Ramp([0x3c4c60, 0x58728c, 0x84a4bc]))
        }
        "gravel" => stones::gravel(dice, &[GREY_STONE, BLUE_STONE, BROWN_STONE, PALE_STONE], GRIT)
            .settle(dice, RIME, -2.6),
        "stubble" => plants::field(dice, DIRT, STUBBLE, Crop::Stalks).settle(dice, SNOW, -0.9),
        "blight" => soils::blight(
            dice,
            Ramp([0x4c4662, 0x686080, 0x8c84a0]),
            Ramp([0x302c4c, 0x2c3060, 0x4898b8]),
            0x88e0e0,
        ),
        "granite" => cliffs::blocks(dice, &[GREY_STONE, BLUE_STONE, PALE_STONE], SNOW),
        "glacier" => cliffs::columns(dice, &GLACIER, SNOW),
        "shale" => cliffs::strata(dice, &[DARK_STONE, GREY_STONE, BLUE_STONE, BROWN_STONE], SNOW),
        "moraine" => cliffs::earth(dice, DIRT, &[GREY_STONE, PALE_STONE], [PEAT, SNOW]),
        _ => return None,
    })
}
