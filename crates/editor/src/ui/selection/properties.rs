//! The properties tab: what is selected, where it stands, and then whatever its kind has.

use bevy::math::DVec2;
use bevy_egui::egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui};
use egui_phosphor::regular as icons;

use super::fields::{self, Edited, Unit};
use super::{details, icon_of};
use crate::commands::Command;
use crate::session::Session;
use crate::session::selection::changes::Change;
use crate::session::selection::chosen::Chosen;
use crate::session::selection::kinds::{Kind, name_of};
use crate::session::selection::values::Shared;
use crate::ui::{theme, widgets};

pub(in crate::ui) fn show(ui: &mut Ui, session: &mut Session) {
    let chosen = session.selection.chosen.clone();
    if chosen.ids.is_empty() {
        return nothing_selected(ui, session);
    }
    finish_typing_on_a_press(ui);
    title(ui, session, &chosen);
    // What is half typed for one selection must never reach another.
    let of = (chosen.ids.len(), chosen.ids.first(), chosen.ids.last());
    ScrollArea::vertical().id_salt("properties").auto_shrink(false).show(ui, |ui| {
        let spacing = ui.spacing_mut();
        (spacing.item_spacing.x, spacing.button_padding.x, spacing.interact_size.x) = (4.0, 5.0, 54.0);
        ui.push_id(of, |ui| {
            if chosen.only_kind().is_none() {
                kinds(ui, session, &chosen);
            }
            ui.add_enabled_ui(chosen.can_change(), |ui| {
                details::identity(ui, session, &chosen);
                placement(ui, session, &chosen);
                details::rest(ui, session, &chosen);
            });
        });
    });
}

fn nothing_selected(ui: &mut Ui, session: &mut Session) {
    let text = "Select objects in the view or the outline, and edit them here.";
    widgets::empty_state(ui, icons::CURSOR, theme::FAINT, text);
    if !session.is_selecting() {
        let button = Button::new("Take the Select tool");
        ui.vertical_centered(|ui| widgets::command_as(ui, session, Command::named("select.tool"), button));
    }
}

/// egui would wait for the release, by when the press may have changed the selection or the tab.
fn finish_typing_on_a_press(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    let ours =
        focused.filter(|field| field.layer_id == ui.layer_id() && ui.max_rect().intersects(field.rect));
    if let Some(field) =
        ours.filter(|field| !field.contains_pointer() && ui.input(|input| input.pointer.any_pressed()))
    {
        field.surrender_focus();
    }
}

fn title(ui: &mut Ui, session: &mut Session, chosen: &Chosen) {
    let name = session
        .lone_object()
        .map_or_else(|| chosen.counted(), |object| name_of(object, session.document.pack()));
    ui.horizontal(|ui| {
        ui.label(
            RichText::new(chosen.only_kind().map_or(icons::STACK, icon_of)).size(16.0).color(theme::ACCENT),
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            widgets::command_icon(ui, session, "select.delete");
            if chosen.count_of(Kind::Decor) > 0 {
                widgets::command_icon(ui, session, "select.lock");
            }
            widgets::command_icon(ui, session, "view.frame");
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(theme::bold(name)).truncate())
            });
        });
    });
}

fn kinds(ui: &mut Ui, session: &mut Session, chosen: &Chosen) {
    ui.horizontal_wrapped(|ui| {
        for kind in chosen.kinds() {
            let button = Button::new(format!("{}  {}", icon_of(kind), kind.counted(chosen.count_of(kind))));
            if widgets::press(ui, button, "Keeps only these selected, to edit all that they have.", None) {
                session.select_only(kind);
            }
        }
    });
    ui.separator();
}

fn placement(ui: &mut Ui, session: &mut Session, chosen: &Chosen) {
    let (values, extent) = (&chosen.values, session.document.map().layout().extent().to_dvec2());
    let is_lone = chosen.ids.len() == 1 && chosen.only_kind() != Some(Kind::Road);
    widgets::row(
        ui,
        if is_lone { "Position" } else { "Middle" },
        "From the map's north-west corner.",
        |ui| {
            for (axis, tip) in ["Metres east.", "Metres south."].into_iter().enumerate() {
                let old = chosen.middle[axis];
                fields::along_axis(ui, 2 * axis, &Shared::same(old), (0.0..=extent[axis], Unit::Metres), tip)
                    .makes(session, |new| {
                        Change::transform("Move").with("move", (DVec2::AXES[axis] * (new - old)).to_array())
                    });
            }
        },
    );
    if values.lift.first.is_some() {
        let tip = "Metres above the ground, which it follows when that is sculpted.";
        widgets::row(ui, "Lift", tip, |ui| {
            fields::number(ui, &values.lift, (-16_000.0..=16_000.0, Unit::Metres), tip)
                .sets(session, "Lift", "lift");
        });
    }
    if values.yaw.first.is_some() {
        let tip = "Which way it faces: 0° is south, and 90° east.";
        widgets::row(ui, "Turn", tip, |ui| {
            fields::number(ui, &values.yaw, (-360.0..=360.0, Unit::Degrees), tip)
                .sets(session, "Turn", "yaw");
        });
    }
    if chosen.only_kind() == Some(Kind::Decor) {
        widgets::row(ui, "Tilt", "Forwards and sideways.", |ui| {
            for (shared, setting, tip) in
                [(&values.pitch, "pitch", "Forwards."), (&values.roll, "roll", "Sideways.")]
            {
                fields::number(ui, shared, (-180.0..=180.0, Unit::Degrees), tip)
                    .sets(session, "Tilt", setting);
            }
        });
    }
    if values.scale[0].first.is_some() {
        widgets::row(ui, "Scale", "1 is its natural size.", |ui| scale(ui, session, chosen));
    }
}

/// Only decor can be stretched, so beside trees there is one field for all three axes.
fn scale(ui: &mut Ui, session: &mut Session, chosen: &Chosen) {
    let (scale, limits) = (&chosen.values.scale, (0.01..=32.0, Unit::Times));
    if chosen.count_of(Kind::Tree) > 0 {
        let all = Shared { is_mixed: scale.iter().any(|axis| axis.is_mixed), ..scale[0].clone() };
        let edit = fields::number(ui, &all, limits, "1 is its natural size.");
        return edit.makes(session, |new| Change::set("Scale").with("scale", [new; 3]));
    }
    details::each_axis(ui, session, scale, limits, ("Scale", "scale"));
}
