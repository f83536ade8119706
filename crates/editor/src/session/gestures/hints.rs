//! The live status of the chosen tool: what a click would do, or else what to do next.

use highground::edit::{Gesture, Note};

use super::roads::{Grip, HandleDrag, ROAD_TOOL};
use super::span::Span;
use super::words::how_to_use;
use crate::commands::Command;
use crate::session::Session;

impl Session {
    /// For the status bar and the tool's card.
    pub(crate) fn tool_hint(&self) -> Option<Note> {
        let (tool, gesture) = (self.tool_in_use()?, self.gesture());
        let foreseen = self.prospect().map(|prospect| prospect.note.clone());
        let hint = match gesture {
            Gesture::WholeMap => return None,
            _ if self.document.is_stroking() => {
                "Drag to go on, and let go to finish. Esc takes it back".into()
            }
            _ if self.is_picking() && self.pointer.hover.is_some() => self.pick_hint(),
            _ if tool == "stamp.place" && self.stamp().is_none() => {
                return Some(Note::warning("There is no stamp to place: copy an area first, or load one"));
            }
            _ if foreseen.as_ref().is_some_and(|note| note.is_warning) => return foreseen,
            Gesture::Span if self.pointer.drag::<Span>().is_some() && foreseen.is_some() => {
                format!("{}. Esc cancels", foreseen?.text)
            }
            Gesture::Joints => self.line_hint(tool),
            _ => {
                return foreseen
                    .or_else(|| Some(Note::status(how_to_use(tool, gesture, self.is_inverting()))));
            }
        };
        Some(Note::status(hint))
    }

    /// Whether Shift is held, and the chosen tool has an opposite.
    pub(crate) fn is_inverting(&self) -> bool {
        let tool = self.document.registry().find(self.palette.tool);
        self.pointer.modifiers.shift && tool.is_ok_and(|tool| tool.description.contains("Inverted"))
    }

    fn line_hint(&self, tool: &str) -> String {
        let key = |id| Command::named(id).keys_text(&self.settings);
        if self.pointer.drag::<HandleDrag>().is_some() {
            return "Let go to leave it here. Esc puts it back".into();
        }
        if self.can_finish_line() {
            let (finish, back) = (key("line.finish"), key("line.back"));
            return format!(
                "Click for the next joint. {finish} or a double click ends it; {back} takes one back"
            );
        }
        if !self.drafted_joints().is_empty() {
            return "Click for the next joint. Esc drops it".into();
        }
        match (self.road_handle().map(|handle| handle.grip), self.is_inverting()) {
            (Some(Grip::Joint { .. }), true) => "Deletes this joint".into(),
            (Some(_), true) => "Deletes this road".into(),
            (Some(Grip::Joint { is_end: true }), _) => {
                "Click to carry the road on, or drag to move its end".into()
            }
            (Some(Grip::Joint { .. }), _) => {
                format!("Drag to move this joint; {} removes it", key("road.delete-joint"))
            }
            (Some(Grip::Tangent { .. }), _) => {
                "Drag to bend the road; a double click smooths it again".into()
            }
            (Some(Grip::Course), _) => "Click or drag to insert a joint".into(),
            (None, inverts) => how_to_use(tool, Gesture::Joints, inverts && tool == ROAD_TOOL).into(),
        }
    }
}
