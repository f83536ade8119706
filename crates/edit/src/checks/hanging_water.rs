//! A bank, a wall or the map's edge holds each body of water all round.

use std::collections::BTreeMap;

use highground_map::surface::{CellKind, CellShape};
use highground_map::{Fixed, Lattice, LayerId, Layout, Map, Rect, Site, Vertex, layers};
use rayon::prelude::*;

use super::survey::{Mask, Patches, middle};
use super::{Finding, Severity, Survey};
use crate::field::Field;

/// An edge lower than this is drawn as a shore, and nobody can tell.
const UNSEEN: Fixed = Fixed::from_raw(256);

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let (map, vertices) = (survey.map(), survey.map().layout().sites(Lattice::Vertices));
    if map.is_untouched(&LayerId::Water, vertices) {
        return Vec::new();
    }
    let mut covered = Mask::empty(vertices);
    map.read(&layers::WATER, vertices, |vertex, water| {
        if water.height().is_some() {
            covered.add(Rect::of(vertex));
        }
    });
    let (bodies, mut by_body) = (Patches::of(&covered), BTreeMap::<_, Vec<_>>::new());
    let tiles: Vec<[i32; 2]> = vertices.coarser(Layout::TILE_CELLS).sites().collect();
    let edges = tiles
        .into_par_iter()
        .flat_map_iter(|tile| loose_edges(map, Rect::of(tile).finer(Layout::TILE_CELLS)));
    for (height, vertex) in edges.collect::<Vec<_>>() {
        by_body.entry(bodies.at(vertex)).or_default().push((height, vertex));
    }
    let findings = by_body.into_values().filter_map(|edges| {
        let &(highest, _) = edges.iter().max()?;
        let worst = edges.iter().filter(|(height, _)| *height == highest).map(|&(_, vertex)| vertex);
        let message = format!(
            "This water ends {:.1} m above what is beside it, with no bank to hold it; lower it, or flood its basin.",
            highest.to_f64()
        );
        let at = middle(map.layout(), Lattice::Vertices, worst);
        Some(Finding::new(Severity::Warning, "water-hanging", message).at(at).covering(64.0))
    });
    findings.collect()
}

/// The vertices of an area whose water nothing holds, each with the height of its edge.
fn loose_edges(map: &Map, area: Rect) -> Vec<(Fixed, [i32; 2])> {
    if map.is_untouched(&LayerId::Water, area) {
        return Vec::new();
    }
    let water = Field::of(map, &layers::WATER, area.grown(1));
    let edges = area.sites().filter_map(|from: Vertex| {
        let height = water.get(from)?.height()?;
        let overhangs = CellShape::BEYOND.into_iter().filter_map(|[x, z]| {
            let (to, beyond) = (from.offset(x, z), water.get(from.offset(x, z))?.height());
            if beyond < Some(height) { overhang(map, (from, height), (to, beyond)) } else { None }
        });
        Some((overhangs.max().filter(|&height| height > UNSEEN)?, from.xz()))
    });
    edges.collect()
}

/// How far the water of one vertex stands above what should hold it at the next, which is dry or has lower water.
fn overhang(
    map: &Map,
    (from, water): (Vertex, Fixed),
    (to, beyond): (Vertex, Option<Fixed>),
) -> Option<Fixed> {
    let (layout, surface) = (map.layout(), map.surface());
    let [ground, bank] = [surface.vertex_height(from)?, surface.vertex_height(to)?];
    if let Some(lower) = beyond {
        // A stream or a waterfall drops with its bed, and a gentle tilt does not show.
        let step = water - lower.max(bank) - (ground - bank).max(Fixed::ZERO);
        return (step > Fixed::from_raw(layout.cell_size.raw() / 4)).then_some(step);
    }
    let [ours, theirs] = [from, to].map(|vertex| Lattice::Vertices.cells_touching(Rect::of(vertex)));
    let beside = ours.intersection(theirs).sites().filter_map(|cell| surface.cell(cell));
    let is_ramp = beside.filter(|shape| !shape.is_hole).map(|shape| shape.kind == CellKind::Ramp).max()?;
    // The water reaches half way, where a wall puts the ground at the higher of the two levels.
    let [level, other] =
        [map.get(&layers::LEVEL, from)?, map.get(&layers::LEVEL, to)?].map(|it| layout.height_of(it));
    let wall = if is_ramp { Fixed::ZERO } else { (level - other).abs() };
    Some(water - bank.max(Fixed::from_raw((ground + bank + wall).raw() / 2)))
}
