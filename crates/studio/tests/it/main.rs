//! The real program, drawing with whatever adapter there is: on a machine with no GPU, in software.

mod fog;
mod fog_pixels;
mod look;
mod rebuilding;
mod screenshot;
#[cfg(target_os = "linux")]
mod window;

const STUDIO: &str = env!("CARGO_BIN_EXE_highground-studio");
