//! `decor.select`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::DVec2;
use highground_map::limits::MAX_SCALE;
use highground_map::objects::RegionShape;
use highground_map::{Angle, Fixed, Object, ObjectId, ObjectKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map as JsonObject, Value};

use super::{leave_locked, resting_lift};
use crate::canvas::is_locked;
use crate::text::counted;
use crate::tools::choices::existing;
use crate::twinning::{Placement, bounds, is_on_map};
use crate::{EditError, Gesture, Note, Tool, WholeMap};

/// Moves, turns, scales, duplicates or deletes objects of any kind, with their twins: the nearest to one point,
/// all between two corners, or those in `ids`. Inverted, it deletes them.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Select {
    /// The ids of objects, in place of points or beside them.
    #[schemars(length(max = 2_000_000), extend("x-picks" = "objects"))]
    ids: Vec<u64>,
    /// Objects to add to the map, as the editor copies them. They count as selected, and get new ids and names.
    #[schemars(with = "Vec<JsonObject<String, Value>>", length(max = 2_000_000), extend("x-picks" = "copies"))]
    add: Vec<Object>,
    /// Metres east and south.
    #[serde(rename = "move")]
    #[schemars(inner(range(min = -300_000, max = 300_000)))]
    shift: [f64; 2],
    /// Metres up.
    #[schemars(range(min = -16000, max = 16000))]
    lift: f64,
    /// Degrees about the middle of the selection, anticlockwise as seen from above.
    #[schemars(range(min = -360, max = 360))]
    turn: f64,
    /// Grows or shrinks the selection about its middle.
    #[schemars(range(min = 0.01, max = 100))]
    scale: f64,
    /// Grows or shrinks each piece of decor, rectangle or box where it stands, along its own X, Y and Z.
    #[schemars(inner(range(min = 0.000001, max = 1_000_000)))]
    stretch: [f64; 3],
    /// The point to turn and scale about, if not the middle.
    #[schemars(inner(range(min = -300_000, max = 300_000)))]
    pivot: Option<[f64; 2]>,
    /// Puts them on the ground, before any `lift`.
    ground: bool,
    /// Leaves the objects where they are, and does the rest to copies of them.
    duplicate: bool,
    /// Removes them.
    delete: bool,
    /// Locks or unlocks decor. Locked decor is otherwise left alone.
    lock: Option<bool>,
}

impl Default for Select {
    fn default() -> Self {
        Self {
            ids: Vec::new(),
            add: Vec::new(),
            shift: [0.0; 2],
            lift: 0.0,
            turn: 0.0,
            scale: 1.0,
            stretch: [1.0; 3],
            pivot: None,
            ground: false,
            duplicate: false,
            delete: false,
            lock: None,
        }
    }
}

impl Tool for Select {
    const ID: &str = "decor.select";
    const NAME: &str = "Transform";
    const CATEGORY: &str = "Decor";
    const GESTURE: Gesture = Gesture::Span;
    const POINTS: RangeInclusive<usize> = 0..=2;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let mut selection = selected(whole, self)?;
        leave_locked(whole, &mut selection, |(id, object)| {
            id.is_some() && is_locked(object) && self.lock != Some(false)
        });
        let corners = selection.iter().map(|(_, object)| bounds(object));
        let Some([min, max]) = corners.reduce(|[min, max], [low, high]| [min.min(low), max.max(high)]) else {
            return Ok(());
        };
        let pivot = self.pivot.map_or((min + max) / 2.0, DVec2::from);
        let (mut done, mut stranded) = (BTreeSet::new(), 0);
        for (index, (id, object)) in selection.iter().enumerate() {
            whole.progress.report(index as f64 / selection.len() as f64)?;
            let new = (!self.delete && !whole.action.invert).then(|| self.changed(object, pivot));
            match (new, id) {
                (Some(new), _) if !is_on_map(whole.map.layout(), &new) => stranded += 1,
                (Some(new), _) if self.duplicate || id.is_none() => {
                    whole.twinning.place(whole.map, Placement::copy(new))?;
                }
                (Some(new), _) if new == *object => {}
                (_, None) => {}
                (new, Some(id)) => whole.twinning.replace(whole.map, *id, new.as_ref(), &mut done)?,
            }
        }
        if stranded > 0 {
            whole.notes.push(Note::warning(format!(
                "left alone, rather than put off the map: {}",
                counted(stranded, "object")
            )));
        }
        Ok(())
    }

    fn why_idle(_: bool) -> &'static str {
        "no object is here, or the settings ask for no change"
    }
}

impl Select {
    fn changed(&self, object: &Object, pivot: DVec2) -> Object {
        let (mut object, turn) = (object.clone(), Angle::from(self.turn));
        let offset = |offset: DVec2| turn.turn(offset) * self.scale;
        let size = |(size, stretch): (&mut Fixed, f64)| *size = (size.to_f64() * self.scale * stretch).into();
        let scale = |(scale, stretch): (&mut Fixed, f64)| {
            size((scale, stretch));
            *scale = (*scale).clamp(Fixed::from_raw(1), MAX_SCALE);
        };
        object.position =
            (pivot + offset(object.position.to_dvec2() - pivot) + DVec2::from(self.shift)).into();
        object.yaw = object.yaw + turn;
        match &mut object.kind {
            ObjectKind::Tree(tree) => scale((&mut tree.scale, 1.0)),
            ObjectKind::Decor(decor) => {
                decor.scale.iter_mut().zip(self.stretch).for_each(scale);
                decor.locked = self.lock.unwrap_or(decor.locked);
            }
            ObjectKind::Marker(marker) => size((&mut marker.radius, 1.0)),
            ObjectKind::Region(region) => match &mut region.shape {
                RegionShape::Rectangle { half_size } => {
                    half_size.iter_mut().zip([self.stretch[0], self.stretch[2]]).for_each(size);
                }
                RegionShape::Box { half_size } => half_size.iter_mut().zip(self.stretch).for_each(size),
                RegionShape::Sphere { radius } => size((radius, 1.0)),
                _ => {}
            },
            ObjectKind::Road(road) => {
                for point in road.joints.iter_mut().flat_map(|joint| [&mut joint.offset, &mut joint.tangent])
                {
                    *point = offset(point.to_dvec2()).into();
                }
            }
            _ => {}
        }
        let base = match &object.kind {
            _ if !self.ground => object.lift,
            ObjectKind::Region(region) => resting_lift(region.shape),
            _ => Fixed::ZERO,
        };
        object.lift = base + self.lift.into();
        object
    }
}

/// Those nearest to the first point come first, so that of two twins it is that one which leads. Those to add
/// have no id.
fn selected(whole: &WholeMap, settings: &Select) -> Result<Vec<(Option<ObjectId>, Object)>, EditError> {
    let Select { ids, add, .. } = settings;
    let (objects, at) = (whole.map.objects(), &whole.action.at[..]);
    let mut chosen: Vec<_> = match *at {
        [] if ids.is_empty() && add.is_empty() => {
            return Err(EditError::Invalid(
                "decor.select needs a point, two corners or the setting ids".into(),
            ));
        }
        [] => Vec::new(),
        [a, b] if a != b => {
            let (a, b) = (a.to_dvec2(), b.to_dvec2());
            objects.in_area(a.min(b), a.max(b)).map(|(id, _)| id).collect()
        }
        [click, ..] => {
            let nearby = objects.within(whole.action.brush.radius.into(), click);
            nearby
                .min_by_key(|(id, object)| (object.position.distance_squared(click), *id))
                .map(|(id, _)| id)
                .into_iter()
                .collect()
        }
    };
    chosen.sort_by_key(|&id| objects.get(id).map(|object| object.position.distance_squared(at[0])));
    for &id in ids {
        chosen.push(existing(whole.map, id)?);
    }
    let mut seen = BTreeSet::new();
    Ok(chosen
        .into_iter()
        .filter(|&id| seen.insert(id))
        .filter_map(|id| Some((Some(id), objects.get(id)?.clone())))
        .chain(add.iter().map(|object| (None, object.clone())))
        .collect())
}
