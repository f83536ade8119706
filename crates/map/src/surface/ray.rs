//! An analytic ray cast against the ground and its walls.
//!
//! The ray walks from cell to cell. Inside a cell it is cut wherever it may cross a wall; along each piece the
//! ground is one bilinear patch, so the ray's height above it is a quadratic.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::{CellKind, CellShape, Surface};
use crate::{Cell, Site};

/// Where a ray meets the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The point.
    pub position: Vec3,
    /// The surface's normal there.
    pub normal: Vec3,
    /// Metres from the ray's origin.
    pub distance: f32,
    /// Whether it is on a wall rather than on the ground.
    pub is_wall: bool,
}

/// `a·t² + b·t + c`.
#[derive(Clone, Copy)]
struct Quadratic {
    a: f64,
    b: f64,
    c: f64,
}

impl Quadratic {
    /// A bilinear mix of corner values along the line `start + t·step`, in a cell's own coordinates.
    fn along([nw, ne, sw, se]: [f64; 4], start: DVec2, step: DVec2) -> Self {
        let (east, south, twist) = (ne - nw, sw - nw, nw - ne - sw + se);
        Self {
            a: twist * step.x * step.y,
            b: east * step.x + south * step.y + twist * (start.x * step.y + start.y * step.x),
            c: nw + east * start.x + south * start.y + twist * start.x * start.y,
        }
    }

    fn at(self, t: f64) -> f64 {
        (self.a * t + self.b) * t + self.c
    }

    /// Where it equals `value`, in the form that stays accurate as `a` nears zero. Missing roots are not finite.
    fn solve(self, value: f64) -> [f64; 2] {
        let c = self.c - value;
        let q = -0.5 * (self.b + (self.b * self.b - 4.0 * self.a * c).sqrt().copysign(self.b));
        [q / self.a, c / q]
    }
}

fn gradient([nw, ne, sw, se]: [f64; 4], at: DVec2) -> DVec2 {
    DVec2::new((ne - nw) * (1.0 - at.y) + (se - sw) * at.y, (sw - nw) * (1.0 - at.x) + (se - ne) * at.x)
}

/// The part of a ray inside one cell. Its `t` is metres from where it enters.
struct Crossing {
    /// In the cell's own coordinates.
    start: DVec2,
    step: DVec2,
    height: f64,
    climb: f64,
    length: f64,
    /// The outward direction of the side that it enters by.
    entry_normal: DVec2,
}

/// How far along a [`Crossing`] the ray hits, the normal there, and whether that is a wall.
type Contact = (f64, DVec3, bool);

impl Crossing {
    /// Where the ray may cross a wall, each with a direction across that wall, in order.
    fn cuts(&self, shape: &CellShape) -> ([(f64, DVec2); 11], usize) {
        let mut cuts = [(0.0, self.entry_normal); 11];
        let mut count = 1;
        let mut add = |t: f64, across: DVec2| {
            if t > 0.0 && t < self.length {
                cuts[count] = (t, across);
                count += 1;
            }
        };
        if shape.kind == CellKind::Cliff {
            add((0.5 - self.start.x) / self.step.x, DVec2::X);
            add((0.5 - self.start.y) / self.step.y, DVec2::Y);
            for corner in (0..4).filter(|&corner| shape.outer_level(corner) != shape.levels[corner]) {
                let weight = [0, 1, 2, 3].map(|other| f64::from(other == corner));
                for t in Quadratic::along(weight, self.start, self.step).solve(0.5) {
                    add(t, gradient(weight, self.start + self.step * t));
                }
            }
        }
        cuts[..count].sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        (cuts, count)
    }

    /// The corner heights of the patch that the ray is over at `t`.
    fn patch(&self, shape: &CellShape, t: f64) -> [f64; 4] {
        let mut levels = shape.levels;
        if shape.kind == CellKind::Cliff {
            let coverage = |level| shape.levels.map(|corner| f64::from(corner >= level));
            let reached = |&level: &_| Quadratic::along(coverage(level), self.start, self.step).at(t) >= 0.5;
            levels = [shape.levels.into_iter().filter(reached).max().unwrap_or_default(); 4];
        }
        [0, 1, 2, 3].map(|at| shape.fine[at].to_f64() + f64::from(levels[at].0) * shape.level_height.to_f64())
    }

    /// `was_above` carries from cell to cell whether the ray is in the open, over ground.
    fn contact(&self, shape: &CellShape, cell_size: f64, was_above: &mut bool) -> Option<Contact> {
        let (cuts, count) = self.cuts(shape);
        for (index, &(from, across)) in cuts[..count].iter().enumerate() {
            let to = if index + 1 < count { cuts[index + 1].0 } else { self.length };
            let patch = self.patch(shape, (from + to) / 2.0);
            let ground = Quadratic::along(patch, self.start, self.step);
            let clearance = Quadratic { a: -ground.a, b: self.climb - ground.b, c: self.height - ground.c };
            let on_ground = |t: f64| {
                let slope = gradient(patch, self.start + self.step * t) / cell_size;
                Some((t, DVec3::new(-slope.x, 1.0, -slope.y).normalize(), false))
            };
            if *was_above && clearance.at(from) < -1e-6 {
                let facing = across.normalize_or_zero() * -across.dot(self.step).signum();
                return Some((from, DVec3::new(facing.x, 0.0, facing.y), true));
            }
            if *was_above && clearance.at(from) < 0.0 {
                return on_ground(from);
            }
            let is_descent = |t: &f64| (from..=to).contains(t) && 2.0 * clearance.a * t + clearance.b < 0.0;
            if let Some(t) = clearance.solve(0.0).into_iter().find(is_descent) {
                return on_ground(t);
            }
            *was_above = clearance.at(to) >= -1e-9;
        }
        None
    }
}

impl Surface<'_> {
    /// Where a ray first meets the ground or a wall from outside, within `range` metres.
    ///
    /// It passes through holes and water, and through the ground from below.
    pub fn raycast(self, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        let (from, direction) = (origin.as_dvec3(), direction.as_dvec3().try_normalize()?);
        if !from.is_finite() || range.is_nan() {
            return None;
        }
        let (distance, normal, is_wall) = if direction.xz() == DVec2::ZERO {
            // Straight down there may be several cells to touch, which the height query settles.
            let drop = from.y - f64::from(self.height(origin.xz())?);
            let normal = self.normal(origin.xz())?.as_dvec3();
            (direction.y < 0.0 && (0.0..=range.into()).contains(&drop)).then_some((drop, normal, false))?
        } else {
            // A ray along the boundary between two rows of cells touches both.
            let on_boundary = [0, 1].map(|axis| {
                direction.xz()[axis] == 0.0 && from.xz()[axis] % self.map.layout().cell_size.to_f64() == 0.0
            });
            let walk = |shift| self.walk(from, direction, range.into(), shift);
            let in_other_row = if on_boundary.contains(&true) {
                walk(on_boundary.map(|is_on| -i32::from(is_on)))
            } else {
                None
            };
            walk([0, 0]).into_iter().chain(in_other_row).min_by(|a, b| a.0.total_cmp(&b.0))?
        };
        let position = (from + direction * distance).as_vec3();
        Some(Hit { position, normal: normal.as_vec3(), distance: distance as f32, is_wall })
    }

    /// `shift` moves the first cell, and with it the row that the ray follows.
    fn walk(self, origin: DVec3, direction: DVec3, range: f64, shift: [i32; 2]) -> Option<Contact> {
        let layout = self.map.layout();
        let cell_size = layout.cell_size.to_f64();
        let (start, step) = (origin.xz() / cell_size, direction.xz() / cell_size);
        let size = layout.cells().max.map(f64::from);
        let (mut t, mut end) = (0.0f64, range);
        for axis in 0..2 {
            if step[axis] != 0.0 {
                let [a, b] = [0.0, size[axis]].map(|edge| (edge - start[axis]) / step[axis]);
                (t, end) = (t.max(a.min(b)), end.min(a.max(b)));
            } else if !(0.0..=size[axis]).contains(&start[axis]) {
                return None;
            }
        }
        let first = (start + step * t).floor();
        let mut cell = layout.cells().clamp([first.x as i32, first.y as i32].offset(shift[0], shift[1]));
        let (mut was_above, mut entry_normal) = (false, DVec2::ZERO);
        while t <= end {
            let shape = self.cell(Cell { x: cell[0], z: cell[1] })?;
            let exits = [0, 1].map(|axis| match step[axis] {
                0.0 => f64::INFINITY,
                step => (f64::from(cell[axis] + i32::from(step > 0.0)) - start[axis]) / step,
            });
            let axis = usize::from(exits[1] < exits[0]);
            let crossing = Crossing {
                start: start + step * t - DVec2::from(cell.map(f64::from)),
                step,
                height: origin.y + direction.y * t,
                climb: direction.y,
                length: (exits[axis].min(end) - t).max(0.0),
                entry_normal,
            };
            if shape.is_hole {
                was_above = false;
            } else if let Some((along, normal, is_wall)) = crossing.contact(&shape, cell_size, &mut was_above)
            {
                return Some((t + along, normal, is_wall));
            }
            t = t.max(exits[axis]);
            cell[axis] += if step[axis] > 0.0 { 1 } else { -1 };
            entry_normal = DVec2::AXES[axis];
        }
        None
    }
}
