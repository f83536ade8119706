//! The plugin in a Bevy app with no display and no renderer, driven by window events.

mod in_game;
mod order;
mod play_test;
mod terrains;

use std::path::Path;

use bevy::ecs::component::Mutable;
use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::WgpuSettings;
use bevy::render::sync_world::SyncWorldPlugin;
use bevy::window::{PrimaryWindow, WindowEvent};
use bevy::winit::WinitPlugin;
use bevy_egui::{EguiFullOutput, EguiPostUpdateSet, egui};
use bevy_highground::{RtsCamera, Terrain};
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::prelude::{Action, Map};
use tempfile::TempDir;

use crate::commands::Command;
use crate::session::Session;
use crate::testing::made_by;
use crate::ui::texts::texts_of;
use crate::{EditorPlugin, InGameEditor};

/// What the active cameras showed in the last frame.
#[derive(Resource, Default)]
struct Texts(Vec<(String, egui::Rect)>);

struct Game {
    app: App,
    window: Entity,
    home: TempDir,
}

fn wooded() -> Map {
    made_by(32, [Action::new("tree.place").at([50.0, 50.0]).radius(6.0)])
}

fn hut() -> Footprint {
    Footprint::new(FootprintShape::Circle(3.0.into()), Effect::Unwalkable)
}

fn bare_app(assets: &Path) -> App {
    let (mut app, render_creation) = (App::new(), WgpuSettings { backends: None, ..default() }.into());
    let plugins = DefaultPlugins.set(RenderPlugin { render_creation, ..default() });
    let plugins = plugins.set(AssetPlugin { file_path: assets.display().to_string(), ..default() });
    // Despawning a camera needs the last of these, which otherwise comes with a renderer.
    app.add_plugins((plugins.disable::<WinitPlugin>().disable::<LogPlugin>(), SyncWorldPlugin));
    app
}

fn read_texts(mut texts: ResMut<Texts>, outputs: Query<(&Camera, &EguiFullOutput)>) {
    let shown = outputs.iter().filter(|(camera, _)| camera.is_active).flat_map(|(_, output)| &output.0);
    texts.0 = shown.flat_map(|output| texts_of(&output.shapes)).collect();
}

impl Game {
    /// `add_game` comes before the editor.
    fn new(mut editor: EditorPlugin, add_game: impl FnOnce(&mut App)) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut app = bare_app(home.path());
        add_game(&mut app);
        editor.options.home = Some(home.path().into());
        app.add_plugins(editor).init_resource::<Texts>();
        let reading = read_texts.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
        app.add_systems(PostUpdate, reading);
        app.finish();
        app.cleanup();
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let mut game = Self { app, window, home };
        game.settle();
        game
    }

    /// A game with a camera and a wooded terrain, and this editor.
    fn running(editor: EditorPlugin) -> Self {
        Self::new(editor, |app| {
            app.world_mut().spawn(Terrain::new(&wooded()));
            app.world_mut().spawn(RtsCamera::framing(&wooded(), 16.0 / 9.0));
        })
    }

    fn switch(&mut self) -> Mut<'_, InGameEditor> {
        self.app.world_mut().resource_mut()
    }

    /// Frames, until the session's jobs are done and show.
    fn settle(&mut self) -> &mut Self {
        let mut quiet_frames = 0;
        for _ in 0..400 {
            self.app.update();
            let world = self.app.world_mut();
            let is_editing = world.run_system_cached(super::is_editing).unwrap();
            quiet_frames += 1;
            if let Some(mut session) = world.get_resource_mut::<Session>().filter(|_| is_editing)
                && session.jobs.all().next().is_some()
            {
                session.wait_for_all();
                quiet_frames = 0;
            }
            if quiet_frames == 8 {
                return self;
            }
        }
        panic!("the editor never comes to rest");
    }

    fn run_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let start = std::time::Instant::now();
        while !is_done(self) {
            assert!(start.elapsed().as_secs() < 120, "it never happened");
            self.app.update();
        }
        self.settle();
    }

    fn session(&mut self) -> Mut<'_, Session> {
        self.app.world_mut().resource_mut()
    }

    /// The only entity that has one.
    fn entity_with<T: Component>(&mut self) -> EntityWorldMut<'_> {
        let world = self.app.world_mut();
        let entity = world.query_filtered::<Entity, With<T>>().single(world).unwrap();
        world.entity_mut(entity)
    }

    fn only<T: Component<Mutability = Mutable>>(&mut self) -> Mut<'_, T> {
        self.entity_with::<T>().into_mut().unwrap()
    }

    fn count<T: Component>(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query::<&T>().iter(world).count()
    }

    fn map(&mut self) -> Map {
        self.only::<Terrain>().map().clone()
    }

    /// That of the active camera.
    fn view(&mut self) -> RtsCamera {
        let world = self.app.world_mut();
        let mut cameras = world.query::<(&RtsCamera, &Camera)>();
        let active: Vec<_> = cameras.iter(world).filter(|(_, camera)| camera.is_active).collect();
        assert_eq!(active.len(), 1);
        *active[0].0
    }

    fn send(&mut self, event: impl Into<WindowEvent>) -> &mut Self {
        self.app.world_mut().write_message(event.into());
        self
    }

    /// Presses them in turn, and then lets go of all. It runs no frame.
    fn tap(&mut self, keys: &[KeyCode]) -> &mut Self {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            for &key_code in keys {
                let logical_key = match key_code {
                    KeyCode::F2 => Key::F2,
                    KeyCode::F5 => Key::F5,
                    KeyCode::Escape => Key::Escape,
                    KeyCode::ControlLeft => Key::Control,
                    _ => Key::Character(format!("{key_code:?}").replace("Key", "").into()),
                };
                let window = self.window;
                self.send(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window });
            }
        }
        self
    }

    fn key(&mut self, key: KeyCode) -> &mut Self {
        self.tap(&[key]).settle()
    }

    fn run_command(&mut self, id: &str) -> &mut Self {
        Command::named(id).run(&mut self.session());
        self.settle()
    }

    fn point_at_pixel(&mut self, position: Vec2) -> &mut Self {
        let window = self.window;
        self.send(CursorMoved { window, position, delta: None }).settle()
    }

    /// At a point of the world.
    fn point_at(&mut self, point: impl Into<Vec3>) -> &mut Self {
        let pixel = self.view().pixel(point.into(), Vec2::new(1280.0, 720.0)).unwrap();
        self.point_at_pixel(pixel)
    }

    fn button(&mut self, state: ButtonState) -> &mut Self {
        let window = self.window;
        self.send(MouseButtonInput { button: MouseButton::Left, state, window }).settle()
    }

    fn click_at(&mut self, point: impl Into<Vec3>) -> &mut Self {
        self.point_at(point).button(ButtonState::Pressed).button(ButtonState::Released)
    }

    fn shows(&self, part: &str) -> bool {
        self.app.world().resource::<Texts>().0.iter().any(|(text, _)| text.contains(part))
    }

    fn place_of(&self, label: &str) -> Vec2 {
        let texts = &self.app.world().resource::<Texts>().0;
        let found = texts.iter().rfind(|(text, _)| text.rsplit("  ").next() == Some(label));
        let middle = found.unwrap_or_else(|| panic!("{label:?} is not among {texts:?}")).1.center();
        Vec2::new(middle.x, middle.y)
    }

    fn click(&mut self, label: &str) -> &mut Self {
        self.point_at_pixel(self.place_of(label)).button(ButtonState::Pressed).button(ButtonState::Released)
    }
}
