//! What workers do: felling trees and raising buildings.

use bevy::prelude::Vec2;
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::map::{Object, ObjectId, ObjectKind};
use highground::nav::{Order, Pathing, Team, UnitId, UnitState, UnitStatus};

use super::{Happening, Kind, Match, Site, TICK, Troop};

/// Metres from a worker's edge to what it works on. It walks nearer than that, so that a nudge does not stop it.
const REACH: f32 = 2.0;
const APPROACH: f32 = 0.8;
const FELLING_SECONDS: f32 = 1.2;

#[derive(Clone, Copy)]
pub(super) enum Job {
    /// Whatever trees stand in the way of the goal are felled first.
    Fell {
        goal: ObjectId,
        chopping: Option<(Vec2, f32)>,
    },
    Build(Site),
}

impl Troop {
    /// Where the tree stands that it is striking.
    pub(crate) fn chopping(&self) -> Option<Vec2> {
        if let Some(Job::Fell { chopping, .. }) = self.job { chopping.map(|(at, _)| at) } else { None }
    }
}

fn trunk(pathing: &Pathing, tree: &Object) -> Footprint {
    let thin = Footprint::new(FootprintShape::Circle(0.3.into()), Effect::Unwalkable);
    pathing.pack().footprint_of(tree).unwrap_or(thin)
}

impl Match {
    pub(crate) fn workers_among(&self, units: &[UnitId]) -> Vec<UnitId> {
        let is_worker = |id: &UnitId| self.troops.get(id).is_some_and(|troop| troop.kind == Kind::Worker);
        units.iter().copied().filter(is_worker).collect()
    }

    /// A building of this tick has no footprint yet.
    pub(crate) fn has_room_for(&self, pathing: &Pathing, site: Site) -> bool {
        pathing.fits(site.shape(), site.at, 0.0)
            && !self.buildings.iter().any(|&(_, other)| other.overlaps(site))
    }

    pub(crate) fn fell(&mut self, pathing: &Pathing, workers: &[UnitId], goal: ObjectId) {
        let Some(tree) = pathing.map().objects().get(goal) else { return };
        let order = Order::near_footprint(trunk(pathing, tree), tree.position.to_vec2(), 0.0, APPROACH);
        self.employ(pathing, workers, Job::Fell { goal, chopping: None }, &order);
    }

    /// Sends the nearest worker, and says whether one went.
    pub(crate) fn build(&mut self, pathing: &Pathing, workers: &[UnitId], site: Site) -> bool {
        let distance =
            |id: &UnitId| self.crowd.get(*id).map_or(f32::MAX, |state| site.distance(state.position));
        let is_building =
            |id: &UnitId| self.troops.get(id).is_some_and(|it| matches!(it.job, Some(Job::Build(_))));
        let nearest = workers.iter().min_by_key(|id| (is_building(id), distance(id) as u32));
        let Some(&worker) = nearest.filter(|_| self.has_room_for(pathing, site)) else {
            self.tell("That does not fit there");
            return false;
        };
        let order =
            Order::near_footprint(Footprint::new(site.shape(), Effect::Unwalkable), site.at, 0.0, APPROACH);
        self.employ(pathing, &[worker], Job::Build(site), &order);
        true
    }

    /// Those that workers are on their way to.
    pub(crate) fn planned_sites(&self, team: Team) -> impl Iterator<Item = Site> {
        let own = self.troops.values().filter(move |troop| troop.team == team);
        own.filter_map(|troop| if let Some(Job::Build(site)) = troop.job { Some(site) } else { None })
    }

    pub(super) fn raise(&mut self, team: Team, site: Site) {
        self.buildings.push((team, site));
        self.happenings.push(Happening::Built(team, site));
    }

    fn employ(&mut self, pathing: &Pathing, workers: &[UnitId], job: Job, order: &Order) {
        self.crowd.order(pathing, workers, order);
        for id in workers {
            self.troops.get_mut(id).into_iter().for_each(|troop| troop.job = Some(job));
        }
    }

    pub(super) fn work(&mut self, pathing: &Pathing) {
        let at_rest = self.units().filter(|(.., state)| state.status != UnitStatus::Moving);
        let due: Vec<_> =
            at_rest.filter_map(|(id, troop, state)| Some((id, troop.team, troop.job?, state))).collect();
        // The pathing shows a fall only after this frame's ticks, and the way on has to wait for that.
        let has_fallen = |game: &Self| game.happenings.iter().any(|it| matches!(it, Happening::Felled(..)));
        for (id, team, job, worker) in due {
            match job {
                Job::Fell { .. } if has_fallen(self) => {}
                Job::Fell { goal, chopping } => self.chop(pathing, (id, worker), goal, chopping),
                Job::Build(site) => {
                    self.stop(&[id]);
                    if site.distance(worker.position) > worker.radius + REACH {
                        self.tell("The worker cannot reach the site");
                    } else if self.has_room_for(pathing, site) {
                        self.raise(team, site);
                    } else {
                        self.tell("The site has been taken");
                    }
                }
            }
        }
    }

    fn chop(
        &mut self,
        pathing: &Pathing,
        (id, worker): (UnitId, UnitState),
        goal: ObjectId,
        chopping: Option<(Vec2, f32)>,
    ) {
        let Some(target) = pathing.map().objects().get(goal).filter(|_| !pathing.is_removed(goal)) else {
            return self.stop(&[id]);
        };
        let next = tree_in_reach(pathing, worker, target);
        let seconds = match (chopping, next) {
            // The tree that it was striking is down, so it walks on.
            (Some((struck, _)), _) if next.is_none_or(|(_, at)| at != struck) => {
                return self.fell(pathing, &[id], goal);
            }
            (_, None) => {
                self.tell("The worker cannot reach that tree");
                return self.stop(&[id]);
            }
            _ => chopping.map_or(0.0, |(_, seconds)| seconds) + TICK,
        };
        if let Some(troop) = self.troops.get_mut(&id) {
            troop.job = Some(Job::Fell { goal, chopping: next.map(|(_, at)| (at, seconds)) });
        }
        if let Some((tree, at)) = next.filter(|_| seconds >= FELLING_SECONDS) {
            self.felled.push(tree);
            self.happenings.push(Happening::Felled(tree, at));
        }
    }
}

/// Of the standing trees on a worker's level that it can strike, the nearest to its goal.
fn tree_in_reach(pathing: &Pathing, worker: UnitState, goal: &Object) -> Option<(ObjectId, Vec2)> {
    let (map, reach) = (pathing.map(), worker.radius + REACH);
    let around = pathing.pack().footprint_reach(map) + f64::from(reach).into();
    let trees = map.objects().within(around, worker.position).filter(|&(id, tree)| {
        let at = tree.position.to_vec2();
        matches!(tree.kind, ObjectKind::Tree(_))
            && !pathing.is_removed(id)
            && at.distance(worker.position) <= reach + trunk(pathing, tree).shape.reach().to_f32()
            && map.surface().level(at) == map.surface().level(worker.position)
            && map.surface().level(at) == map.surface().level(goal.position.to_vec2())
    });
    let nearest = trees.min_by_key(|&(id, tree)| (tree.position.distance_squared(goal.position), id));
    nearest.map(|(id, tree)| (id, tree.position.to_vec2()))
}
