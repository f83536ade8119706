//! The built-in materials and models of a library.

use std::convert::Infallible;
use std::sync::Arc;

use super::{Library, Problem, pair};
use crate::{Model, Texture, models, textures};

impl Library {
    pub(super) fn builtin_material(&self, id: &str, _color: [u8; 3]) -> Result<[Texture; 2], Problem> {
        self.cache.get_or_make(("built-in", id), || {
            textures::builtin::builtin_material(id).map(pair).ok_or_else(|| self.no_builtin("material", id))
        })
    }

    pub(super) fn builtin_model(&self, id: &str, variant: u8) -> Result<Model, Problem> {
        models::builtin_model(id, variant, self.atlas()).ok_or_else(|| self.no_builtin("model", id))
    }

    fn no_builtin(&self, what: &str, id: &str) -> Problem {
        self.manifest_problem(format!("there is no built-in {what} {id:?}"))
    }

    fn atlas(&self) -> &Arc<Texture> {
        self.atlas.get_or_init(|| {
            let Ok([atlas]) =
                self.cache.get_or_make("atlas", || Ok::<_, Infallible>([in_own_pool(models::atlas)]));
            Arc::new(atlas)
        })
    }
}

/// Runs parallel work that other threads wait for, in a pool of its own. The shared pool could deadlock: its
/// threads may be the ones that are waiting, and one that is in `work` may pick up a job that waits for it.
fn in_own_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let Ok(pool) = rayon::ThreadPoolBuilder::new().build() else { return work() };
    std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
