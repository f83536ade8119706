//! Sun, ambient light and haze from a map's environment.

use bevy::light::CascadeShadowConfig;
use bevy::prelude::*;
use highground::map::Environment;

use crate::sky::SkyMaterial;
use crate::{Quality, RtsCamera, Terrain};

/// At Bevy's default exposure, these show sunlit level ground in about the colour of its texture.
const SUN_LUX: f32 = 3300.0;
const AMBIENT_BRIGHTNESS: f32 = 1100.0;

/// A light and a sky that follow the environment of a terrain. It sets the ambient light and haze of each
/// [`RtsCamera`] to match. Leave it out to light the world yourself.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(DirectionalLight)]
pub struct Sun;

/// Turns +Z toward the sun. The light and the baked shadows must agree on it.
pub(crate) fn sun_rotation(environment: &Environment) -> Quat {
    Quat::from_euler(EulerRot::YXZ, environment.sun_yaw.radians(), -environment.sun_pitch.radians(), 0.0)
}

type SunParts<'a> = (Ref<'a, Sun>, &'a mut DirectionalLight, &'a mut Transform, &'a mut CascadeShadowConfig);

pub(crate) fn follow_environment(
    mut commands: Commands,
    terrains: Query<&Terrain>,
    mut suns: Query<SunParts, Without<RtsCamera>>,
    mut cameras: Query<(Entity, Ref<RtsCamera>, &mut Camera, &mut DistanceFog)>,
    mut skies: ResMut<Assets<SkyMaterial>>,
    quality: Res<Quality>,
    mut shown: Local<Option<Environment>>,
) {
    let Some(environment) = terrains.iter().next().map(|terrain| terrain.map().environment()) else { return };
    let is_stale = shown.as_ref() != Some(environment)
        || quality.is_changed()
        || suns.iter().any(|(sun, ..)| sun.is_added())
        || cameras.iter().any(|(_, view, ..)| view.is_changed());
    if suns.is_empty() || !is_stale {
        return;
    }
    *shown = Some(environment.clone());
    let color = |[red, green, blue]: [u8; 3]| Color::srgb_u8(red, green, blue);

    let haze = color(environment.haze_color).to_linear();
    if skies.iter().any(|(_, sky)| sky.haze != haze) {
        skies.iter_mut().for_each(|(_, sky)| sky.haze = haze);
    }
    for (entity, view, mut camera, mut fog) in &mut cameras {
        // What the low preset shows in place of the sky.
        camera.clear_color = Color::from(haze * 0.45).with_alpha(1.0).into();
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
        let bounds = quality.allowance().cascades;
        light.shadow_maps_enabled = !bounds.is_empty();
        transform.rotation = sun_rotation(environment);
        cascades.bounds = if bounds.is_empty() { vec![1.0] } else { bounds.to_vec() };
    }
}
