//! The list of what Fix all would change.

use bevy_egui::egui::{Context, RichText, ScrollArea};

use super::look_of;
use crate::session::Session;
use crate::session::review::mending::FixPlan;
use crate::ui::dialog::{Dialog, answer, modal};
use crate::ui::{theme, widgets};
use crate::wording::counted;

const AGREE: &str = "Make These Changes";

impl Dialog for FixPlan {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        modal(context, "Fix all", 480.0, |ui| {
            ui.label("These changes are made as one step, and to their symmetric twins too.");
            let room = context.content_rect().height() * 0.5;
            widgets::card(ui, |ui| {
                ScrollArea::vertical().max_height(room).auto_shrink([false, true]).show(ui, |ui| {
                    for finding in &self.fixed {
                        let (icon, color) = look_of(finding.severity);
                        ui.horizontal_top(|ui| {
                            ui.colored_label(color, icon);
                            ui.vertical(|ui| {
                                ui.spacing_mut().item_spacing.y = 0.0;
                                ui.label(theme::bold(
                                    finding.fix.as_ref().map_or("", |fix| fix.description()),
                                ));
                                ui.label(RichText::new(&finding.message).small().color(theme::FAINT));
                            });
                        });
                    }
                });
            });
            if self.left > 0 {
                let left = counted(self.left, "finding");
                ui.colored_label(theme::FAINT, format!("That leaves {left} with no safe fix."));
            }
            let chosen = answer(ui, &[AGREE, "Cancel"]);
            if chosen == Some(AGREE) {
                session.carry_out(self);
            }
            chosen.is_none()
        })
    }
}
