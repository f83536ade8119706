//! Ctrl+click, which takes the chosen tool's settings from what is under the pointer.

use serde_json::{Map as JsonObject, Value};

use super::words::{cliff_name, layer_name, prototype_names};
use crate::session::Session;
use crate::wording::listed;

impl Session {
    pub(crate) fn is_picking(&self) -> bool {
        self.pointer.modifiers.ctrl && !self.pointer.is_dragging() && self.gestures.draft.is_none()
    }

    pub(super) fn pick(&mut self) {
        let Some(picked) = self.pickable() else { return self.say(NOTHING_TO_PICK) };
        self.say(format!("Picked {}", self.in_words(&picked)));
        self.palette.settings_mut().extend(picked);
    }

    pub(super) fn pick_hint(&self) -> String {
        self.pickable().map_or(NOTHING_TO_PICK.into(), |picked| format!("Picks {}", self.in_words(&picked)))
    }

    fn pickable(&self) -> Option<JsonObject<String, Value>> {
        let tool = self.document.registry().find(self.palette.tool).ok()?;
        tool.pick(self.document.map(), self.document.pack(), self.pointer.hover?)
    }

    fn in_words(&self, picked: &JsonObject<String, Value>) -> String {
        let document = &self.document;
        listed(picked.iter().map(|(name, value)| match (name.as_str(), value) {
            ("layer", _) => layer_name(document, value),
            ("type", _) => format!("{} cliffs", cliff_name(document, value)),
            ("prototypes", _) => prototype_names(document, value).unwrap_or_default(),
            ("height", Value::Number(metres)) => {
                format!("a height of {:.2} m", metres.as_f64().unwrap_or(0.0))
            }
            ("player", Value::Number(player)) => format!("player {}", player.as_u64().unwrap_or(0) + 1),
            (_, Value::Number(number)) if number.is_f64() => {
                format!("{name} {:.2}", number.as_f64().unwrap_or(0.0))
            }
            (_, Value::String(text)) => format!("{} {}", name.replace('_', " "), text.replace('-', " ")),
            _ => format!("{} {value}", name.replace('_', " ")),
        }))
    }
}

const NOTHING_TO_PICK: &str = "This tool has nothing to pick here";
