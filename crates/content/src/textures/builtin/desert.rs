//! The palette of the desert tileset: golden sand, red rock and a little green.

use super::color::Ramp;
use super::plants::Crop;
use super::{cliffs, drifts, grass, plants, soils, stones};
use crate::textures::dice::Dice;
use crate::textures::sheet::Sheet;

const SAND: Ramp = Ramp([0xb6865c, 0xd8b276, 0xf0d69c]);
const DIRT: Ramp = Ramp([0x985e3e, 0xbc8250, 0xd6a668]);
const DRY_SOIL: Ramp = Ramp([0x906a48, 0xb48e5e, 0xceaa74]);
const WET_SOIL: Ramp = Ramp([0x5c4234, 0x805e42, 0xa07c54]);
const GREEN: Ramp = Ramp([0x466832, 0x728c3a, 0xb0b454]);
const OLIVE: Ramp = Ramp([0x566c2c, 0x869638, 0xc0bc58]);
const STRAW: Ramp = Ramp([0x766034, 0xac9444, 0xe0cc78]);
const SAGE: Ramp = Ramp([0x56603c, 0x828a50, 0xb4b474]);
const RED_STONE: Ramp = Ramp([0x8a5444, 0xae7250, 0xce9664]);
const MESA: Ramp = Ramp([0x884c3c, 0xac6848, 0xcc8c5c]);
const OCHRE_STONE: Ramp = Ramp([0x9a6844, 0xbe8a56, 0xdab074]);
const BROWN_STONE: Ramp = Ramp([0x765a4e, 0x98785e, 0xb89a78]);
const PALE_STONE: Ramp = Ramp([0xb49c78, 0xd0bc94, 0xe4d4ae]);
const BASALT: Ramp = Ramp([0x6c5c5c, 0x8e7a70, 0xb09a86]);
const JOINT: Ramp = Ramp([0x6c4c38, 0x886444, 0xa88050]);

pub(super) fn paint(name: &str, dice: &mut Dice) -> Option<Sheet> {
    Some(match name {
        "sand" => drifts::sand(dice, SAND, 1.8, OCHRE_STONE, 7),
        "dirt" => soils::dirt(dice, DIRT, OCHRE_STONE),
        "rock" => stones::bedrock(dice, &[RED_STONE, BROWN_STONE, BASALT], JOINT, OCHRE_STONE)
            .settle(dice, SAND, -1.6),
        "salt" => soils::crust(
            dice,
            Ramp([0xceb690, 0xe0cca6, 0xecdcba]),
            Ramp([0xbca480, 0xa88c68, 0x947454]),
            110,
        ),
        "oasis" => {
            let turf = grass::turf(dice, [GREEN, OLIVE], 17.0, 80);
            plants::with_flowers(turf, dice, 9, GREEN, &[0xf08858, 0xf4e4b8])
        }
        "scrub" => {
            let mut sheet = soils::dirt(dice, DRY_SOIL, BROWN_STONE);
            grass::add_clumps(&mut sheet, dice, STRAW, 170, 19.0);
            grass::add_clumps(&mut sheet, dice, SAGE, 34, 23.0);
            sheet
        }
        "cobbles" => {
            stones::cobbles(dice, &[OCHRE_STONE, BROWN_STONE, PALE_STONE], JOINT).settle(dice, SAND, -3.4)
        }
        "flagstones" => {
            let kinds = [PALE_STONE, PALE_STONE, OCHRE_STONE];
            stones::flagstones(dice, &kinds, JOINT, OCHRE_STONE).settle(dice, SAND, -2.0)
        }
        "mud" => soils::mud(dice, WET_SOIL, Ramp([0x504840, 0x6c7468, 0x8ca4a0])),
        "gravel" => stones::gravel(dice, &[BROWN_STONE, PALE_STONE, OCHRE_STONE, BASALT], DRY_SOIL),
        "field" => plants::field(dice, WET_SOIL, OLIVE, Crop::Stalks),
        "blight" => soils::blight(
            dice,
            Ramp([0x584856, 0x78646e, 0x988282]),
            Ramp([0x44303c, 0x4c2440, 0x8c4060]),
            0xd8c850,
        ),
        "mesa" => cliffs::blocks(dice, &[RED_STONE, MESA], SAND),
        "basalt" => cliffs::columns(dice, &[BASALT, BASALT, BROWN_STONE], OCHRE_STONE),
        "sandstone" => cliffs::strata(dice, &[OCHRE_STONE, RED_STONE, SAND, OCHRE_STONE, PALE_STONE], SAND),
        "earth" => cliffs::earth(dice, DIRT, &[OCHRE_STONE, BROWN_STONE], [WET_SOIL, SAND]),
        _ => return None,
    })
}
