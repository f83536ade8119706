//! `map.json`: all of a map that is not an array.

use highground_map::{Map, Object, ObjectId};
use serde_json::{Value, json};

const LISTS: [(&str, &str); 6] = [
    ("tree", "trees"),
    ("decor", "decor"),
    ("start", "starts"),
    ("marker", "markers"),
    ("region", "regions"),
    ("road", "roads"),
];

pub(super) fn describe(map: &Map, detail_prototypes: &[&str]) -> Value {
    let mut description = json!(map.info());
    merge(&mut description, json!(map.layout()));
    merge(
        &mut description,
        json!({"rules": map.rules(), "environment": map.environment(), "details": detail_prototypes}),
    );
    for (_, list) in LISTS {
        description[list] = json!([]);
    }
    let mut objects: Vec<_> = map.objects().iter().collect();
    objects.sort_unstable_by_key(|(id, _)| *id);
    for (id, object) in objects {
        let mut kind = json!(object.kind);
        for (name, list) in LISTS {
            if let (Some(fields), Some(list)) = (kind.get_mut(name), description[list].as_array_mut()) {
                list.push(entry(map, id, object, fields.take()));
            }
        }
    }
    if let Some(starts) = description["starts"].as_array_mut() {
        starts.sort_by_key(|start| start["player"].as_u64());
    }
    description
}

fn entry(map: &Map, id: ObjectId, object: &Object, fields: Value) -> Value {
    let (at, height) = (object.position, map.surface().footing(object.position) + object.lift);
    let mut entry =
        json!({"id": id, "x": at.x, "z": at.z, "yaw": object.yaw, "lift": object.lift, "height": height});
    merge(&mut entry, fields);
    entry
}

fn merge(target: &mut Value, more: Value) {
    if let (Some(target), Value::Object(more)) = (target.as_object_mut(), more) {
        target.extend(more);
    }
}
