use highground::map::objects::{Decor, Joint, Road};
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::map::{Lattice, Rect, Seed, Water};
use highground::prelude::*;

use crate::text_maps::{flat, levels, pathing};

fn flood(map: &mut Map, vertices: Rect, height: f64) {
    map.update(&layers::WATER, vertices, |_, _| Water::At(height.into())).unwrap();
}

fn crosses(pathing: &Pathing, movement: Movement, from: [f32; 2], to: [f32; 2]) -> bool {
    pathing.find_path(&PathRequest::new(from, to).movement(movement)).status == PathStatus::Success
}

/// A river from north to south between x = 19 m and 29 m, over ground at 4 m.
fn river(depth: f64) -> Map {
    let mut map = flat(24, 24);
    flood(&mut map, Rect::new([10, 0], [15, 25]), 4.0 + depth);
    map
}

#[test]
fn each_movement_crosses_what_it_should() {
    use Movement::*;
    let (bank, far_bank, upstream, downstream) = ([5.5, 9.5], [40.5, 9.5], [24.5, 2.5], [24.5, 44.5]);
    let able =
        |map, from, to| [Ground, Amphibious, Naval, Air].map(|it| crosses(&pathing(&map), it, from, to));
    assert_eq!(able(river(3.0), bank, far_bank), [false, true, false, true]);
    assert_eq!(able(river(3.0), upstream, downstream), [false, true, true, true]);
    assert_eq!(able(river(0.5), upstream, downstream), [true, true, false, true]);

    let heights = |movement| {
        let path = pathing(&river(3.0)).find_path(&PathRequest::new(upstream, bank).movement(movement));
        path.waypoints.iter().map(|point| point.y).collect::<Vec<_>>()
    };
    assert_eq!([Naval, Amphibious, Air].map(heights), [[7.0, 7.0], [7.0, 4.0], [4.0, 4.0]]);
}

#[test]
fn ships_pass_over_a_wall_only_if_all_of_it_lies_deep() {
    let sails = |west: f64, east: f64| {
        let mut map = levels("0 0 0 1 1 1\n0 0 0 1 1 1\n0 0 0 1 1 1");
        flood(&mut map, Rect::new([0, 0], [3, 3]), west);
        flood(&mut map, Rect::new([3, 0], [6, 3]), east);
        [Movement::Naval, Movement::Amphibious].map(|it| crosses(&pathing(&map), it, [0.5, 1.5], [9.5, 1.5]))
    };
    assert_eq!(sails(4.0, 4.0), [true; 2]);
    assert_eq!(sails(2.5, 2.5), [false; 2], "the top is shallow");
    assert_eq!(sails(1.5, 3.5), [false; 2], "a waterfall");
}

#[test]
fn a_bridge_a_footprint_and_an_override_each_stop_ships() {
    let sails = |pathing: &Pathing| crosses(pathing, Movement::Naval, [24.5, 2.5], [24.5, 44.5]);
    let mut boomed = pathing(&river(1.0));
    assert!(sails(&boomed));
    boomed.add_footprint(
        Footprint::new(FootprintShape::Circle(7.0.into()), Effect::Unwalkable),
        [24.0, 24.0],
        0.0,
    );
    assert!(!sails(&boomed));

    let mut map = river(1.0);
    map.update(&layers::OVERRIDES, Rect::new([0, 20], [48, 21]), |_, old| old.with(Effect::Unwalkable))
        .unwrap();
    assert!(!sails(&pathing(&map)));

    let (mut map, pack) = (river(1.0), ContentPack::builtin());
    let (prototype, _) = pack.prototypes.iter().find(|(_, it)| it.deck.is_some()).unwrap();
    let mut decor = Decor::new(prototype.as_str());
    decor.scale[2] = 3.0.into();
    let mut bridge = Object::new(Point::new(24.0, 24.0), ObjectKind::Decor(decor));
    bridge.yaw = 90.0.into();
    let bridge = map.add_object(Seed::new(0), bridge).unwrap();
    let mut bridged = pathing(&map);
    let walks = |pathing: &Pathing| crosses(pathing, Movement::Ground, [2.5, 24.5], [46.5, 24.5]);
    assert_eq!((sails(&bridged), walks(&bridged)), (false, true));
    assert!(bridged.remove_object(bridge));
    assert_eq!((sails(&bridged), walks(&bridged)), (true, false));
}

#[test]
fn a_unit_takes_the_road_and_avoids_the_mud() {
    let mut pack = ContentPack::builtin();
    let tileset = &mut pack.tilesets[0];
    (tileset.road_travel_cost, tileset.shallow_travel_cost) = (Some(0.25.into()), Some(3.0.into()));
    tileset.layers[2].travel_cost = Some(9.0.into());
    let across = PathRequest::new([4.5, 20.5], [44.5, 20.5]);
    let measures = |pathing: &Pathing, movement| {
        let path = pathing.find_path(&across.clone().movement(movement));
        (path.grid_length, path.cost)
    };

    let ford = Pathing::new(&river(0.5), pack.clone());
    assert_eq!(
        [Movement::Ground, Movement::Amphibious].map(|it| measures(&ford, it)),
        [(40.0, 60.0), (40.0, 40.0)]
    );

    let mut map = flat(24, 24);
    let mut pathing = Pathing::new(&map, pack);
    assert_eq!(measures(&pathing, Movement::Ground), (40.0, 40.0));
    let mud = Rect::new([10, 8], [14, 13]).finer(Lattice::Texels(map.layout().weight_resolution).per_cell());
    map.update(&layers::WEIGHTS, mud, |_, old| old.with(2, 255)).unwrap();
    pathing.update(&map);
    let (length, cost) = measures(&pathing, Movement::Ground);
    assert!(length == cost && (44.0..45.0).contains(&length), "{length}, {cost}");

    let (mut road, mut end) = (Road::default(), Joint::default());
    end.offset = Point::new(48.0, 0.0);
    (road.joints, road.width) = (vec![Joint::default(), end], 3.0.into());
    (road.groundwork.levels, road.groundwork.layer) = (false, None);
    map.add_object(Seed::new(0), Object::new(Point::new(0.0, 10.0), ObjectKind::Road(road))).unwrap();
    pathing.update(&map);
    let (length, cost) = measures(&pathing, Movement::Ground);
    assert!(length > 50.0 && cost < 30.0, "{length}, {cost}");
    assert_eq!(measures(&pathing, Movement::Air), (40.0, 40.0));
}
