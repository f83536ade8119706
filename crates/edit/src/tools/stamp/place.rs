//! `stamp.place`.

use std::ops::RangeInclusive;

use glam::DVec2;
use highground_map::Point;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::imprint::Imprint;
use crate::canvas::is_locked;
use crate::ground::relocation::{Orientation, Relocation};
use crate::twinning::Placement;
use crate::{Canvas, Dab, EditError, Gesture, Stamp, Tool, View};

/// Places the stamp with its middle at the click. Its objects get new ids, names and players. In a script that is the
/// action's `stamp`, or else the last that was copied.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PlaceStamp {
    #[serde(flatten)]
    orientation: Orientation,
    /// Raises or lowers it so that its border meets the ground there.
    follow_ground: bool,
    /// Removes the trees and decor that it lands on, unless they are locked.
    clear: bool,
    /// Places its objects too.
    objects: bool,
}

impl Default for PlaceStamp {
    fn default() -> Self {
        Self { orientation: Orientation::default(), follow_ground: true, clear: true, objects: true }
    }
}

impl Tool for PlaceStamp {
    const ID: &str = "stamp.place";
    const NAME: &str = "Place";
    const CATEGORY: &str = "Stamps";
    const GESTURE: Gesture = Gesture::Click;
    const POINTS: RangeInclusive<usize> = 1..=256;

    fn begin(&mut self, view: View, _: &Dab) -> Result<(), EditError> {
        let stamp = view
            .action
            .stamp
            .as_ref()
            .ok_or_else(|| EditError::Invalid("there is no stamp to place; copy one first".into()))?;
        let (theirs, ours) = (stamp.map().layout().cell_size, view.layout().cell_size);
        if theirs != ours {
            return Err(EditError::Invalid(format!(
                "the stamp has cells of {theirs} m, and this map of {ours} m"
            )));
        }
        Ok(())
    }

    fn dab(&mut self, canvas: &mut Canvas, dab: &Dab) {
        let view = canvas.view();
        let Some(stamp) = view.action.stamp.as_ref().map(Stamp::map) else { return };
        let turned = Relocation::new(stamp.layout(), self.orientation);
        let half_size = DVec2::from(turned.cells(stamp.layout().cells()).max.map(f64::from)) / 2.0;
        let corner = (Point::from(view.unturned(dab.center)).to_dvec2() / view.layout().cell_size.to_f64()
            - half_size)
            .round()
            .as_ivec2();
        let mut imprint = Imprint::new(view, stamp, turned.shifted(corner.into()));
        if self.follow_ground {
            imprint.meet_ground();
        }
        if let Err(error) = imprint.press(canvas) {
            return canvas.refuse(error);
        }
        if self.clear {
            let covered = view.objects_between(imprint.corners()).filter(|(_, object)| {
                object.prototype().is_some() && !is_locked(object) && imprint.covers(object.position)
            });
            covered.for_each(|(id, _)| canvas.remove(id));
        }
        if self.objects && canvas.is_original() {
            imprint.objects().for_each(|object| canvas.propose(Placement::copy(object)));
        }
    }

    fn why_idle(_: bool) -> &'static str {
        "it is here already, or this is off the map"
    }
}
