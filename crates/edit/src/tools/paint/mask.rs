//! Limiting paint to certain slopes and heights, or to the ground under objects.

use highground_map::{Fixed, Lattice, Rect, Texel, layers};

use crate::field::Field;
use crate::ground::{ease, slope_at};
use crate::{Dab, View};

/// The degrees and the metres over which paint fades out beyond a limit.
const SOFT_SLOPE: f64 = 4.0;
const SOFT_HEIGHT: f64 = 0.25;
/// The patch under an object, as a multiple of its footprint.
const PATCH: f64 = 2.2;

/// How much of the paint each texel under a dab may take, if there is any limit.
pub(super) struct Mask(Option<Field<f64>>);

impl Mask {
    pub(super) fn new(
        view: View,
        dab: &Dab,
        slope: Option<[f64; 2]>,
        height: Option<[f64; 2]>,
        under_objects: bool,
    ) -> Self {
        let (layout, lattice) = (view.layout(), Lattice::Texels(view.layout().weight_resolution));
        let texels = view.sites_between(lattice, dab.bounds());
        if (slope.is_none() && height.is_none() && !under_objects) || texels.is_empty() {
            return Self(None);
        }
        let mut mask =
            if under_objects { patches(view, dab, lattice, texels) } else { Field::filled(texels, 1.0) };
        let (cell, vertices) = (layout.cell_size.to_f64(), lattice.cells_touching(texels).grown(2));
        let fine = view.read(&layers::HEIGHT, vertices);
        let slope =
            slope.map(|range| (range, Field::from_fn(fine.sites, |vertex| slope_at(&fine, vertex, cell))));
        let height = height.map(|range| (range, view.read(&layers::LEVEL, vertices)));
        let inside = |[a, b]: [f64; 2], value: f64, soft: f64| {
            ease(1.0 + (value - a.min(b)).min(a.max(b) - value) / soft)
        };
        for (texel, allowed) in texels.sites::<Texel>().zip(&mut mask.values) {
            let at = layout.position(lattice, texel) / cell;
            if let Some((range, slopes)) = &slope {
                *allowed *= inside(*range, slopes.interpolated(at, f64::from), SOFT_SLOPE);
            }
            if let Some((range, levels)) = &height {
                let level = levels.nearest(at.round().as_ivec2().to_array());
                *allowed *= inside(
                    *range,
                    fine.interpolated(at, Fixed::to_f64) + layout.height_of(level).to_f64(),
                    SOFT_HEIGHT,
                );
            }
        }
        Self(Some(mask))
    }

    #[inline]
    pub(super) fn at(&self, texel: Texel) -> f64 {
        self.0.as_ref().map_or(1.0, |mask| mask[texel])
    }
}

fn patches(view: View, dab: &Dab, lattice: Lattice, texels: Rect) -> Field<f64> {
    let (mut cover, [min, max]) = (Field::filled(texels, 0.0), dab.bounds());
    let farthest = PATCH * view.pack().footprint_reach(view.real_map()).to_f64().max(1.0);
    for (_, object) in view
        .objects_between([min - farthest, max + farthest])
        .filter(|(_, object)| object.prototype().is_some())
    {
        let footprint =
            view.pack().footprint_of(&object).map_or(0.75, |footprint| footprint.shape.reach().to_f64());
        let (center, radius) = (object.position.to_dvec2(), PATCH * footprint);
        for texel in view
            .sites_between(lattice, [center - radius, center + radius])
            .intersection(texels)
            .sites::<Texel>()
        {
            let part = view.layout().position(lattice, texel).distance(center) / radius;
            cover[texel] = ease(2.0 * (1.0 - part)).max(cover[texel]);
        }
    }
    cover
}
