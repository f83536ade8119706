//! The index from ids to objects. Ids are random, so each change copies a path of its own through it; narrow
//! nodes keep that path as cheap on a full map as on an empty one.

use std::sync::Arc;

use super::ObjectId;
use crate::tile_tree::Slot;

const WAYS: usize = 16;

type Node<T> = [Slot<T>; WAYS];

/// 65,536 slots, picked by the lowest bits of an id.
#[derive(Clone, Default)]
pub(super) struct ById<T>(Slot<Node<Node<Node<Node<T>>>>>);

fn way(id: ObjectId, depth: u32) -> usize {
    (id.0 >> (4 * depth)) as usize % WAYS
}

/// The same for all ids of one slot.
pub(super) fn slot_number(id: ObjectId) -> u16 {
    id.0 as u16
}

impl<T> ById<T> {
    pub(super) fn get(&self, id: ObjectId) -> Option<&T> {
        let upper = self.0.as_ref()?[way(id, 0)].as_ref()?[way(id, 1)].as_ref()?;
        upper[way(id, 2)].as_ref()?[way(id, 3)].as_deref()
    }

    pub(super) fn slot_mut(&mut self, id: ObjectId) -> &mut Slot<T> {
        fn below<T>(slot: &mut Slot<Node<T>>, way: usize) -> &mut Slot<T> {
            &mut Arc::make_mut(slot.get_or_insert_default())[way]
        }
        below(below(below(below(&mut self.0, way(id, 0)), way(id, 1)), way(id, 2)), way(id, 3))
    }
}
