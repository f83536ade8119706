//! The list of a map's objects by kind, which is made anew only when they change.

use std::collections::BTreeMap;
use std::sync::Arc;

use highground::prelude::{ContentPack, Map, Object, ObjectId, ObjectKind, Patch};

use super::FEW;
use super::bodies::foot;
use super::chosen::Chosen;
use super::kinds::{Kind, Kinds, name_of};
use crate::session::Session;
use crate::session::jobs::Job;
use crate::session::settings::SideTab;

/// The objects of one kind that the search finds, by name.
#[derive(Default)]
pub(crate) struct Group {
    pub(crate) ids: Vec<ObjectId>,
    /// With those that it does not find.
    pub(crate) total: usize,
}

pub(crate) type Groups = [Group; Kind::ALL.len()];

#[derive(Clone)]
struct Source {
    map: Map,
    version: u64,
    pack: Arc<ContentPack>,
    search: String,
}

#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) search: String,
    /// The groups that are not as they start: open without a search, or closed during one.
    flipped: [Kinds; 2],
    /// Nothing, until the first list is ready.
    pub(crate) groups: Option<Arc<Groups>>,
    /// The row that was clicked last, from which Shift selects a run.
    pub(crate) anchor: Option<ObjectId>,
    source: Option<Source>,
    job: Job,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Row {
    Heading(Kind),
    Object(Kind, ObjectId),
}

impl Outline {
    pub(super) fn forget(&mut self) {
        self.job.cancel();
        *self = Self::default();
    }

    pub(crate) fn is_searching(&self) -> bool {
        !self.search.trim().is_empty()
    }

    pub(crate) fn is_open(&self, kind: Kind) -> bool {
        self.flipped[usize::from(self.is_searching())].has(kind) != self.is_searching()
    }

    pub(crate) fn fold(&mut self, kind: Kind) {
        self.flipped[usize::from(self.is_searching())].toggle(kind);
    }

    /// Each kind that has a heading, with the objects that show under it.
    fn sections(&self) -> impl Iterator<Item = (Kind, &[ObjectId])> {
        let groups = Kind::ALL.into_iter().zip(self.groups.iter().flat_map(|groups| groups.iter()));
        let listed = groups.filter(|(_, group)| !group.ids.is_empty());
        listed.map(|(kind, group)| (kind, if self.is_open(kind) { &group.ids[..] } else { &[] }))
    }

    pub(crate) fn row_count(&self) -> usize {
        self.sections().map(|(_, ids)| 1 + ids.len()).sum()
    }

    pub(crate) fn row(&self, mut number: usize) -> Option<Row> {
        for (kind, ids) in self.sections() {
            if number <= ids.len() {
                return Some(
                    number.checked_sub(1).map_or(Row::Heading(kind), |at| Row::Object(kind, ids[at])),
                );
            }
            number -= 1 + ids.len();
        }
        None
    }

    /// Opens an object's group, and gives its row.
    pub(crate) fn reveal(&mut self, kind: Kind, id: ObjectId) -> Option<usize> {
        let place = self.groups.as_ref()?[kind as usize].ids.iter().position(|&other| other == id)?;
        if !self.is_open(kind) {
            self.fold(kind);
        }
        let above = self.sections().take_while(|&(other, _)| other != kind);
        Some(above.map(|(_, ids)| 1 + ids.len()).sum::<usize>() + 1 + place)
    }
}

/// So that `Gate 9` comes before `Gate 10`.
fn order_of(name: &str) -> (String, u64) {
    let numbered = name.rsplit_once(' ').and_then(|(stem, number)| Some((stem, number.parse().ok()?)));
    let (stem, number) = numbered.unwrap_or((name, 0));
    (stem.to_lowercase(), number)
}

fn list(Source { map, pack, search, .. }: &Source) -> Groups {
    let (search, mut groups) = (search.to_lowercase(), Groups::default());
    // Trees and decor are many and their prototypes few, so a name is worked out once for each of those.
    let mut models = BTreeMap::<(usize, &str), (&Object, Vec<ObjectId>)>::new();
    let mut runs = Vec::new();
    for (id, object) in map.objects().iter() {
        let Some(kind) = Kind::of(object) else { continue };
        groups[kind as usize].total += 1;
        match object.prototype() {
            Some(prototype) => {
                models.entry((kind as usize, prototype)).or_insert((object, Vec::new())).1.push(id)
            }
            None => runs.push((kind as usize, object, vec![id])),
        }
    }
    runs.extend(models.into_iter().map(|((kind, _), (object, ids))| (kind, object, ids)));
    let found = runs.into_iter().filter_map(|(kind, object, ids)| {
        let sort = match &object.kind {
            ObjectKind::Marker(marker) => &marker.kind,
            ObjectKind::Region(region) => &region.kind,
            ObjectKind::Road(road) => &road.material,
            _ => object.prototype().unwrap_or_default(),
        };
        let name = name_of(object, pack);
        let words = format!("{name} {sort} {}", Kind::ALL[kind].heading()).to_lowercase();
        search.split_whitespace().all(|word| words.contains(word)).then(|| (kind, order_of(&name), ids))
    });
    let mut found = Vec::from_iter(found);
    found.sort_unstable();
    found.into_iter().for_each(|(kind, _, ids)| groups[kind].ids.extend(ids));
    groups
}

impl Session {
    pub(super) fn update_outline(&mut self) {
        let (layout, version) = (&self.settings.layout, self.selection.version);
        let (pack, outline) = (self.document.pack(), &mut self.selection.outline);
        if !layout.shows_side || layout.side_tab != SideTab::Outline || outline.job.is_running() {
            return;
        }
        let is_alike = |old: &&Source| old.search == outline.search && Arc::ptr_eq(&old.pack, pack);
        let alike = outline.source.as_ref().filter(is_alike);
        if alike.is_some_and(|old| old.version == version) {
            return;
        }
        let map = self.document.settled_map().clone();
        // Comparing costs as much as the ground has changed, so a few objects are just listed again.
        let before = alike.filter(|_| map.objects().len() > FEW).map(|old| old.map.clone());
        let (count, source) = (
            map.objects().len(),
            Source { map, version, pack: pack.clone(), search: outline.search.clone() },
        );
        outline.source = Some(source.clone());
        let work = move || {
            let has_same_objects = before.is_some_and(|before| {
                let patch = (before.objects().len() == count).then(|| Patch::between(&before, &source.map));
                patch.is_some_and(|patch| !patch.replaces_map() && patch.changed_objects().next().is_none())
            });
            (!has_same_objects).then(|| Arc::new(list(&source)))
        };
        self.selection.outline.job = self.soon(count, work, |session, groups| {
            let outline = &mut session.selection.outline;
            outline.groups = groups.or(outline.groups.take());
        });
    }

    /// Selects the rows of a group from one object to another, or all of them.
    pub(crate) fn select_listed(&mut self, kind: Kind, ends: Option<[ObjectId; 2]>, toggles: bool) {
        let Some(groups) = self.selection.outline.groups.clone() else { return };
        let ids = &groups[kind as usize].ids;
        let run = match ends.map(|ends| ends.map(|end| ids.iter().position(|&id| id == end))) {
            Some([Some(from), Some(to)]) => from.min(to)..from.max(to) + 1,
            Some([None, Some(to)]) => to..to + 1,
            Some(_) => return,
            None => 0..ids.len(),
        };
        self.select_found(run.len(), toggles, move || groups[kind as usize].ids[run].to_vec());
    }

    pub(crate) fn fly_to_object(&mut self, id: ObjectId) {
        let map = self.document.map();
        let Some(object) = map.objects().get(id) else { return };
        let chosen = Chosen::of(map, &[id], Kinds::default());
        let [min, max] = chosen.bounds.unwrap_or([foot(map, object); 2]);
        self.navigation.fly_to(map, chosen.middle.as_vec2(), min.distance(max) / 2.0);
    }
}
