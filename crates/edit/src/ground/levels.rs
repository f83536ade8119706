//! Tidying a field of cliff levels.

use highground_map::{Level, Rect, Site};

use crate::field::Field;

/// Without the spikes, pits and slivers that are less than `cells` wide. Values within twice that of an edge
/// of the field take the edge for the map's.
pub(crate) fn cleaned(levels: &Field<Level>, cells: i32) -> Field<Level> {
    let without_spikes = rounded_off(levels, cells, Level::min, Level::max);
    rounded_off(&without_spikes, cells, Level::max, Level::min)
}

/// For each vertex, the `best` over all squares that hold it of the `worst` level in that square.
fn rounded_off(
    levels: &Field<Level>,
    cells: i32,
    worst: impl Fn(Level, Level) -> Level + Sync,
    best: impl Fn(Level, Level) -> Level + Sync,
) -> Field<Level> {
    let [wide, deep] = levels.sites.size().map(|side| cells.min(side as i32 - 1));
    let Rect { min, max } = levels.sites;
    let rows = along(levels, Rect::new(min, max.offset(-wide, 0)), [1, 0], wide, &worst);
    let squares = along(&rows, Rect::new(min, max.offset(-wide, -deep)), [0, 1], deep, &worst);
    along(&along(&squares, rows.sites, [0, -1], deep, &best), levels.sites, [-1, 0], wide, &best)
}

fn along(
    levels: &Field<Level>,
    sites: Rect,
    [x, z]: [i32; 2],
    steps: i32,
    combine: &(impl Fn(Level, Level) -> Level + Sync),
) -> Field<Level> {
    Field::par_from_fn(sites, |site| {
        (1..=steps).fold(levels.nearest(site), |so_far, step| {
            combine(so_far, levels.nearest(site.offset(x * step, z * step)))
        })
    })
}

/// Lowers as little as it must for no cell to span more than one level.
pub(crate) fn limit_to_single_steps(levels: &mut Field<Level>) {
    let Rect { min, max } = levels.sites;
    for way in [1, -1] {
        for site in levels.sites.sites::<[i32; 2]>() {
            let site =
                if way == 1 { site } else { [0, 1].map(|axis| min[axis] + max[axis] - 1 - site[axis]) };
            let passed =
                [[-1, 0], [-1, -1], [0, -1], [1, -1]].map(|[x, z]| levels.get(site.offset(x * way, z * way)));
            let ceilings = passed.into_iter().flatten().map(|Level(level)| Level(level.saturating_add(1)));
            levels[site] = ceilings.fold(levels[site], Level::min);
        }
    }
}
