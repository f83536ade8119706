//! The real program, drawing with whatever adapter there is: on a machine with no GPU, in software.

mod assets;
#[cfg(target_os = "linux")]
mod clipboard;
#[cfg(target_os = "linux")]
#[allow(dead_code, reason = "the benchmark uses the rest of it")]
mod desktop;
#[cfg(target_os = "linux")]
mod examples;
mod fog;
mod fog_pixels;
#[cfg(target_os = "linux")]
mod in_game;
mod large_maps;
mod look;
#[cfg(target_os = "linux")]
mod manual;
mod marks;
mod ordering;
#[cfg(target_os = "linux")]
mod play_test;
mod queries;
mod rebuilding;
mod replicon;
#[cfg(target_os = "linux")]
mod safety;
mod screenshot;
#[cfg(target_os = "linux")]
mod together;
mod tracking;
#[cfg(target_os = "linux")]
mod tutorial;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod window_screenshot;

const STUDIO: &str = env!("CARGO_BIN_EXE_highground-studio");
