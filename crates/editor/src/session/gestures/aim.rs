//! The action that a press sets off: where it lands, and what goes with it.

use bevy::math::DVec2;
use highground::edit::{Action, Document, Registry};
use highground::map::{Fixed, Map, Object, ObjectKind, Point, Symmetry};
use serde_json::{Value, json};

use super::block::block_under;
use crate::session::Session;

/// A start location this near to a base goes into its middle.
const BASE_PULL: Fixed = Fixed::whole(4);

/// One of an action's settings, or its default.
pub(super) fn setting<'a>(registry: &'a Registry, action: &'a Action, name: &str) -> &'a Value {
    let default = || Some(&registry.find(&action.tool).ok()?.settings["properties"][name]["default"]);
    action.settings.get(name).or_else(default).unwrap_or(&Value::Null)
}

impl Session {
    /// The ground under the pointer, snapped to whatever the chosen tool snaps to.
    pub(crate) fn aimed_point(&self) -> Option<Point> {
        let (at, map) = (self.pointer.hover?.as_dvec2(), self.document.map());
        let (layout, cell) = (map.layout(), map.layout().cell_size.to_f64());
        let snapped = |step: f64| (at / step).round() * step;
        Some(Point::from(match self.palette.tool {
            "stamp.copy" => snapped(cell).clamp(DVec2::ZERO, layout.extent().to_dvec2()),
            "marker.region" => snapped(cell / 4.0),
            "marker.start" => base_near(map, at).unwrap_or(at),
            // Trying it out moves the whole map, so that is done once for each block and not for each pixel.
            "ground.block" => {
                let block = block_under(layout, at);
                let middle = DVec2::from([0, 1].map(|axis| f64::from(block.min[axis] + block.max[axis])));
                Some(middle * cell / 2.0).filter(|&middle| block_under(layout, middle) == block).unwrap_or(at)
            }
            _ => at,
        }))
    }

    /// Whether a click places a single tree or piece of decor, so that the brush has no extent.
    pub(crate) fn is_placing_one(&self) -> bool {
        places_one(self.document.registry(), &self.tool_action())
    }

    /// The next action, with no points yet.
    pub(super) fn tool_action(&self) -> Action {
        self.with_stamp(self.palette.action(self.document.map(), self.pointer.modifiers.shift))
    }

    /// [`Session::tool_action`], after which the seed is a new one.
    pub(super) fn take_tool_action(&mut self) -> Action {
        let action = self.palette.take_action(self.document.map(), self.pointer.modifiers.shift);
        self.with_stamp(action)
    }

    fn with_stamp(&self, mut action: Action) -> Action {
        action.stamp = self.stamp().filter(|_| action.tool == "stamp.place").cloned();
        action
    }
}

fn base_near(map: &Map, at: DVec2) -> Option<DVec2> {
    let near = map.objects().within(BASE_PULL, at).map(|(_, object)| object);
    let bases = near.filter(|object| matches!(&object.kind, ObjectKind::Marker(of) if of.kind == "base"));
    bases.map(|base| base.position).min_by_key(|base| base.distance_squared(at.into())).map(Point::to_dvec2)
}

/// Whether a dab of this action places a single tree or piece of decor.
pub(super) fn places_one(registry: &Registry, action: &Action) -> bool {
    matches!(&*action.tool, "tree.place" | "decor.place")
        && !action.invert
        && setting(registry, action, "scatter") == false
}

/// The objects that an action would place if nothing were in its way.
pub(super) fn placed_on_open_ground(document: &Document, action: &Action) -> Vec<Object> {
    let Ok(open_ground) = Map::new(*document.settled_map().layout()) else { return Vec::new() };
    let mut trial = document.fork();
    trial.open(open_ground);
    // One that fails places nothing.
    _ = trial.apply(action);
    trial.map().objects().iter().map(|(_, object)| object.clone()).collect()
}

/// The action, with the choice of its one tree or piece of decor made already. The tools choose by the place as
/// well as by the seed, so the ghost would otherwise turn into something else with every move of the pointer.
pub(super) fn pinned(document: &Document, action: &Action) -> Option<Action> {
    if !places_one(document.registry(), action) {
        return None;
    }
    let mut sample = action.clone().symmetry(Symmetry::None);
    sample.at = vec![(document.settled_map().layout().extent().to_dvec2() / 2.0).into()];
    (sample.brush.jitter, sample.symmetry_center) = (0.0, None);
    sample.settings.remove("snap");
    let object = placed_on_open_ground(document, &sample).pop()?;
    let scale = object.scale()[0].to_f64().clamp(0.1, 8.0);
    let action = action
        .clone()
        .setting("prototypes", json!([object.prototype()?]))
        .setting("scale", json!([scale, scale]));
    Some(match &object.kind {
        ObjectKind::Decor(decor) => {
            action.setting("variant", decor.variant).setting("yaw", object.yaw.degrees())
        }
        _ => action,
    })
}
