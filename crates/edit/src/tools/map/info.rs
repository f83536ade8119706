//! `map.info`.

use highground_map::{ContentPack, Map, Point, Rect, Symmetry};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::tools::put;
use crate::{EditError, Gesture, Tool, WholeMap};

/// Changes what the map says about itself. Settings that are left out stay as they are.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct SetInfo {
    /// The title.
    name: Option<String>,
    /// Who made it.
    author: Option<String>,
    /// What players should know.
    #[schemars(length(max = 65536))]
    description: Option<String>,
    /// How many players it is meant for.
    #[schemars(range(max = 16))]
    players: Option<u8>,
    /// The symmetry that it is meant to have.
    symmetry: Option<Symmetry>,
    /// The centre of that symmetry, in metres.
    symmetry_center: Option<Point>,
    /// The cells that are played on: the first column and row, then one past the last. The rest is scenery.
    playable: Option<[u16; 4]>,
}

impl Tool for SetInfo {
    const ID: &str = "map.info";
    const NAME: &str = "Description";
    const CATEGORY: &str = "Map";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let layout = *whole.map.layout();
        whole.map.edit_info(|info| {
            put(&mut info.name, self.name.take());
            put(&mut info.author, self.author.take());
            put(&mut info.description, self.description.take());
            put(&mut info.players, self.players);
            put(&mut info.symmetry, self.symmetry);
            // The whole map and its own centre are stored as unset, so that they follow a resize.
            let middle = Point::from(layout.extent().to_dvec2() / 2.0);
            put(
                &mut info.symmetry_center,
                self.symmetry_center.map(|center| (center != middle).then_some(center)),
            );
            let playable = self
                .playable
                .map(|sides| sides.map(i32::from))
                .map(|[x, z, east, south]| Rect::new([x, z], [east, south]));
            put(&mut info.playable, playable.map(|cells| (cells != layout.cells()).then_some(cells)));
        })?;
        Ok(())
    }

    fn pick(map: &Map, _: &ContentPack, _: Point) -> Option<Value> {
        let (info, Rect { min, max }) = (map.info(), map.playable());
        Some(json!({
            "name": info.name,
            "author": info.author,
            "description": info.description,
            "players": info.players,
            "symmetry": info.symmetry,
            "symmetry_center": info.symmetry_center,
            "playable": [min[0], min[1], max[0], max[1]],
        }))
    }
}
