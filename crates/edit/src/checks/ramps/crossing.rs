//! Who gets across each ramp, from real ground on one level to real ground on another.

use std::collections::BTreeSet;

use highground_map::surface::{CellShape, InCell};
use highground_map::{Cell, Fixed, Level, ObjectKind, Site, Texel};

use super::Ramps;
use crate::checks::survey::{Mask, Patches};

/// Square metres. Less ground than this is a ledge, unless it has a marker or another ramp.
const LEAST_FLOOR: f64 = 24.0;

/// A step from a ramp onto the ground beside it.
struct Threshold {
    ramp: usize,
    inner: Texel,
    outer: Texel,
    level: Level,
}

/// How one ramp can be used.
#[derive(Clone, Default)]
pub(super) struct Crossing {
    /// The lowest and the highest level on which it meets real ground.
    pub(super) ends: Option<[Level; 2]>,
    /// Whether the smallest unit gets across, and whether the largest does.
    pub(super) passes: [bool; 2],
}

pub(super) struct Crossings<'a> {
    ramps: &'a Ramps<'a>,
    thresholds: Vec<Threshold>,
}

impl<'a> Crossings<'a> {
    pub(super) fn new(ramps: &'a Ramps) -> Self {
        let map = ramps.survey.map();
        let (resolution, mut thresholds) = (i32::from(map.layout().pathing_resolution), Vec::new());
        for ramp in 0..ramps.cells.count() {
            for inner in ramps.squares(ramp) {
                for outer in CellShape::BEYOND.map(|[x, z]| inner.offset(x, z)) {
                    if ramps.squares.has(outer) || !ramps.survey.terrain.has(outer) {
                        continue;
                    }
                    let [east, south] = outer.xz().map(|index| 2 * (index % resolution) + 1);
                    let shape = map.surface().cell(Cell::new(outer.x / resolution, outer.z / resolution));
                    let level = shape.map(|shape| shape.level_at(InCell::new(east, south, 2 * resolution)));
                    thresholds.extend(level.map(|level| Threshold { ramp, inner, outer, level }));
                }
            }
        }
        Self { ramps, thresholds }
    }

    /// Each ramp's crossing, if just these pathing cells were open.
    pub(super) fn over(&self, open: &Mask) -> Vec<Crossing> {
        let (survey, exits) = (self.ramps.survey, self.exits(open));
        let mut crossings = vec![Crossing::default(); self.ramps.cells.count()];
        exits.iter().for_each(|exit| widen(&mut crossings[exit.ramp].ends, exit.level));
        for (size, radius) in survey.unit_radii.into_iter().enumerate() {
            let fits = open.with_room_for(radius / survey.square_side());
            let lanes = Patches::of(&fits.and(&self.ramps.squares));
            let mut ends = vec![None; lanes.count()];
            for exit in exits.iter().filter(|exit| fits.has(exit.outer)) {
                if let Some(lane) = lanes.at(exit.inner) {
                    widen(&mut ends[lane], exit.level);
                    crossings[exit.ramp].passes[size] |= ends[lane].is_some_and(|[low, high]| low < high);
                }
            }
        }
        crossings
    }

    /// The thresholds that lead onto real ground.
    fn exits(&self, open: &Mask) -> Vec<&Threshold> {
        let (survey, floors) = (self.ramps.survey, Patches::of(&open.without(&self.ramps.squares)));
        let mut is_real: Vec<_> =
            (0..floors.count()).map(|floor| survey.area(floors.size(floor)) >= LEAST_FLOOR).collect();
        for (_, object) in survey.map().objects().landmarks() {
            if matches!(object.kind, ObjectKind::Marker(_) | ObjectKind::Start(_)) {
                let under = survey.squares_around(object.position, Fixed::ZERO).sites::<Texel>();
                under.filter_map(|square| floors.at(square)).for_each(|floor| is_real[floor] = true);
            }
        }
        let onto_floors: Vec<_> = self
            .thresholds
            .iter()
            .filter_map(|threshold| Some((floors.at(threshold.outer)?, threshold)))
            .collect();
        let landings = onto_floors.iter().filter(|(floor, _)| !is_real[*floor]);
        let landings =
            Vec::from_iter(landings.map(|(floor, step)| (*floor, step.ramp)).collect::<BTreeSet<_>>());
        for ramps in landings.chunk_by(|one, next| one.0 == next.0) {
            is_real[ramps[0].0] = ramps.len() > 1;
        }
        onto_floors.into_iter().filter(|(floor, _)| is_real[*floor]).map(|(_, threshold)| threshold).collect()
    }
}

fn widen(ends: &mut Option<[Level; 2]>, level: Level) {
    *ends = Some(ends.map_or([level; 2], |[low, high]| [low.min(level), high.max(level)]));
}
