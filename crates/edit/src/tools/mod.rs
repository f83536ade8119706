//! The built-in tools, one to a file. Their doc comments are the manual's and the editor's words.

mod cliff_raise;
mod cliff_ramp;
mod cliff_set;
mod height_flatten;
mod height_raise;
mod height_set;
mod height_smooth;
mod marker_start;
mod paint_layer;
mod tree_place;
mod water_paint;

use highground_map::Fixed;

use crate::Registry;

pub(crate) fn register_all(registry: &mut Registry) {
    registry.register::<height_raise::Raise>();
    registry.register::<height_smooth::Smooth>();
    registry.register::<height_flatten::Flatten>();
    registry.register::<height_set::SetHeight>();
    registry.register::<cliff_raise::RaiseCliff>();
    registry.register::<cliff_set::SetLevel>();
    registry.register::<cliff_ramp::Ramp>();
    registry.register::<paint_layer::PaintLayer>();
    registry.register::<tree_place::PlaceTrees>();
    registry.register::<water_paint::PaintWater>();
    registry.register::<marker_start::PlaceStart>();
}

/// A height moved `weight` of the way to a target.
fn toward(height: Fixed, target: f64, weight: f64) -> Fixed {
    height + Fixed::from((target - height.to_f64()) * weight)
}
