//! `object.set`.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use highground_map::objects::{Properties, RegionShape};
use highground_map::pack::PrototypeKind;
use highground_map::{Angle, ContentPack, Fixed, Map, Object, ObjectId, ObjectKind, Twin};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::canvas::is_locked;
use crate::tools::choices::{Mix, existing};
use crate::tools::decor::{leave_locked, resting_lift};
use crate::tools::put;
use crate::tools::road::MAX_WIDTH_CELLS;
use crate::twinning::{Names, name_of_mut};
use crate::{EditError, Gesture, Tool, WholeMap};

/// Sets the values of the objects in `ids` and of their twins. What is unset stays as it is, an object takes only
/// what its kind has, and locked decor is left alone.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct SetObjects {
    /// The ids of the objects.
    #[schemars(length(max = 2_000_000), extend("x-picks" = "objects"))]
    ids: Vec<u64>,
    /// Metres above the ground.
    #[schemars(range(min = -16000, max = 16000))]
    lift: Option<f64>,
    /// The direction that they face, in degrees.
    #[schemars(range(min = -360, max = 360))]
    yaw: Option<f64>,
    /// The tilt of decor forwards, in degrees.
    #[schemars(range(min = -360, max = 360))]
    pitch: Option<f64>,
    /// The tilt of decor sideways, in degrees.
    #[schemars(range(min = -360, max = 360))]
    roll: Option<f64>,
    /// The scale of decor along its own X, Y and Z, each of which can be `null`. A tree takes the first that is set.
    #[schemars(inner(range(min = 0.0009, max = 32)))]
    scale: [Option<f64>; 3],
    /// What a tree or decor is: its id in the content pack.
    #[schemars(length(max = 255))]
    prototype: Option<String>,
    /// Which of its prototype's models decor shows.
    variant: Option<u8>,
    /// The tint of a tree or decor, or the colour of a region: red, green and blue from 0 to 255.
    color: Option<[u8; 3]>,
    /// Whether a game can destroy decor.
    destructible: Option<bool>,
    /// Whether the footprint of decor is left out of the pathing map.
    ignores_pathing: Option<bool>,
    /// The name of a marker or region, and not of its twins. One that is taken gets a number.
    #[schemars(length(max = 200))]
    name: Option<String>,
    /// The kind of a marker or region.
    #[schemars(length(max = 200))]
    kind: Option<String>,
    /// A game's own values on a marker or region, by name. `null` removes one, and the others stay.
    #[schemars(extend("x-picks" = "properties"))]
    properties: BTreeMap<String, Value>,
    /// How far a marker or a ball reaches, in metres.
    #[schemars(range(min = 0, max = 32768))]
    radius: Option<f64>,
    /// The outline of a region: `rectangle`, `box` or `sphere`.
    shape: Option<Shape>,
    /// The metres of a rectangle or box along its own X, Y and Z, each of which can be `null`.
    #[schemars(inner(range(min = 0, max = 300_000)))]
    size: [Option<f64>; 3],
    /// The player, from 0, of the first start location. One that is theirs already is given in exchange.
    #[schemars(range(max = 15))]
    player: Option<u8>,
    /// The width of a road in metres, which is cut to 32 cells.
    #[schemars(range(min = 0.25, max = 64))]
    width: Option<f64>,
    /// The id of a road's material.
    #[schemars(length(max = 200))]
    material: Option<String>,
    /// Whether a road levels the ground under it.
    level: Option<bool>,
    /// The number of the layer that a road paints under it, or -1 for none.
    #[schemars(range(min = -1, max = 15))]
    layer: Option<i8>,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Shape {
    Rectangle,
    Box,
    Sphere,
}

/// That of a box that was a rectangle.
const USUAL_HALF_HEIGHT: Fixed = Fixed::whole(2);

impl Tool for SetObjects {
    const ID: &str = "object.set";
    const NAME: &str = "Set values";
    const CATEGORY: &str = "Script";
    const GESTURE: Gesture = Gesture::Span;
    const POINTS: RangeInclusive<usize> = 0..=0;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (before, mut done) = (whole.before, BTreeSet::new());
        let mut ids = self.ids.iter().map(|&id| existing(before, id)).collect::<Result<Vec<_>, _>>()?;
        leave_locked(whole, &mut ids, |&id| before.objects().get(id).is_some_and(is_locked));
        for (index, &id) in ids.iter().enumerate() {
            whole.progress.report(index as f64 / ids.len() as f64)?;
            if done.contains(&id) {
                continue;
            }
            for (twin, id) in whole.twins.iter().zip(whole.twinning.twins_of(before, id, &done)) {
                let Some(id) = id.filter(|&id| done.insert(id)) else { continue };
                if let Some(object) = before.objects().get(id).filter(|object| !is_locked(object)) {
                    let new = self.changed(object, *twin, before, whole.pack)?;
                    whole.map.set_object(id, new)?;
                }
            }
        }
        self.rename(whole.map, &ids)?;
        self.exchange_players(whole.map, &ids)
    }

    fn why_idle(_: bool) -> &'static str {
        "the settings ask for no change"
    }
}

impl SetObjects {
    fn changed(&self, old: &Object, twin: Twin, map: &Map, pack: &ContentPack) -> Result<Object, EditError> {
        let mut object = old.clone();
        let prototype = |kind| {
            let found = self.prototype.as_ref().map(|name| Mix::new(pack, kind, std::slice::from_ref(name)));
            found.transpose().map(|mix| mix.map(|mix| mix.ids()[0].clone()))
        };
        put(&mut object.lift, self.lift);
        put(&mut object.yaw, self.yaw.map(|yaw| twin.yaw(yaw.into())));
        match &mut object.kind {
            ObjectKind::Tree(tree) => {
                put(&mut tree.prototype, prototype(PrototypeKind::Tree)?);
                put(&mut tree.scale, self.scale.into_iter().flatten().next());
                put(&mut tree.tint, self.color);
            }
            ObjectKind::Decor(decor) => {
                let roll = self.roll.map(Angle::from);
                put(&mut decor.prototype, prototype(PrototypeKind::Decor)?);
                put(&mut decor.variant, self.variant);
                put(&mut decor.pitch, self.pitch);
                put(&mut decor.roll, roll.map(|roll| if twin.is_mirror() { -roll } else { roll }));
                decor.scale.iter_mut().zip(self.scale).for_each(|(scale, new)| put(scale, new));
                put(&mut decor.tint, self.color);
                put(&mut decor.destructible, self.destructible);
                put(&mut decor.ignores_pathing, self.ignores_pathing);
            }
            ObjectKind::Marker(marker) => {
                put(&mut marker.kind, self.kind.clone());
                put(&mut marker.radius, self.radius);
                self.merge_into(&mut marker.properties);
            }
            ObjectKind::Region(region) => {
                put(&mut region.kind, self.kind.clone());
                put(&mut region.color, self.color);
                self.merge_into(&mut region.properties);
                let shape = self.reshaped(region.shape);
                // A box is placed by its middle, and its floor is what should stay.
                if self.lift.is_none() {
                    object.lift = object.lift + resting_lift(shape) - resting_lift(region.shape);
                }
                region.shape = shape;
            }
            ObjectKind::Road(road) => {
                let widest = MAX_WIDTH_CELLS * map.layout().cell_size.to_f64();
                put(&mut road.width, self.width.map(|width| width.min(widest)));
                put(&mut road.material, self.material.clone());
                put(&mut road.groundwork.levels, self.level);
                put(&mut road.groundwork.layer, self.layer.map(|layer| u8::try_from(layer).ok()));
                // Its joints say which way it runs.
                object.yaw = old.yaw;
            }
            _ => {}
        }
        Ok(object)
    }

    fn reshaped(&self, old: RegionShape) -> RegionShape {
        let (shape, mut half_size) = match old {
            RegionShape::Rectangle { half_size: [x, z] } => (Shape::Rectangle, [x, USUAL_HALF_HEIGHT, z]),
            RegionShape::Box { half_size } => (Shape::Box, half_size),
            RegionShape::Sphere { radius } => (Shape::Sphere, [radius; 3]),
            _ => return old,
        };
        half_size.iter_mut().zip(self.size).for_each(|(half, new)| put(half, new.map(|size| size / 2.0)));
        let [x, _, z] = half_size;
        match (self.shape.unwrap_or(shape), old) {
            (Shape::Rectangle, _) => RegionShape::Rectangle { half_size: [x, z] },
            (Shape::Box, _) => RegionShape::Box { half_size },
            (Shape::Sphere, RegionShape::Sphere { radius }) => {
                RegionShape::Sphere { radius: self.radius.map_or(radius, Fixed::from) }
            }
            (Shape::Sphere, _) => RegionShape::Sphere { radius: self.radius.map_or(x.max(z), Fixed::from) },
        }
    }

    fn merge_into(&self, properties: &mut Properties) {
        for (name, value) in &self.properties {
            match value {
                Value::Null => properties.remove(name),
                Value::String(text) => properties.insert(name.clone(), text.clone()),
                other => properties.insert(name.clone(), other.to_string()),
            };
        }
    }

    fn rename(&self, map: &mut Map, ids: &[ObjectId]) -> Result<(), EditError> {
        let Some(new) = &self.name else { return Ok(()) };
        let mut names = Names::apart_from(ids.iter().copied().collect());
        for &id in ids {
            let Some(mut object) = map.objects().get(id).cloned() else { continue };
            if let Some(name) = name_of_mut(&mut object) {
                name.clone_from(new);
                names.make_unique(map, &mut object);
                map.set_object(id, object)?;
            }
        }
        Ok(())
    }

    fn exchange_players(&self, map: &mut Map, ids: &[ObjectId]) -> Result<(), EditError> {
        let Some(new) = self.player else { return Ok(()) };
        let starts: Vec<_> =
            map.objects().starts().map(|(player, id, of)| (player, id, of.clone())).collect();
        let chosen = ids.iter().find_map(|id| starts.iter().find(|(_, start, _)| start == id));
        let Some(&(old, chosen, _)) = chosen else { return Ok(()) };
        for (_, id, mut object) in starts.into_iter().filter(|&(player, id, _)| id == chosen || player == new)
        {
            if let ObjectKind::Start(start) = &mut object.kind {
                start.player = if id == chosen { new } else { old };
            }
            map.set_object(id, object)?;
        }
        Ok(())
    }
}
