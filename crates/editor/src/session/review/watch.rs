//! Noticing that a map has changed, and studying it behind the frame.

use std::sync::Arc;

use highground::prelude::{ContentPack, Map, Pathing};

/// Numbers the versions of a map and its pack. Comparing maps costs as much as they differ, so each is compared
/// only with the one before.
#[derive(Default)]
pub(crate) struct Watch {
    seen: Option<(Map, Arc<ContentPack>)>,
    version: u64,
}

impl Watch {
    /// Says whether this is a new version.
    pub(crate) fn follow(&mut self, map: &Map, pack: &Arc<ContentPack>) -> bool {
        let old = self.seen.replace((map.clone(), pack.clone()));
        let is_new = old.is_none_or(|(old_map, old_pack)| !Arc::ptr_eq(&old_pack, pack) || old_map != *map);
        self.version += u64::from(is_new);
        is_new
    }

    /// From 1 on, once it has seen a map.
    pub(crate) fn version(&self) -> u64 {
        self.version
    }
}

/// The pathing of a map, made from an older one where that can be done.
///
/// Jobs keep pathing of their own. A clone of the terrain's would share the tiles that they work out, and the frame
/// would then have to keep all of those up to date.
pub(crate) fn pathing_of(map: &Map, pack: Arc<ContentPack>, older: Option<Pathing>) -> Pathing {
    let Some(mut pathing) = older.filter(|older| Arc::ptr_eq(older.pack(), &pack)) else {
        return Pathing::new(map, pack);
    };
    pathing.update(map);
    pathing
}

/// Runs long work on threads of its own, since a brush would wait behind it for the shared ones.
pub(crate) fn aside<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    match rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().div_ceil(2)).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}
