//! Finding out what can draw, before Bevy would panic for want of it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, panic, process, thread};

use anyhow::{anyhow, bail};
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::settings::WgpuSettings;

const WITHOUT_A_DISPLAY: &str = "--screenshot PNG needs no display";
const X11_PACKAGES: &str = "libx11-6 libx11-xcb1 libxcursor1 libxi6 libxrandr2 libxkbcommon-x11-0";

/// With no desktop session, Mesa's layer for choosing a GPU prints errors about the one that it expected.
/// Restarting with that layer off is the only safe way to change the environment, so call it before any work.
#[cfg(target_os = "linux")]
pub fn silence_device_selection() {
    use std::os::unix::process::CommandExt;
    const SWITCH: &str = "NODEVICE_SELECT";
    if [SWITCH, "XDG_RUNTIME_DIR"].iter().all(|name| env::var_os(name).is_none())
        && let Ok(program) = env::current_exe()
    {
        // It returns only if it fails, and then the messages are merely noise.
        let _ = std::process::Command::new(program).args(env::args_os().skip(1)).env(SWITCH, "1").exec();
    }
}

fn variable(name: &str) -> Option<String> {
    env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.display().to_string())
}

/// Refuses where a window has nowhere to open.
pub fn require_display() -> anyhow::Result<()> {
    let needs_x11 = cfg!(all(unix, not(target_os = "macos")));
    if needs_x11 && variable("DISPLAY").is_none() {
        let remedy = match variable("WAYLAND_DISPLAY") {
            Some(_) => "the editor uses X11, so turn on XWayland",
            None => "run the editor on a desktop, or through `ssh -X`",
        };
        bail!("there is no display for a window (DISPLAY is not set); {remedy}. {WITHOUT_A_DISPLAY}");
    }
    Ok(())
}

/// Runs what connects to the display. Bevy panics when that fails, which is no fault in this program.
pub fn open_display(connect: impl FnOnce()) -> anyhow::Result<()> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(panic::AssertUnwindSafe(connect));
    panic::set_hook(hook);
    result.map_err(|cause| {
        let text = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref().copied());
        match text.unwrap_or("it gave no reason") {
            text if text.contains("XOpenDisplayFailed") => anyhow!(
                "the display {} does not answer; set DISPLAY to one that is running and that you may use. \
                 {WITHOUT_A_DISPLAY}",
                variable("DISPLAY").unwrap_or_default()
            ),
            text if text.contains("LibraryOpenError") || text.contains("libxkbcommon") => {
                anyhow!("a library for X11 is missing; on Debian or Ubuntu, install {X11_PACKAGES}")
            }
            text => anyhow!("the window could not be opened: {text}"),
        }
    })
}

/// After a panic over a lost device, the renderer panics again as it is dropped. By then the editor has kept the
/// user's work and said what to do, and this stops that advice from being buried under an abort's backtrace.
pub fn exit_on_a_second_panic(app: &mut App) {
    #[derive(Resource)]
    struct Unwinding(Arc<AtomicBool>);

    impl Drop for Unwinding {
        fn drop(&mut self) {
            self.0.store(thread::panicking(), Ordering::Relaxed);
        }
    }

    let (is_unwinding, usual_hook) = (Arc::<AtomicBool>::default(), panic::take_hook());
    app.insert_resource(Unwinding(is_unwinding.clone()));
    panic::set_hook(Box::new(move |panic| {
        if is_unwinding.load(Ordering::Relaxed) && thread::current().name() == Some("main") {
            process::exit(1);
        }
        usual_hook(panic);
    }));
}

fn no_adapter() -> anyhow::Error {
    let remedy = match variable("WGPU_BACKEND") {
        Some(backend) => format!("WGPU_BACKEND allows only {backend}, so try without it"),
        None if cfg!(target_os = "linux") => {
            "install the GPU's Vulkan driver or, to draw without a GPU on Debian \
                                              or Ubuntu, mesa-vulkan-drivers and libvulkan1"
                .into()
        }
        None => "install or update the GPU's driver".into(),
    };
    anyhow!("no graphics adapter was found; {remedy}")
}

/// Describes the adapter that Bevy would draw with.
pub fn require_adapter() -> anyhow::Result<wgpu::AdapterInfo> {
    let settings = WgpuSettings::default();
    let mut wanted = wgpu::InstanceDescriptor::new_without_display_handle();
    (wanted.backends, wanted.flags) = (settings.backends.unwrap_or_default(), settings.instance_flags);
    let options = wgpu::RequestAdapterOptions { power_preference: settings.power_preference, ..default() };
    let adapter = bevy::tasks::block_on(wgpu::Instance::new(wanted).request_adapter(&options))
        .map_err(|_| no_adapter())?;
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
