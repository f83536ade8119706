//! A map's starts, resources and bases, and which belong together.

use std::collections::BTreeMap;

use highground_map::limits::MAX_PLAYERS;
use highground_map::pack::FootprintShape;
use highground_map::{Fixed, Map, ObjectKind, Point};

use super::frame::{Frame, SQUARE};
use crate::Pathing;

/// How far a start can be from the base that it stands on, in metres.
const START_REACH: f64 = 10.0;
/// How far a resource can be from its hall.
pub(super) const HALL_REACH: f64 = 20.0;
/// How far apart two resources with no hall can be, and still make one base.
const GROUP_REACH: f64 = 12.0;

pub(super) struct Economy {
    /// In order of player.
    pub(super) starts: Vec<Start>,
    pub(super) resources: Vec<Deposit>,
    pub(super) bases: Vec<Site>,
}

pub(super) struct Start {
    pub(super) player: u8,
    pub(super) at: Point,
    /// The bases that it stands on: one, unless several are as near.
    pub(super) bases: Vec<usize>,
}

pub(super) struct Deposit {
    pub(super) name: String,
    pub(super) at: Point,
    pub(super) amount: u32,
    /// The length from its middle to just beyond its footprint.
    pub(super) reach: u32,
    pub(super) has_hall: bool,
}

pub(super) struct Site {
    pub(super) name: String,
    /// None for resources that have neither a base marker nor a start.
    pub(super) hall: Option<Point>,
    pub(super) resources: Vec<usize>,
    pub(super) is_start: bool,
}

impl Economy {
    pub(super) fn of(pathing: &Pathing, frame: &Frame) -> Self {
        let (map, mut resources, mut bases) = (&pathing.standing, Vec::new(), Vec::new());
        for (_, object) in map.objects().landmarks() {
            let (ObjectKind::Marker(marker), at) = (&object.kind, object.position) else { continue };
            let is_playable = frame.touching(at).next().is_some();
            if is_playable && marker.kind == "base" {
                bases.push(Site {
                    name: marker.name.clone(),
                    hall: Some(at),
                    resources: Vec::new(),
                    is_start: false,
                });
            } else if is_playable && marker.kind == "resource" {
                let size = pathing.pack().footprint_of(object).map_or(0.0, |it| radius(it.shape));
                let amount = marker.properties.get("amount").and_then(|text| text.trim().parse().ok());
                let reach = frame.length(size).saturating_add(SQUARE * 3 / 2);
                let name = marker.name.clone();
                resources.push(Deposit { name, at, amount: amount.unwrap_or(0), reach, has_hall: false });
            }
        }
        resources.sort_by(|one, other| (key(one.at), &one.name).cmp(&(key(other.at), &other.name)));
        bases.sort_by(|one, other| (one.hall.map(key), &one.name).cmp(&(other.hall.map(key), &other.name)));

        let mut economy = Self { starts: starts(map), resources, bases };
        economy.settle_starts(frame);
        economy.share_out_resources(frame);
        economy.group_the_rest(frame);
        economy
    }

    fn halls(&self, reach: f64) -> Nearby {
        Nearby::new(
            reach,
            self.bases.iter().enumerate().filter_map(|(number, base)| Some((number, base.hall?))),
        )
    }

    /// A start that stands on no base marker is a base of its own.
    fn settle_starts(&mut self, frame: &Frame) {
        let halls = self.halls(START_REACH * frame.scale());
        for start in &mut self.starts {
            start.bases = halls.nearest(start.at);
            if start.bases.is_empty() {
                start.bases.push(self.bases.len());
                let name = format!("Start {}", u32::from(start.player) + 1);
                self.bases.push(Site { name, hall: Some(start.at), resources: Vec::new(), is_start: true });
            }
            start.bases.iter().for_each(|&base| self.bases[base].is_start = true);
        }
    }

    fn share_out_resources(&mut self, frame: &Frame) {
        let halls = self.halls(HALL_REACH * frame.scale());
        for (number, resource) in self.resources.iter_mut().enumerate() {
            for base in halls.nearest(resource.at) {
                resource.has_hall = true;
                self.bases[base].resources.push(number);
            }
        }
    }

    fn group_the_rest(&mut self, frame: &Frame) {
        let rest = || self.resources.iter().enumerate().filter(|(_, resource)| !resource.has_hall);
        let mut left = Nearby::new(GROUP_REACH * frame.scale(), rest().map(|(number, it)| (number, it.at)));
        for (_, first) in rest() {
            let (mut group, mut next) = (left.take(first.at), 0);
            while let Some(&member) = group.get(next) {
                group.extend(left.take(self.resources[member].at));
                next += 1;
            }
            if !group.is_empty() {
                group.sort_unstable();
                self.bases.push(Site {
                    name: first.name.clone(),
                    hall: None,
                    resources: group,
                    is_start: false,
                });
            }
        }
    }
}

/// Every start. Of more than a game can have, one for each player.
fn starts(map: &Map) -> Vec<Start> {
    let starts =
        map.objects().starts().map(|(player, _, it)| Start { player, at: it.position, bases: Vec::new() });
    let mut starts: Vec<_> = starts.collect();
    starts.sort_by_key(|start| (start.player, key(start.at)));
    if starts.len() > MAX_PLAYERS.into() {
        starts.dedup_by_key(|start| start.player);
        starts.truncate(MAX_PLAYERS.into());
    }
    starts
}

fn radius(shape: FootprintShape) -> f64 {
    match shape {
        FootprintShape::Circle(radius) => radius.to_f64(),
        FootprintShape::Box([x, z]) => Point { x, z }.to_dvec2().length(),
    }
}

fn key(at: Point) -> [Fixed; 2] {
    [at.z, at.x]
}

/// Numbered points, in buckets as wide as they are searched.
struct Nearby {
    reach: Fixed,
    buckets: BTreeMap<[i32; 2], Vec<(usize, Point)>>,
}

impl Nearby {
    fn new(reach: f64, points: impl Iterator<Item = (usize, Point)>) -> Self {
        let mut nearby = Self { reach: reach.into(), buckets: BTreeMap::new() };
        for (number, at) in points {
            nearby.buckets.entry(nearby.buckets_around(at)[4]).or_default().push((number, at));
        }
        nearby
    }

    fn buckets_around(&self, at: Point) -> [[i32; 2]; 9] {
        let [x, z] = key(at).map(|at| at.raw().div_euclid(self.reach.raw()));
        std::array::from_fn(|nth| [x + nth as i32 % 3 - 1, z + nth as i32 / 3 - 1])
    }

    /// The nearest within reach, and all that are as near.
    fn nearest(&self, at: Point) -> Vec<usize> {
        let near =
            self.buckets_around(at).into_iter().filter_map(|bucket| self.buckets.get(&bucket)).flatten();
        let near = near.filter(|(_, other)| at.is_within(self.reach, *other));
        let least = near.clone().map(|(_, other)| at.distance_squared(*other)).min();
        near.filter(|(_, other)| Some(at.distance_squared(*other)) == least)
            .map(|&(number, _)| number)
            .collect()
    }

    /// Takes out all within reach.
    fn take(&mut self, at: Point) -> Vec<usize> {
        let (reach, mut taken) = (self.reach, Vec::new());
        for bucket in self.buckets_around(at) {
            if let Some(points) = self.buckets.get_mut(&bucket) {
                taken.extend(points.extract_if(.., |(_, other)| at.is_within(reach, *other)).map(|it| it.0));
            }
        }
        taken
    }
}
