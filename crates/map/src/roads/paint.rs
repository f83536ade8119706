//! The ground layers that roads lay over the stored paint.

use super::{Laid, around, fade};
use crate::{Lattice, Layout, Map, Rect, Texel, Weights};

/// The roads' paint on one tile.
pub(crate) struct RoadPaint {
    texels: Rect,
    /// How thickly each texel is covered, and with which layer; empty where no road paints.
    cover: Vec<(u8, u8)>,
}

impl RoadPaint {
    pub(crate) fn build(map: &Map, tile: [i32; 2]) -> Self {
        let (cells, resolution) = (Rect::of(tile).finer(Layout::TILE_CELLS), map.layout().weight_resolution);
        let (texels, mut cover) = (cells.finer(resolution.into()), Vec::new());
        for laid in Laid::near(map, cells) {
            let Some(layer) = laid.road.groundwork.layer else { continue };
            let soft = (laid.cell / f64::from(resolution)).max(0.3 * laid.half_width);
            let (inner, outer) = (laid.half_width - soft, laid.half_width + soft);
            for point in laid.points_near(cells) {
                cover.resize(texels.area(), (0, 0));
                around(
                    map.layout(),
                    (Lattice::Texels(resolution), texels),
                    point,
                    outer,
                    |texel, distance| {
                        let thickest = &mut cover[texels.index(texel)];
                        *thickest = (*thickest).max(((fade(distance, inner, outer) * 255.0) as u8, layer));
                    },
                );
            }
        }
        Self { texels, cover }
    }

    /// The stored weights of a texel of this tile, with the roads over them.
    #[inline]
    pub(crate) fn over(&self, texel: Texel, stored: Weights) -> Weights {
        match self.cover.get(self.texels.index(texel)) {
            Some(&(amount, layer)) if amount > 0 => stored.coated(layer.into(), amount),
            _ => stored,
        }
    }
}
