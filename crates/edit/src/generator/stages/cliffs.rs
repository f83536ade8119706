//! Cliff levels, their types and their rims.

use highground_map::{Fixed, Level, Map, MapError, layers};

use super::write;
use crate::field::Field;
use crate::generator::Setting;
use crate::generator::guide::Relief;
use crate::ground::levels::cleaned;
use crate::ground::rims::Edges;
use crate::{EditError, Progress};

pub(in crate::generator) fn raise(setting: &Setting, relief: &Relief, map: &mut Map) -> Result<(), MapError> {
    let top = map.layout().top_level.0;
    let levels = relief.map(|(tier, _)| Level(setting.floor.saturating_add(tier).min(top)));
    write(map, &layers::LEVEL, &setting.arena.evened(&cleaned(&levels, 1)))?;
    write(
        map,
        &layers::CLIFF_TYPE,
        &relief.map(|(_, is_crag)| setting.palette.cliffs[usize::from(is_crag)]),
    )?;
    // Old ramps spread their climb with fine height, which would stay behind as ditches.
    let (ramps, heights) =
        (Field::of(map, &layers::RAMP, levels.sites), Field::of(map, &layers::HEIGHT, levels.sites));
    let heights =
        Field::par_from_fn(levels.sites, |vertex| if ramps[vertex] { Fixed::ZERO } else { heights[vertex] });
    write(map, &layers::HEIGHT, &heights)?;
    write(map, &layers::RAMP, &ramps.map(|_| false))
}

pub(in crate::generator) fn add_rims(
    setting: &Setting,
    before: &Map,
    map: &mut Map,
) -> Result<(), EditError> {
    Edges::default().redraw(before, map, &setting.pack, &setting.twins, &Progress::default())
}
