//! The top corners: whose view it is, and what lies under the pointer.

use bevy_egui::egui::{Stroke, Ui};
use highground::nav::{Flags, Sight};

use super::{Hud, button, color_of, faint};

impl Hud<'_> {
    pub(super) fn sides(&mut self, ui: &mut Ui) {
        let teams: Vec<_> = self.game.homes.keys().copied().collect();
        for row in teams.chunks(4) {
            ui.horizontal(|ui| {
                for &team in row {
                    let (color, is_played) = (color_of(team), team == self.player.team);
                    let chip = button(format!("Player {}", team.number() + 1))
                        .fill(color.gamma_multiply(if is_played { 0.6 } else { 0.12 }))
                        .stroke(Stroke::new(1.0, color));
                    if ui.add(chip).on_hover_text("See and command as this player (Tab)").clicked() {
                        self.player.play_as(self.game, team);
                    }
                }
                if row.first() == teams.first() {
                    let fog = ui.add(button("Fog").selected(self.player.has_fog));
                    self.player.has_fog ^= fog.on_hover_text("Turn the fog of war on or off (V)").clicked();
                }
            });
        }
    }

    pub(super) fn survey(&self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if let Some(at) = self.pointer.ground {
                ui.label(self.describe(at));
            }
            let seconds = self.game.seconds as u32;
            ui.label(faint(format!("{}:{:02}", seconds / 60, seconds % 60)));
        });
    }

    fn describe(&self, at: bevy::math::Vec2) -> String {
        let sight = match self.fog.shown_sight(at) {
            Sight::Unexplored => return "Unexplored".into(),
            Sight::Explored => "Out of sight",
            Sight::Visible => "In sight",
        };
        let flags = self.terrain.pathing().flags_at(at);
        let uses = [(Flags::BUILDABLE, "buildable"), (Flags::WALKABLE, "walkable")];
        let usage = uses.iter().find(|(flag, _)| flags.has(*flag)).map_or("blocked", |(_, word)| word);
        let level = self.terrain.pathing().map().surface().level(at).unwrap_or_default();
        format!("{sight} · level {} · {usage}", level.0)
    }
}
