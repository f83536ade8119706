//! `map.autopaint`.

use highground_map::layers::Value as _;
use highground_map::{Lattice, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ground::auto_paint::{AutoPaint, Profile};
use crate::whole_map::rewrite_tiles;
use crate::{EditError, Gesture, Tool, WholeMap};

/// Paints the whole map by rules: rock on steep slopes, sand by water and so on.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PaintByRules {
    #[serde(flatten)]
    profile: Profile,
}

impl Tool for PaintByRules {
    const ID: &str = "map.autopaint";
    const NAME: &str = "Auto paint";
    const CATEGORY: &str = "Map";
    const GESTURE: Gesture = Gesture::WholeMap;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (map, twins) = (whole.before, whole.twins);
        let paint = AutoPaint::new(&self.profile, whole.pack.tileset_of(map), whole.seed())?;
        let all = map.layout().sites(Lattice::Texels(map.layout().weight_resolution));
        rewrite_tiles(whole.map, layers::WEIGHTS.id(), &[all], whole.progress, |texels, values| {
            for (value, weights) in values.iter_mut().zip(paint.weights(map, twins, texels).values) {
                *value = weights.to_bits();
            }
        })
    }
}
