//! Roads lie level from side to side, and ride over small bumps.

use glam::DVec2;

use super::{Laid, around, fade};
use crate::{Cell, Lattice, Map, Rect, layers};

/// What the roads around a vertex want of it.
#[derive(Clone, Copy, Default)]
struct Pull {
    /// Sums for a weighted mean of the heights along their middle lines.
    heights: i128,
    weights: i64,
    /// How much of the way to that mean the vertex goes.
    part: f64,
}

/// Levels the fine `heights` of `vertices`, given row by row in 1/1024 m. Ramps keep their own shape.
pub(crate) fn level(map: &Map, vertices: Rect, ramps: &[bool], heights: &mut [i32]) {
    let mut pulls = Vec::new();
    for laid in Laid::near(map, vertices).filter(|laid| laid.road.groundwork.levels) {
        let reach = laid.reach();
        for point in laid.points_near(vertices) {
            let Some(height) = fine_height(map, point) else { continue };
            pulls.resize(heights.len(), Pull::default());
            around(map.layout(), (Lattice::Vertices, vertices), point, reach, |vertex, distance| {
                let pull = &mut pulls[vertices.index(vertex)];
                let weight = 1 + (fade(distance, 0.0, reach) * 65_536.0) as i64;
                pull.heights += i128::from(weight * height);
                pull.weights += weight;
                pull.part = pull.part.max(fade(distance, laid.level_reach(), reach));
            });
        }
    }
    for ((height, pull), is_ramp) in heights.iter_mut().zip(pulls).zip(ramps) {
        if pull.weights > 0 && !is_ramp {
            let mean = (pull.heights / i128::from(pull.weights)) as i32;
            *height += (f64::from(mean - *height) * pull.part).round() as i32;
        }
    }
}

/// The stored fine height under a point of a road, unless that is off the map or by a ramp.
fn fine_height(map: &Map, point: DVec2) -> Option<i64> {
    let side = 2 * i64::from(map.layout().cell_size.raw());
    let [x, z] = (point * 2048.0).as_i64vec2().to_array();
    let cell = Cell { x: x.div_euclid(side) as i32, z: z.div_euclid(side) as i32 };
    let (east, south) = (x.rem_euclid(side), z.rem_euclid(side));
    let weights =
        [(side - east) * (side - south), east * (side - south), (side - east) * south, east * south];
    let mut sum = 0;
    for corner in (0..4).filter(|&corner| weights[corner] > 0) {
        map.get(&layers::RAMP, cell.corner(corner)).filter(|is_ramp| !is_ramp)?;
        sum += weights[corner] * i64::from(map.get(&layers::HEIGHT, cell.corner(corner))?.raw());
    }
    Some(sum / (side * side))
}
