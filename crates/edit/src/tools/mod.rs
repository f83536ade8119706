//! The built-in tools, one to a file. Their doc comments are the manual's and the editor's words.

mod choices;
mod cliff;
mod decor;
mod detail;
mod ground;
mod height;
mod map;
mod marker;
mod paint;
mod pathing;
mod road;
pub(crate) mod scatter;
mod script;
mod stamp;
mod tree;
mod water;

pub(crate) use choices::LayerChoice;

use crate::Registry;

pub(crate) fn register_all(registry: &mut Registry) {
    height::register(registry);
    cliff::register(registry);
    paint::register(registry);
    tree::register(registry);
    detail::register(registry);
    decor::register(registry);
    water::register(registry);
    pathing::register(registry);
    marker::register(registry);
    road::register(registry);
    ground::register(registry);
    stamp::register(registry);
    map::register(registry);
    script::register(registry);
}

/// Takes a setting, if it was given.
fn put<T>(field: &mut T, setting: Option<impl Into<T>>) {
    if let Some(value) = setting {
        *field = value.into();
    }
}
