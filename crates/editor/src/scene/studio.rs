//! An editor that has the window to itself: its terrain, sun and camera, the title, and quitting.

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiPrimaryContextPass, PrimaryEguiContext};
use bevy_highground::{RtsCamera, Sun, Terrain, TerrainProgress};

use super::frame::BeforeUpdate;
use super::overlays::GameMarks;
use super::play_test::Starting;
use super::{Edited, Stage, equip, pace, panels, rescue, stopwatch};
use crate::session::Session;

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(pace::frames_on_demand()).add_systems(Startup, spawn_scene);
    app.add_systems(BeforeUpdate, equip.run_if(run_once).after(Starting));
    app.add_systems(Update, show_window.in_set(Stage::Window));
    panels::add::<PrimaryEguiContext>(app, EguiPrimaryContextPass);
    app.add_plugins((rescue::plugin, stopwatch::plugin));
}

pub(super) fn beside_terrain() -> impl Bundle {
    (Edited, GameMarks::default())
}

fn spawn_scene(mut commands: Commands, session: Res<Session>) {
    let terrain = Terrain::with_pack(session.document.map(), session.document.pack().clone());
    // The session watches the files, since it must tell its own writing from that of others.
    commands.spawn((terrain.without_pack_watching(), beside_terrain()));
    commands.spawn((Edited, RtsCamera::default()));
    commands.spawn(Sun);
}

fn show_window(
    mut commands: Commands,
    session: Res<Session>,
    progress: Single<&TerrainProgress, With<Edited>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
) {
    // The map's name appears once there is ground to draw on.
    let title = format!("{} - Highground", session.title());
    if progress.chunks_built() > 0 && window.title != title {
        window.title = title;
    }
    if session.wants_to_quit {
        commands.write_message(AppExit::Success);
    }
}
