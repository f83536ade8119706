//! Start locations, markers, regions and roads as named nodes, with their values as extras.

use highground_map::{Object, ObjectId, ObjectKind};
use highground_mesh::Appearance;
use highground_nav::Pathing;
use serde_json::{Value, json};

use crate::export::gltf::Gltf;

/// The nodes of the starts, the markers that have no model, the regions and the roads.
pub(super) fn add(gltf: &mut Gltf, pathing: &Pathing) -> [Vec<usize>; 4] {
    let mut groups: [Vec<usize>; 4] = Default::default();
    let mut landmarks: Vec<_> = pathing.map().objects().landmarks().collect();
    landmarks.sort_unstable_by_key(|(id, _)| *id);
    for (id, object) in landmarks {
        let group = match object.kind {
            ObjectKind::Start(_) => 0,
            ObjectKind::Marker(_) if Appearance::of(pathing.pack(), id, object).is_none() => 1,
            ObjectKind::Region(_) => 2,
            ObjectKind::Road(_) => 3,
            _ => continue,
        };
        let (mut node, (_, rotation, translation)) =
            (node(id, object), pathing.placement(object).to_scale_rotation_translation());
        node["translation"] = json!(translation.to_array());
        // A road's joints are along the map's axes.
        if !matches!(object.kind, ObjectKind::Road(_)) {
            node["rotation"] = json!(rotation.normalize().to_array());
        }
        groups[group].push(gltf.add("nodes", &node));
    }
    groups
}

/// The name and extras of any object. Its id is text, since importers keep numbers in 32 bits.
pub(super) fn node(id: ObjectId, object: &Object) -> Value {
    let named = |name: &str, kind: &str| if name.is_empty() { kind } else { name }.to_owned();
    let (name, mut extras) = match &object.kind {
        ObjectKind::Tree(tree) => {
            (tree.prototype.to_string(), json!({"prototype": tree.prototype, "tint": tree.tint}))
        }
        ObjectKind::Decor(decor) => (
            decor.prototype.to_string(),
            json!({"prototype": decor.prototype, "tint": decor.tint, "destructible": decor.destructible}),
        ),
        ObjectKind::Start(start) => (format!("Start_{}", start.player + 1), json!(start)),
        ObjectKind::Marker(marker) => (named(&marker.name, &marker.kind), json!(marker)),
        ObjectKind::Region(region) => (named(&region.name, "Region"), json!(region)),
        ObjectKind::Road(road) => ("Road".into(), json!(road)),
        _ => ("Object".into(), json!({})),
    };
    extras["id"] = id.to_string().into();
    json!({"name": name, "extras": extras})
}
