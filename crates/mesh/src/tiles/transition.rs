//! The picture of one transition tile: the share of each corner's layer at each pixel.

use glam::Vec2;
use highground_map::Seed;

use super::TransitionAtlas;
use super::kit::weights;

const TILE: usize = TransitionAtlas::TILE as usize;
/// How much of the weight a layer and those over it need to cover a pixel. Under a half, so they reach over.
const COVERING: f32 = 0.44;
/// The weight across which an edge fades: about three pixels.
const SOFTNESS: f32 = 0.15;
/// The bumps across a tile, and their weight, for each size of raggedness.
const RAGGEDNESS: [(usize, f32); 3] = [(2, 0.24), (5, 0.2), (10, 0.1)];
/// How much of that is left on a tile's sides, which all tiles share: more would show as a repeat.
const ON_SIDES: f32 = 0.15;

/// The pixels of a tile for the layers of four corners, row by row.
pub(super) fn compose(layers: [u8; 4], seed: Seed) -> Vec<[u8; 4]> {
    let mut order: Vec<usize> =
        (0..4).filter(|&corner| !layers[..corner].contains(&layers[corner])).collect();
    order.sort_by_key(|&corner| layers[corner]);
    let bumps = RAGGEDNESS.map(|(count, weight)| Bumps::new(count, weight, seed));
    let pixel = |index: usize| {
        let at = Vec2::new((index % TILE) as f32, (index / TILE) as f32) / (TILE - 1) as f32;
        // Eased weights have round contours, where plain ones have nearly straight ones.
        let weights = weights(at.lerp(at.map(ease), 0.6));
        let ragged: f32 = bumps.iter().map(|bumps| bumps.at(at)).sum();
        let (mut shares, mut left) = ([0; 4], 255);
        for &[under, over] in order.array_windows() {
            let weight = weights.dot(layers.map(|layer| f32::from(layer >= layers[over])).into());
            let cover = ease(((weight + ragged - COVERING) / SOFTNESS + 0.5).clamp(0.0, 1.0));
            let covered = ((cover * 255.0).round() as u8).min(left);
            (shares[under], left) = (left - covered, covered);
        }
        shares[order[order.len() - 1]] = left;
        shares
    };
    (0..TILE * TILE).map(pixel).collect()
}

fn ease(part: f32) -> f32 {
    part * part * (3.0 - 2.0 * part)
}

/// Value noise that is the same on opposite sides of all tiles, and a tile's own within.
struct Bumps {
    count: usize,
    values: Vec<f32>,
}

impl Bumps {
    fn new(count: usize, weight: f32, seed: Seed) -> Self {
        let value = |index: usize| {
            let [x, z] = [index % (count + 1) % count, index / (count + 1) % count].map(|it| it as u32);
            let (seed, weight) =
                if x == 0 || z == 0 { (Seed::new(0), weight * ON_SIDES) } else { (seed, weight) };
            seed.with(count as u32).with(x).with(z).between(-1.0, 1.0) as f32 * weight
        };
        Self { count, values: (0..(count + 1).pow(2)).map(value).collect() }
    }

    fn at(&self, at: Vec2) -> f32 {
        let at = at * self.count as f32;
        let square = at.floor().min(Vec2::splat((self.count - 1) as f32));
        let (first, row) = (square.y as usize * (self.count + 1) + square.x as usize, self.count + 1);
        let [a, b, c, d] = [0, 1, row, row + 1].map(|step| self.values[first + step]);
        let part = (at - square).map(ease);
        (a * (1.0 - part.x) + b * part.x) * (1.0 - part.y) + (c * (1.0 - part.x) + d * part.x) * part.y
    }
}
