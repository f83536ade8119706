//! What all copies of one dab want to do, gathered before any of it is done.

use std::collections::BTreeMap;

use highground_map::layers::Value;
use highground_map::{Lattice, LayerId, Layout, Map, ObjectId, Rect, Site};

use crate::twinning::{Placement, Twinning};
use crate::{EditError, Note};

#[derive(Default)]
pub(crate) struct Changes {
    layers: BTreeMap<LayerId, Writes>,
    pub(crate) removals: Vec<ObjectId>,
    pub(crate) placements: Vec<Placement>,
    pub(crate) notes: Vec<Note>,
    pub(crate) refusal: Option<EditError>,
}

/// New values for one layer, by the map's own tiles so that each is copied once.
pub(crate) struct Writes {
    tile_side: i32,
    tiles: BTreeMap<[i32; 2], TileWrites>,
}

struct TileWrites {
    values: Vec<Option<u128>>,
    /// Around those that are set.
    written: Rect,
}

impl Writes {
    /// Keeps the largest change to a site, then the greater value. That does not depend on the order of the
    /// copies, which is what keeps their overlap symmetric.
    pub(crate) fn offer<T: Value>(&mut self, site: impl Site, old: T, new: T) {
        let tile = site.xz().map(|index| index / self.tile_side);
        let sites = Rect::of(tile).finer(self.tile_side);
        let blank = || TileWrites { values: vec![None; sites.area()], written: Rect::default() };
        let writes = self.tiles.entry(tile).or_insert_with(blank);
        let slot = &mut writes.values[sites.index(site)];
        let rank = |value: T| (old.distance(value), value);
        if slot.is_none_or(|rival| rank(new) > rank(T::from_bits(rival))) {
            *slot = Some(new.to_bits());
            writes.written = writes.written.union(Rect::of(site));
        }
    }
}

impl Changes {
    pub(crate) fn writes_to(&mut self, layer: &LayerId, lattice: Lattice) -> &mut Writes {
        let blank = || Writes { tile_side: Layout::TILE_CELLS * lattice.per_cell(), tiles: BTreeMap::new() };
        self.layers.entry(layer.clone()).or_insert_with(blank)
    }

    /// After an error the map may be half changed; the document then takes the whole stroke back.
    pub(super) fn commit(self, map: &mut Map, twinning: &mut Twinning) -> Result<Vec<Note>, EditError> {
        self.refusal.map_or(Ok(()), Err)?;
        for (layer, Writes { tile_side, tiles }) in
            self.layers.into_iter().filter(|(_, writes)| !writes.tiles.is_empty())
        {
            map.update_tiles(&layer, tiles.values().map(|writes| writes.written), |written, values| {
                let tile = written.coarser(tile_side);
                let (news, sites) = (&tiles[&tile.min].values, tile.finer(tile_side));
                for (site, value) in written.sites::<[i32; 2]>().zip(values) {
                    *value = news[sites.index(site)].unwrap_or(*value);
                }
                Ok::<_, EditError>(())
            })?;
        }
        for id in self.removals {
            map.remove_object(id);
        }
        for placement in self.placements {
            twinning.place(map, placement)?;
        }
        Ok(self.notes)
    }
}
