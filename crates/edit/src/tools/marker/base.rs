//! `marker.base`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::DVec2;
use highground_map::pack::{BaseLayout, FootprintShape, PrototypeKind};
use highground_map::{Angle, Fixed, ObjectKind, Point};
use highground_nav::Pathing;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{direction, marker};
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
        let mut layouts = pack.base_layouts.iter();
        let layout =
            layouts.find(|layout| self.layout.is_empty() || layout.id.eq_ignore_ascii_case(&self.layout));
        let known = pack.base_layouts.iter().map(|layout| layout.id.as_str());
        let layout = layout.ok_or_else(|| EditError::unknown("base layout", &self.layout, known))?;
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
        let square = whole.map.layout().cell_size.to_f64() / f64::from(whole.map.layout().pathing_resolution);
        // It is the footprint's corner that must lie on the grid.
        let snapped = |at: DVec2, half: DVec2| ((at - half) / square).round() * square + half;
        let half_hall = DVec2::from(layout.hall.map(Fixed::to_f64));
        let center = snapped(click.to_dvec2(), half_hall);
        let toward_middle = direction(whole.twins[0].center() - center);
        let yaw = Angle::from(self.yaw.unwrap_or((toward_middle / 45.0).round() * 45.0));
        let reach = layout
            .resources
            .iter()
            .map(|each| each.offset.to_dvec2().length())
            .fold(half_hall.length(), f64::max);
        let mut hall = marker(center, &self.name, "base", reach + 1.0, BTreeMap::new());
        hall.yaw = yaw;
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
        for each in &layout.resources {
            let id = resource.unwrap_or(&each.prototype);
            let prototype = whole.pack.prototype(id).map(|(_, prototype)| prototype);
            let shape = prototype
                .and_then(|prototype| prototype.footprint)
                .map_or(FootprintShape::Circle(Fixed::ONE), |footprint| footprint.shape);
            let half = match shape {
                FootprintShape::Box(half) => DVec2::from(half.map(Fixed::to_f64)),
                FootprintShape::Circle(radius) => DVec2::splat(radius.to_f64()),
            };
            let at = snapped(center + yaw.turn(each.offset.to_dvec2()), half);
            misfits += usize::from(!pathing.fits(shape, Point::from(at), 0.0));
            let properties =
                [("resource", id.to_owned()), ("amount", self.amount.unwrap_or(each.amount).to_string())];
            let name = prototype.map_or(id, |prototype| &prototype.name);
            let object = marker(
                at,
                name,
                "resource",
                half.max_element(),
                properties.map(|(key, value)| (key.into(), value)).into(),
            );
            // Twins of a base on an axis would lay their resources over each other.
            whole.twinning.place(
                whole.map,
                Placement { spacing: half.min_element().into(), ..Placement::anywhere(object) },
            )?;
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
