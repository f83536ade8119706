//! `detail.paint`.

use highground_map::pack::PrototypeKind;
use highground_map::{ContentPack, Lattice, Map, Point, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{approach, in_use};
use crate::tools::choices::Mix;
use crate::whole_map::site_at;
use crate::{Canvas, Dab, EditError, Gesture, Tool, View};

/// Sows grass and flowers. Inverted, it thins them.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PaintDetail {
    /// The kinds to sow; if empty, the pack's default mix.
    #[schemars(length(max = 256), extend("x-picks" = "details"))]
    prototypes: Vec<String>,
    /// How dense they get.
    #[schemars(range(min = 0, max = 1))]
    density: f64,
    #[serde(skip)]
    mix: Mix,
}

impl Default for PaintDetail {
    fn default() -> Self {
        Self { prototypes: Vec::new(), density: 0.7, mix: Mix::default() }
    }
}

impl Tool for PaintDetail {
    const ID: &str = "detail.paint";
    const NAME: &str = "Grass";
    const CATEGORY: &str = "Vegetation";
    const GESTURE: Gesture = Gesture::Paint;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        self.mix = Mix::new(view.pack(), PrototypeKind::Detail, &self.prototypes)?;
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let target = (self.density * 255.0).round() as u8;
        for prototype in self.mix.ids() {
            canvas.blend(&layers::detail(prototype), dab, |_, density, force| {
                approach(density, if dab.invert { 0 } else { target.max(density) }, force)
            });
        }
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        let texel = site_at(map.layout(), Lattice::Texels(map.layout().detail_resolution), at.to_dvec2());
        let (density, prototype) =
            in_use(map).filter_map(|id| Some((map.get(&layers::detail(id), texel)?, id))).max()?;
        (density > 0).then(|| json!({"prototypes": [prototype], "density": f64::from(density) / 255.0}))
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert { "none of that grows here" } else { "it is that dense here already" }
    }
}
