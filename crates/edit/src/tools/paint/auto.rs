//! `paint.auto`.

use highground_map::{Lattice, Seed, layers};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::mixed;
use crate::ground::auto_paint::{AutoPaint, Profile};
use crate::{Canvas, Dab, EditError, Gesture, Tool, View};

/// Paints by rules: rock on steep slopes, sand by water and so on.
#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PaintByRules {
    #[serde(flatten)]
    profile: Profile,
    #[serde(skip)]
    paint: Option<AutoPaint>,
}

impl Tool for PaintByRules {
    const ID: &str = "paint.auto";
    const NAME: &str = "Auto paint";
    const CATEGORY: &str = "Paint";
    const GESTURE: Gesture = Gesture::Paint;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        self.paint = Some(AutoPaint::new(&self.profile, view.tileset(), Seed::new(view.action.seed))?);
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let (view, lattice) = (canvas.view(), Lattice::Texels(canvas.view().layout().weight_resolution));
        let (texels, onto_map) = (view.sites_between(lattice, dab.bounds()), view.onto_map(lattice));
        let Some(paint) = self.paint.as_ref().filter(|_| !texels.is_empty()) else { return };
        let due = paint.weights(view.real_map(), view.twins(), onto_map.rect(texels));
        canvas.blend(&layers::WEIGHTS, dab, |texel, weights, force| {
            let (due, share) = (due[onto_map.site(texel)], (force * 255.0).round() as u16);
            if due == weights { due } else { mixed([(due, share), (weights, 255 - share)]) }
        });
    }

    fn why_idle(_: bool) -> &'static str {
        "the ground here follows the rules already"
    }
}
