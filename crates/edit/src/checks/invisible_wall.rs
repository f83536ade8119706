//! No override closes ground that looks open. One that seals a wood, a building or the foot of a wall is not seen
//! as a wall of its own.

use highground_map::layers::Value;
use highground_map::pack::Effect;
use highground_map::surface::CellShape;
use highground_map::{Angle, Fixed, Lattice, LayerId, Overrides, Rect, Site, Texel, layers};

use super::survey::{Mask, Patches, middle};
use super::{Finding, Fix, Severity, Survey};

/// Metres around an obstacle that players take for part of it.
const FRINGE: f64 = 1.5;

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let (map, squares) = (survey.map(), survey.walkable.sites);
    if map.is_untouched(&LayerId::Overrides, squares) {
        return Vec::new();
    }
    let mut closed = Mask::empty(squares);
    map.read(&layers::OVERRIDES, squares, |square, overrides| {
        if overrides.has(Effect::Unwalkable) && survey.terrain.has(square) {
            closed.add(Rect::of(square));
        }
    });
    if closed.is_empty() {
        return Vec::new();
    }
    let (walls, bare) = (Patches::of(&closed), closed.without(&obstacles(survey)));
    let suspects = (0..walls.count()).zip(walls.touched_by(&bare)).filter(|(_, is_bare)| *is_bare);
    let findings = suspects.filter_map(|(wall, _)| {
        let is_met =
            |square: Texel| CellShape::BEYOND.iter().any(|&[x, z]| survey.walkable.has(square.offset(x, z)));
        let squares: Vec<Texel> = walls.sites(wall).collect();
        // A plateau that is closed from edge to edge is scenery that no unit runs into.
        squares.iter().any(|&square| is_met(square)).then_some(())?;
        let open = squares.iter().map(|square| square.xz()).filter(|&square| bare.has(square));
        let (at, area) = (middle(map.layout(), survey.square_lattice(), open), survey.area(squares.len()));
        let size = Fixed::from(area);
        let message = format!("An override blocks {size} m² of ground that looks open.");
        let finding = Finding::new(Severity::Warning, "invisible-wall", message).at(at).covering(area);
        Some(finding.with_fix(reopen(squares, size)))
    });
    findings.collect()
}

/// The pathing cells on which something can be seen to stand in the way, with a fringe.
fn obstacles(survey: &Survey) -> Mask {
    let squares = survey.terrain.sites;
    let mut all = Mask::empty(squares);
    all.add(squares);
    let mut seen = all.without(&survey.terrain).spread(1, (FRINGE / survey.square_side()) as i32);
    for (_, object) in survey.map().objects().iter() {
        // Decor that ignores pathing is often given its outline by hand.
        let [x, _, z] = object.scale();
        let model = object.prototype().map(|id| {
            let footprint = survey.pack().prototype(id).and_then(|(_, prototype)| prototype.footprint);
            Fixed::from(
                footprint.map_or(1.0, |footprint| footprint.shape.reach().to_f64()) * x.max(z).to_f64(),
            )
        });
        if let Some(reach) = model.or_else(|| Some(survey.pack().footprint_of(object)?.shape.reach())) {
            seen.add(survey.squares_around(object.position, reach + Fixed::ONE));
        }
    }
    seen
}

fn reopen(squares: Vec<Texel>, area: Fixed) -> Fix {
    Fix::new(format!("Lift the override from {area} m²"), move |map| {
        let lattice = Lattice::Texels(map.layout().pathing_resolution);
        let twins = map.info().symmetry.twins(map.layout(), map.info().symmetry_center);
        let exact = twins.into_iter().filter(|twin| twin.loose_turn() == Angle::default());
        let mut copies: Vec<[i32; 2]> = exact
            .flat_map(|twin| squares.iter().map(move |square| twin.site(lattice, square.xz())))
            .collect();
        copies.sort_unstable();
        map.update_tiles(
            layers::OVERRIDES.id(),
            copies.iter().map(|&square| Rect::of(square)),
            |area, values| {
                for (_, bits) in
                    area.sites().zip(values).filter(|(square, _)| copies.binary_search(square).is_ok())
                {
                    *bits = Overrides::from_bits(*bits).without(Effect::Unwalkable).to_bits();
                }
                Ok(())
            },
        )
    })
}
