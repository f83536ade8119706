//! How wide the ground is along a line of squares that divides it.

use glam::DVec2;
use highground_map::Rect;

use super::frame::{Frame, hundredths};
use super::openness::STEPS;
use super::results::Choke;

/// Splits squares, which are in order, into the pieces that hang together.
pub(super) fn pieces(frame: &Frame, squares: &[usize]) -> Vec<Vec<usize>> {
    let (mut is_taken, mut pieces) = (vec![false; squares.len()], Vec::new());
    for first in 0..squares.len() {
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        let (mut piece, mut next) = (vec![squares[first]], 0);
        while let Some(&index) = piece.get(next) {
            for found in frame.around(index).iter().filter_map(|near| squares.binary_search(near).ok()) {
                if !std::mem::replace(&mut is_taken[found], true) {
                    piece.push(squares[found]);
                }
            }
            next += 1;
        }
        pieces.push(piece);
    }
    pieces
}

/// A line between two solid squares.
type Chord = [[i32; 2]; 2];

/// The shortest ways from wall to wall at one place. It lies at their mean.
#[derive(Clone)]
pub(super) struct Gap {
    /// The square of the width, in squares.
    squared: i64,
    chords: Vec<Chord>,
}

impl Gap {
    /// The gap past the most open squares of a line, if they lie between walls at most `widest` squares apart.
    pub(super) fn across(frame: &Frame, openness: &[u16], line: &[usize], widest: f64) -> Option<Self> {
        let most = line.iter().map(|&index| openness[index]).max()?;
        let reach = i32::from(most / STEPS) + 3;
        if reach > line.len() as i32 + 3 || f64::from(reach) > widest + 3.0 {
            return None;
        }
        let mut gap = Self { squared: i64::MAX, chords: Vec::new() };
        for middle in line.iter().filter(|&&index| openness[index] == most).map(|&index| frame.square(index))
        {
            let walls = walls_near(frame, openness, middle, reach);
            for (nth, &one) in walls.iter().enumerate() {
                for &other in &walls[..nth] {
                    let (a, b) = (offset(middle, one), offset(middle, other));
                    // They must lie more than 135° apart, as seen from the middle.
                    if dot(a, b) < 0 && 2 * dot(a, b).pow(2) > dot(a, a) * dot(b, b) {
                        gap.offer([one, other]);
                    }
                }
            }
        }
        // A slanting wall is a zigzag, whose nearest tips can lie a little way along.
        gap.tidy();
        for [one, other] in gap.chords.clone() {
            let slide = ((dot(offset(one, other), offset(one, other)) - 1).isqrt() / 2).min(2) as i32;
            let others = walls_near(frame, openness, other, slide);
            for one in walls_near(frame, openness, one, slide) {
                others.iter().for_each(|&other| gap.offer([one, other]));
            }
        }
        gap.tidy();
        (!gap.chords.is_empty() && gap.width() <= widest).then_some(gap)
    }

    /// Measured between the sides or corners of its squares, so that it is what a unit can pass through.
    fn offer(&mut self, [one, other]: Chord) {
        let clear = offset(one, other).map(|part| (part.abs() - 1).max(0));
        if dot(clear, clear) < self.squared {
            (self.squared, self.chords) = (dot(clear, clear), Vec::new());
        }
        if dot(clear, clear) == self.squared {
            self.chords.push([one.min(other), one.max(other)]);
        }
    }

    fn tidy(&mut self) {
        self.chords.sort_unstable();
        self.chords.dedup();
    }

    /// Becomes the narrower of the two, or the mean of both.
    pub(super) fn merge(&mut self, other: &Self) {
        other.chords.iter().for_each(|&chord| self.offer(chord));
        self.tidy();
    }

    /// In squares.
    pub(super) fn width(&self) -> f64 {
        (self.squared as f64).sqrt()
    }

    fn sum(&self) -> [i64; 2] {
        [0, 1].map(|axis| self.chords.as_flattened().iter().map(|end| i64::from(end[axis])).sum())
    }

    /// Its column and row.
    pub(super) fn middle(&self) -> [f64; 2] {
        self.sum().map(|sum| sum as f64 / (2 * self.chords.len()) as f64)
    }

    /// Whether two are nearer to each other than three quarters of the narrower's width.
    pub(super) fn is_same_place(&self, other: &Self) -> bool {
        let counts = [self, other].map(|gap| 2 * gap.chords.len() as i128);
        let sums = [self, other].map(|gap| gap.sum().map(i128::from));
        let [x, z] = [0, 1].map(|axis| sums[0][axis] * counts[1] - sums[1][axis] * counts[0]);
        16 * (x * x + z * z)
            <= 9 * i128::from(self.squared.min(other.squared)) * (counts[0] * counts[1]).pow(2)
    }

    pub(super) fn choke(&self, frame: &Frame, areas: Vec<usize>) -> Choke {
        // With its angle doubled, a direction adds up the same whichever end comes first.
        let directions = self.chords.iter().map(|&[one, other]| offset(one, other));
        let doubled = directions.fold([0; 2], |sum, [x, z]| [sum[0] + x * x - z * z, sum[1] + 2 * x * z]);
        let (sin, cos) = libm::sincos(libm::atan2(doubled[1] as f64, doubled[0] as f64) / 2.0);
        let (at, width) = (frame.mean(self.sum(), 2 * self.chords.len()), self.width() * frame.side());
        let (half, rounded) = (DVec2::new(cos, sin) * width / 2.0, |at: DVec2| at.to_array().map(hundredths));
        Choke {
            at: rounded(at),
            width: hundredths(width),
            ends: Some([at - half, at + half].map(rounded)),
            areas,
        }
    }
}

/// The solid squares within `reach` that have open ground beside them.
fn walls_near(frame: &Frame, openness: &[u16], middle: [i32; 2], reach: i32) -> Vec<[i32; 2]> {
    let is_wall = |&square: &[i32; 2]| {
        let (index, offset) = (frame.index(square), offset(middle, square));
        openness[index] == 0
            && dot(offset, offset) <= i64::from(reach * reach)
            && frame.beside(index).iter().any(|&near| openness[near] > 0)
    };
    Rect::of(middle).grown(reach).intersection(frame.inner().grown(1)).sites().filter(is_wall).collect()
}

fn offset(from: [i32; 2], to: [i32; 2]) -> [i64; 2] {
    [0, 1].map(|axis| i64::from(to[axis] - from[axis]))
}

fn dot(one: [i64; 2], other: [i64; 2]) -> i64 {
    one[0] * other[0] + one[1] * other[1]
}
