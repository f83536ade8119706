//! Shows a map. `highground demo assets` writes the file.

use bevy::prelude::*;
use bevy_highground::prelude::*;

fn main() {
    App::new().add_plugins((DefaultPlugins, HighgroundPlugin)).add_systems(Startup, show_map).run();
}

fn show_map(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(MapHandle::new(assets.load("two-rivers.rtsmap")));
    commands.spawn(RtsCamera::looking_at([70.0, 5.0, 70.0], 90.0));
    commands.spawn(Sun);
}
