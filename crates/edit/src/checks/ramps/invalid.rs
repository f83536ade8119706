//! No ramp cell spans more than one level.

use highground_map::{Cell, Lattice, Site};

use super::Ramps;
use crate::checks::Finding;
use crate::checks::survey::middle;
use crate::text::counted;

pub(super) fn check(ramps: &Ramps, ramp: usize) -> Option<Finding> {
    let map = ramps.survey.map();
    let cells = ramps.cells.sites::<Cell>(ramp);
    let invalid = cells.filter(|&cell| map.surface().cell(cell).is_some_and(|shape| !shape.is_valid_ramp()));
    let count = Some(invalid.clone().count()).filter(|&count| count > 0)?;
    let message = format!(
        "This ramp climbs more than one level at once, in {}; it needs a step between the levels.",
        counted(count, "cell")
    );
    let at = middle(map.layout(), Lattice::Texels(1), invalid.map(Site::xz));
    Some(ramps.warning(ramp, "ramp-invalid", message).at(at))
}
