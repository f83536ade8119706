//! The texture that holds the transition tiles in use, and which of them each cell shows.

use std::cmp::Reverse;
use std::collections::HashMap;

use highground_map::{Cell, Map, Rect, Seed, Site, Vertex, Weights};

use super::transition;

const FIRST_SIDE: u32 = 1024;
const VARIANTS: u64 = 4;
/// The ways to rank four corners, ties included. A full atlas has kept a place for each.
const PATTERNS: u32 = 75;

/// The masks that blend the ground's layers in the `tiles` style, each composed when it is first used.
///
/// The R, G, B and A bytes of a pixel are the shares of the layers at a cell's north-west, north-east,
/// south-west and south-east corners, and sum to 255. A layer's whole share goes to the first corner that has
/// it. The centres of a tile's outermost pixels lie on the cell's sides, and agree with those of any tile that
/// can lie beyond. Higher layers lie over lower ones.
#[derive(Clone)]
pub struct TransitionAtlas {
    side: u32,
    largest_side: u32,
    pixels: Vec<[u8; 4]>,
    /// How many tiles have been composed.
    count: u32,
    /// The column and row of the tile for some corner layers and a variant.
    places: HashMap<([u8; 4], u8), [u8; 2]>,
    /// The first tile for each ranking of the corners' layers.
    patterns: HashMap<[u8; 4], [u8; 2]>,
}

impl Default for TransitionAtlas {
    fn default() -> Self {
        Self {
            side: FIRST_SIDE,
            largest_side: 8192,
            pixels: vec![[0; 4]; FIRST_SIDE.pow(2) as usize],
            count: 0,
            places: HashMap::new(),
            patterns: HashMap::new(),
        }
    }
}

impl std::fmt::Debug for TransitionAtlas {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "TransitionAtlas({} tiles in {} pixels square)", self.count, self.side)
    }
}

impl TransitionAtlas {
    /// Pixels along the side of a tile.
    pub const TILE: u32 = 32;

    /// Pixels along its side: 1024 at first, doubling when it is full up to 8192. Tiles never move.
    pub fn side(&self) -> u32 {
        self.side
    }

    /// Row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Changes whenever the pixels do.
    pub fn revision(&self) -> u64 {
        self.count.into()
    }

    /// For each of these cells, row by row: `[nw | ne << 4, sw | se << 4, tile column, tile row]`, where a
    /// corner's layer is the dominant one around it. A cell off the map continues the map's edge.
    pub fn cells(&mut self, map: &Map, cells: Rect) -> Vec<[u8; 4]> {
        if cells.is_empty() {
            return Vec::new();
        }
        let corners_of = |cells: Rect| Rect::new(cells.min, cells.max.offset(1, 1));
        let on_map = corners_of(map.layout().cells());
        let vertices = corners_of(Rect::new(on_map.clamp(cells.min), on_map.clamp(cells.max)));
        let layers = vertex_layers(map, vertices);
        let entry = |cell: Cell| {
            let corners @ [a, b, c, d] =
                [0, 1, 2, 3].map(|corner| layers[vertices.index(vertices.clamp(cell.corner(corner)))]);
            let variant = match corners == [a; 4] {
                true => 0,
                false => Seed::new(0).with(cell.x).with(cell.z).bits() % VARIANTS,
            };
            let [column, row] = self.tile(corners, variant as u8);
            [a | b << 4, c | d << 4, column, row]
        };
        cells.sites().map(entry).collect()
    }

    fn tile(&mut self, layers: [u8; 4], variant: u8) -> [u8; 2] {
        if let Some(&place) = self.places.get(&(layers, variant)) {
            return place;
        }
        let pattern = layers.map(|layer| layers.iter().filter(|&&other| other < layer).count() as u8);
        let is_full = self.count + PATTERNS >= (self.largest_side / Self::TILE).pow(2);
        let place = match self.patterns.get(&pattern) {
            Some(&place) if is_full => place,
            _ => self.add(&transition::compose(
                layers,
                Seed::new(variant.into()).with(u32::from_le_bytes(layers)),
            )),
        };
        self.patterns.entry(pattern).or_insert(place);
        self.places.insert((layers, variant), place);
        place
    }

    fn add(&mut self, tile: &[[u8; 4]]) -> [u8; 2] {
        if self.count == (self.side / Self::TILE).pow(2) {
            let side = self.side as usize;
            let mut pixels = vec![[0; 4]; 4 * side * side];
            for (wide, row) in pixels.chunks_mut(2 * side).zip(self.pixels.chunks(side)) {
                wide[..side].copy_from_slice(row);
            }
            (self.side, self.pixels) = (2 * self.side, pixels);
        }
        // Along a Z-order curve, which fills each square before it leaves it.
        let place =
            [0, 1].map(|axis| (0..8).map(|bit| (self.count >> (2 * bit + axis) & 1) << bit).sum::<u32>());
        let [left, top] = place.map(|index| (index * Self::TILE) as usize);
        let rows = self.pixels.chunks_mut(self.side as usize).skip(top);
        for (row, pixels) in rows.zip(tile.chunks(Self::TILE as usize)) {
            row[left..][..pixels.len()].copy_from_slice(pixels);
        }
        self.count += 1;
        place.map(|index| index as u8)
    }
}

/// The layer with the most weight within half a cell of each vertex; in a tie, the first.
fn vertex_layers(map: &Map, vertices: Rect) -> Vec<u8> {
    let resolution = i32::from(map.layout().weight_resolution);
    let mut totals = vec![[0u32; Weights::LAYERS]; vertices.area()];
    let cells = Rect::new(vertices.min.offset(-1, -1), vertices.max);
    map.surface().read_weights(cells.finer(resolution), |texel, weights| {
        // A texel in the very middle of a cell counts for the vertices on both sides.
        let [first, last] = [resolution / 2, (resolution + 1) / 2]
            .map(|shift| texel.xz().map(|index| (index + shift) / resolution));
        for vertex in Rect::new(first, last.offset(1, 1)).intersection(vertices).sites::<Vertex>() {
            for (total, amount) in totals[vertices.index(vertex)].iter_mut().zip(weights.amounts()) {
                *total += u32::from(amount);
            }
        }
    });
    let dominant = |totals: [u32; 16]| (0..16).min_by_key(|&layer| Reverse(totals[usize::from(layer)]));
    totals.into_iter().map(|totals| dominant(totals).unwrap_or(0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_atlas_reuses_a_tile_of_the_same_pattern() {
        let mut atlas = TransitionAtlas { largest_side: FIRST_SIDE, ..TransitionAtlas::default() };
        for packed in (0..=u16::MAX).filter(|packed| packed % 7 == 0) {
            let layers = [0, 4, 8, 12].map(|shift| (packed >> shift & 15) as u8);
            let [left, top] = atlas.tile(layers, 0).map(|index| usize::from(index) * 32);
            for corner in 0..4 {
                let pixel = atlas.pixels[(top + corner / 2 * 31) * 1024 + left + corner % 2 * 31];
                let first = layers.iter().position(|&layer| layer == layers[corner]);
                assert_eq!(pixel.iter().position(|&share| share == 255), first, "{layers:?}");
            }
        }
        assert_eq!((atlas.side(), atlas.patterns.len()), (FIRST_SIDE, PATTERNS as usize));
    }
}
