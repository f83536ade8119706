//! The path ruler: the way that a unit takes between two points.

use bevy::math::Vec2;
use highground::nav::Path;

use super::Probe;
use crate::session::Session;
use crate::session::pointer::Drag;

#[derive(Default)]
pub(crate) struct Ruler {
    pub(crate) ends: Option<[Vec2; 2]>,
    /// Between the ends as they were a moment ago.
    pub(crate) path: Option<Path>,
    /// Whether the second end follows the pointer until a click.
    is_open: bool,
}

impl Ruler {
    pub(super) fn hint(&self) -> &'static str {
        match self.ends {
            None => "Click or drag from where the path starts",
            Some(_) if self.is_open => "Click where the path ends",
            Some(_) => "Drag an end to move it, or click to measure again. Esc clears it",
        }
    }
}

struct EndDrag {
    end: usize,
    /// Whether this press began the ruler.
    is_first: bool,
    before: Option<[Vec2; 2]>,
}

impl Drag for EndDrag {
    fn update(&mut self, session: &mut Session) {
        session.move_ruler_end(self.end);
    }

    fn end(self: Box<Self>, session: &mut Session) {
        let start = session.overlays.ruler.ends.filter(|_| self.is_first).map(|[start, _]| [start; 2]);
        session.overlays.ruler.is_open = start.and_then(|start| session.pin_under_pointer(start)).is_some();
    }

    fn cancel(self: Box<Self>, session: &mut Session) {
        session.overlays.ruler.ends = self.before;
    }
}

impl Session {
    pub(super) fn press_ruler(&mut self, at: Vec2) -> Box<dyn Drag> {
        let (before, was_open) = (self.overlays.ruler.ends, std::mem::take(&mut self.overlays.ruler.is_open));
        let held = before.and_then(|ends| if was_open { Some(1) } else { self.pin_under_pointer(ends) });
        match held {
            Some(end) => self.move_ruler_end(end),
            None => self.overlays.ruler = Ruler { ends: Some([at; 2]), ..Ruler::default() },
        }
        Box::new(EndDrag { end: held.unwrap_or(1), is_first: held.is_none(), before })
    }

    pub(super) fn stretch_ruler(&mut self) {
        if self.overlays.ruler.is_open && self.palette.probe == Some(Probe::Ruler) {
            self.move_ruler_end(1);
        }
    }

    fn move_ruler_end(&mut self, end: usize) {
        if let (Some(at), Some(ends)) = (self.probed_place(), &mut self.overlays.ruler.ends) {
            ends[end] = at;
        }
    }
}
