//! The buttons for what the selection can do.

use bevy_egui::egui::{Button, Ui, vec2};

use super::{Hud, button, faint};

/// A pack may have more; the key reaches them all.
const MOST_BLUEPRINTS: usize = 8;

const KEYS: &str = "Left click or drag: select; with Shift, add
Right click: move, also on the minimap
Right click on a tree, with only workers: fell it
Ctrl+A: select all
Ctrl+digit: make a group; digit: select it
Space: look at the selection
WASD, arrows or middle drag: pan; wheel: zoom";

impl Hud<'_> {
    pub(super) fn orders(&mut self, ui: &mut Ui) {
        let press = |ui: &mut Ui, button: Button, refusal: Option<&str>, tip: &str| {
            let response = ui.add_enabled(refusal.is_none(), button.min_size(vec2(140.0, 0.0)));
            response.on_hover_text(tip).on_disabled_hover_text(refusal.unwrap_or_default()).clicked()
        };
        let no_worker = self
            .game
            .workers_among(&self.player.selection)
            .is_empty()
            .then_some("Select a worker to build (B)");
        for index in 0..self.game.blueprints.len().min(MOST_BLUEPRINTS) {
            let label = button(format!("Build {}", self.game.blueprints[index].name));
            let tip = "Then click the ground; a right click cancels (B)";
            if press(ui, label.selected(self.player.placing == Some(index)), no_worker, tip) {
                self.player.plan(self.game, index);
            }
        }
        let formation = button(format!("Formation: {}", self.player.formation_name()));
        if press(ui, formation, None, "How the units stand after their next move (F)") {
            self.player.change_formation();
        }
        let no_unit = self.player.selection.is_empty().then_some("Select units to halt (H)");
        if press(ui, button("Halt"), no_unit, "Stop the selected units (H)") {
            self.game.stop(&self.player.selection);
        }
        ui.label(faint("Point here for the keys")).on_hover_text(KEYS);
    }
}
