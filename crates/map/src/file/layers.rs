//! The section of a layer: its name if it has one, then its tiles, each compressed alone.

use std::borrow::Cow;
use std::io::{self, Seek, Write};
use std::sync::Arc;

use rayon::prelude::*;

use super::bytes::{Reader, put_name};
use super::section::{self, Section};
use super::{FileProblem, while_writing};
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
/// Compressed tiles are kept for the next save, up to the vertices of 2048² cells. Past that, finding memory for
/// them takes as long as compressing them does.
const MOST_NEW_TILES_KEPT: usize = 129 * 129;
const TILES_AT_ONCE: usize = 512;

pub(super) fn is_layer(tag: Tag) -> bool {
    BUILT_IN.contains(&&tag) || tag == DETAIL || tag == CUSTOM
}

fn tag_of(layer: &LayerId) -> Tag {
    match (layer.built_in_index(), layer) {
        (Some(index), _) => *BUILT_IN[index],
        (None, LayerId::Detail(_)) => DETAIL,
        (None, _) => CUSTOM,
    }
}

pub(super) fn write(grid: &Grid, out: &mut (impl Write + Seek)) -> io::Result<()> {
    let mut tiles: Vec<_> = grid.tiles.iter().collect();
    tiles.sort_unstable_by_key(|([x, z], _)| (*z, *x));
    let new = tiles.iter().filter(|(_, tile)| tile.stored_already().is_none()).count();
    let (is_much_work, keep) = (new >= TILES_FOR_THREADS, new <= MOST_NEW_TILES_KEPT);
    let for_a_thread = if is_much_work { TILES_FOR_THREADS / 4 } else { TILES_AT_ONCE };
    section::write_in_pieces(out, tag_of(&grid.id), |put| {
        let mut ready = vec![Cow::from(encode_id(&grid.id))];
        for batch in tiles.chunks(TILES_AT_ONCE) {
            let encoded = batch.par_iter().with_min_len(for_a_thread).map(|&([x, z], tile)| {
                let stored = tile.stored(grid.id.value_bytes(), keep);
                let head = x as u64 | (z as u64) << 16 | (stored.len() as u64) << 32;
                [head.to_le_bytes().to_vec().into(), stored]
            });
            let write_ready = || ready.iter().try_for_each(|piece| put(piece));
            ready =
                while_writing(is_much_work, || encoded.collect::<Vec<_>>(), write_ready)?.into_flattened();
        }
        ready.iter().try_for_each(|piece| put(piece))
    })
}

fn encode_id(id: &LayerId) -> Vec<u8> {
    let mut bytes = Vec::new();
    match id {
        LayerId::Detail(prototype) => put_name(&mut bytes, prototype),
        LayerId::Custom(layer) => {
            put_name(&mut bytes, &layer.name);
            bytes.push(if let Lattice::Texels(per_cell) = layer.lattice { per_cell } else { 0 });
            bytes.push(layer.bytes as u8);
            bytes.extend(&layer.default.to_le_bytes()[..layer.bytes]);
        }
        _ => {}
    }
    bytes
}

/// An unsigned number of so many bytes.
fn read_number(section: &mut Section, bytes: usize) -> Result<u128, FileProblem> {
    Reader::new(&section.take(bytes)?).uint(bytes).map_err(|cause| section.damaged(cause))
}

fn read_id(section: &mut Section) -> Result<LayerId, FileProblem> {
    if let Some(index) = BUILT_IN.iter().position(|other| **other == section.tag) {
        return Ok(LayerId::BUILT_IN[index].clone());
    }
    let length = read_number(section, 1)? as u8;
    let name = [vec![length], section.take(length.into())?].concat();
    let name = Reader::new(&name).name().map_err(|cause| section.damaged(cause))?;
    if section.tag == DETAIL {
        return Ok(LayerId::Detail(name.into()));
    }
    let lattice = match read_number(section, 1)? as u8 {
        0 => Lattice::Vertices,
        per_cell => Lattice::Texels(per_cell),
    };
    let bytes = read_number(section, 1)? as usize;
    let default = read_number(section, bytes)?;
    Ok(LayerId::Custom(Arc::new(CustomLayer { name: name.into(), lattice, bytes, default })))
}

pub(super) fn read(section: &mut Section, map: &mut Map) -> Result<(), FileProblem> {
    let id = read_id(section)?;
    let mut grid = map.grid_to_edit(&id).map_err(|error| section.damaged(error.to_string()))?;
    let tiles = grid.tiles_over(grid.sites);
    while !section.is_all_read() {
        let head = read_number(section, 8)?;
        let at @ [x, z] = [head as u16, (head >> 16) as u16].map(i32::from);
        let tile = Arc::new(Tile::loaded(section.take((head >> 32) as usize)?.into()));
        if !tiles.contains(at) || grid.tiles.slot_mut(at).replace(tile).is_some() {
            return Err(section.damaged(format!("tile {x},{z} is off the map or comes twice")));
        }
    }
    // Nothing has read the surface of a map that is being loaded, so there is nothing to forget.
    map.replace_grid(grid, []);
    Ok(())
}

pub(super) fn verify(grid: &Grid, is_wanted: impl Fn(&Tile) -> bool) -> Result<(), FileProblem> {
    let wanted = grid.tiles.iter().filter(|(_, tile)| is_wanted(tile));
    let loaded = wanted.filter_map(|(at, tile)| Some((at, tile.stored_already()?)));
    let fault = loaded.collect::<Vec<_>>().into_par_iter().with_min_len(TILES_FOR_THREADS).find_map_first(
        |(at, stored)| {
            let cause = grid.decode(at, stored).err()?;
            let place = format!("section {}, tile {},{}", tag_of(&grid.id).escape_ascii(), at[0], at[1]);
            Some(FileProblem::Damaged { place, cause })
        },
    );
    fault.map_or(Ok(()), Err)
}
