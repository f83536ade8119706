//! The Bevy systems that feed the session its events, and show it. `studio` and `in_game` add what only an editor
//! with a window of its own, or only one in a game, needs.

mod aside;
mod description;
mod frame;
mod ghosts;
pub(crate) mod in_game;
mod overlays;
mod pace;
mod panels;
pub(crate) mod play_test;
mod rescue;
mod screenshot;
mod selection;
mod stopwatch;
pub(crate) mod studio;
mod terrain;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

use self::in_game::InGameEditor;
use crate::session::Session;
use crate::session::selection::clipboard::Clipboard;

/// The editor's systems in `Update`, which read input and change the terrain, and those in the egui pass.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_highground::Terrain;
/// use highground_editor::EditorSystems;
///
/// fn see_edits_in_the_same_frame(terrains: Query<&Terrain, Changed<Terrain>>) {}
///
/// App::new().add_systems(Update, see_edits_in_the_same_frame.after(EditorSystems)).update();
/// ```
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct EditorSystems;

/// The parts of [`EditorSystems`] in `Update`, in order.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Stage {
    /// What a game has changed comes first, so that no stroke goes on over a map that is gone.
    Following,
    Input,
    Showing,
    Window,
}

/// What the editor adds to the world, after `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Staging;

/// Marks the terrain that is being edited, and the editor's camera.
#[derive(Component)]
struct Edited;

pub(crate) fn plugin(app: &mut App) {
    let stages = (
        Stage::Following.run_if(is_editing),
        Stage::Input.run_if(is_awake),
        Stage::Showing.run_if(is_editing),
        Stage::Window.run_if(is_editing),
    );
    app.configure_sets(Update, stages.chain().in_set(EditorSystems));
    app.add_systems(Update, terrain::follow.in_set(Stage::Following));
    let showing = (
        terrain::update_session,
        terrain::report_problems,
        selection::hide_objects,
        overlays::show_overlays,
        terrain::place_camera,
    );
    app.add_systems(Update, showing.chain().in_set(Stage::Showing));
    // These make meshes and images, as systems of Bevy's do in `Update`.
    let staging = (ghosts::show_ghosts, screenshot::follow_order).chain().run_if(is_editing);
    app.add_systems(frame::AfterUpdate, staging.in_set(Staging));
    app.init_resource::<panels::WindowInput>().add_plugins(frame::plugin);
    app.add_plugins((
        description::plugin,
        ghosts::plugin,
        pace::plugin,
        play_test::plugin,
        screenshot::plugin,
    ));
}

/// Whether the editor has the window.
fn is_editing(session: Option<Res<Session>>, in_game: Option<Res<InGameEditor>>) -> bool {
    in_game.is_none_or(|editor| editor.is_shown())
        && session.is_some_and(|session| !session.play_test.has_window())
}

/// Whether it has the window, or waits for a play test to end.
fn is_awake(session: Option<Res<Session>>, in_game: Option<Res<InGameEditor>>) -> bool {
    session.is_some_and(|session| in_game.is_none_or(|editor| editor.is_shown()) || session.play_test.is_on())
}

/// Gives a new session what only a running app has.
fn equip(world: &mut World) {
    world.resource_mut::<Session>().selection.clipboard = Clipboard::of_system();
    pace::give_waker(world);
    screenshot::learn_limit(world);
}
