//! When one object counts as another's twin: ids, names, players and its own rotation are not compared.

use highground_map::objects::{Joint, Road};
use highground_map::{Fixed, Object, ObjectKind, Point};

pub(crate) fn is_same_sort(one: &Object, other: &Object) -> bool {
    match (&one.kind, &other.kind) {
        (ObjectKind::Tree(one), ObjectKind::Tree(other)) => one.prototype == other.prototype,
        (ObjectKind::Decor(one), ObjectKind::Decor(other)) => one.prototype == other.prototype,
        (ObjectKind::Marker(one), ObjectKind::Marker(other)) => one.kind == other.kind,
        (ObjectKind::Region(one), ObjectKind::Region(other)) => one.kind == other.kind,
        (ObjectKind::Road(_), ObjectKind::Road(_)) | (ObjectKind::Start(_), ObjectKind::Start(_)) => true,
        _ => false,
    }
}

/// Two roads are in the same place if they run the same course, in either direction.
pub(crate) fn is_same_place(one: &Object, other: &Object, slack: Fixed) -> bool {
    let (ObjectKind::Road(road), ObjectKind::Road(other_road)) = (&one.kind, &other.kind) else {
        return one.position.is_within(slack, other.position);
    };
    let (ours, mut theirs) = (controls(one.position, road), controls(other.position, other_road));
    let matches = |theirs: &[Point]| {
        ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(&our, &their)| our.is_within(slack, their))
    };
    matches(&theirs) || {
        theirs.reverse();
        matches(&theirs)
    }
}

fn controls(position: Point, road: &Road) -> Vec<Point> {
    let around = |joint: &Joint| {
        let (at, tangent) = (position.to_dvec2() + joint.offset.to_dvec2(), joint.tangent.to_dvec2());
        [at - tangent, at + tangent].map(Point::from)
    };
    road.joints.iter().flat_map(around).collect()
}

/// Where an object in the same place as this one can have its position: a road at either of its ends.
pub(super) fn anchors(object: &Object) -> impl Iterator<Item = Point> + use<> {
    let last = if let ObjectKind::Road(road) = &object.kind { road.joints.last() } else { None };
    let far_end = last.map(|joint| (object.position.to_dvec2() + joint.offset.to_dvec2()).into());
    [Some(object.position), far_end].into_iter().flatten()
}

pub(crate) fn keep_identity(new: &mut Object, old: &Object) {
    match (&mut new.kind, &old.kind) {
        (ObjectKind::Marker(new), ObjectKind::Marker(old)) => new.name.clone_from(&old.name),
        (ObjectKind::Region(new), ObjectKind::Region(old)) => new.name.clone_from(&old.name),
        (ObjectKind::Start(new), ObjectKind::Start(old)) => new.player = old.player,
        _ => {}
    }
}
