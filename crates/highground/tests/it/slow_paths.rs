//! The obvious pathfinder, and random questions to put to it and to the real one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use highground::glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use highground::map::pack::{Effect, Footprint, FootprintShape};
use highground::map::{Lattice, Rect, Site, Water, Weights};
use highground::nav::{Flags, Path};
use highground::prelude::*;

use crate::random::{Dice, rich_pack};

/// Places and lengths are in pathing cells.
pub struct Oracle {
    pub radius: f64,
    pub movement: Movement,
    /// Of a pathing cell, in metres.
    pub side: f64,
    pub squares: Rect,
    open: Vec<bool>,
    fitting: Vec<bool>,
    costs: Vec<f64>,
}

pub fn center(square: Texel) -> DVec2 {
    DVec2::from(square.xz().map(f64::from)) + 0.5
}

impl Oracle {
    pub fn new(pathing: &Pathing, radius: f64, movement: Movement) -> Self {
        let (layout, squares) = (pathing.map().layout(), pathing.squares());
        let side = layout.cell_size.to_f64() / f64::from(layout.pathing_resolution);
        let is_open = |square| {
            let has = |flags| pathing.flags(square).has(flags);
            // What stops ships has no public flag, and tests of its own.
            let sails = || {
                has(Flags::DEEP) && pathing.has_room((center(square) * side).as_vec2(), 0.0, Movement::Naval)
            };
            match movement {
                Movement::Ground => has(Flags::WALKABLE),
                Movement::Amphibious => has(Flags::WALKABLE) || sails(),
                Movement::Naval => sails(),
                _ => has(Flags::FLYABLE),
            }
        };
        let (open, costs) = (squares.sites().map(is_open).collect(), costs(pathing, movement));
        let mut oracle = Self { radius, movement, side, squares, open, fitting: Vec::new(), costs };
        oracle.fitting =
            squares.sites().map(|at| oracle.room_at(center(at), radius) >= radius.max(0.1)).collect();
        oracle
    }

    /// For a random kind of unit.
    pub fn random(dice: &mut Dice, pathing: &Pathing) -> Self {
        use Movement::*;
        let any = dice.between(0.0, 4.0);
        let radius = dice.pick(&[0.0, 0.0, 0.0, 0.4, 0.6, 0.9, 1.7, any]);
        Self::new(pathing, radius, dice.pick(&[Ground, Ground, Ground, Amphibious, Amphibious, Naval, Air]))
    }

    /// From a place to the nearest blocked cell, if that is within `reach`.
    pub fn room_at(&self, at: DVec2, reach: f64) -> f64 {
        let nearby = Rect::of(at.floor().as_ivec2().to_array()).grown(reach as i32 + 1).sites::<Texel>();
        let blocked = nearby
            .filter(|&square| !(self.squares.contains(square) && self.open[self.squares.index(square)]));
        blocked
            .map(|square| ((center(square) - at).abs() - 0.5).max(DVec2::ZERO).length())
            .fold(f64::MAX, f64::min)
    }

    pub fn fits(&self, square: Texel) -> bool {
        self.squares.contains(square) && self.fitting[self.squares.index(square)]
    }

    pub fn cost_of(&self, square: Texel) -> f64 {
        self.costs[self.squares.index(square)]
    }

    /// None if the step is not allowed.
    pub fn step_cost(&self, from: Texel, [x, z]: [i32; 2]) -> Option<f64> {
        let is_allowed = [(x, z), (x, 0), (0, z)].iter().all(|&(x, z)| self.fits(from.offset(x, z)));
        is_allowed.then(|| {
            f64::from(x * x + z * z).sqrt() * self.cost_of(from).midpoint(self.cost_of(from.offset(x, z)))
        })
    }

    /// Dijkstra's costs for all cells, row by row; infinite where there is no way.
    pub fn costs_from(&self, starts: impl IntoIterator<Item = Texel>) -> Vec<f64> {
        let mut costs = vec![f64::INFINITY; self.squares.area()];
        let starts = starts.into_iter().filter(|&start| self.fits(start));
        let mut open: BinaryHeap<_> = starts.map(|start| Reverse((0u64, start))).collect();
        while let Some(Reverse((bits, at))) = open.pop() {
            if costs[self.squares.index(at)].is_finite() {
                continue;
            }
            costs[self.squares.index(at)] = f64::from_bits(bits);
            for [x, z] in Rect::new([-1, -1], [2, 2]).sites::<[i32; 2]>() {
                let Some(cost) = self.step_cost(at, [x, z]) else { continue };
                if costs[self.squares.index(at.offset(x, z))].is_infinite() {
                    open.push(Reverse(((f64::from_bits(bits) + cost).to_bits(), at.offset(x, z))));
                }
            }
        }
        costs
    }

    /// Mostly one where the unit fits.
    pub fn square(&self, dice: &mut Dice) -> Texel {
        let tries = [0; 4]
            .map(|_| self.squares.size().map(|side| dice.below(side) as i32))
            .map(|[x, z]| Texel { x, z });
        tries.into_iter().find(|&square| self.fits(square)).unwrap_or(tries[0])
    }

    pub fn metres(&self, square: Texel) -> Vec2 {
        (center(square) * self.side).as_vec2()
    }

    pub fn radius_in_metres(&self) -> f32 {
        (self.radius * self.side) as f32
    }

    pub fn request(&self, from: Texel, to: Texel) -> PathRequest {
        PathRequest::new(self.metres(from), self.metres(to))
            .radius(self.radius_in_metres())
            .movement(self.movement)
    }
}

fn costs(pathing: &Pathing, movement: Movement) -> Vec<f64> {
    let (map, squares) = (pathing.map(), pathing.squares());
    let (layout, tileset) = (map.layout(), pathing.pack().tileset_of(map));
    let mut is_road = vec![false; squares.area()];
    map.surface().read_roads(Lattice::Texels(layout.pathing_resolution), squares, |at| {
        is_road[squares.index(at)] = true
    });
    let cost = |square: Texel| {
        let texels =
            Rect::of(square).finer(layout.weight_resolution.into()).coarser(layout.pathing_resolution.into());
        let layer = Weights::dominant(texels.sites().filter_map(|texel| map.surface().weights(texel)));
        let road = tileset.road_travel_cost.filter(|_| is_road[squares.index(square)]);
        let dry = road.or(tileset.layers.get(layer).and_then(|layer| layer.travel_cost));
        let is_wet = [Flags::SHALLOW, Flags::DEEP].into_iter().any(|wet| pathing.flags(square).has(wet));
        let cost = match movement {
            Movement::Ground if is_wet => tileset.shallow_travel_cost.or(dry),
            Movement::Ground | Movement::Amphibious if !is_wet => dry,
            _ => None,
        };
        cost.map_or(1.0, |cost| (cost.to_f64() * 100.0).round() / 100.0)
    };
    squares.sites().map(cost).collect()
}

/// Places along a path, at most `step` apart.
pub fn along(path: &Path, step: f32) -> Vec<Vec2> {
    let leg = |ends: &[Vec3]| {
        let (from, to) = (ends[0].xz(), ends[1].xz());
        let count = (from.distance(to) / step).ceil();
        (1..count as u32).map(move |index| from.lerp(to, index as f32 / count))
    };
    path.waypoints.windows(2).flat_map(leg).collect()
}

impl Dice {
    /// Half the time with travel costs.
    pub fn pack(&mut self) -> ContentPack {
        let mut pack = rich_pack();
        if self.chance(0.5) {
            let mut cost = || {
                self.pick(&[None, Some(0.1), Some(0.5), Some(2.0), Some(1.37), Some(25.0)]).map(Fixed::from)
            };
            let tileset = &mut pack.tilesets[0];
            (tileset.shallow_travel_cost, tileset.road_travel_cost) = (cost(), cost());
            tileset.layers[..3].iter_mut().for_each(|layer| layer.travel_cost = cost());
        }
        pack
    }

    /// A map with something of everything, or a wide one that is flat but for lakes, paint and many obstacles.
    pub fn course(&mut self) -> Map {
        if self.chance(0.5) {
            return self.map();
        }
        let mut map = Map::new(Layout::new(2 + self.below(80) as u32, 2 + self.below(80) as u32)).unwrap();
        let squares = map.layout().sites(Lattice::Texels(2));
        let litter = self.pick(&[0.0, 0.0, 0.003, 0.03, 0.3]);
        let block = |odds: f64, area, dice: &mut Self, map: &mut Map| {
            map.update(&layers::OVERRIDES, area, |_, old| {
                if dice.chance(odds) { old.with(Effect::Unwalkable) } else { old }
            })
        };
        block(litter, squares, self, &mut map).unwrap();
        for _ in 0..squares.area() / 400 {
            let min = squares.size().map(|side| self.below(side) as i32);
            let area = Rect::new(min, min.map(|low| low + self.pick(&[1, 1, 3, 12, 40, 90])));
            let (water, layer) = (Water::At(self.pick(&[4.5, 6.0, 6.0]).into()), self.below(3));
            match self.below(4) {
                0 => map.update(&layers::WATER, area.coarser(2), |_, _| water),
                1 => map.update(&layers::WEIGHTS, area.finer(2), |_, old| old.with(layer, 255)),
                _ if area.area() < 500 => block(1.0, area, self, &mut map),
                _ => Ok(()),
            }
            .unwrap();
        }
        map
    }

    pub fn shape(&mut self) -> FootprintShape {
        let [x, z] = [0; 2].map(|_| Fixed::from(self.between(0.0, 6.0)));
        self.pick(&[FootprintShape::Circle(x), FootprintShape::Box([x, z])])
    }

    pub fn footprint(&mut self) -> Footprint {
        use Effect::*;
        Footprint::new(
            self.shape(),
            self.pick(&[Unwalkable, Unwalkable, Unwalkable, Walkable, Unflyable, Unbuildable]),
        )
    }
}
