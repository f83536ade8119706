//! Strewing trees and decor under the brush.

use glam::DVec2;
use highground_map::surface::CellKind;
use highground_map::{Fixed, Layout, Map, Object, Point, Seed};

use crate::nearby::Nearby;
use crate::{Canvas, Dab};

/// Metres that an object keeps from the cell of a wall, ramp or hole.
const ROOM: Fixed = Fixed::from_raw(256);
/// Enough for a radius of 300 m at a wood's spacing. A denser or wider dab is thinned.
const MAX_CANDIDATES: f64 = 200_000.0;

/// Remembers during a stroke whether a dab was too wide to fill.
#[derive(Clone, Default)]
pub(super) struct Scatter {
    pub(super) was_thinned: bool,
}

impl Scatter {
    pub(super) fn effort(layout: &Layout, spacing: f64) -> f64 {
        let across = layout.cell_size.to_f64() / spacing;
        across * across
    }

    /// Places to try, each with a seed of its own: more of them where the brush is stronger. Without a
    /// `spacing` it is the dab's centre alone. Those too near an object that `is_rival` holds for are left out.
    pub(super) fn places(
        &mut self,
        canvas: &Canvas,
        dab: &Dab,
        spacing: Option<f64>,
        is_rival: fn(&Object) -> bool,
    ) -> Vec<(DVec2, Seed)> {
        if !canvas.is_original() {
            return Vec::new();
        }
        // The place is mixed in so that two script lines with the same seed do not make the same pattern.
        let (view, center) = (canvas.view(), Point::from(dab.center));
        let seed = dab.seed.with(center.x.raw()).with(center.z.raw());
        let Some(spacing) = spacing else { return vec![(dab.center, seed)] };
        // Only the part of a huge brush that a copy could bring onto the map is worth throwing at.
        let reach = view.layout().extent().to_dvec2().length();
        let [min, max] =
            dab.bounds().map(|corner| corner.clamp(view.center() - reach, view.center() + reach));
        let candidates = 3.0 * (max - min).element_product() / (spacing * spacing);
        self.was_thinned |= candidates > MAX_CANDIDATES;
        let rivals =
            view.objects_between([min - spacing, max + spacing]).filter(|(_, object)| is_rival(object));
        // The map's own index is too coarse to ask for every place in a dense wood.
        let (mut taken, too_near) = (Nearby::new(spacing), Fixed::from(spacing) - Fixed::from_raw(1));
        rivals.for_each(|(_, object)| taken.add(object.position.to_dvec2(), object.position));
        let is_crowded = |at: Point| taken.around(at.to_dvec2()).any(|&other| at.is_within(too_near, other));
        let seeds = (0..candidates.clamp(4.0, MAX_CANDIDATES) as i64).map(|candidate| seed.with(candidate));
        seeds
            .map(|seed| {
                (DVec2::new(seed.with(0).between(min.x, max.x), seed.with(1).between(min.y, max.y)), seed)
            })
            .filter(|&(at, seed)| seed.with(2).fraction() < dab.weight(at) && !is_crowded(at.into()))
            .collect()
    }
}

/// A colour up to `variation` darker than white. Green varies least, so that leaves shade toward yellow and
/// blue rather than purple.
pub(crate) fn tint(seed: Seed, variation: f64) -> [u8; 3] {
    let darkening = [seed.with(5).fraction(), seed.with(6).fraction() * 0.6, seed.with(7).fraction()];
    darkening.map(|part| (255.0 * (1.0 - variation * part)) as u8)
}

pub(crate) fn is_open_ground(map: &Map, at: Point) -> bool {
    let surface = map.surface();
    let mut cells = map.layout().cells_around(at, ROOM).sites().filter_map(|cell| surface.cell(cell));
    cells.all(|shape| shape.kind == CellKind::Flat && !shape.is_hole)
        && surface.water(at).is_none()
        && surface.slope(at).is_some_and(|slope| slope <= map.rules().walk_slope.to_f32())
        && !surface.is_road(at)
}
