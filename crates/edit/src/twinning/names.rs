//! No two markers or regions get the same name.

use std::collections::{BTreeMap, BTreeSet};

use highground_map::{Map, Object, ObjectId, ObjectKind};

#[derive(Default)]
pub(crate) struct Names {
    /// Read from the map when first needed, and then kept for the stroke.
    taken: Option<BTreeSet<String>>,
    /// For each stem, the last number tried.
    counts: BTreeMap<String, u64>,
}

impl Names {
    /// For renaming these objects, whose present names are free.
    pub(crate) fn apart_from(map: &Map, ids: &BTreeSet<ObjectId>) -> Self {
        Self { taken: Some(names_in(map, ids)), counts: BTreeMap::new() }
    }

    /// Turns a name that is taken, such as `Gate` or `Gate 2`, into the next free one, such as `Gate 3`.
    pub(crate) fn make_unique(&mut self, map: &Map, object: &mut Object) {
        let Some(name) = name_of(object) else { return };
        let taken = self.taken.get_or_insert_with(|| names_in(map, &BTreeSet::new()));
        let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
        let stem = numbered.map_or(name.as_str(), |(stem, _)| stem).to_owned();
        let count = self.counts.entry(stem.clone()).or_insert(1);
        while !taken.insert(name.clone()) {
            *count += 1;
            *name = format!("{stem} {count}");
        }
    }
}

pub(crate) fn name_of(object: &mut Object) -> Option<&mut String> {
    match &mut object.kind {
        ObjectKind::Marker(marker) => Some(&mut marker.name),
        ObjectKind::Region(region) => Some(&mut region.name),
        _ => None,
    }
}

fn names_in(map: &Map, left_out: &BTreeSet<ObjectId>) -> BTreeSet<String> {
    let names = map.objects().landmarks().filter_map(|(id, object)| match &object.kind {
        _ if left_out.contains(&id) => None,
        ObjectKind::Marker(marker) => Some(marker.name.clone()),
        ObjectKind::Region(region) => Some(region.name.clone()),
        _ => None,
    });
    names.collect()
}
