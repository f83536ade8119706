//! The pathing map: a byte of flags for each pathing cell, derived from a map and never saved.

mod bridges;
pub(crate) mod footprints;
pub(crate) mod placed;
mod span;
mod standing;
mod terrain;
pub(crate) mod tile;
mod walls;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use highground_map::pack::FootprintShape;
use highground_map::{Angle, ContentPack, LayerId, Map, Patch, Point, Rect, Texel, TileCache};

use rayon::prelude::*;

use self::placed::PlacedFootprints;
use self::tile::{Recipe, SIDE, Tile, locate};
use crate::Flags;
use crate::components::Components;

/// Fewer than this are built sooner than another thread wakes.
const TILES_FOR_A_THREAD: usize = 3;

/// The pathing map of one version of a map.
///
/// Tiles are worked out when first asked for, so making one costs nearly nothing. Its answers change only in
/// [`Pathing::update`]. It is cheap to clone, and can be asked from many threads at once.
#[derive(Clone)]
pub struct Pathing {
    map: Map,
    /// The map without the objects that the game has removed.
    pub(crate) standing: Map,
    pub(crate) placed: PlacedFootprints,
    recipe: Arc<Recipe>,
    tiles: TileCache<Tile>,
    squares: Rect,
    components: Arc<OnceLock<Components>>,
}

impl Pathing {
    /// For this map, with the footprints and effects of this pack.
    pub fn new(map: &Map, pack: impl Into<Arc<ContentPack>>) -> Self {
        let squares = map.layout().cells().finer(map.layout().pathing_resolution.into());
        Self {
            map: map.clone(),
            standing: map.clone(),
            placed: PlacedFootprints::default(),
            recipe: Arc::new(Recipe::new(map, pack.into())),
            tiles: TileCache::new(squares.coarser(SIDE).max),
            squares,
            components: Arc::default(),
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

    /// Follows the map to a new version, rebuilding only what differs. Returns the areas, in pathing cells,
    /// outside which no flag has changed.
    pub fn update(&mut self, map: &Map) -> Vec<Rect> {
        let patch = Patch::between(&self.map, map);
        let setup = |map: &Map| {
            let info = map.info();
            (map.rules().clone(), info.tileset.clone(), info.playable, info.symmetry, info.symmetry_center)
        };
        if patch.replaces_map() || setup(&self.map) != setup(map) {
            *self = Self::new(map, self.recipe.pack.clone());
            return vec![self.squares];
        }
        self.map = map.clone();
        self.standing = map.clone();
        let stale: BTreeSet<[i32; 2]> = self
            .areas_affected(&patch)
            .chain(self.bridges_affected(&patch))
            .flat_map(|area| area.intersection(self.squares).coarser(SIDE).sites())
            .collect();
        // A tile that was in use is rebuilt now, so that the next query does not pay for the edit.
        let in_use: Vec<_> = stale.iter().copied().filter(|&tile| self.tiles.forget(tile)).collect();
        in_use.into_par_iter().with_min_len(TILES_FOR_A_THREAD).for_each(|tile| _ = self.tile(tile));
        if !stale.is_empty() {
            self.components = Arc::default();
        }
        stale.into_iter().map(|tile| Rect::of(tile).finer(SIDE).intersection(self.squares)).collect()
    }

    fn areas_affected<'a>(&'a self, patch: &'a Patch) -> impl Iterator<Item = Rect> + 'a {
        let (layout, recipe) = (self.map.layout(), &self.recipe);
        let layers = patch.changed_surface(&self.map).filter_map(|(layer, cells)| match layer {
            // A side wall depends on the cells on both sides of it.
            LayerId::Level | LayerId::Ramp | LayerId::Hole => Some(cells.grown(recipe.walls.reach + 1)),
            LayerId::Height | LayerId::Water | LayerId::Overrides => Some(cells),
            LayerId::Weights if recipe.layers_have_effects => Some(cells),
            _ => None,
        });
        let objects = patch.changed_objects().flat_map(|(_, before, after)| [before, after]).flatten();
        layers.map(|cells| cells.finer(layout.pathing_resolution.into())).chain(objects.filter_map(
            |object| {
                Some(footprints::around(layout, recipe.pack.footprint_of(object)?.shape, object.position))
            },
        ))
    }

    /// A whole deck moves with the ground at either end.
    fn bridges_affected<'a>(&'a self, patch: &'a Patch) -> impl Iterator<Item = Rect> + 'a {
        let (map, Recipe { decks, exact_twins, .. }) = (&self.map, &*self.recipe);
        let reshaped = patch.changed_surface(map).filter(|(layer, _)| layer.shapes_ground());
        let squares = reshaped.map(|(_, cells)| cells.finer(map.layout().pathing_resolution.into()));
        let objects = patch.changed_objects().flat_map(|(_, before, after)| [before, after]).flatten();
        squares
            .flat_map(move |squares| decks.spans_near(map, exact_twins, squares))
            .chain(objects.flat_map(move |object| decks.spans_of(map, exact_twins, object)))
            .map(|span| span.bounds)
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
        self.tile(tile).flags[index]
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

    /// Whether the smallest ground unit can walk from one point to the other. After the first call since an
    /// update, which joins the components of all tiles, this is a look-up.
    pub fn are_connected(&self, from: impl Into<Vec2>, to: impl Into<Vec2>) -> bool {
        let (from, to) = (Point::from(from.into()), Point::from(to.into()));
        let mut starts = self.touching(from).filter_map(|square| self.component(square));
        starts.any(|start| self.touching(to).any(|square| self.component(square) == Some(start)))
    }

    pub(crate) fn touching(&self, at: Point) -> impl Iterator<Item = Texel> + use<> {
        let layout = self.map.layout();
        layout.squares_touching(layout.pathing_resolution, at).intersection(self.squares).sites()
    }

    /// Walkable cells have the same number exactly when there is a way between them.
    pub(crate) fn component(&self, square: Texel) -> Option<u32> {
        let is_walkable = self.flags(square).has(Flags::WALKABLE);
        is_walkable.then(|| self.components.get_or_init(|| Components::join(self)).of(self, square))
    }

    pub(crate) fn tiles(&self) -> Rect {
        self.tiles.tiles()
    }

    #[inline]
    pub(crate) fn tile(&self, tile: [i32; 2]) -> &Tile {
        self.tiles.get_or_build(tile, || self.recipe.build(&self.map, tile))
    }
}
