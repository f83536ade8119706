//! What an action would do, in the forms that the view and the status bar show it in.

use std::sync::Arc;

use highground::edit::{Action, Document, Gesture, Note, Progress};
use highground::map::pack::FootprintShape;
use highground::map::{Map, Object, ObjectKind, Patch, Point};
use highground::prelude::Pathing;

use super::aim::{pinned, placed_on_open_ground, places_one};
use super::figures::Figure;
use super::sheet::Sheet;
use super::swatch::Swatch;
use super::words;

/// Of each sort of mark. More would slow the frame, and say no more.
const MOST_MARKS: usize = 300;

pub(crate) struct Prospect {
    /// As it was asked for.
    pub(crate) action: Action,
    /// The map as it would be.
    pub(crate) map: Map,
    pub(crate) note: Note,
    /// Whether it would do nothing. Its figures and landmarks are then what it would have placed.
    pub(crate) is_refused: bool,
    pub(crate) figures: Vec<Figure>,
    /// The roads, starts, markers and regions that it would add or change.
    pub(crate) landmarks: Vec<Landmark>,
    /// Where the objects stand that it would remove.
    pub(crate) doomed: Vec<Point>,
    pub(crate) sheet: Option<Arc<Sheet>>,
}

pub(crate) struct Landmark {
    pub(crate) object: Object,
    /// What it needs of buildable ground.
    pub(crate) footprint: Option<FootprintShape>,
    pub(crate) fits: bool,
}

/// An action that has been tried.
pub(super) struct Change<'a> {
    pub(super) document: &'a Document,
    pub(super) action: &'a Action,
    pub(super) before: &'a Map,
    pub(super) after: &'a Map,
    pub(super) patch: Patch,
}

impl Change<'_> {
    /// The objects that are new or have changed.
    pub(super) fn placed(&self) -> impl Iterator<Item = &Object> {
        self.patch.changed_objects().filter_map(|(_, _, after)| after)
    }

    pub(super) fn removed(&self) -> impl Iterator<Item = &Object> {
        self.patch.changed_objects().filter_map(|(_, before, after)| before.filter(|_| after.is_none()))
    }

    pub(super) fn gesture(&self) -> Option<Gesture> {
        self.document.registry().find(&self.action.tool).ok().map(|tool| tool.gesture)
    }
}

impl Prospect {
    /// `stamp` is the look of the stamp that the action carries.
    pub(super) fn of(
        document: &Document,
        asked: Action,
        stamp: Option<&Swatch>,
        progress: &Progress,
    ) -> Self {
        let (before, action) = (document.map(), &pinned(document, &asked).unwrap_or_else(|| asked.clone()));
        let (map, summary) = match document.forecast(action, progress) {
            Ok(forecast) => (forecast.map, forecast.summary),
            Err(error) => (before.clone(), Note::warning(error.to_string())),
        };
        let change = Change { document, action, before, after: &map, patch: Patch::between(before, &map) };
        let is_refused = change.patch.is_empty() && summary.is_warning;
        let objects = match is_refused {
            true if action.tool == "marker.base" || places_one(document.registry(), action) => {
                placed_on_open_ground(document, action)
            }
            _ => change.placed().cloned().collect(),
        };
        // Footprints must fit the ground as it would be, but not with themselves on it.
        let ground = Pathing::new(before, document.pack().clone());
        let standing = Pathing::new(&map, document.pack().clone());
        let judges = !is_refused && action.stamp.is_none();
        let landmarks = objects.iter().filter(|object| object.prototype().is_none()).take(MOST_MARKS);
        let landmarks: Vec<_> = landmarks.map(|object| Landmark::new(object, &ground, judges)).collect();
        let pieces = objects.iter().filter(|object| object.prototype().is_some()).take(MOST_MARKS);
        let marked = landmarks.iter().map(|landmark| (&landmark.object, landmark.fits));
        let figures = marked.chain(pieces.map(|piece| (piece, true)));
        let figures = figures.filter_map(|(object, fits)| Figure::of(object, &standing, is_refused || !fits));
        let (figures, sheet) = (figures.collect(), Sheet::of(&change, stamp));
        let note = words::describe(&change, summary, &landmarks, sheet.as_ref());
        let doomed = change.removed().take(MOST_MARKS).map(|object| object.position).collect();
        Self { action: asked, map, note, is_refused, figures, landmarks, doomed, sheet: sheet.map(Arc::new) }
    }
}

impl Landmark {
    fn new(object: &Object, ground: &Pathing, judges: bool) -> Self {
        let hall = ground.pack().base_layouts.first().map(|layout| FootprintShape::Box(layout.hall));
        let footprint = match &object.kind {
            ObjectKind::Start(_) => hall,
            ObjectKind::Marker(marker) if marker.kind == "base" => hall,
            _ => ground.pack().footprint_of(object).map(|footprint| footprint.shape),
        };
        let fits = !judges || footprint.is_none_or(|shape| ground.fits(shape, object.position, 0.0));
        Self { object: object.clone(), footprint, fits }
    }
}
