//! The values that the selected objects have, and whether they agree on them.

use std::collections::BTreeMap;
use std::sync::Arc;

use highground::map::objects::{Properties, Region, RegionShape};
use highground::prelude::{Object, ObjectKind};

use super::bodies::half_size;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Shared<T> {
    /// That of the first object that has one.
    pub(crate) first: Option<T>,
    pub(crate) is_mixed: bool,
}

impl<T: Clone + PartialEq> Shared<T> {
    pub(crate) fn same(value: T) -> Self {
        Self { first: Some(value), is_mixed: false }
    }

    /// The value, if all have the same.
    pub(crate) fn agreed(&self) -> Option<&T> {
        self.first.as_ref().filter(|_| !self.is_mixed)
    }

    pub(crate) fn map<U>(&self, convert: impl FnOnce(&T) -> U) -> Shared<U> {
        Shared { first: self.first.as_ref().map(convert), is_mixed: self.is_mixed }
    }

    fn see(&mut self, value: &T) {
        self.is_mixed |= self.first.get_or_insert_with(|| value.clone()) != value;
    }
}

/// They are named as the settings of `object.set`.
#[derive(Default)]
pub(crate) struct Values {
    pub(crate) lift: Shared<f64>,
    pub(crate) yaw: Shared<f64>,
    pub(crate) pitch: Shared<f64>,
    pub(crate) roll: Shared<f64>,
    pub(crate) scale: [Shared<f64>; 3],
    pub(crate) prototype: Shared<Arc<str>>,
    pub(crate) variant: Shared<u8>,
    pub(crate) color: Shared<[u8; 3]>,
    pub(crate) destructible: Shared<bool>,
    pub(crate) ignores_pathing: Shared<bool>,
    pub(crate) name: Shared<String>,
    pub(crate) kind: Shared<String>,
    pub(crate) radius: Shared<f64>,
    pub(crate) shape: Shared<&'static str>,
    pub(crate) size: [Shared<f64>; 3],
    pub(crate) player: Shared<u8>,
    pub(crate) width: Shared<f64>,
    pub(crate) material: Shared<String>,
    pub(crate) level: Shared<bool>,
    pub(crate) layer: Shared<Option<u8>>,
    /// Each with the number of objects that have it.
    properties: BTreeMap<String, (Shared<String>, usize)>,
    /// The number of markers and regions.
    named: usize,
}

impl Values {
    pub(crate) fn property_names(&self) -> impl Iterator<Item = &String> {
        self.properties.keys()
    }

    /// An object that lacks it counts as having `usual`.
    pub(crate) fn property(&self, name: &str, usual: &str) -> Shared<String> {
        let (mut shared, count) = self.properties.get(name).cloned().unwrap_or_default();
        if count < self.named {
            shared.see(&usual.to_owned());
        }
        shared
    }

    pub(super) fn see(&mut self, object: &Object) {
        match &object.kind {
            // Its joints say where it runs.
            ObjectKind::Road(_) => {}
            // It covers the ground at any height.
            ObjectKind::Region(Region { shape: RegionShape::Rectangle { .. }, .. }) => {
                self.yaw.see(&object.yaw.degrees())
            }
            _ => {
                self.lift.see(&object.lift.to_f64());
                self.yaw.see(&object.yaw.degrees());
            }
        }
        if object.prototype().is_some() {
            self.scale.iter_mut().zip(object.scale()).for_each(|(shared, scale)| shared.see(&scale.to_f64()));
        }
        match &object.kind {
            ObjectKind::Tree(tree) => {
                self.prototype.see(&tree.prototype);
                self.color.see(&tree.tint);
            }
            ObjectKind::Decor(decor) => {
                let signed = |degrees: f64| if degrees > 180.0 { degrees - 360.0 } else { degrees };
                self.prototype.see(&decor.prototype);
                self.variant.see(&decor.variant);
                self.pitch.see(&signed(decor.pitch.degrees()));
                self.roll.see(&signed(decor.roll.degrees()));
                self.color.see(&decor.tint);
                self.destructible.see(&decor.destructible);
                self.ignores_pathing.see(&decor.ignores_pathing);
            }
            ObjectKind::Start(start) => self.player.see(&start.player),
            ObjectKind::Marker(marker) => {
                self.see_named(&marker.name, &marker.kind, &marker.properties);
                self.radius.see(&marker.radius.to_f64());
            }
            ObjectKind::Region(region) => {
                self.see_named(&region.name, &region.kind, &region.properties);
                self.color.see(&region.color);
                self.see_shape(region.shape);
            }
            ObjectKind::Road(road) => {
                self.width.see(&road.width.to_f64());
                self.material.see(&road.material);
                self.level.see(&road.groundwork.levels);
                self.layer.see(&road.groundwork.layer);
            }
            _ => {}
        }
    }

    fn see_shape(&mut self, shape: RegionShape) {
        let (name, axes): (_, &[usize]) = match shape {
            RegionShape::Rectangle { .. } => ("rectangle", &[0, 2]),
            RegionShape::Box { .. } => ("box", &[0, 1, 2]),
            RegionShape::Sphere { radius } => {
                self.radius.see(&radius.to_f64());
                ("sphere", &[])
            }
            _ => return,
        };
        self.shape.see(&name);
        axes.iter().for_each(|&axis| self.size[axis].see(&(2.0 * half_size(shape)[axis])));
    }

    fn see_named(&mut self, name: &String, kind: &String, properties: &Properties) {
        self.named += 1;
        self.name.see(name);
        self.kind.see(kind);
        for (name, value) in properties {
            let (shared, count) = self.properties.entry(name.clone()).or_default();
            shared.see(value);
            *count += 1;
        }
    }
}
