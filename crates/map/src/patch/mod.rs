//! The difference between two maps: what undo replays, and what everything derived from a map asks for.

mod applying;
mod differences;
mod places;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

pub use self::differences::{Aspect, Difference};
use crate::file::Foreign;
use crate::layers::change::TileChange;
use crate::layers::grid::Grid;
use crate::map::Tag;
use crate::objects::ObjectChange;
use crate::settings::Settings;
use crate::{LayerId, Layout, Map, MapError, Object, ObjectId, Rect, roads};

/// A value before and after.
type Change<T> = [T; 2];
type SectionBytes = Option<Arc<[u8]>>;

/// What changed between two maps, where, and from what to what.
///
/// ```
/// use highground_map::{Cell, LayerId, Layout, Map, Patch, Rect, layers};
///
/// let before = Map::new(Layout::new(64, 64))?;
/// let (mut map, cell) = (before.clone(), Cell { x: 3, z: 4 });
/// map.set(&layers::HOLE, cell, true)?;
///
/// let patch = Patch::between(&before, &map);
/// assert!(patch.changed_cells().eq([(&LayerId::Hole, Rect::of(cell))]));
/// patch.reversed().apply(&mut map)?;
/// assert_eq!(map, before);
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone)]
pub struct Patch {
    layout: Layout,
    /// Maps with different layouts have no places in common, so both are kept whole.
    replaced: Option<Box<Change<Map>>>,
    layers: Vec<(LayerId, Vec<TileChange>)>,
    objects: Vec<ObjectChange>,
    settings: Option<Change<Arc<Settings>>>,
    sections: Vec<(Tag, Change<SectionBytes>)>,
    foreign: Option<Change<Arc<Foreign>>>,
}

impl Patch {
    /// What turns `before` into `after`. The cost follows what they do not share.
    pub fn between(before: &Map, after: &Map) -> Self {
        let layout = *before.layout();
        let mut patch = Self {
            layout,
            replaced: None,
            layers: Vec::new(),
            objects: Vec::new(),
            settings: None,
            sections: Vec::new(),
            foreign: None,
        };
        if layout != *after.layout() {
            patch.replaced = Some(Box::new([before, after].map(Map::without_cache)));
            return patch;
        }
        for id in before.layers().chain(after.layers()).collect::<BTreeSet<_>>() {
            let empty = || Grid::new(id.clone(), &layout);
            let [ours, theirs] = [before, after].map(|map| map.grid(id).cloned().unwrap_or_else(empty));
            let changes = TileChange::between(&ours, &theirs);
            if !changes.is_empty() {
                patch.layers.push((id.clone(), changes));
            }
        }
        patch.objects = before.objects.changes_to(&after.objects);
        patch.settings = if_different(&before.settings, &after.settings);
        patch.foreign = if_different(&before.foreign, &after.foreign);
        for tag in before.sections.keys().chain(after.sections.keys()).collect::<BTreeSet<_>>() {
            let [ours, theirs] = [before, after].map(|map| map.sections.get(tag).cloned());
            if ours.as_ref().map(Arc::as_ptr) != theirs.as_ref().map(Arc::as_ptr) && ours != theirs {
                patch.sections.push((*tag, [ours, theirs]));
            }
        }
        patch
    }

    /// Whether the two maps hold the same.
    pub fn is_empty(&self) -> bool {
        self.replaced.is_none()
            && self.layers.is_empty()
            && self.objects.is_empty()
            && self.settings.is_none()
            && self.sections.is_empty()
            && self.foreign.is_none()
    }

    /// Whether the layout changed. Then everything did, and the other questions have no answer.
    pub fn replaces_map(&self) -> bool {
        self.replaced.is_some()
    }

    /// Each changed layer with the cells that touch its changed values, a rectangle for each tile.
    pub fn changed_cells(&self) -> impl Iterator<Item = (&LayerId, Rect)> {
        self.layers.iter().flat_map(move |(id, changes)| {
            let lattice = id.lattice(&self.layout);
            changes.iter().map(move |change| {
                (id, lattice.cells_touching(change.sites).intersection(self.layout.cells()))
            })
        })
    }

    /// As [`Patch::changed_cells`], with what roads make of the change: where the [`Surface`](crate::Surface)
    /// of `after`, the map that this patch leads to, can differ.
    pub fn changed_surface<'a>(&'a self, after: &'a Map) -> impl Iterator<Item = (&'a LayerId, Rect)> {
        let stored = self.changed_cells().map(|(layer, cells)| match layer {
            LayerId::Height | LayerId::Ramp => {
                (layer, roads::spread(after, cells).intersection(self.layout.cells()))
            }
            _ => (layer, cells),
        });
        let objects = self.changed_objects().flat_map(|(_, before, after)| [before, after]).flatten();
        let under_roads = objects.flat_map(|object| roads::cells_under(object, &self.layout));
        static DERIVED: [LayerId; 2] = [LayerId::Height, LayerId::Weights];
        stored.chain(under_roads.flat_map(|cells| DERIVED.iter().map(move |layer| (layer, cells))))
    }

    /// Each added, changed or removed object, as it was and as it is, in order of id.
    pub fn changed_objects(&self) -> impl Iterator<Item = (ObjectId, Option<&Object>, Option<&Object>)> {
        self.objects.iter().map(|change| (change.id, change.before.as_deref(), change.after.as_deref()))
    }

    /// The patch that undoes this one.
    #[must_use]
    pub fn reversed(&self) -> Self {
        let mut patch = self.clone();
        patch.replaced.iter_mut().for_each(|maps| maps.reverse());
        patch.settings.iter_mut().for_each(|settings| settings.reverse());
        patch.foreign.iter_mut().for_each(|foreign| foreign.reverse());
        patch.sections.iter_mut().for_each(|(_, bytes)| bytes.reverse());
        patch.layers.iter_mut().flat_map(|(_, changes)| changes).for_each(TileChange::reverse);
        for change in &mut patch.objects {
            std::mem::swap(&mut change.before, &mut change.after);
        }
        patch
    }

    /// The same patch in less memory, for keeping. It takes a little longer to apply.
    #[must_use]
    #[doc(hidden)]
    pub fn packed(&self) -> Self {
        let mut patch = self.clone();
        for (id, changes) in &mut patch.layers {
            let grid = Grid::new(id.clone(), &self.layout);
            changes.iter_mut().for_each(|change| change.pack(&grid));
        }
        patch
    }

    /// Two maps that are blank but for what it changes, and so have this patch between them.
    pub(crate) fn sides(&self) -> Result<Change<Map>, MapError> {
        if let Some(maps) = &self.replaced {
            return Ok((**maps).clone());
        }
        let mut sides = [Map::new(self.layout)?, Map::new(self.layout)?];
        for (id, changes) in &self.layers {
            let mut grids = [(); 2].map(|()| Grid::new(id.clone(), &self.layout));
            changes.iter().try_for_each(|change| change.write_sides(&mut grids))?;
            sides.iter_mut().zip(grids).for_each(|(map, grid)| map.replace_grid(grid, []));
        }
        for (side, map) in sides.iter_mut().enumerate() {
            for change in &self.objects {
                if let Some(object) = [&change.before, &change.after][side] {
                    map.objects.insert(change.id, object.clone())?;
                }
            }
            for (tag, bytes) in &self.sections {
                map.set_custom_section(*tag, bytes[side].as_deref())?;
            }
            if let Some(settings) = &self.settings {
                map.settings = settings[side].clone();
            }
            if let Some(foreign) = &self.foreign {
                map.foreign = foreign[side].clone();
            }
        }
        Ok(sides)
    }

    /// Roughly how many bytes it keeps alive.
    #[doc(hidden)]
    pub fn memory(&self) -> usize {
        let object_memory = size_of::<ObjectChange>() + size_of::<Object>();
        let tiles = self.layers.iter().flat_map(|(_, changes)| changes);
        let maps = self.replaced.iter().flat_map(|maps| maps.iter());
        let whole = |map: &Map| {
            let tiles = map.grids().flat_map(|grid| grid.tiles.iter());
            tiles.map(|(_, tile)| tile.memory()).sum::<usize>() + map.objects.len() * object_memory
        };
        size_of::<Self>()
            + tiles.map(TileChange::memory).sum::<usize>()
            + self.objects.len() * object_memory
            + self
                .sections
                .iter()
                .flat_map(|(_, bytes)| bytes)
                .flatten()
                .map(|bytes| bytes.len())
                .sum::<usize>()
            + maps.map(whole).sum::<usize>()
    }
}

fn if_different<T: Eq>(before: &Arc<T>, after: &Arc<T>) -> Option<Change<Arc<T>>> {
    (before != after).then(|| [before.clone(), after.clone()])
}

impl fmt::Debug for Patch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patch")
            .field("replaces_map", &self.replaces_map())
            .field("cells", &self.changed_cells().collect::<Vec<_>>())
            .field("objects", &self.objects.len())
            .finish_non_exhaustive()
    }
}
