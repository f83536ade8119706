//! Making or reading a tileset's textures on worker threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};
use highground::map::pack::{ContentPack, Style, Tileset};
use highground::mesh::{CliffKit, TransitionAtlas};
use highground_content::{Library, Material, Texture, noise_texture};
use rayon::prelude::*;

use super::layers::{Layer, Layers};
use crate::Quality;
use crate::materials::tiling_image;

/// What worker threads build chunks from.
pub(crate) struct Workshop {
    pub(crate) library: Library,
    pub(crate) tileset: Tileset,
    pub(crate) layers: Layers,
    pub(crate) quality: Quality,
    /// For the tiles style alone.
    pub(crate) kit: Option<Arc<CliffKit>>,
    atlas: Option<Mutex<TransitionAtlas>>,
}

impl Workshop {
    /// For the tiles style alone.
    pub(crate) fn atlas(&self) -> Option<MutexGuard<'_, TransitionAtlas>> {
        self.atlas.as_ref().map(|atlas| atlas.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub(crate) struct Loaded {
    pub(super) workshop: Workshop,
    pub(super) noise: Image,
    /// Facets have neither, and the low preset has no normals.
    pub(super) colors: Option<Image>,
    pub(super) normals: Option<Image>,
}

pub(crate) struct Loading {
    task: Task<Loaded>,
    made: Arc<AtomicUsize>,
    wanted: usize,
}

impl Loading {
    pub(crate) fn start(pack: Arc<ContentPack>, tileset: Tileset, quality: Quality) -> Self {
        let (layers, made) = (Layers::new(&pack, &tileset), Arc::new(AtomicUsize::new(0)));
        let mut distinct: Vec<Layer> = Vec::new();
        let slots = layers.all.each_ref().map(|layer| {
            distinct.iter().position(|known| known == layer).unwrap_or_else(|| {
                distinct.push(layer.clone());
                distinct.len() - 1
            })
        });
        if tileset.style == Style::Facets {
            distinct.clear();
        }
        let (wanted, count) = (distinct.len(), made.clone());
        let task = AsyncComputeTaskPool::get().spawn(async move {
            let library = Library::new(pack);
            let make = |layer: &Layer| {
                let material = tinted(library.material(&layer.look, layer.color), layer.look.tint);
                count.fetch_add(1, Ordering::Relaxed);
                material
            };
            let (materials, noise): (Vec<_>, _) =
                rayon::join(|| distinct.par_iter().map(make).collect(), noise_texture);
            let array = |of: fn(&Material) -> &Texture| {
                (!materials.is_empty())
                    .then(|| tiling_image(&slots.map(|slot| of(&materials[slot])), quality))
            };
            let is_tiles = tileset.style == Style::Tiles;
            let kit =
                is_tiles.then(|| library.cliff_kit(&tileset).unwrap_or_else(|| CliffKit::builtin().into()));
            Loaded {
                noise: tiling_image(&[&noise], quality),
                colors: array(|material| &material.color),
                normals: if quality == Quality::Low { None } else { array(|material| &material.normal) },
                workshop: Workshop {
                    library,
                    tileset,
                    layers,
                    quality,
                    kit,
                    atlas: is_tiles.then(Mutex::default),
                },
            }
        });
        Self { task, made, wanted }
    }

    /// How many materials are ready, and out of how many.
    pub(crate) fn progress(&self) -> [usize; 2] {
        [self.made.load(Ordering::Relaxed), self.wanted]
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.task.is_finished()
    }

    pub(crate) fn finish(self) -> Loaded {
        block_on(self.task)
    }
}

fn tinted(mut material: Material, tint: [u8; 3]) -> Material {
    if tint != [255; 3] {
        for (part, tint) in material.color.pixels.iter_mut().flat_map(|pixel| pixel.iter_mut().zip(tint)) {
            *part = (u16::from(*part) * u16::from(tint) / 255) as u8;
        }
    }
    material
}
