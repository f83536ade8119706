//! Water from a mask, a level or both.

use std::collections::VecDeque;

use highground_map::{Fixed, Lattice, Map, Rect, Site, Vertex, Water, layers};

use super::Mask;
use crate::error::Cause;
use crate::heightmap::{extremes, fill_gaps, ground_of};

/// In metres: how far water lies below its banks, how much deeper its bed gets for each metre from them, and the
/// deepest that a bed is dug.
const FREEBOARD: f32 = 0.15;
const BED_SLOPE: f32 = 0.25;
const DEEPEST: f32 = 2.0;

/// Says whether any ground is now under water.
pub(super) fn pour(map: &mut Map, mask: Option<&Mask>, level: Option<f64>) -> Result<bool, Cause> {
    let (layout, ground) = (*map.layout(), ground_of(map));
    let vertices = layout.sites(Lattice::Vertices);
    let is_white =
        |vertex: Vertex| mask.is_none_or(|mask| mask.at(layout.position(Lattice::Vertices, vertex)) > 127.0);
    let mut is_wet: Vec<bool> = vertices.sites().map(is_white).collect();
    let surface = match level {
        Some(level) => {
            is_wet.iter_mut().zip(&ground).for_each(|(is_wet, &ground)| *is_wet &= f64::from(ground) < level);
            vec![level as f32; ground.len()]
        }
        None => {
            let surface = along_banks(vertices, &is_wet, &ground);
            let cell = layout.cell_size.to_f32();
            let steps = steps_from_banks(vertices, &is_wet);
            map.update(&layers::HEIGHT, vertices, |vertex, fine| {
                let index = vertices.index(vertex);
                let bed = surface[index] - (f32::from(steps[index]) * cell * BED_SLOPE).min(DEEPEST);
                if is_wet[index] {
                    fine - Fixed::from(f64::from((ground[index] - bed).max(0.0)))
                } else {
                    fine
                }
            })?;
            surface
        }
    };
    // The sheet runs on under a bank that holds it, so that the ground and not the grid draws the shore.
    let water_at = |vertex: Vertex| {
        let index = vertices.index(vertex);
        if is_wet[index] {
            return Some(surface[index]);
        }
        let wet = around(vertices, vertex).filter(|&other| is_wet[other]);
        let beside =
            wet.map(|other| surface[other]).reduce(f32::max).filter(|&height| height <= ground[index])?;
        // It must not come out of a hillside behind the bank.
        let dry =
            neighbours(vertices, vertex).map(|other| vertices.index(other)).filter(|&other| !is_wet[other]);
        Some(dry.map(|other| ground[other]).fold(beside, f32::min))
    };
    map.update(&layers::WATER, vertices, |vertex, old| {
        water_at(vertex).map_or(old, |height| Water::At(f64::from(height).into()))
    })?;
    Ok(is_wet.contains(&true))
}

/// The indices of a vertex and of the eight beside it.
fn around(vertices: Rect, vertex: Vertex) -> impl Iterator<Item = usize> {
    Rect::of(vertex).grown(1).intersection(vertices).sites::<Vertex>().map(move |at| vertices.index(at))
}

fn neighbours(vertices: Rect, vertex: Vertex) -> impl Iterator<Item = Vertex> {
    let sides = [[1, 0], [-1, 0], [0, 1], [0, -1]].into_iter().map(move |[x, z]| vertex.offset(x, z));
    sides.filter(move |&other| vertices.contains(other))
}

/// A lake lies level with its lowest bank. A body that would then be mostly dry is a river, and runs downhill.
fn along_banks(vertices: Rect, is_wet: &[bool], ground: &[f32]) -> Vec<f32> {
    let mut surface: Vec<f32> =
        ground.iter().zip(is_wet).map(|(&at, &is_wet)| if is_wet { f32::NAN } else { at }).collect();
    fill_gaps(&mut surface, vertices.size());
    let lowest_bank_at = |vertex| {
        let banks = around(vertices, vertex).filter(|&index| !is_wet[index]);
        banks.map(|index| ground[index]).fold(f32::INFINITY, f32::min)
    };
    let mut is_seen = vec![false; ground.len()];
    for first in vertices.sites::<Vertex>().filter(|&first| is_wet[vertices.index(first)]) {
        if std::mem::replace(&mut is_seen[vertices.index(first)], true) {
            continue;
        }
        let (mut body, mut next) = (vec![first], 0);
        while let Some(&vertex) = body.get(next) {
            for (other, index) in neighbours(vertices, vertex).map(|other| (other, vertices.index(other))) {
                if is_wet[index] && !std::mem::replace(&mut is_seen[index], true) {
                    body.push(other);
                }
            }
            next += 1;
        }
        let lowest_bank = body.iter().copied().map(lowest_bank_at).fold(f32::INFINITY, f32::min);
        // With no bank at all it is a sea over everything.
        let level = if lowest_bank.is_finite() { lowest_bank } else { extremes(ground)[1] };
        let is_low = |&&vertex: &&Vertex| ground[vertices.index(vertex)] <= level + 0.5;
        let is_lake = 4 * body.iter().filter(is_low).count() >= 3 * body.len();
        for vertex in body {
            let index = vertices.index(vertex);
            // A river follows a bed that is lower than a step would explain, and never stands above a bank.
            let river = (surface[index].min(ground[index] + DEEPEST) - FREEBOARD).min(lowest_bank_at(vertex));
            surface[index] = if is_lake { level - FREEBOARD } else { river };
        }
    }
    surface
}

/// For each vertex, how many cells away the nearest dry one is, up to 255.
fn steps_from_banks(vertices: Rect, is_wet: &[bool]) -> Vec<u8> {
    let mut steps: Vec<u8> = is_wet.iter().map(|&is_wet| if is_wet { u8::MAX } else { 0 }).collect();
    let is_wet = |vertex| is_wet[vertices.index(vertex)];
    let is_bank = |&vertex: &Vertex| !is_wet(vertex) && neighbours(vertices, vertex).any(is_wet);
    let mut waiting: VecDeque<Vertex> = vertices.sites().filter(is_bank).collect();
    while let Some(vertex) = waiting.pop_front() {
        let further = steps[vertices.index(vertex)].saturating_add(1);
        for other in neighbours(vertices, vertex) {
            if steps[vertices.index(other)] > further {
                steps[vertices.index(other)] = further;
                waiting.push_back(other);
            }
        }
    }
    steps
}
