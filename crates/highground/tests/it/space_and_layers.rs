//! The rules of `docs/map.md` that no other test pins: measures, ties, scales and ids.

use std::hint::black_box;

use highground::glam::{DVec2, Vec3};
use highground::map::objects::{Decor, Tree};
use highground::map::pack::{Effect, FootprintShape};
use highground::map::{Angle, Lattice, Rect, Seed, Site, Water};
use highground::mesh::minimap;
use highground::nav::Flags;
use highground::prelude::*;

use crate::random::{for_seeds, rich_pack};
use crate::text_maps::{flat, levels, pathing};

fn tree(prototype: &str, scale: f64, at: [f64; 2]) -> Object {
    let mut tree = Tree::new(prototype);
    tree.scale = scale.into();
    Object::new(at, ObjectKind::Tree(tree))
}

fn with_object(object: Object) -> Map {
    let mut map = flat(12, 12);
    map.add_object(Seed::new(0), object).unwrap();
    map
}

#[test]
fn a_new_map_has_the_usual_measures() {
    let layout = Layout::default();
    assert_eq!((layout.width, layout.height, layout.extent()), (128, 128, Point::new(256.0, 256.0)));
    assert_eq!([layout.weight_resolution, layout.detail_resolution, layout.pathing_resolution], [4, 2, 2]);
    assert_eq!((layout.top_level, layout.base_level), (Level(15), Level(2)));
    assert_eq!(Map::new(layout).unwrap().surface().height([9.0, 9.0]), Some(4.0));
}

#[test]
fn x_is_east_z_is_south_and_a_yaw_turns_from_the_one_to_the_other() {
    let layout = Layout::new(5, 3);
    assert_eq!(layout.sites(Lattice::Vertices), Rect::new([0, 0], [6, 4]));
    assert_eq!(layout.position(Lattice::Vertices, Vertex::new(5, 2)), DVec2::new(10.0, 4.0));
    assert_eq!(layout.position(Lattice::Texels(4), Texel::new(5, 2)), DVec2::new(2.75, 1.25));
    assert_eq!([0, 90].map(|yaw| Angle::whole(yaw).turn(DVec2::Y)), [DVec2::Y, DVec2::X]);

    let mut object = tree("oak", 1.0, [3.0, 3.0]);
    object.yaw = Angle::whole(90);
    assert!(pathing(&flat(5, 3)).placement(&object).transform_vector3(Vec3::Z).abs_diff_eq(Vec3::X, 1e-6));
}

#[test]
fn levels_go_up_to_the_map_s_top_level() {
    let (mut layout, vertex) = (Layout::new(2, 2), Vertex::new(0, 0));
    assert!(Map::new(layout).unwrap().set(&layers::LEVEL, vertex, Level(16)).is_err());
    layout.top_level = Level(255);
    let mut map = Map::new(layout).unwrap();
    map.set(&layers::LEVEL, vertex, Level(255)).unwrap();
    assert_eq!(map.surface().height([0.0, 0.0]), Some(510.0));
}

#[test]
fn a_wall_has_the_greatest_type_among_its_highest_corners() {
    let mut map = levels("3 3 3\n2 2 2\n2 2 2");
    for ([x, z], cliff_type) in [([0, 0], 2), ([1, 0], 1), ([1, 1], 3)] {
        map.set(&layers::CLIFF_TYPE, Vertex { x, z }, cliff_type).unwrap();
    }
    assert_eq!([0, 1].map(|x| map.surface().cell(Cell { x, z: 0 }).unwrap().cliff_type), [2, 1]);
    assert!(map.set(&layers::CLIFF_TYPE, Vertex::new(0, 0), 4).is_err());
}

#[test]
fn dry_corners_take_the_highest_water_of_their_cell() {
    let mut map = flat(2, 2);
    map.set(&layers::WATER, Vertex::new(0, 0), Water::At(5.0.into())).unwrap();
    map.set(&layers::WATER, Vertex::new(0, 1), Water::At(6.0.into())).unwrap();
    // The one corner at 5 m has three eighths of the weight here.
    assert_eq!(map.surface().water([0.5, 1.0]).map(|wet| (wet.height, wet.depth)), Some((5.625, 1.625)));
}

#[test]
fn an_object_keeps_its_lift_above_ground_that_is_sculpted_later() {
    let mut object = tree("oak", 1.0, [6.0, 6.0]);
    object.lift = 0.5.into();
    let mut map = with_object(object.clone());
    assert_eq!(pathing(&map).placement(&object).translation.y, 4.5);
    map.set(&layers::HEIGHT, Vertex::new(3, 3), 3.0.into()).unwrap();
    assert_eq!(pathing(&map).placement(&object).translation.y, 7.5);
}

#[test]
fn an_id_follows_from_the_seed_the_prototype_and_the_place_and_from_no_counter() {
    let id = |mut map: Map, seed, object| map.add_object(Seed::new(seed), object).unwrap();
    let oak = tree("oak", 1.0, [3.0, 3.0]);
    let first = id(flat(12, 12), 1, oak.clone());
    assert_eq!(id(with_object(tree("pine", 1.0, [9.0, 9.0])), 1, oak.clone()), first);
    for (seed, object) in [(2, oak), (1, tree("pine", 1.0, [3.0, 3.0])), (1, tree("oak", 1.0, [3.0, 4.0]))] {
        assert_ne!(id(flat(12, 12), seed, object), first);
    }
}

#[test]
fn a_map_plays_the_same_with_a_pack_that_was_renamed() {
    let mut pack = ContentPack::builtin();
    let mut oak = pack.prototypes.remove("oak").unwrap();
    (pack.id, oak.name) = ("wald".into(), "Eiche".into());
    pack.prototypes.insert("a-tree".into(), oak);
    pack.redirects.insert("oak".into(), "a-tree".into());
    let map = with_object(tree("oak", 3.2, [10.5, 10.5]));
    let (before, after) = (pathing(&map), Pathing::new(&map, pack));
    assert!(before.squares().sites().all(|square| before.flags(square) == after.flags(square)));
}

#[test]
fn footprints_scale_and_turn_with_their_objects() {
    let blocks = |object: &Object, places: [[f32; 2]; 2]| {
        let pathing = Pathing::new(&with_object(object.clone()), rich_pack());
        places.map(|[x, z]| !pathing.is_walkable([10.5 + x, 10.5 + z]))
    };
    assert_eq!(blocks(&tree("oak", 3.2, [10.5, 10.5]), [[3.0, 0.0], [4.0, 0.0]]), [true, false]);
    assert_eq!(blocks(&tree("baobab", 3.2, [10.5, 10.5]), [[2.0, 0.0], [3.0, 0.0]]), [true, false]);

    let mut decor = Decor::new("wall");
    decor.scale = [2.0, 1.0, 3.0].map(Fixed::from);
    let mut wall = Object::new([10.5, 10.5], ObjectKind::Decor(decor));
    wall.yaw = Angle::whole(90);
    assert_eq!(blocks(&wall, [[2.0, 5.0], [3.0, 0.0]]), [true, false]);
    assert_eq!(blocks(&wall, [[-2.0, -5.0], [0.0, 7.0]]), [true, false]);
}

#[test]
fn hills_on_a_valid_ramp_can_make_it_steep() {
    let mut map = levels(&["2r 3r 3"; 3].join("\n"));
    assert_eq!(pathing(&map).flags_at([0.5, 0.5]), Flags::WALKABLE | Flags::FLYABLE);
    map.update(&layers::HEIGHT, Rect::new([1, 0], [2, 3]), |_, _| 2.0.into()).unwrap();
    assert_eq!(pathing(&map).flags_at([0.5, 0.5]), Flags::STEEP | Flags::FLYABLE);
}

#[test]
fn overrides_force_each_flag_and_only_they_open_a_wall() {
    let forced = |effect, squares: Rect| {
        let mut map = levels(&["2 2 3 3"; 3].join("\n"));
        map.update(&layers::OVERRIDES, squares, |_, old| old.with(effect)).unwrap();
        pathing(&map)
    };
    let (all, open) = (Rect::new([0, 0], [6, 4]), Flags::WALKABLE | Flags::BUILDABLE | Flags::FLYABLE);
    assert_eq!(
        [Effect::Unwalkable, Effect::Unbuildable, Effect::Unflyable, Effect::BlocksSight]
            .map(|effect| forced(effect, all).flags_at([0.5, 0.5])),
        [Flags::FLYABLE, Flags::WALKABLE | Flags::FLYABLE, Flags::WALKABLE | Flags::BUILDABLE, open]
    );
    assert!(forced(Effect::Buildable, all).is_buildable([2.5, 0.5]));
    let climbs = |effect| forced(effect, Rect::new([0, 1], [6, 2])).are_connected([0.5, 0.5], [5.5, 0.5]);
    assert_eq!([Effect::Walkable, Effect::Flyable].map(climbs), [true, false]);
}

#[test]
fn a_custom_layer_merges_by_value_and_a_custom_section_whole() {
    let (creep, cells) = (layers::custom_on_cells("creep", 0u8), [Cell::new(1, 1), Cell::new(2, 1)]);
    let mut base = flat(8, 8);
    base.set_custom_section(*b"XGAM", Some(b"ab")).unwrap();
    let [mut ours, theirs] = [(cells[0], b"Ab"), (cells[1], b"aB")].map(|(cell, bytes)| {
        let mut map = base.clone();
        map.set(&creep, cell, 7).unwrap();
        map.set_custom_section(*b"XGAM", Some(bytes)).unwrap();
        map
    });
    let conflicts = Patch::between(&base, &theirs).merge_into(&mut ours).unwrap();
    assert_eq!(cells.map(|cell| ours.get(&creep, cell)), [Some(7); 2]);
    assert_eq!((ours.custom_section(*b"XGAM"), conflicts.differences().len()), (Some(&b"Ab"[..]), 1));
}

#[test]
fn the_minimap_leaves_out_the_scenery() {
    let mut map = flat(32, 32);
    map.update(&layers::HOLE, Rect::new([0, 0], [32, 8]), |_, _| true).unwrap();
    map.edit_info(|info| info.playable = Some(Rect::new([0, 16], [32, 32]))).unwrap();
    let picture = minimap(&map, &ContentPack::builtin(), 64);
    assert_eq!((picture.width, picture.height), (64, 32));
    assert!(picture.pixels.iter().all(|pixel| pixel[3] == 255));
}

#[test]
fn no_query_allocates_once_its_tiles_have_been_read() {
    for_seeds(20, |dice| {
        let (map, pack) = (Map::from_bytes(&dice.map().to_bytes()).unwrap(), rich_pack());
        let (pathing, places) = (Pathing::new(&map, pack.clone()), [0; 20].map(|_| dice.place(&map)));
        let (surface, objects) = (map.surface(), map.objects());
        let world = surface.in_world(Vec3::new(1.0, 5.0, 2.0), 10.0);
        let ask = || {
            for at in places {
                let (above, down) = (Vec3::new(at.x, 30.0, at.y), Vec3::new(0.3, -1.0, 0.2));
                black_box((surface.height(at), surface.normal(at), surface.slope(at), surface.level(at)));
                black_box((surface.water(at), surface.dominant_layer(at), surface.surface_kind(&pack, at)));
                black_box((surface.raycast(above, down, 99.0), world.raycast(above, down, 99.0)));
                black_box((world.height(at), world.normal(at), world.water(at)));
                black_box((pathing.flags_at(at), pathing.is_walkable(at), pathing.is_buildable(at)));
                black_box(pathing.fits(FootprintShape::Box([2.0.into(); 2]), at, 30.0));
                black_box((objects.regions_at(at).count(), objects.in_area(at - 9.0, at + 9.0).count()));
                black_box(objects.nearest_tree(at, 50.0));
            }
        };
        ask();
        assert_eq!(allocation_counter::measure(ask).count_total, 0);
    });
}
