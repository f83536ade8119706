//! The dialog that offers the work of an editor that stopped.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, ColorImage, Context, Frame, Key, Label, Modifiers, Rect, Response, RichText, Sense,
    Stroke, TextureHandle, TextureOptions, Ui, UiBuilder, Vec2, pos2,
};

use crate::session::Session;
use crate::session::files::Leave;
use crate::session::files::recovery::{FileState, LostWork};
use crate::ui::dialog::{self, Dialog};
use crate::ui::maps::controls;
use crate::ui::theme;
use crate::wording::counted;

const WIDTH: f32 = 480.0;
const PICTURE_SIDE: f32 = 80.0;

pub(crate) struct RecoveryDialog {
    /// Never empty.
    offers: Vec<Offer>,
    chosen: usize,
    is_discarding: bool,
}

struct Offer {
    work: Arc<LostWork>,
    texture: Option<TextureHandle>,
}

impl Dialog for RecoveryDialog {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        if self.is_discarding {
            self.is_discarding =
                dialog::modal(context, "Discard this work?", WIDTH, |ui| self.confirm(ui, session));
            if !self.is_discarding {
                context.request_repaint();
            }
            return !self.offers.is_empty();
        }
        dialog::modal(context, "Recover your work?", WIDTH, |ui| {
            ui.label(match self.offers.len() {
                1 => "The editor stopped before this was saved. It is here as it was at your last step.",
                _ => "The editor stopped before these were saved. Recover one, and the rest wait.",
            });
            ui.add_space(4.0);
            self.list(ui);
            ui.add_space(2.0);
            ui.colored_label(theme::FAINT, "Later keeps it until you recover or discard it.");
            let answer = dialog::answer(ui, &["Recover", "Later", "Discard"]);
            if answer == Some("Recover") {
                session.leave(Leave::Recover(self.offers[self.chosen].work.clone()));
            }
            self.is_discarding = answer == Some("Discard");
            answer.is_none() || self.is_discarding
        })
    }
}

impl RecoveryDialog {
    pub(crate) fn new(found: Vec<Arc<LostWork>>) -> Self {
        let offers = found.into_iter().map(|work| Offer { work, texture: None }).collect();
        Self { offers, chosen: 0, is_discarding: false }
    }

    fn list(&mut self, ui: &mut Ui) {
        let count = self.offers.len();
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| usize::from(ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))));
        self.chosen = (self.chosen + down).saturating_sub(up).min(count - 1);
        let height = (ui.ctx().content_rect().height() - 240.0).clamp(110.0, 360.0);
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for (index, offer) in self.offers.iter_mut().enumerate() {
                let response = offer.show(ui, count > 1 && index == self.chosen);
                if response.clicked() {
                    self.chosen = index;
                }
                if index == self.chosen && up != down {
                    response.scroll_to_me(None);
                }
            }
        });
    }

    /// Says whether the question still stands.
    fn confirm(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        self.offers[self.chosen].show(ui, false);
        ui.add_space(2.0);
        ui.label("These steps will be gone for good. No map file is touched.");
        let answer = dialog::answer(ui, &["Keep it", "Discard for good"]);
        if answer == Some("Discard for good") && session.discard_lost_work(&self.offers[self.chosen].work) {
            self.offers.remove(std::mem::take(&mut self.chosen));
        }
        answer.is_none()
    }
}

impl Offer {
    fn show(&mut self, ui: &mut Ui, is_chosen: bool) -> Response {
        let edge = Stroke::new(1.5, if is_chosen { theme::ACCENT } else { theme::CARD });
        let frame = Frame::new().fill(theme::CARD).stroke(edge).corner_radius(6).inner_margin(8);
        let card = ui.scope_builder(UiBuilder::new().sense(Sense::CLICK), |ui| {
            frame.show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.horizontal_top(|ui| {
                    self.picture(ui);
                    ui.add_space(4.0);
                    ui.vertical(|ui| facts(ui, &self.work));
                });
            });
        });
        card.response
    }

    fn picture(&mut self, ui: &mut Ui) {
        let texture = self.texture.get_or_insert_with(|| {
            let picture = &self.work.picture;
            let size = [picture.width, picture.height].map(|side| side as usize);
            let image = ColorImage::from_rgba_unmultiplied(size, picture.pixels.as_flattened());
            ui.ctx().load_texture("lost work", image, TextureOptions::LINEAR)
        });
        let (area, _) = ui.allocate_exact_size(Vec2::splat(PICTURE_SIDE), Sense::hover());
        let size = texture.size_vec2() * PICTURE_SIDE / texture.size_vec2().max_elem();
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().rect_filled(area, 0, theme::WELL);
        ui.painter().image(texture.id(), Rect::from_center_size(area.center(), size), whole, Color32::WHITE);
    }
}

fn facts(ui: &mut Ui, work: &LostWork) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.add(Label::new(theme::bold(work.name().replace(char::is_control, " ")).size(14.0)).truncate());
    ui.label(format!("{} · {}", counted(work.steps(), "unsaved step"), controls::age(work.time())));
    let place = work.path().map_or("It was never saved to a file".into(), |path| path.display().to_string());
    ui.add(Label::new(RichText::new(place).color(theme::FAINT)).truncate());
    let warning = match work.file {
        FileState::Never | FileState::Same => return,
        FileState::Changed(_) => "The file has changed since. Saving asks before replacing it.",
        FileState::Gone => "The file is gone, but the whole map is here.",
    };
    ui.colored_label(theme::WARNING, warning);
}
