//! The panels, dialogs and marks on the ground. They show the session and call its methods.

mod brush_panel;
mod dialogs;
mod form;
mod ground_marks;
mod landmarks;
mod pickers;
mod status_bar;
mod theme;
mod tool_panel;
mod top_bar;

use bevy::prelude::*;
use bevy_egui::{EguiContexts, egui};
use bevy_highground::{Terrain, TerrainProgress};

use self::dialogs::FileBrowser;
use crate::Edited;
use crate::navigation::Navigation;
use crate::session::Session;

/// What the interface covered in the last frame, so that nothing aimed at it reaches the ground.
#[derive(Resource, Default)]
pub(crate) struct Coverage {
    /// What the panels leave free, in logical pixels.
    pub(crate) view: Rect,
    pub(crate) is_typing: bool,
    has_open_menu: bool,
}

impl Coverage {
    pub(crate) fn is_ground(&self, pixel: Vec2) -> bool {
        self.view.contains(pixel) && !self.has_open_menu
    }
}

pub(crate) fn draw(
    mut contexts: EguiContexts,
    mut session: ResMut<Session>,
    mut coverage: ResMut<Coverage>,
    navigation: Res<Navigation>,
    terrain: Single<(&Terrain, &TerrainProgress), With<Edited>>,
    mut browser: Local<FileBrowser>,
    mut is_themed: Local<bool>,
) -> Result {
    let context = contexts.ctx_mut()?;
    if !std::mem::replace(&mut *is_themed, true) {
        // New fonts take effect in the next pass.
        theme::install(context);
        return Ok(());
    }
    let whole =
        egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    let mut ui = egui::Ui::new(context.clone(), "editor".into(), whole);
    top_bar::show(&mut ui, &mut session);
    status_bar::show(&mut ui, &session, terrain.0.pathing(), terrain.1);
    tool_panel::show(&mut ui, &mut session);
    let view = ui.available_rect_before_wrap();
    ground_marks::show(&ui.painter_at(view), &session, &navigation);
    dialogs::show(context, &mut session, &mut browser);
    *coverage = Coverage {
        view: Rect::new(view.min.x, view.min.y, view.max.x, view.max.y),
        is_typing: context.text_edit_focused(),
        has_open_menu: egui::Popup::is_any_open(context),
    };
    Ok(())
}
