//! The demo maps are playable and fair, and have what their descriptions promise.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use highground::Demo;
use highground::map::objects::RegionShape;
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::nav::Flags;
use highground::prelude::*;

use crate::text_maps::pathing;

/// The radius of the built-in pack's largest unit.
const LARGE: f32 = 1.25;

fn made(demo: Demo) -> &'static Pathing {
    static MADE: LazyLock<Vec<Pathing>> =
        LazyLock::new(|| Demo::ALL.iter().map(|demo| pathing(&demo.map())).collect());
    &MADE[Demo::ALL.iter().position(|&each| each == demo).unwrap()]
}

fn place(object: &Object) -> [f32; 2] {
    [object.position.x.to_f32(), object.position.z.to_f32()]
}

fn markers(map: &Map, kind: &str) -> Vec<[f32; 2]> {
    let objects = map.objects().iter().map(|(_, object)| object);
    objects.filter(|it| matches!(&it.kind, ObjectKind::Marker(it) if it.kind == kind)).map(place).collect()
}

fn count_near(map: &Map, at: [f32; 2], metres: i32, prototypes: &[&str]) -> usize {
    let near = map
        .objects()
        .within(Fixed::whole(metres), at.map(f64::from))
        .filter_map(|(_, object)| object.prototype());
    near.filter(|id| prototypes.contains(id)).count()
}

fn level(map: &Map, at: [f32; 2]) -> u8 {
    map.surface().level(at).unwrap().0
}

/// The length of a large unit's way, if it has one.
fn walk(pathing: &Pathing, from: [f32; 2], to: [f32; 2]) -> Option<f32> {
    let path = pathing.find_path(&PathRequest::new(from, to).radius(LARGE));
    (path.status == PathStatus::Success).then_some(path.length)
}

fn with_shut(pathing: &Pathing, places: &[[f32; 2]]) -> Pathing {
    let (mut shut, plug) = (pathing.clone(), FootprintShape::Circle(Fixed::whole(18)));
    places.iter().for_each(|&at| _ = shut.add_footprint(Footprint::new(plug, Effect::Unwalkable), at, 0.0));
    shut
}

#[test]
fn each_has_its_name_size_players_and_symmetry() {
    let described = Demo::ALL.iter().map(|&demo| {
        let (map, info) = (made(demo).map(), made(demo).map().info());
        assert_eq!((info.name.as_str(), map.objects().starts().count()), (demo.title(), info.players.into()));
        (demo.file_stem(), [map.layout().width, map.layout().height], info.players, info.symmetry.name())
    });
    let expected = [
        ("two-rivers", [128, 128], 2, "rotate2"),
        ("four-kingdoms", [192, 192], 4, "rotate4"),
        ("sandbox", [96, 96], 2, "none"),
    ];
    assert_eq!(described.collect::<Vec<_>>(), expected);
}

#[test]
fn the_checks_find_nothing_and_nothing_is_waved_through() {
    for &demo in Demo::ALL {
        let findings = Checks::default().run(made(demo));
        let findings: Vec<_> = findings.iter().map(|finding| (&finding.message, finding.at)).collect();
        assert_eq!(findings, [], "{demo:?}");
        assert_eq!(made(demo).map().info().accepted_findings, [], "{demo:?}");
    }
}

#[test]
fn starts_stand_on_high_bases_and_large_units_reach_every_base_and_tower() {
    for &demo in Demo::ALL {
        let map = made(demo).map();
        let (bases, towers) = (markers(map, "base"), markers(map, "watchtower"));
        assert!(bases.len() > map.info().players.into() && !towers.is_empty(), "{demo:?}");
        for start in map.objects().starts().map(|(.., start)| place(start)) {
            assert!(bases.contains(&start) && level(map, start) > map.layout().base_level.0, "{demo:?}");
            for &goal in bases.iter().chain(&towers) {
                assert!(walk(made(demo), start, goal).is_some(), "{demo:?}: {start:?} to {goal:?}");
            }
        }
    }
}

#[test]
fn the_ladder_maps_are_fair_and_each_main_has_one_ramp_to_its_natural() {
    for demo in [Demo::TwoRivers, Demo::FourKingdoms] {
        let analysis = Analysis::of(made(demo));
        assert_eq!(analysis.fairness, 1.0, "{demo:?}: {:?}", analysis.differences);
        for player in &analysis.players {
            let widths: Vec<_> = player.entrances.iter().map(|entrance| entrance.width).collect();
            assert!(player.main_is_enclosed && matches!(widths[..], [5.0..=7.0]), "{demo:?}: {widths:?}");
            assert!(analysis.bases[player.natural.unwrap()].name.starts_with("Natural"), "{demo:?}");
        }
    }
}

#[test]
fn each_of_the_two_rivers_is_crossed_at_two_fords_and_a_bridge_and_nowhere_else() {
    let rivers = made(Demo::TwoRivers);
    let crossings = [[54.0, 157.0], [142.0, 66.0], [94.0, 88.0]];
    let opposite = crossings.map(|at| at.map(|metres| 256.0 - metres));
    for crossings in [crossings, opposite] {
        for &ford in &crossings[..2] {
            assert!(rivers.flags_at(ford).has(Flags::SHALLOW) && rivers.is_walkable(ford), "{ford:?}");
        }
        assert_eq!(count_near(rivers.map(), crossings[2], 2, &["stone-bridge"]), 1);
        let rush = |shut: &[[f32; 2]]| walk(&with_shut(rivers, shut), [36.0, 34.0], [220.0, 222.0]);
        for open in 0..3 {
            assert!(rush(&[crossings[(open + 1) % 3], crossings[(open + 2) % 3]]).is_some(), "{open}");
        }
        assert_eq!(rush(&crossings), None);
    }
}

#[test]
fn two_rivers_has_a_deep_lake_and_wooded_plateaus_with_ruins_and_camps() {
    let (rivers, map) = (made(Demo::TwoRivers), made(Demo::TwoRivers).map());
    for at in [[118.0, 128.0], [138.0, 128.0], [128.0, 118.0], [128.0, 138.0]] {
        assert!(rivers.flags_at(at).has(Flags::DEEP) && map.surface().water(at).unwrap().depth > 2.0);
    }
    for [ruin, camp] in [[[194.0, 58.0], [193.0, 26.0]], [[62.0, 198.0], [63.0, 230.0]]] {
        assert_eq!([level(map, ruin), level(map, camp)], [4, 3]);
        assert!(count_near(map, ruin, 12, &["ruined-wall", "pillar", "arch"]) >= 6);
        assert!(count_near(map, camp, 10, &["tent", "campfire"]) >= 3);
        assert!(count_near(map, camp, 24, &["pine", "birch"]) >= 30);
    }
}

#[test]
fn four_kingdoms_has_lowlands_all_around_a_temple_in_the_blight() {
    let (kingdoms, map) = (made(Demo::FourKingdoms), made(Demo::FourKingdoms).map());
    let (temple, tileset) = ([192.0, 192.0], kingdoms.pack().tileset_of(map));
    assert_eq!([[44.0, 44.0], [128.0, 38.0], [192.0, 97.0], temple].map(|at| level(map, at)), [5, 4, 2, 4]);
    assert_eq!(tileset.layers[map.surface().dominant_layer([210.0, 160.0]).unwrap()].name, "blight");
    assert!(count_near(map, temple, 20, &["pillar", "arch", "obelisk"]) >= 20);
    assert!(walk(kingdoms, [44.0, 44.0], [192.0, 185.0]).is_some());

    // With the northern lowland shut, its two neighbours still meet, by a longer way.
    let rush = |pathing: &Pathing| walk(pathing, [44.0, 44.0], [340.0, 44.0]).unwrap();
    let across = [10.0, 40.0, 70.0, 100.0].map(|z| [192.0, z]);
    assert!(rush(&with_shut(kingdoms, &across)) > rush(kingdoms));
}

#[test]
fn breaking_the_destructibles_opens_a_shorter_way_from_the_natural() {
    let ways =
        [(Demo::TwoRivers, [42.0, 110.0], [42.0, 132.0]), (Demo::FourKingdoms, [98.0, 84.0], [84.0, 102.0])];
    for (demo, from, to) in ways {
        let mut broken = made(demo).clone();
        for (id, object) in made(demo).map().objects().iter() {
            if matches!(&object.kind, ObjectKind::Decor(decor) if decor.destructible) {
                broken.remove_object(id);
            }
        }
        let length = |pathing: &Pathing| pathing.find_path(&PathRequest::new(from, to)).length;
        assert!(length(made(demo)) > 2.0 * length(&broken), "{demo:?}");
    }
}

#[test]
fn the_sandbox_has_a_bit_of_everything_and_room_to_work() {
    let (sandbox, map) = (made(Demo::Sandbox), made(Demo::Sandbox).map());
    let everywhere = || (0..192 * 192).map(|index| [index % 192, index / 192].map(|it| it as f32 + 0.5));
    let surface = map.surface();
    let layers: BTreeSet<_> = everywhere().filter_map(|at| surface.dominant_layer(at)).collect();
    assert_eq!(layers.len(), sandbox.pack().tileset_of(map).layers.len());
    let levels: BTreeSet<_> = everywhere().filter_map(|at| surface.level(at)).collect();
    assert_eq!(levels.len(), 4);
    assert!(everywhere().any(|at| surface.level(at) == Some(Level(2)) && surface.height(at) > Some(9.0)));
    assert_eq!(surface.height([151.0, 25.0]), None, "a hole");
    assert!(sandbox.flags_at([142.0, 71.0]).has(Flags::DEEP));
    assert!(walk(sandbox, [108.0, 32.0], [134.0, 32.0]).unwrap() < 27.0, "a bridge");
    assert!(walk(sandbox, [168.0, 100.0], [173.0, 76.0]).unwrap() < 26.0, "a ford");

    for kind in sandbox.pack().marker_kinds.keys() {
        assert!(!markers(map, kind).is_empty(), "{kind}");
    }
    let kinds = || map.objects().iter().map(|(_, object)| &object.kind);
    let shapes =
        kinds().filter_map(|kind| if let ObjectKind::Region(it) = kind { Some(it.shape) } else { None });
    let shapes: Vec<RegionShape> = shapes.collect();
    assert!(shapes.iter().any(|shape| matches!(shape, RegionShape::Rectangle { .. })));
    assert!(shapes.iter().any(|shape| matches!(shape, RegionShape::Box { .. })));
    assert!(shapes.iter().any(|shape| matches!(shape, RegionShape::Sphere { .. })));
    assert!(kinds().any(|kind| matches!(kind, ObjectKind::Road(_))));
    assert!(sandbox.fits(FootprintShape::Box([Fixed::whole(30); 2]), [84.0, 116.0], 0.0));
}

#[test]
fn the_minimap_shows_bridges_and_resources() {
    let (map, pack) = (Demo::TwoRivers.map(), ContentPack::builtin());
    let (picture, corner) =
        (highground::mesh::minimap(&map, &pack, 2 * map.playable().size()[0] as u32), map.playable().min);
    let color_of = |is_wanted: &dyn Fn(&Object) -> bool| {
        let (_, object) = map.objects().iter().find(|(_, object)| is_wanted(object)).unwrap();
        let [x, z] = [0, 1].map(|axis| object.position.to_vec2()[axis] as usize - 2 * corner[axis] as usize);
        picture.pixels[z * picture.width as usize + x]
    };
    assert_eq!(
        color_of(&|object| object.prototype().is_some_and(|id| id.ends_with("bridge"))),
        [168, 150, 122, 255]
    );
    assert_eq!(
        color_of(&|object| matches!(&object.kind, ObjectKind::Marker(it) if it.kind == "resource")),
        [255, 214, 64, 255]
    );
}
