//! The match, in map space and on a fixed tick. It reads a `Pathing` and knows no entity.

mod player;
mod roster;
mod work;

use std::collections::BTreeMap;

use bevy::prelude::{Resource, Vec2};
use highground::map::ObjectId;
use highground::nav::{Crowd, Formation, Order, Pathing, Team, Unit, UnitId, UnitState, UnitStatus};
pub(crate) use player::{Choosing, Player, square_side};
pub(crate) use roster::{Blueprint, Kind, Site};

use self::work::Job;

/// In seconds.
const TICK: f32 = 0.05;

pub(crate) struct Troop {
    pub(crate) kind: Kind,
    pub(crate) team: Team,
    /// Where it was a tick ago.
    last_position: Vec2,
    job: Option<Job>,
}

/// What the scene and the terrain have to follow.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Happening {
    Sent(Vec2),
    Felled(ObjectId, Vec2),
    Built(Team, Site),
}

#[derive(Resource)]
pub(crate) struct Match {
    crowd: Crowd,
    troops: BTreeMap<UnitId, Troop>,
    /// Where each player's army first stood.
    pub(crate) homes: BTreeMap<Team, Vec2>,
    pub(crate) blueprints: Vec<Blueprint>,
    pub(crate) buildings: Vec<(Team, Site)>,
    pub(crate) felled: Vec<ObjectId>,
    pub(crate) happenings: Vec<Happening>,
    /// What went wrong last, and when.
    notice: Option<(String, f32)>,
    /// Seconds up to the last tick, and since then.
    pub(crate) seconds: f32,
    lag: f32,
}

impl Match {
    /// Each start gets a hall and an army. A map with no start gets one player, at `fallback`.
    pub(crate) fn new(pathing: &Pathing, fallback: Vec2) -> Self {
        let mut game = Self {
            crowd: Crowd::new(),
            troops: BTreeMap::new(),
            homes: BTreeMap::new(),
            blueprints: Blueprint::all(pathing.pack()),
            buildings: Vec::new(),
            felled: Vec::new(),
            happenings: Vec::new(),
            notice: None,
            seconds: 0.0,
            lag: 0.0,
        };
        let starts = pathing.map().objects().starts();
        let starts: BTreeMap<_, _> = starts
            .filter_map(|(player, _, start)| Some((Team::new(player)?, start.position.to_vec2())))
            .collect();
        for (&team, &start) in &starts {
            game.settle(pathing, team, start);
        }
        if let Some(team) = Team::all().next().filter(|_| starts.is_empty()) {
            game.tell("This map has no start location, so the army stands where you were looking");
            game.muster(pathing, team, fallback, Vec2::Y);
        }
        game
    }

    fn settle(&mut self, pathing: &Pathing, team: Team, start: Vec2) {
        let hall = Site { at: start, half_size: self.blueprints[self.blueprints.len() - 1].half_size };
        if self.has_room_for(pathing, hall) {
            self.raise(team, hall);
        } else {
            self.tell(format!("A hall does not fit at the start of player {}", team.number() + 1));
        }
        // The army stands on the side with the most room, or else on that nearest to the middle of the map.
        let middle = pathing.map().layout().extent().to_vec2() / 2.0;
        let (distance, level) = (hall.half_size.length() + 3.5, pathing.map().surface().level(start));
        let merit = |side: &Vec2| {
            let at = start + *side * distance;
            let is_home = pathing.map().surface().level(at) == level && pathing.are_connected(start, at);
            let room = if is_home { pathing.clearance(at, Kind::Soldier.movement()).min(4.0) } else { -1.0 };
            room - 0.01 * at.distance(middle)
        };
        let sides = (0..8).map(|eighth| Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4));
        let side = sides.max_by(|one, other| merit(one).total_cmp(&merit(other))).unwrap_or(Vec2::Y);
        self.muster(pathing, team, start + side * distance, side);
    }

    fn muster(&mut self, pathing: &Pathing, team: Team, at: Vec2, facing: Vec2) {
        self.homes.insert(team, at);
        let mut front = 4.0;
        for (kind, count) in Kind::ARMY {
            let radius = kind.radius(pathing.pack());
            let (spacing, middle) = (2.0 * radius + 0.4, (count - 1) as f32 / 2.0);
            for file in 0..count {
                let place = at + facing.rotate(Vec2::new(front - radius, (file as f32 - middle) * spacing));
                let unit = Unit::new(place, radius, kind.speed()).movement(kind.movement());
                let Some(id) = self.crowd.add(pathing, unit) else {
                    self.tell(format!(
                        "There is no room for a {} of player {}",
                        kind.name(),
                        team.number() + 1
                    ));
                    continue;
                };
                let last_position = self.crowd.get(id).map_or(place, |state| state.position);
                self.troops.insert(id, Troop { kind, team, last_position, job: None });
            }
            front -= spacing;
        }
    }

    pub(crate) fn unit(&self, id: UnitId) -> Option<(&Troop, UnitState)> {
        self.troops.get(&id).zip(self.crowd.get(id))
    }

    pub(crate) fn units(&self) -> impl Iterator<Item = (UnitId, &Troop, UnitState)> {
        self.crowd.iter().filter_map(|(id, state)| Some((id, self.troops.get(&id)?, state)))
    }

    /// Between its last two places, by how much of the next tick has passed.
    pub(crate) fn shown_position(&self, id: UnitId) -> Option<Vec2> {
        self.unit(id).map(|(troop, state)| troop.last_position.lerp(state.position, self.lag / TICK))
    }

    pub(crate) fn send(&mut self, pathing: &Pathing, units: &[UnitId], to: Vec2, formation: Formation) {
        self.stop(units);
        self.crowd.order(pathing, units, &Order::to(to).formation(formation));
        self.happenings.extend((!units.is_empty()).then_some(Happening::Sent(to)));
    }

    pub(crate) fn stop(&mut self, units: &[UnitId]) {
        self.crowd.stop(units);
        for id in units {
            self.troops.get_mut(id).into_iter().for_each(|troop| troop.job = None);
        }
    }

    pub(crate) fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), self.seconds));
    }

    pub(crate) fn notice(&self) -> Option<&str> {
        self.notice.as_ref().filter(|(_, since)| self.seconds < since + 6.0).map(|(text, _)| text.as_str())
    }

    /// Runs the ticks that are due.
    pub(crate) fn advance(&mut self, pathing: &Pathing, seconds: f32) {
        self.lag += seconds;
        while self.lag >= TICK {
            (self.lag, self.seconds) = (self.lag - TICK, self.seconds + TICK);
            self.tick(pathing);
        }
    }

    fn tick(&mut self, pathing: &Pathing) {
        let mut walking = Vec::new();
        for (id, state) in self.crowd.iter() {
            let Some(troop) = self.troops.get_mut(&id) else { continue };
            troop.last_position = state.position;
            walking.extend(
                (state.status == UnitStatus::Moving && troop.job.is_none()).then_some((id, troop.kind)),
            );
        }
        self.crowd.step(pathing, TICK);
        let is_blocked = |id| self.crowd.get(id).is_some_and(|state| state.status == UnitStatus::Blocked);
        if let Some((_, kind)) = walking.into_iter().find(|&(id, _)| is_blocked(id)) {
            self.tell(format!("{}: there is no way there", kind.name()));
        }
        self.work(pathing);
    }
}
