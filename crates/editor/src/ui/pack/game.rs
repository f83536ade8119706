//! The settings of base layouts, unit sizes and buildings.

use bevy_egui::egui::{Ui, vec2};
use egui_phosphor::regular as icons;
use highground::map::pack::{BaseLayout, BaseResource, UnitSize};
use highground::map::{Fixed, Point};

use super::fields::{self, Scale};
use super::form::{self, Form};
use crate::session::pack::entry::Section;
use crate::session::pack::sections::RESOURCES;
use crate::session::pack::values;
use crate::ui::pickers::faces::Face;
use crate::ui::{theme, widgets};

pub(super) fn unit(ui: &mut Ui, form: &mut Form, unit: UnitSize) {
    let field = ("radius", "Radius", "The ground that it takes up, which decides the gaps that it passes.");
    form.number(ui, field, unit.radius.to_f64(), Scale::Slider(0.0..=32.0, " m"));
    form.switch(ui, ("flies", "Flies", "It passes over cliffs and water."), unit.flies);
}

pub(super) fn building(ui: &mut Ui, form: &mut Form, half: [Fixed; 2]) {
    form.sides(ui, ("footprint", "Footprint", "Its width and length."), half);
}

pub(super) fn base(ui: &mut Ui, form: &mut Form, layout: &BaseLayout) {
    let pack = form.session.document.pack().clone();
    let plan = ui.allocate_space(vec2(ui.available_width(), 120.0)).1;
    Face::Base(layout).paint(ui, plan, &pack);
    form.sides(ui, ("hall", "Town hall", "The width and length of its footprint."), layout.hall);
    let (kinds, list) = (Section::Resource.ids(&pack, ""), (form.entry, RESOURCES));
    widgets::heading(ui, "Resources", |ui| {
        let refusal = kinds.is_empty().then_some("The pack has no resources");
        if form::press(ui, form.session, icons::PLUS, "Adds a resource beside the last.", refusal) {
            let mut first = BaseResource::default();
            (first.prototype, first.offset, first.amount) = (kinds[0].into(), Point::new(-4.0, -10.0), 1500);
            let mut resource = layout.resources.last().cloned().unwrap_or(first);
            resource.offset.x = resource.offset.x + Fixed::whole(4);
            form.session.edit_part("Add a resource", list, |draft, rows| {
                draft.insert_row(rows, usize::MAX, values::resource(&resource))
            });
        }
    });
    if layout.resources.is_empty() {
        ui.colored_label(theme::FAINT, "It has none yet.");
    }
    for (number, resource) in layout.resources.iter().enumerate() {
        let (row, mut is_removed) = (number.to_string(), false);
        let form = &mut Form { session: form.session, entry: form.entry, within: &[RESOURCES, &row] };
        ui.separator();
        form.value(ui, ("resource", "Resource", "What lies there."), |ui| {
            let chosen =
                fields::choice(ui, &resource.prototype, &kinds, ui.available_size_before_wrap().x - 36.0);
            is_removed =
                widgets::press(ui, widgets::small_icon(icons::TRASH), "Removes this resource.", None);
            chosen.map(Into::into)
        });
        form.value(ui, ("at", "Place", "Rightward and downward from the hall, in the plan above."), |ui| {
            let scale = Scale::Free(-128.0..=128.0, " m");
            fields::pair(ui, resource.offset.to_dvec2().into(), ",", &scale).map(values::pair)
        });
        form.number(
            ui,
            ("amount", "Amount", "How much it holds."),
            resource.amount.into(),
            Scale::Whole(0.0..=1e9),
        );
        if is_removed {
            form.session.edit_part("Remove a resource", list, |draft, rows| draft.remove(rows, &row));
        }
    }
}
