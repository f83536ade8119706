//! The form for the season, the light and the weather.

use std::ops::RangeInclusive;

use bevy_egui::egui::Ui;
use highground::map::Environment;
use serde_json::{Value, json};

use super::values::Values;
use crate::ui::widgets;

const SEASONS: [(Option<u8>, &str, &str); 4] = [
    (Some(1), "Spring", "Fresh leaves."),
    (Some(2), "Summer", "Everything in full green."),
    (Some(3), "Autumn", "Turning leaves."),
    (Some(0), "Winter", "Bare trees and snow."),
];

const LIGHTS: [(Option<usize>, &str, &str); 4] = [
    (Some(0), "Dawn", "A low, pale sun in the east."),
    (Some(1), "Day", "The usual light."),
    (Some(2), "Dusk", "A low, red sun in the west."),
    (Some(3), "Night", "Moonlight, bright enough to play by."),
];

/// The settings that make each of [`LIGHTS`].
fn lights() -> [Value; 4] {
    let light = |[yaw, pitch]: [f64; 2], colors: [[u8; 3]; 3], [sun, ambient]: [f64; 2]| {
        json!({
            "sun_yaw": yaw, "sun_pitch": pitch, "sun_color": colors[0], "sun_strength": sun,
            "ambient_color": colors[1], "ambient_strength": ambient, "haze_color": colors[2],
        })
    };
    let day = Environment::default();
    [
        light([70.0, 20.0], [[255, 216, 176], [196, 200, 250], [214, 190, 190]], [1.25, 1.0]),
        light(
            [day.sun_yaw.degrees(), day.sun_pitch.degrees()],
            [day.sun_color, day.ambient_color, day.haze_color],
            [1.0, 1.0],
        ),
        light([285.0, 16.0], [[255, 170, 110], [180, 170, 235], [204, 150, 130]], [1.5, 0.75]),
        light([30.0, 50.0], [[160, 185, 255], [120, 145, 235], [36, 48, 84]], [0.375, 0.625]),
    ]
}

pub(super) fn show(ui: &mut Ui, values: &mut Values) {
    widgets::card(ui, |ui| {
        widgets::heading(ui, "Season", |_| {});
        values.edit("season", 0.5, |season: &mut f64| {
            let mut quarter = (0..4).find(|&quarter| f64::from(quarter) / 4.0 == season.fract());
            if widgets::segments(ui, &mut quarter, &SEASONS) {
                *season = f64::from(quarter.unwrap_or_default()) / 4.0;
            }
        });
        values.row(ui, ["season", "Time of year"], |ui, season| _ = ui.add(widgets::share(season)));
    });
    widgets::card(ui, |ui| {
        widgets::heading(ui, "Light", |_| {});
        time_of_day(ui, values);
        degrees(ui, values, ["sun_yaw", "Sun from"], 0.0..=360.0);
        degrees(ui, values, ["sun_pitch", "Sun height"], 0.0..=90.0);
        for (name, label) in [("sun", "Sunlight"), ("ambient", "Shadows"), ("haze", "Haze")] {
            strength(ui, values, [&format!("{name}_strength"), label]);
        }
        widgets::row(ui, "Colours", "Of the sunlight, the light in shadows, and the haze.", |ui| {
            for (name, tip) in [
                ("sun_color", "Sunlight."),
                ("ambient_color", "The light in shadows."),
                ("haze_color", "Haze."),
            ] {
                values.edit(name, [0; 3], |color| _ = ui.color_edit_button_srgb(color).on_hover_text(tip));
            }
        });
    });
    widgets::card(ui, |ui| {
        widgets::heading(ui, "Wind", |_| {});
        degrees(ui, values, ["wind_yaw", "Direction"], 0.0..=360.0);
        strength(ui, values, ["wind_strength", "Strength"]);
    });
}

fn time_of_day(ui: &mut Ui, values: &mut Values) {
    let lights = lights();
    // Angles come back from the map rounded, and colours tell the four apart.
    let is_set = |light: &Value| values.get::<Value>("sun_color").as_ref() == Some(&light["sun_color"]);
    let mut chosen = lights.iter().position(is_set);
    if widgets::segments(ui, &mut chosen, &LIGHTS) {
        for (name, value) in chosen.and_then(|index| lights[index].as_object()).into_iter().flatten() {
            values.set(name, value);
        }
    }
}

fn degrees(ui: &mut Ui, values: &mut Values, names: [&str; 2], range: RangeInclusive<f64>) {
    values.row(ui, names, |ui, angle| _ = ui.add(widgets::slider(angle, range).max_decimals(0).suffix("°")));
}

/// 1 on an ordinary day. A larger number than the slider reaches can be typed.
fn strength(ui: &mut Ui, values: &mut Values, names: [&str; 2]) {
    values.row(ui, names, |ui, strength: &mut f64| {
        let slider = widgets::slider(strength, 0.0..=3.0).clamping(bevy_egui::egui::SliderClamping::Never);
        ui.add(slider.suffix("×"));
        *strength = strength.clamp(0.0, 100.0);
    });
}
