//! Keeping what is drawn in step with each terrain's map, by rebuilding only the chunks that differ.

mod build;
mod details;
mod drawn;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};
pub(crate) use build::to_bevy_mesh;
use highground::map::Lattice;
use highground::mesh::{Chunk, Stale, stale_chunks};
use highground::nav::Pathing;

use self::build::{Built, Work, build};
use self::drawn::DrawnChunk;
use crate::materials::{Library, TilesetLook};
use crate::{Overlay, RtsCamera, Terrain, TerrainProgress};

/// Chunks are built and shown in batches, so that no frame has a crack between a new chunk and an old one,
/// and so that a large map does not arrive all in one frame.
const BATCH: usize = 64;

#[derive(Component)]
pub(crate) struct Drawing {
    /// The version that `waiting` and `building` will bring the chunks to.
    target: Pathing,
    overlay: Overlay,
    look: TilesetLook,
    chunks: BTreeMap<Chunk, DrawnChunk>,
    waiting: BTreeMap<Chunk, Work>,
    building: Vec<Task<Built>>,
}

impl Drawing {
    fn new(terrain: &Terrain, overlay: Overlay, library: &mut Library) -> Self {
        let (target, layout) = (terrain.pathing().clone(), terrain.map().layout());
        let everything = Work { parts: Stale::ALL, overlay: true };
        let waiting = Chunk::over(layout, layout.cells()).map(|chunk| (chunk, everything)).collect();
        let look = library.look(target.pack().tileset_of(target.map()));
        Self { target, overlay, look, chunks: BTreeMap::new(), waiting, building: Vec::new() }
    }

    fn can_follow(&self, terrain: &Terrain) -> bool {
        let (old, new) = (self.target.map(), terrain.map());
        old.layout() == new.layout()
            && old.info().tileset == new.info().tileset
            && Arc::ptr_eq(self.target.pack(), terrain.pathing().pack())
    }

    fn follow(&mut self, terrain: &Terrain, overlay: Overlay) {
        let (map, layout) = (terrain.map(), terrain.map().layout());
        for (chunk, parts) in stale_chunks(self.target.map(), map) {
            self.waiting.entry(chunk).or_default().parts |= parts;
        }
        let repainted = match overlay {
            _ if overlay != self.overlay => vec![self.target.squares()],
            Overlay::None => Vec::new(),
            Overlay::Pathing => self.target.update(map),
        };
        for cells in repainted.into_iter().map(|squares| squares.coarser(layout.pathing_resolution.into())) {
            Chunk::over(layout, cells)
                .for_each(|chunk| self.waiting.entry(chunk).or_default().overlay = true);
        }
        (self.target, self.overlay) = (terrain.pathing().clone(), overlay);
    }

    /// Starts on the waiting chunks that are nearest to a point of the map.
    fn start_batch(&mut self, focus: Vec2) {
        let layout = self.target.map().layout();
        let mut chunks: Vec<_> = self.waiting.keys().copied().collect();
        if chunks.len() > BATCH {
            let corner =
                |chunk: &Chunk| layout.position(Lattice::Vertices, chunk.cells(layout).min).as_vec2();
            chunks.select_nth_unstable_by_key(BATCH, |chunk| corner(chunk).distance(focus) as u32);
        }
        for (chunk, work) in chunks.iter().take(BATCH).filter_map(|chunk| self.waiting.remove_entry(chunk)) {
            let (pathing, shows_pathing) = (self.target.clone(), self.overlay == Overlay::Pathing);
            self.building.push(
                AsyncComputeTaskPool::get().spawn(async move { build(&pathing, chunk, work, shows_pathing) }),
            );
        }
    }

    /// Shows the batch if all of it is built, and returns its size.
    fn finish_batch(&mut self, commands: &mut Commands, library: &mut Library, terrain: Entity) -> usize {
        if !self.building.iter().all(Task::is_finished) {
            return 0;
        }
        let (count, look) = (self.building.len(), &self.look);
        let water = if self.overlay == Overlay::None { &look.water } else { &look.faint_water };
        for built in self.building.drain(..).map(block_on) {
            let new = || DrawnChunk::new(commands, terrain, library.grounds.add(look.ground.clone()));
            self.chunks.entry(built.chunk).or_insert_with(new).show(commands, library, built, water);
        }
        count
    }
}

type TerrainParts<'a> = (
    Entity,
    Ref<'a, Terrain>,
    &'a Overlay,
    &'a GlobalTransform,
    &'a mut TerrainProgress,
    Option<&'a mut Drawing>,
);

pub(crate) fn follow_maps(
    mut commands: Commands,
    mut library: Library,
    mut terrains: Query<TerrainParts>,
    mut abandoned: Query<(Entity, &mut Drawing), Without<Terrain>>,
    cameras: Query<&RtsCamera>,
) {
    let clear = |commands: &mut Commands, drawing: &mut Drawing| {
        std::mem::take(&mut drawing.chunks).into_values().for_each(|chunk| chunk.despawn(commands));
    };
    for (entity, mut drawing) in &mut abandoned {
        clear(&mut commands, &mut drawing);
        commands.entity(entity).remove::<Drawing>();
    }
    for (entity, terrain, &overlay, placed, mut progress, drawing) in &mut terrains {
        let Some(mut drawing) = drawing else {
            commands.entity(entity).insert(Drawing::new(&terrain, overlay, &mut library));
            continue;
        };
        if !drawing.can_follow(&terrain) {
            clear(&mut commands, &mut drawing);
            *drawing = Drawing::new(&terrain, overlay, &mut library);
        } else if terrain.is_changed() || overlay != drawing.overlay {
            drawing.follow(&terrain, overlay);
        }
        let built = progress.built + drawing.finish_batch(&mut commands, &mut library, entity) as u64;
        if drawing.building.is_empty() {
            let focus = cameras.iter().next().map_or(Vec3::ZERO, |camera| camera.focus);
            drawing.start_batch(placed.affine().inverse().transform_point3(focus).xz());
        }
        progress.set_if_neq(TerrainProgress {
            waiting: Some(drawing.waiting.len() + drawing.building.len()),
            built,
        });
    }
}
