//! Sight against the rules of `docs/fog.md` written out one cell at a time, and against its own mirror image.

use std::collections::BTreeSet;

use highground::glam::Vec2;
use highground::map::pack::Effect;
use highground::map::surface::InCell;
use highground::map::{Lattice, Rect, Seed, Site};
use highground::nav::Flags;
use highground::prelude::*;

use crate::random::{Dice, for_seeds};
use crate::random_actions::apply;
use crate::sight::{cells_of, looked};
use crate::sight_random::sight_pack;

const STRAIGHT: [[i32; 2]; 4] = [[0, -1], [1, 0], [0, 1], [-1, 0]];
const DIAGONAL: [[i32; 2]; 4] = [[-1, -1], [1, -1], [1, 1], [-1, 1]];

/// The pathing cells on which something blocks sight: those that cannot be walked on, in a flat copy of the map
/// where just those things block units.
fn cover(map: &Map) -> BTreeSet<Texel> {
    let (mut copy, mut pack) = (Map::new(*map.layout()).unwrap(), sight_pack());
    pack.prototypes.values_mut().filter(|it| !it.blocks_sight).for_each(|it| it.footprint = None);
    pack.tilesets[0].layers[2].effect = Some(Effect::Unwalkable);
    for (_, object) in map.objects().iter().filter(|(_, object)| object.prototype().is_some()) {
        copy.add_object(Seed::new(0), object.clone()).unwrap();
    }
    let texels = map.layout().sites(Lattice::Texels(map.layout().weight_resolution));
    copy.update(&layers::WEIGHTS, texels, |at, _| map.surface().weights(at).unwrap()).unwrap();
    let pathing = Pathing::new(&copy, pack);
    let is_covered = |&square: &Texel| {
        !pathing.flags(square).has(Flags::WALKABLE)
            || map.get(&layers::OVERRIDES, square).unwrap().has(Effect::BlocksSight)
    };
    pathing.squares().sites().filter(is_covered).collect()
}

/// Whether the line between the centres of two cells touches a third, if only at a corner.
fn touches(from: Cell, to: Cell, cell: Cell) -> bool {
    let side_of = |[x, z]: [i32; 2]| {
        (2 * (cell.x - from.x) + x) * (to.z - from.z) - (2 * (cell.z - from.z) + z) * (to.x - from.x)
    };
    Rect::of(from).union(Rect::of(to)).contains(cell)
        && DIAGONAL.into_iter().any(|corner| side_of(corner) <= 0)
        && DIAGONAL.into_iter().any(|corner| side_of(corner) >= 0)
}

struct SlowSight<'a> {
    map: &'a Map,
    cover: &'a BTreeSet<Texel>,
    viewer: Viewer,
    level: Level,
    blockers: BTreeSet<Cell>,
}

impl<'a> SlowSight<'a> {
    fn new(map: &'a Map, cover: &'a BTreeSet<Texel>, viewer: Viewer) -> Self {
        let level = if viewer.flying { Level(u8::MAX) } else { map.surface().level(viewer.at).unwrap() };
        let mut sight = Self { map, cover, viewer, level, blockers: BTreeSet::new() };
        if !viewer.flying {
            let high = map.layout().cells().sites().filter(|&cell| sight.levels(cell)[1] > level);
            sight.blockers = high.chain(cover.iter().map(|&square| sight.cell_of(square))).collect();
        }
        sight
    }

    /// The lowest and the highest.
    fn levels(&self, cell: Cell) -> [Level; 2] {
        let mut levels = self.map.surface().cell(cell).unwrap().levels;
        levels.sort();
        [levels[0], levels[3]]
    }

    fn resolution(&self) -> i32 {
        self.map.layout().pathing_resolution.into()
    }

    fn cell_of(&self, square: Texel) -> Cell {
        Cell::new(square.x.div_euclid(self.resolution()), square.z.div_euclid(self.resolution()))
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.map.layout().cells().contains(cell) && !self.blockers.contains(&cell)
    }

    fn is_free(&self, square: Texel) -> bool {
        let [x, z] = square.xz().map(|index| 2 * (index % self.resolution()) + 1);
        let shape = self.map.surface().cell(self.cell_of(square)).unwrap();
        !self.cover.contains(&square)
            && shape.level_at(InCell::new(x, z, 2 * self.resolution())) <= self.level
    }

    /// The cells that a viewer in this pathing cell looks from.
    fn eyes(&self, square: Texel) -> Vec<Cell> {
        let own = self.cell_of(square);
        for ways in [STRAIGHT, DIAGONAL].into_iter().filter(|_| !self.is_open(own)) {
            for steps in 1..=self.resolution() {
                let exit = |[x, z]: [i32; 2]| {
                    let mut passed = (1..steps).map(|step| square.offset(step * x, step * z));
                    let end = self.cell_of(square.offset(steps * x, steps * z));
                    (passed.all(|it| self.cell_of(it) == own && self.is_free(it)) && self.is_open(end))
                        .then_some(end)
                };
                let mut eyes: Vec<_> = ways.into_iter().filter_map(exit).collect();
                if !eyes.is_empty() {
                    eyes.extend((!self.is_free(square)).then_some(own));
                    return eyes;
                }
            }
        }
        vec![own]
    }

    /// The cells that are in view, however high they are.
    fn in_view(&self) -> BTreeSet<Cell> {
        let (layout, mut in_view) = (self.map.layout(), BTreeSet::new());
        let squares = layout.squares_touching(layout.pathing_resolution, self.viewer.at.into());
        let blockers = Vec::from_iter(self.blockers.iter().copied());
        for square in squares.intersection(layout.cells().finer(self.resolution())).sites() {
            let center = |cell| Point::from(layout.position(Lattice::Vertices, cell));
            let radius = Fixed::from(f64::from(self.viewer.radius));
            let is_in_range = |cell: &Cell| center(self.cell_of(square)).is_within(radius, center(*cell));
            let eyes = self.eyes(square);
            let is_lit = |&to: &Cell| {
                eyes.iter()
                    .any(|&eye| !blockers.iter().any(|&it| it != eye && it != to && touches(eye, to, it)))
            };
            let lit: BTreeSet<_> = layout.cells().sites().filter(is_in_range).filter(is_lit).collect();
            let faces_the_light = |wall: &Cell| {
                STRAIGHT
                    .map(|[x, z]| wall.offset(x, z))
                    .iter()
                    .any(|it| lit.contains(it) && self.is_open(*it))
            };
            in_view.extend(blockers.iter().copied().filter(is_in_range).filter(faces_the_light));
            in_view.extend(lit);
        }
        in_view
    }

    fn touching(&self, at: Vec2) -> Rect {
        self.map.layout().squares_touching(1, at.into()).intersection(self.map.layout().cells())
    }

    fn assert_matches(&self, fog: &Fog, points: impl Iterator<Item = Vec2>) {
        let (viewer, in_view, own) = (self.viewer, self.in_view(), self.touching(self.viewer.at));
        let is_foot_seen =
            |cell| own.contains(cell) || in_view.contains(&cell) && self.levels(cell)[0] <= self.level;
        fog.read(viewer.team, fog.cells(), |cell, sight| {
            assert_eq!(sight == Sight::Visible, is_foot_seen(cell), "{cell:?} from {viewer:?}");
        });
        for at in points {
            let is_seen = self.touching(at).sites().filter(|&cell| is_foot_seen(cell)).any(|cell| {
                let [lowest, highest] = self.levels(cell);
                highest <= self.level
                    || self.map.surface().level(at) == Some(lowest)
                    || own.contains(cell) && self.level > lowest
            });
            assert_eq!(fog.is_visible(viewer.team, at), is_seen, "{at} from {viewer:?}");
        }
        assert!(fog.is_visible(viewer.team, viewer.at), "{viewer:?} does not see itself");
    }
}

fn assert_as_slow(mut map: Map, viewers: usize, dice: &mut Dice) {
    let pathing = Pathing::new(&map, sight_pack());
    // A hole has no level to ask for, and makes no difference to sight.
    map.update(&layers::HOLE, map.layout().cells(), |_, _| false).unwrap();
    let cover = cover(&map);
    for _ in 0..viewers {
        let viewer = dice.viewer(&map);
        let points = (0..300).map(|_| dice.place(&map));
        SlowSight::new(&map, &cover, viewer).assert_matches(&looked(&pathing, [viewer]), points);
    }
}

#[test]
fn sight_equals_the_slow_version_on_any_ground() {
    for_seeds(100, |dice| assert_as_slow(dice.map(), 12, dice));
}

#[test]
fn sight_equals_the_slow_version_at_long_range() {
    for_seeds(24, |dice| assert_as_slow(dice.thicket(), 6, dice));
}

#[test]
fn on_a_symmetric_map_mirrored_viewers_get_mirrored_sight() {
    use Symmetry::{MirrorAntidiagonal, MirrorDiagonal, MirrorX, MirrorXz, MirrorZ, Rotate2, Rotate4};
    let exact = [MirrorX, MirrorZ, MirrorXz, MirrorDiagonal, MirrorAntidiagonal, Rotate2, Rotate4];
    for_seeds(80, |dice| {
        let (mut layout, symmetry) = (dice.layout(), dice.pick(&exact));
        layout.height = layout.width;
        let mut map = Map::new(layout).unwrap();
        (0..50).for_each(|_| dice.change(&mut map));
        (0..4).for_each(|_| dice.add_bridge(&mut map));
        let starts: Vec<_> = map.objects().starts().map(|(_, id, _)| id).collect();
        starts.into_iter().for_each(|id| _ = map.remove_object(id));
        let mut document = Document::with_pack(map, sight_pack());
        assert!(apply(&mut document, &Action::new("map.symmetrize").symmetry(symmetry)));
        let (map, pathing) = (document.map(), Pathing::new(document.map(), sight_pack()));

        for twin in symmetry.twins(&layout, None).repeat(5) {
            let mirrored = |at: Vec2| twin.point(at.into()).to_vec2();
            let viewer @ Viewer { team, .. } = dice.viewer(map);
            let fog = looked(&pathing, [viewer]);
            let mut image = viewer;
            image.at = mirrored(viewer.at);
            let other = looked(&pathing, [image]);
            let other_cells = cells_of(&other, team);
            fog.read(team, fog.cells(), |cell, sight| {
                let index = fog.cells().index(twin.site(Lattice::Texels(1), cell));
                assert_eq!(sight, other_cells[index], "{cell:?} from {viewer:?} by {twin:?}");
            });
            for at in (0..100).map(|_| dice.place(map)) {
                assert_eq!(fog.sight(team, at), other.sight(team, mirrored(at)), "{at} from {viewer:?}");
            }
        }
    });
}
