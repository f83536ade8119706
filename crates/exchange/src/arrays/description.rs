//! `map.json`: all of a map that is not an array.

use std::io::Write;

use highground_map::{Map, Object, ObjectId, ObjectKind};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

const LISTS: [&str; 6] = ["trees", "decor", "starts", "markers", "regions", "roads"];

pub(super) fn write(file: impl Write, map: &Map, detail_prototypes: &[&str]) -> serde_json::Result<()> {
    let mut settings = json!(map.info());
    merge(&mut settings, json!(map.layout()));
    merge(
        &mut settings,
        json!({"rules": map.rules(), "environment": map.environment(), "details": detail_prototypes}),
    );
    let mut serializer = serde_json::Serializer::new(file);
    let mut description = serializer.serialize_map(None)?;
    for (key, value) in settings.as_object().into_iter().flatten() {
        description.serialize_entry(key, value)?;
    }
    for name in LISTS {
        description.serialize_entry(name, &List { map, name })?;
    }
    description.end()
}

/// The objects of one kind. Each is written before the next is described, as there can be millions.
struct List<'a> {
    map: &'a Map,
    name: &'a str,
}

impl Serialize for List<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let all = self.map.objects().iter();
        let mut objects: Vec<_> = all.filter(|(_, object)| list_of(&object.kind) == self.name).collect();
        objects.sort_unstable_by_key(|(id, object)| match &object.kind {
            ObjectKind::Start(start) => (start.player, *id),
            _ => (0, *id),
        });
        serializer.collect_seq(objects.into_iter().map(|(id, object)| entry(self.map, id, object)))
    }
}

fn list_of(kind: &ObjectKind) -> &'static str {
    match kind {
        ObjectKind::Tree(_) => "trees",
        ObjectKind::Decor(_) => "decor",
        ObjectKind::Start(_) => "starts",
        ObjectKind::Marker(_) => "markers",
        ObjectKind::Region(_) => "regions",
        ObjectKind::Road(_) => "roads",
        _ => "",
    }
}

fn entry(map: &Map, id: ObjectId, object: &Object) -> Value {
    let (at, height) = (object.position, map.surface().footing(object.position) + object.lift);
    let mut entry =
        json!({"id": id, "x": at.x, "z": at.z, "yaw": object.yaw, "lift": object.lift, "height": height});
    // A kind is written as its name, with its fields under that.
    if let Value::Object(kind) = json!(object.kind) {
        kind.into_iter().for_each(|(_, fields)| merge(&mut entry, fields));
    }
    entry
}

fn merge(target: &mut Value, more: Value) {
    if let (Some(target), Value::Object(more)) = (target.as_object_mut(), more) {
        target.extend(more);
    }
}
