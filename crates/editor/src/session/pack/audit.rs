//! Finding the pictures and models of the pack that are missing or broken.

use std::sync::Arc;

use highground::map::pack::{LayerLook, ModelSource, TextureSource};
use highground::prelude::ContentPack;
use highground_content::{Library, Problem};

use crate::session::Session;
use crate::session::jobs::{Job, Notice};

pub(super) struct Audit {
    pub(super) problems: Vec<Problem>,
    pub(super) is_due: bool,
    job: Job,
}

impl Default for Audit {
    fn default() -> Self {
        Self { problems: Vec::new(), is_due: true, job: Job::default() }
    }
}

impl Audit {
    /// Only an edit that names other files calls for another.
    pub(super) fn compare(&mut self, old: &ContentPack, new: &ContentPack) {
        let kits = |pack: &ContentPack| Vec::from_iter(pack.tilesets.iter().map(|of| of.cliff_kit.clone()));
        self.is_due |= !looks(old).map(|look| &look.source).eq(looks(new).map(|look| &look.source))
            || !models(old).eq(models(new))
            || kits(old) != kits(new);
    }

    pub(super) fn cancel(&self) {
        self.job.cancel();
    }
}

fn looks(pack: &ContentPack) -> impl Iterator<Item = &LayerLook> {
    let all = pack.tilesets.iter().flat_map(|tileset| {
        tileset.layers.iter().map(|layer| &layer.look).chain(tileset.cliffs.iter().map(|cliff| &cliff.look))
    });
    all.filter(|look| matches!(look.source, TextureSource::Files { .. }))
}

fn models(pack: &ContentPack) -> impl Iterator<Item = (&String, u8, &ModelSource)> {
    let all = pack.prototypes.iter().map(|(id, of)| (id, of.variants.max(1), &of.look.source));
    all.filter(|(.., source)| !matches!(source, ModelSource::Builtin(_)))
}

/// Unlike `check_pack`, it takes the cache's word for pictures that have not changed.
fn problems_of(pack: &Arc<ContentPack>) -> Vec<Problem> {
    let library = Library::new(pack.clone());
    looks(pack).for_each(|look| drop(library.material(look, [0; 3])));
    pack.tilesets.iter().for_each(|tileset| drop(library.cliff_kit(tileset)));
    for (id, variants, _) in models(pack) {
        (0..variants).for_each(|variant| drop(library.model(id, variant)));
    }
    library.problems()
}

impl Session {
    pub(super) fn audit_pack(&mut self) {
        let is_due = |audit: &Audit| audit.is_due && !audit.job.is_running();
        let editing = &self.pack_editing;
        if !(editing.is_open && editing.source.as_ref().is_some_and(|source| is_due(&source.audit))) {
            return;
        }
        let pack = self.document.pack().clone();
        let job = self.start_job(
            Notice::Quiet,
            move |_| problems_of(&pack),
            |session, problems| {
                if let Some(source) = &mut session.pack_editing.source {
                    source.audit.problems = problems;
                }
            },
        );
        if let Some(source) = &mut self.pack_editing.source {
            (source.audit.job, source.audit.is_due) = (job, false);
        }
    }
}
