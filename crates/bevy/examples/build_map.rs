//! Builds a map by code while the game runs, with the editor's own tools. Space plants a wood.

use bevy::prelude::*;
use bevy_highground::highground::prelude::{Action, Document, Layout, Map, Symmetry};
use bevy_highground::prelude::*;

#[derive(Component)]
struct Draft(Document);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, HighgroundPlugin))
        .add_systems(Startup, build)
        .add_systems(Update, plant)
        .run();
}

fn build(mut commands: Commands) -> Result {
    let mut document = Document::new(Map::new(Layout::new(48, 48))?);
    document.apply(&Action::new("cliff.raise").at([22.0, 22.0]).radius(14.0).symmetry(Symmetry::Rotate2))?;
    document.apply(&Action::new("cliff.ramp").at([36.0, 22.0]).radius(5.0).symmetry(Symmetry::Rotate2))?;
    commands.spawn(RtsCamera::framing(document.map(), 16.0 / 9.0));
    commands.spawn((Terrain::new(document.map()), Draft(document)));
    commands.spawn(Sun);
    Ok(())
}

fn plant(
    keys: Res<ButtonInput<KeyCode>>,
    map: Single<(&mut Terrain, &mut Draft)>,
    mut woods: Local<u8>,
) -> Result {
    let (mut terrain, mut draft) = map.into_inner();
    if keys.just_pressed(KeyCode::Space) {
        let at = Vec2::splat(48.0) + Vec2::new(8.0, -8.0) * f32::from(*woods);
        *woods = (*woods + 1) % 5;
        draft.0.apply(&Action::new("tree.place").at(at).radius(9.0).symmetry(Symmetry::Rotate2))?;
        // Only the chunks that differ are built again.
        terrain.set_map(draft.0.map());
    }
    Ok(())
}
