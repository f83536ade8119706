//! Which pieces of a terrain have to be built, because the map has changed or a camera has moved.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use highground::map::{LayerId, Layout, Map, Object, ObjectKind, Patch, Rect};
use highground::mesh::{Chunk, ChunkSize};
use highground::nav::Pathing;

use super::build::{GRASS_PATCH, Piece, Work};
use super::survey::{Tiers, survey};
use super::tiers::{Tier, Viewer};
use super::tract::Tract;
use crate::bake::SHADE_REACH;
use crate::quality::Allowance;

pub(super) struct Queue {
    pub(super) size: ChunkSize,
    waiting: BTreeMap<Piece, Work>,
    /// The tracts that the cameras need, with what each has or is waiting for.
    pub(super) tiers: Tiers,
    /// The patches within reach of a camera.
    pub(super) grass: BTreeSet<Chunk>,
    /// Those that `tiers` and `grass` are for.
    viewers: Option<Vec<Viewer>>,
}

impl Queue {
    /// Everything waits, once cameras have been looked at.
    pub(super) fn new(size: ChunkSize) -> Self {
        Self { size, waiting: default(), tiers: default(), grass: default(), viewers: None }
    }

    pub(super) fn len(&self) -> usize {
        self.waiting.len()
    }

    /// What no camera needs is left out, since all of it is built when one does.
    pub(super) fn add(&mut self, map: &Map, cells: Rect, work: Work) {
        for tract in Tract::among(&self.tiers, map.layout(), cells) {
            *self.waiting.entry(Piece::Land(tract)).or_default() |= work;
        }
    }

    /// For an object that has come or gone, and its shadow.
    pub(super) fn add_object(&mut self, map: &Map, object: &Object) {
        let cells = map.layout().squares_touching(1, object.position).grown(SHADE_REACH);
        self.add(map, cells, Work { shade: true, ..default() });
        self.add(map, self.size.holding(map.layout(), object.position).cells(map.layout()), Work::objects());
    }

    pub(super) fn follow_map(&mut self, before: &Map, pathing: &Pathing) {
        let (map, layout) = (pathing.map(), pathing.map().layout());
        let (patch, nothing) = (Patch::between(before, map), Work::default());
        for (chunk, parts) in self.size.stale(&patch, map) {
            if parts.ground || parts.water || parts.paint || parts.objects {
                self.add(map, chunk.cells(layout), Work { parts, ..nothing });
            }
        }
        for (patch, _) in GRASS_PATCH
            .stale(&patch, map)
            .into_iter()
            .filter(|(at, stale)| stale.details && self.grass.contains(at))
        {
            self.waiting.insert(Piece::Grass(patch), Work::ALL);
        }

        let shaded = Work { shade: true, ..nothing };
        let deck_cells = (pathing.deck_reach().to_f32() / layout.cell_size.to_f32()).ceil() as i32;
        for (layer, cells) in patch.changed_surface(map) {
            if layer.shapes_ground() {
                // Ground that has risen or sunk may have come into view.
                self.viewers = None;
                self.add(map, cells.grown(SHADE_REACH), shaded);
                self.add(map, cells.grown(deck_cells), Work::objects());
            } else if *layer == LayerId::Water {
                self.add(map, cells.grown(2), shaded);
            }
        }
        let mut has_road_changed = false;
        for object in patch.changed_objects().flat_map(|(_, before, after)| [before, after]).flatten() {
            has_road_changed |= matches!(object.kind, ObjectKind::Road(_));
            self.add_object(map, object);
        }
        if has_road_changed {
            self.waiting.values_mut().for_each(|work| work.shade |= work.parts.paint);
        }
    }

    /// Says whether it has looked the terrain over again.
    pub(super) fn follow_viewers(&mut self, map: &Map, viewers: Vec<Viewer>, allowance: &Allowance) -> bool {
        if self.viewers.as_ref() == Some(&viewers) {
            return false;
        }
        let (layout, mut grass) = (map.layout(), BTreeSet::new());
        let tiers = survey(map, self.size, &viewers, allowance, &self.tiers);
        // A little beyond where tufts start to grow, so that they are there in time.
        let is_in_reach = |cells: Rect| distance(&viewers, layout, cells) < allowance.grass_reach + 8.0;
        for (&tract, &tier) in &tiers {
            let present = self.tiers.get(&tract).copied();
            if present != Some(tier) {
                let work = present.map_or(Work::ALL, |present| Work::between(present, tier));
                *self.waiting.entry(Piece::Land(tract)).or_default() |= work;
            }
            if tract.step() == 1 && is_in_reach(tract.cells(layout)) {
                let patches = GRASS_PATCH.over(layout, tract.cells(layout));
                grass.extend(patches.filter(|patch| is_in_reach(patch.cells(layout))));
            }
        }
        self.waiting.retain(|piece, _| match piece {
            Piece::Land(tract) => tiers.contains_key(tract),
            Piece::Grass(patch) => grass.contains(patch),
        });
        self.waiting.extend(grass.difference(&self.grass).map(|&patch| (Piece::Grass(patch), Work::ALL)));
        (self.tiers, self.grass, self.viewers) = (tiers, grass, Some(viewers));
        true
    }

    /// Takes those that are nearest to a camera.
    pub(super) fn take(&mut self, layout: &Layout, most: usize) -> Vec<(Piece, Work, Tier)> {
        let mut pieces: Vec<_> = self.waiting.keys().copied().collect();
        if pieces.len() > most {
            let viewers = self.viewers.as_deref().unwrap_or_default();
            pieces.sort_by_cached_key(|piece| distance(viewers, layout, piece.cells(layout)) as u32);
        }
        let taken = pieces.iter().take(most).filter_map(|piece| self.waiting.remove_entry(piece));
        let tier = |piece: Piece| match piece {
            Piece::Land(tract) => self.tiers.get(&tract).copied().unwrap_or(Tier::Near),
            Piece::Grass(_) => Tier::Near,
        };
        taken.map(|(piece, work)| (piece, work, tier(piece))).collect()
    }
}

fn distance(viewers: &[Viewer], layout: &Layout, cells: Rect) -> f32 {
    viewers.iter().map(|viewer| viewer.distance(layout, cells)).fold(f32::MAX, f32::min)
}
