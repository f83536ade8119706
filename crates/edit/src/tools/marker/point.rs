//! `marker.point`.

use std::ops::RangeInclusive;

use highground_map::ObjectKind;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Properties, marker};
use crate::{Canvas, Dab, Gesture, Tool};

/// Places a named point. Inverted, it removes those under the brush.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PlaceMarker {
    /// What a game finds it by. One that is taken gets a number.
    #[schemars(length(max = 200))]
    name: String,
    /// `spawn`, `base`, `resource`, `watchtower`, `camera`, or a game's own.
    #[schemars(length(max = 200))]
    kind: String,
    /// How far it reaches, in metres.
    #[schemars(range(min = 0, max = 32768))]
    radius: f64,
    /// The direction that it faces, in degrees.
    #[schemars(range(min = -360, max = 360))]
    yaw: f64,
    /// A game's own values, by name.
    #[schemars(extend("x-picks" = "properties"))]
    properties: Properties,
}

impl Default for PlaceMarker {
    fn default() -> Self {
        Self {
            name: "Marker".into(),
            kind: "spawn".into(),
            radius: 1.0,
            yaw: 0.0,
            properties: Properties::default(),
        }
    }
}

impl Tool for PlaceMarker {
    const ID: &str = "marker.point";
    const NAME: &str = "Marker";
    const CATEGORY: &str = "Markers";
    const GESTURE: Gesture = Gesture::Click;
    const POINTS: RangeInclusive<usize> = 1..=4096;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        if dab.invert {
            return canvas.erase(dab, |object| matches!(object.kind, ObjectKind::Marker(_)));
        }
        let mut object = marker(dab.center, &self.name, &self.kind, self.radius, self.properties.as_text());
        object.yaw = self.yaw.into();
        canvas.place(object);
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert { "there is no marker here" } else { "this is off the map" }
    }
}
