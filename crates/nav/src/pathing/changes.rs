//! Keeping the pathing map true as its map changes.

use std::collections::BTreeSet;

use glam::DVec2;
use highground_map::{LayerId, Map, Object, ObjectKind, Patch, Point, Rect};
use rayon::prelude::*;

use super::tile::{Recipe, SIDE};
use super::{Version, footprints};
use crate::Pathing;

/// Fewer than this are built sooner than another thread wakes.
const TILES_FOR_A_THREAD: usize = 3;

impl Pathing {
    /// Follows the map to a new version, rebuilding only what differs. The game's footprints stay, and so do its
    /// removals. Returns the areas, in pathing cells, outside which no flag has changed.
    pub fn update(&mut self, map: &Map) -> Vec<Rect> {
        let patch = Patch::between(&self.map, map);
        let setup = |map: &Map| {
            let info = map.info();
            (map.rules().clone(), info.tileset.clone(), info.playable, info.symmetry, info.symmetry_center)
        };
        if patch.replaces_map() || setup(&self.map) != setup(map) {
            let old = std::mem::replace(self, Self::new(map, self.recipe.pack.clone()));
            old.placed.iter().for_each(|(id, &placed)| self.placed.insert(map.layout(), id, placed));
            (self.next_footprint, self.removed) = (old.next_footprint, old.removed);
            self.take_out_removed();
            return vec![self.squares];
        }
        self.map = map.clone();
        if patch.is_empty() {
            return Vec::new();
        }
        self.map_hash.take();
        self.take_out_removed();
        let objects = patch.changed_objects().flat_map(|(_, before, after)| [before, after]).flatten();
        let areas = self.areas_reshaped(&patch).chain(objects.flat_map(|object| self.areas_under(object)));
        self.rebuild(areas.collect())
    }

    /// Forgets all that is known of these pathing cells, and returns the tiles that hold them.
    pub(super) fn rebuild(&mut self, areas: Vec<Rect>) -> Vec<Rect> {
        let tiles = areas.into_iter().flat_map(|area| area.intersection(self.squares).coarser(SIDE).sites());
        let stale: BTreeSet<[i32; 2]> = tiles.collect();
        // A tile that was in use is rebuilt now, so that the next query does not pay for the edit.
        let in_use = stale.iter().copied().filter(|&tile| self.tiles.forget(tile)).collect();
        self.build_tiles(in_use);
        let areas: Vec<_> =
            stale.into_iter().map(|tile| Rect::of(tile).finer(SIDE).intersection(self.squares)).collect();
        self.version = Version::default();
        self.passages.follow(self, &areas);
        areas
    }

    /// Builds the tiles of these pathing cells now, on all cores.
    pub(crate) fn build_tiles_under(&self, area: Rect) {
        let tiles = area.intersection(self.squares).coarser(SIDE).sites();
        self.build_tiles(tiles.filter(|&tile| self.tiles.get(tile).is_none()).collect());
    }

    fn build_tiles(&self, tiles: Vec<[i32; 2]>) {
        tiles.into_par_iter().with_min_len(TILES_FOR_A_THREAD).for_each(|tile| _ = self.tile(tile));
    }

    fn areas_reshaped<'a>(&'a self, patch: &'a Patch) -> impl Iterator<Item = Rect> + 'a {
        let (map, Recipe { decks, exact_twins, walls, reads_layers, .. }) = (&self.map, &*self.recipe);
        let resolution = map.layout().pathing_resolution.into();
        patch.changed_surface(map).flat_map(move |(layer, cells)| {
            let reach = match layer {
                // A side wall depends on the cells on both sides of it.
                LayerId::Level | LayerId::Ramp | LayerId::Hole => Some(walls.reach + 1),
                // Under water, these decide whether a wall stops ships.
                LayerId::Water => Some(walls.reach),
                LayerId::Height if !map.is_untouched(&LayerId::Water, cells.grown(1)) => Some(walls.reach),
                LayerId::Height | LayerId::Overrides => Some(0),
                LayerId::Weights => reads_layers.then_some(0),
                _ => None,
            };
            // A whole deck moves with the ground at either end.
            let spans =
                layer.shapes_ground().then(|| decks.spans_near(map, exact_twins, cells.finer(resolution)));
            let under_decks = spans.into_iter().flatten().map(|span| span.bounds);
            reach.map(|reach| cells.grown(reach).finer(resolution)).into_iter().chain(under_decks)
        })
    }

    /// The pathing cells that an object's footprint, deck or travel cost can apply to.
    pub(super) fn areas_under(&self, object: &Object) -> impl Iterator<Item = Rect> {
        let (layout, Recipe { pack, decks, exact_twins, tariff, .. }) = (self.map.layout(), &*self.recipe);
        let footprint =
            pack.footprint_of(object).map(|it| footprints::around(layout, it.shape, object.position));
        let decks = decks.spans_of(&self.map, exact_twins, object).into_iter().map(|span| span.bounds);
        let road = match &object.kind {
            ObjectKind::Road(road) if tariff.prices_roads() => Some(road),
            _ => None,
        };
        let along_road = road.into_iter().flat_map(move |road| {
            let reach = road.width + layout.cell_size;
            let within = [DVec2::ZERO - reach.to_f64(), layout.extent().to_dvec2() + reach.to_f64()];
            let points = road.course(object.position, reach.to_f64() / 2.0, within);
            points.map(move |point| {
                layout.cells_around(Point::from(point.at), reach).finer(layout.pathing_resolution.into())
            })
        });
        footprint.into_iter().chain(decks).chain(along_road)
    }
}
