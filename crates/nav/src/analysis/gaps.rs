//! How wide the ground is along a line of squares that divides it.

use glam::DVec2;
use highground_map::Rect;

use super::frame::{Frame, SQUARE, hundredths};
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

/// The shortest way from wall to wall past the most open squares of a line, if they lie between two walls.
/// Where several are as short, it lies at their mean.
pub(super) fn narrowest(frame: &Frame, openness: &[u16], line: &[usize]) -> Option<Choke> {
    let most = line.iter().map(|&index| openness[index]).max()?;
    let reach = i32::from(most / STEPS) + 3;
    if reach > line.len() as i32 + 3 {
        return None;
    }
    let (mut least, mut chords) = (i64::MAX, Vec::new());
    for middle in line.iter().filter(|&&index| openness[index] == most).map(|&index| frame.square(index)) {
        let offset = |square: [i32; 2]| [0, 1].map(|axis| i64::from(square[axis] - middle[axis]));
        let is_wall = |&square: &[i32; 2]| {
            let index = frame.index(square);
            openness[index] == 0
                && dot(offset(square), offset(square)) <= i64::from(reach * reach)
                && frame.beside(index).iter().any(|&near| openness[near] > 0)
        };
        let near = Rect::of(middle).grown(reach).intersection(frame.inner().grown(1));
        let walls: Vec<_> = near.sites().filter(is_wall).collect();
        for (nth, &one) in walls.iter().enumerate() {
            for &other in &walls[..nth] {
                let (a, b) = (offset(one), offset(other));
                let squared = dot(a, a) + dot(b, b) - 2 * dot(a, b);
                // They must lie more than 135° apart, as seen from the middle.
                if squared <= least && dot(a, b) < 0 && 2 * dot(a, b).pow(2) > dot(a, a) * dot(b, b) {
                    if squared < least {
                        chords.clear();
                    }
                    least = squared;
                    chords.push([one, other]);
                }
            }
        }
    }
    chords.sort_unstable();
    chords.dedup();
    (!chords.is_empty()).then(|| mean_of(frame, &chords, least))
}

fn mean_of(frame: &Frame, chords: &[[[i32; 2]; 2]], squared: i64) -> Choke {
    let (mut sum, mut doubled, mut longer_side) = ([0; 2], [0; 2], 0);
    for [one, other] in chords.iter().map(|ends| ends.map(|end| end.map(i64::from))) {
        let [x, z] = [one[0] - other[0], one[1] - other[1]];
        sum = [sum[0] + one[0] + other[0], sum[1] + one[1] + other[1]];
        // With its angle doubled, a direction adds up the same whichever end comes first.
        doubled = [doubled[0] + x * x - z * z, doubled[1] + 2 * x * z];
        longer_side = longer_side.max(x.abs()).max(z.abs());
    }
    // A chord runs between the centres of solid squares. Their rows are a square thick, and their diagonals less.
    let squares = (squared - longer_side) as f64 / (squared as f64).sqrt();
    let width = frame.metres((squares * f64::from(SQUARE)).round() as u32);
    let (sin, cos) = libm::sincos(libm::atan2(doubled[1] as f64, doubled[0] as f64) / 2.0);
    let (at, half) = (frame.mean(sum, 2 * chords.len()), DVec2::new(cos, sin) * width / 2.0);
    let rounded = |at: DVec2| at.to_array().map(hundredths);
    Choke { at: rounded(at), width, ends: Some([at - half, at + half].map(rounded)), areas: Vec::new() }
}

fn dot(one: [i64; 2], other: [i64; 2]) -> i64 {
    one[0] * other[0] + one[1] * other[1]
}
