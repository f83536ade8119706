//! A chunk's ground weights and roads as textures, and the pathing overlay.

use bevy::prelude::*;
use highground::map::{Map, Rect, Texel, Weights};
use highground::mesh::{Chunk, ribbons};
use highground::nav::{Flags, Pathing};

use crate::Quality;
use crate::chunks::Tract;
use crate::look::Workshop;
use crate::materials::Field;

/// Of each layer, on one texel.
pub(super) type Amounts = [u16; Weights::LAYERS];

pub(crate) struct Paint {
    /// Four layers to a slice, and only those that the chunk uses. The low preset has only the heaviest one's code.
    pub(crate) weights: Field,
    /// Their codes.
    pub(crate) palette: Vec<u32>,
    /// The transition tile of each cell, in the tiles style.
    pub(crate) cells: Option<Field>,
}

/// With at most `most_per_cell` texels along a cell's side.
pub(crate) fn paint(map: &Map, workshop: &Workshop, chunk: Chunk, most_per_cell: u8) -> Paint {
    let (layout, cells) = (map.layout(), chunk.cells(map.layout()));
    let stored = layout.weight_resolution;
    let per_cell = (1..=most_per_cell).rfind(|&parts| stored.is_multiple_of(parts)).unwrap_or(1);
    // The ring around the chunk lets filtering agree across borders, also where rock has carried them aside.
    let texels = cells.grown(1).intersection(layout.cells()).finer(per_cell.into());
    let tiles = workshop.atlas().map(|mut atlas| atlas.cells(map, cells.grown(1)));
    let texel_size = layout.cell_size.to_f32() / f32::from(per_cell);

    let (mut amounts, factor) = (vec![[0u16; Weights::LAYERS]; texels.area()], i32::from(stored / per_cell));
    if tiles.is_none() {
        map.surface().read_weights(texels.finer(factor), |Texel { x, z }, weights| {
            let sums = &mut amounts[texels.index([x / factor, z / factor])];
            sums.iter_mut().zip(weights.amounts()).for_each(|(sum, amount)| *sum += u16::from(amount));
        });
    }
    let full = (255 * factor * factor) as f32;
    for (sums, road) in
        amounts.iter_mut().zip(ribbons(map, texels, per_cell)).filter(|(_, road)| road.nearness > 0.0)
    {
        let cover = road.cover();
        *sums = sums.map(|sum| (f32::from(sum) * (1.0 - cover)) as u16);
        sums[workshop.layers.roads.of_road(road.material)] += (full * cover) as u16;
    }

    if workshop.quality == Quality::Low {
        let layer = |(sums, texel): (&Amounts, _)| {
            let of_tile = tiles.as_ref().filter(|_| f32::from(sums[heaviest(sums)]) < full / 2.0);
            of_tile.map_or(heaviest(sums), |tiles| {
                nearest_corner_layer(tiles, cells.grown(1), texel, per_cell.into())
            })
        };
        return Paint::coded(workshop, (texels, texel_size), amounts.iter().zip(texels.sites()).map(layer));
    }
    let cells = tiles.map(|tiles| Field::new(cells.grown(1), layout.cell_size.to_f32(), tiles));
    Paint { cells, ..Paint::blended(workshop, (texels, texel_size), &amounts, full) }
}

pub(super) fn heaviest(amounts: &Amounts) -> usize {
    amounts.iter().zip(0..).max().map_or(0, |(_, layer)| layer)
}

impl Paint {
    /// With one layer on each texel.
    pub(super) fn coded(
        workshop: &Workshop,
        (texels, side): (Rect, f32),
        layers: impl Iterator<Item = usize>,
    ) -> Self {
        let codes = layers.map(|layer| workshop.layers.code(layer).to_le_bytes()).collect();
        Self { weights: Field::array(texels, side, codes), palette: Vec::new(), cells: None }
    }

    /// `full` is the amount of a layer that covers its texel.
    pub(super) fn blended(
        workshop: &Workshop,
        (texels, side): (Rect, f32),
        amounts: &[Amounts],
        full: f32,
    ) -> Self {
        let in_use = amounts
            .iter()
            .fold([0; Weights::LAYERS], |any, sums| std::array::from_fn(|layer| any[layer] | sums[layer]));
        let layers: Vec<_> = (0..Weights::LAYERS).filter(|&layer| in_use[layer] > 0).collect();
        let mut pixels = vec![[0; 4]; texels.area() * layers.len().div_ceil(4).max(1)];
        for (slot, &layer) in layers.iter().enumerate() {
            for (pixel, sums) in pixels[slot / 4 * texels.area()..].iter_mut().zip(amounts) {
                pixel[slot % 4] = (f32::from(sums[layer]) * (255.0 / full) + 0.5) as u8;
            }
        }
        let palette = layers.into_iter().map(|layer| workshop.layers.code(layer)).collect();
        Self { weights: Field::array(texels, side, pixels), palette, cells: None }
    }
}

fn nearest_corner_layer(tiles: &[[u8; 4]], cells: Rect, texel: [i32; 2], per_cell: i32) -> usize {
    let [east, south] = texel.map(|index| usize::from(2 * (index % per_cell) >= per_cell));
    usize::from(tiles[cells.index(texel.map(|index| index / per_cell))][south] >> (4 * east) & 15)
}

pub(crate) fn pathing_overlay(pathing: &Pathing, tract: Tract) -> Field {
    let layout = pathing.map().layout();
    let (texels, side) = tract.overlay_texels(layout);
    // In pathing cells.
    let width = (tract.step() / 2 * i32::from(layout.pathing_resolution)).max(1);
    let tint = |[x, z]: [i32; 2]| {
        let middle = Texel { x: x * width + width / 2, z: z * width + width / 2 };
        let flags = pathing.flags(pathing.squares().clamp(middle));
        match (flags.has(Flags::WALKABLE), flags.has(Flags::BUILDABLE)) {
            (false, _) => [170, 8, 10, 165],
            (true, false) => [220, 130, 6, 140],
            (true, true) => [0; 4],
        }
    };
    Field::new(texels, side, texels.sites().map(tint).collect())
}
