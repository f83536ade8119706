//! The mouse and keys. Events are taken in the order that they happened, so that a slow frame loses no drag.

mod camera;
mod keys;
mod mouse;

use std::collections::HashSet;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowEvent};
use bevy_egui::{EguiContext, PrimaryEguiContext, egui};
use bevy_highground::prelude::*;

use crate::Step;
use crate::rules::{Match, Player};
use crate::scene::{Field, Figure};

#[derive(Resource, Default)]
pub(crate) struct Pointer {
    /// In logical pixels, unless it has left the window.
    pixel: Option<Vec2>,
    /// The point of the map under it, unless it is over the HUD.
    pub(crate) ground: Option<Vec2>,
    /// Where the left button went down.
    anchor: Option<Vec2>,
    is_panning: bool,
    held: HashSet<KeyCode>,
    /// Whether a frame of the match has passed.
    is_listening: bool,
}

impl Pointer {
    /// Pixels that it may move in a click.
    const SLOP: f32 = 5.0;

    pub(crate) fn selection_box(&self) -> Option<Rect> {
        let area = Rect::from_corners(self.anchor?, self.pixel?);
        (area.size().max_element() > Self::SLOP).then_some(area)
    }

    pub(crate) fn has_shift(&self) -> bool {
        self.holds([KeyCode::ShiftLeft, KeyCode::ShiftRight])
    }

    fn has_ctrl(&self) -> bool {
        self.holds([KeyCode::ControlLeft, KeyCode::ControlRight])
    }

    fn holds(&self, keys: [KeyCode; 2]) -> bool {
        keys.iter().any(|key| self.held.contains(key))
    }
}

#[derive(SystemParam)]
struct Surroundings<'w, 's> {
    field: Res<'w, Field>,
    terrains: Terrains<'w, 's>,
    fogs: Query<'w, 's, &'static FogOfWar>,
    figures: Query<'w, 's, (&'static Figure, &'static Transform)>,
    window: Single<'w, 's, &'static Window, With<PrimaryWindow>>,
    hud: Query<'w, 's, &'static mut EguiContext, With<PrimaryEguiContext>>,
}

/// All that an event can read or change.
struct Controls<'a> {
    game: &'a mut Match,
    player: &'a mut Player,
    pointer: &'a mut Pointer,
    camera: RtsCamera,
    /// Of the window, in logical pixels.
    size: Vec2,
    terrain: bevy_highground::PlacedTerrain<'a>,
    fog: &'a FogOfWar,
    /// Each unit with where it is drawn, in world space.
    units: Vec<(highground::nav::UnitId, Vec3)>,
    hud: Option<egui::Context>,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, control.in_set(Step::Control));
}

fn control(
    time: Res<Time<Real>>,
    mut events: MessageReader<WindowEvent>,
    (mut game, mut player, mut pointer): (ResMut<Match>, ResMut<Player>, ResMut<Pointer>),
    mut around: Surroundings,
    mut cameras: Query<(&mut RtsCamera, &Camera)>,
) {
    let hud = around.hud.single_mut().ok().map(|mut context| context.get_mut().clone());
    let (entity, active) = (around.field.terrain, cameras.iter_mut().find(|(_, camera)| camera.is_active));
    let (Some((mut camera, _)), Some(terrain), Ok(fog)) =
        (active, around.terrains.get(entity), around.fogs.get(entity))
    else {
        return;
    };
    let units =
        around.figures.iter().map(|(figure, at)| (figure.id, terrain.to_world(at.translation))).collect();
    let (game, player, pointer, size) = (&mut *game, &mut *player, &mut *pointer, around.window.size());
    let mut controls = Controls { game, player, pointer, camera: *camera, size, terrain, fog, units, hud };
    if !std::mem::replace(&mut controls.pointer.is_listening, true) {
        // What came before the match was meant for something else.
        events.clear();
        controls.pointer.pixel = around.window.cursor_position();
        controls.take_playing_view();
    }
    events.read().for_each(|event| controls.take(event));
    controls.move_camera(time.delta_secs().min(0.25));
    controls.pointer.ground = controls.aim().map(|(at, _)| at);
    camera.set_if_neq(controls.camera);
}

impl Controls<'_> {
    fn take(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::CursorMoved(moved) => self.move_pointer(moved.position),
            WindowEvent::CursorLeft(_) if self.pointer.anchor.is_none() => self.pointer.pixel = None,
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => self.press(input.button),
            WindowEvent::MouseButtonInput(input) => self.release(input.button),
            WindowEvent::MouseWheel(wheel) => self.zoom(wheel),
            WindowEvent::KeyboardInput(input) if !input.state.is_pressed() => {
                self.pointer.held.remove(&input.key_code);
            }
            WindowEvent::KeyboardInput(input) if self.pointer.held.insert(input.key_code) => self.key(input),
            // Whatever is let go while another window has the focus is never reported.
            WindowEvent::WindowFocused(focus) if !focus.focused => {
                *self.pointer = Pointer { pixel: self.pointer.pixel, is_listening: true, ..default() };
            }
            _ => {}
        }
    }
}
