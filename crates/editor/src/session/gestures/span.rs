//! A drag from one point to another, which does nothing until it ends.

use bevy::math::Vec2;
use highground::prelude::{Action, Map, Point};

use super::words::how_to_use;
use crate::session::Session;
use crate::session::pointer::Drag;

pub(crate) struct Span {
    tool: &'static str,
    pressed_at: Vec2,
    pub(crate) ends: [Point; 2],
}

impl Span {
    pub(super) fn begin(session: &Session, at: Point, pressed_at: Vec2) -> Self {
        Self { tool: session.palette.tool, pressed_at, ends: [at; 2] }
    }

    /// `action` with its two points, once those are apart.
    pub(super) fn action(&self, action: Action) -> Option<Action> {
        let [from, to] = self.ends;
        (from != to && action.tool == self.tool).then(|| action.at(from).at(to))
    }
}

/// Whether two places lie on different cliff levels, which no slope joins.
pub(crate) fn crosses_levels(map: &Map, ends: [Point; 2]) -> bool {
    let [from, to] = ends.map(|end| map.surface().level(end.to_vec2()));
    from.zip(to).is_some_and(|(from, to)| from != to)
}

impl Drag for Span {
    fn update(&mut self, session: &mut Session) {
        if let Some(at) = session.aimed_point() {
            self.ends[1] = if session.has_left(self.pressed_at) { at } else { self.ends[0] };
        }
    }

    fn end(self: Box<Self>, session: &mut Session) {
        match self.action(session.take_tool_action()) {
            Some(action) if self.tool == "stamp.copy" => session.copy_stamp(action),
            Some(action) => session.apply(action),
            None => session.say(how_to_use(self.tool, session.gesture(), session.pointer.modifiers.shift)),
        }
    }
}
