//! `map.environment`.

use highground_map::{ContentPack, Fixed, Map, Point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::tools::put;
use crate::{EditError, Gesture, Tool, WholeMap};

/// Changes the light and weather. Colours are red, green and blue from 0 to 255; strengths are 1 on an ordinary day.
/// Settings that are left out stay as they are.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct SetEnvironment {
    /// The direction in which the sun stands, in degrees.
    #[schemars(range(min = -360, max = 360))]
    sun_yaw: Option<f64>,
    /// How high the sun stands, in degrees.
    #[schemars(range(min = 0, max = 90))]
    sun_pitch: Option<f64>,
    /// The colour of sunlight.
    #[schemars(extend("x-picks" = "color"))]
    sun_color: Option<[u8; 3]>,
    /// The strength of sunlight.
    #[schemars(range(min = 0, max = 100))]
    sun_strength: Option<Fixed>,
    /// The colour of the light in shadows.
    #[schemars(extend("x-picks" = "color"))]
    ambient_color: Option<[u8; 3]>,
    /// The strength of the light in shadows.
    #[schemars(range(min = 0, max = 100))]
    ambient_strength: Option<Fixed>,
    /// The colour of the distance.
    #[schemars(extend("x-picks" = "color"))]
    haze_color: Option<[u8; 3]>,
    /// The thickness of the haze.
    #[schemars(range(min = 0, max = 100))]
    haze_strength: Option<Fixed>,
    /// The direction in which the wind blows, in degrees.
    #[schemars(range(min = -360, max = 360))]
    wind_yaw: Option<f64>,
    /// The strength of the wind.
    #[schemars(range(min = 0, max = 100))]
    wind_strength: Option<Fixed>,
    /// The time of year: 0 is midwinter, 0.5 midsummer.
    #[schemars(range(min = 0, max = 1))]
    season: Option<Fixed>,
}

impl Tool for SetEnvironment {
    const ID: &str = "map.environment";
    const NAME: &str = "Environment";
    const CATEGORY: &str = "Map";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        Ok(whole.map.edit_environment(|environment| {
            put(&mut environment.sun_yaw, self.sun_yaw);
            put(&mut environment.sun_pitch, self.sun_pitch);
            put(&mut environment.sun_color, self.sun_color);
            put(&mut environment.sun_strength, self.sun_strength);
            put(&mut environment.ambient_color, self.ambient_color);
            put(&mut environment.ambient_strength, self.ambient_strength);
            put(&mut environment.haze_color, self.haze_color);
            put(&mut environment.haze_strength, self.haze_strength);
            put(&mut environment.wind_yaw, self.wind_yaw);
            put(&mut environment.wind_strength, self.wind_strength);
            put(&mut environment.season, self.season);
        })?)
    }

    fn pick(map: &Map, _: &ContentPack, _: Point) -> Option<Value> {
        Some(json!(map.environment()))
    }
}
