//! Sun, ambient light and haze from a map's environment.

use bevy::ecs::system::SystemParam;
use bevy::light::CascadeShadowConfig;
use bevy::prelude::*;
use highground::map::Environment;

use crate::query::Pose;
use crate::sky::SkyMaterial;
use crate::{Quality, RtsCamera, Terrain};

/// At Bevy's default exposure, these show sunlit level ground in about the colour of its texture.
const SUN_LUX: f32 = 3300.0;
const AMBIENT_BRIGHTNESS: f32 = 1100.0;

/// A light and a sky that follow the environment of a terrain: of several, the one whose entity has the lowest index.
/// It sets the ambient light and haze of each [`RtsCamera`] to match. Leave it out to light the world yourself.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(DirectionalLight)]
pub struct Sun;

/// Turns +Z toward a terrain's own sun, in world space.
fn sun_rotation(terrain: &Terrain, placed: &GlobalTransform) -> Quat {
    let Environment { sun_yaw, sun_pitch, .. } = terrain.map().environment();
    Pose::of(placed).turn * Quat::from_euler(EulerRot::YXZ, sun_yaw.radians(), -sun_pitch.radians(), 0.0)
}

/// Where the sun stands. The light and the baked shadows of every terrain must agree on it.
#[derive(SystemParam)]
pub(crate) struct Sunlight<'w, 's> {
    terrains: Query<'w, 's, (Entity, &'static Terrain, &'static GlobalTransform)>,
    suns: Query<'w, 's, (), With<Sun>>,
}

impl Sunlight<'_, '_> {
    /// The environment that a [`Sun`] follows, and its rotation.
    fn leading(&self) -> Option<(&Environment, Quat)> {
        let first = self.terrains.iter().min_by_key(|(entity, ..)| entity.index());
        let (_, terrain, placed) = first.filter(|_| !self.suns.is_empty())?;
        Some((terrain.map().environment(), sun_rotation(terrain, placed)))
    }

    /// In map space. With no [`Sun`], each terrain has its own.
    pub(crate) fn toward_sun(&self, terrain: &Terrain, placed: &GlobalTransform) -> Vec3 {
        let rotation = self.leading().map_or_else(|| sun_rotation(terrain, placed), |(_, rotation)| rotation);
        Pose::of(placed).turn.inverse() * rotation * Vec3::Z
    }
}

type SunParts<'a> = (Ref<'a, Sun>, &'a mut DirectionalLight, &'a mut Transform, &'a mut CascadeShadowConfig);

pub(crate) fn follow_environment(
    mut commands: Commands,
    sunlight: Sunlight,
    mut suns: Query<SunParts, Without<RtsCamera>>,
    mut cameras: Query<(Entity, Ref<RtsCamera>, &mut Camera, &mut DistanceFog)>,
    mut skies: ResMut<Assets<SkyMaterial>>,
    quality: Res<Quality>,
    mut shown: Local<Option<(Environment, Quat)>>,
) {
    let Some((environment, rotation)) = sunlight.leading() else { return };
    let is_stale = shown.as_ref().is_none_or(|shown| (&shown.0, shown.1) != (environment, rotation))
        || quality.is_changed()
        || suns.iter().any(|(sun, ..)| sun.is_added())
        || cameras.iter().any(|(_, view, ..)| view.is_changed());
    if !is_stale {
        return;
    }
    *shown = Some((environment.clone(), rotation));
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
        transform.rotation = rotation;
        cascades.bounds = if bounds.is_empty() { vec![1.0] } else { bounds.to_vec() };
    }
}
