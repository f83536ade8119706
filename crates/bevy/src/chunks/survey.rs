//! Which tracts of a map the cameras need. The cost follows their views, and not the map's size.

use std::collections::BTreeMap;

use bevy::prelude::*;
use highground::map::{Lattice, Map, Rect, Vertex, layers};
use highground::mesh::ChunkSize;

use super::tiers::{Tier, Viewer};
use super::tract::Tract;
use crate::quality::Allowance;

/// A map with no more chunks than this has all of them built, so that no jump of a camera shows a gap.
const MOST_KEPT_WHOLE: usize = 256;
/// How much wider than a view the ground is that gets built, and that is kept once it has been.
const BUILT: f32 = 1.3;
const KEPT: f32 = 1.8;
/// What is needed all around a camera, for its shadows and for a quick turn: in chunks, and at least in metres.
const SURROUNDINGS: [f32; 2] = [2.5, 48.0];
/// Metres that a model may reach beyond its tract.
const OVERHANG: f32 = 12.0;

pub(super) type Tiers = BTreeMap<Tract, Tier>;

/// Tracts that do not overlap. Near the border between two choices, that of `present` stays.
pub(super) fn survey(
    map: &Map,
    size: ChunkSize,
    viewers: &[Viewer],
    allowance: &Allowance,
    present: &Tiers,
) -> Tiers {
    let (layout, cell_size) = (map.layout(), map.layout().cell_size.to_f32());
    let is_kept_whole = size.over(layout, layout.cells()).nth(MOST_KEPT_WHOLE).is_none();
    let surroundings = (SURROUNDINGS[0] * cell_size * size as i32 as f32).max(SURROUNDINGS[1]);
    let (mut tiers, mut open) = (Tiers::new(), vec![Tract::whole(size, layout)]);
    while let Some(tract) = open.pop() {
        let (cells, tier) = (tract.cells(layout), present.get(&tract).copied());
        let bounds = (!is_kept_whole).then(|| bounds(map, cells));
        let is_seen = |margin: f32| {
            bounds.is_none_or(|bounds| viewers.iter().any(|viewer| viewer.sees(bounds, surroundings, margin)))
        };
        if !is_seen(KEPT) {
            continue;
        }
        let side = tract.step() as f32 * cell_size;
        let merges =
            |viewer: &Viewer| viewer.merges(viewer.distance(layout, cells), side, allowance, tier.is_some());
        if tract.step() > 1 && (is_kept_whole || !viewers.iter().all(merges)) {
            open.extend(tract.quarters(layout));
        } else if tier.is_some() || is_seen(BUILT) {
            let wanted =
                viewers.iter().map(|viewer| viewer.tier(viewer.distance(layout, cells), allowance, tier));
            tiers.insert(
                tract,
                if tract.step() > 1 { Tier::Horizon } else { wanted.min().unwrap_or(Tier::Far) },
            );
        }
    }
    tiers
}

/// A box around these cells, from the heights at their corners and with room for hills between those.
fn bounds(map: &Map, cells: Rect) -> [Vec3; 2] {
    let (layout, Rect { min, max }) = (map.layout(), cells);
    let corners = [min, [min[0], max[1]], [max[0], min[1]], max].map(|[x, z]| {
        let vertex = Vertex { x, z };
        let level = map.get(&layers::LEVEL, vertex).unwrap_or_default();
        let height = map.get(&layers::HEIGHT, vertex).unwrap_or_default() + layout.height_of(level);
        layout.position(Lattice::Vertices, vertex).as_vec2().extend(height.to_f32()).xzy()
    });
    let [low, high] = [Vec3::min, Vec3::max].map(|pick| corners.into_iter().fold(corners[0], pick));
    let room = Vec3::splat(OVERHANG) + Vec3::Y * (high - low).xz().max_element() / 2.0;
    [low - room, high + room]
}
