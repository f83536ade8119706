//! The selected units by kind, where they stand, and the control groups.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::Vec3Swizzles;
use bevy_egui::egui::{Color32, RichText, Ui};
use highground::nav::{UnitId, UnitStatus};

use super::{Hud, button, faint};
use crate::rules::Choosing;

impl Hud<'_> {
    pub(super) fn selection(&mut self, ui: &mut Ui) {
        if let Some(notice) = self.game.notice() {
            ui.label(RichText::new(notice).color(Color32::from_rgb(255, 176, 120)));
        }
        let mut kinds = BTreeMap::<_, Vec<UnitId>>::new();
        for &id in &self.player.selection {
            self.game
                .unit(id)
                .into_iter()
                .for_each(|(troop, _)| kinds.entry(troop.kind).or_default().push(id));
        }
        if kinds.is_empty() {
            ui.label("Drag a box around your units, then right-click to move them");
        } else {
            ui.horizontal(|ui| {
                for (kind, units) in kinds {
                    let chip = button(format!(
                        "{} {}{}",
                        units.len(),
                        kind.name(),
                        if units.len() > 1 { "s" } else { "" }
                    ));
                    if ui.add(chip).on_hover_text("Select only these; with Shift, all but these").clicked() {
                        let is_dropped = ui.input(|input| input.modifiers.shift) || self.pointer.has_shift();
                        self.player.select(
                            self.game,
                            units,
                            if is_dropped { Choosing::Toggle } else { Choosing::Instead },
                        );
                    }
                }
            });
            ui.label(faint(self.whereabouts()));
        }
        let groups: Vec<_> = self.player.groups().collect();
        if !groups.is_empty() {
            ui.horizontal(|ui| {
                ui.label(faint("Groups"));
                for (number, size) in groups {
                    if ui
                        .add(button(format!("{number}: {size}")))
                        .on_hover_text(format!("Select this group ({number})"))
                        .clicked()
                    {
                        self.player.recall_group(self.game, number, Choosing::Instead);
                    }
                }
            });
        }
    }

    /// Such as "Moving on level 2 and 3: dirt, grass".
    fn whereabouts(&self) -> String {
        let (mut levels, mut surfaces, mut is_moving) = (BTreeSet::new(), BTreeSet::new(), false);
        for (_, state) in self.player.selection.iter().filter_map(|&id| self.game.unit(id)) {
            let at = self.terrain.to_world(state.position.extend(0.0).xzy()).xz();
            levels.extend(self.terrain.level(at).map(|level| level.0));
            surfaces.extend(self.terrain.surface_kind(at));
            is_moving |= state.status == UnitStatus::Moving;
        }
        let levels = Vec::from_iter(levels.iter().map(u8::to_string)).join(" and ");
        let surfaces = Vec::from_iter(surfaces).join(", ");
        format!("{} on level {levels}: {surfaces}", if is_moving { "Moving" } else { "Standing" })
    }
}
