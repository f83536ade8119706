//! What holds for every tool in the registry, at any place, on maps of any shape.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use highground::edit::{EditError, Progress, Registry, ToolInfo};
use highground::map::{Lattice, Seed, Site, Weights};
use highground::prelude::*;

use crate::random::{Dice, for_seeds, rich_pack};
use crate::random_actions::apply;

/// Where a copy takes `[x, z]` when both run from 0 to `[w, h]`. Written out here, not taken from the library.
type Motion = fn([i32; 2], [i32; 2]) -> [i32; 2];

const MIRROR_X: Motion = |[x, z], [w, _]| [w - x, z];
const MIRROR_Z: Motion = |[x, z], [_, h]| [x, h - z];
const HALF_TURN: Motion = |[x, z], [w, h]| [w - x, h - z];
const QUARTER_TURN: Motion = |[x, z], [w, _]| [z, w - x];

/// Each mode with whether it needs a square map, and the motions that it keeps exactly.
const MODES: [(Symmetry, bool, &[Motion]); 9] = [
    (Symmetry::MirrorX, false, &[MIRROR_X]),
    (Symmetry::MirrorZ, false, &[MIRROR_Z]),
    (Symmetry::MirrorXz, false, &[MIRROR_X, MIRROR_Z]),
    (Symmetry::MirrorDiagonal, true, &[|[x, z], _| [z, x]]),
    (Symmetry::MirrorAntidiagonal, true, &[|[x, z], [w, h]| [h - z, w - x]]),
    (Symmetry::Rotate2, false, &[HALF_TURN]),
    (Symmetry::Rotate4, true, &[QUARTER_TURN]),
    (Symmetry::Rotate6, false, &[HALF_TURN]),
    (Symmetry::Rotate8, true, &[QUARTER_TURN]),
];

fn motions_of(symmetry: Symmetry) -> &'static [Motion] {
    MODES.iter().find(|(mode, ..)| *mode == symmetry).unwrap().2
}

fn moved(map: &Map, motion: Motion, point: Point) -> Point {
    let raw = |point: Point| [point.x.raw(), point.z.raw()];
    let [x, z] = motion(raw(point), raw(map.layout().extent())).map(Fixed::from_raw);
    Point { x, z }
}

/// All of an object that its twins must share, with its places sent through `place`.
fn likeness(object: &Object, is_on_axis: bool, place: impl Fn(Point) -> Point) -> String {
    let (mut kind, at) = (object.kind.clone(), object.position.to_dvec2());
    // A point far ahead stands for the yaw, which is not compared for an object that is its own twin.
    let ahead = Point::from(at + Point::from(object.yaw.turn([0.0, 100.0].into())).to_dvec2());
    let mut places = vec![place(object.position), place(if is_on_axis { object.position } else { ahead })];
    match &mut kind {
        ObjectKind::Start(start) => start.player = 0,
        ObjectKind::Marker(marker) => marker.name.clear(),
        ObjectKind::Region(region) => region.name.clear(),
        ObjectKind::Decor(decor) => decor.roll = decor.roll.min(-decor.roll),
        ObjectKind::Road(road) => {
            let ends = |joint: highground::map::objects::Joint| {
                [-1.0, 1.0]
                    .map(|way| place((at + joint.offset.to_dvec2() + way * joint.tangent.to_dvec2()).into()))
            };
            places = road.joints.drain(..).flat_map(ends).collect();
            places = places.clone().min(places.into_iter().rev().collect());
        }
        _ => {}
    }
    format!("{kind:?} {:?} {places:?}", object.lift)
}

pub fn assert_symmetric(map: &Map, last: &Action) {
    let (symmetry, layout) = (map.info().symmetry, map.layout());
    for &motion in motions_of(symmetry) {
        for layer in map.layers() {
            let sites = layout.sites(layer.lattice(layout));
            for site in sites.sites() {
                let twin = motion(site, sites.max.offset(-1, -1));
                assert_eq!(
                    map.get_bits(layer, site),
                    map.get_bits(layer, twin),
                    "{layer} at {site:?} after {last:?}"
                );
            }
        }
        let twins = symmetry.twins(layout, None);
        let mut balance = BTreeMap::<String, i32>::new();
        for (_, object) in map.objects().iter() {
            let is_on_axis = twins[1..].iter().any(|twin| twin.point(object.position) == object.position);
            *balance.entry(likeness(object, is_on_axis, |at| at)).or_default() += 1;
            *balance.entry(likeness(object, is_on_axis, |at| moved(map, motion, at))).or_default() -= 1;
        }
        balance.retain(|_, count| *count != 0);
        assert!(balance.is_empty(), "{balance:#?} after {last:?}");
    }
}

/// Pathing and queries, which also show what roads do.
fn assert_symmetric_surface(map: &Map, dice: &mut Dice) {
    let (pathing, surface) = (Pathing::new(map, rich_pack()), map.surface());
    for &motion in motions_of(map.info().symmetry) {
        for square in pathing.squares().sites::<Texel>() {
            let [x, z] = motion(square.xz(), pathing.squares().max.offset(-1, -1));
            assert_eq!(pathing.flags(square), pathing.flags(Texel { x, z }), "{square:?}");
        }
        let texels = map.layout().sites(Lattice::Texels(map.layout().weight_resolution));
        surface.read_weights(texels, |texel, weights| {
            let [x, z] = motion(texel.xz(), texels.max.offset(-1, -1));
            assert_eq!(Some(weights), surface.weights(Texel { x, z }), "{texel:?}");
        });
        let answers = |at: Point| {
            (
                surface.footing(at),
                surface.level(at),
                surface.water(at),
                surface.slope(at),
                surface.dominant_layer(at),
            )
        };
        for at in (0..50).map(|_| dice.point(map.layout())) {
            assert_eq!(answers(at), answers(moved(map, motion, at)), "{at}");
        }
    }
}

/// Some tools can be told to make a map lopsided; this takes that out of an action.
fn even_handed(mut action: Action, map: &Map, dice: &mut Dice) -> Action {
    if action.tool == "map.resize" {
        let growth = 2 * (dice.below(7) as i32 - 3);
        let size = map.layout().cells().max.map(|side| side + growth);
        action = action.setting("anchor", "center");
        action = action.setting(
            "size",
            if size.iter().all(|&side| side >= 2) { size.into() } else { serde_json::Value::Null },
        );
    }
    if action.tool == "map.patch" {
        let mut document = Document::new(map.clone());
        let tool = dice.pick(&["cliff.raise", "tree.place", "height.raise"]);
        apply(&mut document, &Action::new(tool).at(dice.point(map.layout())).symmetry(map.info().symmetry));
        action = Action::from_patch(&Patch::between(map, document.map()));
    }
    action.settings.retain(|name, _| !matches!(name.as_str(), "symmetry" | "symmetry_center" | "playable"));
    action.symmetry(map.info().symmetry)
}

/// Runs a property with each tool in turn, and makes sure that each did change a map.
fn for_every_tool(
    cases: u32,
    setup: impl Fn(&mut Dice) -> Map,
    property: impl Fn(&mut Dice, &mut Document, &ToolInfo) -> bool,
) {
    let (registry, idle) = (Registry::default(), RefCell::new(BTreeSet::new()));
    // One only reads the map, and the built-in pack has nothing for the other to swap to.
    idle.borrow_mut().extend(
        registry.tools().iter().map(|tool| tool.id).filter(|id| !["stamp.copy", "map.tileset"].contains(id)),
    );
    for_seeds(cases, |dice| {
        let mut document = Document::new(setup(dice));
        let mut tools: Vec<_> = registry.tools().iter().collect();
        tools.sort_by_cached_key(|_| dice.seed().bits());
        for tool in tools {
            if property(dice, &mut document, tool) {
                idle.borrow_mut().remove(tool.id);
            }
        }
    });
    assert_eq!(idle.into_inner(), BTreeSet::new(), "these tools were never put to the test");
}

#[test]
fn a_symmetric_map_stays_symmetric_bit_for_bit_and_so_do_its_pathing_and_answers() {
    let symmetric = |dice: &mut Dice| {
        let ((symmetry, needs_square, _), mut layout) = (dice.pick(&MODES), dice.layout());
        layout.height = if needs_square { layout.width } else { layout.height };
        let mut map = Map::new(layout).unwrap();
        (0..40).for_each(|_| dice.change(&mut map));
        let mut document = Document::new(map);
        let action = Action::new("map.symmetrize").symmetry(symmetry);
        if !apply(&mut document, &action) {
            // There were too many starts to copy.
            document.open(Map::new(layout).unwrap());
            document.apply(&action).unwrap();
        }
        assert_symmetric(document.map(), &action);
        document.map().clone()
    };
    for_every_tool(80, symmetric, |dice, document, tool| {
        let action = even_handed(dice.use_of(tool, document.map()), document.map(), dice);
        let changed = apply(document, &action);
        assert_symmetric(document.map(), &action);
        if tool.id == "road.draw" || dice.chance(0.05) {
            assert_symmetric_surface(document.map(), dice);
        }
        changed
    });
}

#[test]
fn undo_and_redo_are_exact_and_the_map_stays_sound() {
    for_every_tool(60, Dice::map, |dice, document, tool| {
        let (before, action) = (document.map().to_bytes(), dice.use_of(tool, document.map()));
        let changed = apply(document, &action);
        let (map, after) = (document.map().clone(), document.map().to_bytes());
        assert_eq!(changed, before != after, "{action:?}");
        if changed {
            assert!(document.undo().unwrap() && document.map().to_bytes() == before, "{action:?}");
            assert!(document.redo().unwrap() && document.map().to_bytes() == after, "{action:?}");
        }
        assert_eq!(Map::from_bytes(&after).unwrap(), map);
        let sum = |weights: Weights| weights.amounts().map(u32::from).iter().sum::<u32>();
        let texels = map.layout().sites(Lattice::Texels(map.layout().weight_resolution));
        map.read(&layers::WEIGHTS, texels, |_, weights| assert_eq!(sum(weights), 255, "{action:?}"));
        map.surface().read_weights(texels, |_, weights| assert_eq!(sum(weights), 255, "{action:?}"));
        changed
    });
}

#[test]
fn one_thread_and_many_give_the_same_bytes() {
    let pools = [1, 7].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    // Large enough for whole-map actions to be split into several pieces.
    let large = |dice: &mut Dice| {
        let mut document = Document::new(dice.map());
        let size = [130 + dice.below(40), 130 + dice.below(40)];
        let is_large = dice.chance(0.25);
        document.apply(&Action::new("map.resize").setting("size", is_large.then_some(size))).unwrap();
        document.apply(&Action::new("map.noise").seed(dice.seed().bits())).unwrap();
        document.map().clone()
    };
    for_every_tool(20, large, |dice, document, tool| {
        let (action, mut other) = (dice.use_of(tool, document.map()), document.fork());
        let changed = pools[0].install(|| apply(document, &action));
        pools[1].install(|| apply(&mut other, &action));
        assert!(document.map().to_bytes() == other.map().to_bytes(), "{action:?}");
        changed
    });
}

#[test]
fn an_action_cancelled_at_any_point_leaves_the_map_and_the_history_alone() {
    for_every_tool(30, Dice::map, |dice, document, tool| {
        let (action, moment) = (dice.use_of(tool, document.map()), dice.pick(&[0.0, 0.3, 0.7, 1.0]));
        let progress = Progress::watched_by(move |progress| {
            if progress.fraction() >= moment {
                progress.cancel();
            }
        });
        let (before, step) = (document.map().clone(), document.undo_name().map(String::from));
        let cancelled = document.apply_watched(&action, &progress);
        assert_eq!((document.map(), document.undo_name()), (&before, step.as_deref()));
        let changed = apply(document, &action);
        assert!(cancelled == Err(EditError::Cancelled) || (cancelled.is_err() && !changed), "{action:?}");
        changed
    });
}

#[test]
fn a_forecast_shows_what_the_action_does_and_says_so() {
    for_every_tool(30, Dice::map, |dice, document, tool| {
        let action = dice.use_of(tool, document.map());
        let forecast = document.forecast(&action, &Progress::default());
        let changed = apply(document, &action);
        assert!(forecast.map_or(!changed, |forecast| forecast.map == *document.map()
            && !forecast.summary.text.is_empty()));
        changed
    });
}

#[test]
fn what_a_tool_picks_is_settings_that_it_takes() {
    for_seeds(40, |dice| {
        let mut document = Document::new(dice.map());
        for tool in Registry::default().tools() {
            let mut action = dice.use_of(tool, document.map());
            let at = dice.point(document.map().layout());
            action.settings = tool.pick(document.map(), document.pack(), at).unwrap_or_default();
            let error = document.apply(&action).err().map(|error| error.to_string()).unwrap_or_default();
            assert!(!error.contains("setting"), "{action:?}: {error}");
        }
    });
}

#[test]
fn absurd_input_is_refused_by_name() {
    let mut document = Document::new(Map::new(Layout::new(2000, 2000)).unwrap());
    let mut dice = Dice::new(Seed::new(0).bits());
    let million = vec![Point::new(9.0, 9.0); 1_000_000];
    for tool in Registry::default().tools() {
        let mut sound = dice.use_of(tool, document.map());
        sound.settings.clear();
        let mut refusal = |change: &dyn Fn(&mut Action)| {
            let mut action = sound.clone();
            change(&mut action);
            document.apply(&action).expect_err(tool.id).to_string()
        };
        for radius in [f64::NAN, f64::INFINITY, -4.0, 0.0, 1e4, 1e300] {
            assert!(
                refusal(&|action| action.brush.radius = radius).starts_with("brush.radius"),
                "{}",
                tool.id
            );
        }
        assert!(refusal(&|action| action.brush.strength = f64::NAN).starts_with("brush.strength"));
        assert!(refusal(&|action| action.at = million.clone()).starts_with(tool.id));
        if *tool.points.end() > 0 {
            assert!(
                refusal(&|action| action.at[0] = Point::new(f64::NAN, 1.0))
                    .starts_with("at[0] is not a number")
            );
        }
        for (name, schema) in tool.settings["properties"].as_object().into_iter().flatten() {
            let with = |value: serde_json::Value| {
                move |action: &mut Action| _ = action.settings.insert(name.clone(), value.clone())
            };
            match schema["x-picks"].as_str() {
                Some("trees" | "decor" | "details") => {
                    assert!(refusal(&with(["nonesuch"].into())).contains("\"nonesuch\""))
                }
                Some("layer" | "cliff" | "base" | "resource" | "tileset") => {
                    assert!(refusal(&with("nonesuch".into())).contains("\"nonesuch\""))
                }
                _ if schema["type"].to_string().contains("number") => {
                    assert!(
                        refusal(&with(1e30.into())).starts_with(&format!("settings.{name}")),
                        "{} {name}",
                        tool.id
                    );
                }
                _ => {}
            }
        }
    }
    let mut zigzag = Action::new("paint.layer").radius(500.0);
    zigzag.at = (0..60_000).map(|index| Point::new(f64::from(index % 2) * 4000.0, 9.0)).collect();
    assert!(document.apply(&zigzag).unwrap_err().to_string().starts_with("the stroke is too long"));
    let mut thicket = Action::new("tree.place").radius(10.0).setting("spacing", 0.25);
    thicket.at = zigzag.at[..100].into();
    assert!(document.apply(&thicket).unwrap_err().to_string().starts_with("the stroke is too long"));
    let mut road = Action::new("road.draw");
    road.at = thicket.at;
    assert!(document.apply(&road).unwrap_err().to_string().starts_with("the road would pass the limit"));
    assert!(!document.has_unsaved_changes());
}

#[test]
fn every_tool_and_setting_is_described() {
    for tool in Registry::default().tools() {
        assert!(tool.description.ends_with('.'), "{}", tool.id);
        for (name, schema) in tool.settings["properties"].as_object().into_iter().flatten() {
            assert!(
                schema["description"].is_string() && schema.get("default").is_some(),
                "{} {name}",
                tool.id
            );
        }
    }
}
