//! No system of ours may run in either order with one that it shares data with.

#[path = "../../src/play_test.rs"]
mod sample;

use bevy::asset::AssetEventSystems;
use bevy::ecs::schedule::{InternedSystemSet, NodeId, ScheduleGraph, SystemKey};
use bevy::prelude::*;
use bevy_highground::{FogOfWarSystems, HighgroundSystems, TerrainSystems};
use highground_editor::{EditorPlugin, EditorSystems};
use highground_skirmish::{Skirmish, SkirmishPlugin, SkirmishSystems};

use crate::queries::server;
use crate::rebuilding::unfinished_app;

fn our_sets() -> Vec<InternedSystemSet> {
    use TerrainSystems::*;
    let steps = [Load, Track, Draw, Footprints, Finish].map(|set| set.intern());
    [
        &steps[..],
        &[
            HighgroundSystems.intern(),
            FogOfWarSystems.intern(),
            EditorSystems.intern(),
            SkirmishSystems.intern(),
        ],
    ]
    .concat()
}

/// Systems have no names without Bevy's `debug` feature, so this gives their sets.
fn describe(graph: &ScheduleGraph, system: SystemKey) -> String {
    let sets = graph.hierarchy().all_edges().filter(|&(_, child)| child == NodeId::System(system));
    let names =
        sets.map(|(set, _)| graph.get_node_name(&set)).filter(|name| !name.starts_with("SystemTypeSet"));
    format!("{system:?} in {:?}", Vec::from_iter(names))
}

fn ambiguities(mut app: App) -> Vec<String> {
    app.finish();
    app.cleanup();
    let labels =
        Vec::from_iter(app.world().resource::<Schedules>().iter().map(|(_, schedule)| schedule.label()));
    let mut found = Vec::new();
    for label in labels {
        app.world_mut().schedule_scope(label, |world, schedule| {
            schedule.initialize(world).unwrap();
            let graph = schedule.graph();
            let ours =
                Vec::from_iter(our_sets().into_iter().flat_map(|set| graph.systems_in_set(set)).flatten());
            for (one, other, shared) in graph.conflicting_systems().iter() {
                if ours.contains(&one) || ours.contains(&other) {
                    found.push(format!(
                        "{label:?}: {} and {} over {shared:?}",
                        describe(graph, *one),
                        describe(graph, *other)
                    ));
                }
            }
        });
    }
    found
}

#[test]
fn no_order_is_ambiguous_with_or_without_a_renderer() {
    for mut app in [server(), unfinished_app()] {
        app.add_plugins(SkirmishPlugin);
        // As the layout of a game's text may be, which must make no cycle.
        app.add_systems(PostUpdate, (|| {}).after(AssetEventSystems).before(TransformSystems::Propagate));
        let found = ambiguities(app);
        assert!(found.is_empty(), "{}", found.join("\n"));
    }
}

#[test]
fn nor_is_any_with_the_editor_and_its_play_test() {
    for has_game in [false, true] {
        let mut app = unfinished_app();
        app.add_plugins(EditorPlugin::in_game().with_play_test(Skirmish::default()));
        if has_game {
            sample::add_sample_game(&mut app);
        }
        let found = ambiguities(app);
        assert!(found.is_empty(), "{}", found.join("\n"));
    }
}

#[test]
fn a_game_s_unordered_system_would_be_found() {
    let mut app = server();
    app.add_systems(PostUpdate, |_: Query<&mut bevy_highground::Terrain>| {});
    assert!(!ambiguities(app).is_empty());
}
