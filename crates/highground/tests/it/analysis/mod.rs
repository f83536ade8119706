//! The analysis, on maps whose answers are known and on random ones.

mod bases;
mod chokes;
mod distances;
mod fairness;
mod mains;
mod page;
mod symmetry;

use highground::glam::DVec2;
use highground::map::objects::{Decor, Marker, Start};
use highground::map::pack::Effect;
use highground::map::{Lattice, Seed};
use highground::nav::analysis::{Analysis, Difference, Measure};
use highground::prelude::*;

use crate::text_maps::{flat, pathing};

fn analyze(map: &Map) -> Analysis {
    Analysis::of(&pathing(map))
}

/// A flat map of so many metres, on which units can walk only where `is_open` says.
fn carved([width, height]: [u32; 2], is_open: impl Fn(f64, f64) -> bool) -> Map {
    let mut map = flat(width / 2, height / 2);
    let squares = map.layout().sites(Lattice::Texels(2));
    let is_open = |at: Texel| is_open(f64::from(at.x) + 0.5, f64::from(at.z) + 0.5);
    map.update(
        &layers::OVERRIDES,
        squares,
        |at, old| if is_open(at) { old } else { old.with(Effect::Unwalkable) },
    )
    .unwrap();
    map
}

fn add(map: &mut Map, at: [f64; 2], kind: ObjectKind) {
    map.add_object(Seed::new(0), Object::new(at, kind)).unwrap();
}

/// With a start at each place, for one player after another.
fn with_starts(mut map: Map, places: &[[f64; 2]]) -> Map {
    (0..).zip(places).for_each(|(player, &at)| add(&mut map, at, ObjectKind::Start(Start::new(player))));
    map
}

fn marker(kind: &str, name: &str) -> ObjectKind {
    let mut marker = Marker::default();
    (marker.kind, marker.name) = (kind.into(), name.into());
    marker.properties.extend([("resource".into(), "gold".into()), ("amount".into(), "1000".into())]);
    ObjectKind::Marker(marker)
}

fn destructible_rock(scale: f64) -> ObjectKind {
    let mut rock = Decor::new("boulder");
    (rock.scale, rock.destructible) = ([scale.into(); 3], true);
    ObjectKind::Decor(rock)
}

fn apart(one: [f64; 2], other: [f64; 2]) -> f64 {
    DVec2::from(one).distance(other.into())
}

fn difference(analysis: &Analysis, measure: Measure) -> &Difference {
    analysis.differences.iter().find(|difference| difference.measure == measure).unwrap()
}

#[track_caller]
fn assert_near(found: impl Into<Option<f64>>, expected: f64, tolerance: f64) {
    let found = found.into().unwrap();
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
