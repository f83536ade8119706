//! Whether the town hall can be built at a place.

use glam::DVec2;
use highground_map::pack::FootprintShape;
use highground_map::{Angle, Cell, Fixed, ObjectKind, Point};
use highground_nav::{Flags, Pathing};

use super::survey::distance_to;
use super::{Fix, Survey};
use crate::text::counted;

/// The town hall of the pack's usual base. With none, only the ground under a point is judged.
pub(super) struct Hall<'a> {
    survey: &'a Survey<'a>,
    pub(super) half_size: [Fixed; 2],
}

impl<'a> Hall<'a> {
    pub(super) fn new(survey: &'a Survey) -> Self {
        let pack = survey.pack();
        let usual = pack.base_layouts.first().map(|layout| layout.hall);
        Self { survey, half_size: usual.or(pack.buildings.get("town-hall").copied()).unwrap_or_default() }
    }

    /// Whether a start belongs to a base, so that its hall goes there.
    pub(super) fn joins(&self, start: Point, base: Point) -> bool {
        start.is_within(self.half_size[0] + self.half_size[1], base)
    }

    /// Either way round, since a quarter turn of the map must not change the answer.
    pub(super) fn fits(&self, pathing: &Pathing, at: Point) -> bool {
        let [x, z] = self.half_size;
        [[x, z], [z, x]].into_iter().any(|half| pathing.fits(FootprintShape::Box(half), at, 0.0))
    }

    /// The square that holds it either way round.
    fn plot(&self) -> FootprintShape {
        FootprintShape::Box([self.half_size[0].max(self.half_size[1]); 2])
    }

    /// What keeps it from fitting, to follow "because of", and the fix if there is one.
    pub(super) fn diagnose(&self, pathing: &Pathing, at: Point) -> (&'static str, Option<Fix>) {
        let fix = self.clearing(pathing, at);
        (if fix.is_some() { "trees" } else { self.obstacle(pathing, at) }, fix)
    }

    fn obstacle(&self, pathing: &Pathing, at: Point) -> &'static str {
        // A hall that holds the centre of no pathing cell still covers those that it touches.
        let gap = self.survey.square_side() / 2.0 - self.half_size[0].min(self.half_size[1]).to_f64();
        let map = pathing.map();
        let resolution = i32::from(map.layout().pathing_resolution);
        let covered = self.survey.squares_near(self.plot(), (at, Angle::default()), gap.max(0.0) * 1.5);
        let obstacles =
            covered.filter(|&square| !pathing.flags(square).has(Flags::BUILDABLE)).map(|square| {
                let (flags, cell) =
                    (pathing.flags(square), Cell { x: square.x / resolution, z: square.z / resolution });
                let center = Point::from(map.layout().position(self.survey.square_lattice(), square));
                let causes = [
                    (!map.playable().contains(cell), "the edge of the playable area"),
                    (map.surface().cell(cell).is_some_and(|shape| shape.is_hole), "a hole"),
                    (flags.has(Flags::CLIFF), "a wall"),
                    (flags.has(Flags::DEEP) || flags.has(Flags::SHALLOW), "water"),
                    (map.surface().slope(center) > Some(map.rules().build_slope.to_f32()), "a slope"),
                    (flags.has(Flags::WALKABLE), "ground that cannot be built on"),
                ];
                let first =
                    (0..).zip(causes).find(|(_, (holds, _))| *holds).map(|(rank, (_, cause))| (rank, cause));
                first.unwrap_or((causes.len(), "an object or an override"))
            });
        obstacles.min().map_or("the edge of the map", |(_, cause)| cause)
    }

    /// Fells the trees on its plot, if nothing else is in the way.
    fn clearing(&self, pathing: &Pathing, at: Point) -> Option<Fix> {
        let (map, pack, square) = (pathing.map(), pathing.pack(), self.survey.square_side());
        let nearby =
            map.objects().within(self.plot().reach() + pack.footprint_reach(map) + square.into(), at);
        let in_the_way = nearby.filter(|(_, object)| {
            let offset: DVec2 = object.position.to_dvec2() - at.to_dvec2();
            matches!(object.kind, ObjectKind::Tree(_))
                && pack.footprint_of(object).is_some_and(|footprint| {
                    distance_to(self.plot(), offset) <= footprint.shape.reach().to_f64().max(square * 0.71)
                })
        });
        let trees: Vec<_> = in_the_way.map(|(id, _)| id).collect();
        if trees.is_empty() {
            return None;
        }
        let mut felled = map.clone();
        trees.iter().for_each(|&id| _ = felled.remove_object(id));
        self.fits(&Pathing::new(&felled, pack.clone()), at)
            .then(|| Fix::removing(format!("Fell {}", counted(trees.len(), "tree")), trees))
    }
}
