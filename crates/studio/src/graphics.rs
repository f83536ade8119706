//! Finding out what can draw, before Bevy would panic for want of it.

use anyhow::anyhow;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::settings::WgpuSettings;

/// With no desktop session, Mesa's layer for choosing a GPU prints errors about the one that it expected.
/// Restarting with that layer off is the only safe way to change the environment, so call it before any work.
#[cfg(target_os = "linux")]
pub fn silence_device_selection() {
    use std::env;
    use std::os::unix::process::CommandExt;
    const SWITCH: &str = "NODEVICE_SELECT";
    if [SWITCH, "XDG_RUNTIME_DIR"].iter().all(|name| env::var_os(name).is_none())
        && let Ok(program) = env::current_exe()
    {
        // It returns only if it fails, and then the messages are merely noise.
        let _ = std::process::Command::new(program).args(env::args_os().skip(1)).env(SWITCH, "1").exec();
    }
}

/// Describes the adapter that Bevy would draw with.
pub fn require_adapter() -> anyhow::Result<wgpu::AdapterInfo> {
    let settings = WgpuSettings::default();
    let mut wanted = wgpu::InstanceDescriptor::new_without_display_handle();
    (wanted.backends, wanted.flags) = (settings.backends.unwrap_or_default(), settings.instance_flags);
    let options = wgpu::RequestAdapterOptions { power_preference: settings.power_preference, ..default() };
    let adapter = bevy::tasks::block_on(wgpu::Instance::new(wanted).request_adapter(&options)).map_err(|_| {
            anyhow!("no graphics adapter was found; on Debian or Ubuntu, mesa-vulkan-drivers and libvulkan1 draw without a GPU")
        })?;
    Ok(adapter.get_info())
}

/// `highground doctor` reads these lines.
pub fn print_adapter() -> anyhow::Result<()> {
    let adapter = require_adapter()?;
    let is_software = adapter.device_type == wgpu::DeviceType::Cpu;
    println!("adapter: {}\nbackend: {:?}\nsoftware: {is_software}", adapter.name, adapter.backend);
    Ok(())
}

/// Errors only, unless `RUST_LOG` asks for more.
pub fn quiet_log() -> LogPlugin {
    LogPlugin { level: Level::ERROR, filter: String::new(), ..default() }
}
