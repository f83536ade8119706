//! Random maps and actions for property tests, all from one seed.

use highground::glam::Vec2;
use highground::map::objects::{Decor, Joint, Marker, Region, RegionShape, Road, Start, Tree};
use highground::map::pack::{Effect, Footprint, FootprintShape, Prototype};
use highground::map::{Lattice, Rect, Seed, Water};
use highground::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

/// Runs a property on `cases` seeds, the same ones every time. A failure names its seed.
pub fn for_seeds(cases: u32, property: impl Fn(&mut Dice)) {
    let config = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    let result = TestRunner::new(config).run(&any::<u64>().no_shrink(), |seed| {
        property(&mut Dice::new(seed));
        Ok(())
    });
    result.unwrap();
}

/// The built-in pack, with a box of decor and a ground layer that has an effect.
pub fn rich_pack() -> ContentPack {
    let (mut pack, mut wall) = (ContentPack::builtin(), Prototype::default());
    wall.footprint = Some(Footprint::new(FootprintShape::Box([3.0.into(), 0.7.into()]), Effect::Unwalkable));
    pack.prototypes.insert("wall".into(), wall);
    pack.tilesets[0].layers[1].effect = Some(Effect::Unbuildable);
    pack
}

pub struct Dice(Seed);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Seed::new(seed))
    }

    pub fn seed(&mut self) -> Seed {
        self.0 = self.0.with(1);
        self.0
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.seed().bits() % limit as u64) as usize
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.seed().between(low, high)
    }

    pub fn chance(&mut self, odds: f64) -> bool {
        self.between(0.0, 1.0) < odds
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Often on a vertex or in the middle of a cell, where ties happen.
    pub fn point(&mut self, layout: &Layout) -> Point {
        let half_cell = layout.cell_size.to_f64() / 2.0;
        Point::from(layout.extent().to_dvec2().to_array().map(|side| {
            let metres = self.between(0.0, side);
            if self.chance(0.4) { (metres / half_cell).round() * half_cell } else { metres }
        }))
    }

    pub fn place(&mut self, map: &Map) -> Vec2 {
        self.point(map.layout()).into()
    }

    pub fn layout(&mut self) -> Layout {
        let mut layout = Layout::new(2 + self.below(38) as u32, 2 + self.below(38) as u32);
        if self.chance(0.5) {
            layout.cell_size = self.pick(&[0.5, 1.0, 1.301, 4.0]).into();
            layout.level_height = self.pick(&[1.0, 2.0, 2.701]).into();
            layout.weight_resolution = 1 + self.below(5) as u8;
            layout.detail_resolution = 1 + self.below(3) as u8;
            layout.pathing_resolution = 1 + self.below(4) as u8;
        }
        layout
    }

    fn area(&mut self, map: &Map, lattice: Lattice) -> Rect {
        let min = map.layout().sites(lattice).size().map(|side| self.below(side) as i32 - 1);
        Rect::new(min, min.map(|low| low + 2 + self.below(9 * lattice.per_cell() as usize) as i32))
    }

    /// Cliffs, ramps and hills, from tidy blocks to noise.
    pub fn ground(&mut self) -> Map {
        let mut map = Map::new(self.layout()).unwrap();
        let margin = self.pick(&[0.0, 0.5, 0.5, 1.3]);
        map.edit_rules(|rules| rules.cliff_margin = margin.into()).unwrap();
        (0..map.layout().cells().area() / 40 + 3).for_each(|_| self.sculpt(&mut map));
        map
    }

    /// Something in every layer, and objects of every kind.
    pub fn map(&mut self) -> Map {
        let mut map = self.ground();
        (0..30).for_each(|_| self.change(&mut map));
        map
    }

    fn sculpt(&mut self, map: &mut Map) {
        let (area, level) = (self.area(map, Lattice::Vertices), Level(1 + self.below(3) as u8));
        let roughness = self.pick(&[0.05, 0.2, 1.0]) * map.layout().cell_size.to_f64();
        match self.below(6) {
            0 | 1 => map.update(&layers::LEVEL, area, |_, _| level),
            2 => map.update(&layers::LEVEL, area, |_, _| Level(self.below(5) as u8)),
            3 | 4 => map.update(&layers::RAMP, area, |_, _| self.chance(0.95)),
            _ => map.update(&layers::HEIGHT, area, |_, _| self.between(-roughness, roughness).into()),
        }
        .unwrap();
    }

    /// One change to anything but the layout.
    pub fn change(&mut self, map: &mut Map) {
        let layout = *map.layout();
        let [vertices, cells, weights, details, squares] = [
            Lattice::Vertices,
            Lattice::Texels(1),
            Lattice::Texels(layout.weight_resolution),
            Lattice::Texels(layout.detail_resolution),
            Lattice::Texels(layout.pathing_resolution),
        ]
        .map(|lattice| self.area(map, lattice));
        let water = if self.chance(0.8) { Water::At(self.between(1.0, 7.0).into()) } else { Water::Dry };
        let effect =
            self.pick(&[Effect::Walkable, Effect::Unwalkable, Effect::Buildable, Effect::BlocksSight]);
        let (layer, number) = (self.pick(&[1, 1, 2, 15]), self.below(3));
        match self.below(18) {
            0..=2 => return self.sculpt(map),
            3 => map.update(&layers::CLIFF_TYPE, vertices, |_, _| self.below(4) as u8),
            4 => map.update(&layers::WATER, vertices, |_, _| water),
            5 => map.update(&layers::HOLE, cells, |_, _| self.chance(0.2)),
            6 => map.update(&layers::WEIGHTS, weights, |_, old| old.with(layer, self.below(256) as u8)),
            7 => map.update(&layers::OVERRIDES, squares, |_, old| old.with(effect)),
            8 => map.update(&layers::detail(self.pick(&["clover", "poppy"])), details, |_, _| number as u8),
            9 => map.update(&layers::custom_on_vertices("mana", -5i16), vertices, |_, _| number as i16 - 5),
            10 => map.set_custom_section(*b"XGAM", (number > 0).then_some(&[number as u8; 40])),
            11 => map.edit_info(|info| info.author = format!("Åsa \"{number}\"\n")),
            12 => {
                let ids: Vec<_> = map.objects().iter().map(|(id, _)| id).collect();
                let Some(&id) = ids.get(self.below(ids.len().max(1))) else { return };
                if number == 0 {
                    Ok(_ = map.remove_object(id))
                } else {
                    map.set_object(id, self.object(&layout))
                }
            }
            _ => map.add_object(self.seed(), self.object(&layout)).map(drop),
        }
        .unwrap();
    }

    /// A change that no tool makes, as a step.
    pub fn change_by_hand(&mut self, document: &mut Document) {
        let step = document.edit("By hand", |map| {
            self.change(map);
            Ok(())
        });
        step.unwrap();
    }

    pub fn object(&mut self, layout: &Layout) -> Object {
        let kind = match self.below(8) {
            0 => ObjectKind::Start(Start::new(self.below(16) as u8)),
            1 => {
                let mut marker = Marker::default();
                (marker.name, marker.kind) = ("Gold \\ 1".into(), "resource".into());
                marker.properties.insert("amount".into(), self.below(5000).to_string());
                ObjectKind::Marker(marker)
            }
            2 => {
                let (mut region, limit) = (Region::default(), self.pick(&[4.0, 40.0, 900.0]));
                let [x, y, z] = [0; 3].map(|_| Fixed::from(self.between(0.0, limit)));
                let shapes = [
                    RegionShape::Rectangle { half_size: [x, z] },
                    RegionShape::Box { half_size: [x, y, z] },
                    RegionShape::Sphere { radius: x },
                ];
                region.shape = self.pick(&shapes);
                ObjectKind::Region(region)
            }
            3 => {
                let (mut road, mut joint) = (Road::default(), Joint::default());
                (joint.offset, joint.tangent) = (self.point(layout), Point::new(-1.5, 2.0));
                (road.joints, road.width) = (vec![Joint::default(), joint], 3.0.into());
                (road.groundwork.levels, road.groundwork.layer) =
                    (self.chance(0.7), self.pick(&[None, Some(1), Some(3)]));
                ObjectKind::Road(road)
            }
            4 | 5 => {
                let mut decor = Decor::new(self.pick(&["wall", "unheard-of"]));
                (decor.scale, decor.roll) = ([0; 3].map(|_| self.between(0.5, 3.0).into()), 12.5.into());
                (decor.variant, decor.locked, decor.destructible) = (3, self.chance(0.5), self.chance(0.5));
                decor.ignores_pathing = self.chance(0.2);
                ObjectKind::Decor(decor)
            }
            _ => {
                let mut tree = Tree::new(self.pick(&["oak", "pine", "baobab"]));
                (tree.scale, tree.tint) = (self.between(0.5, 4.0).into(), [200, 255, self.below(256) as u8]);
                ObjectKind::Tree(tree)
            }
        };
        let mut object = Object::new(self.point(layout), kind);
        (object.yaw, object.lift) = (self.between(0.0, 360.0).into(), self.between(-1.0, 1.0).into());
        object
    }
}
