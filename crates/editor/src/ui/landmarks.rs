//! The objects that have no model, drawn as outlines on the ground: starts, markers, regions and roads' joints.

use bevy::math::DVec2;
use bevy_egui::egui::Color32;
use highground::map::objects::{Marker, Region, RegionShape, Road};
use highground::map::pack::FootprintShape;
use highground::map::{ContentPack, Fixed, Object, ObjectKind};
use highground::mesh::player_color;

use super::ground_marks::Ground;
use super::theme;

const START_RADIUS: f64 = 4.0;
/// More would slow the frame, and could not be told apart.
const MOST_SHOWN: usize = 1000;

pub(super) fn show(ground: &Ground, pack: &ContentPack, shows_roads: bool) {
    for (_, object) in ground.map.objects().landmarks().take(MOST_SHOWN) {
        let at = object.position.to_dvec2();
        match &object.kind {
            ObjectKind::Start(start) => {
                let color = rgb(player_color(start.player));
                ground.circle(at, START_RADIUS, color);
                ground.badge(at, start.player.saturating_add(1), color);
            }
            ObjectKind::Marker(of) => marker(ground, pack, object, of),
            ObjectKind::Region(of) => region(ground, object, of),
            ObjectKind::Road(of) if shows_roads => road(ground, object, of),
            _ => {}
        }
    }
}

fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn half(size: [Fixed; 2]) -> DVec2 {
    size.map(Fixed::to_f64).into()
}

fn marker(ground: &Ground, pack: &ContentPack, object: &Object, marker: &Marker) {
    let at = object.position.to_dvec2();
    let hall = pack.base_layouts.first().filter(|_| marker.kind == "base");
    match (pack.footprint_of(object).map(|footprint| footprint.shape), hall) {
        (Some(FootprintShape::Box(size)), _) => {
            return ground.rectangle(at, half(size), object.yaw, theme::ACCENT);
        }
        (Some(FootprintShape::Circle(radius)), _) => {
            return ground.circle(at, radius.to_f64(), theme::ACCENT);
        }
        (None, Some(layout)) => ground.rectangle(at, half(layout.hall), Default::default(), Color32::WHITE),
        (None, None) => ground.circle(at, marker.radius.to_f64(), Color32::WHITE),
    }
    // The name would hide the badge of a start that stands here.
    let mut here = ground.map.objects().within(Fixed::ONE, object.position);
    if hall.is_none() || !here.any(|(_, other)| matches!(other.kind, ObjectKind::Start(_))) {
        ground.label(at, &marker.name, Color32::WHITE);
    }
}

fn region(ground: &Ground, object: &Object, region: &Region) {
    let (at, color) = (object.position.to_dvec2(), rgb(region.color));
    match region.shape {
        RegionShape::Rectangle { half_size: [x, z] } | RegionShape::Box { half_size: [x, _, z] } => {
            ground.rectangle(at, half([x, z]), object.yaw, color);
        }
        RegionShape::Sphere { radius } => ground.circle(at, radius.to_f64(), color),
        _ => {}
    }
    ground.label(at, &region.name, color);
}

fn road(ground: &Ground, object: &Object, road: &Road) {
    let course =
        road.course(object.position, ground.map.layout().cell_size.to_f64(), [DVec2::MIN, DVec2::MAX]);
    ground.line(course.map(|point| point.at.into()), 1.2, Color32::WHITE.gamma_multiply(0.7));
    for joint in &road.joints {
        ground.dot((object.position.to_dvec2() + joint.offset.to_dvec2()).into(), 3.5, Color32::WHITE);
    }
}
