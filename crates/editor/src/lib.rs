//! The Highground editor, as a Bevy plugin.
//!
//! What the editor does lives in `session`, as plain code that is tested without a window. `input` feeds it the
//! window's events, and `ui` shows it.

mod commands;
mod input;
mod navigation;
mod session;
mod ui;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
use bevy_highground::{HighgroundPlugin, Overlay, PackProblems, RtsCamera, Sun, Terrain, TerrainProgress};
use highground::edit::{Note, Registry, Tool};
use highground::prelude::{ContentPack, Map};

use crate::navigation::Navigation;
use crate::session::Session;

/// Edits a map in the primary window, with a terrain, sun and camera of its own. Add it after `DefaultPlugins`.
///
/// Turn `WindowPlugin::close_when_requested` off, so that it can ask about unsaved changes before it exits.
pub struct EditorPlugin {
    map: Map,
    path: Option<PathBuf>,
    registry: Registry,
    pack: Arc<ContentPack>,
}

impl EditorPlugin {
    /// Starts on this map, which is saved to `path` if there is one.
    pub fn new(map: Map, path: Option<PathBuf>) -> Self {
        Self { map, path, registry: Registry::default(), pack: ContentPack::builtin().into() }
    }

    /// Uses this content pack instead of the built-in one.
    #[must_use]
    pub fn with_pack(self, pack: impl Into<Arc<ContentPack>>) -> Self {
        Self { pack: pack.into(), ..self }
    }

    /// Adds a game's own tool, with a panel made from its settings.
    #[must_use]
    pub fn with_tool<T: Tool>(mut self) -> Self {
        self.registry.register::<T>();
        self
    }
}

impl Plugin for EditorPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<HighgroundPlugin>() {
            app.add_plugins(HighgroundPlugin);
        }
        if !app.is_plugin_added::<EguiPlugin>() {
            app.add_plugins(EguiPlugin::default());
        }
        let mut session = Session::new(self.map.clone(), self.path.clone());
        *session.document.registry_mut() = self.registry.clone();
        session.document.set_pack(self.pack.clone());
        app.insert_resource(session);
        app.init_resource::<Navigation>().init_resource::<ui::Coverage>();
        app.add_systems(Startup, spawn_scene);
        app.add_systems(Update, (follow_pack, input::read_window_events, show_session).chain());
        app.add_systems(EguiPrimaryContextPass, ui::draw);
    }
}

/// Marks the editor's own terrain and camera.
#[derive(Component)]
struct Edited;

fn spawn_scene(mut commands: Commands, session: Res<Session>) {
    let document = &session.document;
    commands.spawn((Edited, Terrain::with_pack(document.map(), document.pack().clone())));
    commands.spawn((Edited, RtsCamera::default()));
    commands.spawn(Sun);
}

/// The terrain reloads its pack when that is saved, and the tools must then know the same one.
fn follow_pack(mut session: ResMut<Session>, terrain: Single<(&Terrain, Ref<PackProblems>), With<Edited>>) {
    let (terrain, problems) = terrain.into_inner();
    if !Arc::ptr_eq(terrain.pathing().pack(), session.document.pack()) {
        session.document.set_pack(terrain.pathing().pack().clone());
    }
    if problems.is_changed() && !problems.is_added() {
        let messages: Vec<_> = problems.messages().collect();
        session.message = Some(match messages[..] {
            [] => Note::status("The content pack is sound"),
            [only] => Note::warning(format!("Content pack: {only}")),
            [first, ref others @ ..] => {
                Note::warning(format!("Content pack: {first} (and {} more)", others.len()))
            }
        });
    }
}

fn show_session(
    mut session: ResMut<Session>,
    navigation: Res<Navigation>,
    terrain: Single<(&mut Terrain, &mut Overlay, &TerrainProgress), With<Edited>>,
    mut camera: Single<&mut RtsCamera, With<Edited>>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut exit: MessageWriter<AppExit>,
) {
    session.finish_file_job(false);
    session.finish_task(false);
    session.update_outlook(false);
    let (mut terrain, mut overlay, progress) = terrain.into_inner();
    if terrain.map() != session.document.map() {
        terrain.set_map(session.document.map());
    }
    overlay.set_if_neq(if session.shows_pathing { Overlay::Pathing } else { Overlay::None });
    camera.set_if_neq(navigation.camera);
    // The map's name appears once there is ground to draw on.
    let title = format!("{} - Highground", session.title());
    if progress.chunks_built() > 0 && window.title != title {
        window.title = title;
    }
    if session.wants_to_quit {
        exit.write(AppExit::Success);
    }
}
