//! Colours as a painter mixes them: sRGB from 0 to 255, written as `0xRRGGBB`.

use glam::{Vec3, vec3};

pub(super) fn rgb(code: u32) -> Vec3 {
    vec3((code >> 16) as f32, (code >> 8 & 0xff) as f32, (code & 0xff) as f32)
}

/// Warmer as it gets lighter, and cooler as `light` falls below 0. At 1 it is about twice as bright.
pub(super) fn lit(color: Vec3, light: f32) -> Vec3 {
    color * (1.0 + light.max(-0.9) * if light > 0.0 { vec3(1.0, 0.87, 0.55) } else { vec3(1.0, 0.93, 0.68) })
}

/// The dark, middle and light colours of one kind of matter.
#[derive(Clone, Copy)]
pub(super) struct Ramp(pub(super) [u32; 3]);

impl Ramp {
    /// `tone` runs from -1 to 1.
    pub(super) fn at(self, tone: f32) -> Vec3 {
        let [dark, middle, light] = self.0;
        rgb(middle).lerp(rgb(if tone < 0.0 { dark } else { light }), tone.abs().min(1.2))
    }
}
