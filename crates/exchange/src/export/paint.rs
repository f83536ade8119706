//! The ground's layers as they are seen, with the roads over them.

use glam::DVec2;
use highground_map::{Map, Rect, Weights};
use highground_mesh::{RoadLayers, ribbons};

/// The shares of the layers on some cells.
pub(super) struct Paint {
    texels: Rect,
    texels_per_metre: f64,
    amounts: Vec<[u8; Weights::LAYERS]>,
}

impl Paint {
    /// It reads a ring around the cells too, so that it agrees with its neighbours.
    pub(super) fn read(map: &Map, roads: &RoadLayers, cells: Rect) -> Self {
        let (layout, per_cell) = (map.layout(), map.layout().weight_resolution);
        let texels = cells.grown(1).intersection(layout.cells()).finer(per_cell.into());
        let mut weights = vec![Weights::default(); texels.area()];
        map.surface().read_weights(texels, |texel, own| weights[texels.index(texel)] = own);
        for (weights, road) in
            weights.iter_mut().zip(ribbons(map, texels, per_cell)).filter(|(_, road)| road.cover() > 0.0)
        {
            *weights = weights.coated(roads.of_road(road.material), (road.cover() * 255.0) as u8);
        }
        let amounts = weights.into_iter().map(Weights::amounts).collect();
        Self { texels, texels_per_metre: f64::from(per_cell) / layout.cell_size.to_f64(), amounts }
    }

    /// A bit for each layer that shows anywhere in it.
    pub(super) fn layers_in_use(&self) -> u16 {
        let any =
            self.amounts.iter().fold(0, |any, &amounts| any | u128::from_le_bytes(amounts)).to_le_bytes();
        (0..Weights::LAYERS).filter(|&layer| any[layer] > 0).map(|layer| 1 << layer).sum()
    }

    /// Each layer's share of one texel, out of 255.
    pub(super) fn of_texel(&self, texel: [i32; 2]) -> [u8; Weights::LAYERS] {
        self.amounts[self.texels.index(self.texels.clamp(texel))]
    }

    /// Each layer's share at a point, out of 255.
    pub(super) fn at(&self, point: DVec2) -> [f32; Weights::LAYERS] {
        let place = point * self.texels_per_metre - 0.5;
        let (first, part) = (place.floor().as_ivec2(), (place - place.floor()).as_vec2());
        let mut shares = [0.0; Weights::LAYERS];
        for (east, across) in [(0, 1.0 - part.x), (1, part.x)] {
            for (south, down) in [(0, 1.0 - part.y), (1, part.y)] {
                let amounts = self.of_texel([first.x + east, first.y + south]);
                shares
                    .iter_mut()
                    .zip(amounts)
                    .for_each(|(share, amount)| *share += f32::from(amount) * across * down);
            }
        }
        shares
    }
}
