//! What the pointer is over while selecting, and what a press there begins.

use std::sync::Arc;

use bevy::math::Ray3d;
use highground::prelude::ObjectId;

use super::handles::Grip;
use super::kinds::{Kinds, is_locked, name_of};
use super::picking::Hit;
use super::pull::Pull;
use super::sweep::Sweep;
use crate::session::Session;
use crate::session::pointer::Drag;
use crate::session::settings::SideTab;

/// A pointer that has gone no farther than this from its press has clicked, and not dragged.
pub(super) const CLICK_PIXELS: f32 = 4.0;

#[derive(Default)]
pub(crate) struct Hover {
    pub(crate) grip: Option<Grip>,
    /// The row of the outline that the pointer is on.
    pub(crate) listed: Option<ObjectId>,
    hit: Option<Hit>,
    /// All that `hit` depends on: the ray, the map's version, the kinds left out and the models' sizes.
    asked: Option<(Ray3d, u64, Kinds, usize)>,
}

impl Hover {
    /// The object to light up.
    pub(crate) fn object(&self) -> Option<ObjectId> {
        self.listed.or(self.hit.filter(|_| self.grip.is_none()).map(|hit| hit.id))
    }
}

/// What a press comes to if the pointer stays where it is.
#[derive(Clone, Copy)]
pub(super) struct Click {
    pub(super) id: Option<ObjectId>,
    pub(super) toggles: bool,
}

impl Click {
    pub(super) fn act(self, session: &mut Session) {
        session.select_found(1, self.toggles, move || self.id.into_iter().collect());
        if self.id.is_some() && session.pointer.is_double_click && !self.toggles {
            session.show_tab(SideTab::Properties);
        }
        session.introduce_properties();
    }
}

impl Session {
    pub(super) fn update_hover(&mut self) {
        let is_free = self.is_selecting() && !self.pointer.is_dragging();
        let bodies = Arc::as_ptr(&self.selection.measuring.bodies).addr();
        let ray = self.pointer_ray().filter(|_| is_free);
        let asked = ray.map(|ray| (ray, self.selection.version, self.out_of_reach(), bodies));
        if asked != self.selection.hover.asked {
            self.selection.hover.hit = asked.and_then(|_| self.pick_object());
        }
        let grip = ray.and_then(|_| self.handle_under_pointer()).map(|handle| handle.grip);
        let hover = &mut self.selection.hover;
        (hover.asked, hover.grip, hover.listed) = (asked, grip, None);
    }

    pub(in crate::session) fn press_selection(&mut self) -> Option<Box<dyn Drag>> {
        self.settle_selection();
        let (pixel, modifiers, hit) = (self.pointer.pixel?, self.pointer.modifiers, self.pick_object());
        let toggles = modifiers.shift || modifiers.ctrl;
        let goes_on = |hit: &Hit| self.selected() == [hit.id] && !toggles && !self.pointer.is_double_click;
        let click =
            Click { id: hit.map(|hit| hit.next.filter(|_| goes_on(&hit)).unwrap_or(hit.id)), toggles };
        if let Some(handle) = self.handle_under_pointer() {
            return Some(Box::new(Pull::by_handle(self, &handle, click)?));
        }
        let is_grabbed = |hit: &Hit| {
            let is_free = self.document.map().objects().get(hit.id).is_some_and(|object| !is_locked(object));
            is_free && !modifiers.shift && (self.is_selected(hit.id) || (hit.is_solid && !modifiers.ctrl))
        };
        let Some(Hit { id, .. }) = hit.filter(is_grabbed) else {
            return Some(Box::new(Sweep::new(pixel, click)));
        };
        if !self.is_selected(id) {
            self.select(vec![id]);
        }
        Some(Box::new(Pull::by_object(self, id, click)?))
    }

    pub(super) fn is_dragging_selection(&self) -> bool {
        self.pointer.drag::<Pull>().is_some() || self.pointer.drag::<Sweep>().is_some()
    }

    /// Only the first selection turns the right panel to its properties. After that the tab is the user's choice.
    pub(super) fn introduce_properties(&mut self) {
        let has_some = !self.selected().is_empty() || self.is_selection_pending();
        let tab = &mut self.settings.layout.side_tab;
        if has_some
            && !std::mem::replace(&mut self.selection.has_shown_properties, true)
            && *tab != SideTab::Outline
        {
            *tab = SideTab::Properties;
        }
    }

    /// What a press would do now, for the status bar.
    pub(crate) fn selection_hint(&self) -> Option<String> {
        if self.pointer.drag::<Pull>().is_some() {
            let ctrl = if self.selection.handles.snaps { "Ctrl stops snapping" } else { "Ctrl snaps" };
            return Some(format!("{ctrl}; Esc cancels"));
        }
        if self.pointer.drag::<Sweep>().is_some() {
            return Some("Let go to select what is in the box; Esc cancels".into());
        }
        let (hover, modifiers) = (&self.selection.hover, self.pointer.modifiers);
        if let Some(grip) = hover.grip {
            return Some(format!("Drag to {}", grip.purpose()));
        }
        let Some((hit, object)) =
            hover.hit.and_then(|hit| Some((hit, self.document.map().objects().get(hit.id)?)))
        else {
            return Some(match self.selected() {
                [] => "Click an object, or drag a box around several".into(),
                _ => format!(
                    "{} selected; Shift or Ctrl adds more, Esc drops",
                    self.selection.chosen.counted()
                ),
            });
        };
        let advice = match (self.is_selected(hit.id), modifiers.shift || modifiers.ctrl) {
            (true, true) => "click to take it out of the selection",
            (false, true) => "click to add it to the selection",
            _ if is_locked(object) => "it is locked",
            (true, false) if hit.next.is_some() => "drag to move, click for the next in this spot",
            (true, false) => "drag to move, double-click for its properties",
            (false, false) if hit.is_solid => "click to select, drag to move",
            (false, false) => "click to select",
        };
        Some(format!("{}: {advice}", name_of(object, self.document.pack())))
    }
}
