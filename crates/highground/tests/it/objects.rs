use std::collections::BTreeSet;

use highground::map::Seed;
use highground::map::objects::{RegionShape, Tree};
use highground::prelude::*;

use crate::random::for_seeds;
use crate::text_maps::flat;

fn ids<'a>(objects: impl Iterator<Item = (ObjectId, &'a Object)>) -> BTreeSet<ObjectId> {
    objects.map(|(id, _)| id).collect()
}

fn holds(object: &Object, at: Point) -> bool {
    let ObjectKind::Region(region) = &object.kind else { return false };
    let offset = at.to_dvec2() - object.position.to_dvec2();
    let (sin, cos) = object.yaw.degrees().to_radians().sin_cos();
    let (right, ahead) = (offset.x * cos - offset.y * sin, offset.x * sin + offset.y * cos);
    match region.shape {
        RegionShape::Rectangle { half_size: [x, z] } | RegionShape::Box { half_size: [x, _, z] } => {
            right.abs() <= x.to_f64() && ahead.abs() <= z.to_f64()
        }
        RegionShape::Sphere { radius } => offset.length() <= radius.to_f64(),
        _ => unreachable!(),
    }
}

#[test]
fn spatial_queries_agree_with_looking_at_every_object() {
    for_seeds(20, |dice| {
        let mut layout = Layout::new(300, 200);
        if dice.chance(0.3) {
            (layout.width, layout.height, layout.cell_size) = (30, 20, 20.0.into());
        }
        let mut map = Map::new(layout).unwrap();
        // Wider than the map, so that some objects and questions are off it.
        let around = Layout::new(340, 240);
        for _ in 0..400 {
            map.add_object(dice.seed(), dice.object(&around)).unwrap();
        }
        let objects = map.objects();
        for _ in 0..30 {
            let (at, radius) = (dice.point(&around), Fixed::from(dice.between(0.0, 90.0)));
            let near = || objects.iter().filter(|(_, object)| object.position.is_within(radius, at));
            assert_eq!(ids(objects.within(radius, at)), ids(near()));
            assert_eq!(
                ids(objects.regions_at(at)),
                ids(objects.iter().filter(|(_, object)| holds(object, at)))
            );
            let trees = near().filter(|(_, object)| matches!(object.kind, ObjectKind::Tree(_)));
            let nearest = trees.min_by_key(|(id, tree)| (tree.position.distance_squared(at), *id));
            assert_eq!(objects.nearest_tree(at, radius.to_f32()), nearest);
        }
    });
}

#[test]
fn the_same_object_added_twice_gets_two_ids_that_json_can_hold() {
    let (mut map, tree) = (flat(8, 8), Object::new([3.0, 3.0], ObjectKind::Tree(Tree::new("oak"))));
    let ids = [0, 1].map(|_| u64::from(map.add_object(Seed::new(1), tree.clone()).unwrap()));
    assert!(ids[0] != ids[1] && ids.iter().all(|&id| id < 1 << 53));
}

#[test]
fn a_pack_redirects_old_ids_and_survives_a_loop() {
    let mut pack = ContentPack::builtin();
    pack.redirects = [("fir", "larch"), ("larch", "pine"), ("a", "b"), ("b", "a")]
        .map(|(old, new)| (old.into(), new.into()))
        .into();
    assert_eq!(["fir", "a"].map(|id| pack.prototype(id).map(|(id, _)| id)), [Some("pine"), None]);
}
