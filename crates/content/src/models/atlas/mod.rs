//! The one texture that all built-in models share. It is pale, as vertex colours give the hue.

mod canvas;
mod foliage;
mod surfaces;

use glam::{Vec2, vec2};
use highground_map::Seed;

use crate::Texture;
use canvas::Canvas;

const SIDE: usize = 1024;
/// Swatches are whole cells, so that mipmaps keep them apart until a cell is one pixel.
const CELL: usize = 128;
/// Pixels around each swatch that only filtering reads.
const MARGIN: f32 = 8.0;

/// A region of the atlas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Swatch {
    corner: [usize; 2],
    size: [usize; 2],
}

macro_rules! swatches {
    ($($name:ident $corner:expr, $size:expr, $painter:path;)*) => {
        impl Swatch {
            $(pub(super) const $name: Self = Self { corner: $corner, size: $size };)*
        }
        const PAINTERS: &[(Swatch, fn(&mut Canvas, Seed))] = &[$((Swatch::$name, $painter)),*];
    };
}

// Most cut-outs lie above and opaque swatches below, so that few of one sort border the other.
swatches! {
    BROAD_CLUMP [0, 0], [2, 2], foliage::broad_clump;
    BROAD_SPRIG [2, 0], [2, 2], foliage::broad_sprig;
    FINE_CLUMP [4, 0], [2, 2], foliage::fine_clump;
    FINE_SPRIG [6, 0], [2, 2], foliage::fine_sprig;
    BOUGH [0, 2], [2, 2], foliage::bough;
    FROND [2, 2], [1, 2], foliage::frond;
    FERN [3, 2], [1, 2], foliage::fern;
    STRANDS [4, 2], [1, 2], foliage::strands;
    BLADES [5, 2], [1, 1], foliage::blades;
    EARS [5, 3], [1, 1], foliage::ears;
    CLOVER [6, 2], [1, 1], foliage::clover;
    POPPY [7, 2], [1, 1], foliage::poppy;
    DAISY [6, 3], [1, 1], foliage::daisy;
    BELLS [7, 3], [1, 1], foliage::bells;
    BARK [0, 4], [1, 2], surfaces::bark;
    BIRCH_BARK [1, 4], [1, 2], surfaces::birch_bark;
    BOARD [2, 4], [1, 2], surfaces::board;
    PLANKS [3, 4], [2, 2], surfaces::planks;
    THATCH [5, 4], [2, 2], surfaces::thatch;
    RINGS [7, 4], [1, 1], surfaces::rings;
    RIBS [7, 5], [1, 1], surfaces::ribs;
    ROCK [0, 6], [2, 2], surfaces::rock;
    MASONRY [2, 6], [2, 2], surfaces::masonry;
    BLOCK [4, 6], [1, 1], surfaces::block;
    CLOTH [5, 6], [1, 1], surfaces::cloth;
    SPOTS [6, 6], [1, 1], surfaces::spots;
    SHINGLES [7, 6], [1, 1], surfaces::shingles;
    PLAIN [4, 7], [3, 1], surfaces::plain;
    TWIGS [7, 7], [1, 1], foliage::twigs;
}

impl Swatch {
    /// Where a point of the swatch, from 0 to 1 each way, lies in the atlas.
    pub(super) fn uv(self, at: Vec2) -> [f32; 2] {
        let [corner, size] = [self.corner, self.size].map(|[x, y]| vec2(x as f32, y as f32) * CELL as f32);
        ((corner + MARGIN + at * (size - 2.0 * MARGIN)) / SIDE as f32).into()
    }

    /// The indices of its pixels in a mipmap, row by row, counted from the start of the largest.
    fn pixels(self, mipmap: u32) -> impl Iterator<Item = usize> + Clone {
        let [[left, top], [width, height]] =
            [self.corner, self.size].map(|pair| pair.map(|cells| (cells * CELL) >> mipmap));
        let start: usize = (0..mipmap).map(|larger| (SIDE >> larger).pow(2)).sum();
        (top..top + height)
            .flat_map(move |y| (left..left + width).map(move |x| start + y * (SIDE >> mipmap) + x))
    }
}

/// Paints it.
pub(crate) fn atlas() -> Texture {
    let mut pixels = vec![[255; 4]; SIDE * SIDE];
    for (number, (swatch, painter)) in (0..).zip(PAINTERS) {
        let mut canvas = Canvas::new(swatch.size.map(|cells| cells * CELL), MARGIN);
        painter(&mut canvas, Seed::new(number));
        swatch.pixels(0).zip(canvas.finish()).for_each(|(index, pixel)| pixels[index] = pixel);
    }
    let mut texture = Texture::with_mipmaps(SIDE as u32, pixels.into_iter());
    PAINTERS.iter().for_each(|&(swatch, _)| keep_coverage(&mut texture, swatch));
    texture
}

/// The share of a swatch that is not cut out.
fn coverage(texture: &Texture, swatch: Swatch, mipmap: u32) -> f32 {
    let pixels = swatch.pixels(mipmap);
    pixels.clone().filter(|&index| texture.pixels[index][3] >= 128).count() as f32 / pixels.count() as f32
}

/// Scales alpha in each mipmap so that foliage neither thins nor swells with distance.
fn keep_coverage(texture: &mut Texture, swatch: Swatch) {
    let wanted = coverage(texture, swatch, 0);
    for mipmap in (1..=CELL.ilog2()).filter(|_| wanted < 1.0) {
        let mut alphas: Vec<_> = swatch.pixels(mipmap).map(|index| texture.pixels[index][3]).collect();
        let cut = ((1.0 - wanted) * alphas.len() as f32) as usize;
        let faintest_kept = u32::from(*alphas.select_nth_unstable(cut).1).max(1);
        for index in swatch.pixels(mipmap) {
            let alpha = &mut texture.pixels[index][3];
            *alpha = (u32::from(*alpha) * 128 / faintest_kept).min(255) as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn swatches_fill_the_atlas_without_overlap() {
        let mut cells: Vec<_> = PAINTERS.iter().flat_map(|(swatch, _)| swatch.pixels(CELL.ilog2())).collect();
        cells.sort_unstable();
        assert_eq!(cells.len(), (SIDE / CELL).pow(2));
        assert!(cells.windows(2).all(|pair| pair[1] == pair[0] + 1));
    }

    #[test]
    fn cut_outs_keep_their_coverage_and_have_no_dark_fringe() {
        let texture = atlas();
        for &(swatch, _) in PAINTERS {
            let full = coverage(&texture, swatch, 0);
            assert!(full > 0.05, "{swatch:?}");
            for mipmap in 1..5 {
                assert!((coverage(&texture, swatch, mipmap) - full).abs() < 0.04, "{swatch:?} at {mipmap}");
            }
            let mut hidden =
                swatch.pixels(0).map(|index| texture.pixels[index]).filter(|pixel| pixel[3] == 0);
            assert!(hidden.all(|[red, green, blue, _]| red.max(green).max(blue) > 50), "{swatch:?}");
        }
    }
}
