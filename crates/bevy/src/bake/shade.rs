//! What the surroundings do to each place of a chunk, as `shade.wgsl` reads it: shelter, the sun's shadows, water
//! and roads. Each texel follows from the map alone, so chunks agree at their borders.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use highground::map::surface::{CellWater, InCell};
use highground::map::{Cell, Lattice, Map, Rect, Site, Water, layers};
use highground::mesh::{Chunk, ribbons};
use highground::nav::Pathing;
use highground_content::Model;

use super::objects::placed_in;
use crate::look::Workshop;
use crate::materials::Field;

/// How many cells away anything can shade a place.
pub(crate) const SHADE_REACH: i32 = 6;

/// Metres that water deepens for each metre from land, at most, as far as foam can tell.
const SHELF: f32 = 0.45;

/// A number for each of some texels.
#[derive(Clone)]
struct Grid {
    texels: Rect,
    /// The side of a texel, in metres.
    step: f32,
    values: Vec<f32>,
}

pub(crate) fn shade(
    pathing: &Pathing,
    workshop: &Workshop,
    chunk: Chunk,
    per_cell: u8,
    to_sun: Vec3,
) -> Field {
    let (map, cells) = (pathing.map(), chunk.cells(pathing.map().layout()));
    let texels = cells.grown(1).finer(per_cell.into());
    let heights = heights(map, cells.grown(SHADE_REACH), per_cell);
    let to_sun = to_sun.with_y(to_sun.y.max(0.05));

    let around = heights.blurred(i32::from(per_cell) * 3 / 4).blurred(i32::from(per_cell));
    let mut openness = heights
        .map(texels, |index| 1.0 + ((heights.values[index] - around.values[index]) * 0.42).clamp(-0.4, 0.14));
    let mut sun = sunlit(&heights, texels, to_sun, (SHADE_REACH - 2) * i32::from(per_cell));
    let mut outlines = HashMap::new();
    for placed in placed_in(pathing, workshop, cells.grown(SHADE_REACH), |_| true) {
        let outline = outlines.entry(Arc::as_ptr(&placed.model)).or_insert_with(|| outline(&placed.model));
        let (foot, width) = (Vec3::from(placed.transform.translation), placed.transform.x_axis.length());
        let widest = outline.iter().map(|ring| ring.x).fold(0.0, f32::max) * width;
        openness.darken(foot.xz(), (widest * 1.45).min(4.0), 1.0, |old, cover| {
            (old * (1.0 - 0.36 * cover)).max(old.min(0.5))
        });
        for ring in outline.iter() {
            let fall = to_sun.xz() / to_sun.y * ring.y * placed.transform.y_axis.length();
            sun.darken(foot.xz() - fall, ring.x * width * 1.1, 0.3, |old, cover| old.min(1.0 - cover));
        }
    }
    let (depths, roads) = (depths(map, &heights, cells.grown(2), per_cell), ribbons(map, texels, per_cell));
    let pixels = texels.sites::<[i32; 2]>().enumerate().map(|(index, texel)| {
        let depth = depths.as_ref().map_or(-1.0, |depths| depths.values[depths.texels.index(texel)]);
        let road = roads.get(index).map_or(0.0, |road| road.nearness);
        pixel(openness.values[index], sun.values[index], depth, road)
    });
    Field::new(texels, heights.step, pixels.collect())
}

/// `depth` is in metres, and negative on land.
pub(super) fn pixel(openness: f32, sun: f32, depth: f32, road: f32) -> [u8; 4] {
    [openness / 1.25, sun, ((depth + 0.25) / 4.0).max(0.0).sqrt(), road]
        .map(|part| (part * 255.0 + 0.5) as u8)
}

/// Beyond the map, the edge goes on.
fn heights(map: &Map, cells: Rect, per_cell: u8) -> Grid {
    let (layout, texels) = (map.layout(), cells.finer(per_cell.into()));
    let (on_map, lattice) = (layout.cells().finer(per_cell.into()), Lattice::Texels(per_cell));
    let height = |texel: [i32; 2]| {
        let at = layout.position(lattice, on_map.clamp(texel));
        map.surface().height(at.as_vec2()).unwrap_or_else(|| map.surface().footing(at.into()).to_f32())
    };
    Grid {
        texels,
        step: layout.cell_size.to_f32() / f32::from(per_cell),
        values: texels.sites().map(height).collect(),
    }
}

/// How much of the sun the land within `reach` texels leaves to each place.
fn sunlit(heights: &Grid, texels: Rect, to_sun: Vec3, reach: i32) -> Grid {
    let (toward, row) = (to_sun.xz().normalize_or(Vec2::X), heights.texels.size()[0] as isize);
    let climb = to_sun.y / to_sun.xz().length().max(0.01) * heights.step;
    let steps =
        std::iter::successors(Some(1), |step| Some(step + 1 + step / 6)).take_while(|&step| step <= reach);
    let steps = steps.map(|step| (toward * step as f32).round());
    let steps: Vec<_> =
        steps.map(|step| (step.x as isize + step.y as isize * row, step.length() * climb)).collect();
    heights.map(texels, |index| {
        let above_ray =
            |&(offset, rise): &(isize, f32)| heights.values[index.wrapping_add_signed(offset)] - rise;
        let hidden = steps.iter().map(above_ray).fold(f32::MIN, f32::max) - heights.values[index];
        (0.3 - hidden / climb.min(heights.step)).clamp(0.0, 1.0)
    })
}

/// The radius and height of a model at four heights above the ground.
fn outline(model: &Model) -> [Vec2; 4] {
    let corners = || model.far.positions.iter().map(|&at| Vec3::from(at));
    let top = corners().map(|at| at.y).fold(0.0, f32::max);
    [0.15, 0.4, 0.62, 0.85].map(|part| {
        let band = || corners().filter(|at| (at.y / top - part).abs() < 0.2).map(|at| at.xz().abs());
        // The narrower way, or a fence would shade like a tower.
        Vec2::new(band().fold(Vec2::ZERO, Vec2::max).min_element(), part * top)
    })
}

/// None where there is no water.
fn depths(map: &Map, heights: &Grid, cells: Rect, per_cell: u8) -> Option<Grid> {
    let (on_map, parts) = (cells.intersection(map.layout().cells()), i32::from(per_cell));
    let vertices = Rect::new(on_map.min, on_map.max.offset(1, 1));
    let mut water = vec![Water::Dry; vertices.area()];
    map.read(&layers::WATER, vertices, |vertex, value| water[vertices.index(vertex)] = value);
    water.iter().find(|&&water| water != Water::Dry)?;
    let mut depths = heights.map(cells.finer(parts), |_| -1.0);
    for cell in cells.sites::<Cell>() {
        let corners = [0, 1, 2, 3].map(|corner| water[vertices.index(on_map.clamp(cell).corner(corner))]);
        let Some(water) = CellWater::new(corners) else { continue };
        for texel @ [x, z] in Rect::of(cell).finer(parts).sites::<[i32; 2]>() {
            let at = InCell::new(2 * (x - cell.x * parts) + 1, 2 * (z - cell.z * parts) + 1, 2 * parts);
            let surface =
                water.exact_height(at).map_or(f32::MIN, |exact| exact as f32 / (at.scale() * 1024) as f32);
            depths.values[depths.texels.index(texel)] =
                (surface - heights.values[heights.texels.index(texel)]).max(-1.0);
        }
    }
    // As many rounds as stay within the ring of cells that was read beyond the texture.
    let (row, rise) = (depths.texels.size()[0], SHELF * depths.step);
    for _ in 0..parts {
        let old = depths.values.clone();
        for index in row + 1..old.len() - row - 1 {
            let lowest = |steps: [usize; 2]| {
                steps
                    .map(|step| old[index - step].min(old[index + step]))
                    .into_iter()
                    .fold(f32::MAX, f32::min)
            };
            let shelf =
                (lowest([1, row]).max(-0.05) + rise).min(lowest([row - 1, row + 1]).max(-0.05) + 1.4 * rise);
            depths.values[index] = old[index].min(shelf);
        }
    }
    Some(depths)
}

impl Grid {
    /// A grid over some of its texels, from their indices in this one.
    fn map(&self, texels: Rect, value: impl Fn(usize) -> f32) -> Self {
        let values = texels.sites::<[i32; 2]>().map(|texel| value(self.texels.index(texel))).collect();
        Self { texels, step: self.step, values }
    }

    /// The mean of a square around each texel. Those nearer than `reach` to the border are of no use.
    fn blurred(&self, reach: i32) -> Self {
        let (mut blurred, count) = (self.clone(), 2 * reach as usize + 1);
        for stride in [1, self.texels.size()[0]] {
            let (old, margin) = (blurred.values.clone(), reach as usize * stride);
            let inner = &mut blurred.values[margin..old.len() - margin];
            inner.fill(0.0);
            for offset in (0..count).map(|step| step * stride) {
                inner.iter_mut().zip(&old[offset..]).for_each(|(sum, value)| *sum += value / count as f32);
            }
        }
        blurred
    }

    /// Changes the texels in a disc, by how well it covers them. `softness` is the part of its radius that fades.
    fn darken(&mut self, center: Vec2, radius: f32, softness: f32, change: impl Fn(f32, f32) -> f32) {
        let (center, radius) = (center / self.step - 0.5, radius / self.step);
        let square =
            Rect::new((center - radius).ceil().as_ivec2().into(), (center + radius + 1.0).as_ivec2().into());
        for texel in square.intersection(self.texels).sites::<[i32; 2]>() {
            let inside = radius - IVec2::from(texel).as_vec2().distance(center);
            let value = &mut self.values[self.texels.index(texel)];
            *value = change(*value, (inside / (radius * softness).max(1.0)).clamp(0.0, 1.0));
        }
    }
}
