//! Showing changes to a pack's files as they are saved.

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::tasks::{IoTaskPool, Task, block_on};
use highground::map::ContentPack;
use highground_content::PackWatch;

use crate::{PackProblems, Terrain};

const INTERVAL: Duration = Duration::from_millis(500);

type Findings = (Option<PackWatch>, Option<Result<ContentPack, String>>);

#[derive(Component)]
pub(crate) struct Watching {
    pack: Arc<ContentPack>,
    task: Task<Findings>,
    started: Instant,
}

impl Watching {
    fn new(pack: Arc<ContentPack>, watch: Option<PackWatch>) -> Self {
        let watched = pack.clone();
        let task = IoTaskPool::get().spawn(async move {
            let mut watch = watch.or_else(|| PackWatch::new(&watched));
            let changed = watch.as_mut().and_then(PackWatch::poll);
            (watch, changed.map(|loaded| loaded.map_err(|error| error.to_string())))
        });
        Self { pack, task, started: Instant::now() }
    }
}

pub(crate) fn watch_packs(
    mut commands: Commands,
    mut terrains: Query<(Entity, &mut Terrain, &mut PackProblems, Option<&mut Watching>)>,
) {
    for (entity, mut terrain, mut problems, watching) in &mut terrains {
        let pack = terrain.pathing().pack().clone();
        if pack.folder.is_none() || !terrain.watches_pack {
            continue;
        }
        let Some(mut watching) = watching.filter(|watching| Arc::ptr_eq(&watching.pack, &pack)) else {
            commands.entity(entity).insert(Watching::new(pack, None));
            continue;
        };
        if watching.task.is_finished() && watching.started.elapsed() > INTERVAL {
            let (watch, changed) = block_on(&mut watching.task);
            if let Some(loaded) = changed {
                // A manifest that is half edited leaves the last good pack in use.
                problems.manifest = loaded.map(|pack| terrain.set_pack(pack)).err();
            }
            *watching = Watching::new(terrain.pathing().pack().clone(), watch);
        }
    }
}
