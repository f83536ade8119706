//! Where the vertices of the ground are moved to, so that upright walls become rock.
//!
//! A wall is pulled toward a rounder outline, leant back, and broken into blocks. All of that happens within
//! [`MOST_SHIFT`] of it, where no unit walks. The ground above and below moves with its edges, and keeps its height.

use glam::{DVec2, Vec3};
use highground_map::Seed;
use highground_map::surface::{CellKind, CellShape};

use super::{Builder, CORNERS, CellPlace, Fineness, middle_of};

/// In the unit of [`Builder::rock_unit`], as are all shifts here.
const MOST_SHIFT: f64 = 0.31;
const MOST_ROUNDING: f64 = 0.19;
/// How much farther out a wall's foot is than its rim.
const LEAN: f64 = 0.36;

/// Each level of a wall has three beds of rock, with a ledge between them, and then a lip. A row is a part of the
/// level's height, and its bed.
const ROWS: [(f64, u8); 8] =
    [(0.0, 0), (0.22, 0), (0.27, 1), (0.5, 1), (0.56, 2), (0.79, 2), (0.87, LIP), (1.0, 0)];
const LIP: u8 = 3;

/// The rock of one cliff type.
struct Rock {
    block_width: f64,
    /// How far blocks stand out from each other, and how far whole beds do.
    block_depth: f64,
    bed_depth: f64,
    /// Whether a block runs up through all beds.
    is_columnar: bool,
    /// How far ledges wander up and down, in levels.
    waviness: f64,
}

/// Blocks, columns, strata, and earth with boulders.
const ROCKS: [Rock; 4] = [
    Rock { block_width: 0.72, block_depth: 0.27, bed_depth: 0.04, is_columnar: false, waviness: 0.17 },
    Rock { block_width: 0.36, block_depth: 0.3, bed_depth: 0.03, is_columnar: true, waviness: 0.2 },
    Rock { block_width: 1.3, block_depth: 0.12, bed_depth: 0.2, is_columnar: false, waviness: 0.05 },
    Rock { block_width: 0.55, block_depth: 0.19, bed_depth: 0.0, is_columnar: false, waviness: 0.2 },
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Carving {
    Plain,
    Sculpted,
    Faceted,
}

impl Carving {
    /// The parts of a level at which a wall has vertices.
    pub(super) fn rows(self, fineness: Fineness) -> impl Iterator<Item = f64> + Clone {
        let is_used = move |&part: &f64| match (self, fineness) {
            (Self::Sculpted, Fineness::Near) => part < 1.0,
            (Self::Sculpted, Fineness::Middle) => [0.0, 0.27, 0.5, 0.87].contains(&part),
            _ => part == 0.0 || part == 0.5,
        };
        ROWS.into_iter().map(|(part, _)| part).filter(is_used)
    }

    /// The arc around the north-west corner of a cell.
    pub(super) fn arc(self, fineness: Fineness) -> Vec<DVec2> {
        let segments = match fineness {
            Fineness::Near if self != Self::Faceted => 4,
            Fineness::Near | Fineness::Middle => 2,
            Fineness::Far => 1,
        };
        (0..=segments)
            .map(|step| CellShape::arc_point(f64::from(2 * step) / f64::from(segments) - 1.0))
            .collect()
    }
}

/// A place in a cliff cell whose vertices can move.
#[derive(Clone, Copy)]
pub(super) struct Station {
    /// Downhill; shorter than 1 where that has no clear direction.
    pub(super) outward: DVec2,
    /// The levels between which the wall here runs, as their middle and their difference.
    middle_level: f64,
    steepness: f64,
    rounding: f64,
    cliff_type: u8,
}

/// A vertex, and how deep in a crevice it lies.
pub(super) struct Carved {
    pub(super) position: Vec3,
    pub(super) hollow: f32,
}

impl Builder<'_> {
    /// In metres: a cell, or less where cells are large beside a unit.
    pub(super) fn rock_unit(&self) -> f64 {
        self.cell_size.min(2.0)
    }

    /// `at` is in the cell's own coordinates, and `level` may have a fraction.
    pub(super) fn carve(&mut self, place: CellPlace, at: DVec2, level: f64) -> Carved {
        let (on_map, level_height) = (place.on_map(at), place.shape.level_height.to_f64());
        let Some(station) = self.station(place, at) else {
            let position = self.in_metres(on_map, level * level_height + place.fine_height(at));
            return Carved { position, hollow: 0.0 };
        };
        let in_units = on_map * (self.cell_size / self.rock_unit());
        let [relief, rise] = match self.carving {
            Carving::Faceted => chipped(in_units, level),
            _ => bedded(&ROCKS[usize::from(station.cliff_type) % ROCKS.len()], in_units, level),
        };
        let lean = ((station.middle_level - level - rise) / station.steepness).clamp(-0.6, 0.6) * LEAN;
        let shift = station.rounding + lean + relief;
        let shift = shift / (1.0 + (shift / MOST_SHIFT).powi(4)).sqrt().sqrt();
        let (moved, fine) =
            self.around.fine_height(on_map + station.outward * (shift * self.rock_unit() / self.cell_size));
        let position = self.in_metres(moved, (level + rise) * level_height + fine);
        Carved { position, hollow: (0.25 - relief * 5.5).clamp(0.0, 1.0) as f32 }
    }

    /// A corner of a cell. Facets stray from the grid, or level ground would show none.
    pub(super) fn corner_position(&mut self, place: CellPlace, corner: usize) -> Vec3 {
        let (vertex, level) = (place.cell.corner(corner), place.corner_level(corner));
        if self.carving != Carving::Faceted || !self.around.is_open_ground(vertex) {
            return self.carve(place, CORNERS[corner], level).position;
        }
        let [east, south, up, _] = randoms(Seed::new(1).with(vertex.x).with(vertex.z));
        let (moved, fine) =
            self.around.fine_height(place.on_map(CORNERS[corner]) + DVec2::new(east, south) * 0.46);
        self.in_metres(moved, level * place.shape.level_height.to_f64() + fine + up * 0.13 * self.rock_unit())
    }

    pub(super) fn in_metres(&self, on_map: DVec2, height: f64) -> Vec3 {
        Vec3::new((on_map.x * self.cell_size) as f32, height as f32, (on_map.y * self.cell_size) as f32)
    }

    /// None where the vertices stay put: at corners, and on a side unless a wall runs on into the next cliff cell.
    pub(super) fn station(&mut self, place: CellPlace, at: DVec2) -> Option<Station> {
        let outline = self.outline.as_ref().filter(|_| place.shape.kind == CellKind::Cliff)?;
        if let Some(&(_, known)) = self.stations.iter().find(|(known, _)| *known == at) {
            return known;
        }
        let mut cliff_type = Some(place.shape.cliff_type).filter(|_| !CORNERS.contains(&at));
        if let Some(side) = (0..4).find(|&side| middle_of(side) == at) {
            let [from, to] = CellShape::SIDES[side].map(|end| place.shape.levels[end]);
            let beyond = self.around.ground_beyond(place.cell, side);
            let beyond = beyond.filter(|beyond| from != to && beyond.kind == CellKind::Cliff);
            cliff_type = beyond.map(|beyond| beyond.cliff_type.max(place.shape.cliff_type));
        }
        let station = cliff_type.map(|cliff_type| {
            let ([near, wide], middle_level) = (outline.at(place.on_map(at)), place.blended_level(at));
            let steepness = near.gradient.length().max(0.45);
            let rounding = (wide.level - middle_level) / wide.gradient.length().max(0.2);
            let rounding = rounding.clamp(-MOST_ROUNDING, MOST_ROUNDING);
            Station { outward: -near.gradient / steepness, middle_level, steepness, rounding, cliff_type }
        });
        self.stations.push((at, station));
        station
    }
}

/// Four numbers from -½ to ½.
pub(super) fn randoms(seed: Seed) -> [f64; 4] {
    [0, 16, 32, 48].map(|shift| f64::from((seed.bits() >> shift) as u16) / 65_535.0 - 0.5)
}

/// How far out and up a vertex of bedded rock moves. Whole levels keep their height, since ground may join there.
fn bedded(rock: &Rock, at: DVec2, level: f64) -> [f64; 2] {
    let (whole, part) = (level.floor(), level.fract());
    let bed = ROWS.iter().find(|(row, _)| (row - part).abs() < 0.01).map_or(0, |&(_, bed)| bed);
    let of_level = Seed::new(whole as u64);
    let [shift_east, shift_south, bed_depth, _] = randoms(of_level.with(bed));
    // Askew, so that no straight wall runs along the blocks' edges.
    let askew = DVec2::new(0.92 * at.x + 0.39 * at.y, 0.92 * at.y - 0.39 * at.x) / rock.block_width;
    let block = |seed: Seed, at: DVec2| {
        (randoms(seed.with(at.x.floor() as i64).with(at.y.floor() as i64)), at - at.floor() - 0.5)
    };
    let ([column_depth, column_rise, tilt, _], _) =
        block(of_level, askew * if rock.is_columnar { 1.0 } else { 0.55 });
    let ([depth, east, south, up], within) =
        block(of_level.with(bed), askew + DVec2::new(shift_east, shift_south));
    if part == 0.0 {
        return [0.06 * block(of_level, at * 2.1).0[0], 0.0];
    } else if bed == LIP {
        return [0.06 + 0.1 * depth, 0.06 * up];
    }
    let own = depth + 0.7 * within.dot(DVec2::new(east, south)) + (part * 3.45 - f64::from(bed) - 0.4) * up;
    let standing = if rock.is_columnar { column_depth + 0.3 * own } else { 0.8 * own + 0.5 * column_depth };
    let undercut = if part > 0.7 { 0.04 } else { 0.0 };
    let bed_relief = rock.bed_depth * (0.6 * bed_depth + if bed == 1 { -0.4 } else { 0.3 });
    let wander = if part < 0.4 {
        column_rise
    } else if part < 0.7 {
        tilt
    } else {
        -0.3 * tilt.abs()
    };
    [standing * rock.block_depth + bed_relief - undercut, wander * rock.waviness * 1.3]
}

/// As [`bedded`], for a few large facets.
fn chipped(at: DVec2, level: f64) -> [f64; 2] {
    let place = (at * 16.0).round().as_ivec2();
    let [out, up, ..] = randoms(Seed::new((level * 2.0) as u64).with(place.x).with(place.y));
    if level.fract() == 0.0 { [0.14 * out, 0.0] } else { [0.04 + 0.3 * out, 0.45 * up] }
}
