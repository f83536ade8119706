//! Drawing a frame only when there is something new to show.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{MainWorld, RenderApp};
use bevy::window::{PrimaryWindow, WindowEvent};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::egui;
use bevy_highground::{Quality, Terrain, TerrainProgress};

use super::description::Description;
use super::frame::AfterLast;
use super::in_game::InGameEditor;
use super::panels::WindowInput;
use super::{Edited, is_awake};
use crate::session::Session;
use crate::session::jobs::{Notice, Waker};

/// A change reaches the screen over a few frames: the panels, the session, the terrain, then the renderer.
const TRAILING_FRAMES: u32 = 2;
/// How often a bar moves.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);
const LONGEST_SLEEP: Duration = Duration::from_secs(3600);

#[derive(Resource, Default)]
pub(super) struct Pace {
    /// How many more frames are to follow at once.
    frames_due: u32,
    /// Whether another frame is due at once or soon.
    pub(super) is_waiting: bool,
    pub(super) is_compiling_shaders: bool,
    /// Takes how long from now the next frame is due.
    alarm: Option<Sender<Duration>>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pace>().add_systems(AfterLast, set_pace.run_if(is_awake));
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(ExtractSchedule, watch_shaders);
    }
}

/// A game keeps its own settings, and the editor only ever adds frames to them.
pub(super) fn frames_on_demand() -> WinitSettings {
    let mode = UpdateMode::reactive_low_power(LONGEST_SLEEP);
    WinitSettings { focused_mode: mode, unfocused_mode: mode }
}

pub(super) fn give_waker(world: &mut World) {
    let Some(proxy) = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone()) else {
        return;
    };
    // It fails only once the window has closed.
    let wake: Waker = Arc::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
    let (sender, alarms) = mpsc::channel();
    world.resource_mut::<Session>().jobs.waker = Some(wake.clone());
    world.resource_mut::<Pace>().alarm = Some(sender);
    // Changing the event loop's own wait would cost a frame each time.
    thread::spawn(move || {
        let mut sleep = LONGEST_SLEEP;
        loop {
            sleep = match alarms.recv_timeout(sleep) {
                Ok(sleep) => sleep,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    wake();
                    LONGEST_SLEEP
                }
            };
        }
    });
}

/// So that a thread that has made a thumbnail can have it shown.
pub(super) fn wake_for_egui(context: &egui::Context, session: &Session) {
    if let Some(wake) = session.jobs.waker.clone() {
        context.set_request_repaint_callback(move |_| wake());
    }
}

fn watch_shaders(pipelines: Res<PipelineCache>, mut world: ResMut<MainWorld>) {
    let is_hidden = world.get_resource::<InGameEditor>().is_some_and(|editor| !editor.is_wanted);
    if !is_hidden || world.contains_resource::<Description>() {
        world.resource_mut::<Pace>().is_compiling_shaders = pipelines.waiting_pipelines().next().is_some();
    }
}

pub(super) fn set_pace(
    mut pace: ResMut<Pace>,
    mut session: ResMut<Session>,
    input: Res<WindowInput>,
    terrain: Query<(Ref<Terrain>, &TerrainProgress), With<Edited>>,
    window: Single<&Window, With<PrimaryWindow>>,
    quality: Option<Res<Quality>>,
    mut events: MessageReader<WindowEvent>,
) {
    let (input, mut sleep) = (&input.input, session.alarm.take().unwrap_or(LONGEST_SLEEP));
    // Wind and waves move only where a GPU draws them and someone is looking.
    let is_animated = window.focused
        && !session.maps.shows_start_screen
        && quality.is_some_and(|quality| *quality != Quality::Low);
    let is_loading = terrain.iter().any(|(_, progress)| progress.textures().is_some());
    let has_news = events.read().count() > 0
        || terrain
            .iter()
            .any(|(terrain, progress)| terrain.is_changed() || !progress.is_done() && !is_loading);
    if has_news
        || is_animated
        || session.play_test.is_on()
        || session.host.wants_to_hide
        || input.is_gliding()
        || session.navigation.is_flying()
        || pace.is_compiling_shaders
        || sleep.is_zero()
    {
        pace.frames_due = TRAILING_FRAMES;
    } else {
        pace.frames_due = pace.frames_due.saturating_sub(1);
    }
    if is_loading || session.jobs.all().any(|(_, notice)| *notice != Notice::Quiet) {
        sleep = sleep.min(PROGRESS_INTERVAL);
    }
    if pace.frames_due > 0 || !input.waiting.is_empty() && !session.is_applying() {
        sleep = Duration::ZERO;
    }
    pace.is_waiting = sleep <= PROGRESS_INTERVAL;
    if let Some(alarm) = &pace.alarm {
        // The clock outlives this resource.
        _ = alarm.send(sleep);
    }
}
