//! `marker.start`.

use highground_map::objects::Start;
use highground_map::{ContentPack, Fixed, Map, Object, ObjectKind, Point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::direction;
use crate::twinning::first_free_player;
use crate::{Canvas, Dab, Gesture, Tool};

/// Places a start location; its symmetric copies go to the next players. Inverted, it removes those under
/// the brush.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PlaceStart {
    /// The player, from 0, whose start is placed or moved; if unset, the first who has none.
    #[schemars(range(max = 15))]
    player: Option<u8>,
    /// The direction that it faces, in degrees; if unset, the centre of the map.
    #[schemars(range(min = -360, max = 360))]
    yaw: Option<f64>,
}

impl Tool for PlaceStart {
    const ID: &str = "marker.start";
    const NAME: &str = "Start location";
    const CATEGORY: &str = "Markers";
    const GESTURE: Gesture = Gesture::Click;

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        if dab.invert {
            return canvas.erase(dab, |object| matches!(object.kind, ObjectKind::Start(_)));
        }
        let player = self.player.unwrap_or_else(|| first_free_player(canvas.view().real_map()));
        let mut start = Object::new(dab.center, ObjectKind::Start(Start::new(player)));
        start.yaw = self.yaw.unwrap_or_else(|| direction(canvas.view().center() - dab.center)).into();
        canvas.place(start);
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        let nearest = map.objects().starts().min_by_key(|(_, _, start)| start.position.distance_squared(at));
        let (player, ..) = nearest.filter(|(_, _, start)| start.position.is_within(Fixed::whole(6), at))?;
        Some(json!({"player": player}))
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert { "there is no start location here" } else { "this is off the map" }
    }
}
