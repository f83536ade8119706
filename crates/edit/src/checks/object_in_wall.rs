//! No wall runs through a tree, a piece of decor or a marker. Standing beside one is fine.

use highground_map::pack::FootprintShape;
use highground_map::surface::{CellKind, InCell};
use highground_map::{Cell, Fixed, Map, Object, ObjectKind, Point, Rect};

use super::fix::is_dispensable;
use super::survey::is_bridge;
use super::wording::describe;
use super::{Finding, Fix, Severity, Survey};

/// Half the width of a trunk. It is less than the room that scattering keeps from a wall's cell.
const CORE: Fixed = Fixed::from_raw(240);

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let in_walls = survey.map().objects().iter().filter(|(_, object)| is_in_wall(survey, object));
    let findings = in_walls.map(|(id, object)| {
        let what = describe(object);
        let fix = is_dispensable(object).then(|| Fix::removing(format!("Remove the {what}"), vec![id]));
        let message = format!("The {what} stands in a wall.");
        Finding::new(Severity::Warning, "object-in-wall", message).at(object.position).with_fix(fix)
    });
    findings.collect()
}

pub(super) fn is_in_wall(survey: &Survey, object: &Object) -> bool {
    let (map, at) = (survey.map(), object.position);
    match &object.kind {
        ObjectKind::Tree(_) => has_wall(map, at, CORE),
        ObjectKind::Decor(_) => has_wall(map, at, CORE) && !is_bridge(survey.pack(), object),
        // A base has a check of its own, and a camera stands on nothing.
        ObjectKind::Marker(marker) if !matches!(marker.kind.as_str(), "base" | "camera") => {
            let inner = survey.pack().footprint_of(object).map(|footprint| match footprint.shape {
                FootprintShape::Circle(radius) => radius,
                FootprintShape::Box([x, z]) => x.min(z),
            });
            has_wall(map, at, Fixed::from(inner.unwrap_or_default().to_f64() * 0.7).max(CORE))
        }
        _ => false,
    }
}

/// Whether the level of a cliff cell changes within `reach` of a point, along both axes.
fn has_wall(map: &Map, at: Point, reach: Fixed) -> bool {
    let (layout, side) = (map.layout(), map.layout().cell_size.raw());
    layout.contains(at)
        && layout.cells_around(at, reach).intersection(layout.cells()).sites().any(|cell: Cell| {
            map.surface().cell(cell).is_some_and(|shape| {
                // Places outside the cell are moved to its sides.
                let level = |[x, z]: [i32; 2]| {
                    let [east, south] = [at.x.raw() - cell.x * side, at.z.raw() - cell.z * side];
                    shape.level_at(InCell::new(east + x * reach.raw(), south + z * reach.raw(), side))
                };
                shape.kind == CellKind::Cliff
                    && !shape.is_hole
                    && Rect::of([0, 0]).grown(1).sites().any(|step| level(step) != level([0, 0]))
            })
        })
}
