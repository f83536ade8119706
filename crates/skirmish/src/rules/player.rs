//! The one at the screen: whose side they are on, what they have selected, and what their orders mean.

use std::collections::BTreeMap;

use bevy::prelude::{Resource, Vec2};
use highground::map::{ObjectId, ObjectKind};
use highground::nav::{Formation, Pathing, Team, UnitId};

use super::{Match, Site};

const FORMATIONS: [(Formation, &str); 3] =
    [(Formation::Block, "block"), (Formation::Line, "line"), (Formation::Cluster, "cluster")];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Choosing {
    Instead,
    Also,
    Toggle,
}

#[derive(Resource)]
pub(crate) struct Player {
    pub(crate) team: Team,
    pub(crate) has_fog: bool,
    /// In order of id.
    pub(crate) selection: Vec<UnitId>,
    /// Which blueprint the next click places.
    pub(crate) placing: Option<usize>,
    /// The point of the map that the camera is to jump to.
    pub(crate) wants_to_see: Option<Vec2>,
    formation: usize,
    groups: BTreeMap<(Team, u8), Vec<UnitId>>,
}

impl Player {
    /// On the side whose home is nearest to a point.
    pub(crate) fn new(game: &Match, near: Vec2) -> Option<Self> {
        let (&team, &home) = game.homes.iter().min_by_key(|(_, home)| home.distance(near) as u32)?;
        Some(Self {
            team,
            has_fog: true,
            selection: Vec::new(),
            placing: None,
            wants_to_see: Some(home),
            formation: 0,
            groups: BTreeMap::new(),
        })
    }

    pub(crate) fn select(&mut self, game: &Match, units: impl IntoIterator<Item = UnitId>, how: Choosing) {
        let is_own = |id: &UnitId| game.unit(*id).is_some_and(|(troop, _)| troop.team == self.team);
        let own: Vec<_> = units.into_iter().filter(is_own).collect();
        if how == Choosing::Instead {
            self.selection.clear();
        }
        for id in own {
            match self.selection.binary_search(&id) {
                Ok(index) if how == Choosing::Toggle => _ = self.selection.remove(index),
                Ok(_) => {}
                Err(index) => self.selection.insert(index, id),
            }
        }
        self.placing = None;
    }

    pub(crate) fn remember_group(&mut self, number: u8) {
        self.groups.insert((self.team, number), self.selection.clone());
    }

    /// A group that is selected already is looked at.
    pub(crate) fn recall_group(&mut self, game: &Match, number: u8, how: Choosing) {
        match self.groups.get(&(self.team, number)).cloned() {
            Some(group) if group == self.selection => self.look_at_selection(game),
            Some(group) => self.select(game, group, how),
            None => {}
        }
    }

    /// Each with its size.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (u8, usize)> {
        let own = self.groups.iter().filter(|((team, _), group)| *team == self.team && !group.is_empty());
        own.map(|((_, number), group)| (*number, group.len()))
    }

    /// Or at home, with none.
    pub(crate) fn look_at_selection(&mut self, game: &Match) {
        let places: Vec<_> = self.selection.iter().filter_map(|&id| game.shown_position(id)).collect();
        let middle = places.iter().sum::<Vec2>() / places.len() as f32;
        self.wants_to_see =
            if places.is_empty() { game.homes.get(&self.team).copied() } else { Some(middle) };
    }

    pub(crate) fn play_as(&mut self, game: &Match, team: Team) {
        (self.team, self.selection, self.placing) = (team, Vec::new(), None);
        self.look_at_selection(game);
    }

    pub(crate) fn play_as_next(&mut self, game: &Match) {
        let later = game.homes.keys().filter(|&&team| team > self.team);
        if let Some(&team) = later.chain(game.homes.keys()).next() {
            self.play_as(game, team);
        }
    }

    pub(crate) fn formation_name(&self) -> &'static str {
        FORMATIONS[self.formation].1
    }

    pub(crate) fn change_formation(&mut self) {
        self.formation = (self.formation + 1) % FORMATIONS.len();
    }

    /// Workers fell the object if it is a tree, and all others go to the point.
    pub(crate) fn order(&self, game: &mut Match, pathing: &Pathing, to: Vec2, object: Option<ObjectId>) {
        let is_tree = |id: &_| {
            pathing.map().objects().get(*id).is_some_and(|it| matches!(it.kind, ObjectKind::Tree(_)))
        };
        let mut walkers = self.selection.clone();
        if let Some(tree) = object.filter(is_tree) {
            let workers = game.workers_among(&walkers);
            // With an army selected, a click among trees is meant as a move.
            if workers.len() == walkers.len() {
                game.fell(pathing, &workers, tree);
                walkers.clear();
            }
        }
        game.send(pathing, &walkers, to, FORMATIONS[self.formation].0);
    }

    pub(crate) fn plan(&mut self, game: &mut Match, blueprint: usize) {
        if game.workers_among(&self.selection).is_empty() {
            return game.tell("Select a worker to build");
        }
        self.placing = Some(blueprint % game.blueprints.len());
    }

    /// Where the building in hand would stand.
    pub(crate) fn site_near(&self, game: &Match, pathing: &Pathing, at: Vec2) -> Option<Site> {
        Some(Site::near(at, game.blueprints.get(self.placing?)?.half_size, square_side(pathing)))
    }

    pub(crate) fn place(&mut self, game: &mut Match, pathing: &Pathing, at: Vec2, keeps_placing: bool) {
        let Some(site) = self.site_near(game, pathing, at) else { return };
        if game.build(pathing, &game.workers_among(&self.selection), site) && !keeps_placing {
            self.placing = None;
        }
    }
}

/// That of a pathing cell, in metres.
pub(crate) fn square_side(pathing: &Pathing) -> f32 {
    pathing.map().layout().cell_size.to_f32() / f32::from(pathing.map().layout().pathing_resolution)
}
