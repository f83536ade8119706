//! The objects that have no model, drawn as outlines on the ground: starts, markers and regions.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use bevy::math::{DVec2, Vec2};
use bevy_egui::egui::Color32;
use egui_phosphor::regular as icons;
use highground::map::objects::{Marker, Region, RegionShape};
use highground::map::pack::{FootprintShape, Kind};
use highground::map::{ContentPack, Fixed, Object, ObjectKind, Rect};

use super::outlines::Pen;
use super::tags::{Name, Tags};
use crate::session::Session;
use crate::session::selection::bodies::START_RADIUS;
use crate::ui::ground::Ground;
use crate::ui::review::{color_of, view_outline};
use crate::ui::theme;

/// More would slow the frame, and could not be told apart.
const MOST_SHOWN: usize = 400;
/// Of roads and hidden objects too, so that no map makes the frame walk all its markers.
const MOST_LOOKED_AT: usize = 4000;

/// Draws the outlines and badges, and returns the names, which come last in the contest for room.
pub(super) fn show<'a>(ground: &Ground<'a>, session: &'a Session, tags: &mut Tags) -> Vec<Name<'a>> {
    // What a tool places shows while it is in hand.
    if session.overlays.hides_markers && !session.palette.tool.starts_with("marker.") {
        return Vec::new();
    }
    let (mut names, mut starts, mut count, pack) = (Vec::new(), Vec::new(), 0, session.document.pack());
    let near = ground.map.objects().landmarks_near(cells_in_view(ground)).take(MOST_LOOKED_AT);
    for (_, object) in near.filter(|(_, object)| !session.is_hidden(object)) {
        match &object.kind {
            ObjectKind::Start(start) if starts.len() < MOST_SHOWN => {
                starts.push((object.position.to_dvec2(), start.player));
            }
            _ if count == MOST_SHOWN => continue,
            ObjectKind::Marker(of) => names.extend(marker(ground, pack, object, of)),
            ObjectKind::Region(of) => names.push(region(ground, pack, object, of)),
            _ => continue,
        }
        count = MOST_SHOWN.min(count + 1);
    }
    for (at, player) in starts {
        Pen::new(ground, at).circle(START_RADIUS, color_of(player));
        ground.badge(at, player.saturating_add(1), color_of(player));
        tags.avoid(at);
    }
    names
}

/// With room to spare, for ground that lies lower than the camera's focus.
fn cells_in_view(ground: &Ground) -> Rect {
    let (layout, camera) = (ground.map.layout(), ground.navigation.camera);
    let eye = camera.transform().translation;
    let [min, max] = view_outline(ground.navigation)
        .fold([Vec2::new(eye.x, eye.z); 2], |[min, max], corner| [min.min(corner), max.max(corner)]);
    let (spare, extent) = (0.25 * (max - min) + 16.0, layout.extent().to_vec2());
    let [min, max] = [min - spare, max + spare]
        .map(|at| (at.clamp(Vec2::ZERO, extent) / layout.cell_size.to_f32()).as_ivec2().to_array());
    Rect::new(min, max).grown(1)
}

fn half(size: [Fixed; 2]) -> DVec2 {
    size.map(Fixed::to_f64).into()
}

fn icon_of(kinds: &BTreeMap<String, Kind>, kind: &str) -> Option<&'static str> {
    static BY_NAME: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| icons::ICONS.iter().copied().collect());
    BY_NAME.get(kinds.get(kind)?.icon.to_ascii_uppercase().replace('-', "_").as_str()).copied()
}

/// Resources speak for themselves, and a base has many, so they go without names.
fn marker<'a>(ground: &Ground, pack: &ContentPack, object: &Object, marker: &'a Marker) -> Option<Name<'a>> {
    let at = object.position.to_dvec2();
    let (pen, hall) = (Pen::new(ground, at), pack.base_layouts.first().filter(|_| marker.kind == "base"));
    let shape = pack.footprint_of(object).map(|footprint| footprint.shape);
    match (shape, hall) {
        (Some(FootprintShape::Box(size)), _) => pen.rectangle(half(size), object.yaw, theme::ACCENT),
        (Some(FootprintShape::Circle(radius)), _) => pen.circle(radius.to_f64(), theme::ACCENT),
        (None, Some(layout)) => pen.rectangle(half(layout.hall), Default::default(), Color32::WHITE),
        (None, None) => pen.circle(marker.radius.to_f64(), Color32::WHITE),
    }
    (marker.kind != "resource" || shape.is_none()).then(|| {
        let icon = icon_of(&pack.marker_kinds, &marker.kind).unwrap_or(icons::MAP_PIN);
        Name { at, icon, text: &marker.name, color: Color32::WHITE }
    })
}

fn region<'a>(ground: &Ground, pack: &ContentPack, object: &Object, region: &'a Region) -> Name<'a> {
    let (at, [red, green, blue]) = (object.position.to_dvec2(), region.color);
    let (pen, color) = (Pen::new(ground, at), Color32::from_rgb(red, green, blue));
    match region.shape {
        RegionShape::Rectangle { half_size: [x, z] } | RegionShape::Box { half_size: [x, _, z] } => {
            pen.rectangle(half([x, z]), object.yaw, color);
        }
        RegionShape::Sphere { radius } => pen.circle(radius.to_f64(), color),
        _ => {}
    }
    let icon = icon_of(&pack.region_kinds, &region.kind).unwrap_or(icons::BOUNDING_BOX);
    // Lighter, so that a dark colour can be read on the tag.
    Name { at, icon, text: &region.name, color: color.lerp_to_gamma(Color32::WHITE, 0.4) }
}
