//! The section of a layer: its name if it has one, then its tiles, each compressed alone.

use std::sync::Arc;

use rayon::prelude::*;

use super::FileProblem;
use super::bytes::{Reader, put_name};
use crate::layers::CustomLayer;
use crate::layers::change::TILES_FOR_THREADS;
use crate::layers::grid::Grid;
use crate::layers::tile::Tile;
use crate::map::Tag;
use crate::{Lattice, LayerId, Map};

/// In the order of [`LayerId::BUILT_IN`].
const BUILT_IN: [&Tag; 8] = [b"LEVL", b"HGHT", b"RAMP", b"CLIF", b"WATR", b"HOLE", b"WGHT", b"OVRD"];
const DETAIL: Tag = *b"DETL";
const CUSTOM: Tag = *b"CUST";

pub(super) fn is_layer(tag: Tag) -> bool {
    BUILT_IN.contains(&&tag) || tag == DETAIL || tag == CUSTOM
}

pub(super) fn tag_of(layer: &LayerId) -> Tag {
    match (layer.built_in_index(), layer) {
        (Some(index), _) => *BUILT_IN[index],
        (None, LayerId::Detail(_)) => DETAIL,
        (None, _) => CUSTOM,
    }
}

pub(super) fn encode(grid: &Grid, body: &mut Vec<u8>) {
    match &grid.id {
        LayerId::Detail(prototype) => put_name(body, prototype),
        LayerId::Custom(layer) => {
            put_name(body, &layer.name);
            body.push(if let Lattice::Texels(per_cell) = layer.lattice { per_cell } else { 0 });
            body.push(layer.bytes as u8);
            body.extend(&layer.default.to_le_bytes()[..layer.bytes]);
        }
        _ => {}
    }
    let mut tiles: Vec<_> = grid.tiles.iter().collect();
    tiles.sort_unstable_by_key(|([x, z], _)| (*z, *x));
    let stored: Vec<_> =
        tiles.par_iter().map(|(at, tile)| (at, tile.stored(grid.id.value_bytes()))).collect();
    for (at, stored) in stored {
        body.extend(at.map(|index| (index as u16).to_le_bytes()).as_flattened());
        body.extend((stored.len() as u32).to_le_bytes());
        body.extend(stored);
    }
}

fn decode_id(tag: Tag, reader: &mut Reader) -> Result<LayerId, String> {
    if let Some(index) = BUILT_IN.iter().position(|other| **other == tag) {
        return Ok(LayerId::BUILT_IN[index].clone());
    }
    let name = reader.name()?;
    if tag == DETAIL {
        return Ok(LayerId::Detail(name.into()));
    }
    let lattice = match reader.u8()? {
        0 => Lattice::Vertices,
        per_cell => Lattice::Texels(per_cell),
    };
    let bytes = reader.u8()?.into();
    Ok(LayerId::Custom(Arc::new(CustomLayer {
        name: name.into(),
        lattice,
        bytes,
        default: reader.uint(bytes)?,
    })))
}

pub(super) fn decode(tag: Tag, body: &[u8], map: &mut Map) -> Result<(), String> {
    let mut reader = Reader::new(body);
    let id = decode_id(tag, &mut reader)?;
    let mut grid = map.grid_to_edit(&id).map_err(|error| error.to_string())?;
    let tiles = grid.tiles_over(grid.sites);
    while !reader.rest().is_empty() {
        let at = [reader.u16()?, reader.u16()?].map(i32::from);
        let length = reader.u32()? as usize;
        let tile = Arc::new(Tile::loaded(reader.take(length)?));
        if !tiles.contains(at) || grid.tiles.slot_mut(at).replace(tile).is_some() {
            return Err(format!("tile {},{} is off the map or comes twice", at[0], at[1]));
        }
    }
    // Nothing has read the surface of a map that is being loaded, so there is nothing to forget.
    map.replace_grid(grid, []);
    Ok(())
}

pub(super) fn verify(grid: &Grid) -> Result<(), FileProblem> {
    let loaded = grid.tiles.iter().filter_map(|(at, tile)| Some((at, tile.stored_already()?)));
    let fault = loaded.collect::<Vec<_>>().into_par_iter().with_min_len(TILES_FOR_THREADS).find_map_first(
        |(at, stored)| {
            let cause = grid.decode(at, stored).err()?;
            let place = format!("section {}, tile {},{}", tag_of(&grid.id).escape_ascii(), at[0], at[1]);
            Some(FileProblem::Damaged { place, cause })
        },
    );
    fault.map_or(Ok(()), Err)
}
