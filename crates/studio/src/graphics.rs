//! Finding out what can draw, before Bevy would panic for want of it.

use anyhow::anyhow;
use bevy::light::{DirectionalLightShadowMap, ShadowFilteringMethod};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::settings::WgpuSettings;
use bevy_highground::RtsCamera;

pub struct Graphics {
    is_software: bool,
}

impl Graphics {
    pub fn find() -> anyhow::Result<Self> {
        let settings = WgpuSettings::default();
        let mut wanted = wgpu::InstanceDescriptor::new_without_display_handle();
        (wanted.backends, wanted.flags) = (settings.backends.unwrap_or_default(), settings.instance_flags);
        let options =
            wgpu::RequestAdapterOptions { power_preference: settings.power_preference, ..default() };
        let adapter = bevy::tasks::block_on(wgpu::Instance::new(wanted).request_adapter(&options)).map_err(|_| {
            anyhow!("no graphics adapter was found; on Debian or Ubuntu, mesa-vulkan-drivers and libvulkan1 draw without a GPU")
        })?;
        Ok(Self { is_software: adapter.get_info().device_type == wgpu::DeviceType::Cpu })
    }

    /// Without a GPU, gives up smooth edges and soft shadows for frame rate.
    pub fn keep_interactive(&self, app: &mut App) {
        app.insert_resource(DirectionalLightShadowMap { size: if self.is_software { 1024 } else { 4096 } });
        if self.is_software {
            app.add_observer(|added: On<Add, RtsCamera>, mut commands: Commands| {
                commands.entity(added.entity).insert((Msaa::Off, ShadowFilteringMethod::Hardware2x2));
            });
        }
    }
}

/// Errors only, unless `RUST_LOG` asks for more.
pub fn quiet_log() -> LogPlugin {
    LogPlugin { level: Level::ERROR, filter: String::new(), ..default() }
}
