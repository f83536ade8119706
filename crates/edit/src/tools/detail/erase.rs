//! `detail.erase`.

use highground_map::layers;
use highground_map::pack::PrototypeKind;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{approach, in_use};
use crate::tools::choices::Mix;
use crate::{Canvas, Dab, EditError, Gesture, Tool, View};

/// Thins grass and flowers.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct EraseDetail {
    /// The kinds to thin; if empty, all.
    #[schemars(length(max = 256), extend("x-picks" = "details"))]
    prototypes: Vec<String>,
    #[serde(skip)]
    mix: Mix,
}

impl Tool for EraseDetail {
    const ID: &str = "detail.erase";
    const NAME: &str = "Mow";
    const CATEGORY: &str = "Vegetation";
    const GESTURE: Gesture = Gesture::Paint;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        self.mix = Mix::filter(view.pack(), PrototypeKind::Detail, &self.prototypes)?;
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let view = canvas.view();
        for prototype in in_use(view.real_map()).filter(|id| self.mix.holds(view.pack(), id)) {
            canvas.blend(&layers::detail(prototype), dab, |_, density, force| approach(density, 0, force));
        }
    }

    fn why_idle(_: bool) -> &'static str {
        "none of that grows here"
    }
}
