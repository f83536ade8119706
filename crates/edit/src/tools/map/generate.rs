//! `map.generate`.

use highground_map::Symmetry;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::generator::{Generator, Stage, Style};
use crate::{EditError, Gesture, Tool, WholeMap};

/// Designs a fair map from the seed, in place of all that is there; or runs some stages of that on the map as it is.
/// It keeps to the action's symmetry. With none, a new layout picks one and other stages keep to the map's.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Generate {
    /// How many players it seats; if unset, as many as the map is meant for.
    #[schemars(range(min = 2, max = 8))]
    players: Option<u8>,
    /// The kind of land.
    style: Style,
    /// The stages to run; if empty, all. They are `layout`, `cliffs`, `ramps`, `hills`, `erosion`, `water`, `bases`,
    /// `trees`, `decor`, `paint` and `grass`.
    #[schemars(length(max = 64))]
    stages: Vec<Stage>,
    /// One of the pack's arrangements of resources; if empty, its first.
    #[schemars(extend("x-picks" = "base"))]
    base_layout: String,
}

impl Tool for Generate {
    const ID: &str = "map.generate";
    const NAME: &str = "Generate";
    const CATEGORY: &str = "Map";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (action, players) = (whole.action, self.players.unwrap_or(whole.before.info().players));
        let mut generator = Generator::new()
            .players(players)
            .style(self.style)
            .seed(action.seed)
            .base_layout(&self.base_layout);
        if !self.stages.is_empty() {
            generator = generator.stages(self.stages.iter().copied());
        }
        if action.symmetry != Symmetry::None {
            generator = generator.symmetry(action.symmetry).centered_on(action.symmetry_center);
        }
        generator.run_watched(whole.map, whole.pack, whole.progress)
    }
}
