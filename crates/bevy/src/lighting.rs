//! Sun, ambient light and haze from a map's environment.

use bevy::light::{CascadeShadowConfig, CascadeShadowConfigBuilder};
use bevy::prelude::*;
use highground::map::Environment;

use crate::{RtsCamera, Terrain};

/// At Bevy's default exposure, these show sunlit level ground in about the colour of its texture.
const SUN_LUX: f32 = 3300.0;
const AMBIENT_BRIGHTNESS: f32 = 1100.0;

/// A light that follows the environment of a terrain, and sets the ambient light, haze and background of each
/// [`RtsCamera`] to match. Leave it out to light the world yourself.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(DirectionalLight)]
pub struct Sun;

type SunParts<'a> = (Ref<'a, Sun>, &'a mut DirectionalLight, &'a mut Transform, &'a mut CascadeShadowConfig);

pub(crate) fn follow_environment(
    mut commands: Commands,
    terrains: Query<&Terrain>,
    mut suns: Query<SunParts, Without<RtsCamera>>,
    mut cameras: Query<(Entity, Ref<RtsCamera>, &mut Camera, &mut DistanceFog)>,
    mut shown: Local<Option<Environment>>,
) {
    let Some(environment) = terrains.iter().next().map(|terrain| terrain.map().environment()) else { return };
    let is_stale = shown.as_ref() != Some(environment)
        || suns.iter().any(|(sun, ..)| sun.is_added())
        || cameras.iter().any(|(_, view, ..)| view.is_changed());
    if suns.is_empty() || !is_stale {
        return;
    }
    *shown = Some(environment.clone());
    let color = |[red, green, blue]: [u8; 3]| Color::srgb_u8(red, green, blue);

    let mut farthest = RtsCamera::default().distance;
    for (entity, view, mut camera, mut fog) in &mut cameras {
        farthest = farthest.max(view.distance);
        camera.clear_color = color(environment.haze_color).into();
        // Haze starts beyond what is looked at, so that a view of the whole map stays clear.
        let depth = (view.distance * 5.0 + 400.0) / environment.haze_strength.to_f32().max(0.001);
        fog.color = color(environment.haze_color);
        fog.falloff = FogFalloff::Linear { start: view.distance, end: view.distance + depth };
        let brightness = AMBIENT_BRIGHTNESS * environment.ambient_strength.to_f32();
        commands.entity(entity).try_insert(AmbientLight {
            color: color(environment.ambient_color),
            brightness,
            ..default()
        });
    }
    for (_, mut light, mut transform, mut cascades) in &mut suns {
        light.color = color(environment.sun_color);
        light.illuminance = SUN_LUX * environment.sun_strength.to_f32();
        light.shadow_maps_enabled = true;
        let (yaw, pitch) = (environment.sun_yaw.radians(), environment.sun_pitch.radians());
        transform.rotation = Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0);
        let (first_cascade_far_bound, maximum_distance) = (farthest * 1.5, farthest * 4.5);
        *cascades = CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound,
            maximum_distance,
            ..default()
        }
        .build();
    }
}
