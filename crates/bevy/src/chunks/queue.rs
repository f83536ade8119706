//! Which pieces of a terrain have to be built, because the map has changed or a camera has moved.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use highground::map::{LayerId, Map, Object, ObjectKind, Patch, Rect};
use highground::mesh::{Chunk, ChunkSize};
use highground::nav::Pathing;

use super::build::{GRASS_PATCH, Piece, Work};
use super::tiers::{Tier, Viewer};
use crate::bake::SHADE_REACH;
use crate::quality::Allowance;

pub(super) struct Queue {
    pub(super) size: ChunkSize,
    waiting: BTreeMap<Piece, Work>,
    /// What each chunk has, or is waiting for.
    tiers: BTreeMap<Chunk, Tier>,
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

    pub(super) fn add(&mut self, map: &Map, cells: Rect, work: Work) {
        for chunk in self.size.over(map.layout(), cells) {
            *self.waiting.entry(Piece::Land(chunk)).or_default() |= work;
        }
    }

    /// For an object that has come or gone, and its shadow.
    pub(super) fn add_object(&mut self, map: &Map, object: &Object) {
        let cells = map.layout().squares_touching(1, object.position).grown(SHADE_REACH);
        self.add(map, cells, Work { shade: true, ..default() });
        let chunk = self.size.holding(map.layout(), object.position);
        self.waiting.entry(Piece::Land(chunk)).or_default().parts.objects = true;
    }

    pub(super) fn follow_map(&mut self, before: &Map, pathing: &Pathing) {
        let (map, layout) = (pathing.map(), pathing.map().layout());
        let (patch, nothing) = (Patch::between(before, map), Work::default());
        for (chunk, parts) in self.size.stale(&patch, map) {
            if parts.ground || parts.water || parts.paint || parts.objects {
                *self.waiting.entry(Piece::Land(chunk)).or_default() |= Work { parts, ..nothing };
            }
        }
        for (patch, _) in GRASS_PATCH
            .stale(&patch, map)
            .into_iter()
            .filter(|(at, stale)| stale.details && self.grass.contains(at))
        {
            self.waiting.insert(Piece::Grass(patch), Work::ALL);
        }

        let (shaded, mut bridged) = (Work { shade: true, ..nothing }, nothing);
        bridged.parts.objects = true;
        let deck_cells = (pathing.deck_reach().to_f32() / layout.cell_size.to_f32()).ceil() as i32;
        for (layer, cells) in patch.changed_surface(map) {
            if layer.shapes_ground() {
                self.add(map, cells.grown(SHADE_REACH), shaded);
                self.add(map, cells.grown(deck_cells), bridged);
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

    pub(super) fn follow_viewers(&mut self, map: &Map, viewers: Vec<Viewer>, allowance: &Allowance) {
        if self.viewers.as_ref() == Some(&viewers) {
            return;
        }
        let (layout, mut grass) = (map.layout(), BTreeSet::new());
        for chunk in self.size.over(layout, layout.cells()) {
            let present = self.tiers.get(&chunk).copied();
            let tiers =
                viewers.iter().map(|viewer| viewer.tier(viewer.distance(map, chunk), allowance, present));
            let tier = tiers.min().unwrap_or(Tier::Far);
            if self.tiers.insert(chunk, tier) != Some(tier) {
                let mut work = Work::ALL;
                if let Some(present) = present {
                    let is_resampled = present.texels() != tier.texels();
                    work.parts.ground = present.fineness() != tier.fineness();
                    (work.parts.water, work.overlay, work.parts.paint, work.shade) =
                        (false, false, is_resampled, is_resampled);
                }
                *self.waiting.entry(Piece::Land(chunk)).or_default() |= work;
            }
            // A little beyond where tufts start to grow, so that they are there in time.
            let is_in_reach = |chunk: &Chunk| distance(&viewers, map, *chunk) < allowance.grass_reach + 8.0;
            if is_in_reach(&chunk) {
                grass.extend(GRASS_PATCH.over(layout, chunk.cells(layout)).filter(is_in_reach));
            }
        }
        self.waiting.retain(|piece, _| !matches!(piece, Piece::Grass(patch) if !grass.contains(patch)));
        self.waiting.extend(grass.difference(&self.grass).map(|&patch| (Piece::Grass(patch), Work::ALL)));
        (self.grass, self.viewers) = (grass, Some(viewers));
    }

    /// Takes those that are nearest to a camera.
    pub(super) fn take(&mut self, map: &Map, most: usize) -> Vec<(Piece, Work, Tier)> {
        let mut pieces: Vec<_> = self.waiting.keys().copied().collect();
        if pieces.len() > most {
            let viewers = self.viewers.as_deref().unwrap_or_default();
            pieces.sort_by_cached_key(|&(Piece::Land(chunk) | Piece::Grass(chunk))| {
                distance(viewers, map, chunk) as u32
            });
        }
        let taken = pieces.iter().take(most).filter_map(|piece| self.waiting.remove_entry(piece));
        let tier = |(Piece::Land(chunk) | Piece::Grass(chunk))| {
            self.tiers.get(&chunk).copied().unwrap_or(Tier::Near)
        };
        taken.map(|(piece, work)| (piece, work, tier(piece))).collect()
    }
}

fn distance(viewers: &[Viewer], map: &Map, chunk: Chunk) -> f32 {
    viewers.iter().map(|viewer| viewer.distance(map, chunk)).fold(f32::MAX, f32::min)
}
