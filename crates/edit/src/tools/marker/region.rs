//! `marker.region`.

use highground_map::objects::{Region, RegionShape};
use highground_map::{Fixed, Object, ObjectKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Properties;
use crate::{EditError, Gesture, Tool, WholeMap};

/// Marks a named area or volume between two corners. Inverted, it removes those whose middle lies between them.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PlaceRegion {
    /// What a game finds it by. One that is taken gets a number.
    #[schemars(length(max = 200))]
    name: String,
    /// A game's own word for what it is.
    #[schemars(length(max = 200))]
    kind: String,
    /// Its outline.
    shape: Shape,
    /// How far a box reaches up from the ground, in metres.
    #[schemars(range(min = 0.01, max = 16000))]
    height: f64,
    /// Its colour in the editor: red, green and blue from 0 to 255.
    #[schemars(extend("x-picks" = "color"))]
    color: [u8; 3],
    /// A game's own values, by name.
    #[schemars(extend("x-picks" = "properties"))]
    properties: Properties,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Shape {
    /// An area of the ground, at any height.
    #[default]
    Rectangle,
    /// A volume that stands on the ground.
    Box,
    /// A ball around the middle, as wide as the longer side.
    Sphere,
}

impl Default for PlaceRegion {
    fn default() -> Self {
        Self {
            name: "Region".into(),
            kind: "trigger".into(),
            shape: Shape::Rectangle,
            height: 4.0,
            color: [90, 200, 255],
            properties: Properties::default(),
        }
    }
}

impl Tool for PlaceRegion {
    const ID: &str = "marker.region";
    const NAME: &str = "Region";
    const CATEGORY: &str = "Markers";
    const GESTURE: Gesture = Gesture::Span;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let [a, b] = [0, 1].map(|corner| whole.action.at[corner].to_dvec2());
        if whole.action.invert {
            let within = whole.before.objects().in_area(a.min(b), a.max(b));
            let mut regions = within.filter(|(_, object)| matches!(object.kind, ObjectKind::Region(_)));
            return regions.try_for_each(|(id, _)| whole.replace(id, None));
        }
        let [x, z] = ((a - b).abs() / 2.0).to_array().map(Fixed::from);
        let (shape, lift) = match self.shape {
            Shape::Sphere if x.max(z) > Fixed::ZERO => {
                (RegionShape::Sphere { radius: x.max(z) }, Fixed::ZERO)
            }
            _ if x.min(z) == Fixed::ZERO => return Ok(()),
            Shape::Box => (
                RegionShape::Box { half_size: [x, (self.height / 2.0).into(), z] },
                (self.height / 2.0).into(),
            ),
            _ => (RegionShape::Rectangle { half_size: [x, z] }, Fixed::ZERO),
        };
        let mut region = Region::default();
        (region.name, region.kind, region.color) = (self.name.clone(), self.kind.clone(), self.color);
        (region.shape, region.properties) = (shape, self.properties.as_text());
        let mut object = Object::new((a + b) / 2.0, ObjectKind::Region(region));
        object.lift = lift;
        whole.place(object)
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert { "drag around the middle of a region" } else { "drag from one corner to the other" }
    }
}
