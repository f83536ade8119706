//! The pathing map: a byte of flags for each pathing cell, derived from a map and never saved.

mod bridges;
mod changes;
pub(crate) mod costs;
pub(crate) mod footprints;
mod game;
mod heights;
mod lockstep;
pub(crate) mod placed;
mod span;
mod stored;
mod terrain;
pub(crate) mod tile;
mod walls;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use highground_map::pack::FootprintShape;
use highground_map::{Angle, ContentPack, Map, ObjectId, Point, Rect, Seed, Texel, TileCache, Twin};

use self::placed::PlacedFootprints;
use self::tile::{Recipe, SIDE, Tile, locate};
use crate::passage::Passages;
use crate::{Flags, Movement};

/// The pathing map of one version of a map.
///
/// Tiles are worked out when first asked for, so making one costs nearly nothing. Its answers change only in calls
/// that take `&mut self`. It is cheap to clone, and can be asked from many threads at once.
///
/// ```
/// use highground_map::{Cell, ContentPack, Layout, Map, layers};
/// use highground_nav::Pathing;
///
/// let mut map = Map::new(Layout::new(32, 32))?;
/// let mut pathing = Pathing::new(&map, ContentPack::builtin());
/// map.set(&layers::HOLE, Cell { x: 5, z: 5 }, true)?;
/// assert!(pathing.is_walkable([11.0, 11.0]));
///
/// pathing.update(&map);
/// assert!(!pathing.is_walkable([11.0, 11.0]));
/// # Ok::<(), highground_map::MapError>(())
/// ```
#[derive(Clone)]
pub struct Pathing {
    map: Map,
    /// The map without the objects that the game has removed.
    pub(crate) standing: Map,
    removed: Arc<BTreeSet<ObjectId>>,
    pub(crate) placed: PlacedFootprints,
    next_footprint: u64,
    recipe: Arc<Recipe>,
    tiles: TileCache<Tile>,
    squares: Rect,
    pub(crate) passages: Passages,
    /// Of the map and the pack.
    map_hash: OnceLock<Seed>,
    pub(crate) version: Version,
}

/// Two pathing maps that share one have the same flags. It is an allocation, so none is made twice while it is held.
#[derive(Clone, Default)]
pub(crate) struct Version(Arc<()>);

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Pathing {
    /// For this map, with the footprints and effects of this pack.
    pub fn new(map: &Map, pack: impl Into<Arc<ContentPack>>) -> Self {
        let squares = map.layout().cells().finer(map.layout().pathing_resolution.into());
        Self {
            map: map.clone(),
            standing: map.clone(),
            removed: Arc::default(),
            placed: PlacedFootprints::default(),
            next_footprint: 0,
            recipe: Arc::new(Recipe::new(map, pack.into())),
            tiles: TileCache::new(squares.coarser(SIDE).max),
            squares,
            passages: Passages::default(),
            map_hash: OnceLock::new(),
            version: Version::default(),
        }
    }

    /// The map that it stands for.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The pack that it was made with.
    pub fn pack(&self) -> &Arc<ContentPack> {
        &self.recipe.pack
    }

    /// All pathing cells.
    pub fn squares(&self) -> Rect {
        self.squares
    }

    /// The flags of a pathing cell; off the map there are none.
    #[inline]
    pub fn flags(&self, square: Texel) -> Flags {
        if !self.squares.contains(square) {
            return Flags::default();
        }
        let (tile, index) = locate(square);
        self.tile(tile).flags[index].without(Flags::SAILABLE)
    }

    /// The flags at a point. On a boundary, those that any of the cells that it touches has.
    pub fn flags_at(&self, at: impl Into<Vec2>) -> Flags {
        self.touching(at.into().into()).fold(Flags::default(), |flags, square| flags | self.flags(square))
    }

    /// Whether a ground unit can stand at a point.
    pub fn is_walkable(&self, at: impl Into<Vec2>) -> bool {
        self.flags_at(at).has(Flags::WALKABLE)
    }

    /// Whether a point can be built on.
    pub fn is_buildable(&self, at: impl Into<Vec2>) -> bool {
        self.flags_at(at).has(Flags::BUILDABLE)
    }

    /// Whether all that a footprint would cover, at a point and a yaw in degrees, is buildable.
    pub fn fits(&self, shape: FootprintShape, at: impl Into<Vec2>, yaw: f32) -> bool {
        let (at, layout) = (Point::from(at.into()), self.map.layout());
        // One ring beyond the map is enough to catch a footprint that hangs over its edge.
        let mut covered =
            footprints::covered(layout, shape, at, Angle::from(f64::from(yaw)), self.squares.grown(1));
        layout.contains(at) && covered.all(|square| self.flags(square).has(Flags::BUILDABLE))
    }

    /// The pathing cells of the map that a point touches.
    #[inline]
    pub(crate) fn touched(&self, at: Point) -> Rect {
        let layout = self.map.layout();
        layout.squares_touching(layout.pathing_resolution, at).intersection(self.squares)
    }

    fn touching(&self, at: Point) -> impl Iterator<Item = Texel> + use<> {
        self.touched(at).sites()
    }

    /// The copies of the map's symmetry that the grid can follow.
    pub(crate) fn exact_twins(&self) -> &[Twin] {
        &self.recipe.exact_twins
    }

    /// In metres.
    #[inline]
    pub(crate) fn square_side(&self) -> f64 {
        self.map.layout().cell_size.to_f64() / f64::from(self.map.layout().pathing_resolution)
    }

    pub(crate) fn has_costs_for(&self, movement: Movement) -> bool {
        movement.walks() && self.recipe.tariff.prices_anything()
    }

    /// The pathing cells that a search within these has to know. With travel costs it is all of them: the cheapest
    /// ground anywhere steers it.
    pub(crate) fn search_area(&self, movement: Movement, area: Rect) -> Rect {
        if self.has_costs_for(movement) { self.squares } else { area }
    }

    #[inline]
    pub(crate) fn tile(&self, at: [i32; 2]) -> &Tile {
        self.tiles
            .get_or_build(at, || self.recipe.build(&self.standing, at).stamped(&self.map, &self.placed, at))
    }
}
