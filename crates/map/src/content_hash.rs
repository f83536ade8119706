//! One number for all that a map holds, kept up at the cost of each change.

use std::fmt;
use std::num::Wrapping;
use std::sync::Arc;

use rayon::prelude::*;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::file::bytes::to_json;
use crate::file::objects::encode_record;
use crate::layers::change::TILES_FOR_THREADS;
use crate::layers::grid::Grid;
use crate::{LayerId, Map, Object, ObjectId, Seed};

/// Shows whether two machines have the same map. Equal maps have the same value on every platform, however they came
/// about. It guards against accidents, not against forgery.
///
/// ```
/// use highground_map::{Cell, ContentHash, Layout, Map, layers};
///
/// let mut map = Map::new(Layout::new(64, 64))?;
/// let mut hash = ContentHash::new(&map);
/// let flat = hash.value();
/// map.set(&layers::HOLE, Cell { x: 3, z: 4 }, true)?;
/// assert_ne!(hash.update(&map), flat);
/// assert_eq!(hash.value(), ContentHash::new(&map).value());
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone)]
pub struct ContentHash {
    map: Map,
    /// Of a hash for each tile, each object and the rest, so that any of them can be taken out again.
    sum: Wrapping<u64>,
}

impl ContentHash {
    /// It reads the whole map.
    pub fn new(map: &Map) -> Self {
        let layers = map.grids().map(|grid| grid_change(&Grid::new(grid.id.clone(), map.layout()), grid));
        let objects = map.objects.iter().map(|(id, object)| of_object(id, Some(object)));
        Self { map: map.clone(), sum: layers.chain(objects).sum::<Wrapping<u64>>() + of_the_rest(map) }
    }

    /// Follows another version of the map, reading only what differs, and returns the new value.
    pub fn update(&mut self, map: &Map) -> u64 {
        if map.layout() != self.map.layout() {
            *self = Self::new(map);
            return self.value();
        }
        let old = std::mem::replace(&mut self.map, map.clone());
        let gone = old.layers().filter(|id| map.grid(id).is_none());
        for id in map.layers().chain(gone) {
            let empty = || Grid::new(id.clone(), map.layout());
            let [before, after] = [&old, map].map(|map| map.grid(id).cloned().unwrap_or_else(empty));
            self.sum += grid_change(&before, &after);
        }
        for change in old.objects.changes_to(&map.objects) {
            self.sum += of_object(change.id, change.after.as_deref())
                - of_object(change.id, change.before.as_deref());
        }
        let shares_the_rest = Arc::ptr_eq(&old.settings, &map.settings)
            && Arc::ptr_eq(&old.sections, &map.sections)
            && Arc::ptr_eq(&old.foreign, &map.foreign);
        if !shares_the_rest {
            self.sum += of_the_rest(map) - of_the_rest(&old);
        }
        self.value()
    }

    /// The hash.
    pub fn value(&self) -> u64 {
        self.sum.0
    }

    /// The map that it is of.
    pub fn map(&self) -> &Map {
        &self.map
    }
}

impl fmt::Debug for ContentHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.value())
    }
}

fn grid_change(before: &Grid, after: &Grid) -> Wrapping<u64> {
    let seed = match (&before.id, before.id.built_in_index()) {
        (LayerId::Detail(prototype), _) => Seed::new(100).with_text(prototype),
        (LayerId::Custom(layer), _) => {
            let shape = [layer.lattice.per_cell(), layer.lattice.half_steps(), layer.bytes as i32];
            let named = shape.into_iter().fold(Seed::new(101).with_text(&layer.name), Seed::with);
            layer.default.to_le_bytes().into_iter().fold(named, Seed::with)
        }
        (_, index) => Seed::new(index.unwrap_or_default() as u64),
    };
    let mut unshared = Vec::new();
    before.tiles.unshared(&after.tiles, |at, old, new| unshared.push((at, old, new)));
    let tiles = unshared.into_par_iter().with_min_len(TILES_FOR_THREADS);
    tiles
        .map(|(at, old, new)| Wrapping(after.hash(at, new, seed)) - Wrapping(before.hash(at, old, seed)))
        .sum()
}

fn of_object(id: ObjectId, object: Option<&Object>) -> Wrapping<u64> {
    let Some(object) = object else { return Wrapping(0) };
    if object.prototype().is_none() {
        return Wrapping(xxh3_64_with_seed(&to_json(object), id.into()));
    }
    let mut record = Vec::with_capacity(80);
    encode_record(&mut record, id, object);
    Wrapping(xxh3_64(&record))
}

fn of_the_rest(map: &Map) -> Wrapping<u64> {
    let settings = xxh3_64(&to_json(&(map.layout(), &map.settings, &map.foreign)));
    let with_section =
        |hash, (tag, bytes): (&[u8; 4], &Arc<[u8]>)| xxh3_64_with_seed(bytes, xxh3_64_with_seed(tag, hash));
    Wrapping(map.sections.iter().fold(settings, with_section))
}
