//! The relief of the built-in rock, drawn as it is seen from the front.
//!
//! A digit says how far a vertex stands out, from 0 in a crevice to 9 on a boulder. Every drawing has the
//! same first and last column, so that any two walls meet.

use glam::{Vec2, Vec3};
use highground_map::Seed;

/// The rows between the lip and the foot, from the top.
pub(super) type Drawing = [&'static str; 6];

pub(super) const STRAIGHT: [Drawing; 3] = [
    ["1110011101", "6770588616", "6781699706", "3321221023", "7698078987", "6587067876"],
    ["1011100111", "6167760676", "6089981786", "3089971223", "7199980887", "6078871776"],
    ["1101110111", "6605650786", "6713431896", "3302220883", "7189981997", "6089970786"],
];

pub(super) const DIAGONAL: [Drawing; 3] = [
    ["11011101", "67078816", "67189906", "32122213", "78980787", "67870676"],
    ["10111011", "61677076", "60899176", "30899123", "71999087", "60788076"],
    ["11101111", "67705786", "68816896", "32210783", "70881897", "60770786"],
];

/// The height of each row of a drawing, in levels.
const HEIGHTS: [f32; 6] = [0.82, 0.72, 0.53, 0.43, 0.33, 0.09];
/// How far the digits 0 and 9 stand out of the wall's line, in cells.
const DEPTHS: [f32; 2] = [-0.09, 0.13];
/// The foot reaches into the ground, and lies a little behind the rim so that it stands on a piece below.
const FOOT: Vec2 = Vec2::new(-0.01, -0.04);

/// A point of a wall's face: the fraction of the way along it, the height, and how far it stands out.
#[derive(Clone, Copy)]
pub(super) struct Carved {
    pub along: f32,
    pub height: f32,
    pub out: f32,
    pub hollow: f32,
}

/// The points of one column of a drawing, from the rim down to the foot.
pub(super) fn column(drawing: &Drawing, column: usize, seed: Seed) -> Vec<Carved> {
    let last = drawing[0].len() - 1;
    let along = column as f32 / last as f32;
    let freedom = f32::from(column != 0 && column != last);
    let chance = |seed: Seed| seed.between(-1.0, 1.0) as f32 * freedom;
    let jitter =
        |row: i32| Vec3::from([0, 1, 2].map(|axis| chance(seed.with(column as u32).with(row).with(axis))));
    let droop = jitter(-1);
    let mut points = vec![
        Carved { along, height: 1.0, out: 0.0, hollow: 0.0 },
        Carved { along, height: 0.965, out: 0.075 + 0.025 * droop.z, hollow: 0.0 },
        Carved { along, height: 0.87 + 0.03 * droop.y, out: 0.09 + 0.035 * droop.z, hollow: 0.0 },
    ];
    // Cracks slant, and the ledge between the courses rises and falls.
    let (slant, arch) = (chance(seed.with(-2)), chance(seed.with(-3)) * 4.0 * along * (1.0 - along));
    points.extend((0..).zip(drawing.iter().zip(HEIGHTS)).map(|(row, (digits, height))| {
        let (relief, jitter) = (f32::from(digits.as_bytes()[column] - b'0') / 9.0, jitter(row));
        let slack = (1.0 - (height - 0.43_f32).abs() / 0.4).max(0.0);
        Carved {
            along: along + (0.22 * jitter.x + 0.5 * slant * (height - 0.45)) / last as f32,
            height: height + 0.02 * jitter.y + 0.1 * arch * slack,
            out: DEPTHS[0] + (DEPTHS[1] - DEPTHS[0]) * relief + 0.008 * jitter.z,
            hollow: (1.0 - 1.7 * relief).max(0.0),
        }
    }));
    points.push(Carved { along, height: FOOT.y, out: FOOT.x, hollow: 0.6 });
    points
}

/// A column of a wall that has no relief.
pub(super) fn plain_column(along: f32) -> Vec<Carved> {
    [1.0, FOOT.y].map(|height| Carved { along, height, out: 0.0, hollow: 0.2 }).to_vec()
}
