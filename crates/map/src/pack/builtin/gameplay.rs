//! The built-in kinds of marker and region, unit sizes and buildings.

use std::collections::BTreeMap;

use crate::Fixed;
use crate::pack::{Kind, Property, UnitSize};

fn kind(id: &str, name: &str, icon: &str, properties: &[(&str, Property)]) -> (String, Kind) {
    let properties = properties.iter().map(|(key, property)| ((*key).into(), property.clone())).collect();
    (id.into(), Kind { name: name.into(), icon: icon.into(), properties })
}

pub(super) fn marker_kinds() -> BTreeMap<String, Kind> {
    let resource = [("resource", Property::Text("gold".into())), ("amount", Property::Integer(12_500))];
    let spawn = [("unit", Property::Text(String::new())), ("count", Property::Integer(1))];
    BTreeMap::from([
        kind("spawn", "Spawn point", "person-simple", &spawn),
        kind("base", "Base", "castle-turret", &[]),
        kind("resource", "Resource", "coins", &resource),
        kind("watchtower", "Watchtower", "eye", &[("range", Property::Number(Fixed::whole(24)))]),
        kind("camera", "Camera", "video-camera", &[("distance", Property::Number(Fixed::whole(40)))]),
    ])
}

pub(super) fn region_kinds() -> BTreeMap<String, Kind> {
    let trigger = [("event", Property::Text(String::new())), ("once", Property::Switch(true))];
    BTreeMap::from([
        kind("trigger", "Trigger", "lightning", &trigger),
        kind("objective", "Objective", "flag", &[("points", Property::Integer(1))]),
        kind("sound", "Ambient sound", "speaker-high", &[("sound", Property::Text(String::new()))]),
    ])
}

pub(super) fn units() -> BTreeMap<String, UnitSize> {
    let units = [("small", 0.5, false), ("large", 1.25, false), ("flyer", 0.75, true)];
    units.map(|(id, radius, flies)| (id.into(), UnitSize { radius: radius.into(), flies })).into()
}

pub(super) fn buildings() -> BTreeMap<String, [Fixed; 2]> {
    let buildings = [("town-hall", 3), ("barracks", 2), ("tower", 1)];
    buildings.map(|(id, half)| (id.into(), [Fixed::whole(half); 2])).into()
}
