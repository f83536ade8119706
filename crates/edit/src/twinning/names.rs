//! No two markers or regions get the same name.

use std::collections::{BTreeMap, BTreeSet};

use highground_map::{Map, Object, ObjectId, ObjectKind};

/// Up to so many stems, only the names that start with one are gathered. A click then copies few of a large map's.
const FEW_STEMS: usize = 4;

#[derive(Default)]
pub(crate) struct Names {
    /// Read from the map as they are needed, and then kept for the stroke.
    taken: BTreeSet<String>,
    /// For each stem, the last number tried.
    counts: BTreeMap<String, u64>,
    /// The objects whose present names are free.
    renamed: BTreeSet<ObjectId>,
}

impl Names {
    /// For renaming these objects.
    pub(crate) fn apart_from(renamed: BTreeSet<ObjectId>) -> Self {
        Self { renamed, ..Self::default() }
    }

    /// Turns a name that is taken, such as `Gate` or `Gate 2`, into the next free one, such as `Gate 3`.
    pub(crate) fn make_unique(&mut self, map: &Map, object: &mut Object) {
        let Some(name) = name_of_mut(object) else { return };
        let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
        let stem = numbered.map_or(name.as_str(), |(stem, _)| stem).to_owned();
        if self.counts.len() <= FEW_STEMS && !self.counts.contains_key(&stem) {
            let start = if self.counts.len() < FEW_STEMS { stem.as_str() } else { "" };
            let others = map.objects().landmarks().filter(|(id, _)| !self.renamed.contains(id));
            let names = others.filter_map(|(_, other)| name_of(other));
            self.taken.extend(names.filter(|name| name.starts_with(start)).map(String::from));
        }
        let count = self.counts.entry(stem.clone()).or_insert(1);
        while !self.taken.insert(name.clone()) {
            *count += 1;
            *name = format!("{stem} {count}");
        }
    }
}

pub(crate) fn name_of(object: &Object) -> Option<&str> {
    match &object.kind {
        ObjectKind::Marker(marker) => Some(&marker.name),
        ObjectKind::Region(region) => Some(&region.name),
        _ => None,
    }
}

pub(crate) fn name_of_mut(object: &mut Object) -> Option<&mut String> {
    match &mut object.kind {
        ObjectKind::Marker(marker) => Some(&mut marker.name),
        ObjectKind::Region(region) => Some(&mut region.name),
        _ => None,
    }
}
