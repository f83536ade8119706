//! Actions on the whole map.

mod autopaint;
mod cliffs;
mod environment;
mod erode;
mod generate;
mod info;
mod noise;
mod parts;
mod resize;
mod rules;
mod symmetrize;
mod tileset;
mod transform;

use crate::Registry;

pub(super) fn register(registry: &mut Registry) {
    registry.register::<info::SetInfo>();
    registry.register::<rules::SetRules>();
    registry.register::<environment::SetEnvironment>();
    registry.register::<tileset::SetTileset>();
    registry.register::<resize::Resize>();
    registry.register::<transform::Transform>();
    registry.register::<symmetrize::Symmetrize>();
    registry.register::<noise::MakeHills>();
    registry.register::<erode::Erode>();
    registry.register::<cliffs::MakeCliffs>();
    registry.register::<autopaint::PaintByRules>();
    registry.register::<generate::Generate>();
}
