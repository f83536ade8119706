//! The outline's rows: a heading for each kind of object, and under those that are open what the search finds.

use std::sync::Arc;

use highground::prelude::ObjectId;

use super::FEW;
use super::bodies::foot;
use super::chosen::Chosen;
use super::kinds::{Kind, Kinds};
use super::listing::{Listing, Search};
use crate::session::Session;
use crate::session::jobs::Job;
use crate::session::settings::SideTab;

#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) search: String,
    /// The groups that are not as they start: open without a search, or closed during one.
    flipped: [Kinds; 2],
    /// Nothing, until the first list is ready.
    pub(crate) listing: Option<Arc<Listing>>,
    /// The row that was clicked last, from which Shift selects a run.
    pub(crate) anchor: Option<ObjectId>,
    /// The map's version and the search that the last job was for.
    asked: Option<(u64, Search)>,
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

    /// Each kind that has a heading, with the number of objects that show under it.
    fn sections(&self) -> impl Iterator<Item = (Kind, usize)> {
        Kind::ALL.into_iter().filter_map(|kind| {
            let found = self.listing.as_ref()?.group(kind).found;
            (found > 0).then_some((kind, if self.is_open(kind) { found } else { 0 }))
        })
    }

    pub(crate) fn row_count(&self) -> usize {
        self.sections().map(|(_, count)| 1 + count).sum()
    }

    pub(crate) fn row(&self, mut number: usize) -> Option<Row> {
        for (kind, count) in self.sections() {
            if number == 0 {
                return Some(Row::Heading(kind));
            } else if number <= count {
                let id = self.listing.as_ref()?.group(kind).ids(number - 1..number).next()?;
                return Some(Row::Object(kind, id));
            }
            number -= 1 + count;
        }
        None
    }

    /// Opens an object's group, and gives its row.
    pub(crate) fn reveal(&mut self, kind: Kind, id: ObjectId) -> Option<usize> {
        let place = self.listing.as_ref()?.place_of(kind, id)?;
        if !self.is_open(kind) {
            self.fold(kind);
        }
        let above = self.sections().take_while(|&(other, _)| other != kind);
        Some(above.map(|(_, count)| 1 + count).sum::<usize>() + 1 + place)
    }
}

impl Session {
    pub(super) fn update_outline(&mut self) {
        let (layout, version) = (&self.settings.layout, self.selection.version);
        let outline = &mut self.selection.outline;
        if !layout.shows_side || layout.side_tab != SideTab::Outline || outline.job.is_running() {
            return;
        }
        let search = Search { words: outline.search.clone(), pack: self.document.pack().clone() };
        if outline.asked.replace((version, search.clone())) == outline.asked {
            return;
        }
        let map = self.document.settled_map().clone();
        let count = map.objects().len();
        // Comparing costs as much as the ground has changed, so a few objects are just listed again.
        let older = outline.listing.clone().filter(|older| older.search == search && count > FEW);
        let work = move || match older {
            Some(older) => older.following(map),
            None => Listing::new(map, search),
        };
        self.selection.outline.job = self.soon(count, work, |session, listing| {
            session.selection.outline.listing = Some(Arc::new(listing))
        });
    }

    /// Selects the rows of a group from one object to another, or all of them.
    pub(crate) fn select_listed(&mut self, kind: Kind, ends: Option<[ObjectId; 2]>, toggles: bool) {
        let Some(listing) = self.selection.outline.listing.clone() else { return };
        let run = match ends.map(|ends| ends.map(|end| listing.place_of(kind, end))) {
            Some([Some(from), Some(to)]) => from.min(to)..from.max(to) + 1,
            Some([None, Some(to)]) => to..to + 1,
            Some(_) => return,
            None => 0..listing.group(kind).found,
        };
        self.select_found(run.len(), toggles, move || listing.group(kind).ids(run).collect());
    }

    pub(crate) fn fly_to_object(&mut self, id: ObjectId) {
        let map = self.document.map();
        let Some(object) = map.objects().get(id) else { return };
        let chosen = Chosen::of(map, &[id], Kinds::default());
        let [min, max] = chosen.bounds.unwrap_or([foot(map, object); 2]);
        self.navigation.fly_to(map, chosen.middle.as_vec2(), min.distance(max) / 2.0);
    }
}
