//! Taking the window from a game's cameras, and giving it back.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{Exposure, RenderTarget};
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorIcon, CursorOptions, PrimaryWindow};
use bevy_egui::{EguiContext, EguiInput, EguiManagedTextures, EguiSchedule};
use bevy_highground::RtsCamera;

use super::EditorPass;
use crate::scene::aside::Aside;
use crate::scene::{Edited, panels};

#[derive(Resource)]
struct Takeover {
    window: Entity,
    camera: Entity,
    /// The game's cameras that would be active.
    darkened: Vec<Entity>,
    cursor: (Aside<CursorIcon>, Aside<CursorOptions>),
}

/// A hidden editor has no camera, since a game may count on having the only one. This outlives the camera, with
/// what the panels remember.
#[derive(Resource, Default)]
pub(super) struct OwnContext {
    context: Option<EguiContext>,
    /// The camera that its textures are filed under.
    camera: Option<Entity>,
}

fn primary_window(world: &mut World) -> Option<Entity> {
    world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).ok()
}

/// Those that draw to the primary window, the one that shows the world first.
fn active_cameras(world: &mut World) -> Vec<Entity> {
    let primary = primary_window(world);
    let is_in_window = |target: &RenderTarget| matches!(target, RenderTarget::Window(window) if window.normalize(primary).is_some_and(|it| Some(it.entity()) == primary));
    let mut cameras =
        world.query_filtered::<(Entity, &Camera, &RenderTarget, Has<Camera3d>), Without<Edited>>();
    let active =
        cameras.iter(world).filter(|(_, camera, target, _)| camera.is_active && is_in_window(target));
    let mut ranked: Vec<_> =
        active.map(|(entity, camera, _, is_3d)| (!is_3d, camera.order, entity)).collect();
    ranked.sort();
    ranked.into_iter().map(|(.., entity)| entity).collect()
}

pub(in crate::scene) fn game_camera(world: &mut World) -> Option<Entity> {
    active_cameras(world).first().copied()
}

/// Gives where the pointer is.
pub(super) fn take(world: &mut World, game_s_camera: Entity) -> Option<Option<Vec2>> {
    let window = primary_window(world)?;
    let mut entity = world.entity_mut(window);
    let pointer = entity.get::<Window>()?.cursor_position();
    let cursor = (Aside::taken_from(&mut entity), Aside::copied_from(&entity));
    if let Some(mut options) = entity.get_mut::<CursorOptions>() {
        (options.visible, options.grab_mode) = (true, CursorGrabMode::None);
    }
    let camera = spawn_camera(world);
    // The world is to look as it does in the game.
    world.entity_mut(game_s_camera).clone_components::<(AmbientLight, Exposure, RenderLayers)>(camera);
    world.insert_resource(Takeover { window, camera, darkened: Vec::new(), cursor });
    Some(pointer)
}

fn spawn_camera(world: &mut World) -> Entity {
    let context = world.resource_mut::<OwnContext>().context.get_or_insert_default().clone();
    let mut entity = world.spawn((Edited, RtsCamera::default(), context, EguiSchedule::new(EditorPass)));
    panels::let_go(&mut entity);
    let camera = entity.id();
    let earlier = world.resource_mut::<OwnContext>().camera.replace(camera);
    let mut textures = world.resource_mut::<EguiManagedTextures>();
    let own: Vec<_> = textures.extract_if(|(owner, _), _| Some(*owner) == earlier).collect();
    textures.extend(own.into_iter().map(|((_, number), texture)| ((camera, number), texture)));
    camera
}

/// The game runs on, and may spawn, despawn or switch on cameras.
pub(super) fn keep(world: &mut World) {
    world.resource_scope(|world, mut takeover: Mut<Takeover>| {
        if world.get_entity(takeover.camera).is_err() {
            takeover.camera = spawn_camera(world);
        }
        for camera in active_cameras(world) {
            set_active(world, camera, false);
            panels::let_go(&mut world.entity_mut(camera));
            if !takeover.darkened.contains(&camera) {
                takeover.darkened.push(camera);
            }
        }
        // Or the game's buttons could be pressed unseen.
        for &camera in &takeover.darkened {
            world.get_mut::<EguiInput>(camera).into_iter().for_each(|mut input| input.events.clear());
        }
    });
}

pub(super) fn give_back(world: &mut World) {
    let Some(Takeover { window, camera, darkened, cursor }) = world.remove_resource() else { return };
    // The game may have done that already.
    _ = world.try_despawn(camera);
    darkened.into_iter().for_each(|camera| set_active(world, camera, true));
    if let Ok(mut window) = world.get_entity_mut(window) {
        cursor.0.put_back(&mut window);
        cursor.1.put_back(&mut window);
    }
}

fn set_active(world: &mut World, camera: Entity, is_active: bool) {
    world.get_mut::<Camera>(camera).into_iter().for_each(|mut camera| camera.is_active = is_active);
}
