//! The editor's colours, type and icons.

use std::sync::Arc;

use bevy_egui::egui::{
    self, Color32, FontData, FontFamily, FontId, Margin, RichText, Stroke, TextStyle, vec2,
};
use egui_phosphor::regular as icons;

pub(super) const ACCENT: Color32 = Color32::from_rgb(240, 190, 90);
pub(super) const ON_ACCENT: Color32 = Color32::from_rgb(34, 26, 10);
pub(super) const GOOD: Color32 = Color32::from_rgb(126, 206, 140);
pub(super) const INFO: Color32 = Color32::from_rgb(120, 190, 250);
pub(super) const WARNING: Color32 = Color32::from_rgb(255, 160, 110);
pub(super) const ERROR: Color32 = Color32::from_rgb(250, 108, 108);
pub(super) const TEXT: Color32 = Color32::from_rgb(222, 226, 232);
pub(super) const FAINT: Color32 = Color32::from_rgb(146, 155, 168);
/// From the deepest surface to the highest.
pub(super) const WELL: Color32 = Color32::from_rgb(16, 19, 24);
pub(super) const PANEL: Color32 = Color32::from_rgb(24, 28, 35);
pub(super) const CARD: Color32 = Color32::from_rgb(33, 38, 47);
pub(super) const LINE: Color32 = Color32::from_rgb(48, 54, 65);

fn bold_family() -> FontFamily {
    FontFamily::Name("bold".into())
}

fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    // egui's own fonts stay behind these, for the signs that they lack.
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    fonts.font_data.insert(
        "icons".into(),
        Arc::new(FontData::from_static(egui_phosphor::Variant::Regular.font_bytes())),
    );
    let faces = [
        ("text", ttf_noto_sans::REGULAR, FontFamily::Proportional),
        ("bold", ttf_noto_sans::BOLD, bold_family()),
    ];
    for (name, bytes, family) in faces {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [vec![name.into(), "icons".into()], fallbacks.clone()].concat());
    }
    fonts
}

/// The fonts take effect in the next pass.
pub(crate) fn install(context: &egui::Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    // The view is laid out in the window's own pixels, which egui's zoom would no longer match.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    // The clock moves by frames, so a slow one would turn a click into a long press.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.all_styles_mut(|style| {
        for (text, size) in [(TextStyle::Body, 12.5), (TextStyle::Button, 12.5), (TextStyle::Small, 11.0)] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.text_styles.insert(TextStyle::Heading, FontId::new(16.0, bold_family()));
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.interact_size.y = 21.0;
        style.spacing.slider_width = 90.0;
        style.spacing.slider_rail_height = 4.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.animation_time = 0.0;
        colour(&mut style.visuals);
    });
}

fn colour(visuals: &mut egui::Visuals) {
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
    (visuals.faint_bg_color, visuals.hyperlink_color, visuals.weak_text_color) = (CARD, ACCENT, Some(FAINT));
    (visuals.warn_fg_color, visuals.error_fg_color) = (WARNING, ERROR);
    (visuals.window_stroke, visuals.window_corner_radius) = (Stroke::new(1.0, LINE), 8.into());
    visuals.selection.bg_fill = Color32::from_rgb(112, 85, 36);
    visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 236, 196));
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
    // A blinking cursor would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    (widgets.noninteractive.fg_stroke.color, widgets.noninteractive.bg_stroke.color) = (TEXT, LINE);
    for (widget, [red, green, blue]) in [
        (&mut widgets.inactive, [47, 54, 66]),
        (&mut widgets.hovered, [62, 71, 86]),
        (&mut widgets.active, [76, 86, 104]),
        (&mut widgets.open, [62, 71, 86]),
    ] {
        widget.bg_fill = Color32::from_rgb(red, green, blue);
        (widget.weak_bg_fill, widget.fg_stroke.color) = (widget.bg_fill, TEXT);
        (widget.corner_radius, widget.expansion, widget.bg_stroke) = (4.into(), 0.0, Stroke::NONE);
    }
    // That of a checkbox or a slider's rail, which has no text to show where it is.
    widgets.inactive.bg_fill = Color32::from_rgb(62, 71, 86);
    widgets.hovered.bg_fill = widgets.active.bg_fill;
}

pub(super) fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).family(bold_family())
}

pub(super) fn panel_frame(vertical_margin: i8) -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(Margin::symmetric(8, vertical_margin))
}

/// For bars and notes that float over the view.
pub(super) fn floating_frame() -> egui::Frame {
    egui::Frame::new().fill(PANEL).stroke(Stroke::new(1.0, LINE)).corner_radius(6).inner_margin(4)
}

pub(super) fn icon_of(tool_or_category: &str) -> &'static str {
    match tool_or_category {
        "Height" => icons::MOUNTAINS,
        "height.raise" => icons::ARROW_FAT_LINES_UP,
        "height.smooth" => icons::WAVE_SINE,
        "height.flatten" => icons::ARROWS_IN_LINE_VERTICAL,
        "height.set" => icons::RULER,
        "Cliffs" | "cliff.raise" => icons::STEPS,
        "cliff.set" => icons::STACK,
        "cliff.ramp" => icons::TREND_UP,
        "height.noise" | "map.noise" => icons::WAVEFORM,
        "height.terrace" | "map.cliffs" => icons::STAIRS,
        "map.generate" => icons::DICE_FIVE,
        "height.erode" | "map.erode" => icons::CLOUD_RAIN,
        "height.slope" => icons::ANGLE,
        "cliff.stair" => icons::ESCALATOR_UP,
        "cliff.type" => icons::WALL,
        "cliff.clean" => icons::BROOM,
        "paint.tile" => icons::SQUARES_FOUR,
        "paint.fill" | "water.fill" => icons::PAINT_BUCKET,
        "paint.smooth" => icons::GRADIENT,
        "paint.auto" | "map.autopaint" => icons::MAGIC_WAND,
        "tree.erase" => icons::AXE,
        "detail.paint" => icons::FLOWER_TULIP,
        "detail.erase" => icons::SCISSORS,
        "Decor" | "decor.place" => icons::CUBE,
        "decor.erase" | "water.erase" | "pathing.clear" => icons::ERASER,
        "decor.select" => icons::CURSOR,
        "Pathing" | "pathing.paint" | "map.rules" => icons::FOOTPRINTS,
        "marker.base" => icons::CASTLE_TURRET,
        "marker.point" => icons::MAP_PIN,
        "marker.region" => icons::BOUNDING_BOX,
        "Roads" | "road.draw" => icons::PATH,
        "Ground" | "ground.hole" => icons::SHOVEL,
        "ground.block" => icons::PLUS_SQUARE,
        "Stamps" | "stamp.place" => icons::STAMP,
        "stamp.copy" => icons::COPY,
        "Map" => icons::MAP_TRIFOLD,
        "map.info" => icons::INFO,
        "map.environment" => icons::SUN,
        "map.tileset" => icons::SWATCHES,
        "map.resize" => icons::RESIZE,
        "map.transform" => icons::ARROW_CLOCKWISE,
        "map.symmetrize" => icons::FLIP_HORIZONTAL,
        "Paint" | "paint.layer" => icons::PAINT_BRUSH,
        "Vegetation" | "tree.place" => icons::TREE,
        "Water" | "water.paint" => icons::DROP,
        "Markers" | "marker.start" => icons::FLAG,
        _ => icons::WRENCH,
    }
}
