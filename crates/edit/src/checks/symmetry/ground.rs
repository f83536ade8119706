//! Every layer is the same, bit for bit, in the copies that the grid follows exactly.

use std::collections::{BTreeMap, BTreeSet};

use highground_map::{Cell, Lattice, LayerId, Layout, Map, Point, Rect, Site, Texel, Twin};
use rayon::prelude::*;

use super::{Faults, twins};
use crate::checks::survey::{Mask, middle};
use crate::checks::wording::listed;
use crate::checks::{Finding, Severity, Survey};
use crate::field::{Field, GridMotion};
use crate::ground::rims;

const CODE: &str = "asymmetric-ground";
const CELLS: Lattice = Lattice::Texels(1);

pub(crate) fn check(survey: &Survey) -> Vec<Finding> {
    let (map, (exact, _)) = (survey.map(), twins(survey.map()));
    // The record of rims is never seen, and their paint is compared with the rest.
    let layers: Vec<_> = map.layers().filter(|layer| !rims::is_record(layer, map.layout())).collect();
    let differences: Vec<_> = layers
        .into_par_iter()
        .filter_map(|layer| Some((layer, differing_cells(map, layer, &exact)?)))
        .collect();
    let mut findings = Vec::from_iter(uneven_bounds(map, &exact));
    if differences.is_empty() {
        return findings;
    }
    let mut all = Mask::empty(map.layout().cells());
    differences.iter().flat_map(|(_, cells)| cells.iter()).for_each(|cell: Cell| all.add(Rect::of(cell)));
    let faults = Faults::new(map, all, &exact);
    let mut found = BTreeMap::<usize, BTreeMap<&LayerId, Vec<Cell>>>::new();
    for (layer, cells) in &differences {
        for (cell, fault) in cells.iter().filter_map(|cell| Some((cell, faults.at(cell)?))) {
            found.entry(fault).or_default().entry(layer).or_default().push(cell);
        }
    }
    let new = Map::new(*map.layout()).ok();
    findings.extend(
        found.into_values().filter_map(|layers| report(survey, new.as_ref(), &exact, &faults, &layers)),
    );
    findings
}

/// The cells in which a layer differs from some twin, if there are any.
fn differing_cells(map: &Map, layer: &LayerId, exact: &[Twin]) -> Option<Mask> {
    let (layout, lattice) = (map.layout(), layer.lattice(map.layout()));
    let (all, side) = (layout.sites(lattice), Layout::TILE_CELLS * lattice.per_cell());
    let motions: Vec<_> = exact.iter().map(|twin| GridMotion::new(|site| twin.site(lattice, site))).collect();
    let order = |[x, z]: [i32; 2]| (z, x);
    let tiles: Vec<[i32; 2]> = all.coarser(side).sites().collect();
    let differing = tiles.into_par_iter().flat_map_iter(|tile| {
        let area = Rect::of(tile).finer(side).intersection(all);
        let copies = || motions.iter().map(|motion| (motion, motion.rect(area).intersection(all)));
        // Twins are compared from the first tile that holds one of them.
        let is_done = |copy: Rect| {
            copy.area() == area.area() && order(copy.coarser(side).max.offset(-1, -1)) < order(tile)
        };
        let is_blank = |area| map.is_untouched(layer, area);
        let mut cells = Vec::new();
        if copies().any(|(_, copy)| is_done(copy))
            || (is_blank(area) && copies().all(|(_, copy)| is_blank(copy)))
        {
            return cells;
        }
        let ours = Field::of_bits(map, layer, area);
        for (twin, (_, copy)) in exact.iter().zip(copies()) {
            let back = GridMotion::new(|site| twin.exact_inverse().site(lattice, site));
            map.read_bits(layer, copy, |site, bits| {
                let source = back.site(site);
                if ours[source] != bits {
                    let touched = lattice.cells_touching(Rect::of(source));
                    cells.extend(Some(touched).filter(|touched| cells.last() != Some(touched)));
                }
            });
        }
        cells
    });
    let differing: Vec<Rect> = differing.collect();
    (!differing.is_empty()).then(|| {
        let mut cells = Mask::empty(layout.cells());
        differing.into_iter().for_each(|area| cells.add(area));
        cells
    })
}

fn report(
    survey: &Survey,
    new: Option<&Map>,
    exact: &[Twin],
    faults: &Faults,
    layers: &BTreeMap<&LayerId, Vec<Cell>>,
) -> Option<Finding> {
    let (map, layout) = (survey.map(), survey.map().layout());
    let (first, cells) = layers.first_key_value()?;
    let patch = faults.patches.at(*cells.first()?);
    let together = cells.iter().filter(|&&cell| faults.patches.at(cell) == patch).map(|cell| cell.xz());
    let [at, twin] = odd_one_out(map, new, first, exact, middle(layout, CELLS, together));
    let matters = layers
        .iter()
        .any(|(layer, cells)| cells.iter().any(|&cell| changes_play(survey, exact, layer, cell)));
    let (severity, remark) = if matters {
        (Severity::Warning, "")
    } else {
        (Severity::Note, ", though not in where units can go")
    };
    let mut names = Vec::from_iter(layers.keys().map(|layer| name(layer)));
    names.dedup();
    let message =
        format!("The ground here differs from its twin at {twin} in its {}{remark}.", listed(names));
    let area = cells.len() as f64 * layout.cell_size.to_f64() * layout.cell_size.to_f64();
    Some(Finding::new(severity, CODE, message).at(at).covering(area))
}

fn name(layer: &LayerId) -> &'static str {
    match layer {
        LayerId::Level => "level",
        LayerId::Height => "height",
        LayerId::Ramp => "ramps",
        LayerId::CliffType => "cliff type",
        LayerId::Water => "water",
        LayerId::Hole => "holes",
        LayerId::Weights => "paint",
        LayerId::Overrides => "pathing overrides",
        LayerId::Detail(_) => "grass",
        _ => "custom layers",
    }
}

/// Of a place and its twins, the one that was most likely edited alone, and one that differs from it. That is the
/// one whose value is rarest, and then one that is not as on a `new` map.
fn odd_one_out(map: &Map, new: Option<&Map>, layer: &LayerId, exact: &[Twin], at: Point) -> [Point; 2] {
    let (layout, lattice) = (map.layout(), layer.lattice(map.layout()));
    let cells = layout.squares_touching(1, at);
    let sites = cells.finer(lattice.per_cell());
    let sites = Rect::new(sites.min, sites.max.map(|high| high + 1 - lattice.half_steps()));
    let values = |twin: Option<&Twin>| -> Vec<_> {
        let copy = |site: [i32; 2]| twin.map_or(site, |twin| twin.site(lattice, site));
        sites.sites().map(|site| map.get_bits(layer, copy(site))).collect()
    };
    let twins = [None].into_iter().chain(exact.iter().map(Some));
    let mut copies: Vec<_> =
        twins.map(|twin| (twin.map_or(at, |twin| twin.point(at)), values(twin))).collect();
    copies.retain(|(at, _)| layout.contains(*at));
    let blank = new.and_then(|new| new.get_bits(layer, [0, 0]));
    let odd = copies.iter().min_by_key(|(_, values)| {
        let alike = copies.iter().filter(|(_, other)| other == values).count();
        (alike, values.iter().filter(|&&value| value == blank).count())
    });
    let other = copies.iter().find(|(_, values)| odd.is_some_and(|(_, odd)| odd != values));
    [odd, other.or(copies.last())].map(|copy| copy.map_or(at, |(at, _)| *at))
}

/// Whether a layer's difference in a cell is more than looks.
fn changes_play(survey: &Survey, exact: &[Twin], layer: &LayerId, cell: Cell) -> bool {
    let (map, pathing) = (survey.map(), survey.pathing());
    let copies = || exact.iter().map(|twin| twin.site(CELLS, cell)).chain([cell]);
    let flags_differ = || {
        let squares = Rect::of(cell).finer(map.layout().pathing_resolution.into());
        squares.sites().any(|square: Texel| {
            let copies = exact.iter().map(|twin| twin.site(survey.square_lattice(), square));
            copies
                .filter(|&copy| pathing.squares().contains(copy))
                .any(|it| pathing.flags(it) != pathing.flags(square))
        })
    };
    let costs_differ = || {
        let layers = &survey.pack().tileset_of(map).layers;
        let rules = |cell: Cell| {
            let layer = map.surface().dominant_layer(Point::from(map.layout().position(CELLS, cell)))?;
            Some(layers.get(layer).map_or((None, None), |layer| (layer.effect, layer.travel_cost)))
        };
        layers.iter().any(|layer| layer.effect.is_some() || layer.travel_cost.is_some())
            && copies().filter_map(rules).collect::<BTreeSet<_>>().len() > 1
    };
    copies().any(|copy| map.playable().contains(copy))
        && match layer {
            LayerId::CliffType | LayerId::Detail(_) => false,
            LayerId::Weights => costs_differ(),
            LayerId::Height | LayerId::Ramp | LayerId::Water => flags_differ(),
            _ => true,
        }
}

fn uneven_bounds(map: &Map, exact: &[Twin]) -> Option<Finding> {
    let (playable, all) = (map.playable(), map.layout().cells());
    let copies = exact.iter().map(|twin| twin.rect(CELLS, playable).intersection(all));
    let message = format!("The playable bounds do not follow the symmetry {}.", map.info().symmetry);
    let mut outside = copies.filter(|copy| !copy.is_empty() && copy.intersection(playable) != *copy);
    outside.next().map(|_| Finding::new(Severity::Warning, CODE, message))
}
