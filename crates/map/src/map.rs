//! The map: a value that is nearly free to clone and to compare with its clones.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::error::check_range;
use crate::file::Foreign;
use crate::layers::Value;
use crate::layers::grid::Grid;
use crate::limits::{MAX_CUSTOM_BYTES, MAX_NAMED_LAYERS};
use crate::objects::Objects;
use crate::settings::Settings;
use crate::surface::ShapeCache;
use crate::{
    Environment, Info, Layer, LayerId, Layout, MapError, Object, ObjectId, Rect, Rules, Seed, Site, Surface,
    roads,
};

/// The four bytes that name a section of a file.
pub(crate) type Tag = [u8; 4];

/// A whole map.
///
/// Clones share everything that neither has changed, so keep one whenever you need to know later what
/// changed: see [`Patch::between`](crate::Patch::between). A method that returns an error leaves the map as it was.
///
/// ```
/// use highground_map::{Layout, Level, Map, Vertex, layers};
///
/// let mut map = Map::new(Layout::new(64, 64))?;
/// let (flat, vertex) = (map.clone(), Vertex { x: 5, z: 5 });
/// map.set(&layers::LEVEL, vertex, Level(3))?;
/// assert_eq!(flat.get(&layers::LEVEL, vertex), Some(Level(2)));
/// assert_eq!(Map::from_bytes(&map.to_bytes())?, map);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Map {
    layout: Layout,
    built_in: Arc<[Grid; 8]>,
    /// Detail and custom layers; only those that hold something.
    named: Arc<BTreeMap<LayerId, Grid>>,
    pub(crate) objects: Objects,
    pub(crate) settings: Arc<Settings>,
    pub(crate) sections: Arc<BTreeMap<Tag, Arc<[u8]>>>,
    pub(crate) foreign: Arc<Foreign>,
    pub(crate) shapes: ShapeCache,
}

impl Map {
    /// A flat, empty map.
    pub fn new(layout: Layout) -> Result<Self, MapError> {
        layout.check()?;
        Ok(Self {
            layout,
            built_in: Arc::new(LayerId::BUILT_IN.map(|id| Grid::new(id, &layout))),
            named: Arc::default(),
            objects: Objects::new(&layout),
            settings: Arc::default(),
            sections: Arc::default(),
            foreign: Arc::default(),
            shapes: ShapeCache::new(&layout),
        })
    }

    /// A flat, empty map of another layout that keeps this one's settings and custom sections. Its playable
    /// bounds and centre of symmetry are unset, since they might not fit.
    #[doc(hidden)]
    pub fn emptied(&self, layout: Layout) -> Result<Self, MapError> {
        let mut map =
            Self { sections: self.sections.clone(), foreign: self.foreign.clone(), ..Self::new(layout)? };
        map.edit_settings(|settings| {
            settings.clone_from(&self.settings);
            (settings.info.playable, settings.info.symmetry_center) = (None, None);
        })?;
        Ok(map)
    }

    /// A clone that shares no derived data, so that keeping it does not keep what queries of this one work out.
    pub(crate) fn without_cache(&self) -> Self {
        Self { shapes: ShapeCache::new(&self.layout), ..self.clone() }
    }

    /// Its dimensions.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Its ground and water, for queries.
    #[inline]
    pub fn surface(&self) -> Surface<'_> {
        Surface::new(self)
    }

    /// Its name, tileset and so on.
    pub fn info(&self) -> &Info {
        &self.settings.info
    }

    /// Its pathing rules.
    pub fn rules(&self) -> &Rules {
        &self.settings.rules
    }

    /// Its light and weather.
    pub fn environment(&self) -> &Environment {
        &self.settings.environment
    }

    /// The cells that are played on.
    pub fn playable(&self) -> Rect {
        self.info().playable.unwrap_or(self.layout.cells())
    }

    /// Changes its name, tileset and so on.
    pub fn edit_info(&mut self, edit: impl FnOnce(&mut Info)) -> Result<(), MapError> {
        self.edit_settings(|settings| edit(&mut settings.info))
    }

    /// Changes its pathing rules.
    pub fn edit_rules(&mut self, edit: impl FnOnce(&mut Rules)) -> Result<(), MapError> {
        self.edit_settings(|settings| edit(&mut settings.rules))
    }

    /// Changes its light and weather.
    pub fn edit_environment(&mut self, edit: impl FnOnce(&mut Environment)) -> Result<(), MapError> {
        self.edit_settings(|settings| edit(&mut settings.environment))
    }

    pub(crate) fn edit_settings(&mut self, edit: impl FnOnce(&mut Settings)) -> Result<(), MapError> {
        let mut settings = Settings::clone(&self.settings);
        edit(&mut settings);
        settings.check(&self.layout)?;
        self.settings = Arc::new(settings);
        Ok(())
    }

    /// Every layer: the built-in ones, then the detail and custom layers that hold something.
    pub fn layers(&self) -> impl Iterator<Item = &LayerId> {
        self.grids().map(|grid| &grid.id)
    }

    /// A layer's value at one site, unless that is off the map.
    #[inline]
    pub fn get<S: Site, T: Value>(&self, layer: &Layer<S, T>, site: S) -> Option<T> {
        self.get_bits(layer.id(), site.xz()).map(T::from_bits)
    }

    /// [`Map::get`] for code that treats all layers alike; see [`Value::to_bits`].
    #[inline]
    pub fn get_bits(&self, layer: &LayerId, site: [i32; 2]) -> Option<u128> {
        match self.grid(layer) {
            Some(grid) => grid.get(site),
            None => self.sites_of(layer).contains(site).then(|| layer.default_bits(&self.layout)),
        }
    }

    /// Visits a layer's values in `area`, in no particular order. Faster than [`Map::get`] for each.
    pub fn read<S: Site, T: Value>(&self, layer: &Layer<S, T>, area: Rect, mut visit: impl FnMut(S, T)) {
        self.read_bits(layer.id(), area, |[x, z], bits| visit(S::new(x, z), T::from_bits(bits)));
    }

    /// [`Map::read`] for code that treats all layers alike; see [`Value::to_bits`].
    pub fn read_bits(&self, layer: &LayerId, area: Rect, mut visit: impl FnMut([i32; 2], u128)) {
        match self.grid(layer) {
            Some(grid) => grid.read(area, visit),
            None => {
                let default = layer.default_bits(&self.layout);
                self.sites_of(layer).intersection(area).sites().for_each(|site| visit(site, default));
            }
        }
    }

    /// A layer's values at scattered sites, best given row by row, each brought onto the map. It leaves no tile
    /// decoded, so a look at all of a large map does not cost its memory.
    #[doc(hidden)]
    pub fn sample<S: Site, T: Value>(
        &self,
        layer: &Layer<S, T>,
        sites: impl IntoIterator<Item = S>,
    ) -> Vec<T> {
        let sites = sites.into_iter().map(Site::xz);
        match self.grid(layer.id()) {
            Some(grid) => grid.sample(sites).map(T::from_bits).collect(),
            None => sites.map(|_| T::from_bits(layer.id().default_bits(&self.layout))).collect(),
        }
    }

    /// A quick check that `area` holds only a layer's default. It can say no for an area near other values.
    #[doc(hidden)]
    pub fn is_untouched(&self, layer: &LayerId, area: Rect) -> bool {
        self.grid(layer)
            .is_none_or(|grid| grid.tiles_over(area).sites().all(|at| grid.tiles.get(at).is_none()))
    }

    /// Changes one value. It copies a tile, so use [`Map::update`] for many.
    pub fn set<S: Site, T: Value>(&mut self, layer: &Layer<S, T>, site: S, value: T) -> Result<(), MapError> {
        if !self.sites_of(layer.id()).contains(site) {
            let [x, z] = site.xz();
            return Err(MapError::Invalid(format!(
                "column {x}, row {z} is outside the {} layer",
                layer.id()
            )));
        }
        self.update(layer, Rect::of(site), |_, _| value)
    }

    /// Replaces each of a layer's values in `area`, in no particular order.
    pub fn update<S: Site, T: Value>(
        &mut self,
        layer: &Layer<S, T>,
        area: Rect,
        mut change: impl FnMut(S, T) -> T,
    ) -> Result<(), MapError> {
        self.update_bits(layer.id(), area, |[x, z], bits| change(S::new(x, z), T::from_bits(bits)).to_bits())
    }

    /// [`Map::update`] for code that treats all layers alike; see [`Value::to_bits`].
    pub fn update_bits(
        &mut self,
        layer: &LayerId,
        area: Rect,
        change: impl FnMut([i32; 2], u128) -> u128,
    ) -> Result<(), MapError> {
        let mut grid = self.grid_to_edit(layer)?;
        grid.update(area, change)?;
        self.replace_grid(grid, [area]);
        Ok(())
    }

    /// Changes a layer on all cores. `change` is called once for each tile that any of `areas` reaches into,
    /// with the rectangle around their parts of it and its values row by row; see [`Value::to_bits`].
    #[doc(hidden)]
    pub fn update_tiles<E: From<MapError> + Send>(
        &mut self,
        layer: &LayerId,
        areas: impl IntoIterator<Item = Rect>,
        change: impl Fn(Rect, &mut [u128]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let mut grid = self.grid_to_edit(layer)?;
        let changed = grid.update_tiles(areas, change)?;
        self.replace_grid(grid, changed);
        Ok(())
    }

    /// Gives a layer a new value at every site, on all cores. It is the fastest way to bring in a whole layer.
    pub fn fill<S: Site, T: Value>(
        &mut self,
        layer: &Layer<S, T>,
        value: impl Fn(S) -> T + Sync,
    ) -> Result<(), MapError> {
        let mut grid = self.grid_to_edit(layer.id())?;
        grid.fill(|[x, z]| value(S::new(x, z)))?;
        let everywhere = grid.sites;
        self.replace_grid(grid, [everywhere]);
        Ok(())
    }

    fn sites_of(&self, layer: &LayerId) -> Rect {
        self.layout.sites(layer.lattice(&self.layout))
    }

    pub(crate) fn grids(&self) -> impl Iterator<Item = &Grid> {
        self.built_in.iter().chain(self.named.values())
    }

    #[inline]
    pub(crate) fn grid(&self, layer: &LayerId) -> Option<&Grid> {
        match layer.built_in_index() {
            Some(index) => Some(&self.built_in[index]),
            None => self.named.get(layer),
        }
    }

    /// A copy of a layer, or a new one if the map has room for it.
    pub(crate) fn grid_to_edit(&self, layer: &LayerId) -> Result<Grid, MapError> {
        if let Some(grid) = self.grid(layer) {
            return Ok(grid.clone());
        }
        layer.check(&self.layout)?;
        check_range(
            "the number of detail and custom layers",
            self.named.len() + 1,
            0..=MAX_NAMED_LAYERS,
            "",
        )?;
        if let LayerId::Custom(new) = layer
            && self
                .named
                .keys()
                .any(|other| matches!(other, LayerId::Custom(other) if other.name == new.name))
        {
            return Err(MapError::Invalid(format!(
                "the map has the {layer} layer with another grid, size or default"
            )));
        }
        Ok(Grid::new(layer.clone(), &self.layout))
    }

    /// Every write to a layer ends here, which keeps the surface's cache true.
    pub(crate) fn replace_grid(&mut self, grid: Grid, changed: impl IntoIterator<Item = Rect>) {
        if grid.id.shapes_ground() {
            for sites in changed {
                let cells = grid.lattice.cells_touching(sites.intersection(grid.sites));
                self.shapes.forget(roads::spread(self, cells));
            }
        }
        match grid.id.built_in_index() {
            Some(index) => Arc::make_mut(&mut self.built_in)[index] = grid,
            None if grid.is_empty() => drop(Arc::make_mut(&mut self.named).remove(&grid.id)),
            None => drop(Arc::make_mut(&mut self.named).insert(grid.id.clone(), grid)),
        }
    }

    /// Its trees, decor, roads, start locations, markers and regions.
    pub fn objects(&self) -> &Objects {
        &self.objects
    }

    /// Adds an object under a new id, hashed from `seed`, its prototype and its position.
    pub fn add_object(&mut self, seed: Seed, object: Object) -> Result<ObjectId, MapError> {
        let id = self.objects.free_id(seed, &object);
        self.set_object(id, object)?;
        Ok(id)
    }

    /// Replaces the object with this id, or adds one.
    pub fn set_object(&mut self, id: ObjectId, object: Object) -> Result<(), MapError> {
        self.insert_object(id, Arc::new(object))
    }

    pub(crate) fn insert_object(&mut self, id: ObjectId, object: Arc<Object>) -> Result<(), MapError> {
        self.forget_ground_under(id);
        self.objects.insert(id, object)?;
        self.forget_ground_under(id);
        Ok(())
    }

    /// Every change to an object passes here, which keeps the surface's cache true under roads.
    fn forget_ground_under(&mut self, id: ObjectId) {
        let under = self.objects.get(id).map(|object| roads::cells_under(object, &self.layout));
        under.into_iter().flatten().for_each(|cells| self.shapes.forget_with_paint(cells));
    }

    /// Removes an object, and says whether there was one.
    pub fn remove_object(&mut self, id: ObjectId) -> bool {
        self.forget_ground_under(id);
        self.objects.remove(id)
    }

    /// The bytes that a game keeps under this tag.
    pub fn custom_section(&self, tag: [u8; 4]) -> Option<&[u8]> {
        self.sections.get(&tag).map(|bytes| &**bytes)
    }

    /// Keeps a game's bytes under a tag that starts with `X`, or with `None` removes them.
    pub fn set_custom_section(&mut self, tag: [u8; 4], bytes: Option<&[u8]>) -> Result<(), MapError> {
        if tag[0] != b'X' {
            return Err(MapError::Invalid(format!("the tag \"{}\" must start with X", tag.escape_ascii())));
        }
        let Some(bytes) = bytes else {
            Arc::make_mut(&mut self.sections).remove(&tag);
            return Ok(());
        };
        let others: usize =
            self.sections.iter().filter(|(other, _)| **other != tag).map(|(_, kept)| kept.len()).sum();
        check_custom_bytes(others + bytes.len())?;
        Arc::make_mut(&mut self.sections).insert(tag, bytes.into());
        Ok(())
    }
}

pub(crate) fn check_custom_bytes(total: usize) -> Result<(), MapError> {
    check_range("the size of all custom sections", total, 0..=MAX_CUSTOM_BYTES, " bytes")
}

/// Compares what the maps hold. It skips what they share, and reads no values beyond the first difference.
impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        let is_same_in = |map: &Self, grid: &Grid| match map.grid(&grid.id) {
            Some(theirs) => grid.holds_same_as(theirs),
            None => grid.holds_same_as(&Grid::new(grid.id.clone(), &map.layout)),
        };
        self.layout == other.layout
            && self.settings == other.settings
            && self.foreign == other.foreign
            && self.sections == other.sections
            && self.objects.holds_same_as(&other.objects)
            && self.grids().all(|grid| is_same_in(other, grid))
            && other.grids().all(|grid| self.grid(&grid.id).is_some() || is_same_in(self, grid))
    }
}

impl Eq for Map {}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("name", &self.info().name)
            .field("layout", &self.layout)
            .field("objects", &self.objects.len())
            .finish_non_exhaustive()
    }
}
