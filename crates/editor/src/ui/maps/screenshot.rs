//! The dialogs that size a screenshot, and wait for it.

use bevy_egui::egui::Context;

use super::controls;
use crate::session::Session;
use crate::session::questions::{FileRequest, FileUse};
use crate::ui::dialog::{self, Dialog};
use crate::ui::{theme, widgets};

const SIZES: [([u32; 2], &str, &str); 5] = [
    ([1280, 720], "HD", "1280 × 720 pixels."),
    ([1920, 1080], "Full HD", "1920 × 1080 pixels."),
    ([3840, 2160], "4K", "3840 × 2160 pixels."),
    ([7680, 4320], "8K", "7680 × 4320 pixels."),
    ([2048, 2048], "Square", "2048 × 2048 pixels."),
];

pub(crate) struct ScreenshotDialog;

/// Keeps the map and the camera still until the picture is taken.
struct Exposure;

impl Dialog for ScreenshotDialog {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        dialog::modal(context, "Screenshot", 400.0, |ui| {
            let (shots, was_typing) = (&mut session.maps.screenshots, context.text_edit_focused());
            widgets::row(ui, "Shows", "What is in the picture.", |ui| {
                let choices = [
                    (false, "The view", "What the camera sees now."),
                    (true, "The whole map", "All of the map, from the camera's direction."),
                ];
                ui.vertical(|ui| widgets::segments(ui, &mut shots.shows_whole_map, &choices));
            });
            widgets::row(ui, "Size", "Its width and height. The window's size plays no part.", |ui| {
                ui.vertical(|ui| {
                    widgets::segments(ui, &mut shots.size, &SIZES);
                    ui.horizontal(|ui| {
                        for (side, sign) in shots.size.iter_mut().zip(["×", "pixels"]) {
                            ui.add(widgets::number(side, 16..=99_999).speed(4.0));
                            ui.colored_label(theme::FAINT, sign);
                        }
                    });
                });
            });
            let refusal = shots.refusal();
            match &refusal {
                Some(reason) => ui.colored_label(theme::WARNING, reason),
                None => ui.colored_label(theme::FAINT, "Panels and overlays are left out."),
            };
            match controls::answer(ui, &["Save…", "Cancel"], was_typing) {
                Some("Save…") if refusal.is_some() => true,
                Some("Save…") => {
                    ask_where(session);
                    false
                }
                answer => answer.is_none(),
            }
        })
    }
}

fn ask_where(session: &mut Session) {
    let request = FileRequest {
        title: "Save the screenshot",
        purpose: FileUse::Save,
        kind: ("PNG and JPEG pictures", &["png", "jpg", "jpeg"]),
        folder: None,
        name: format!("{}.png", session.file_stem()),
    };
    session.ask_for_file(request, |session, path| {
        session.order_screenshot(path);
        session.open_dialog(Exposure);
    });
}

impl Dialog for Exposure {
    fn show(&mut self, context: &Context, session: &mut Session) -> bool {
        let Some([width, height]) = session.maps.screenshots.order.as_ref().map(|order| order.size) else {
            return false;
        };
        let goes_on = dialog::modal(context, "Taking the screenshot…", 300.0, |ui| {
            ui.colored_label(theme::FAINT, format!("Drawing the map at {width} × {height} pixels."));
            dialog::answer(ui, &["Cancel"]).is_none()
        });
        session.maps.screenshots.order.take_if(|_| !goes_on);
        goes_on
    }
}
