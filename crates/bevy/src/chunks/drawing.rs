//! One terrain as it is drawn, and the work that brings it up to date.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};
use highground::map::ObjectId;
use highground::mesh::Chunk;
use highground::nav::Pathing;
use highground_content::Library;
use rayon::prelude::*;

use super::Tract;
use super::build::{Builder, Built, Work};
use super::drawn::{DrawnTract, Stage, despawn};
use super::queue::Queue;
use super::tiers::Viewer;
use crate::look::{Loading, Look, Stores};
use crate::materials::Form;
use crate::terrain::IsHidden;
use crate::tracking::ObjectEntities;
use crate::{Overlay, Quality, Terrain, TerrainProgress};

/// Pieces are built and shown in batches, so that no frame has a crack between a new chunk and an old one. A batch
/// grows or shrinks within these sizes, so that showing it takes no more of a frame than the budget.
const BATCH: [usize; 2] = [16, 128];
const FRAME_BUDGET: Duration = Duration::from_millis(2);
/// Shadows are baked again when the sun has moved by this many radians.
const SUN_SLACK: f32 = 0.004;

#[derive(Component)]
pub(crate) struct Drawing {
    /// The version that `queue` and `building` will bring the chunks to.
    target: Pathing,
    removed: Arc<BTreeSet<ObjectId>>,
    footprints_version: Arc<()>,
    hidden: Option<Arc<IsHidden>>,
    overlay: Overlay,
    quality: Quality,
    /// In map space.
    to_sun: Vec3,
    /// The old look stays until the new one has loaded.
    loading: Option<Loading>,
    pub(super) look: Option<Look>,
    queue: Queue,
    building: Option<(Task<Vec<Built>>, usize)>,
    batch: usize,
    /// Those that the cameras need, and those that stay until what takes their place is built.
    tracts: BTreeMap<Tract, DrawnTract>,
    grass: BTreeMap<Chunk, Vec<Entity>>,
}

impl Drawing {
    pub(super) fn new(terrain: &Terrain, overlay: Overlay, quality: Quality) -> Self {
        let target = terrain.pathing().clone();
        Self {
            loading: Some(load(&target, quality)),
            target,
            removed: terrain.removed.clone(),
            footprints_version: terrain.footprints_version.clone(),
            hidden: terrain.hidden.clone(),
            overlay,
            quality,
            to_sun: Vec3::Y,
            look: None,
            queue: Queue::new(terrain.chunk_size),
            building: None,
            batch: 2 * BATCH[0],
            tracts: default(),
            grass: default(),
        }
    }

    pub(super) fn clear(&mut self, commands: &mut Commands) {
        std::mem::take(&mut self.tracts).into_values().for_each(|tract| tract.despawn(commands));
        despawn(commands, std::mem::take(&mut self.grass).into_values().flatten());
        self.building = None;
    }

    pub(super) fn follow(
        &mut self,
        commands: &mut Commands,
        terrain: &Terrain,
        overlay: Overlay,
        quality: Quality,
    ) {
        let (old, map) = (self.target.map().clone(), terrain.map());
        let has_same_pack = Arc::ptr_eq(self.target.pack(), terrain.pathing().pack());
        if !has_same_pack || old.info().tileset != map.info().tileset || quality != self.quality {
            self.loading = Some(load(terrain.pathing(), quality));
        }
        if old.layout() != map.layout() || terrain.chunk_size != self.queue.size {
            self.clear(commands);
            self.queue = Queue::new(terrain.chunk_size);
        } else {
            self.queue.follow_map(&old, terrain.pathing());
            let has_new_removals = !Arc::ptr_eq(&self.removed, &terrain.removed);
            if has_new_removals {
                let ids = self.removed.symmetric_difference(&terrain.removed);
                ids.filter_map(|&id| map.objects().get(id))
                    .for_each(|object| self.queue.add_object(map, object));
            }
            let address =
                |hidden: &Option<Arc<IsHidden>>| hidden.as_ref().map(|test| Arc::as_ptr(test).addr());
            if address(&self.hidden) != address(&terrain.hidden) {
                self.queue.add(map, map.layout().cells(), Work::ALL.showing_objects());
            }
            let has_game_changed =
                has_new_removals || !Arc::ptr_eq(&self.footprints_version, &terrain.footprints_version);
            let repainted = match overlay {
                _ if overlay != self.overlay => vec![self.target.squares()],
                Overlay::None => Vec::new(),
                Overlay::Pathing if has_game_changed => vec![self.target.squares()],
                Overlay::Pathing => self.target.update(map),
            };
            for squares in repainted {
                let cells = squares.coarser(map.layout().pathing_resolution.into());
                self.queue.add(map, cells, Work { overlay: true, ..default() });
            }
        }
        (self.hidden, self.footprints_version) = (terrain.hidden.clone(), terrain.footprints_version.clone());
        (self.target, self.removed) = (terrain.pathing().clone(), terrain.removed.clone());
        (self.overlay, self.quality) = (overlay, quality);
    }

    pub(super) fn follow_sun(&mut self, to_sun: Vec3) {
        if to_sun.distance(self.to_sun) > SUN_SLACK {
            let map = self.target.map();
            self.queue.add(map, map.layout().cells(), Work { shade: true, ..default() });
            self.to_sun = to_sun;
        }
    }

    /// Once it has loaded.
    pub(crate) fn library(&self) -> Option<&Library> {
        self.look.as_ref().map(|look| &look.workshop.library)
    }

    /// Those that are shown, in order.
    pub(crate) fn tracts(&self) -> impl Iterator<Item = &Tract> {
        self.tracts.keys()
    }

    pub(super) fn is_for(&self, overlay: Overlay, quality: Quality) -> bool {
        (self.overlay, self.quality) == (overlay, quality)
    }

    pub(super) fn finish_loading(&mut self, stores: &mut Stores, has_simple_lighting: bool) {
        if let Some(loading) = self.loading.take_if(|loading| loading.is_finished()) {
            let style = self.target.pack().tileset_of(self.target.map()).style;
            let form = Form {
                quality: self.quality,
                style,
                has_simple_lighting,
                is_textured: false,
                is_grass: false,
                has_bare_crowns: false,
                has_overlay: false,
            };
            self.look = Some(Look::new(loading.finish(), form, stores));
            (self.queue, self.building) = (Queue::new(self.queue.size), None);
        }
    }

    /// Shows the batch if all of it is built, and counts it.
    pub(super) fn finish_batch(
        &mut self,
        commands: &mut Commands,
        stores: &mut Stores,
        (terrain, owners): (Entity, &ObjectEntities),
        progress: &mut TerrainProgress,
    ) {
        let (Some(look), Some((task, _))) =
            (&mut self.look, self.building.take_if(|(task, _)| task.is_finished()))
        else {
            return;
        };
        let (started, batch) = (Instant::now(), block_on(task));
        let (has_new_tiles, was_full) = (look.refresh_atlas(stores), batch.len() == self.batch);
        let mut stage = Stage { commands, stores, look, terrain, owners };
        for built in batch {
            match built {
                Built::Land(land) => {
                    progress.built += 1;
                    progress.ground_meshes += u64::from(land.ground.is_some());
                    self.tracts
                        .entry(land.tract)
                        .or_insert_with(|| DrawnTract::new(stage.stores))
                        .show(&mut stage, *land);
                }
                Built::Grass(patch, batches) => {
                    let old = self.grass.insert(patch, stage.spawn_batches(batches, true));
                    despawn(stage.commands, old.into_iter().flatten());
                }
            }
        }
        if has_new_tiles {
            self.tracts.values().for_each(|tract| tract.show_atlas(&mut stage));
        }
        if was_full {
            let fitting = self.batch as f32 * FRAME_BUDGET.div_duration_f32(started.elapsed());
            self.batch = (fitting as usize).min(2 * self.batch).clamp(BATCH[0], BATCH[1]);
        }
        self.retire(commands);
    }

    /// Takes away what no camera needs, unless that would leave a gap where something is still to come.
    fn retire(&mut self, commands: &mut Commands) {
        let (layout, needed) = (self.target.map().layout(), &self.queue.tiers);
        let to_come = needed.keys().filter(|tract| !self.tracts.contains_key(*tract));
        let to_come: Vec<_> = to_come.map(|tract| tract.cells(layout)).collect();
        let is_spare = |tract: &Tract| {
            let own = tract.cells(layout);
            !needed.contains_key(tract) && to_come.iter().all(|cells| cells.intersection(own).is_empty())
        };
        self.tracts.extract_if(.., |tract, _| is_spare(tract)).for_each(|(_, drawn)| drawn.despawn(commands));
        let out_of_reach = self.grass.extract_if(.., |patch, _| !self.queue.grass.contains(patch));
        despawn(commands, out_of_reach.flat_map(|(_, entities)| entities));
    }

    pub(super) fn start_batch(&mut self, commands: &mut Commands, viewers: Vec<Viewer>) {
        let is_idle = self.building.is_none() && self.loading.is_none();
        let Some(workshop) = self.look.as_ref().filter(|_| is_idle).map(|look| look.workshop.clone()) else {
            return;
        };
        if self.queue.follow_viewers(self.target.map(), viewers, &self.quality.allowance()) {
            self.retire(commands);
        }
        let pieces = self.queue.take(self.target.map().layout(), self.batch);
        if pieces.is_empty() {
            return;
        }
        let (pathing, size, count) = (self.target.clone(), self.queue.size, pieces.len());
        let (shows_pathing, to_sun) = (self.overlay == Overlay::Pathing, self.to_sun);
        let hidden = self.hidden.clone();
        // Bevy's pool for background work has one thread in four, so the batch is shared out on Rayon's.
        let task = AsyncComputeTaskPool::get().spawn(async move {
            let hidden = hidden.as_deref();
            let builder =
                Builder { pathing: &pathing, workshop: &workshop, size, shows_pathing, to_sun, hidden };
            pieces.into_par_iter().map(|(piece, work, tier)| builder.build(piece, work, tier)).collect()
        });
        self.building = Some((task, count));
    }

    pub(super) fn report(&self, progress: &mut TerrainProgress) {
        progress.textures = self.loading.as_ref().map(Loading::progress);
        let waiting = self.queue.len() + self.building.as_ref().map_or(0, |(_, count)| *count);
        progress.waiting = Some(waiting).filter(|_| self.loading.is_none());
    }
}

fn load(pathing: &Pathing, quality: Quality) -> Loading {
    Loading::start(pathing.pack().clone(), pathing.pack().tileset_of(pathing.map()).clone(), quality)
}
