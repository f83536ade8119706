//! Tools for cliff levels and ramps.

mod clean;
mod raise;
mod ramp;
mod set;
mod stair;
mod r#type;

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<raise::RaiseCliff>();
    registry.register::<set::SetLevel>();
    registry.register::<ramp::Ramp>();
    registry.register::<stair::Stair>();
    registry.register::<r#type::PaintType>();
    registry.register::<clean::Clean>();
}
