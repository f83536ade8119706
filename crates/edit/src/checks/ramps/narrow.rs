//! The largest ground unit fits between the sides of each ramp.

use highground_map::Fixed;

use super::Ramps;
use super::crossing::Crossing;
use crate::checks::Finding;

pub(super) fn check(ramps: &Ramps, ramp: usize, terrain: &Crossing) -> Option<Finding> {
    let message = match terrain.passes {
        [_, true] => return None,
        [true, _] => {
            let width = Fixed::from(2.0 * ramps.survey.unit_radii[1]);
            format!("This ramp is too narrow for the largest unit, which is {width} m wide.")
        }
        _ => "This ramp is too narrow for any unit.".into(),
    };
    Some(ramps.warning(ramp, "ramp-narrow", message))
}
