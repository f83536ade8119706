//! The panels, dialogs and marks on the ground. They show the session and call its methods.

mod brush_panel;
pub(crate) mod dialog;
pub(crate) mod file_picker;
pub(crate) mod finder;
mod form;
mod gestures;
mod ground;
pub(crate) mod help;
pub(crate) mod keys;
pub(crate) mod maps;
mod no_terrain;
mod notes;
mod overlays;
pub(crate) mod pack;
mod pickers;
pub(crate) mod play_bar;
mod rail;
pub(crate) mod review;
mod selection;
pub(crate) mod sharing;
mod status_bar;
#[cfg(test)]
mod tests;
pub(crate) mod texts;
pub(crate) mod theme;
mod tool_panel;
mod top_bar;
mod widgets;
pub(crate) mod work;

use bevy::math::{Rect, Vec2};
use bevy_egui::egui::{self, Order, Ui};
use bevy_highground::TerrainProgress;
use highground::prelude::Pathing;

use self::ground::Ground;
use crate::session::Session;

/// What the interface covered in the last frame, so that nothing aimed at it reaches the ground.
#[derive(Default)]
pub(crate) struct Coverage {
    view: Rect,
    /// Windows and bars that float over the view.
    floating: Vec<Rect>,
    pub(crate) is_typing: bool,
    pub(crate) has_open_menu: bool,
}

impl Coverage {
    pub(crate) fn is_ground(&self, pixel: Vec2) -> bool {
        self.view.contains(pixel)
            && !self.has_open_menu
            && !self.floating.iter().any(|area| area.contains(pixel))
    }
}

fn from_egui(area: egui::Rect) -> Rect {
    Rect::new(area.min.x, area.min.y, area.max.x, area.max.y)
}

/// Has egui forget what is held down and what has the focus.
pub(crate) fn let_go(context: &egui::Context) {
    context.input_mut(|input| (input.pointer, input.keys_down) = Default::default());
    context.memory_mut(|memory| memory.stop_text_input());
    context.stop_dragging();
    egui::Popup::close_all(context);
}

/// `ui` covers the window.
pub(crate) fn show(
    ui: &mut Ui,
    session: &mut Session,
    terrain: Option<(&Pathing, &TerrainProgress)>,
) -> Coverage {
    // What lies behind a dialog sees no pointer, or a tooltip that was open would stay on top of the dialog.
    let pointer =
        (!session.dialogs.is_empty()).then(|| ui.input_mut(|input| std::mem::take(&mut input.pointer)));
    widgets::begin_frame(ui.ctx());
    let mut view = Rect::EMPTY;
    match terrain {
        None => no_terrain::show(ui, session),
        Some(_) if session.maps.shows_start_screen => {
            work::banner(ui, session);
            maps::start_screen(ui, session);
        }
        Some((pathing, progress)) => {
            workspace(ui, session, pathing, progress);
            view = session.navigation.view;
        }
    }
    maps::floating(ui, session);
    help::show(ui, session);
    notes::show(ui, session);
    let context = ui.ctx();
    pointer.into_iter().for_each(|pointer| context.input_mut(|input| input.pointer = pointer));
    dialog::show_foremost(context, session);
    selection::take_copied_text(context, session);
    let floating = context.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let covering = layers.filter(|layer| matches!(layer.order, Order::Middle | Order::Foreground));
        covering.filter_map(|layer| memory.area_rect(layer.id)).map(from_egui).collect()
    });
    Coverage {
        view,
        floating,
        is_typing: context.text_edit_focused(),
        has_open_menu: egui::Popup::is_any_open(context),
    }
}

fn workspace(ui: &mut Ui, session: &mut Session, pathing: &Pathing, progress: &TerrainProgress) {
    top_bar::show(ui, session);
    status_bar::show(ui, session, pathing, progress);
    rail::show(ui, session);
    if session.maps.trials.open.is_some() {
        maps::action_panel::show(ui, session);
    } else if session.settings.layout.shows_tools {
        tool_panel::show(ui, session);
    }
    if session.settings.layout.shows_side && !session.pack_editing.is_open {
        review::side_panel(ui, session);
    }
    pack::show(ui, session);
    let view = ui.available_rect_before_wrap();
    session.navigation.view = from_egui(view);
    let ground =
        Ground { painter: &ui.painter_at(view), map: session.shown_map(), navigation: &session.navigation };
    gestures::axes(&ground, session);
    overlays::marks(&ground, session, pathing);
    review::marks(&ground, session);
    selection::marks(&ground, session);
    sharing::marks(&ground, session);
    gestures::marks(&ground, session);
    overlays::floating(ui, session);
}
