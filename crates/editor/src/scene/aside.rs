//! Components that are kept while someone else has their entity.

use bevy::ecs::component::Mutable;
use bevy::prelude::*;

/// A component as it was, or that there was none.
pub(super) struct Aside<T>(Option<T>);

impl<T: Component<Mutability = Mutable>> Aside<T> {
    pub(super) fn taken_from(entity: &mut EntityWorldMut) -> Self {
        Self(entity.take())
    }

    pub(super) fn copied_from(entity: &EntityWorldMut) -> Self
    where
        T: Clone,
    {
        Self(entity.get().cloned())
    }

    pub(super) fn put_back(self, entity: &mut EntityWorldMut) {
        match (self.0, entity.get_mut::<T>()) {
            // In place, or the observers of its insertion would take it for a new one.
            (Some(kept), Some(mut present)) => *present = kept,
            (Some(kept), None) => _ = entity.insert(kept),
            (None, _) => _ = entity.remove::<T>(),
        }
    }
}
