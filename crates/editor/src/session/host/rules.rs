//! What a game forbids: every change while its map is locked, and the tools that are not on its list.

use std::collections::BTreeSet;

use crate::session::Session;
use crate::session::palette::{SELECT_TOOL, is_pointed};
use crate::session::questions::Question;
use crate::session::sharing::WATCHING;

/// The tool that can make any change, and so stands on a list for the changes that no tool makes.
const ANY_CHANGE: &str = "map.patch";
pub(crate) const LOCKED: &str = "The game has locked the map, so nothing can be changed for now";
pub(crate) const FORBIDDEN_TOOL: &str = "This game does not allow that tool";

impl Session {
    /// An id that no tool has is reported, and the rest still count.
    pub(crate) fn allow_only(&mut self, ids: &[String]) {
        let (registry, mut allowed, mut faults) = (self.document.registry().clone(), BTreeSet::new(), vec![]);
        for id in ids {
            match registry.find(id) {
                Ok(tool) => _ = allowed.insert(tool.id),
                Err(error) => faults.push(error.to_string()),
            }
        }
        let first = registry.tools().iter().find(|tool| is_pointed(tool) && allowed.contains(tool.id));
        self.palette.allowed = Some(allowed);
        if !self.palette.allows(self.palette.tool) {
            self.palette.choose(first.map_or(SELECT_TOOL, |tool| tool.id));
        }
        if !faults.is_empty() {
            let text = "Correct the list that is given to with_allowed_tools. Its other tools work.";
            let question = Question::new("The game allows a tool that does not exist", text);
            self.open_dialog(question.cause(faults.join("\n")).choice("OK", |_| {}));
        }
    }

    pub(crate) fn is_locked(&self) -> bool {
        self.host.is_locked
    }

    pub(crate) fn set_locked(&mut self, is_locked: bool) {
        if is_locked && !self.host.is_locked {
            self.put_down();
            self.cancel_steps();
            self.cancel_opening();
            self.warn(LOCKED);
        }
        self.message.take_if(|note| !is_locked && note.text == LOCKED);
        self.host.is_locked = is_locked;
    }

    /// Why the map cannot be changed at all.
    pub(crate) fn change_refusal(&self) -> Option<&'static str> {
        self.game_s_refusal().or(self.is_watching().then_some(WATCHING))
    }

    /// Why it cannot even be put away for another, or played on.
    pub(crate) fn game_s_refusal(&self) -> Option<&'static str> {
        self.is_locked().then_some(LOCKED).or(self.lacks_terrain().then_some("The game has no terrain"))
    }

    pub(crate) fn tool_refusal(&self, tool: &str) -> Option<&'static str> {
        self.change_refusal().or((!self.palette.allows(tool)).then_some(FORBIDDEN_TOOL))
    }

    /// For the changes that no tool makes: fixes, imports and those to the content pack.
    pub(crate) fn free_change_refusal(&self) -> Option<&'static str> {
        let is_forbidden = !self.palette.allows(ANY_CHANGE);
        self.change_refusal()
            .or(is_forbidden.then_some("This game allows only the changes that its tools make"))
    }

    /// Says whether there is a refusal, and tells the user of it.
    pub(crate) fn refuses(&mut self, refusal: impl FnOnce(&Self) -> Option<&'static str>) -> bool {
        refusal(self).inspect(|reason| self.warn(*reason)).is_some()
    }

    /// Or says that it is not allowed.
    pub(crate) fn choose_tool(&mut self, tool: &'static str) {
        match self.palette.allows(tool) {
            true => self.palette.choose(tool),
            false => self.warn(FORBIDDEN_TOOL),
        }
    }
}
