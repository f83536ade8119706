use std::any::TypeId;
use std::collections::{HashMap, HashSet};

use bevy::ecs::schedule::{ApplyDeferred, Schedules};
use bevy::prelude::*;
use bevy_egui::EguiPlugin;

use super::{bare_app, wooded};
use crate::EditorPlugin;

fn built_schedules(mut app: App) -> (Schedules, App) {
    app.finish();
    app.cleanup();
    let mut schedules = std::mem::take(&mut *app.world_mut().resource_mut::<Schedules>());
    schedules.iter_mut().for_each(|(_, schedule)| _ = schedule.initialize(app.world_mut()).unwrap());
    (schedules, app)
}

/// Systems have no names in this build of Bevy, so ours are those that an app lacks without the editor.
fn others_systems() -> HashSet<TypeId> {
    let mut app = bare_app("assets".as_ref());
    app.add_plugins((EguiPlugin::default(), crate::scene::ghosts::material::plugin));
    let (schedules, _) = built_schedules(app);
    let systems = schedules.iter().flat_map(|(_, schedule)| schedule.systems().unwrap());
    systems.map(|(_, system)| system.system_type()).chain([TypeId::of::<ApplyDeferred>()]).collect()
}

/// The schedule of each pair that has one of our systems, with the place of each system in it.
fn ambiguities(mut editor: EditorPlugin, add_more: fn(&mut App)) -> Vec<String> {
    let (mut app, home, others) =
        (bare_app("assets".as_ref()), tempfile::tempdir().unwrap(), others_systems());
    editor.options.home = Some(home.path().into());
    add_more(app.add_plugins(editor.with_play_test(Name::new("Match"))));
    let (schedules, _app) = built_schedules(app);
    let mut found = Vec::new();
    for (label, schedule) in schedules.iter() {
        let systems = schedule.systems().unwrap().enumerate();
        let places: HashMap<_, _> = systems
            .map(|(place, (key, system))| (key, (place, !others.contains(&system.system_type()))))
            .collect();
        for (one, other, _) in schedule.graph().conflicting_systems().iter() {
            if places[one].1 || places[other].1 {
                found.push(format!("{label:?}: {:?} and {:?}", places[one], places[other]));
            }
        }
    }
    found
}

#[test]
fn no_system_order_is_ambiguous() {
    assert_eq!(ambiguities(EditorPlugin::new(wooded(), None), |_| {}), [""; 0]);
    assert_eq!(ambiguities(EditorPlugin::in_game(), |_| {}), [""; 0]);
}

#[test]
fn a_game_s_system_is_ambiguous_until_it_is_ordered_by_the_public_set() {
    fn dig(_: Query<&mut bevy_highground::Terrain>) {}
    assert!(!ambiguities(EditorPlugin::in_game(), |app| _ = app.add_systems(Update, dig)).is_empty());
    let ordered = |app: &mut App| _ = app.add_systems(Update, dig.before(crate::EditorSystems));
    assert_eq!(ambiguities(EditorPlugin::in_game(), ordered), [""; 0]);
}
