//! The Bevy systems that feed the session its events, and show it.

mod aside;
mod description;
mod frame;
mod ghosts;
mod overlays;
mod pace;
mod pack;
pub(crate) mod play_test;
mod rescue;
mod screenshot;
mod selection;
mod stopwatch;
#[cfg(test)]
mod tests;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};
use bevy_egui::{EguiContexts, EguiInput, EguiPrimaryContextPass, PrimaryEguiContext, egui};
use bevy_highground::{RtsCamera, Sun, Terrain, TerrainProgress};

use crate::input::Input;
use crate::input::window::Keyboard;
use crate::session::Session;
use crate::ui;

/// Marks the editor's own terrain and camera.
#[derive(Component)]
struct Edited;

/// The systems in `Update` that show the session once it is up to date.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Showing;

#[derive(Resource, Default, Deref, DerefMut)]
struct WindowInput(Input);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<WindowInput>().add_systems(Startup, spawn_scene);
    app.add_plugins(frame::plugin).configure_sets(Update, Showing.run_if(is_editing));
    app.add_systems(Update, (read_events, update_session.run_if(is_editing)).chain().before(Showing));
    app.add_systems(Update, show_window.in_set(Showing));
    app.add_systems(EguiPrimaryContextPass, draw.run_if(is_editing));
    // Every system there needs the one context, and handing it to another thread costs more than it saves.
    app.edit_schedule(EguiPrimaryContextPass, |schedule| {
        _ = schedule.set_executor(SingleThreadedExecutor::new())
    });
    app.add_plugins((description::plugin, ghosts::plugin, overlays::plugin, pace::plugin, stopwatch::plugin));
    app.add_plugins((pack::plugin, play_test::plugin, rescue::plugin, screenshot::plugin, selection::plugin));
}

fn is_editing(session: Res<Session>) -> bool {
    !session.play_test.has_window()
}

fn spawn_scene(mut commands: Commands, session: Res<Session>) {
    let document = &session.document;
    commands.spawn((Edited, Terrain::with_pack(document.map(), document.pack().clone())));
    commands.spawn((Edited, RtsCamera::default()));
    commands.spawn(Sun);
}

fn read_events(
    mut events: MessageReader<WindowEvent>,
    mut session: ResMut<Session>,
    mut input: ResMut<WindowInput>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut panels: Single<&mut EguiInput, With<PrimaryEguiContext>>,
    time: Res<Time<Real>>,
    mut keyboard: Local<Keyboard>,
) {
    session.navigation.size = window.size().max(Vec2::ONE);
    input.waiting.extend(events.read().flat_map(|event| keyboard.translate(event)));
    input.handle(&mut session, time.delta_secs());
    if session.play_test.has_window() {
        return;
    }
    // `bevy_egui` gives all of a frame's events the modifiers and the pointer's place as of its end. It also reports
    // the modifiers in every frame, which would keep egui asking for another.
    panels.events.retain(|event| {
        use egui::Event::*;
        !matches!(
            event,
            PointerMoved(_) | PointerGone | PointerButton { .. } | Key { .. } | Text(_) | ModifiersChanged(_)
        )
    });
    panels.events.append(&mut input.for_panels);
}

fn update_session(mut session: ResMut<Session>, mut terrain: Single<&mut Terrain, With<Edited>>) {
    let follow = |session: &Session, terrain: &mut Mut<Terrain>| {
        if terrain.map() != session.shown_map() {
            terrain.set_map(session.shown_map());
        }
    };
    follow(&session, &mut terrain);
    session.update(terrain.pathing());
    follow(&session, &mut terrain);
}

fn show_window(
    session: Res<Session>,
    progress: Single<&TerrainProgress, With<Edited>>,
    mut camera: Single<&mut RtsCamera, With<Edited>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut exit: MessageWriter<AppExit>,
) {
    camera.set_if_neq(session.navigation.camera);
    // The map's name appears once there is ground to draw on.
    let title = format!("{} - Highground", session.title());
    if progress.chunks_built() > 0 && window.title != title {
        window.title = title;
    }
    if session.wants_to_quit {
        exit.write(AppExit::Success);
    }
}

fn draw(
    mut contexts: EguiContexts,
    mut session: ResMut<Session>,
    mut input: ResMut<WindowInput>,
    terrain: Single<(&Terrain, &TerrainProgress), With<Edited>>,
    mut is_themed: Local<bool>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if !std::mem::replace(&mut *is_themed, true) {
        ui::theme::install(context);
        pace::wake_for_egui(context, &session);
        return Ok(());
    }
    let whole =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "editor".into(), whole);
    input.coverage = ui::show(&mut ui, &mut session, terrain.0.pathing(), terrain.1);
    Ok(())
}
