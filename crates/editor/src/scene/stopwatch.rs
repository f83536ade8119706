//! How long each frame's work takes, written to the file that `HIGHGROUND_FRAME_TIMES` names, for the editor's
//! benchmark. It is no part of the public interface.
//!
//! A line has four times in milliseconds: input and the session, the panels, the terrain plugin, and all of Bevy's
//! main schedule, which holds the other three.

use std::fs::File;
use std::io::Write;
use std::time::{Duration, Instant};

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;
use bevy::render::render_resource::PollType;
use bevy::render::renderer::RenderDevice;
use bevy::time::TimeUpdateStrategy;
use bevy_egui::EguiPostUpdateSet;
use bevy_highground::HighgroundSystems;

use super::frame::AfterUpdate;
use super::{EditorSystems, Staging};
use crate::session::Session;

const SESSION: usize = 0;
const PANELS: usize = 1;
const TERRAIN: usize = 2;
const WHOLE: usize = 3;

#[derive(Resource)]
pub(super) struct Stopwatch {
    file: File,
    starts: [Instant; 4],
    laps: [Duration; 4],
}

pub(super) fn plugin(app: &mut App) {
    let Some(Ok(file)) = std::env::var_os("HIGHGROUND_FRAME_TIMES").map(File::create) else { return };
    app.insert_resource(Stopwatch { file, starts: [Instant::now(); 4], laps: default() });
    // A resting brush makes up for a slow frame with more dabs, so a software renderer would be charged to it.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    app.add_systems(First, (finish_drawing, start::<WHOLE>).chain());
    app.add_systems(Update, start::<SESSION>.before(EditorSystems));
    app.add_systems(AfterUpdate, stop::<SESSION>.after(Staging));
    // One after the other and before Bevy's own work, so that none is charged with another's time.
    let panels = (
        start::<PANELS>.before(EguiPostUpdateSet::EndPass),
        stop::<PANELS>.after(EguiPostUpdateSet::ProcessOutput),
    );
    let terrain = (start::<TERRAIN>.before(HighgroundSystems), stop::<TERRAIN>.after(HighgroundSystems));
    let terrain =
        terrain.before(TransformSystems::Propagate).before(AssetEventSystems).before(CameraUpdateSystems);
    app.add_systems(PostUpdate, (panels, terrain).chain());
    app.add_systems(Last, (stop::<WHOLE>, write).chain());
}

/// For work that is done only for a test's sake, and would be counted.
pub(super) fn is_timing_a_drag(stopwatch: Option<Res<Stopwatch>>, session: Option<Res<Session>>) -> bool {
    stopwatch.is_some() && session.is_some_and(|session| session.pointer.is_dragging())
}

/// A software renderer that is still drawing the last frame would take the cores from this one.
fn finish_drawing(device: Res<RenderDevice>) -> Result {
    Ok(device.poll(PollType::wait_indefinitely()).map(drop)?)
}

fn start<const LAP: usize>(mut stopwatch: ResMut<Stopwatch>) {
    stopwatch.starts[LAP] = Instant::now();
}

fn stop<const LAP: usize>(mut stopwatch: ResMut<Stopwatch>) {
    stopwatch.laps[LAP] = stopwatch.starts[LAP].elapsed();
}

fn write(mut stopwatch: ResMut<Stopwatch>) -> Result {
    let line = stopwatch.laps.map(|lap| format!("{:.3}", lap.as_secs_f64() * 1000.0)).join(" ") + "\n";
    Ok(stopwatch.file.write_all(line.as_bytes())?)
}
