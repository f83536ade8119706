//! The relief of the built-in rock, drawn as it is seen from the front.
//!
//! A digit says how far a vertex stands out, from 0 in a crevice to 9 on a boulder. Every drawing has the
//! same first and last column, so that any two walls meet.

use glam::{Vec2, Vec3};
use highground_map::Seed;

/// The rows between the lip and the foot, from the top.
pub(super) type Drawing = [&'static str; 6];

pub(super) const STRAIGHT: [Drawing; 3] = [
    ["1110011101", "5640588745", "6751799856", "3321232213", "7789985067", "6678873056"],
    ["1011110011", "5157763045", "6089997166", "3189998123", "7179986077", "6057774056"],
    ["1101110111", "5677750355", "6788862466", "3222110233", "7607999887", "6505888766"],
];

pub(super) const DIAGONAL: [Drawing; 3] = [
    ["11011101", "56777505", "67899716", "32122213", "75079987", "64068876"],
    ["10111011", "50467545", "60799866", "31899833", "77999707", "66788506"],
    ["11101111", "54305765", "65417986", "32112223", "78999887", "67888766"],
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
    let [slant, arch] = [-2, -3].map(|purpose| chance(seed.with(purpose)) * 4.0 * along * (1.0 - along));
    points.extend((0..).zip(drawing.iter().zip(HEIGHTS)).map(|(row, (digits, height))| {
        let (relief, jitter) = (f32::from(digits.as_bytes()[column] - b'0') / 9.0, jitter(row));
        let slack = (1.0 - (height - 0.43_f32).abs() / 0.4).max(0.0);
        Carved {
            along: along + (0.2 * jitter.x) / last as f32 + 0.3 * slant * (height - 0.45),
            height: height + 0.02 * jitter.y + 0.14 * arch * slack,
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
