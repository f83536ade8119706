//! Presets that trade looks for speed.

use bevy::light::{DirectionalLightShadowMap, ShadowFilteringMethod};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use wgpu::DeviceType;

use crate::RtsCamera;

/// How much drawing may cost. Unless it is inserted before the app runs, it is chosen to suit the graphics adapter.
/// It can be changed at any time, and also sets the shadow map's size and each [`RtsCamera`]'s antialiasing.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quality {
    /// For a software rasteriser: one sun with baked shadows, simpler trees, little grass and no normal maps.
    Low,
    /// For integrated graphics.
    Medium,
    /// For a gaming GPU.
    High,
}

/// Lights terrain by one sun, ambient light and linear haze alone, as [`Quality::Low`] does in any case.
/// Insert it before the app runs.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct SimpleLighting;

/// What a preset allows. Reaches are metres from the camera.
pub(crate) struct Allowance {
    /// The size of a pixel on the ground, in metres, at which each tier gives way to the next.
    pub(crate) tier_pixels: [f32; 3],
    /// The most pixels from one vertex to the next, where the chunks of a large map are merged.
    pub(crate) square_pixels: f32,
    /// Where each cascade of the shadow map ends.
    pub(crate) cascades: &'static [f32],
    pub(crate) grass_reach: f32,
    /// The part of all tufts that is drawn.
    pub(crate) grass_share: f32,
}

impl Allowance {
    pub(crate) fn shadow_reach(&self) -> f32 {
        self.cascades.last().copied().unwrap_or(0.0)
    }
}

impl Quality {
    pub(crate) fn suiting(adapter: &RenderAdapterInfo) -> Self {
        match adapter.device_type {
            DeviceType::Cpu => Self::Low,
            DeviceType::DiscreteGpu => Self::High,
            _ => Self::Medium,
        }
    }

    pub(crate) fn allowance(self) -> Allowance {
        let (tier_pixels, cascades, grass_reach, grass_share): (_, &[f32], _, _) = match self {
            Self::Low => ([0.03, 0.11, 1.0], &[], 70.0, 0.12),
            Self::Medium => ([0.07, 0.22, 1.5], &[70.0, 140.0], 110.0, 0.6),
            Self::High => ([0.1, 0.42, 2.0], &[75.0, 210.0], 150.0, 1.0),
        };
        let square_pixels = if self == Self::High { 3.0 } else { 4.0 };
        Allowance { tier_pixels, square_pixels, cascades, grass_reach, grass_share }
    }
}

pub(crate) fn apply_quality(
    mut commands: Commands,
    quality: Res<Quality>,
    cameras: Query<(Entity, Ref<RtsCamera>)>,
) {
    let (size, smoothing) = match *quality {
        Quality::Low => (1024, (Msaa::Off, ShadowFilteringMethod::Hardware2x2)),
        Quality::Medium => (2048, (Msaa::Sample4, ShadowFilteringMethod::Gaussian)),
        Quality::High => (4096, (Msaa::Sample4, ShadowFilteringMethod::Gaussian)),
    };
    if quality.is_changed() {
        commands.insert_resource(DirectionalLightShadowMap { size });
    }
    for (entity, _) in cameras.iter().filter(|(_, camera)| camera.is_added() || quality.is_changed()) {
        commands.entity(entity).try_insert(smoothing);
    }
}
