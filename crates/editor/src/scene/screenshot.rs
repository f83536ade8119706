//! A picture of the map at any size, drawn by a camera of its own that sees no panels and no overlays.

use std::time::Duration;

use bevy::camera::{RenderTarget, Viewport};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::render::renderer::RenderDevice;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy_highground::{GroundMarks, Overlay, TerrainProgress};

use super::frame::{AfterLast, AfterUpdate};
use super::pace::{Pace, set_pace};
use super::terrain::Placement;
use super::{Edited, Staging};
use crate::session::Session;
use crate::session::maps::screenshot::Order;
use crate::session::navigation::placing::moved;

/// The terrain and the renderer each learn of a change a frame late.
const QUIET_FRAMES: u32 = 3;
/// Past this, smoothing edges takes more memory than it is worth.
const MOST_SMOOTHED_PIXELS: u32 = 4096 * 4096;

#[derive(Resource)]
pub(super) struct Shoot {
    order: Order,
    camera: Entity,
    target: Handle<Image>,
    quiet_frames: u32,
    is_exposed: bool,
    /// Whichever of the editor's marks and none is not on the terrain at the moment.
    marks: (Overlay, GroundMarks),
}

pub(super) fn plugin(app: &mut App) {
    // The marks are off the terrain only while it is drawn, so that they go on following the session.
    app.add_systems(AfterUpdate, swap_marks.run_if(resource_exists::<Shoot>).after(Staging));
    app.add_systems(AfterLast, swap_marks.run_if(resource_exists::<Shoot>).before(set_pace));
}

pub(super) fn learn_limit(world: &mut World) {
    if let Some(limits) = world.get_resource::<RenderDevice>().map(RenderDevice::limits) {
        world.resource_mut::<Session>().maps.screenshots.longest_side = limits.max_texture_dimension_2d;
    }
}

/// Ends the one that is being made, if there is one.
pub(super) fn clear(world: &mut World) {
    let Some(shoot) = world.remove_resource::<Shoot>() else { return };
    // A game may have despawned it.
    _ = world.try_despawn(shoot.camera);
    // So that the terrain shows them again.
    let mut marks = world.query_filtered::<&mut GroundMarks, With<Edited>>();
    marks.iter_mut(world).for_each(|mut marks| marks.set_changed());
}

fn swap_marks(mut shoot: ResMut<Shoot>, terrain: Single<(&mut Overlay, &mut GroundMarks), With<Edited>>) {
    let (mut overlay, mut marks) = terrain.into_inner();
    std::mem::swap(&mut *overlay, &mut shoot.marks.0);
    std::mem::swap(&mut *marks, &mut shoot.marks.1);
}

pub(super) fn follow_order(
    mut commands: Commands,
    mut session: ResMut<Session>,
    shoot: Option<ResMut<Shoot>>,
    mut images: ResMut<Assets<Image>>,
    mut cameras: Query<(&mut Camera, &mut Msaa)>,
    (progress, placement): (Single<&TerrainProgress, With<Edited>>, Placement),
    pace: Res<Pace>,
) {
    match (shoot, session.maps.screenshots.order.as_ref()) {
        (None, None) => return,
        (None, Some(order)) => set_up(&mut commands, order.clone(), &placement, &mut images),
        (Some(shoot), order) if order != Some(&shoot.order) => commands.queue(clear),
        (Some(mut shoot), _) => {
            let Ok((mut camera, mut smoothing)) = cameras.get_mut(shoot.camera) else { return };
            if shoot.order.size[0] * shoot.order.size[1] > MOST_SMOOTHED_PIXELS {
                smoothing.set_if_neq(Msaa::Off);
            }
            let is_quiet = progress.is_done() && !pace.is_compiling_shaders;
            shoot.quiet_frames = if is_quiet { shoot.quiet_frames + 1 } else { 0 };
            // It draws a corner while its shaders are made, and all of the picture only once.
            camera.is_active = !shoot.is_exposed && (camera.is_active || shoot.quiet_frames >= QUIET_FRAMES);
            if shoot.quiet_frames >= 2 * QUIET_FRAMES && !shoot.is_exposed {
                (camera.viewport, shoot.is_exposed) = (None, true);
                expose(&mut commands, &shoot);
            }
        }
    }
    session.wake_within(Duration::ZERO);
}

fn set_up(commands: &mut Commands, order: Order, placement: &Placement, images: &mut Assets<Image>) {
    let size = UVec2::from(order.size);
    let mut target = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    target.data = None;
    let target = images.add(target);
    let corner = Viewport { physical_size: (size / 8).max(UVec2::ONE), ..default() };
    let camera = Camera { is_active: false, viewport: Some(corner), order: -1, ..default() };
    let view = moved(order.camera, placement.to_world());
    let camera = commands.spawn((view, camera, RenderTarget::from(target.clone()))).id();
    commands.insert_resource(Shoot {
        order,
        camera,
        target,
        quiet_frames: 0,
        is_exposed: false,
        marks: default(),
    });
}

fn expose(commands: &mut Commands, shoot: &Shoot) {
    let order = shoot.order.clone();
    let save = move |mut captured: On<ScreenshotCaptured>, mut session: ResMut<Session>| {
        if session.maps.screenshots.order.as_ref() == Some(&order) {
            let image = std::mem::take(&mut captured.image);
            session.save_screenshot(|| image.try_into_dynamic().map_err(|error| error.to_string()));
        }
    };
    commands.spawn(Screenshot::image(shoot.target.clone())).observe(save);
}
