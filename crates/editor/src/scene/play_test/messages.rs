//! How a game hears of a play test.

use bevy::prelude::*;

/// A play test has started: the bundle of [`EditorPlugin::with_play_test`](crate::EditorPlugin::with_play_test)
/// is on the terrain. It is written before `Update`.
///
/// ```
/// use bevy::prelude::*;
/// use highground_editor::PlayTestStarted;
///
/// fn spawn_hero(mut commands: Commands, mut tests: MessageReader<PlayTestStarted>) {
///     for test in tests.read() {
///         commands.spawn((Name::new("Hero"), Transform::from_xyz(20.0, 4.0, 20.0), ChildOf(test.terrain)));
///     }
/// }
/// # bevy::ecs::system::assert_is_system(spawn_hero);
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayTestStarted {
    /// The entity with the `Terrain`.
    pub terrain: Entity,
    /// The camera that shows it, which is the game's to move until the test ends.
    pub camera: Entity,
}

/// A play test has ended: its bundle is off the terrain. It is written before `Update`, and the game has that
/// frame to despawn what it spawned. The editor then puts the terrain and the camera back as they were.
///
/// ```
/// use bevy::prelude::*;
/// use highground_editor::PlayTestEnded;
///
/// #[derive(Component)]
/// struct Unit;
///
/// fn despawn_units(mut commands: Commands, units: Query<Entity, With<Unit>>) {
///     units.iter().for_each(|unit| commands.entity(unit).despawn());
/// }
///
/// App::new().add_systems(Update, despawn_units.run_if(on_message::<PlayTestEnded>));
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayTestEnded {
    /// The entity with the `Terrain`.
    pub terrain: Entity,
    /// The camera that showed it.
    pub camera: Entity,
}
