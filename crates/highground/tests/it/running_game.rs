use highground::map::objects::Tree;
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::map::{Rect, Seed};
use highground::nav::FootprintId;
use highground::prelude::*;

use crate::random::{Dice, for_seeds};
use crate::slow_paths::Oracle;
use crate::text_maps::{after, flat, pathing};

const UNITS: [(f32, Movement); 4] =
    [(0.0, Movement::Ground), (1.3, Movement::Ground), (0.8, Movement::Amphibious), (0.0, Movement::Naval)];

fn building(half_x: f64, half_z: f64) -> Footprint {
    Footprint::new(FootprintShape::Box([half_x.into(), half_z.into()]), Effect::Unwalkable)
}

/// One thing that a game or its editor does.
fn play(dice: &mut Dice, pathing: &mut Pathing, placed: &mut Vec<FootprintId>) {
    let mut map = pathing.map().clone();
    let objects: Vec<_> = map.objects().iter().map(|(id, _)| id).collect();
    match dice.below(8) {
        0..=2 => placed.push(pathing.add_footprint(
            dice.footprint(),
            dice.place(&map),
            dice.between(0.0, 360.0) as f32,
        )),
        3 if !placed.is_empty() => {
            assert!(pathing.remove_footprint(placed.swap_remove(dice.below(placed.len()))))
        }
        4 if !objects.is_empty() => {
            let id = dice.pick(&objects);
            _ = pathing.restore_object(id) || pathing.remove_object(id);
        }
        _ => {
            dice.change(&mut map);
            if dice.chance(0.05) {
                map.edit_rules(|rules| rules.cliff_margin = dice.between(0.0, 1.0).into()).unwrap();
            }
            pathing.update(&map);
        }
    }
}

fn assert_alike(dice: &mut Dice, one: &Pathing, other: &Pathing) {
    assert_eq!(one.lockstep_hash(), other.lockstep_hash());
    assert!(one.squares().sites().all(|square| one.flags(square) == other.flags(square)));
    for (radius, movement) in UNITS {
        // A field over the whole map shows every cell's room, cost and component.
        let flow = FlowRequest::new(dice.place(one.map())).radius(radius).movement(movement);
        assert!(one.flow_field(&flow) == other.flow_field(&flow));
        let everywhere = flow.within(f32::INFINITY);
        assert!(one.flow_field(&everywhere) == other.flow_field(&everywhere));
        for _ in 0..8 {
            let request = PathRequest::new(dice.place(one.map()), dice.place(one.map()))
                .radius(radius)
                .movement(movement);
            assert_eq!(one.find_path(&request), other.find_path(&request));
        }
    }
}

fn rebuilt(pathing: &Pathing) -> Pathing {
    let mut rebuilt = Pathing::new(pathing.map(), pathing.pack().clone());
    rebuilt.restore_footprints(&pathing.save_footprints()).unwrap();
    rebuilt
}

#[test]
fn after_any_changes_all_is_as_if_built_anew() {
    for_seeds(60, |dice| {
        let (mut pathing, mut placed) = (Pathing::new(&dice.course(), dice.pack()), Vec::new());
        UNITS.into_iter().for_each(|(radius, movement)| pathing.prepare(radius, movement));
        for _ in 0..5 {
            let earlier = dice.chance(0.3).then(|| pathing.clone());
            (0..6).for_each(|_| play(dice, &mut pathing, &mut placed));
            earlier
                .iter()
                .chain([&pathing])
                .for_each(|pathing| assert_alike(dice, pathing, &rebuilt(pathing)));
        }
        let saved = pathing.save_footprints();
        (0..8).for_each(|_| play(dice, &mut pathing, &mut placed));
        pathing.restore_footprints(&saved).unwrap();
        assert_eq!(pathing.save_footprints(), saved);
        assert_alike(dice, &pathing, &rebuilt(&pathing));
    });
}

#[test]
fn a_removed_object_is_as_if_the_map_never_had_it() {
    for_seeds(60, |dice| {
        let (mut map, pack) = (dice.map(), dice.pack());
        let mut pathing = Pathing::new(&map, pack.clone());
        pathing.prepare(0.0, Movement::Ground);
        for (id, object) in map.clone().objects().iter().filter(|_| dice.chance(0.5)) {
            let is_road = matches!(object.kind, ObjectKind::Road(_));
            assert_eq!(
                [pathing.remove_object(id), pathing.is_removed(id), pathing.remove_object(id)],
                [!is_road, !is_road, false]
            );
            _ = is_road || map.remove_object(id);
        }
        let without = Pathing::new(&map, pack);
        assert!(pathing.squares().sites().all(|square| pathing.flags(square) == without.flags(square)));
    });
}

#[test]
fn a_path_holds_only_while_the_unit_fits_along_it() {
    let broken = std::cell::Cell::new(0);
    for_seeds(200, |dice| {
        let mut pathing = Pathing::new(&dice.course(), dice.pack());
        let oracle = Oracle::random(dice, &pathing);
        let path = pathing.find_path(&oracle.request(oracle.square(dice), oracle.square(dice)));
        (0..4).for_each(|_| _ = pathing.add_footprint(dice.footprint(), dice.place(pathing.map()), 0.0));
        let now = Oracle::new(&pathing, oracle.radius, oracle.movement);
        let places = crate::slow_paths::along(&path, now.side as f32 / 9.0);
        let room =
            places.iter().map(|at| now.room_at(at.as_dvec2() / now.side, now.radius + 2.0)).reduce(f64::min);
        let Some(room) = room else { return };
        if pathing.path_holds(&path, 0) {
            assert!(room > 0.0 && room > now.radius - 0.005);
        } else {
            assert!(room < now.radius + 1.5);
            broken.update(|count| count + 1);
        }
    });
    assert!(broken.get() > 10);
}

#[test]
fn a_building_across_the_way_is_walked_around_until_it_is_gone() {
    let mut map = flat(32, 32);
    map.update(&layers::OVERRIDES, Rect::new([20, 20], [44, 44]), |_, old| old.with(Effect::Walkable))
        .unwrap();
    let (mut pathing, across) = (pathing(&map), PathRequest::new([4.5, 32.5], [60.5, 32.5]).radius(0.5));
    let straight = pathing.find_path(&across);
    let hall = pathing.add_footprint(building(4.0, 4.0), [32.0, 32.0], 0.0);
    let around = pathing.find_path(&across);
    assert!(
        !pathing.path_holds(&straight, 1)
            && !pathing.is_buildable([32.0, 32.0])
            && around.length > straight.length
    );

    let behind = pathing.add_footprint(building(1.0, 9.0), [10.0, 32.0], 0.0);
    assert_eq!([1, 2].map(|next| pathing.path_holds(&around, next)), [false, true]);
    let beside =
        pathing.find_path(&PathRequest::new([60.5, 32.5], [32.0, 32.0]).radius(0.5).within_footprint(
            1.5,
            building(4.0, 4.0).shape,
            0.0,
        ));
    assert_eq!((beside.status, beside.grid_length), (PathStatus::Success, 23.0));

    assert_eq!([hall, behind, hall].map(|id| pathing.remove_footprint(id)), [true, true, false]);
    assert_eq!(pathing.find_path(&across), straight);
    assert!(!self::pathing(&flat(8, 8)).path_holds(&straight, 0));
}

#[test]
fn a_footprint_at_no_place_or_of_any_size_does_no_harm() {
    let mut pathing = pathing(&flat(40, 40));
    pathing.prepare(1.0, Movement::Ground);
    for at in [f32::NAN, f32::INFINITY, -1e30, -500.0] {
        pathing.add_footprint(building(3.0, 3.0), [at, 8.0], at);
    }
    assert!(
        pathing
            .squares()
            .sites::<Texel>()
            .all(|at| pathing.is_walkable([at.x as f32 + 0.5, at.z as f32 + 0.5]))
    );
    let all = pathing.add_footprint(building(1e12, 1e12), [8.0, 8.0], 30.0);
    assert!(!pathing.has_room([70.0, 70.0], 1.0, Movement::Ground));
    assert!(pathing.remove_footprint(all) && pathing.has_room([70.0, 70.0], 1.0, Movement::Ground));
}

/// A footprint that is gone, a turned box, a circle and a felled tree.
fn small_game() -> Pathing {
    let mut map = flat(16, 16);
    let tree = ObjectId::try_from(7).unwrap();
    map.set_object(tree, Object::new(Point::new(5.0, 5.0), ObjectKind::Tree(Tree::new("oak")))).unwrap();
    let mut pathing = pathing(&map);
    let gone = pathing.add_footprint(building(1.0, 1.0), [1.0, 1.0], 0.0);
    pathing.add_footprint(building(2.0, 1.0), [16.0, 8.0], 90.0);
    pathing.add_footprint(
        Footprint::new(FootprintShape::Circle(3.0.into()), Effect::Unbuildable),
        [4.0, 24.0],
        0.0,
    );
    assert!(pathing.remove_footprint(gone) && pathing.remove_object(tree));
    pathing
}

#[test]
fn footprints_saved_in_version_1_are_restored() {
    let bytes = include_bytes!("../fixtures/footprints-1.bin");
    let game = small_game();
    let mut restored = pathing(game.map());
    restored.restore_footprints(bytes).unwrap();
    assert_eq!(restored.save_footprints(), bytes);
    assert!(restored.removed_objects().map(u64::from).eq([7]));
    assert_alike(&mut Dice::new(1), &restored, &game);
    assert!(restored.is_walkable([5.0, 5.0]) && !restored.is_walkable([16.5, 9.5]));
}

#[test]
fn damaged_footprints_are_refused_and_change_nothing() {
    let (mut game, saved) = (small_game(), small_game().save_footprints());
    let mut refusal = |bytes: &[u8]| game.restore_footprints(bytes).unwrap_err().to_string();
    assert_eq!(refusal(b"RTSMAP"), "the bytes are not footprint data: they do not start with HGFP");
    assert_eq!(
        refusal(b"HGFP\x02\0"),
        "the footprint data is in version 2, but this release reads only up to 1"
    );
    assert_eq!(refusal(&saved[..40]), "the footprint data is damaged or cut short");
    for at in 0..saved.len() {
        let mut flipped = saved.clone();
        flipped[at] ^= 4;
        assert!(!refusal(&flipped).is_empty() && !refusal(&saved[..at]).is_empty());
    }
    assert_eq!(game.save_footprints(), saved);
}

#[test]
fn the_hash_follows_what_bears_on_play_and_not_the_look() {
    let game = small_game();
    let with_pack = |change: fn(&mut ContentPack)| {
        let mut pack = ContentPack::builtin();
        change(&mut pack);
        let mut other = Pathing::new(game.map(), pack);
        other.restore_footprints(&game.save_footprints()).unwrap();
        other.lockstep_hash()
    };
    let with_game = |change: fn(&mut Pathing)| {
        let mut other = game.clone();
        change(&mut other);
        other.lockstep_hash()
    };
    assert_eq!(with_pack(|pack| pack.tilesets[0].layers[0].color = [1; 3]), game.lockstep_hash());
    let hashes = std::collections::BTreeSet::from([
        game.lockstep_hash(),
        with_pack(|pack| pack.tilesets[0].layers[3].travel_cost = Some(2.0.into())),
        with_pack(|pack| pack.tilesets[0].shallow_depth = 0.1.into()),
        with_pack(|pack| pack.prototypes.get_mut("oak").unwrap().footprint = None),
        with_pack(|pack| pack.prototypes.get_mut("oak").unwrap().blocks_sight = false),
        with_game(|game| _ = game.add_footprint(building(1.0, 1.0), [9.0, 9.0], 0.0)),
        with_game(|game| _ = game.restore_object(ObjectId::try_from(7).unwrap())),
        with_game(|game| _ = game.update(&after(game.map(), r#"{"tool":"cliff.raise","at":[9,9]}"#))),
    ]);
    assert_eq!(hashes.len(), 8);
}

/// Machines in lockstep must agree on every bit. If this changes, so do the replays of every game.
#[test]
fn a_whole_game_gives_the_same_bits_on_every_platform() {
    let (dice, mut hash) = (&mut Dice::new(5), Seed::new(0));
    let with_floats =
        |hash: Seed, floats: &[f32]| floats.iter().fold(hash, |hash, it| hash.with(it.to_bits()));
    for _ in 0..8 {
        let (mut pathing, mut placed) = (Pathing::new(&dice.course(), dice.pack()), Vec::new());
        let mut fog = Fog::new(&pathing);
        for (radius, movement) in UNITS.into_iter().cycle().take(40) {
            play(dice, &mut pathing, &mut placed);
            let [from, to] = [0; 2].map(|_| dice.place(pathing.map()));
            let path = pathing.find_path(&PathRequest::new(from, to).radius(radius).movement(movement));
            hash = with_floats(hash, &[path.length, path.grid_length, path.cost]);
            hash = path.waypoints.iter().fold(hash, |hash, point| with_floats(hash, &point.to_array()));
            let field = pathing.flow_field(&FlowRequest::new(to).radius(radius).within(2.0));
            hash = with_floats(hash, &field.direction(from).unwrap_or_default().to_array());
            fog.add_viewer(Viewer::new(Team::new(0).unwrap(), from, 9.0));
            fog.update(&pathing);
        }
        hash = hash.with(pathing.lockstep_hash() as i64).with(fog.lockstep_hash() as i64);
    }
    assert_eq!(hash.bits(), 12162010533040782267);
}
