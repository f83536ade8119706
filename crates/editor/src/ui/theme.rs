//! The editor's colours, type and icons.

use bevy_egui::egui::{self, Color32, FontId, Margin, RichText, Stroke, TextStyle, vec2};
use egui_phosphor::regular as icons;

pub(super) const ACCENT: Color32 = Color32::from_rgb(240, 190, 90);
pub(super) const WARNING: Color32 = Color32::from_rgb(255, 146, 110);
pub(super) const FAINT: Color32 = Color32::from_rgb(146, 155, 168);
const TEXT: Color32 = Color32::from_rgb(222, 226, 232);
const PANEL: Color32 = Color32::from_rgb(27, 31, 38);

pub(super) fn install(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    // The view is laid out in the window's own pixels, which egui's zoom would no longer match.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        for (text, size) in [
            (TextStyle::Body, 13.5),
            (TextStyle::Button, 13.5),
            (TextStyle::Small, 11.0),
            (TextStyle::Heading, 17.0),
        ] {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.slider_width = 96.0;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, Color32::from_rgb(34, 39, 48));
        visuals.extreme_bg_color = Color32::from_rgb(18, 21, 26);
        visuals.selection.bg_fill = Color32::from_rgb(122, 92, 36);
        visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 236, 196));
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(48, 54, 65);
        for (widget, [red, green, blue]) in [
            (&mut widgets.inactive, [46, 53, 64]),
            (&mut widgets.hovered, [62, 71, 86]),
            (&mut widgets.active, [76, 86, 104]),
        ] {
            widget.bg_fill = Color32::from_rgb(red, green, blue);
            (widget.weak_bg_fill, widget.fg_stroke.color, widget.corner_radius) =
                (widget.bg_fill, TEXT, 4.into());
        }
    });
}

pub(super) fn panel_frame(vertical_margin: i8) -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(Margin::symmetric(10, vertical_margin))
}

pub(super) fn section(ui: &mut egui::Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(FAINT).extra_letter_spacing(1.0));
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
        "decor.select" => icons::ARROWS_OUT_CARDINAL,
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

/// For names from schemas and messages from libraries, which start in lower case.
pub(super) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
