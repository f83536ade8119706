//! Copying objects to the clipboard as text, and pasting them from it.

use std::collections::BTreeSet;

use bevy::math::{DVec2, Vec3Swizzles};
use highground::prelude::{Object, Point};
use serde::{Deserialize, Serialize};

use super::changes::Change;
use super::chosen::span_of;
use super::clipboard::Board;
use super::kinds::{Kind, Kinds};
use crate::session::Session;
use crate::wording::counted;

const TAG: &str = "highground-objects";
const VERSION: u32 = 1;

/// Other versions of the editor read this, so no name in it may change.
#[derive(Serialize, Deserialize)]
struct Copied<T> {
    #[serde(rename = "highground-objects")]
    version: u32,
    objects: T,
}

fn parse(text: &str) -> Result<Vec<Object>, String> {
    let text = text.trim_start_matches('\u{feff}').trim();
    if text.is_empty() {
        return Err("There is nothing to paste: copy some objects first".into());
    }
    if !text.contains(TAG) {
        return Err("The clipboard holds other text, and no objects of a map".into());
    }
    let damaged = |error| format!("The objects on the clipboard are damaged: {error}");
    let head: Copied<serde::de::IgnoredAny> = serde_json::from_str(text).map_err(damaged)?;
    if head.version > VERSION {
        return Err("The objects on the clipboard come from a newer Highground; update this one".into());
    }
    let copied: Copied<Vec<Object>> = serde_json::from_str(text).map_err(damaged)?;
    Some(copied.objects)
        .filter(|objects| !objects.is_empty())
        .ok_or("The clipboard's list of objects is empty".into())
}

struct Pasting {
    change: Change,
    places: BTreeSet<Point>,
    kinds: Kinds,
}

/// `to` is where their middle goes, and `step` what the way there is a multiple of.
fn plan(objects: &[Object], to: Option<DVec2>, step: f64) -> Result<Pasting, String> {
    let [min, max] = span_of(objects.iter());
    let way = to.map_or(DVec2::ZERO, |to| to - min.midpoint(max));
    let (shift, mut kinds) = (Point::from((way / step).round() * step).to_dvec2(), Kinds::default());
    objects.iter().filter_map(Kind::of).for_each(|kind| kinds.insert(kind));
    let add = serde_json::to_value(objects).map_err(|error| error.to_string())?;
    Ok(Pasting {
        change: Change::transform("Paste").with("add", add).with("move", shift.to_array()),
        places: objects.iter().map(|object| (object.position.to_dvec2() + shift).into()).collect(),
        kinds,
    })
}

impl Session {
    pub(crate) fn copy_selection(&mut self) {
        self.copy_then(|session, is_shared| {
            let limit = if is_shared { "" } else { ", for this editor alone: the system has no clipboard" };
            session.say(format!("Copied {}{limit}", session.selection.chosen.counted()));
        });
    }

    pub(crate) fn cut_selection(&mut self) {
        let ids = self.selected().to_vec();
        self.copy_then(move |session, _| {
            if session.selected() == ids {
                session.remove_selection("Cut", "Cut");
            }
        });
    }

    fn copy_then(&mut self, then: impl FnOnce(&mut Session, bool) + Send + 'static) {
        self.settle_selection();
        let (map, chosen) = (self.document.map().clone(), self.selection.chosen.clone());
        let copy = move |board: &mut Board| {
            let objects: Vec<_> = chosen.ids.iter().filter_map(|&id| map.objects().get(id)).collect();
            serde_json::to_string(&Copied { version: VERSION, objects }).map(|text| board.write(text))
        };
        self.with_clipboard(copy, |session, result| match result {
            Ok(is_shared) => then(session, is_shared),
            Err(error) => session.warn(format!("They could not be copied: {error}")),
        });
    }

    /// Under the pointer, or else in the middle of the view.
    pub(crate) fn paste(&mut self) {
        let (map, ray) = (self.document.map(), self.navigation.ray(self.navigation.middle()));
        let middle =
            || map.surface().raycast(ray.origin, *ray.direction, f32::INFINITY).map(|hit| hit.position.xz());
        let at = self.pointer.hover.or_else(middle).unwrap_or(self.navigation.camera.focus.xz());
        self.paste_to(Some(at.as_dvec2().clamp(DVec2::ZERO, map.layout().extent().to_dvec2())));
    }

    /// With no place, where they were copied from.
    pub(crate) fn paste_to(&mut self, to: Option<DVec2>) {
        self.end_drag();
        let options = &self.selection.handles;
        let step = if options.snaps { options.metres } else { 1.0 / 128.0 };
        let read = move |board: &mut Board| plan(&parse(&board.read()?)?, to, step);
        self.with_clipboard(read, |session, pasting| match pasting {
            Ok(Pasting { change, places, kinds }) => session.make(change, move |session, before| {
                for kind in Kind::ALL.into_iter().filter(|&kind| kinds.has(kind)) {
                    session.selection.hidden.remove(kind);
                    session.selection.locked.remove(kind);
                }
                let added = session.document.map().objects().len().saturating_sub(before.objects().len());
                session.select_added(before, places);
                session.report(format!("Pasted {}", counted(added, "object")));
            }),
            Err(problem) => session.warn(problem),
        });
    }
}
