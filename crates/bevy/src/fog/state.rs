//! The component that turns fog on.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use highground::map::{ContentPack, Layout, Map};
use highground::nav::{Fog, Sight, Team, ViewerId};

use super::FogLook;
use crate::Terrain;

/// Beside a [`Terrain`], its fog of war. Remove it, and fog costs nothing.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_highground::{HiddenByFog, highground::prelude::*, prelude::*};
///
/// let mut app = App::new();
/// app.add_plugins((MinimalPlugins, TransformPlugin, HighgroundPlugin));
/// let (terrain, player) = (Terrain::new(&Map::new(Layout::new(64, 64))?), Team::new(0).unwrap());
/// let world = app.world_mut();
/// world.spawn((FogOfWar::new(&terrain, player), terrain));
/// world.spawn((FogViewer::new(player, 20.0), Transform::from_xyz(30.0, 4.0, 30.0)));
/// let enemies = [40.0, 90.0].map(|x| world.spawn((HideInFog::default(), Transform::from_xyz(x, 4.0, 30.0))).id());
/// app.update();
/// assert_eq!(enemies.map(|enemy| app.world().get::<HiddenByFog>(enemy).is_some()), [false, true]);
/// # Ok::<(), BevyError>(())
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

    /// As [`FogOfWar::new`], for a terrain that is still to be loaded.
    pub fn shown_to(shown: impl Into<Option<Team>>) -> Self {
        // A fog takes on its map's size when it is updated.
        let blank = Map::new(Layout::new(2, 2)).expect("the smallest layout is valid");
        Self::new(&Terrain::with_pack(&blank, ContentPack::default()), shown)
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
