use highground::glam::{Vec2, Vec3, Vec3Swizzles};
use highground::map::objects::{Decor, Tree};
use highground::map::pack::{Deck, Effect, Prototype};
use highground::map::{Lattice, Rect, Water};
use highground::nav::Flags;
use highground::prelude::*;

use crate::random::{Dice, for_seeds};
use crate::text_maps::flat;

/// With a `bridge` of 16 m by 5 m, whose deck is 0.25 m high at its ends and arches by 1 m.
fn pack() -> ContentPack {
    let (mut pack, mut bridge, mut deck) = (ContentPack::builtin(), Prototype::default(), Deck::default());
    (deck.half_size, deck.height, deck.arch) = ([2.5.into(), 8.0.into()], 0.25.into(), 1.0.into());
    bridge.deck = Some(deck);
    pack.prototypes.insert("bridge".into(), bridge);
    pack
}

/// Banks 4 m high, and a dry gorge from north to south between x = 27 and x = 37.
fn gorge() -> Map {
    let mut map = flat(32, 32);
    map.update(&layers::LEVEL, GORGE, |_, _| Level(0)).unwrap();
    map
}

const GORGE: Rect = Rect::new([14, 0], [19, 33]);
const WEST: [f32; 2] = [10.0, 32.0];
const EAST: [f32; 2] = [54.0, 32.0];

fn bridged(map: Map) -> Map {
    let line =
        r#"{"tool":"decor.place","at":[32,32],"settings":{"prototypes":["bridge"],"yaw":90,"scale":[1,1]}}"#;
    let mut document = Document::with_pack(map, pack());
    Script::parse(line).unwrap().run(&mut document).unwrap();
    document.map().clone()
}

fn add(map: &mut Map, object: Object) {
    map.add_object(Dice::new(map.objects().len() as u64).seed(), object).unwrap();
}

fn any_bridge(dice: &mut Dice, layout: &Layout) -> Object {
    let mut decor = Decor::new("bridge");
    decor.scale = [0; 3].map(|_| dice.between(0.3, 2.0).into());
    let mut object = Object::new(dice.point(layout), ObjectKind::Decor(decor));
    let (yaw, lift) = (dice.between(0.0, 360.0), dice.between(-1.0, 3.0));
    (object.yaw, object.lift) = (dice.pick(&[0.0, 45.0, 90.0, yaw]).into(), dice.pick(&[0.0, lift]).into());
    object
}

#[test]
fn a_bridge_carries_a_path_over_a_gorge_deep_water_or_a_hole() {
    let (mut river, mut chasm) = (gorge(), flat(32, 32));
    river.update(&layers::WATER, GORGE, |_, _| Water::At(3.0.into())).unwrap();
    chasm.update(&layers::HOLE, GORGE, |_, _| true).unwrap();
    for map in [gorge(), river, chasm] {
        assert!(!Pathing::new(&map, pack()).are_connected(WEST, EAST));
        let pathing = Pathing::new(&bridged(map), pack());
        assert_eq!(pathing.flags_at([32.5, 32.5]), Flags::WALKABLE | Flags::FLYABLE);
        assert_eq!(pathing.walking_height([32.0, 32.0]), Some(5.25));
        assert_eq!(pathing.walking_height(WEST), Some(4.0));
        let path = pathing.find_path(&PathRequest::new(WEST, EAST).radius(1.0));
        assert_eq!((path.status, path.length), (PathStatus::Success, 44.0));
        for &[from, to] in path.waypoints.array_windows() {
            let middle = from.midpoint(to);
            assert!((pathing.walking_height(middle.xz()).unwrap() - middle.y).abs() < 0.2, "{middle}");
        }
    }
}

#[test]
fn nothing_climbs_on_from_below_or_passes_beneath() {
    let mut ford = flat(32, 32);
    ford.update(&layers::HEIGHT, GORGE, |_, _| (-0.5).into()).unwrap();
    let path = Pathing::new(&bridged(ford), pack()).find_path(&PathRequest::new([32.0, 24.0], [32.0, 32.0]));
    assert!(path.status == PathStatus::Success && path.length > 16.0, "it goes round by an end: {path:?}");

    let (north, south) = ([32.0, 10.0], [32.0, 54.0]);
    assert!(Pathing::new(&gorge(), pack()).are_connected(north, south));
    let pathing = Pathing::new(&bridged(gorge()), pack());
    assert!(!pathing.are_connected(north, south) && !pathing.are_connected(north, [32.0, 32.0]));
}

#[test]
fn no_walk_on_level_ground_jumps_onto_a_deck() {
    for_seeds(60, |dice| {
        let mut map = flat(20, 20);
        for _ in 0..3 {
            let mut bridge = any_bridge(dice, map.layout());
            let ObjectKind::Decor(decor) = &mut bridge.kind else { unreachable!() };
            decor.scale[1..].fill(Fixed::ONE);
            add(&mut map, bridge);
        }
        let pathing = Pathing::new(&map, pack());
        for from in pathing.squares().sites().map(|at: Texel| Vec2::new(at.x as f32, at.z as f32) + 0.5) {
            for to in [from + Vec2::X, from + Vec2::Y] {
                if pathing.is_walkable(from) && pathing.is_walkable(to) {
                    let [here, there] = [from, to].map(|at| pathing.walking_height(at).unwrap());
                    // A step, and the climb of the arch over one pathing cell.
                    assert!((here - there).abs() <= 0.6 + 0.25, "{here} at {from}, {there} at {to}");
                }
            }
        }
    });
}

#[test]
fn trees_and_overrides_block_a_deck_and_a_bridge_can_ignore_pathing() {
    let mut map = bridged(gorge());
    add(&mut map, Object::new([30.5, 32.5], ObjectKind::Tree(Tree::new("oak"))));
    map.update(&layers::OVERRIDES, Rect::new([34, 32], [35, 33]), |_, old| old.with(Effect::Unwalkable))
        .unwrap();
    let pathing = Pathing::new(&map, pack());
    assert_eq!([30.5, 32.5, 34.5].map(|x| pathing.is_walkable([x, 32.5])), [false, true, false]);

    let (mut map, mut scenery) = (gorge(), bridged(gorge()).objects().iter().next().unwrap().1.clone());
    let ObjectKind::Decor(decor) = &mut scenery.kind else { unreachable!() };
    decor.ignores_pathing = true;
    add(&mut map, scenery.clone());
    let pathing = Pathing::new(&map, pack());
    assert!(!pathing.are_connected(WEST, EAST));
    assert_eq!(
        (pathing.walking_height([32.0, 32.0]), pathing.placement(&scenery).translation.y),
        (Some(0.0), 4.0)
    );
}

#[test]
fn the_model_of_a_bridge_meets_both_banks_and_lies_where_units_walk() {
    let mut map = bridged(gorge());
    map.update(&layers::HEIGHT, Rect::new([19, 0], [33, 33]), |_, _| 1.5.into()).unwrap();
    let pathing = Pathing::new(&map, pack());
    let placement = pathing.placement(map.objects().iter().next().unwrap().1);
    for (along, expected) in [(-8.0, [24.0, 4.0, 32.0]), (0.0, [32.0, 4.75, 32.0]), (8.0, [40.0, 5.5, 32.0])]
    {
        assert!(placement.transform_point3(Vec3::Z * along).abs_diff_eq(expected.into(), 1e-4));
    }
    assert!(pathing.are_connected(WEST, EAST) && pathing.deck_reach() >= 8.0.into());

    for_seeds(50, |dice| {
        let mut map = dice.ground();
        let bridge = any_bridge(dice, map.layout());
        add(&mut map, bridge.clone());
        let (pathing, along) = (Pathing::new(&map, pack()), dice.between(-0.99, 0.99) as f32);
        let on_deck = Vec3::new(dice.between(-2.4, 2.4) as f32, 1.25 - along * along, 8.0 * along);
        let at = pathing.placement(&bridge).transform_point3(on_deck);
        if let Some(ground) = map.surface().height(at.xz()) {
            assert!((pathing.walking_height(at.xz()).unwrap() - at.y.max(ground)).abs() < 0.01, "{at}");
        }
    });
}

#[test]
fn other_objects_stand_on_the_ground_and_lean() {
    let mut decor = Decor::new("rock");
    (decor.pitch, decor.scale) = (90.0.into(), [1.0, 2.0, 1.0].map(Fixed::from));
    let mut object = Object::new([10.0, 20.0], ObjectKind::Decor(decor));
    (object.yaw, object.lift) = (90.0.into(), 0.5.into());
    let mut pack = pack();
    pack.prototypes.retain(|_, prototype| prototype.deck.is_none());
    let pathing = Pathing::new(&gorge(), pack);
    assert!(
        pathing.placement(&object).transform_point3(Vec3::Y).abs_diff_eq(Vec3::new(12.0, 4.5, 20.0), 1e-4)
    );
    assert_eq!(pathing.deck_reach(), Fixed::ZERO);
}

#[test]
fn updated_pathing_equals_rebuilt_when_bridges_or_the_ground_near_them_change() {
    for_seeds(40, |dice| {
        let mut map = dice.ground();
        let mut pathing = Pathing::new(&map, pack());
        for round in 0..24 {
            let layout = *map.layout();
            match round % 6 {
                0 => add(&mut map, any_bridge(dice, &layout)),
                1 | 2 => {
                    // Just the ground at one end, which may be tiles away from the other.
                    let bridges = map.objects().iter().filter(|(_, it)| it.prototype() == Some("bridge"));
                    let Some((_, bridge)) = bridges.last() else { continue };
                    let end = pathing.placement(bridge).transform_point3(Vec3::Z * dice.pick(&[-8.0, 8.0]));
                    let vertices = layout.squares_touching(1, end.xz().into()).grown(1);
                    map.update(&layers::HEIGHT, vertices, |_, _| dice.between(-3.0, 3.0).into()).unwrap();
                }
                _ => dice.change(&mut map),
            }
            pathing.update(&map);
            let rebuilt = Pathing::new(&map, pack());
            for square in pathing.squares().sites::<Texel>() {
                assert_eq!(pathing.flags(square), rebuilt.flags(square), "{square:?} in round {round}");
            }
            for at in (0..50).map(|_| dice.place(&map)) {
                assert_eq!(pathing.walking_height(at), rebuilt.walking_height(at));
            }
        }
    });
}

#[test]
fn a_symmetric_map_with_bridges_has_symmetric_pathing() {
    type Image = fn([i32; 2]) -> [i32; 2];
    let images: [(&str, Image); 3] = [
        ("mirror-x", |[x, z]| [63 - x, z]),
        ("rotate2", |[x, z]| [63 - x, 63 - z]),
        ("rotate4", |[x, z]| [z, 63 - x]),
    ];
    for_seeds(30, |dice| {
        let (symmetry, image) = dice.pick(&images);
        let mut map = flat(32, 32);
        map.edit_info(|info| info.symmetry = serde_json::from_value(symmetry.into()).unwrap()).unwrap();
        let mut document = Document::with_pack(map, pack());
        for tool in ["cliff.raise", "height.raise", "decor.place"].repeat(3) {
            let at = [0; 2].map(|_| if dice.chance(0.2) { 32.0 } else { dice.between(0.0, 64.0) });
            let settings = if tool == "decor.place" { r#"{"prototypes":["bridge"]}"# } else { "{}" };
            let line =
                format!(r#"{{"tool":"{tool}","at":{at:?},"settings":{settings},"symmetry":"{symmetry}"}}"#);
            Script::parse(line).unwrap().run(&mut document).unwrap();
        }
        assert!(!document.map().objects().is_empty());
        let pathing = Pathing::new(document.map(), pack());
        for [x, z] in document.map().layout().sites(Lattice::Texels(2)).sites::<[i32; 2]>() {
            let [here, there] = [[x, z], image([x, z])].map(|at| at.map(|index| index as f32 + 0.5));
            assert_eq!(pathing.flags_at(here), pathing.flags_at(there), "{here:?}");
            assert_eq!(pathing.walking_height(here), pathing.walking_height(there), "{here:?}");
        }
    });
}
