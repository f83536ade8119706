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

use super::{Edited, WindowInput};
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
    /// Whether another frame is due at once or soon, but for those of a play test, which never rests.
    pub(super) is_waiting: bool,
    pub(super) is_compiling_shaders: bool,
    /// Takes how long from now the next frame is due.
    alarm: Option<Sender<Duration>>,
}

pub(super) fn plugin(app: &mut App) {
    let mode = UpdateMode::reactive_low_power(LONGEST_SLEEP);
    app.insert_resource(WinitSettings { focused_mode: mode, unfocused_mode: mode });
    app.init_resource::<Pace>().add_systems(PreStartup, give_waker).add_systems(Last, set_pace);
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(ExtractSchedule, watch_shaders);
    }
}

fn give_waker(
    mut session: ResMut<Session>,
    mut pace: ResMut<Pace>,
    proxy: Option<Res<EventLoopProxyWrapper>>,
) {
    let Some(proxy) = proxy.map(|proxy| (**proxy).clone()) else { return };
    // It fails only once the window has closed.
    let wake: Waker = Arc::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
    let (sender, alarms) = mpsc::channel();
    (session.jobs.waker, pace.alarm) = (Some(wake.clone()), Some(sender));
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
    world.resource_mut::<Pace>().is_compiling_shaders = pipelines.waiting_pipelines().next().is_some();
}

pub(super) fn set_pace(
    mut pace: ResMut<Pace>,
    mut session: ResMut<Session>,
    input: Res<WindowInput>,
    terrain: Single<(Ref<Terrain>, &TerrainProgress), With<Edited>>,
    window: Single<&Window, With<PrimaryWindow>>,
    quality: Option<Res<Quality>>,
    mut events: MessageReader<WindowEvent>,
) {
    let (terrain, progress) = terrain.into_inner();
    let mut sleep = session.alarm.take().unwrap_or(LONGEST_SLEEP);
    // Wind and waves move only where a GPU draws them and someone is looking.
    let is_animated = window.focused
        && !session.maps.shows_start_screen
        && quality.is_some_and(|quality| *quality != Quality::Low);
    let is_loading = progress.textures().is_some();
    let has_news = events.read().count() > 0 || (!progress.is_done() && !is_loading);
    let is_playing = session.play_test.has_window();
    let is_moving = terrain.is_changed()
        || is_animated
        || input.is_gliding()
        || session.navigation.is_flying()
        || sleep.is_zero();
    if has_news || pace.is_compiling_shaders || session.play_test.is_changing() || is_moving && !is_playing {
        pace.frames_due = TRAILING_FRAMES;
    } else {
        pace.frames_due = pace.frames_due.saturating_sub(1);
    }
    if is_loading || !is_playing && session.jobs.all().any(|(_, notice)| *notice != Notice::Quiet) {
        sleep = sleep.min(PROGRESS_INTERVAL);
    }
    if pace.frames_due > 0 || !input.waiting.is_empty() && !session.is_applying() {
        sleep = Duration::ZERO;
    }
    pace.is_waiting = sleep <= PROGRESS_INTERVAL;
    if let Some(alarm) = &pace.alarm {
        // The clock outlives this resource.
        _ = alarm.send(if is_playing { Duration::ZERO } else { sleep });
    }
}
