//! `decor.place`.

use glam::{DVec2, DVec3};
use highground_map::objects::Decor;
use highground_map::pack::PrototypeKind;
use highground_map::{Angle, ContentPack, Layout, Map, Object, ObjectKind, Point, Seed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::is_decor;
use crate::tools::choices::Mix;
use crate::tools::scatter::{Scatter, is_open_ground, tint};
use crate::{Canvas, Dab, EditError, Gesture, Note, Tool, View};

/// Places rocks, bushes and other models, one at a time or scattered. Inverted, it removes them.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PlaceDecor {
    /// The kinds of decor to mix; if empty, the pack's default mix.
    #[schemars(length(max = 256), extend("x-picks" = "decor"))]
    prototypes: Vec<String>,
    /// Fills the brush, off walls, ramps, roads and water. Without it, each dab places one at its centre.
    scatter: bool,
    /// The least distance between two pieces, in metres.
    #[schemars(range(min = 0.25, max = 100))]
    spacing: f64,
    /// The smallest and the largest size.
    #[schemars(inner(range(min = 0.1, max = 8)))]
    scale: [f64; 2],
    /// How much their colours vary.
    #[schemars(range(min = 0, max = 1))]
    tint: f64,
    /// Which of a prototype's models it shows, from 0; if unset, any.
    variant: Option<u8>,
    /// The direction that it faces, in degrees; if unset, any.
    #[schemars(range(min = -360, max = 360))]
    yaw: Option<f64>,
    /// Snaps to a grid of so many metres; 0 does not.
    #[schemars(range(min = 0, max = 64))]
    snap: f64,
    /// How far it leans with the ground.
    #[schemars(range(min = 0, max = 1))]
    lean: f64,
    /// Lets a game destroy it.
    destructible: bool,
    /// Leaves its footprint out of the pathing map.
    ignores_pathing: bool,
    #[serde(skip)]
    mix: Mix,
    #[serde(skip)]
    strewn: Scatter,
}

impl Default for PlaceDecor {
    fn default() -> Self {
        Self {
            prototypes: Vec::new(),
            scatter: false,
            spacing: 2.0,
            scale: [0.8, 1.3],
            tint: 0.1,
            variant: None,
            yaw: None,
            snap: 0.0,
            lean: 1.0,
            destructible: false,
            ignores_pathing: false,
            mix: Mix::default(),
            strewn: Scatter::default(),
        }
    }
}

impl Tool for PlaceDecor {
    const ID: &str = "decor.place";
    const NAME: &str = "Decor";
    const CATEGORY: &str = "Decor";
    const GESTURE: Gesture = Gesture::Paint;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        self.mix = Mix::new(view.pack(), PrototypeKind::Decor, &self.prototypes)?;
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        if dab.invert {
            return canvas.erase(dab, is_decor);
        }
        for (at, seed) in self.strewn.places(canvas, dab, self.scatter.then_some(self.spacing), is_decor) {
            let at = if self.snap >= 0.01 { (at / self.snap).round() * self.snap } else { at };
            let object = self.piece(canvas.view(), at, seed);
            canvas.place_if(
                object,
                self.spacing.into(),
                if self.scatter { is_open_ground } else { |_, _| true },
            );
        }
    }

    fn end(&mut self, canvas: &mut Canvas) {
        if self.strewn.was_thinned {
            canvas.note(Note::warning(
                "one dab cannot fill so wide a brush at this spacing; repeat it for more",
            ));
        }
    }

    fn effort(&self, layout: &Layout) -> f64 {
        if self.scatter { Scatter::effort(layout, self.spacing) } else { 1.0 }
    }

    fn pick(map: &Map, _: &ContentPack, at: Point) -> Option<Value> {
        Mix::pick(map, at, is_decor)
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert {
            "there is no decor here, or it is locked"
        } else {
            "there is no room at this spacing, in one of the copies"
        }
    }
}

impl PlaceDecor {
    fn piece(&self, view: View, at: DVec2, seed: Seed) -> Object {
        let mut decor = Decor::new(self.mix.choose(seed.with(3)));
        let variants =
            view.pack().prototype(&decor.prototype).map_or(1, |(_, prototype)| prototype.variants.max(1));
        decor.variant = self.variant.unwrap_or((seed.with(9).bits() % u64::from(variants)) as u8);
        decor.scale = [seed.with(4).between(self.scale[0], self.scale[1]).into(); 3];
        decor.tint = tint(seed, self.tint);
        (decor.destructible, decor.ignores_pathing) = (self.destructible, self.ignores_pathing);
        let yaw = Angle::from(self.yaw.unwrap_or_else(|| seed.with(8).between(0.0, 360.0)));

        // The ground's normal, as seen by the object before its yaw. Only the original places, so the view is the map.
        let normal =
            view.real_map().surface().normal(Point::from(at)).map_or(DVec3::Y, |normal| normal.as_dvec3());
        let tilt = (-yaw).turn(DVec2::new(normal.x, normal.z));
        decor.pitch = (libm::atan2(tilt.y, normal.y).to_degrees() * self.lean).into();
        decor.roll = (-libm::asin(tilt.x.clamp(-1.0, 1.0)).to_degrees() * self.lean).into();
        let mut object = Object::new(at, ObjectKind::Decor(decor));
        object.yaw = yaw;
        object
    }
}
