//! Tools that change fine height, and never a level.

mod erode;
mod flatten;
mod noise;
mod raise;
mod set;
mod slope;
mod smooth;
mod terrace;

use highground_map::Fixed;

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<raise::Raise>();
    registry.register::<smooth::Smooth>();
    registry.register::<flatten::Flatten>();
    registry.register::<set::SetHeight>();
    registry.register::<noise::AddNoise>();
    registry.register::<terrace::Terrace>();
    registry.register::<erode::Erode>();
    registry.register::<slope::Slope>();
}

/// A height moved `weight` of the way to a target.
fn toward(height: Fixed, target: f64, weight: f64) -> Fixed {
    height + Fixed::from((target - height.to_f64()) * weight)
}
