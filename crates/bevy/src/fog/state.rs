//! The component that turns fog on.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use highground::nav::{Fog, Sight, Team, ViewerId};

use super::FogLook;
use crate::Terrain;

/// Beside a [`Terrain`], its fog of war. Remove it, and fog costs nothing.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_highground::highground::{map::Map, nav::Team};
/// use bevy_highground::{FogOfWar, FogViewer, HideInFog, Terrain};
///
/// fn start_match(commands: &mut Commands, map: &Map, player: Team, enemy: Team) {
///     let terrain = Terrain::new(map);
///     commands.spawn((FogOfWar::new(&terrain, player), terrain));
///     for (team, x) in [(player, 30.0), (enemy, 90.0)] {
///         commands.spawn((FogViewer::new(team, 20.0), HideInFog::default(), Transform::from_xyz(x, 4.0, 30.0)));
///     }
/// }
/// ```
#[derive(Component)]
#[require(FogLook)]
pub struct FogOfWar {
    /// Whose sight the screen shows. With none it shows everything, as to an observer.
    pub shown: Option<Team>,
    pub(super) fog: Fog,
    /// The entities that have been added as viewers. None if the game drives the fog.
    pub(super) viewers: Option<EntityHashMap<ViewerId>>,
    /// The revision that the texture has caught up with. It is kept here so that another fog starts from 0.
    pub(super) painted: u64,
}

impl FogOfWar {
    /// With nothing explored. In every frame the plugin updates it, from each [`FogViewer`](crate::FogViewer) and
    /// from the terrain.
    pub fn new(terrain: &Terrain, shown: impl Into<Option<Team>>) -> Self {
        Self { viewers: Some(default()), ..Self::driven_by_game(Fog::new(terrain.pathing()), shown) }
    }

    /// For a lockstep game, which moves viewers and calls [`Fog::update`] on its own tick, through
    /// [`fog_mut`](Self::fog_mut). The plugin only draws it and hides what stands in it.
    pub fn driven_by_game(fog: Fog, shown: impl Into<Option<Team>>) -> Self {
        Self { shown: shown.into(), fog, viewers: None, painted: 0 }
    }

    /// The fog of all teams, in map space.
    pub fn fog(&self) -> &Fog {
        &self.fog
    }

    /// The same, for alliances, saved games and viewers that are no entity. To put another [`Fog`] in its place,
    /// insert a new component.
    pub fn fog_mut(&mut self) -> &mut Fog {
        &mut self.fog
    }

    /// What the shown team knows of a point in map space. An observer sees all.
    pub fn shown_sight(&self, at: impl Into<Vec2>) -> Sight {
        self.shown.map_or(Sight::Visible, |team| self.fog.sight(team, at))
    }
}
