//! `tree.place`.

use std::sync::Arc;

use glam::DVec2;
use highground_map::objects::Tree;
use highground_map::pack::PrototypeKind;
use highground_map::surface::CellKind;
use highground_map::{Fixed, Map, Object, ObjectKind, Point, Seed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Canvas, Dab, EditError, Gesture, Note, Tool, View};

/// Metres that a trunk keeps from the cell of a wall, ramp or hole.
const TRUNK_ROOM: Fixed = Fixed::from_raw(256);
/// Enough for a radius of 300 m at the default spacing. A denser or wider dab is thinned, with a warning.
const MAX_CANDIDATES: f64 = 200_000.0;

/// Plants trees, off walls, ramps and water; a stronger brush plants more. Inverted, it fells them.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PlaceTrees {
    /// The kinds of tree to mix; if empty, all of the pack's.
    #[schemars(extend("x-picks" = "trees"))]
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
    mix: Vec<Arc<str>>,
    #[serde(skip)]
    was_thinned: bool,
}

impl Default for PlaceTrees {
    fn default() -> Self {
        Self {
            prototypes: Vec::new(),
            scatter: true,
            spacing: 2.6,
            scale: [0.8, 1.25],
            tint: 0.25,
            mix: Vec::new(),
            was_thinned: false,
        }
    }
}

impl Tool for PlaceTrees {
    const ID: &str = "tree.place";
    const NAME: &str = "Trees";
    const CATEGORY: &str = "Vegetation";
    const GESTURE: Gesture = Gesture::Paint;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        let pack = view.pack();
        let trees = pack.prototypes.iter().filter(|(_, prototype)| prototype.kind == PrototypeKind::Tree);
        let trees: Vec<&str> = trees.map(|(id, _)| id.as_str()).collect();
        for name in &self.prototypes {
            let id = pack.prototype(name).map_or(name.as_str(), |(id, _)| id);
            let known = trees.iter().find(|known| known.eq_ignore_ascii_case(id));
            self.mix.push(
                (*known.ok_or_else(|| EditError::unknown("tree", name, trees.iter().copied()))?).into(),
            );
        }
        if self.prototypes.is_empty() {
            self.mix = trees.into_iter().map(Arc::from).collect();
        }
        if self.mix.is_empty() {
            Err(EditError::Invalid("the content pack has no trees".into()))
        } else {
            Ok(())
        }
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let view = canvas.view();
        if dab.invert {
            let trees = view
                .objects_between(dab.bounds())
                .filter(|(_, object)| matches!(object.kind, ObjectKind::Tree(_)));
            trees
                .filter(|(_, tree)| dab.selects(tree.position.to_dvec2()))
                .for_each(|(id, _)| canvas.remove(id));
            return;
        }
        // The place is mixed in so that two script lines with the same seed do not plant the same pattern.
        let center = Point::from(dab.center);
        let seed = dab.seed.with(center.x.raw()).with(center.z.raw());
        if !self.scatter {
            return self.plant(canvas, dab.center, seed);
        }
        // Only the part of a huge brush that a copy could bring onto the map is worth throwing at.
        let reach = view.layout().extent().to_dvec2().length();
        let [min, max] =
            dab.bounds().map(|corner| corner.clamp(view.center() - reach, view.center() + reach));
        let candidates = 3.0 * (max - min).element_product() / (self.spacing * self.spacing);
        self.was_thinned |= candidates > MAX_CANDIDATES;
        for seed in (0..candidates.clamp(4.0, MAX_CANDIDATES) as i64).map(|candidate| seed.with(candidate)) {
            let at = DVec2::new(seed.with(0).between(min.x, max.x), seed.with(1).between(min.y, max.y));
            if seed.with(2).fraction() < dab.weight(at) {
                self.plant(canvas, at, seed);
            }
        }
    }

    fn end(&mut self, canvas: &mut Canvas) {
        if self.was_thinned {
            canvas.note(Note::warning(
                "one dab cannot fill so wide a brush at this spacing; repeat it for a denser wood",
            ));
        }
    }
}

impl PlaceTrees {
    fn plant(&self, canvas: &mut Canvas, at: DVec2, seed: Seed) {
        let mut tree = Tree::new(self.mix[(seed.with(3).bits() % self.mix.len() as u64) as usize].clone());
        tree.scale = seed.with(4).between(self.scale[0], self.scale[1]).into();
        // Green varies least, so that trees shade toward yellow and blue rather than purple.
        let darkening = [seed.with(5).fraction(), seed.with(6).fraction() * 0.6, seed.with(7).fraction()];
        tree.tint = darkening.map(|part| (255.0 * (1.0 - self.tint * part)) as u8);
        let mut object = Object::new(at, ObjectKind::Tree(tree));
        object.yaw = seed.with(8).between(0.0, 360.0).into();
        canvas.place_if(object, self.spacing.into(), is_open_ground);
    }
}

fn is_open_ground(map: &Map, at: Point) -> bool {
    let surface = map.surface();
    let mut cells = map.layout().cells_around(at, TRUNK_ROOM).sites().filter_map(|cell| surface.cell(cell));
    cells.all(|shape| shape.kind == CellKind::Flat && !shape.is_hole)
        && surface.water(at).is_none()
        && surface.slope(at).is_some_and(|slope| slope <= map.rules().walk_slope.to_f32())
}
