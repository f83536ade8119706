//! A change that mends one finding.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use highground_map::{Map, MapError, Object, ObjectId, ObjectKind, Seed};
use serde::{Serialize, Serializer};

use crate::twinning::{Twinning, is_on_map};

type Change = dyn Fn(&mut Map) -> Result<(), MapError> + Send + Sync;

/// A change that mends a finding. The built-in ones do the same to the twins of what they change.
#[derive(Clone)]
pub struct Fix {
    description: String,
    change: Arc<Change>,
}

impl Fix {
    /// `change` may be given a map that other fixes have been at, so what it looks for can be gone.
    pub fn new(
        description: impl Into<String>,
        change: impl Fn(&mut Map) -> Result<(), MapError> + Send + Sync + 'static,
    ) -> Self {
        Self { description: description.into(), change: Arc::new(change) }
    }

    /// What it does, such as `Fell 3 trees`.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Makes the change. Inside [`Document::edit`](crate::Document::edit) it is a step.
    pub fn apply(&self, map: &mut Map) -> Result<(), MapError> {
        (self.change)(map)
    }

    pub(super) fn removing(description: impl Into<String>, ids: Vec<ObjectId>) -> Self {
        Self::new(description, move |map| {
            let twins = map.info().symmetry.twins(map.layout(), map.info().symmetry_center);
            let twinning = Twinning::new(&twins, Seed::new(0));
            for &id in &ids {
                let is_on = |id| map.objects().get(id).map(|object| is_on_map(map.layout(), object));
                let mut doomed =
                    Vec::from_iter(twinning.twins_of(map, id, &BTreeSet::new()).into_iter().flatten());
                // An object on the map needs no twin off it, so it stays when that goes.
                doomed.retain(|&twin| {
                    is_on(twin) == is_on(id) && map.objects().get(twin).is_some_and(is_dispensable)
                });
                doomed.into_iter().for_each(|twin| _ = map.remove_object(twin));
            }
            Ok(())
        })
    }
}

impl fmt::Debug for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.description.fmt(f)
    }
}

/// As its description.
impl Serialize for Fix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.description.serialize(serializer)
    }
}

/// Whether no game can miss it by name, and nobody has locked it.
pub(super) fn is_dispensable(object: &Object) -> bool {
    match &object.kind {
        ObjectKind::Tree(_) | ObjectKind::Road(_) => true,
        ObjectKind::Decor(decor) => !decor.locked,
        _ => false,
    }
}
