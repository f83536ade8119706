//! The objects that make up a base: a town hall on the grid, and resources around it.

use std::collections::BTreeMap;

use glam::DVec2;
use highground_map::objects::Marker;
use highground_map::pack::{BaseLayout, FootprintShape};
use highground_map::{Angle, ContentPack, Fixed, Layout, Object, ObjectKind};

use crate::EditError;

pub(crate) fn marker(
    at: DVec2,
    name: &str,
    kind: &str,
    radius: f64,
    properties: BTreeMap<String, String>,
) -> Object {
    let mut marker = Marker::default();
    (marker.name, marker.kind, marker.radius, marker.properties) =
        (name.into(), kind.into(), radius.into(), properties);
    Object::new(at, ObjectKind::Marker(marker))
}

pub(crate) fn is_marker(object: &Object, kind: &str) -> bool {
    matches!(&object.kind, ObjectKind::Marker(marker) if marker.kind == kind)
}

/// With no name, the pack's first.
pub(crate) fn layout_named<'a>(pack: &'a ContentPack, name: &str) -> Result<&'a BaseLayout, EditError> {
    let found =
        pack.base_layouts.iter().find(|layout| name.is_empty() || layout.id.eq_ignore_ascii_case(name));
    let known = pack.base_layouts.iter().map(|layout| layout.id.as_str());
    found.ok_or_else(|| EditError::unknown("base layout", name, known))
}

/// Half the longer side of the rectangle around a hall and its resources.
pub(crate) fn half_span(pack: &ContentPack, layout: &BaseLayout) -> f64 {
    let hall = half_size(FootprintShape::Box(layout.hall));
    let [min, max] = layout.resources.iter().fold([-hall, hall], |[min, max], each| {
        let (at, half) = (each.offset.to_dvec2(), half_size(shape_of(pack, &each.prototype)));
        [min.min(at - half), max.max(at + half)]
    });
    (max - min).max_element() / 2.0
}

fn shape_of(pack: &ContentPack, id: &str) -> FootprintShape {
    let footprint = pack.prototype(id).and_then(|(_, prototype)| prototype.footprint);
    footprint.map_or(FootprintShape::Circle(Fixed::ONE), |footprint| footprint.shape)
}

pub(crate) fn half_size(shape: FootprintShape) -> DVec2 {
    match shape {
        FootprintShape::Box(half) => DVec2::from(half.map(Fixed::to_f64)),
        FootprintShape::Circle(radius) => DVec2::splat(radius.to_f64()),
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Base<'a> {
    pack: &'a ContentPack,
    layout: &'a BaseLayout,
    /// The side of a pathing cell.
    square: f64,
    pub(crate) center: DVec2,
    yaw: Angle,
}

impl<'a> Base<'a> {
    /// As near to `at` as the grid allows.
    pub(crate) fn new(map: &Layout, pack: &'a ContentPack, layout: &'a BaseLayout, at: DVec2) -> Self {
        let square = map.cell_size.to_f64() / f64::from(map.pathing_resolution);
        let base = Self { pack, layout, square, center: at, yaw: Angle::default() };
        Self { center: base.snapped(at, FootprintShape::Box(layout.hall)), ..base }
    }

    pub(crate) fn facing(self, yaw: Angle) -> Self {
        Self { yaw, ..self }
    }

    /// It is the footprint's corner that must lie on the grid.
    fn snapped(&self, at: DVec2, shape: FootprintShape) -> DVec2 {
        ((at - half_size(shape)) / self.square).round() * self.square + half_size(shape)
    }

    /// Its radius takes in the resources.
    pub(crate) fn hall(&self, name: &str) -> Object {
        let distances = self.layout.resources.iter().map(|each| each.offset.to_dvec2().length());
        let reach = distances.fold(half_size(FootprintShape::Box(self.layout.hall)).length(), f64::max);
        let mut hall = marker(self.center, name, "base", reach + 1.0, BTreeMap::new());
        hall.yaw = self.yaw;
        hall
    }

    /// Each with its footprint. A `kind` or `amount` stands in for the layout's own.
    pub(crate) fn resources(
        &self,
        kind: Option<&str>,
        amount: Option<u32>,
    ) -> impl Iterator<Item = (Object, FootprintShape)> {
        self.layout.resources.iter().map(move |each| {
            let id = kind.unwrap_or(&each.prototype);
            let shape = shape_of(self.pack, id);
            let at = self.snapped(self.center + self.yaw.turn(each.offset.to_dvec2()), shape);
            let properties =
                [("resource", id.to_owned()), ("amount", amount.unwrap_or(each.amount).to_string())];
            let properties = properties.map(|(key, value)| (key.into(), value)).into();
            let name = self.pack.prototype(id).map_or(id, |(_, prototype)| &prototype.name);
            (marker(at, name, "resource", half_size(shape).max_element(), properties), shape)
        })
    }
}
