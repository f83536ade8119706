//! Whole generated maps. `HIGHGROUND_SWEEP=1000` makes the sweep that long; with `--nocapture` it sums up.

use std::time::Instant;

use highground::edit::checks::Checks;
use highground::edit::generator::{Generator, Style};
use highground::edit::{EditError, Progress};
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::map::{Rect, Seed};
use highground::nav::analysis::Analysis;
use highground::prelude::*;

use crate::every_tool::assert_symmetric;
use crate::random::Dice;

pub fn try_on(layout: Layout, generator: &Generator) -> Result<Map, EditError> {
    let mut map = Map::new(layout)?;
    generator.run(&mut map, &ContentPack::builtin()).map(|()| map)
}

pub fn generated(side: u32, generator: &Generator) -> Map {
    try_on(Layout::new(side, side), generator).unwrap()
}

pub fn markers<'a>(map: &'a Map, kind: &'a str) -> impl Iterator<Item = Point> {
    let is_wanted = move |object: &&Object| matches!(&object.kind, ObjectKind::Marker(it) if it.kind == kind);
    map.objects().landmarks().map(|(_, object)| object).filter(is_wanted).map(|object| object.position)
}

/// Whether a copy that the grid follows exactly carries the first start onto each other.
fn are_starts_exact_twins(map: &Map) -> bool {
    let starts: Vec<_> = map.objects().starts().map(|(.., start)| start.position).collect();
    let twins = map.info().symmetry.twins(map.layout(), None);
    let exact = twins.iter().filter(|twin| twin.exact_part() == **twin);
    starts.iter().all(|&start| exact.clone().any(|twin| twin.point(starts[0]) == start))
}

/// All that is promised of every map. Returns its analysis.
fn assert_playable(map: &Map, pack: &ContentPack, players: u8, what: &str) -> Analysis {
    let pathing = Pathing::new(map, pack.clone());
    let findings = Checks::default().run(&pathing);
    assert!(findings.is_empty(), "{what}: {findings:#?}");
    let analysis = Analysis::of(&pathing);
    assert_eq!((analysis.players.len(), map.info().players), (players.into(), players), "{what}");
    let least = if are_starts_exact_twins(map) { 1.0 } else { 0.8 };
    assert!(analysis.fairness >= least, "{what}: {}", analysis.differences[0]);
    for player in &analysis.players {
        let resources = &analysis.bases[player.main].resources;
        assert!(!resources.is_empty() && player.main_is_enclosed, "{what}: {player:?}");
        let others = analysis.players.iter().filter(|other| other.player != player.player);
        assert!(others.into_iter().all(|other| other.main != player.main), "{what}");
    }
    let solid = map.objects().iter().filter(|(_, object)| pack.footprint_of(object).is_some());
    for (id, object) in solid {
        let mut near = map.objects().within(Fixed::ONE, object.position);
        assert!(near.all(|(other, _)| other == id), "{what}: something else stands at {}", object.position);
    }
    analysis
}

#[test]
fn a_sweep_of_seeds_styles_sizes_and_players_gives_only_playable_fair_maps() {
    let count = std::env::var("HIGHGROUND_SWEEP").map_or(42, |count| count.parse().unwrap());
    let (mut exact, mut loose, mut slowest) = (0, Vec::new(), (0.0, String::new()));
    for seed in 0..count {
        let mut dice = Dice::new(seed);
        let (style, players) = (Style::ALL[seed as usize % 6], 2 + (seed % 7) as u8);
        // Small maps are the hard ones, and quick.
        let mut side = || 64 + (dice.between(0.0, 1.0).powi(2) * 193.0) as u32;
        let [width, height] = [side(), side()];
        let layout = Layout::new(width, if seed % 5 == 0 { height } else { width });
        let what = format!("{style} for {players} on {}x{}, seed {seed}", layout.width, layout.height);
        let start = Instant::now();
        let map = try_on(layout, &Generator::new().style(style).players(players).seed(seed)).expect(&what);
        if start.elapsed().as_secs_f64() > slowest.0 {
            slowest = (start.elapsed().as_secs_f64(), what.clone());
        }
        assert_ne!(map.info().symmetry, Symmetry::None, "{what}");
        let fairness = assert_playable(&map, &ContentPack::builtin(), players, &what).fairness;
        if are_starts_exact_twins(&map) { exact += 1 } else { loose.push(fairness) }
    }
    loose.sort_by(f64::total_cmp);
    let [least, median] = [0, loose.len() / 2].map(|index| loose.get(index).copied().unwrap_or(1.0));
    println!(
        "{exact} with fairness 1 by symmetry; of the other {}, least {least:.3}, median {median:.3}",
        loose.len()
    );
    println!("slowest: {}, in {:.1} s", slowest.1, slowest.0);
}

#[test]
fn every_symmetry_seats_the_players_that_it_can_and_names_them_otherwise() {
    let suits = |symmetry| match symmetry {
        Symmetry::MirrorXz | Symmetry::Rotate2 => "2, 4, 6, 8",
        Symmetry::Rotate3 => "3, 6",
        Symmetry::Rotate4 => "4, 8",
        Symmetry::Rotate6 => "6",
        Symmetry::Rotate8 => "8",
        _ => "2, 3, 4, 5, 6, 7, 8",
    };
    for (index, &symmetry) in Symmetry::ALL.iter().enumerate() {
        for players in 2..=8 {
            let style = Style::ALL[(index + usize::from(players)) % 6];
            let side = 72 + u32::from(players) % 2;
            let made = try_on(
                Layout::new(side, side),
                &Generator::new().style(style).players(players).symmetry(symmetry),
            );
            if !suits(symmetry).contains(&players.to_string()) {
                let refusal = format!(
                    "{symmetry} cannot give {players} players equal shares; it suits {}",
                    suits(symmetry)
                );
                assert_eq!(made.unwrap_err().to_string(), refusal);
                continue;
            }
            let (map, what) = (made.unwrap(), format!("{symmetry} for {players}"));
            assert_eq!(map.info().symmetry, symmetry);
            assert_playable(&map, &ContentPack::builtin(), players, &what);
            if !matches!(symmetry, Symmetry::None | Symmetry::Rotate3) {
                assert_symmetric(&map, &Action::new(what));
            }
        }
    }
}

#[test]
fn mains_that_are_pressed_against_their_ramps_still_lie_apart() {
    let map = generated(65, &Generator::new().players(8).style(Style::Islands).seed(692));
    assert_playable(&map, &ContentPack::builtin(), 8, "crowded islands");
}

#[test]
fn ground_that_not_every_player_has_a_copy_of_is_scenery() {
    let map = try_on(Layout::new(150, 70), &Generator::new().players(8).style(Style::Open)).unwrap();
    assert_playable(&map, &ContentPack::builtin(), 8, "a long map");
    let (pathing, start) =
        (Pathing::new(&map, ContentPack::builtin()), map.objects().starts().next().unwrap().2.position);
    assert!((0..70).all(|row| !pathing.are_connected(start, [60.5, 2.0 * row as f32 + 0.5])));

    let mut bounded = Map::new(Layout::new(110, 100)).unwrap();
    bounded
        .edit_info(|info| {
            (info.playable, info.tileset) = (Some(Rect::new([20, 4], [106, 90])), "lost".into())
        })
        .unwrap();
    Generator::new().style(Style::Forest).run(&mut bounded, &ContentPack::builtin()).unwrap();
    let analysis = Analysis::of(&Pathing::new(&bounded, ContentPack::builtin()));
    assert_eq!((analysis.fairness, bounded.info().symmetry_center), (1.0, Some(Point::new(126.0, 94.0))));
}

#[test]
fn too_small_a_map_is_refused_with_the_smallest_size_that_works() {
    for players in 2..=8 {
        let generator = Generator::new().players(players);
        let refusal = try_on(Layout::new(16, 16), &generator).unwrap_err().to_string();
        let advice =
            format!("16x16 cells are too few for {players} players; the smallest size that would do is ");
        let side: u32 = refusal.strip_prefix(&advice).unwrap().split_once('x').unwrap().0.parse().unwrap();
        assert!(side <= 64 && try_on(Layout::new(side - 1, side - 1), &generator).is_err());
        for (seed, &style) in (0..).zip(Style::ALL) {
            let what = format!("{style} for {players} on {side}");
            let map =
                try_on(Layout::new(side, side), &generator.clone().style(style).seed(seed)).expect(&what);
            assert_playable(&map, &ContentPack::builtin(), players, &what);
        }
    }
    for players in [0, 1, 9] {
        let refusal = try_on(Layout::new(128, 128), &Generator::new().players(players)).unwrap_err();
        assert_eq!(refusal.to_string(), format!("the generator takes 2 to 8 players, not {players}"));
    }
}

#[test]
fn each_player_has_a_high_main_with_one_ramp_a_natural_a_third_and_two_routes() {
    for (seed, &style) in (0..).zip(Style::ALL) {
        let map = generated(128, &Generator::new().style(style).seed(seed));
        let analysis = assert_playable(&map, &ContentPack::builtin(), 2, style.name());
        let (player, level) = (&analysis.players[0], |at: [f64; 2]| map.surface().level(Point::from(at)));
        let natural = analysis.bases[player.natural.unwrap()].at;
        assert!(player.third.is_some() && player.entrances.len() == 1, "{style}");
        assert!(level(player.start) > level(natural), "{style}");
        assert!(markers(&map, "watchtower").count() > 0, "{style}");

        // A wide obstacle half way along the shortest route leaves another.
        let mut pathing = Pathing::new(&map, ContentPack::builtin());
        let request =
            PathRequest::new(Point::from(player.start), Point::from(analysis.players[1].start)).radius(1.25);
        let path = pathing.find_path(&request);
        let mut left = path.length / 2.0;
        let middle = path.waypoints.windows(2).find_map(|leg| {
            left -= leg[0].distance(leg[1]);
            (left <= 0.0).then(|| leg[1].move_towards(leg[0], -left))
        });
        let obstacle = Footprint::new(FootprintShape::Circle(12.0.into()), Effect::Unwalkable);
        pathing.add_footprint(obstacle, middle.map(|at| [at.x, at.z]).unwrap(), 0.0);
        assert_eq!(pathing.find_path(&request).status, PathStatus::Success, "{style}");
    }
}

#[test]
fn styles_differ_as_their_names_say() {
    let shares = |style| {
        let map = generated(128, &Generator::new().style(style).seed(3));
        let pathing = Pathing::new(&map, ContentPack::builtin());
        let places: Vec<_> =
            (0..64 * 64).map(|at| [at % 64, at / 64].map(|at| 4.0 * at as f32 + 2.5)).collect();
        let share =
            |holds: &dyn Fn([f32; 2]) -> bool| places.iter().filter(|&&at| holds(at)).count() as f64 / 4096.0;
        let start = map.objects().starts().next().unwrap().2.position;
        [
            share(&|at| map.surface().water(at).is_some()),
            share(&|at| map.objects().nearest_tree(at, 2.0).is_some()),
            share(&|at| pathing.are_connected(start, at)),
            share(&|at| map.surface().level(at) > Some(Level(2))),
        ]
    };
    let [highlands, rivers, islands, canyon, open, forest] =
        std::array::from_fn(|index| shares(Style::ALL[index]));
    let [wet, wooded, reached, raised] = [0, 1, 2, 3];
    assert!(islands[wet] > 0.3 && rivers[wet] > 0.04 && islands[wet] > rivers[wet]);
    assert!(forest[wooded] > 0.3 && forest[wooded] > 2.0 * open[wooded]);
    assert!(open[reached] > 0.7 && canyon[reached] < 0.65);
    assert!(highlands[raised] > 0.6 && highlands[raised] > 1.5 * open[raised]);
}

#[test]
fn the_same_seed_gives_the_same_bytes_on_any_number_of_threads_and_another_seed_does_not() {
    let bytes = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            generated(140, &Generator::new().players(3).style(Style::Rivers).seed(seed)).to_bytes()
        })
    };
    let first = bytes(1, 5);
    assert!(first == bytes(7, 5) && first != bytes(7, 6));
    // The same on every platform too, since players may share only a seed.
    assert_eq!(first.iter().fold(Seed::new(0), |hash, &byte| hash.with(byte)).bits(), 12634528116763043502);
}

#[test]
fn it_suits_other_cells_levels_tilesets_and_resources() {
    let pack = ContentPack::builtin();
    let cases = [
        (1.0, 2.0, 2, "winter", ""),
        (4.0, 4.0, 4, "desert-tiles", ""),
        (1.301, 3.0, 3, "summer", "crystals"),
        (2.0, 1.0, 1, "summer-facets", "crystals"),
    ];
    for (seed, (cell, level_height, resolution, tileset, base)) in (0..).zip(cases) {
        let mut layout = Layout::new(170, 150);
        (layout.cell_size, layout.level_height, layout.pathing_resolution) =
            (cell.into(), level_height.into(), resolution);
        let mut map = Map::new(layout).unwrap();
        map.edit_info(|info| (info.tileset, info.name) = (tileset.into(), "Mine".into())).unwrap();
        Generator::new().style(Style::ALL[seed]).base_layout(base).run(&mut map, &pack).unwrap();
        assert_playable(&map, &pack, 2, tileset);
        assert_eq!((map.info().tileset.as_str(), map.info().name.as_str()), (tileset, "Mine"));
        let each = if base.is_empty() { 1 } else { 10 };
        assert_eq!(markers(&map, "resource").count(), each * markers(&map, "base").count());
    }
}

#[test]
fn a_pack_with_none_of_the_usual_names_gets_its_own_trees() {
    let mut pack = ContentPack::builtin();
    let tree = pack.prototypes["oak"].clone();
    pack.prototypes.retain(|id, _| id == "gold");
    pack.prototypes.insert("fungus".into(), tree);
    pack.tilesets[0].layers.truncate(1);
    pack.tilesets[0].cliffs.clear();
    pack.tilesets[0].auto_paint.clear();
    pack.tilesets[0].shallow_depth = Fixed::ZERO;
    pack.units.get_mut("large").unwrap().radius = 3.4.into();
    let mut map = Map::new(Layout::new(128, 128)).unwrap();
    Generator::new().style(Style::Islands).run(&mut map, &pack).unwrap();
    assert_playable(&map, &pack, 2, "fungus");
    let kinds: std::collections::BTreeSet<_> =
        map.objects().iter().filter_map(|(_, object)| object.prototype()).collect();
    assert!(kinds.contains("fungus") && !kinds.contains("oak"), "{kinds:?}");

    pack.base_layouts.clear();
    let refusal = Generator::new().run(&mut map, &pack).unwrap_err().to_string();
    assert_eq!(refusal, "unknown base layout \"\"; there are none");
}

#[test]
fn it_is_one_step_of_a_document_and_can_be_cancelled() {
    let mut document = Document::new(Map::new(Layout::new(64, 64)).unwrap());
    let (flat, action) =
        (document.map().clone(), Action::new("map.generate").setting("style", "forest").seed(4));
    let impatient = Progress::watched_by(|progress| {
        if progress.fraction() > 0.5 {
            progress.cancel();
        }
    });
    assert_eq!(document.apply_watched(&action, &impatient), Err(EditError::Cancelled));
    document.apply(&action).unwrap();
    assert_eq!(document.map(), &generated(64, &Generator::new().style(Style::Forest).seed(4)));
    assert!(document.undo().unwrap() && document.map() == &flat);
}
