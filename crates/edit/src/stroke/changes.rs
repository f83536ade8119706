//! What the copies of one dab want to do, gathered before any of it is done.

use std::collections::{BTreeMap, BTreeSet};

use highground_map::layers::Value;
use highground_map::{Lattice, LayerId, Layout, Map, ObjectId, Rect, Site};

use crate::twinning::{Placement, Twinning};
use crate::{EditError, Note};

/// Those of one copy.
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
    /// [`beats`], for the type of this layer's values.
    beats: fn([u128; 3]) -> bool,
}

#[derive(Default)]
struct TileWrites {
    values: Vec<([i32; 2], u128)>,
    around: Rect,
}

/// The largest change to a site wins, then the greater value. That does not depend on the order of the copies,
/// which is what keeps their overlap symmetric.
fn beats<T: Value>(bits: [u128; 3]) -> bool {
    let [old, new, rival] = bits.map(T::from_bits);
    (old.distance(new), new) > (old.distance(rival), rival)
}

impl Writes {
    pub(crate) fn offer(&mut self, site: impl Site, new: impl Value) {
        let writes = self.tiles.entry(site.xz().map(|index| index / self.tile_side)).or_default();
        writes.values.push((site.xz(), new.to_bits()));
        writes.around = writes.around.union(Rect::of(site));
    }

    /// Writes its part of `area`, which lies in one tile and holds all of that part.
    fn compete(&self, area: Rect, olds: &[u128], values: &mut [u128]) {
        let writes = self.tiles.get(&area.coarser(self.tile_side).min);
        for &(site, new) in writes.iter().flat_map(|writes| &writes.values) {
            let (old, value) = (olds[area.index(site)], &mut values[area.index(site)]);
            if *value == old || (self.beats)([old, new, *value]) {
                *value = new;
            }
        }
    }
}

impl Changes {
    pub(crate) fn writes_to<T: Value>(&mut self, layer: &LayerId, lattice: Lattice) -> &mut Writes {
        let tile_side = Layout::TILE_CELLS * lattice.per_cell();
        self.layers.entry(layer.clone()).or_insert(Writes {
            tile_side,
            tiles: BTreeMap::new(),
            beats: beats::<T>,
        })
    }

    /// After an error the map may be half changed; the document then takes the whole stroke back.
    pub(super) fn commit(
        copies: Vec<Self>,
        map: &mut Map,
        twinning: &mut Twinning,
    ) -> Result<Vec<Note>, EditError> {
        copies.iter().find_map(|copy| copy.refusal.clone()).map_or(Ok(()), Err)?;
        let written =
            copies.iter().flat_map(|copy| &copy.layers).filter(|(_, writes)| !writes.tiles.is_empty());
        for layer in written.map(|(layer, _)| layer).collect::<BTreeSet<_>>() {
            let rivals = || copies.iter().filter_map(|copy| copy.layers.get(layer));
            let areas = rivals().flat_map(|writes| writes.tiles.values()).map(|writes| writes.around);
            map.update_tiles(layer, areas, |area, values| {
                let olds = values.to_vec();
                rivals().for_each(|writes| writes.compete(area, &olds, values));
                Ok::<_, EditError>(())
            })?;
        }
        for &id in copies.iter().flat_map(|copy| &copy.removals) {
            map.remove_object(id);
        }
        let mut notes = Vec::new();
        for copy in copies {
            copy.placements.into_iter().try_for_each(|placement| twinning.place(map, placement))?;
            notes.extend(copy.notes);
        }
        Ok(notes)
    }
}
