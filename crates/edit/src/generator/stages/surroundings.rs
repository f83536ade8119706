//! What a map has near each vertex, for the stages that dress it.

use std::sync::OnceLock;

use highground_map::{Map, ObjectKind, Rect, Site, layers};
use highground_nav::{FlowField, FlowRequest, Movement};

use crate::field::Field;
use crate::generator::Setting;
use crate::generator::arena::Arena;
use crate::generator::guide::Guide;
use crate::ground::heights;

/// What several stages ask for, worked out when the first does.
#[derive(Default)]
pub(in crate::generator) struct Surroundings {
    canopy: OnceLock<Field<f32>>,
    wetness: OnceLock<Field<f32>>,
}

impl Surroundings {
    /// For the stages after the trees.
    pub(super) fn canopy(&self, arena: &Arena, map: &Map) -> &Field<f32> {
        self.canopy.get_or_init(|| canopy(arena, map))
    }

    /// For the stages after the water.
    pub(super) fn wetness(&self, arena: &Arena, map: &Map) -> &Field<f32> {
        self.wetness.get_or_init(|| wetness(arena, map))
    }
}

/// From 0 to 1 in the midst of it: marks that are spread over a few metres.
fn spread(arena: &Arena, marks: &Field<f32>) -> Field<f32> {
    let reach = (3.0 / arena.step()).round().max(1.0) as i32;
    let along = |field: &Field<f32>, [x, z]: [i32; 2]| {
        Field::par_from_fn(field.sites, |vertex| {
            let weighted = |step: i32| {
                field.nearest(vertex.offset(x * step, z * step)) * (reach + 1 - step.abs()) as f32
            };
            (-reach..=reach).map(weighted).sum::<f32>() / (reach + 1).pow(2) as f32
        })
    };
    arena.evened(&along(&along(marks, [1, 0]), [0, 1]))
}

fn canopy(arena: &Arena, map: &Map) -> Field<f32> {
    /// Square metres that a tree has in a dense wood.
    const CROWN: f64 = 6.5;
    let mut marks = Field::filled(arena.vertices(), 0.0);
    let each = (CROWN / map.layout().cell_size.to_f64().powi(2)) as f32;
    for (_, tree) in map.objects().iter().filter(|(_, object)| matches!(object.kind, ObjectKind::Tree(_))) {
        let vertex = arena.on_grid(arena.place_of(tree.position)).round().as_ivec2().to_array();
        marks[arena.vertices().clamp(vertex)] += each;
    }
    spread(arena, &marks)
}

fn wetness(arena: &Arena, map: &Map) -> Field<f32> {
    let (ground, water) = (heights(map, arena.vertices()), Field::of(map, &layers::WATER, arena.vertices()));
    spread(
        arena,
        &Field::par_from_fn(ground.sites, |vertex| f32::from(water[vertex].height() > Some(ground[vertex]))),
    )
}

/// Nearness to the foot of a wall.
pub(super) fn shelter(arena: &Arena, map: &Map) -> Field<f32> {
    let levels = Field::of(map, &layers::LEVEL, arena.vertices());
    let is_foot = |vertex| {
        Rect::of(vertex).grown(1).sites().any(|other: [i32; 2]| levels.nearest(other) > levels[vertex])
    };
    spread(arena, &Field::par_from_fn(levels.sites, |vertex| f32::from(is_foot(vertex))))
}

/// 1 on crags, and on open ground that a unit of some size reaches from no start, if there are starts.
pub(super) fn wilds(setting: &Setting, guide: &Guide, map: &Map) -> Field<f32> {
    /// Too wide for the gaps in a wood.
    const RADIUS: f32 = 1.0;
    let (arena, pathing) = (&setting.arena, setting.pathing(map));
    let mut fields: Vec<FlowField> = Vec::new();
    for start in map.objects().starts().map(|(.., start)| start.position) {
        if fields.iter().all(|field| field.cost(start).is_none()) {
            fields.push(pathing.flow_field(&FlowRequest::new(start).radius(RADIUS)));
        }
    }
    arena.field(|vertex, at| {
        let at = arena.on_map(at).as_vec2();
        let is_cut_off = !fields.is_empty() && fields.iter().all(|field| field.cost(at).is_none());
        let is_spare = || guide.yards[vertex] > 0.0 && pathing.has_room(at, RADIUS, Movement::Ground);
        f32::from(guide.crags[vertex] > 0.0 || (is_cut_off && is_spare()))
    })
}
