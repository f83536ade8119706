//! From the colours that packs and players have to those that light is reckoned in.

use std::sync::LazyLock;

use bevy::color::Srgba;
use bevy::math::Vec3;

/// By a table, since a thumbnail asks for each of its samples.
pub(crate) fn linear(color: [u8; 3]) -> Vec3 {
    static LINEAR: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|part| Srgba::gamma_function(part as f32 / 255.0)));
    color.map(|part| LINEAR[usize::from(part)]).into()
}
