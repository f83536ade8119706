//! Drawing a line joint by joint, or in one drag.

use bevy::math::Vec2;
use highground::map::{Fixed, ObjectId, Point};
use highground::prelude::Action;

use super::aim::setting;
use super::roads::ROAD_TOOL;
use crate::session::Session;
use crate::session::pointer::Drag;

/// Joints nearer to each other than this would only put a kink into the line.
const LEAST_LEG: Fixed = Fixed::from_raw(512);

/// A line that is being drawn.
pub(super) struct Draft {
    /// Never empty.
    pub(super) joints: Vec<Point>,
    /// The road that it carries on, whose end is the first joint.
    pub(super) continues: Option<ObjectId>,
}

impl Draft {
    /// Says whether the joint is far enough from the last one to be added.
    fn add(&mut self, joint: Point, least_leg: Fixed) -> bool {
        let is_apart = self.joints.last().is_none_or(|last| !last.is_within(least_leg, joint));
        self.joints.extend(is_apart.then_some(joint));
        is_apart
    }

    /// `action` through these joints.
    fn action(&self, mut action: Action) -> Action {
        action.at = self.joints.clone();
        if action.tool != ROAD_TOOL {
            return action;
        }
        action.invert = false;
        match self.continues {
            Some(road) => action.setting("edit", "add-joints").setting("road", u64::from(road)),
            None => action.setting("edit", "draw"),
        }
    }
}

/// A press that has added a joint, and leaves more behind if it is dragged.
pub(super) struct Trace {
    pressed_at: Vec2,
    /// How many joints there were before it.
    earlier: usize,
    /// Where it has been dragged to.
    reached: Option<Point>,
}

impl Session {
    /// Those of the line that is being drawn.
    pub(crate) fn drafted_joints(&self) -> &[Point] {
        self.gestures.draft.as_ref().map_or(&[], |draft| &draft.joints)
    }

    /// Whether the line that is being drawn has joints enough to be finished.
    pub(crate) fn can_finish_line(&self) -> bool {
        let least = self.document.registry().find(self.palette.tool).map_or(0, |tool| *tool.points.start());
        self.drafted_joints().len() >= least.max(2)
    }

    /// In metres, if the chosen tool has such a setting.
    pub(crate) fn line_width(&self) -> Option<f64> {
        setting(self.document.registry(), &self.tool_action(), "width").as_f64()
    }

    pub(crate) fn finish_line(&mut self) {
        if let Some(draft) = self.gestures.draft.take() {
            let action = draft.action(self.take_tool_action());
            self.apply_then(action, move |session, _| session.choose_road_ending_at(&draft.joints));
        }
    }

    pub(crate) fn take_joint_back(&mut self) {
        self.keep_joints(self.drafted_joints().len().saturating_sub(1));
    }

    pub(crate) fn drop_line(&mut self) {
        self.keep_joints(0);
    }

    /// The line that is being drawn, as it would be with a joint at the pointer.
    pub(super) fn drafted_action(&self) -> Option<Action> {
        let Draft { joints, continues } = self.gestures.draft.as_ref()?;
        let mut draft = Draft { joints: joints.clone(), continues: *continues };
        if let Some(at) = self.aimed_point() {
            draft.add(at, LEAST_LEG);
        }
        (draft.joints.len() > 1).then(|| draft.action(self.tool_action()))
    }

    pub(super) fn press_joint(&mut self, at: Point, pressed_at: Vec2) -> Option<Box<dyn Drag>> {
        let earlier = self.drafted_joints().len();
        let last = self.drafted_joints().last().and_then(|joint| self.pixels_to(joint.to_dvec2()));
        let is_on_last =
            self.pointer.is_double_click || last.is_some_and(|pixels| pixels <= super::CLICK_PIXELS);
        let draft = self.gestures.draft.get_or_insert(Draft { joints: Vec::new(), continues: None });
        let is_added = (earlier == 0 || !is_on_last) && draft.add(at, LEAST_LEG);
        self.gestures.road = None;
        if (!is_added || self.is_line_full()) && self.can_finish_line() {
            self.finish_line();
            return None;
        }
        Some(Box::new(Trace { pressed_at, earlier, reached: None }))
    }

    fn is_line_full(&self) -> bool {
        let tool = self.document.registry().find(self.palette.tool);
        tool.is_ok_and(|tool| self.drafted_joints().len() >= *tool.points.end())
    }

    fn keep_joints(&mut self, count: usize) {
        self.gestures.draft.iter_mut().for_each(|draft| draft.joints.truncate(count));
        self.gestures.draft.take_if(|draft| draft.joints.is_empty());
    }

    /// Metres between the joints that a drag leaves: few enough for a smooth line, whatever the hand does.
    fn stride(&self) -> f64 {
        self.line_width().map_or(2.0 * self.palette.brush.radius, |width| 3.0 * width).clamp(4.0, 32.0)
    }
}

impl Drag for Trace {
    fn update(&mut self, session: &mut Session) {
        let is_dragged = self.reached.is_some() || session.has_left(self.pressed_at);
        let Some(at) = session.aimed_point().filter(|_| is_dragged && !session.is_line_full()) else {
            return;
        };
        let stride = session.stride();
        self.reached = Some(at);
        session.gestures.draft.iter_mut().for_each(|draft| _ = draft.add(at, stride.into()));
    }

    /// A line that was drawn in one drag ends with it.
    fn end(self: Box<Self>, session: &mut Session) {
        let least_leg = session.stride() / 4.0;
        let Some((at, draft)) = self.reached.zip(session.gestures.draft.as_mut()) else { return };
        let has_left_joints = draft.joints.len() > self.earlier + 1;
        if !draft.add(at, least_leg.into()) && has_left_joints {
            draft.joints.pop();
            draft.joints.push(at);
        }
        if (self.earlier == 0 || session.is_line_full()) && session.can_finish_line() {
            session.finish_line();
        }
    }

    fn cancel(self: Box<Self>, session: &mut Session) {
        session.keep_joints(self.earlier);
    }
}
