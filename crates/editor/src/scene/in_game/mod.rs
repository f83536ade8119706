//! An editor in a game, which takes the window and a terrain for as long as it is shown.

mod switch;
mod terrains;
mod window;

use bevy::diagnostic::FrameCount;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::{EguiGlobalSettings, EguiPrimaryContextPass};
use highground::map::limits::MIN_SIDE;
use highground::prelude::{Layout, Map};

pub use self::switch::{InGameEditor, editor_is_shown};
pub(super) use self::window::game_camera;
use super::frame::BeforeUpdate;
use super::panels::{self, WindowInput};
use super::play_test::{Starting, Stopping};
use super::{Edited, equip, ghosts, is_awake, rescue, screenshot, terrain};
use crate::input::Input;
use crate::options::Options;
use crate::session::Session;

/// The schedule of the editor's own egui context, so that a game's keeps its fonts and style.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct EditorPass;

/// The app has egui's plugin only for the editor's sake.
#[derive(Resource)]
pub(crate) struct BroughtEgui;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(InGameEditor::new())
        .init_resource::<window::OwnContext>()
        .add_plugins(terrains::plugin);
    let is_wanted = |editor: Res<InGameEditor>| editor.is_wanted;
    let systems = (watch_key.run_if(not(is_awake)), hand_over.run_if(is_wanted.or_else(is_awake)));
    app.add_systems(BeforeUpdate, systems.chain().after(Stopping).before(Starting));
    panels::add::<Edited>(app, EditorPass);
}

/// A game that draws nothing with egui is given no context, whose empty passes would be work for nothing.
pub(crate) fn spare_the_game_egui(world: &mut World) {
    let pass = world.resource::<Schedules>().get(EguiPrimaryContextPass);
    if pass.is_none_or(|pass| pass.systems_len() == 0) && world.contains_resource::<BroughtEgui>() {
        world.resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
    }
}

/// All that a hidden editor does.
fn watch_key(
    mut editor: ResMut<InGameEditor>,
    events: Res<Messages<WindowEvent>>,
    mut input: ResMut<WindowInput>,
) {
    let is_key = |event: &WindowEvent| matches!(event, WindowEvent::KeyboardInput(key) if key.key_code == KeyCode::F2 && key.state.is_pressed() && !key.repeat);
    if input.unread.read(&events).any(|event| editor.is_enabled() && is_key(event)) {
        editor.show();
    }
}

fn hand_over(world: &mut World, mut has_stepped_aside: Local<bool>) {
    let session = world.get_resource::<Session>();
    let is_playing = session.is_some_and(|session| session.play_test.is_on());
    if session.is_some_and(|session| session.host.wants_to_hide) {
        world.resource_mut::<InGameEditor>().hide();
    }
    let &InGameEditor { is_wanted, is_shown, .. } = world.resource();
    match (is_wanted && !is_playing, is_shown) {
        (true, true) => keep_up(world),
        (true, false) => _ = show(world, *has_stepped_aside),
        (false, true) => hide(world),
        (false, false) if is_playing && !is_wanted => world.resource_mut::<Session>().stop_play_test(),
        (false, false) => {}
    }
    *has_stepped_aside = is_playing && is_wanted;
}

/// After a play test it goes on as it was. Otherwise it starts from the game's view.
fn show(world: &mut World, follows_play_test: bool) -> Option<()> {
    // In the first frame nothing stands where it will. Egui gives its primary context to the first camera, so that
    // must be the game's.
    let has_started = world.get_resource::<FrameCount>().is_none_or(|frames| frames.0 > 0);
    let camera = game_camera(world).filter(|_| has_started)?;
    let pointer = window::take(world, camera)?;
    if !world.contains_resource::<Session>() {
        open_session(world);
    }
    world.resource_mut::<InGameEditor>().is_shown = true;
    keep_up(world);
    // A map that has changed meanwhile would be framed in place of the game's view.
    _ = world.run_system_cached(terrain::follow);
    if !follows_play_test {
        terrains::start_from_view_of(world, camera);
        let mut input = world.resource_mut::<WindowInput>();
        (input.input, input.keyboard) = (Input::afresh(pointer), default());
    }
    Some(())
}

fn open_session(world: &mut World) {
    let nothing = || Map::new(Layout::new(MIN_SIDE, MIN_SIDE)).expect("that is the smallest map");
    let map = terrains::first_map(world).unwrap_or_else(nothing);
    let session = world.resource::<Options>().game_s_session(map);
    world.insert_resource(rescue::in_game(&session));
    world.insert_resource(session);
    equip(world);
}

fn keep_up(world: &mut World) {
    window::keep(world);
    terrains::follow_choice(world);
    terrains::lift_fog(world);
}

fn hide(world: &mut World) {
    _ = world.run_system_cached(terrain::follow);
    world.resource_mut::<Session>().pause();
    _ = world.run_system_cached(terrain::follow);
    screenshot::clear(world);
    ghosts::clear(world);
    terrains::give_all_back(world);
    window::give_back(world);
    world.resource_mut::<InGameEditor>().is_shown = false;
}
