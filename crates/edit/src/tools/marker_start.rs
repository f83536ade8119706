//! `marker.start`.

use highground_map::limits::MAX_PLAYERS;
use highground_map::objects::Start;
use highground_map::{Object, ObjectKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
        let view = canvas.view();
        if dab.invert {
            let starts = view
                .objects_between(dab.bounds())
                .filter(|(_, object)| matches!(object.kind, ObjectKind::Start(_)));
            starts
                .filter(|(_, start)| dab.selects(start.position.to_dvec2()))
                .for_each(|(id, _)| canvas.remove(id));
            return;
        }
        // With every player taken this is one too many, which the map refuses by naming the limit.
        let first_free = || {
            (0..MAX_PLAYERS).find(|&free| view.players().all(|taken| taken != free)).unwrap_or(MAX_PLAYERS)
        };
        let inward = view.center() - dab.center;
        let mut start =
            Object::new(dab.center, ObjectKind::Start(Start::new(self.player.unwrap_or_else(first_free))));
        start.yaw = self.yaw.unwrap_or_else(|| libm::atan2(inward.x, inward.y).to_degrees()).into();
        canvas.place(start);
    }
}
