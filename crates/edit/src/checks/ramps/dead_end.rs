//! Each ramp has real ground at its top and at its foot.

use highground_map::Cell;

use super::Ramps;
use super::crossing::Crossing;
use crate::checks::Finding;

pub(super) fn check(ramps: &Ramps, ramp: usize, terrain: &Crossing) -> Option<Finding> {
    // A ramp that is all side wall has no ends to speak of: it is too narrow.
    if !ramps.squares(ramp).any(|square| ramps.survey.terrain.has(square)) {
        return None;
    }
    let shapes = ramps.cells.sites::<Cell>(ramp).filter_map(|cell| ramps.survey.map().surface().cell(cell));
    let top = shapes.flat_map(|shape| shape.levels).max()?;
    let end = match terrain.ends {
        Some([low, high]) if low < high => return None,
        Some([level, _]) if level == top => "its foot",
        Some(_) => "its top",
        None => "either end",
    };
    let message = format!("This ramp leads nowhere: there is no room to walk at {end}.");
    Some(ramps.warning(ramp, "ramp-dead-end", message))
}
