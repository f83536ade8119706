//! Whether the editor has somewhere to open its window.

use std::env;

use highground::edit::checks::{Finding, Severity};

pub fn check() -> Finding {
    let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
    let needs_x11 = cfg!(all(unix, not(target_os = "macos")));
    let remedy = match setting("DISPLAY") {
        _ if !needs_x11 => {
            return Finding::new(Severity::Note, "display", "Windows open on the system's desktop.");
        }
        Some(display) => {
            let message = format!("DISPLAY is set, so windows open on the X display {}.", display.display());
            return Finding::new(Severity::Note, "display", message);
        }
        None if setting("WAYLAND_DISPLAY").is_some() => "It uses X11, so turn on XWayland",
        None => "Run it on a desktop, or through `ssh -X`",
    };
    let message = format!(
        "DISPLAY is not set, so the editor cannot open a window. {remedy}; commands and screenshots need no display."
    );
    Finding::new(Severity::Warning, "display", message)
}
