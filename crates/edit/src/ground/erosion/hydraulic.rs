//! Droplets run downhill, taking ground from where they speed up to where they slow down.
//!
//! The field is cut into bands of rows, and a band is one thread's alone. A droplet that reaches the edge of its
//! band waits for the next pass, when the cuts lie half a band further on. The cuts do not depend on the number
//! of threads, so neither does the result.
//!
//! Each step of a droplet waits on the one before, so a band runs several droplets side by side.

use highground_map::Seed;
use rayon::prelude::*;

use crate::field::Field;
use crate::{EditError, Progress};

const BAND_ROWS: usize = 32;
const LANES: usize = 8;
/// In one pass there falls a droplet on so many vertices, so that no band runs far ahead of the next.
const VERTICES_PER_DROPLET: usize = 8;

/// The slope that pulls at a fast droplet as hard as its own momentum.
const INERTIA: f32 = 0.12;
/// The silt that a droplet can carry, for each cell that it falls in a step at speed 1.
const CAPACITY: f32 = 4.0;
/// The parts of what it has room for, and of what it has too much, that it takes or drops in a step. Small
/// ones make it dig all along its way, and so deepest where many ways join.
const EROSION: f32 = 0.012;
const DEPOSITION: f32 = 0.02;
const GRAVITY: f32 = 4.0;
/// The part of its energy that a droplet keeps in a step.
const GLIDE: f32 = 0.8;

/// Positions are in cells from the first vertex of the field.
#[derive(Clone, Copy, Default)]
struct Droplet {
    x: f32,
    z: f32,
    east: f32,
    south: f32,
    /// The square of its speed.
    energy: f32,
    silt: f32,
    steps_left: f32,
}

/// Heights are in cells. Every droplet runs `steps` cells, unless it leaves the field or finds no slope.
pub(super) fn erode(
    field: &mut Field<f32>,
    droplets: usize,
    steps: u16,
    seed: Seed,
    progress: &Progress,
) -> Result<(), EditError> {
    let [width, rows] = field.sites.size();
    if width < 2 || rows < 2 {
        return Ok(());
    }
    let passes = (droplets * VERTICES_PER_DROPLET).div_ceil(width * rows).max(1);
    let row_done = progress.counter(passes * rows.div_ceil(BAND_ROWS));
    let mut waiting: Vec<Droplet> = Vec::new();
    for pass in 0.. {
        if pass >= passes && waiting.is_empty() {
            break;
        }
        let mut bands = cut_into_bands(&mut field.values, width, pass % 2 == 1);
        for droplet in waiting {
            let band = bands.partition_point(|band| band.first_row <= droplet.z as usize) - 1;
            bands[band].queue.push(droplet);
        }
        let rain = Rain {
            falls: droplets * (pass + 1).min(passes) / passes - droplets * pass.min(passes) / passes,
            steps,
            rows,
        };
        let run = |mut band: Band| {
            row_done()?;
            band.add(&rain, seed.with(pass as i64));
            Ok(band.run(rows, 1.0 / f32::from(steps)))
        };
        waiting = bands.into_par_iter().map(run).collect::<Result<Vec<_>, EditError>>()?.concat();
    }
    Ok(())
}

/// What falls on the whole field in one pass.
struct Rain {
    falls: usize,
    steps: u16,
    rows: usize,
}

struct Band<'a> {
    heights: &'a mut [f32],
    width: usize,
    first_row: usize,
    queue: Vec<Droplet>,
}

fn cut_into_bands(heights: &mut [f32], width: usize, is_shifted: bool) -> Vec<Band<'_>> {
    // A field of one band needs no cut at all.
    let first_rows = if is_shifted && heights.len() > BAND_ROWS * width { BAND_ROWS / 2 } else { 0 };
    let (first, rest) = heights.split_at_mut(first_rows * width);
    let mut first_row = 0;
    let pieces = std::iter::once(first).chain(rest.chunks_mut(BAND_ROWS * width));
    let bands = pieces.filter(|heights| !heights.is_empty()).map(|heights| {
        let band = Band { width, first_row, queue: Vec::new(), heights };
        first_row += band.heights.len() / width;
        band
    });
    bands.collect()
}

/// The droplets under way, field by field so that their arithmetic is done for all at once.
#[derive(Default)]
struct Lanes {
    x: [f32; LANES],
    z: [f32; LANES],
    east: [f32; LANES],
    south: [f32; LANES],
    energy: [f32; LANES],
    silt: [f32; LANES],
    steps_left: [f32; LANES],
    /// The height where each was before this step.
    height: [f32; LANES],
    /// 1 for those that have been somewhere in this band, and 0 for those that have just come, or are not there.
    has_moved: [f32; LANES],
}

/// Where each droplet is in a band: the index of its cell's first corner, and how far across the cell.
#[derive(Clone, Copy, Default)]
struct Places {
    corner: [usize; LANES],
    east: [f32; LANES],
    south: [f32; LANES],
}

impl Band<'_> {
    fn rows(&self) -> usize {
        self.heights.len() / self.width
    }

    fn add(&mut self, rain: &Rain, seed: Seed) {
        let (cell_rows, steps_left) = (rain.rows - 1, f32::from(rain.steps));
        let [first, end] = [self.first_row, (self.first_row + self.rows()).min(cell_rows)];
        let numbers = rain.falls * first / cell_rows..rain.falls * end / cell_rows;
        let size = [self.width - 1, end - first].map(|side| side as f32 / (1 << 24) as f32);
        self.queue.extend(numbers.map(|number| {
            let bits = seed.with(number as i64).bits();
            let (x, z) = ((bits >> 40) as f32 * size[0], first as f32 + (bits & 0xff_ffff) as f32 * size[1]);
            Droplet { x, z, steps_left, energy: 0.5, ..Droplet::default() }
        }));
    }

    /// Runs all its droplets, and returns those that have gone on into another band.
    fn run(mut self, field_rows: usize, water_per_step: f32) -> Vec<Droplet> {
        let (east_end, top) = ((self.width - 1) as f32, self.first_row as f32);
        let (bottom, field_end) = (top + (self.rows() - 1) as f32, (field_rows - 1) as f32);
        let is_here = |x: f32, z: f32, steps_left: f32| {
            (steps_left > 0.0) & (x >= 0.0) & (x < east_end) & (z >= top) & (z < bottom)
        };
        let (mut queue, mut leaving) = (std::mem::take(&mut self.queue).into_iter(), Vec::new());
        let mut send_on = |droplet: Droplet| {
            let Droplet { x, z, steps_left, .. } = droplet;
            if steps_left > 0.0 && (0.0..east_end).contains(&x) && (0.0..field_end).contains(&z) {
                leaving.push(droplet);
            }
        };
        let (mut lanes, mut previous) = (Lanes::default(), Places::default());
        loop {
            let all_here = (0..LANES)
                .fold(true, |all, at| all & is_here(lanes.x[at], lanes.z[at], lanes.steps_left[at]));
            if !all_here {
                let mut idle = 0;
                for lane in 0..LANES {
                    while !is_here(lanes.x[lane], lanes.z[lane], lanes.steps_left[lane]) {
                        let next = queue.next();
                        send_on(lanes.swap(lane, next.unwrap_or(Droplet { z: top, ..Droplet::default() })));
                        if next.is_none() {
                            idle += 1;
                            break;
                        }
                    }
                }
                if idle == LANES {
                    return leaving;
                }
            }
            previous = self.step(&mut lanes, &previous, water_per_step);
        }
    }

    /// Trades silt with the ground that each droplet has just left, then moves it one cell on.
    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "loops over lanes are what the compiler turns into SIMD")]
    fn step(&mut self, lanes: &mut Lanes, previous: &Places, water_per_step: f32) -> Places {
        let (mut places, mut corners) = (Places::default(), [[0.0f32; LANES]; 4]);
        for lane in 0..LANES {
            let (column, row) = (lanes.x[lane] as i32, lanes.z[lane] as i32);
            let corner = (row as usize - self.first_row) * self.width + column as usize;
            (places.east[lane], places.south[lane]) =
                (lanes.x[lane] - column as f32, lanes.z[lane] - row as f32);
            places.corner[lane] = corner;
            let (north, south) =
                (&self.heights[corner..corner + 2], &self.heights[corner + self.width..][..2]);
            (corners[0][lane], corners[1][lane]) = (north[0], north[1]);
            (corners[2][lane], corners[3][lane]) = (south[0], south[1]);
        }
        let mut dropped = [[0.0f32; LANES]; 4];
        for lane in 0..LANES {
            let [a, b, c, d] = [corners[0][lane], corners[1][lane], corners[2][lane], corners[3][lane]];
            let (east, south) = (places.east[lane], places.south[lane]);
            let (north_height, south_height) = (a + (b - a) * east, c + (d - c) * east);
            let slope = [(b - a) + ((d - c) - (b - a)) * south, south_height - north_height];
            let amount = lanes.advance(lane, north_height + slope[1] * south, slope, water_per_step);
            let (east, south) = (previous.east[lane], previous.south[lane]);
            let (north_part, south_part) = (amount - amount * south, amount * south);
            (dropped[0][lane], dropped[1][lane]) = (north_part - north_part * east, north_part * east);
            (dropped[2][lane], dropped[3][lane]) = (south_part - south_part * east, south_part * east);
        }
        for lane in 0..LANES {
            for (row, first) in [(0, 0), (self.width, 2)] {
                let pair = &mut self.heights[previous.corner[lane] + row..][..2];
                pair[0] += dropped[first][lane];
                pair[1] += dropped[first + 1][lane];
            }
        }
        places
    }
}

/// Unlike `f32::min`, this is one instruction.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Lanes {
    fn swap(&mut self, lane: usize, new: Droplet) -> Droplet {
        self.has_moved[lane] = 0.0;
        let swap = |values: &mut [f32; LANES], new| std::mem::replace(&mut values[lane], new);
        Droplet {
            x: swap(&mut self.x, new.x),
            z: swap(&mut self.z, new.z),
            east: swap(&mut self.east, new.east),
            south: swap(&mut self.south, new.south),
            energy: swap(&mut self.energy, new.energy),
            silt: swap(&mut self.silt, new.silt),
            steps_left: swap(&mut self.steps_left, new.steps_left),
        }
    }

    /// Moves a droplet on from ground of this height and slope, and returns the silt that it leaves behind.
    #[inline(always)]
    fn advance(&mut self, lane: usize, height: f32, slope: [f32; 2], water_per_step: f32) -> f32 {
        let fall = (self.height[lane] - height) * self.has_moved[lane];
        let energy = greater(self.energy[lane] * GLIDE + fall * GRAVITY, 0.01);
        let water = self.steps_left[lane] * water_per_step;
        let surplus = self.silt[lane] - CAPACITY * greater(fall, 0.0) * energy.sqrt() * water;
        // It never digs below the place that it runs to, and fills a pit no higher than the way out.
        let downhill = greater(surplus * if surplus > 0.0 { DEPOSITION } else { EROSION }, -fall);
        let amount =
            self.has_moved[lane] * if fall < 0.0 { lesser(-fall, self.silt[lane]) } else { downhill };

        let momentum = INERTIA * lesser(energy, 1.0);
        let (east, south) = (self.east[lane] * momentum - slope[0], self.south[lane] * momentum - slope[1]);
        let length = (east * east + south * south).sqrt();
        let scale = 1.0 / greater(length, 1e-6);
        (self.east[lane], self.south[lane]) = (east * scale, south * scale);
        self.x[lane] += east * scale;
        self.z[lane] += south * scale;
        self.steps_left[lane] = if length > 1e-6 { self.steps_left[lane] - 1.0 } else { 0.0 };
        (self.silt[lane], self.energy[lane]) = (self.silt[lane] - amount, energy);
        (self.height[lane], self.has_moved[lane]) = (height, 1.0);
        amount
    }
}
