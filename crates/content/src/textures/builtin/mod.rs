//! The built-in materials.
//!
//! Each is painted on a sheet of colour and height: forms first, then the light on them, then brush marks.
//! The techniques take their colours as arguments, and each climate is a palette for them.

mod brushes;
mod chisel;
mod cliffs;
mod color;
mod desert;
mod drifts;
mod grass;
mod light;
mod outline;
mod plants;
mod soils;
mod stones;
mod summer;
#[cfg(test)]
mod tests;
mod winter;

use highground_map::Seed;

use super::dice::Dice;
use crate::Material;

/// The built-in material with this id, such as `summer/grass`.
pub(crate) fn builtin_material(id: &str) -> Option<Material> {
    let (climate, name) = id.split_once('/')?;
    let dice = &mut Dice(Seed::new(0).with_text(id));
    let mut sheet = match climate {
        "summer" => summer::paint(name, dice),
        "winter" => winter::paint(name, dice),
        "desert" => desert::paint(name, dice),
        _ => None,
    }?;
    sheet.even_out();
    // Some light is painted in already, so the sun adds only part of the relief.
    Some(sheet.finish(0.42))
}
