//! `marker.base`.

use std::ops::RangeInclusive;

use highground_map::pack::{BaseLayout, FootprintShape, PrototypeKind};
use highground_map::{Angle, ObjectKind, Point};
use highground_nav::Pathing;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::direction;
use crate::ground::bases::{Base, half_size, layout_named};
use crate::text::counted;
use crate::tools::choices::Mix;
use crate::twinning::Placement;
use crate::{EditError, Gesture, Note, Tool, WholeMap};

/// Places a town hall on the grid, with resources behind it. Inverted, it removes the bases under the brush,
/// and their resources.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct PlaceBase {
    /// What a game finds it by. One that is taken gets a number.
    #[schemars(length(max = 200))]
    name: String,
    /// One of the pack's arrangements of resources; if empty, its first.
    #[schemars(extend("x-picks" = "base"))]
    layout: String,
    /// The direction that it faces, in degrees; if unset, the centre of the map, to the nearest 45.
    #[schemars(range(min = -360, max = 360))]
    yaw: Option<f64>,
    /// The kind of resource, and so its footprint, in place of the layout's; if empty, as there.
    #[schemars(extend("x-picks" = "resource"))]
    resource: String,
    /// How much each resource holds, in place of the layout's amounts.
    amount: Option<u32>,
}

impl Default for PlaceBase {
    fn default() -> Self {
        Self { name: "Base".into(), layout: String::new(), yaw: None, resource: String::new(), amount: None }
    }
}

impl Tool for PlaceBase {
    const ID: &str = "marker.base";
    const NAME: &str = "Base";
    const CATEGORY: &str = "Markers";
    const GESTURE: Gesture = Gesture::Click;
    const POINTS: RangeInclusive<usize> = 1..=256;

    fn finish(&mut self, whole: &mut WholeMap) -> Result<(), EditError> {
        let (pack, action) = (whole.pack, whole.action);
        let layout = layout_named(pack, &self.layout)?;
        let named = Vec::from_iter((!self.resource.is_empty()).then(|| self.resource.clone()));
        let resource = Mix::filter(pack, PrototypeKind::Marker, &named)?.ids().first().cloned();
        for &click in &action.at {
            if action.invert {
                remove(whole, click)?;
            } else {
                self.place(whole, layout, resource.as_deref(), click)?;
            }
        }
        Ok(())
    }

    fn why_idle(invert: bool) -> &'static str {
        if invert {
            "there is no base here"
        } else {
            "this is off the map, or another base is in the way in one of the copies"
        }
    }
}

impl PlaceBase {
    fn place(
        &self,
        whole: &mut WholeMap,
        layout: &BaseLayout,
        resource: Option<&str>,
        click: Point,
    ) -> Result<(), EditError> {
        let base = Base::new(whole.map.layout(), whole.pack, layout, click.to_dvec2());
        let (center, toward_middle) = (base.center, direction(whole.twins[0].center() - base.center));
        let base = base.facing(Angle::from(self.yaw.unwrap_or((toward_middle / 45.0).round() * 45.0)));
        let hall = base.hall(&self.name);
        let (count, pathing) = (whole.map.objects().len(), Pathing::new(whole.map, whole.pack.clone()));
        whole.twinning.place(
            whole.map,
            Placement { spacing: layout.hall[0] + layout.hall[1], ..Placement::anywhere(hall) },
        )?;
        if whole.map.objects().len() == count {
            return Ok(());
        }
        let mut misfits =
            usize::from(!pathing.fits(FootprintShape::Box(layout.hall), Point::from(center), 0.0));
        for (object, shape) in base.resources(resource, self.amount) {
            misfits += usize::from(!pathing.fits(shape, object.position, 0.0));
            // Twins of a base on an axis would lay their resources over each other.
            let spacing = half_size(shape).min_element().into();
            whole.twinning.place(whole.map, Placement { spacing, ..Placement::anywhere(object) })?;
        }
        if misfits > 0 {
            let misfits = counted(misfits, "footprint");
            whole.notes.push(Note::warning(format!(
                "the base at {} has {misfits} on ground that cannot be built on",
                Point::from(center)
            )));
        }
        Ok(())
    }
}

fn remove(whole: &mut WholeMap, click: Point) -> Result<(), EditError> {
    let of_kind = |kind: &'static str, radius, at| {
        whole.before.objects().within(radius, at).filter_map(move |(id, object)| match &object.kind {
            ObjectKind::Marker(marker) if marker.kind == kind => Some((id, object.position, marker.radius)),
            _ => None,
        })
    };
    let bases: Vec<_> = of_kind("base", whole.action.brush.radius.into(), click).collect();
    let resources = bases.iter().flat_map(|&(_, at, radius)| of_kind("resource", radius, at));
    let ids: Vec<_> = resources.chain(bases.iter().copied()).map(|(id, ..)| id).collect();
    ids.into_iter().try_for_each(|id| whole.replace(id, None))
}
