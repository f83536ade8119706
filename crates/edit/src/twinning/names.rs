//! No two markers or regions get the same name.

use std::collections::{BTreeMap, BTreeSet};

use highground_map::{Map, Object, ObjectKind};

#[derive(Default)]
pub(crate) struct Names {
    /// Read from the map when first needed, and then kept for the stroke.
    taken: Option<BTreeSet<String>>,
    /// For each stem, the last number tried.
    counts: BTreeMap<String, u64>,
}

impl Names {
    /// Turns a name that is taken, such as `Gate` or `Gate 2`, into the next free one, such as `Gate 3`.
    pub(crate) fn make_unique(&mut self, map: &Map, object: &mut Object) {
        let name = match &mut object.kind {
            ObjectKind::Marker(marker) => &mut marker.name,
            ObjectKind::Region(region) => &mut region.name,
            _ => return,
        };
        let taken = self.taken.get_or_insert_with(|| names_in(map));
        let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
        let stem = numbered.map_or(name.as_str(), |(stem, _)| stem).to_owned();
        let count = self.counts.entry(stem.clone()).or_insert(1);
        while !taken.insert(name.clone()) {
            *count += 1;
            *name = format!("{stem} {count}");
        }
    }
}

fn names_in(map: &Map) -> BTreeSet<String> {
    let names = map.objects().landmarks().filter_map(|(_, object)| match &object.kind {
        ObjectKind::Marker(marker) => Some(marker.name.clone()),
        ObjectKind::Region(region) => Some(region.name.clone()),
        _ => None,
    });
    names.collect()
}
