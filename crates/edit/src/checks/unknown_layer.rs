//! The content pack has the map's tileset, and that has every layer that is painted. There is no fix: the wrong
//! pack may be in use.

use highground_map::surface::CellKind;
use highground_map::{Cell, Lattice, LayerId, Map, ObjectKind, Point, Weights};

use super::wording::{quoted, the_pack};
use super::{Finding, Severity, Survey};

const CODE: &str = "unknown-layer";

pub(super) fn check(survey: &Survey) -> Vec<Finding> {
    let (map, pack) = (survey.map(), survey.pack());
    let Some(tileset) = pack.tileset(&map.info().tileset) else {
        let (tileset, pack) = (quoted(&map.info().tileset), the_pack(pack));
        let message = format!("There is no tileset {tileset} in {pack}, so another stands in for it.");
        return vec![Finding::new(Severity::Warning, "unknown-tileset", message)];
    };
    let finding = |what: &str, number: usize, at: Point| {
        let message =
            format!("The tileset {} has no {what} {number}, which is used here.", quoted(&tileset.id));
        Finding::new(Severity::Warning, CODE, message).at(at)
    };
    // A tileset with none of a sort draws number 0 in a plain colour.
    let ground = ground_layers_from(map, tileset.layers.len().max(1)).into_iter().enumerate();
    let cliffs = cliff_types_from(map, tileset.cliffs.len().max(1)).into_iter().enumerate();
    let ground = ground.filter_map(|(number, at)| Some(finding("ground layer", number, at?)));
    ground.chain(cliffs.filter_map(|(number, at)| Some(finding("cliff type", number, at?)))).collect()
}

/// The first place of each ground layer from `first` on.
fn ground_layers_from(map: &Map, first: usize) -> [Option<Point>; Weights::LAYERS] {
    let (lattice, mut places) = (LayerId::Weights.lattice(map.layout()), [None; Weights::LAYERS]);
    if first >= Weights::LAYERS {
        return places;
    }
    let unknown = u128::MAX << (8 * first);
    map.read_bits(&LayerId::Weights, map.layout().sites(lattice), |site, bits| {
        if bits & unknown != 0 {
            for layer in (first..Weights::LAYERS).filter(|&layer| bits.to_le_bytes()[layer] > 0) {
                places[layer].get_or_insert_with(|| map.layout().position(lattice, site).into());
            }
        }
    });
    for (_, object) in map.objects().landmarks() {
        if let ObjectKind::Road(road) = &object.kind
            && let Some(layer) = road.groundwork.layer.map(usize::from).filter(|&layer| layer >= first)
        {
            places[layer].get_or_insert(object.position);
        }
    }
    places
}

/// The first wall of each cliff type from `first` on.
fn cliff_types_from(map: &Map, first: usize) -> [Option<Point>; 4] {
    let (layout, mut places) = (map.layout(), [None; 4]);
    if first >= places.len() || map.is_untouched(&LayerId::CliffType, layout.sites(Lattice::Vertices)) {
        return places;
    }
    for cell in layout.cells().sites::<Cell>() {
        let wall = map.surface().cell(cell).filter(|shape| shape.kind == CellKind::Cliff && !shape.is_hole);
        if let Some(number) =
            wall.map(|shape| usize::from(shape.cliff_type)).filter(|&number| number >= first)
        {
            places[number].get_or_insert_with(|| layout.position(Lattice::Texels(1), cell).into());
        }
    }
    places
}
