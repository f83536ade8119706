//! The rules by which a tileset paints a map.

use bevy_egui::egui::{Button, CollapsingHeader, RichText, Ui, vec2};
use egui_phosphor::regular as icons;
use highground::map::pack::{PaintRule, Tileset};

use super::fields::{self, Scale};
use super::form::{self, Field, Form};
use crate::session::Session;
use crate::session::pack::entry::Entry;
use crate::session::pack::sections::RULES;
use crate::session::pack::values;
use crate::ui::pickers::faces::Face;
use crate::ui::{theme, widgets};
use crate::wording::in_words;

const MOST_RULES: usize = 32;
const DISTANCES: Scale = Scale::Free(0.0..=32_000.0, " m");

/// A range that a rule can have: its field, the rule's value, what it starts as and what it takes.
type Condition = (Field, Option<[f64; 2]>, [f64; 2], Scale);

fn conditions(rule: &PaintRule) -> [Condition; 5] {
    let levels = rule.level.map(|levels| levels.map(f64::from));
    let heights = Scale::Free(-32_000.0..=32_000.0, " m");
    [
        (
            ("slope", "Slope", "Only where it is this steep."),
            rule.slope,
            [20.0, 90.0],
            Scale::Free(0.0..=90.0, "°"),
        ),
        (("height", "Height", "Only between these heights."), rule.height, [0.0, 20.0], heights),
        (("level", "Level", "Only on these cliff levels."), levels, [0.0, 4.0], Scale::Whole(0.0..=255.0)),
        (
            ("cliff-distance", "From cliffs", "Only this far from a cliff."),
            rule.cliff_distance,
            [0.0, 4.0],
            DISTANCES,
        ),
        (
            ("water-distance", "From water", "Only this far from water."),
            rule.water_distance,
            [0.0, 4.0],
            DISTANCES,
        ),
    ]
}

pub(super) fn show(ui: &mut Ui, session: &mut Session, entry: &Entry, tileset: &Tileset) {
    ui.colored_label(theme::FAINT, "Each rule paints over those above it, wherever all its ranges hold.");
    let count = tileset.auto_paint.len();
    ui.horizontal(|ui| {
        let refusal =
            session.pack_refusal().or((count >= MOST_RULES).then_some("A tileset has at most 32 rules"));
        if widgets::press(
            ui,
            Button::new(format!("{}  Add a rule", icons::PLUS)),
            "Adds one at the end.",
            refusal,
        ) {
            let mut rule = PaintRule::everywhere(u8::from(tileset.layers.len() > 1));
            rule.noise = 0.2;
            session.edit_part("Add a rule", (entry, RULES), |draft, rules| {
                draft.insert_row(rules, count, values::rule(&rule, tileset))
            });
        }
        let tip = "Paints the whole map by the rules of its tileset.";
        if widgets::press(ui, Button::new(format!("{}  Paint the map…", icons::MAGIC_WAND)), tip, None) {
            session.open_map_action("map.autopaint");
        }
    });
    for (number, rule) in tileset.auto_paint.iter().enumerate() {
        let row = number.to_string();
        let form = &mut Form { session, entry, within: &[RULES, &row] };
        ui.push_id(number, |ui| {
            widgets::card(ui, |ui| {
                heading(ui, form, tileset, number);
                let header = CollapsingHeader::new(RichText::new(summary(rule)).size(11.5)).id_salt("ranges");
                let header = header.show_unindented(ui, |ui| settings(ui, form, rule)).header_response;
                header.on_hover_text("Shows or hides where this rule paints.");
            })
        });
    }
}

/// Short enough for one line.
fn summary(rule: &PaintRule) -> String {
    let ranges = conditions(rule).into_iter().filter_map(|((_, label, _), range, _, scale)| {
        let unit = if let Scale::Free(_, unit) = scale { unit } else { "" };
        range.map(|[from, to]| format!("{label} {from:.1} to {to:.1}").replace(".0", "") + unit)
    });
    let patches = (rule.noise < 1.0).then(|| format!("{:.0}% in patches", rule.noise * 100.0));
    match &Vec::from_iter(ranges.chain(patches))[..] {
        [] => "Everywhere".into(),
        [first, _, _, ..] => format!("{first}, and more"),
        few => few.join(", "),
    }
}

fn heading(ui: &mut Ui, form: &mut Form, tileset: &Tileset, number: usize) {
    let (rule, list) = (&tileset.auto_paint[number], (form.entry, RULES));
    let layers = Vec::from_iter(tileset.layers.iter().map(|layer| layer.name.as_str()));
    let Some(&name) = layers.get(usize::from(rule.layer)) else { return };
    ui.horizontal(|ui| {
        let swatch = ui.allocate_space(vec2(28.0, 22.0)).1;
        Face::Layer(tileset, rule.layer.into()).paint(ui, swatch, form.session.document.pack());
        let refusal = form.session.pack_refusal();
        let choice = ui.add_enabled_ui(refusal.is_none(), |ui| fields::choice(ui, name, &layers, 112.0));
        widgets::tooltip(choice.response, ("", ""), "The layer that it paints.", refusal);
        if let Some(layer) = choice.inner {
            form.set("Rule", vec![("layer", Some(layer.into()))]);
        }
        let (session, count) = (&mut *form.session, tileset.auto_paint.len());
        if form::press(
            ui,
            session,
            icons::ARROW_UP,
            "Paints it earlier.",
            (number == 0).then_some("It is the first"),
        ) {
            session.edit_part("Move a rule", list, |draft, rules| draft.swap_rows(rules, number - 1));
        }
        let refusal = (number + 1 == count).then_some("It is the last");
        if form::press(ui, session, icons::ARROW_DOWN, "Paints it later.", refusal) {
            session.edit_part("Move a rule", list, |draft, rules| draft.swap_rows(rules, number));
        }
        if form::press(ui, session, icons::COPY, "Duplicates this rule.", None) {
            session.edit_part("Duplicate a rule", list, |draft, rules| {
                draft.insert_row(rules, number + 1, values::rule(rule, tileset))
            });
        }
        if form::press(ui, session, icons::TRASH, &format!("Removes this rule for {}.", in_words(name)), None)
        {
            session.edit_part("Remove a rule", list, |draft, rules| draft.remove(rules, &number.to_string()));
        }
    });
}

fn settings(ui: &mut Ui, form: &mut Form, rule: &PaintRule) {
    for (field, range, first, scale) in conditions(rule) {
        form.optional(ui, field, |ui| {
            let switched = fields::switch(ui, range.is_some()).map(|is_on| is_on.then_some(first));
            if range.is_none() {
                ui.colored_label(theme::FAINT, "Any");
            }
            let changed = range.and_then(|range| fields::pair(ui, range, "to", &scale));
            switched.or(changed.map(Some)).map(|range| range.map(values::pair))
        });
    }
    form.number(
        ui,
        ("noise", "Coverage", "How much of that ground it covers, in patches."),
        rule.noise,
        Scale::Share,
    );
    let field = ("noise-size", "Patch size", "The distance from one patch to the next.");
    form.number(ui, field, rule.noise_size, Scale::Slider(1.0..=4096.0, " m"));
    form.number(ui, ("weight", "Weight", "How thickly it is painted."), rule.weight, Scale::Share);
}
