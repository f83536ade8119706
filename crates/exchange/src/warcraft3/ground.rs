//! The game's terrain as our layers.

use highground_map::pack::{Effect, Tileset};
use highground_map::{Cell, Level, Map, MapError, Overrides, Rect, Texel, Vertex, Water, Weights, layers};

use super::files::{Corner, Terrain};
use super::space::Space;
use super::tally::Tally;
use super::tiles;

/// Levels and ramp flags are copied as they are, since the game's rule for ramps is ours.
pub(super) fn shape(map: &mut Map, terrain: &Terrain, space: &Space) -> Result<(), MapError> {
    map.fill(&layers::LEVEL, |vertex| Level(terrain.corner(vertex).level))?;
    map.fill(&layers::HEIGHT, |vertex| space.rise(terrain.corner(vertex).fine_height()))?;
    map.fill(&layers::RAMP, |vertex| terrain.corner(vertex).is_ramp())?;
    map.fill(&layers::WATER, |vertex| {
        terrain.corner(vertex).water().map_or(Water::Dry, |units| Water::At(space.height(units)))
    })?;

    let south_west = |cell: Cell| terrain.corner(Vertex { x: cell.x, z: cell.z + 1 });
    let (cells, per_cell) = (space.layout.cells(), i32::from(space.layout.pathing_resolution));
    let inside = cells.sites().filter(|&cell| !south_west(cell).is_edge());
    let playable = inside.fold(Rect::default(), |bounds, cell| bounds.union(Rect::of(cell)));
    map.edit_info(|info| info.playable = (playable != cells && !playable.is_empty()).then_some(playable))?;
    let closed = Overrides::default().with(Effect::Unwalkable).with(Effect::Unflyable);
    map.fill(&layers::OVERRIDES, |Texel { x, z }| {
        let cell = Cell { x: x / per_cell, z: z / per_cell };
        if playable.contains(cell) && south_west(cell).is_out_of_bounds() {
            closed
        } else {
            Overrides::default()
        }
    })
}

/// A tile lies on a vertex, and fades to the next.
pub(super) fn paint(
    map: &mut Map,
    terrain: &Terrain,
    tileset: &Tileset,
    tally: &mut Tally,
) -> Result<(), MapError> {
    let types: Vec<u8> = terrain.cliffs.iter().map(|&cliff| tiles::cliff_type(tileset, cliff)).collect();
    map.fill(&layers::CLIFF_TYPE, |vertex| {
        *types.get(usize::from(terrain.corner(vertex).cliff)).or(types.first()).unwrap_or(&0)
    })?;

    let mixes: Vec<_> = terrain.grounds.iter().map(|&tile| tiles::layers(tileset, tile)).collect();
    let mut counts = [0; 256];
    terrain.corners().iter().for_each(|corner| counts[usize::from(corner.ground)] += 1);
    for ((id, mix), count) in terrain.grounds.iter().zip(&mixes).zip(counts).filter(|(_, count)| *count > 0) {
        let names: Vec<_> = mix.iter().map(|&layer| tileset.layers[layer].name.as_str()).collect();
        tally.add("tile", id, Some(names.join(" and ").as_str()).filter(|names| !names.is_empty()), count);
    }
    let blight = tiles::layer(tileset, tiles::BLIGHT);
    let halves = |corner: Corner| match (blight, mixes.get(usize::from(corner.ground)).map(Vec::as_slice)) {
        (Some(blight), _) if corner.is_blighted() => [blight; 2],
        (_, Some([first, rest @ ..])) => [*first, *rest.first().unwrap_or(first)],
        _ => [0; 2],
    };
    let per_cell = i32::from(map.layout().weight_resolution);
    map.fill(&layers::WEIGHTS, |Texel { x, z }| {
        let (cell, mut shares) = (Cell { x: x / per_cell, z: z / per_cell }, [0; Weights::LAYERS]);
        // In half texels, from the far side of the cell.
        let [across, down] =
            [x, z].map(|index| 2 * (index % per_cell) + 1).map(|near| [2 * per_cell - near, near]);
        for corner in 0..4 {
            let share = (across[corner % 2] * down[corner / 2]) as u16;
            halves(terrain.corner(cell.corner(corner))).into_iter().for_each(|layer| shares[layer] += share);
        }
        Weights::from_shares(shares)
    })
}
