//! `tree.place`.

use highground_map::objects::Tree;
use highground_map::pack::PrototypeKind;
use highground_map::{ContentPack, Layout, Map, Object, ObjectKind, Point};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::is_tree;
use crate::tools::choices::Mix;
use crate::tools::scatter::{Scatter, is_open_ground, tint};
use crate::{Canvas, Dab, EditError, Gesture, Note, Tool, View};

/// Plants trees, off walls, ramps, roads and water; a stronger brush plants more. Inverted, it fells them.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PlaceTrees {
    /// The kinds of tree to mix; if empty, the pack's default mix.
    #[schemars(length(max = 256), extend("x-picks" = "trees"))]
    prototypes: Vec<String>,
    /// Fills the brush. Without it, each dab plants one tree at its centre.
    scatter: bool,
    /// The least distance between two trees, in metres.
    #[schemars(range(min = 0.25, max = 100))]
    spacing: f64,
    /// The smallest and the largest size.
    #[schemars(inner(range(min = 0.1, max = 8)))]
    scale: [f64; 2],
    /// How much the trees' colours vary.
    #[schemars(range(min = 0, max = 1))]
    tint: f64,
    #[serde(skip)]
    mix: Mix,
    #[serde(skip)]
    strewn: Scatter,
}

impl Default for PlaceTrees {
    fn default() -> Self {
        Self {
            prototypes: Vec::new(),
            scatter: true,
            spacing: 2.6,
            scale: [0.8, 1.25],
            tint: 0.25,
            mix: Mix::default(),
            strewn: Scatter::default(),
        }
    }
}

impl Tool for PlaceTrees {
    const ID: &str = "tree.place";
    const NAME: &str = "Trees";
    const CATEGORY: &str = "Vegetation";
    const GESTURE: Gesture = Gesture::Paint;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        self.mix = Mix::new(view.pack(), PrototypeKind::Tree, &self.prototypes)?;
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        if dab.invert {
            return canvas.erase(dab, is_tree);
        }
        for (at, seed) in self.strewn.places(canvas, dab, self.scatter.then_some(self.spacing), is_tree) {
            let mut tree = Tree::new(self.mix.choose(seed.with(3)));
            (tree.scale, tree.tint) =
                (seed.with(4).between(self.scale[0], self.scale[1]).into(), tint(seed, self.tint));
            let mut object = Object::new(at, ObjectKind::Tree(tree));
            object.yaw = seed.with(8).between(0.0, 360.0).into();
            canvas.place_if(object, self.spacing.into(), is_open_ground);
        }
    }

    fn end(&mut self, canvas: &mut Canvas) {
        if self.strewn.was_thinned {
            canvas.note(Note::warning(
                "one dab cannot fill so wide a brush at this spacing; repeat it for a denser wood",
            ));
        }
    }

    fn effort(&self, layout: &Layout) -> f64 {
        if self.scatter { Scatter::effort(layout, self.spacing) } else { 1.0 }
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        Mix::pick(map, at, is_tree)
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert {
            "there are no trees here"
        } else {
            "there is no room: trees keep apart, and off walls, ramps, roads and water, in every copy"
        }
    }
}
